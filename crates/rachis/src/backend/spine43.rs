//! Spine 4.3.

use super::{Backend, Crossfade, Recovery, Rules, Solvers, Spine42, Stacking};
use crate::formats::Reader;

/// Spine 4.3.
#[derive(Clone, Copy, Debug)]
pub struct Spine43;

impl Spine43 {
    /// How 4.3 plays.
    pub const RULES: Rules = Rules {
        crossfade: Crossfade::ComputedHolds,
        reverse_events: true,
        stacking: Stacking::Lazy,
        recovery: Recovery::Exact,
        epsilon: 1e-5,
        ik_keeps_shear: true,
        path_runs_forward: true,
        physics_interpolates: true,
        clip_ends_at_clip: true,
        ..Spine42::RULES
    };

    /// The backend for 4.3 exports.
    pub const fn backend() -> Backend {
        Backend::new(Reader::V4_3, Self::RULES, Solvers::WITH_SLIDERS)
    }
}
