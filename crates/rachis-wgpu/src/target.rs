//! The attachments that a renderer draws into.

use crate::{ColorSpace, Error, Result};
use wgpu::TextureFormat;

/// Describes the render passes that a [`Renderer`](crate::Renderer) records into. Their colour is premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// The format of the one colour attachment.
    pub format: TextureFormat,
    /// Its samples per pixel.
    pub samples: u32,
    /// The depth attachment, if the pass has one.
    pub depth: Option<Depth>,
    /// The space that colours are filtered, tinted and blended in.
    pub color_space: ColorSpace,
}

/// A depth attachment. Art is tested against it and never writes to it, since all slots lie in one plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Depth {
    /// Its format.
    pub format: TextureFormat,
    /// The test that art must pass.
    pub compare: wgpu::CompareFunction,
}

impl Target {
    /// One sample, no depth, and linear blending, which needs an sRGB or float format.
    pub fn new(format: TextureFormat) -> Self {
        Self { format, samples: 1, depth: None, color_space: ColorSpace::Linear }
    }

    /// What to clear the colour attachment with, for a background of straight-alpha sRGB.
    pub fn clear_color(self, background: rachis_raster::Rgba) -> wgpu::Color {
        let [r, g, b, a] = self.premultiplied(background).map(f64::from);
        wgpu::Color { r, g, b, a }
    }

    pub(crate) fn check(self) -> Result<()> {
        let suits = match self.color_space {
            ColorSpace::Linear => !matches!(self.format, TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm),
            ColorSpace::Gamma => !self.format.has_srgb_suffix(),
        };
        if suits { Ok(()) } else { Err(Error::WrongColorSpace { format: self.format, space: self.color_space }) }
    }

    /// The target of the passes that draw layers. Floats, because a fade needs values above 1.
    pub(crate) fn for_layers(self) -> Self {
        Self { color_space: self.color_space, ..Self::new(TextureFormat::Rgba16Float) }
    }

    /// Turns straight-alpha sRGB into a premultiplied colour of its space.
    pub(crate) fn premultiplied(self, color: rachis_raster::Rgba) -> [f32; 4] {
        let alpha = f32::from(color[3]) / 255.0;
        let [red, green, blue, _] = color.map(|byte| match self.color_space {
            ColorSpace::Linear => fast_srgb8::srgb8_to_f32(byte) * alpha,
            ColorSpace::Gamma => f32::from(byte) / 255.0 * alpha,
        });
        [red, green, blue, alpha]
    }
}
