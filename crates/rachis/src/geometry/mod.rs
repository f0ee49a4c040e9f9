//! Turns a pose into batched, clipped triangles.

mod buffers;
mod paint;

pub use buffers::{Batch, Geometry};
pub use paint::{BlendFactor, BlendFactors, Material, Texture, WeakHandle};
