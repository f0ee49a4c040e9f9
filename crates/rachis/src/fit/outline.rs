//! How wide an outline is, so that it reads the same on large and small art.

use super::Bounds;
use crate::Result;
use crate::error::{finite, not_negative};
use glam::{Vec2, Vec2Swizzles};

/// A band of colour around the whole silhouette. Renderers draw it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// Its width, as a share of the mean of the art's width and height. By default 0.025.
    pub relative_width: f32,
    /// Its colour, as straight-alpha sRGB. By default white.
    pub color: [f32; 4],
}

/// What a shader needs to outline one frame of a sprite sheet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpriteOutline {
    /// The outline's width, in the sprite's space.
    pub width: f32,
    /// That width along the texture's u and v.
    pub uv_width: Vec2,
    /// The quad to draw, in the sprite's space: the sprite with room for the outline.
    pub quad: Bounds,
    /// The UVs that this quad spans.
    pub quad_uvs: Bounds,
    /// The frame's own UVs. A sample outside them must count as transparent, or a neighbour would show.
    pub frame_uvs: Bounds,
}

impl Outline {
    /// Its width around art of these bounds, in their space.
    pub fn width(&self, art: Bounds) -> f32 {
        (art.size() * (self.relative_width / 2.0)).element_sum()
    }

    /// The bounds of art and outline together, for culling and framing.
    pub fn around(&self, art: Bounds) -> Bounds {
        art.expanded(self.width(art)).unwrap_or(art)
    }

    /// The outline of a sprite that is drawn at `sprite` from `frame_uvs`. A `rotated` frame lies on its side.
    pub fn for_sprite(&self, sprite: Bounds, frame_uvs: Bounds, rotated: bool) -> SpriteOutline {
        let (width, size) = (self.width(sprite), sprite.size());
        let uv_width = frame_uvs.size() * width / if rotated { size.yx() } else { size };
        let quad_uvs = Bounds::new(frame_uvs.min() - uv_width, frame_uvs.max() + uv_width).unwrap_or(frame_uvs);
        SpriteOutline { width, uv_width, quad: self.around(sprite), quad_uvs, frame_uvs }
    }

    /// Checks that its numbers are finite, and its width not negative.
    pub fn check(&self) -> Result<()> {
        not_negative("the outline's width", self.relative_width)?;
        finite("the outline's colour", &self.color)
    }
}

impl Default for Outline {
    fn default() -> Self {
        Self { relative_width: 0.025, color: [1.0; 4] }
    }
}
