//! The arrays of a skeleton, which a skeleton of any resource can take over.

use super::handles::Owner;
use super::update::with_scratch;
use super::{Resource, Skeleton};
use crate::pose::{Motion, Pose};
use crate::solve::{self, Model, Simulation, Solved, Surroundings};

#[derive(Debug, Default)]
pub(crate) struct Memory {
    pub pose: Pose,
    pub solved: Solved,
    pub motion: Motion,
}

impl Memory {
    /// Replaces everything with the setup pose, unsolved, with physics at rest.
    fn restart(&mut self, model: Model<'_>) {
        self.pose.restart(model.rig, model.outfit);
        self.motion.restart(model.rig);
        self.solved.world.clear();
        self.solved.world.resize(model.rig.export.bones.len(), [0.0; 6]);
    }

    /// Replaces everything with the solved setup pose.
    pub fn solve_setup(&mut self, model: Model<'_>, surroundings: &Surroundings) {
        self.restart(model);
        let (pose, at_rest) = ((&mut self.pose, surroundings), (&mut self.motion, Simulation::Hold));
        with_scratch(|scratch| solve::solve(model, pose, at_rest, &mut self.solved, &mut scratch.solve));
    }
}

impl Skeleton {
    pub(crate) fn new(resource: &Resource) -> Self {
        Self::new_in(resource, Memory::default())
    }

    pub(crate) fn new_in(resource: &Resource, mut memory: Memory) -> Self {
        let (model, surroundings) = (resource.model(None), Surroundings::default());
        let setup = resource.0.solved_setup.get_or_init(|| {
            memory.solve_setup(model, &surroundings);
            memory.solved.clone()
        });
        memory.restart(model);
        let Memory { pose, mut solved, motion } = memory;
        solved.world.copy_from_slice(&setup.world);
        solved.slid.clone_from(&setup.slid);
        Self {
            resource: resource.clone(),
            owner: Owner::unique(),
            skin: None,
            pose,
            solved,
            motion,
            surroundings,
            color: [1.0; 4],
            y_down: false,
            host: None,
            dressings: Vec::new(),
        }
    }

    pub(crate) fn into_memory(self) -> Memory {
        Memory { pose: self.pose, solved: self.solved, motion: self.motion }
    }
}
