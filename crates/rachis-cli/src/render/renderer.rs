//! The one place where geometry becomes pixels.

use anyhow::Result;
use rachis::Geometry;
use rachis_raster::{Canvas, ColorSpace, Image, Rgba, Style};

/// Everything about a picture but its geometry.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// In pixels.
    pub size: [u32; 2],
    /// What the art is drawn over.
    pub background: Rgba,
    /// Where colours are blended.
    pub space: ColorSpace,
    /// Placement, opacity and outline.
    pub style: Style,
}

/// Draws pictures, possibly several at once.
pub trait Renderer: Sync {
    /// Draws one picture. The geometry's textures carry an [`Image`].
    fn draw(&self, geometry: &Geometry, shot: &Shot) -> Result<Image>;

    /// Whether it filters straight-alpha texels as they are, as a GPU does, so that pages need bleed.
    fn needs_bleed(&self) -> bool;
}

/// The renderers in this build.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Choice {
    #[default]
    Cpu,
    #[cfg(feature = "gpu")]
    Gpu,
}

impl Choice {
    /// A renderer for shots in one colour space.
    #[cfg_attr(not(feature = "gpu"), expect(unused_variables))]
    pub fn open(self, space: ColorSpace) -> Result<Box<dyn Renderer>> {
        Ok(match self {
            Self::Cpu => Box::new(Cpu),
            #[cfg(feature = "gpu")]
            Self::Gpu => Box::new(super::gpu::Gpu::new(space)?),
        })
    }
}

/// Draws with `rachis-raster`.
pub struct Cpu;

impl Renderer for Cpu {
    fn draw(&self, geometry: &Geometry, shot: &Shot) -> Result<Image> {
        let mut canvas = Canvas::new(shot.size, shot.space)?;
        canvas.clear(shot.background);
        Ok(canvas.to_image_with(geometry, &shot.style)?)
    }

    fn needs_bleed(&self) -> bool {
        false
    }
}
