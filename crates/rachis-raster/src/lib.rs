//! Pixels on the CPU for the `rachis` runtime: a renderer that needs no GPU, and tools for the art itself.
//!
//! [`Canvas`] draws skeletons and sprites. [`check()`] vets an upload, and [`Pages`] decodes and straightens an atlas.
//! Nothing here opens a file, so all of it also runs in WebAssembly.
//!
//! ```
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/pip"))?;
//! use rachis::glam::{Affine2, Vec2};
//! use rachis::{Geometry, Runtime, Texture};
//! use rachis_raster::{Canvas, ColorSpace, Image, Style};
//!
//! let page_image = Image::decode(&std::fs::read("pip.png")?)?;
//! let pip = Runtime::all()
//!     .loader()
//!     .textures(|page| Ok(Texture::new(page.clone(), page_image.clone())))
//!     .load(&std::fs::read("pip.json")?, &std::fs::read_to_string("pip.atlas")?)?;
//! let mut geometry = Geometry::default();
//! pip.instantiate().draw(&mut geometry);
//!
//! // The skeleton has y up and the canvas y down.
//! let feet = Vec2::new(128.0, 240.0);
//! let style = Style::new(Affine2::from_scale_angle_translation(Vec2::new(0.6, -0.6), 0.0, feet));
//! let mut canvas = Canvas::new([256, 256], ColorSpace::Linear)?;
//! canvas.draw(&geometry, &style)?;
//! let png = canvas.to_image().encode_png();
//! # assert!(Image::decode(&png)?.trimmed(0).is_some());
//! # Ok(()) }
//! ```

mod check;
mod cost;
mod draw;
mod fit;
mod image;
mod pages;
mod parallel;

pub use crate::image::{Image, ImageError, PixelRect, Rgba};
pub use check::{CheckedSkeleton, Code, Finding, Limits, Report, Severity, check};
pub use cost::{Cost, Costs};
pub use draw::{Canvas, ColorSpace, Stroke, Style};
pub use fit::alpha_masks;
pub use pages::{Pages, PagesError, Repair};
