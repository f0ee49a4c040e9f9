//! The order in which bones and constraints are solved under one outfit.
//!
//! Spine's own order finishes one limb before it starts the next, so that each step waits for the one before. A plan
//! gives the same result in another order: by level, where the steps of one level do not depend on each other. The
//! processor overlaps those, and physics constraints of one level run in the lanes of one vector.

mod family;
mod levels;
mod planner;

use super::physics::Wave;
use family::Family;

#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// The bones to update, in order. One appears again after a constraint has moved an ancestor.
    pub(super) bones: Vec<Joint>,
    pub(super) stages: Vec<Stage>,
    pub(super) has_sliders: bool,
    pub(super) family: Family,
    pub(super) spans: Vec<Span>,
}

/// A bone and its parent, or [`crate::rig::NONE`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Joint {
    pub bone: u32,
    pub parent: u32,
}

/// The levels between which moving a bone has consequences beyond its world transform.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    /// The first at which a constraint finds bones below it solved already.
    pub first_disturbance: u32,
    /// The last at which its local transform is used, and the last at which the angles in that are.
    pub last_local_use: u32,
    pub last_angle_use: u32,
}

/// The turn of one constraint, or of a wave of physics constraints.
#[derive(Debug)]
pub(super) struct Stage {
    pub level: u32,
    /// How many of the plan's bones are updated before it.
    pub bones_before: usize,
    pub constraint: usize,
    /// The bones that it moves.
    pub bones: Box<[u32]>,
    pub wave: Option<Box<Wave>>,
}
