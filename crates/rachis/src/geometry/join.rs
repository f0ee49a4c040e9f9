//! Joins geometries that were drawn apart, as if they had been drawn into one.

use super::Geometry;
use super::buffers::{PartStart, Streams};

/// Hands out the unused end of a geometry's streams, one stretch at a time.
pub(crate) struct Joiner<'a> {
    /// It has its counts, batches, parts and markers, but has lent its streams to `rest`.
    geometry: &'a mut Geometry,
    rest: Stretch<'a>,
}

/// The place of one piece in a geometry's streams. Any thread can fill it.
pub(crate) struct Stretch<'a> {
    positions: &'a mut [[f32; 2]],
    uvs: &'a mut [[f32; 2]],
    light: &'a mut [u32],
    dark: &'a mut [u32],
    indices: &'a mut [u32],
    first_vertex: u32,
}

impl Geometry {
    /// Adds another geometry's triangles, parts and markers after its own. Batches that meet and match are merged.
    pub fn append(&mut self, piece: &Self) {
        self.streams.reserve(piece.positions().len(), piece.indices().len(), 0);
        self.join(|mut joiner| joiner.claim(piece).into_iter().for_each(|stretch| stretch.fill(piece)));
    }

    /// Empties it and lets go of its textures and materials, which [`Geometry::clear`] keeps for one more frame.
    pub fn release(&mut self) {
        self.clear();
        self.clear();
    }

    /// Lets `work` add pieces, as far as the streams have room. It must fill every stretch that it claims.
    pub(crate) fn join(&mut self, work: impl FnOnce(Joiner<'_>)) {
        let mut streams = std::mem::take(&mut self.streams);
        let (vertex_count, index_count) = (streams.vertex_count, streams.index_count);
        let (parts, part_count) = (std::mem::take(&mut streams.parts), streams.part_count);
        self.streams = Streams { parts, vertex_count, index_count, part_count, ..Streams::default() };
        let rest = Stretch {
            positions: &mut streams.positions[vertex_count..],
            uvs: &mut streams.uvs[vertex_count..],
            light: &mut streams.light[vertex_count..],
            dark: &mut streams.dark[vertex_count..],
            indices: &mut streams.indices[index_count..],
            first_vertex: vertex_count as u32,
        };
        let lent = Lent(self);
        work(Joiner { geometry: lent.0, rest });
        let Streams { parts, vertex_count, index_count, part_count, .. } = std::mem::take(&mut lent.0.streams);
        lent.0.streams = Streams { parts, vertex_count, index_count, part_count, ..streams };
    }
}

/// Empties a geometry that a listener's panic has left without its streams.
struct Lent<'a>(&'a mut Geometry);

impl Drop for Lent<'_> {
    fn drop(&mut self) {
        if self.0.streams.positions.is_empty() && self.0.streams.vertex_count > 0 {
            self.0.clear();
        }
    }
}

impl<'a> Joiner<'a> {
    /// Adds all of a piece but its vertices and indices, and returns their place. None if there is no room.
    pub fn claim(&mut self, piece: &Geometry) -> Option<Stretch<'a>> {
        let (rest, vertices, indices) = (&mut self.rest, piece.positions().len(), piece.indices().len());
        if rest.positions.len() < vertices || rest.indices.len() < indices {
            return None;
        }
        let stretch = Stretch {
            positions: rest.positions.split_off_mut(..vertices)?,
            uvs: rest.uvs.split_off_mut(..vertices)?,
            light: rest.light.split_off_mut(..vertices)?,
            dark: rest.dark.split_off_mut(..vertices)?,
            indices: rest.indices.split_off_mut(..indices)?,
            first_vertex: rest.first_vertex,
        };
        rest.first_vertex += vertices as u32;
        self.list(piece);
        Some(stretch)
    }

    fn list(&mut self, piece: &Geometry) {
        let geometry = &mut *self.geometry;
        let (vertex, index) = (geometry.streams.vertex_count as u32, geometry.streams.index_count as u32);
        let moved = |part: &PartStart| PartStart { vertex: part.vertex + vertex, index: part.index + index, ..*part };
        geometry.streams.parts.truncate(geometry.streams.part_count);
        geometry.streams.parts.extend(piece.streams.parts[..piece.streams.part_count].iter().map(moved));
        geometry.streams.part_count = geometry.streams.parts.len();
        let mut markers = piece.markers().iter().peekable();
        for (position, batch) in piece.batches().iter().enumerate() {
            while let Some(&marker) = markers.next_if(|marker| marker.batches_before == position) {
                geometry.mark(marker);
            }
            let indices = batch.indices.start + index..batch.indices.end + index;
            geometry.batch(&batch.texture, &batch.material, batch.blend, indices);
        }
        markers.for_each(|&marker| geometry.mark(marker));
        geometry.streams.vertex_count += piece.positions().len();
        geometry.streams.index_count += piece.indices().len();
    }
}

impl Stretch<'_> {
    /// Copies in the piece that it was claimed for.
    pub fn fill(self, piece: &Geometry) {
        self.positions.copy_from_slice(piece.positions());
        self.uvs.copy_from_slice(piece.uvs());
        self.light.copy_from_slice(&piece.streams.light[..self.light.len()]);
        self.dark.copy_from_slice(&piece.streams.dark[..self.dark.len()]);
        for (index, own) in self.indices.iter_mut().zip(piece.indices()) {
            *index = own + self.first_vertex;
        }
    }
}
