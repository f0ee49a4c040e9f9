//! A runtime for Spine 2D skeletal animation, for exports of Spine 3.8 to 4.3.
//!
//! A [`Runtime`] loads a [`Resource`], which makes [`Instance`]s. Each frame an instance is updated and drawn into a
//! [`Geometry`], whose batches any renderer can draw. The library itself opens no files and touches no pixels.
//!
//! ```
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/pip"))?;
//! use rachis::{Geometry, Runtime};
//!
//! let pip = Runtime::all().load(&std::fs::read("pip.json")?, &std::fs::read_to_string("pip.atlas")?)?;
//! let mut player = pip.instantiate();
//! player.set_animation(0, "attack", false)?;
//! player.add_animation(0, "idle", true, 0.0)?;
//!
//! let mut geometry = Geometry::default();
//! player.update(1.0 / 60.0)?;
//! player.draw(&mut geometry);
//! for batch in geometry.batches() {
//!     println!("{:?} with {:?}: indices {:?}", batch.texture, batch.blend, batch.indices);
//! }
//! # Ok(()) }
//! ```

pub mod atlas;
pub mod backend;
mod error;
pub mod files;
pub mod fit;
pub mod formats;
pub mod geometry;
mod load_error;
mod math;
mod playback;
mod pose;
pub mod rig;
mod runtime;
mod solve;
mod sort;
mod timeline;

pub use backend::{Backend, Spine38, Spine40, Spine41, Spine42, Spine43};
pub use error::{Error, Result};
pub use fit::*;
pub use geometry::{Batch, Geometry, Marker, Material, Part, Texture};
pub use glam;
pub use load_error::{LoadError, Place};
pub use playback::{Entry, EntrySettings, MixCurve, NoticeKind};
pub use rig::export::{BlendMode, BonePose, IkPose, Inherit, PathPose, PhysicsPose, SliderPose, TransformPose};
pub use runtime::*;
