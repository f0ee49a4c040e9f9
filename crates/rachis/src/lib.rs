//! A runtime for Spine 2D skeletal animation.

pub mod atlas;
mod error;
pub mod files;
pub mod formats;
pub mod geometry;
mod load_error;
pub mod rig;

pub use error::{Error, Result};
pub use geometry::{Batch, Geometry, Material, Texture};
pub use glam;
pub use load_error::{LoadError, Place};
pub use rig::export::BlendMode;
