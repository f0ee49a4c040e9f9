//! Pixels on the CPU for the `rachis` runtime: a renderer that needs no GPU, and tools for the art itself.

mod draw;
mod image;

pub use crate::image::{Image, ImageError, PixelRect, Rgba};
pub use draw::{Canvas, ColorSpace, Stroke, Style};
