//! The settings of physics constraints that take their turn together, a lane each.

use crate::math::Vec2x4;
use crate::rig::Rig;
use crate::rig::export::{ConstraintKind, PhysicsData, ScaleY};
use glam::{BVec4A, Vec4};

/// Up to four independent constraints of one pack. A lane without one repeats another, and its results are dropped.
#[derive(Debug)]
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
        let (export, seats) = (&rig.export, &rig.seating.seats);
        let (mut lanes, mut members) = ([constraints[0]; 4], [false; 4]);
        for &constraint in constraints {
            let lane = seats[constraint as usize].lane as usize;
            (lanes[lane], members[lane]) = (constraint, true);
        }
        let bones = lanes.map(|constraint| export.indices[export.constraints[constraint as usize].bones][0]);
        let data = lanes.map(|constraint| match &export.constraints[constraint as usize].kind {
            ConstraintKind::Physics(data) => data,
            _ => unreachable!("only physics constraints have seats"),
        });
        let each = |setting: fn(&PhysicsData) -> f32| Vec4::from(data.map(setting));
        let taken = |setting| each(setting).max(Vec4::ZERO);
        let scales_y = |mode| BVec4A::from(data.map(|data| data.scale_y == mode));
        let (shift, stretch) =
            (Vec2x4 { x: taken(|data| data.x), y: taken(|data| data.y) }, taken(|data| data.scale_x));
        let (y_turn, shear) = (taken(|data| data.rotate.to_degrees()), taken(|data| data.shear_x.to_degrees()));
        let (fps, damping) = (each(|data| data.fps), each(|data| data.setup.damping));
        Self {
            pack: seats[constraints[0] as usize].pack as usize,
            members: members.into(),
            bones,
            rows: lanes.map(|constraint| rig.layout.constraints as u32 + constraint),
            bone_length: bones.map(|bone| export.bones[bone as usize].length).into(),
            shift,
            stretch,
            x_turn: y_turn + shear,
            y_turn,
            gain: each(|data| (data.rotate + data.shear_x).to_degrees()),
            uniform: scales_y(ScaleY::Uniform),
            volume: scales_y(ScaleY::Volume),
            limit: each(|data| data.limit),
            fps,
            step_seconds: fps.recip(),
            setup_damping: (damping, damping_per_step(damping, fps)),
            shifts: shift.x + shift.y != Vec4::ZERO,
            swings: y_turn + shear != Vec4::ZERO,
            shears: shear != Vec4::ZERO,
            stretches: stretch != Vec4::ZERO,
        }
    }
}

/// Damping is given per sixtieth of a second.
pub(super) fn damping_per_step(damping: Vec4, fps: Vec4) -> Vec4 {
    let lane = |lane| if fps[lane] == 60.0 { damping[lane] } else { damping[lane].powf(60.0 / fps[lane]) };
    std::array::from_fn(lane).into()
}
