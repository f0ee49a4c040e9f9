//! Measuring art of unknown size, placing it in a frame, outlining it and testing hits on it.
//!
//! ```
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/blob"))?;
//! use rachis::{Frame, Geometry, Runtime};
//!
//! let blob = Runtime::all().load(&std::fs::read("blob.json")?, &std::fs::read_to_string("blob.atlas")?)?;
//! let player = blob.instantiate();
//! let placement = player.setup_bounds().map(|bounds| bounds.fit(Frame::square(120.0))).unwrap_or_default();
//!
//! let mut geometry = Geometry::default();
//! player.append_to(&mut geometry, placement.transform());
//! assert_eq!(geometry.bounds().map(|bounds| bounds.size().max_element().round()), Some(120.0));
//! # Ok(()) }
//! ```

mod bounds;
mod fitted;
mod frame;
mod hit;
mod mask;
mod measure;
mod outline;
mod pool;
mod probe;
mod tight;

pub use bounds::Bounds;
pub use fitted::{Fitted, Token};
pub use frame::{FitMode, Frame, Placement};
pub use hit::HitTest;
pub use mask::{AlphaMask, AlphaMasks};
pub use measure::{Measure, Measured, Source};
pub use outline::{Outline, SpriteOutline};
pub use pool::Pool;
