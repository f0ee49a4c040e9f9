//! Spine 4.1.

use super::{Backend, Rules, Solvers, Spine40};
use crate::formats::Reader;

/// Spine 4.1.
#[derive(Clone, Copy, Debug)]
pub struct Spine41;

impl Spine41 {
    /// How 4.1 plays.
    pub const RULES: Rules = Rules { ik_guards_parent: true, ..Spine40::RULES };

    /// The backend for 4.1 exports.
    pub const fn backend() -> Backend {
        Backend::new(Reader::V4_1, Self::RULES, Solvers::BASIC)
    }
}
