//! The reused buffers that instances draw into.

use super::clip::Clipper;
use super::lines::Lines;
use super::{Material, Texture};
use crate::rig::export::BlendMode;
use crate::rig::picture::Paint;
use bytemuck::{Pod, Zeroable};
use glam::Affine2;
use std::ops::Range;

/// Triangles in draw order: one stream per vertex attribute, indices into them, and batches of indices.
///
/// Keep one and draw into it every frame: once it has grown to size, drawing allocates nothing. It keeps the textures
/// and materials of its batches alive until it has been drawn over or cleared twice.
#[derive(Clone, Debug, Default)]
pub struct Geometry {
    pub(super) streams: Streams,
    /// Those past `batch_count` are left from the frame before, so that equal ones need no reference counting.
    batches: Vec<Batch>,
    batch_count: usize,
    /// The number of batches that can no longer grow, because a marker follows them.
    sealed: usize,

    markers: Vec<Marker>,
    pub(super) clipper: Clipper,
}

/// Each stream is longer than its count, so that kernels can write whole rows past the end.
#[derive(Clone, Debug, Default)]
pub(super) struct Streams {
    pub positions: Vec<[f32; 2]>,
    pub uvs: Vec<[f32; 2]>,
    /// Four bytes each, kept as words so that they are copied as words.
    pub light: Vec<u32>,
    pub dark: Vec<u32>,
    pub indices: Vec<u32>,
    pub parts: Vec<PartStart>,
    pub vertex_count: usize,
    pub index_count: usize,
    pub part_count: usize,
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

/// What one slot drew.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// The slot's position in its skeleton's setup order.
    pub slot: usize,
    /// Its place in the vertex streams.
    pub vertices: Range<usize>,
    /// Its place in [`Geometry::indices`].
    pub indices: Range<usize>,
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PartStart {
    pub slot: u32,
    pub paint: Paint,
    pub vertex: u32,
    pub index: u32,
}

/// A place in the draw order, just after a marked slot, where a game can draw something of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    /// The slot's position in its skeleton's setup order.
    pub slot: usize,
    /// How many batches are drawn before it.
    pub batches_before: usize,
    /// From the space of the slot's bone to that of the positions.
    pub transform: Affine2,
    /// The slot's colour times the skeleton's.
    pub color: [f32; 4],
    /// Whether the slot's bone is active and that colour has any alpha.
    pub visible: bool,
}

impl Geometry {
    /// Each vertex's position.
    #[inline]
    pub fn positions(&self) -> &[[f32; 2]] {
        &self.streams.positions[..self.streams.vertex_count]
    }

    /// Each vertex's place on its page, from 0 to 1, with v down.
    #[inline]
    pub fn uvs(&self) -> &[[f32; 2]] {
        &self.streams.uvs[..self.streams.vertex_count]
    }

    /// Each vertex's light colour: straight-alpha sRGB. A triangle's vertices share one colour.
    #[inline]
    pub fn light(&self) -> &[[u8; 4]] {
        bytemuck::cast_slice(&self.streams.light[..self.streams.vertex_count])
    }

    /// Each vertex's dark colour, in sRGB. Its fourth byte is 255 with tint black; without, all four are 0.
    #[inline]
    pub fn dark(&self) -> &[[u8; 4]] {
        bytemuck::cast_slice(&self.streams.dark[..self.streams.vertex_count])
    }

    /// Three vertex numbers per triangle, in either winding.
    #[inline]
    pub fn indices(&self) -> &[u32] {
        &self.streams.indices[..self.streams.index_count]
    }

    /// The batches, in draw order.
    #[inline]
    pub fn batches(&self) -> &[Batch] {
        &self.batches[..self.batch_count]
    }

    /// What each slot drew, in draw order. Slots that drew nothing are left out.
    pub fn parts(&self) -> impl DoubleEndedIterator<Item = Part> + ExactSizeIterator {
        let starts = &self.streams.parts[..self.streams.part_count];
        (0..starts.len()).map(|part| {
            let (start, totals) = (starts[part], (self.streams.vertex_count, self.streams.index_count));
            let end = starts.get(part + 1).map_or(totals, |next| (next.vertex as usize, next.index as usize));
            Part {
                slot: start.slot as usize,
                vertices: start.vertex as usize..end.0,
                indices: start.index as usize..end.1,
            }
        })
    }

    /// The places of marked slots, in draw order. No batch spans one.
    pub fn markers(&self) -> &[Marker] {
        &self.markers
    }

    /// Empties it and keeps its memory.
    #[inline]
    pub fn clear(&mut self) {
        self.batches.truncate(self.batch_count);
        (self.streams.vertex_count, self.streams.index_count, self.streams.part_count) = (0, 0, 0);
        (self.batch_count, self.sealed) = (0, 0);
        self.markers.clear();
    }

    /// Puts indices, which follow those of the last batch, into that batch or a new one.
    #[inline]
    pub(super) fn batch(&mut self, texture: &Texture, material: &Material, blend: BlendMode, indices: Range<u32>) {
        let fits = |batch: &Batch| batch.texture == *texture && batch.material == *material && batch.blend == blend;
        match self.batches[self.sealed..self.batch_count].last_mut() {
            Some(last) if fits(last) => last.indices.end = indices.end,
            _ => self.start_batch(texture, material, blend, indices),
        }
    }

    #[inline]
    fn start_batch(&mut self, texture: &Texture, material: &Material, blend: BlendMode, indices: Range<u32>) {
        match self.batches.get_mut(self.batch_count) {
            Some(old) if old.texture == *texture && old.material == *material => {
                (old.blend, old.indices) = (blend, indices)
            }
            Some(old) => *old = Batch { texture: texture.clone(), material: material.clone(), blend, indices },
            None => self.batches.push(Batch { texture: texture.clone(), material: material.clone(), blend, indices }),
        }
        self.batch_count += 1;
    }

    pub(super) fn mark(&mut self, marker: Marker) {
        self.sealed = self.batch_count;
        self.markers.push(Marker { batches_before: self.batch_count, ..marker });
    }
}

impl Streams {
    /// Makes room for more vertices, indices and parts.
    #[inline]
    pub fn reserve(&mut self, vertices: usize, indices: usize, parts: usize) {
        let [vertices, indices, parts] =
            [self.vertex_count + vertices, self.index_count + indices, self.part_count + parts]
                .map(|count| count + Lines::SLACK);
        if vertices > self.positions.len() || indices > self.indices.len() || parts > self.parts.len() {
            self.grow(vertices, indices, parts);
        }
    }

    #[cold]
    fn grow(&mut self, vertices: usize, indices: usize, parts: usize) {
        let vertices = vertices.next_power_of_two().max(self.positions.len()).max(256);
        self.positions.resize(vertices, [0.0; 2]);
        self.uvs.resize(vertices, [0.0; 2]);
        self.light.resize(vertices, 0);
        self.dark.resize(vertices, 0);
        self.indices.resize(indices.next_power_of_two().max(self.indices.len()).max(1024), 0);
        self.parts.resize(parts.next_power_of_two().max(self.parts.len()).max(32), PartStart::default());
    }
}
