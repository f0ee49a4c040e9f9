//! Spine 4.2.

use super::{Backend, QueueDelay, Recovery, Rules, Solvers, Spine41};
use crate::formats::Reader;

/// Spine 4.2.
#[derive(Clone, Copy, Debug)]
pub struct Spine42;

impl Spine42 {
    /// How 4.2 plays.
    pub const RULES: Rules = Rules {
        sequences_mix_out: true,
        queue_delay: QueueDelay::Clamped,
        mix_ends_when_applied: true,
        counts_cycles: true,
        counts_turns: true,
        recovery: Recovery::Estimated,
        no_rotation_ignores_skeleton_scale: true,
        ik_needs_normal_inherit: true,
        transform_wraps_local: false,
        ..Spine41::RULES
    };

    /// The backend for 4.2 exports.
    pub const fn backend() -> Backend {
        Backend::new(Reader::V4_2, Self::RULES, Solvers::WITH_PHYSICS)
    }
}
