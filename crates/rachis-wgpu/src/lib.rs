//! Draws [`rachis`] skeletons, crowds and sprites into a render pass of any wgpu program.
//!
//! Each frame, [`Renderer::prepare`] takes a [`Camera`] and the [`Item`]s to draw, and [`Renderer::render`] records
//! them into the caller's pass. [`Offscreen`] does both and returns an image.
//!
//! ```no_run
//! # fn frame(device: &wgpu::Device, queue: &wgpu::Queue, pass: &mut wgpu::RenderPass, player: &rachis::Instance)
//! # -> rachis_wgpu::Result<()> {
//! use rachis_wgpu::{Camera, Item, Renderer, Target};
//!
//! let mut renderer = Renderer::new(device, queue, Target::new(wgpu::TextureFormat::Bgra8UnormSrgb))?;
//!
//! renderer.prepare(&Camera::centered([1280, 720], [0.0, 160.0], 1.0), [Item::new(player)])?;
//! renderer.render(pass);
//! # Ok(()) }
//! ```
//!
//! A [`rachis::Texture`] must carry a [`rachis_raster::Image`], or a [`wgpu::Texture`] in an sRGB format.

mod camera;
mod error;
mod footprint;
mod gpu;
mod item;
mod layers;
mod material;
mod offscreen;
mod pages;
mod pipeline;
mod plan;
mod programs;
mod renderer;
mod sprite;
mod streams;
mod target;
mod upload;

pub use camera::Camera;
pub use error::{Error, Result};
pub use gpu::clearing_pass;
pub use item::{Art, Band, Item, Width};
pub use material::{CustomMaterial, Shader};
pub use offscreen::{Offscreen, request_device};
pub use rachis_raster::ColorSpace;
pub use renderer::{Renderer, Stats};
pub use sprite::Sprite;
pub use target::{Depth, Target};
pub use wgpu;
