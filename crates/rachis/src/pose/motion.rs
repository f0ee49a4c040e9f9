//! The history that physics constraints carry from frame to frame.

use crate::math::direction;
use crate::rig::Rig;
use crate::rig::export::{ALL_PHYSICS, ConstraintKind};
use glam::Vec2;

/// The state of an instance's physics.
#[derive(Clone, Debug, Default)]
pub(crate) struct Motion {
    /// The simulated seconds since the instance was made.
    pub time: f64,
    /// The seconds that have passed since, which the next solve simulates.
    pub due: f64,
    /// One per physics constraint, in the order of the constraints.
    pub bodies: Vec<Body>,
}

/// The state of one physics constraint. Positions are in skeleton space.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Body {
    pub constraint: u32,
    /// Whether the positions below have been measured since the last reset.
    pub started: bool,
    /// The [`Motion::time`] of its last update.
    pub updated_at: f64,
    /// The seconds that were too few for another step.
    pub leftover: f32,
    /// Where the bone was before physics moved it.
    pub anchor: Vec2,
    /// Where the bone was afterwards.
    pub origin: Vec2,
    /// From that origin to the bone's tip.
    pub reach: Vec2,
    pub shift: Spring<Vec2>,
    /// In radians, the unit that forces are defined in.
    pub swing: Spring<f32>,
    pub stretch: Spring<f32>,
}

/// An offset from the animated pose.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spring<T> {
    pub offset: T,
    pub velocity: T,
    /// How far the last update's steps moved the offset, where the pose is drawn between steps.
    pub lag: T,
}

impl Motion {
    pub fn restart(&mut self, rig: &Rig) {
        let physics =
            (0..).zip(&rig.export.constraints).filter(|(_, data)| matches!(data.kind, ConstraintKind::Physics(_)));
        *self = Self { bodies: std::mem::take(&mut self.bodies), ..Self::default() };
        self.bodies.clear();
        self.bodies.extend(physics.map(|(constraint, _)| Body { constraint, ..Body::default() }));
    }

    /// Brings one constraint, or all that `wanted` accepts, to rest.
    pub fn reset(&mut self, constraint: u32, wanted: impl Fn(u32) -> bool) {
        for body in &mut self.bodies {
            if (constraint == ALL_PHYSICS || constraint == body.constraint) && wanted(body.constraint) {
                *body = Body { constraint: body.constraint, updated_at: self.time, ..Body::default() };
            }
        }
    }

    /// Makes the bones react as if the skeleton had moved.
    pub fn translate(&mut self, movement: Vec2) {
        self.bodies.iter_mut().for_each(|body| body.translate(movement));
    }

    /// Moves the history into a new skeleton space, given the transform from the old one.
    pub fn carry(&mut self, transform: glam::Affine2) {
        for body in &mut self.bodies {
            (body.anchor, body.origin) =
                (transform.transform_point2(body.anchor), transform.transform_point2(body.origin));
            body.reach = transform.transform_vector2(body.reach);
        }
    }

    /// Makes the bones react as if the skeleton had turned around a point.
    pub fn rotate(&mut self, centre: Vec2, degrees: f32) {
        let rotor = direction(degrees);
        for body in &mut self.bodies {
            let arm = body.origin - centre;
            body.translate(rotor.rotate(arm) - arm);
        }
    }
}

impl Body {
    fn translate(&mut self, movement: Vec2) {
        self.anchor -= movement;
        self.origin -= movement;
    }
}
