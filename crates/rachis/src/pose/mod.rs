//! An instance's own arrays: what animations key and games edit.

mod motion;
mod slots;

pub(crate) use motion::{Motion, Pack, Spring};
pub(crate) use slots::{Mark, SlotState, Slots};

use crate::math::Lanes;
use crate::rig::{Outfit, Rig};

/// Everything that an animation can key.
#[derive(Debug, Default)]
pub(crate) struct Pose {
    /// The numbers of bones, slots and constraints, as [`crate::rig::layout`] arranges them.
    pub values: Vec<Lanes>,
    pub slots: Slots,
}

impl Pose {
    /// Becomes the setup pose of any rig, in the memory that it has.
    pub fn restart(&mut self, rig: &Rig, outfit: &Outfit) {
        self.values.clone_from(&rig.setup_values);
        self.slots.restart(rig, outfit);
    }

    /// Returns bones and constraints to the setup pose.
    pub fn reset_bones(&mut self, rig: &Rig) {
        for rows in [0..rig.layout.slots, rig.layout.constraints..rig.layout.rows] {
            self.values[rows.clone()].copy_from_slice(&rig.setup_values[rows]);
        }
    }

    /// Returns slots and their order to the setup pose.
    pub fn reset_slots(&mut self, rig: &Rig, outfit: &Outfit) {
        self.slots.order.clear();
        for slot in 0..rig.export.slots.len() {
            self.reset_slot(rig, outfit, slot);
        }
    }

    pub fn reset_slot(&mut self, rig: &Rig, outfit: &Outfit, slot: usize) {
        self.values[rig.layout.slots + slot] = rig.setup_values[rig.layout.slots + slot];
        self.slots.replace(slot, outfit.shown(rig.placeholders.setup[slot]));
    }
}

impl Clone for Pose {
    fn clone(&self) -> Self {
        Self { values: self.values.clone(), slots: self.slots.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.values.clone_from(&source.values);
        self.slots.clone_from(&source.slots);
    }
}
