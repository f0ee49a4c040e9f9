//! The settings of physics constraints that take their turn together, a lane each.

use crate::math::Vec2x4;
use crate::rig::Rig;
use crate::rig::export::{ConstraintData, ConstraintKind, ScaleY};
use glam::{BVec4A, Vec4};

/// Up to four independent constraints of one pack. A lane without one repeats another, and its results are dropped.
#[derive(Debug, Default)]
pub(crate) struct Wave {
    pub(super) pack: usize,
    pub(super) members: BVec4A,
    pub(super) bones: [u32; 4],
    /// The rows of their keyed values in a pose.
    pub(super) rows: [u32; 4],
    pub(super) bone_length: Vec4,
    /// How much of each spring the bone takes; 0 for a spring that is not simulated.
    pub(super) shift: Vec2x4,
    pub(super) stretch: Vec4,
    /// The degrees that the bone's axes turn per radian of swing.
    pub(super) x_turn: Vec4,
    pub(super) y_turn: Vec4,
    /// The same, as the simulation itself counts it: with negative settings.
    pub(super) gain: Vec4,
    /// The lanes whose thickness follows the stretch, and those that keep their volume.
    pub(super) uniform: BVec4A,
    pub(super) volume: BVec4A,
    pub(super) limit: Vec4,
    pub(super) fps: Vec4,
    pub(super) step_seconds: Vec4,
    /// The damping of the setup pose, and the share of velocity that it leaves after one step.
    pub(super) setup_damping: (Vec4, Vec4),
    /// Whether any lane does these things.
    pub(super) shifts: bool,
    pub(super) swings: bool,
    pub(super) shears: bool,
    pub(super) stretches: bool,
}

impl Wave {
    pub fn new(rig: &Rig, constraints: &[u32]) -> Self {
        let seat = |constraint: u32| rig.seating.seats[constraint as usize];
        let mut wave = Self { pack: seat(constraints[0]).pack as usize, ..Self::default() };
        for lane in 0..4 {
            let member = constraints.iter().find(|&&constraint| seat(constraint).lane as usize == lane);
            wave.members.set(lane, member.is_some());
            wave.fill(lane, rig, *member.unwrap_or(&constraints[0]));
        }
        wave
    }

    fn fill(&mut self, lane: usize, rig: &Rig, constraint: u32) {
        let ConstraintData { kind: ConstraintKind::Physics(data), bones, .. } =
            &rig.export.constraints[constraint as usize]
        else {
            unreachable!("only physics constraints have seats")
        };
        let [x, y, rotate, shear, stretch] =
            [data.x, data.y, data.rotate, data.shear_x, data.scale_x].map(|share| share.max(0.0));
        self.bones[lane] = rig.export.indices[*bones][0];
        self.rows[lane] = rig.layout.constraints as u32 + constraint;
        self.bone_length[lane] = rig.export.bones[self.bones[lane] as usize].length;
        (self.shift.x[lane], self.shift.y[lane], self.stretch[lane]) = (x, y, stretch);
        (self.x_turn[lane], self.y_turn[lane]) = ((rotate + shear).to_degrees(), rotate.to_degrees());
        self.gain[lane] = (data.rotate + data.shear_x).to_degrees();
        self.uniform.set(lane, data.scale_y == ScaleY::Uniform);
        self.volume.set(lane, data.scale_y == ScaleY::Volume);
        (self.limit[lane], self.fps[lane], self.step_seconds[lane]) = (data.limit, data.fps, data.fps.recip());
        self.setup_damping.0[lane] = data.setup.damping;
        self.setup_damping.1[lane] = damping_per_step(data.setup.damping, data.fps);
        self.shifts |= x + y > 0.0;
        self.swings |= rotate + shear > 0.0;
        self.shears |= shear > 0.0;
        self.stretches |= stretch > 0.0;
    }
}

/// Damping is given per sixtieth of a second.
#[inline(never)]
pub(super) fn damping_per_step(damping: f32, fps: f32) -> f32 {
    if fps == 60.0 { damping } else { damping.powf(60.0 / fps) }
}
