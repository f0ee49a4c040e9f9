//! The reused buffers that instances draw into.

use super::{Material, Texture};
use crate::rig::export::BlendMode;
use std::ops::Range;

/// Triangles in draw order: one stream per vertex attribute, indices into them, and batches of indices.
#[derive(Clone, Debug, Default)]
pub struct Geometry {
    positions: Vec<[f32; 2]>,
    uvs: Vec<[f32; 2]>,
    light: Vec<[u8; 4]>,
    dark: Vec<[u8; 4]>,
    indices: Vec<u32>,
    batches: Vec<Batch>,
}

/// A run of triangles that one draw call can draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    /// The page that they sample.
    pub texture: Texture,
    /// The material that shades them.
    pub material: Material,
    /// How they are blended.
    pub blend: BlendMode,
    /// Their place in [`Geometry::indices`].
    pub indices: Range<u32>,
}

impl Geometry {
    /// Each vertex's position.
    pub fn positions(&self) -> &[[f32; 2]] {
        &self.positions
    }

    /// Each vertex's place on its page, from 0 to 1, with v down.
    pub fn uvs(&self) -> &[[f32; 2]] {
        &self.uvs
    }

    /// Each vertex's light colour: straight-alpha sRGB. A triangle's vertices share one colour.
    pub fn light(&self) -> &[[u8; 4]] {
        &self.light
    }

    /// Each vertex's dark colour, in sRGB. Its fourth byte is 255 with tint black; without, all four are 0.
    pub fn dark(&self) -> &[[u8; 4]] {
        &self.dark
    }

    /// Three vertex numbers per triangle, in either winding.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// The batches, in draw order.
    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }
}
