//! Spine 4.0.

use super::{Backend, QueueDelay, Rules, Solvers, Spine38, Stacking};
use crate::formats::Reader;

/// Spine 4.0.
#[derive(Clone, Copy, Debug)]
pub struct Spine40;

impl Spine40 {
    /// How 4.0 plays.
    pub const RULES: Rules = Rules {
        short_rotation: false,
        separate_two_color: false,
        adds_scale_linearly: true,
        restores_unkeyed_slots: true,
        deform_survives_swap: true,
        queue_delay: QueueDelay::Signed,
        stacking: Stacking::Eager,
        ik_skips_zero_mix: true,
        ik_stretch_aligns_child: true,
        signed_mixes: true,
        path_uses_setup_lengths: false,
        ..Spine38::RULES
    };

    /// The backend for 4.0 exports.
    pub const fn backend() -> Backend {
        Backend::new(Reader::V4_0, Self::RULES, Solvers::BASIC)
    }
}
