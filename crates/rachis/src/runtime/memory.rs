//! The arrays of a skeleton, which a skeleton of any resource can take over.

use super::handles::Owner;
use super::update::with_scratch;
use super::{Resource, Skeleton, Skin};
use crate::pose::{Motion, Pose};
use crate::solve::{self, Model, Simulation, Solved, Surroundings};

#[derive(Debug, Default)]
pub(crate) struct Memory {
    pub pose: Pose,
    pub solved: Solved,
    pub motion: Motion,
}

impl Memory {
    /// Replaces everything with the solved setup pose under a skin, with physics at rest.
    pub fn restart(&mut self, resource: &Resource, skin: Option<&Skin>, surroundings: &Surroundings) {
        let model = resource.model(skin);
        self.pose.restart(model.rig, model.outfit);
        self.motion.restart(model.rig);
        if *surroundings != Surroundings::default() {
            return self.solve(model, surroundings);
        }
        let setup = resource.worn(skin).solved_setup.get_or_init(|| {
            let mut first = Self { pose: self.pose.clone(), motion: self.motion.clone(), solved: Solved::default() };
            first.solve(model, surroundings);
            first.solved
        });
        self.solved.world.clone_from(&setup.world);
        self.solved.slid.clone_from(&setup.slid);
    }

    fn solve(&mut self, model: Model<'_>, surroundings: &Surroundings) {
        self.solved.world.clear();
        self.solved.world.resize(model.rig.export.bones.len(), [0.0; 6]);
        let (pose, at_rest) = ((&mut self.pose, surroundings), (&mut self.motion, Simulation::Hold));
        with_scratch(|scratch| solve::solve(model, pose, at_rest, &mut self.solved, &mut scratch.solve));
    }
}

impl Skeleton {
    pub(crate) fn new(resource: &Resource) -> Self {
        Self::new_in(resource, Memory::default())
    }

    pub(crate) fn new_in(resource: &Resource, mut memory: Memory) -> Self {
        let surroundings = Surroundings::default();
        memory.restart(resource, None, &surroundings);
        memory.solved.provisional = true;
        let Memory { pose, solved, motion } = memory;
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
            hint: Default::default(),
        }
    }

    pub(crate) fn into_memory(self) -> Memory {
        Memory { pose: self.pose, solved: self.solved, motion: self.motion }
    }
}
