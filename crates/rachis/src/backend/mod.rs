//! What makes one Spine version playable: its reader, its rules and its solvers.
//!
//! A program links only the backends that it names. Each version's rules are written as changes to the one before.

mod spine38;
mod spine40;
mod spine41;
mod spine42;
mod spine43;

pub use crate::rig::{Crossfade, QueueDelay, Recovery, Rules, Stacking};
pub use crate::solve::Solvers;
pub use spine38::Spine38;
pub use spine40::Spine40;
pub use spine41::Spine41;
pub use spine42::Spine42;
pub use spine43::Spine43;

use crate::formats::{Reader, Version};

/// Everything that is particular to one Spine version. It is a plain value: making one registers nothing.
///
/// To play a version differently, change a field of a supplied backend:
///
/// ```
/// let mut backend = rachis::Spine42::backend();
/// backend.rules.physics_interpolates = true;
/// let runtime = rachis::Runtime::new([backend]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Backend {
    /// The version of the files that it is chosen for.
    pub version: Version,
    /// Decodes those files.
    pub reader: Reader,
    /// How they play.
    pub rules: Rules,
    /// The constraints that they can have.
    pub solvers: Solvers,
}

impl Backend {
    const fn new(reader: Reader, rules: Rules, solvers: Solvers) -> Self {
        Self { version: reader.version(), reader, rules, solvers }
    }
}
