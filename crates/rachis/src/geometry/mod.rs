//! Turns a pose into batched, clipped triangles.

mod buffers;
mod clip;
mod draw;
mod emit;
mod join;
mod lines;
mod paint;
mod plan;
mod plans;
mod polygon;

pub use buffers::{Batch, Geometry, Marker, Part};
pub(crate) use draw::{Dressing, Replacement, Scene};
#[cfg(feature = "rayon")]
pub(crate) use join::Joiner;
pub use paint::{BlendFactor, BlendFactors, Material, Texture, WeakHandle};
pub(crate) use plans::{DrawPlans, Hint};
