//! Spine 2D skeletal animation for Bevy, for exports of Spine 3.8 to 4.3.
//!
//! Add [`SpinePlugin`] and spawn a [`Spine`]. That component dereferences to a [`rachis::Instance`], so ordinary
//! systems have the whole library. `docs/bevy.md` in the repository is the guide.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use rachis_bevy::{Spine, SpinePlugin};
//!
//! fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn(Camera2d);
//!     commands.spawn(Spine::new(assets.load("pip/pip.json")).with_animation("walk").with_skin("scout"));
//! }
//!
//! App::new().add_plugins((DefaultPlugins, SpinePlugin::default())).add_systems(Startup, spawn).run();
//! ```

mod asset;
mod bind;
mod commands;
mod drive;
mod error;
mod events;
mod fit;
mod follow;
mod geometry;
mod movement;
#[cfg(feature = "picking")]
mod picking;
mod plugin;
mod reload;
mod render;
mod space;
mod spine;
mod update;

pub use asset::{LoadSpine, SpineAsset, SpineSettings};
pub use drive::{BoneDrivers, DriveBone};
pub use error::SpineError;
pub use events::{SpineEvent, SpineFailed, SpineReady};
#[cfg(feature = "ui")]
pub use fit::FitNode;
pub use fit::{FitMeasure, SpineFit, SpinePlacement};
pub use follow::{FollowBone, InSlot};
pub use geometry::{SpineGeometry, SpineOutline};
pub use movement::{IgnoreMovement, RootMotion};
#[cfg(feature = "picking")]
pub use picking::{SpineHit, SpineHitArea};
pub use plugin::{SpinePlugin, SpineRuntime};
pub use rachis;
pub use render::{SpineDrawCalls, SpineMaterial, SpineMaterialPlugin, material};
pub use spine::Spine;
pub use update::{PreliminarySolve, SpineSystems};
