//! Spine 3.8.

use super::{Backend, Crossfade, QueueDelay, Recovery, Rules, Solvers, Stacking};
use crate::formats::Reader;

/// Spine 3.8.
#[derive(Clone, Copy, Debug)]
pub struct Spine38;

impl Spine38 {
    /// How 3.8 plays.
    pub const RULES: Rules = Rules {
        short_rotation: true,
        separate_two_color: true,
        adds_scale_linearly: false,
        restores_unkeyed_slots: false,
        deform_survives_swap: false,
        sequences_mix_out: false,
        crossfade: Crossfade::BlendModes,
        queue_delay: QueueDelay::SkipsEmpty,
        mix_ends_when_applied: false,
        counts_cycles: false,
        counts_turns: false,
        reverse_events: false,
        stacking: Stacking::Undone,
        recovery: Recovery::Plain,
        no_rotation_ignores_skeleton_scale: false,
        epsilon: 1e-4,
        ik_skips_zero_mix: false,
        ik_stretch_aligns_child: false,
        ik_guards_parent: false,
        ik_needs_normal_inherit: false,
        ik_keeps_shear: false,
        signed_mixes: false,
        transform_wraps_local: true,
        path_uses_setup_lengths: true,
        path_runs_forward: false,
        physics_interpolates: false,
        clip_ends_at_clip: false,
    };

    /// The backend for 3.8 exports.
    pub const fn backend() -> Backend {
        Backend::new(Reader::V3_8, Self::RULES, Solvers::BASIC)
    }
}
