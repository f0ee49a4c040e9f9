//! Turns a pose into world transforms: bones parents first, with each constraint at its turn.

mod bones;
mod chain;
mod curve;
mod ik;
mod inherit;

mod path;
mod physics;
mod plan;
mod recover;
mod slider;
mod transform_fixed;
mod transform_mapped;

pub(crate) use plan::Plan;

use crate::math::Lanes;
use crate::pose::{Motion, Pose, Slots};
use crate::rig::export::{ConstraintKind, SliderData, TransformData};
use crate::rig::layout::read_row;
use crate::rig::skinning::World;
use crate::rig::{Outfit, Rig};
use crate::timeline::Clips;
use bones::Bones;
use fearless_simd::{Level, dispatch};
use glam::Vec2;
use physics::Wave;
use plan::Stage;

/// The constraint solvers that not every version has. A program links only those of its backends.
#[derive(Clone, Copy, Debug)]
pub struct Solvers {
    transform: fn(&mut Solver<'_>, &Stage, &TransformData),
    physics: Option<Physics>,
    slider: Option<fn(&mut Solver<'_>, &Stage, &SliderData)>,
}

#[derive(Clone, Copy, Debug)]
struct Physics {
    prepare: fn(&Rig, &[u32]) -> Wave,
    solve: fn(&mut Solver<'_>, &Wave),
}

impl Solvers {
    /// IK, paths, and transform constraints in which each property drives itself.
    pub const BASIC: Self = Self { transform: transform_fixed::solve, physics: None, slider: None };
    /// Those, and physics.
    pub const WITH_PHYSICS: Self =
        Self { physics: Some(Physics { prepare: Wave::new, solve: physics::solve }), ..Self::BASIC };
    /// IK, paths, physics, sliders, and transform constraints that map any property to any other.
    pub const WITH_SLIDERS: Self =
        Self { transform: transform_mapped::solve, slider: Some(slider::solve), ..Self::WITH_PHYSICS };

    /// Whether physics constraints are simulated.
    pub fn has_physics(&self) -> bool {
        self.physics.is_some()
    }
}

/// Where a skeleton stands, with y up, and the directions of the forces on it, with y down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Surroundings {
    pub position: Vec2,
    pub scale: Vec2,
    pub wind: Vec2,
    pub gravity: Vec2,
}

impl Default for Surroundings {
    fn default() -> Self {
        Self { position: Vec2::ZERO, scale: Vec2::ONE, wind: Vec2::X, gravity: Vec2::Y }
    }
}

/// What a solve does with physics constraints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Simulation {
    /// Applies the offsets that they have.
    Hold,
    /// Steps them to the present first.
    Advance,
}

/// What instances that wear the same skins share.
#[derive(Clone, Copy)]
pub(crate) struct Model<'a> {
    pub rig: &'a Rig,
    pub clips: &'a Clips,
    pub solvers: &'a Solvers,
    pub outfit: &'a Outfit,
    pub plan: &'a Plan,
}

/// The result of solving.
#[derive(Clone, Debug, Default)]
pub(crate) struct Solved {
    pub world: Vec<World>,
    /// The pose as sliders left it; none without sliders, where it would equal the animated one.
    pub slid: Option<Box<Pose>>,
    /// Whether `world` only stands in until the first solve. A constraint can read a bone that has not had its turn yet,
    /// and Spine then starts from zeros.
    pub provisional: bool,
}

/// Working memory, which any number of instances can take turns with.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    bones: bones::Scratch,
    path: path::Scratch,
    writes: Vec<transform_mapped::Write>,
    sampled: Vec<Lanes>,
}

/// One solve in progress.
struct Solver<'a> {
    model: Model<'a>,
    bones: Bones<'a>,
    slots: &'a mut Slots,
    motion: &'a mut Motion,
    simulation: Simulation,
    path: &'a mut path::Scratch,
    writes: &'a mut Vec<transform_mapped::Write>,
    sampled: &'a mut Vec<Lanes>,
}

#[inline]
pub(crate) fn solve(
    model: Model<'_>,
    (pose, surroundings): (&mut Pose, &Surroundings),
    (motion, simulation): (&mut Motion, Simulation),
    solved: &mut Solved,
    scratch: &mut Scratch,
) {
    if simulation == Simulation::Advance {
        motion.catch_up();
    }
    if std::mem::take(&mut solved.provisional) {
        solved.world.fill([0.0; 6]);
    }
    let Pose { values, slots } = if model.plan.has_sliders {
        let slid = solved.slid.get_or_insert_default();
        Pose::clone_from(slid, pose);
        slid
    } else {
        solved.slid = None;
        pose
    };
    let Scratch { bones: bone_scratch, path, writes, sampled } = scratch;
    let sound = dispatch!(Level::new(), simd => {
        let bones = Bones::new(simd, model, surroundings, (values, &mut solved.world), bone_scratch);
        let mut solver = Solver { model, bones, slots, motion, simulation, path, writes, sampled };
        let (mut stages, mut done) = (model.plan.stages.iter(), 0);
        loop {
            let stage = stages.next();
            let end = stage.map_or(model.plan.bones.len(), |stage| stage.bones_before);
            solver.bones.update_all(simd, &model.plan.bones[std::mem::replace(&mut done, end)..end]);
            let Some(stage) = stage else { break bones::keep_finite(simd, solver.bones.world) };
            solver.constrain(stage);
        }
    });
    if !sound {
        motion.reset(crate::rig::export::ALL_PHYSICS, |_| true);
    }
}

impl Solver<'_> {
    #[inline(always)]
    fn constrain(&mut self, stage: &Stage) {
        let solvers = self.model.solvers;
        self.bones.level = stage.level;
        match &self.model.rig.export.constraints[stage.constraint].kind {
            ConstraintKind::Ik(data) => ik::solve(self, stage, data),
            ConstraintKind::Transform(data) => (solvers.transform)(self, stage, data),
            ConstraintKind::Path(data) => path::solve(self, stage, data),
            ConstraintKind::Physics(_) => solvers
                .physics
                .zip(stage.wave.as_ref())
                .into_iter()
                .for_each(|(physics, wave)| (physics.solve)(self, wave)),
            ConstraintKind::Slider(data) => solvers.slider.into_iter().for_each(|solve| solve(self, stage, data)),
        }
    }

    /// The keyed values of the constraint being solved.
    #[inline]
    fn values<T: bytemuck::Pod>(&self, stage: &Stage) -> T {
        read_row(&self.bones.values[self.model.rig.layout.constraints + stage.constraint])
    }
}
