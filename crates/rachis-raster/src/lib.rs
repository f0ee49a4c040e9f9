//! Pixels on the CPU for the `rachis` runtime: a renderer that needs no GPU, and tools for the art itself.
//!
//! [`Canvas`] draws skeletons and sprites. [`check()`] vets an upload, and [`Pages`] decodes and straightens an atlas.
//! Nothing here opens a file, so all of it also runs in WebAssembly.
//!
//! ```
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/pip"))?;
//! use rachis::files::{self, File};
//! use rachis::{Geometry, Measure, Outline, Runtime};
//! use rachis_raster::{Canvas, ColorSpace, Pages, Style, alpha_masks};
//!
//! let contents = ["pip.json", "pip.atlas", "pip.png"].map(|name| (name, std::fs::read(name).unwrap()));
//! let upload = contents.each_ref().map(|(name, bytes)| File { name, bytes });
//! let found = files::find_skeletons(&upload).remove(0);
//! let mut pages = Pages::decode(&found.atlas?)?;
//! pages.straighten()?;
//! let pip = pages.load(&Runtime::all(), found.file.bytes)?;
//!
//! let (player, masks, mut geometry) = (pip.instantiate(), alpha_masks(&pip)?, Geometry::default());
//! let mut canvas = Canvas::new([120, 120], ColorSpace::Linear)?;
//! if let Some(art) = player.bounds(Measure::setup().tight(&masks))? {
//!     player.draw(&mut geometry);
//!     canvas.draw(&geometry, &Style::fitted(art, canvas.frame().flip_y(true), Some(Outline::default())))?;
//! }
//! assert_eq!(canvas.to_image().trimmed(16).map(|thumbnail| thumbnail.width()), Some(120));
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
