//! The history that physics constraints carry from frame to frame.

use crate::math::{Vec2x4, direction};
use crate::rig::export::ALL_PHYSICS;
use crate::rig::{NONE, Rig};
use glam::{Affine2, Vec2, Vec4};

/// The state of an instance's physics.
#[derive(Clone, Debug, Default)]
pub(crate) struct Motion {
    /// The seconds that have passed since the last solve, which the next one simulates.
    pub due: f64,
    /// One per pack of the rig's seating.
    pub packs: Vec<Pack>,
}

/// The state of four physics constraints, a lane each. Positions are in skeleton space.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pack {
    constraints: [u32; 4],
    /// 1 if the positions below have been measured since the last reset, else 0.
    pub started: Vec4,
    /// The seconds since its last update.
    pub elapsed: Vec4,
    /// The seconds that were too few for another step.
    pub leftover: Vec4,
    /// Where the bone was before physics moved it.
    pub anchor: Vec2x4,
    /// Where the bone was afterwards.
    pub origin: Vec2x4,
    /// From that origin to the bone's tip.
    pub reach: Vec2x4,
    pub shift_x: Spring,
    pub shift_y: Spring,
    /// In radians, the unit that forces are defined in.
    pub swing: Spring,
    pub stretch: Spring,
}

/// An offset from the animated pose.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spring {
    pub offset: Vec4,
    pub velocity: Vec4,
    /// How far the last update's steps moved the offset, where the pose is drawn between steps.
    pub lag: Vec4,
}

impl Motion {
    pub fn restart(&mut self, rig: &Rig) {
        self.due = 0.0;
        self.packs.clear();
        self.packs.extend(rig.seating.packs.iter().map(|&constraints| Pack { constraints, ..Pack::default() }));
    }

    /// Hands the time that is due to the constraints. Each keeps it until its next turn.
    #[inline]
    pub fn catch_up(&mut self) {
        let due = std::mem::take(&mut self.due) as f32;
        self.packs.iter_mut().for_each(|pack| pack.elapsed += due);
    }

    /// Brings one constraint, or all that `wanted` accepts, to rest.
    pub fn reset(&mut self, constraint: u32, wanted: impl Fn(u32) -> bool) {
        for pack in &mut self.packs {
            for (lane, seated) in pack.constraints.into_iter().enumerate().filter(|&(_, seated)| seated != NONE) {
                if (constraint == ALL_PHYSICS || constraint == seated) && wanted(seated) {
                    pack.reset(lane);
                }
            }
        }
    }

    /// Makes the bones react as if the skeleton had moved.
    pub fn translate(&mut self, movement: Vec2) {
        self.packs.iter_mut().for_each(|pack| pack.translate(Vec2x4::splat(movement)));
    }

    /// Moves the history into a new skeleton space, given the transform from the old one.
    pub fn carry(&mut self, transform: Affine2) {
        let turned =
            |vectors: Vec2x4| Vec2x4::splat(transform.x_axis) * vectors.x + Vec2x4::splat(transform.y_axis) * vectors.y;
        let moved = |points| turned(points) + Vec2x4::splat(transform.translation);
        for pack in &mut self.packs {
            (pack.anchor, pack.origin, pack.reach) = (moved(pack.anchor), moved(pack.origin), turned(pack.reach));
        }
    }

    /// Makes the bones react as if the skeleton had turned around a point.
    pub fn rotate(&mut self, centre: Vec2, degrees: f32) {
        let rotor = Vec2x4::splat(direction(degrees));
        for pack in &mut self.packs {
            let arm = pack.origin - Vec2x4::splat(centre);
            pack.translate(rotor.rotate(arm) - arm);
        }
    }
}

impl Pack {
    fn translate(&mut self, movement: Vec2x4) {
        (self.anchor, self.origin) = (self.anchor - movement, self.origin - movement);
    }

    fn reset(&mut self, lane: usize) {
        (self.started[lane], self.elapsed[lane], self.leftover[lane]) = (0.0, 0.0, 0.0);
        for vectors in [&mut self.anchor, &mut self.origin, &mut self.reach] {
            (vectors.x[lane], vectors.y[lane]) = (0.0, 0.0);
        }
        for spring in [&mut self.shift_x, &mut self.shift_y, &mut self.swing, &mut self.stretch] {
            (spring.offset[lane], spring.velocity[lane], spring.lag[lane]) = (0.0, 0.0, 0.0);
        }
    }
}
