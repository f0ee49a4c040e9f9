//! The kernels that write slots' vertices and indices into the streams.
//!
//! Slots are queued and then written in one go, which keeps both loops small enough for the registers.

use super::Geometry;
use super::buffers::{PartStart, Streams};
use crate::math::Lanes;
use crate::pose::Slots;
use crate::rig::picture::{Form, Mesh, Picture, QUAD_INDICES, Quad};
use crate::rig::skinning::{Block, Points, World};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, f64x4, u8x32, u32x8};

/// The pose that pictures are drawn in.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub world: &'a [World],
    pub slots: &'a Slots,
    /// Each slot's light and dark colour.
    pub colors: &'a [Lanes],
    /// What those are multiplied by to run from 0 to 255.
    pub tint: Lanes,
}

/// The pictures of the geometry's last parts, which have yet to be written.
pub(super) struct Queue<'a> {
    source: Source<'a>,
    pictures: [Option<&'a Picture>; 32],
    count: usize,
    /// The lengths that the streams will have.
    pub vertex: u32,
    pub index: u32,
}

impl<'a> Queue<'a> {
    #[inline]
    pub fn new(source: Source<'a>, streams: &Streams) -> Self {
        Self {
            source,
            pictures: [None; 32],
            count: 0,
            vertex: streams.vertex_count as u32,
            index: streams.index_count as u32,
        }
    }

    /// Goes on after the streams have been changed.
    pub fn resume(&mut self, streams: &Streams) {
        (self.vertex, self.index) = (streams.vertex_count as u32, streams.index_count as u32);
    }

    #[inline(always)]
    pub fn push(&mut self, slot: usize, picture: &'a Picture, geometry: &mut Geometry) {
        if self.count >= self.pictures.len() {
            self.flush(geometry);
        }
        geometry.parts.push(PartStart { slot: slot as u32, vertex: self.vertex, index: self.index });
        self.pictures[self.count % self.pictures.len()] = Some(picture);
        self.count += 1;
        self.vertex += picture.vertex_count;
        self.index += picture.index_count;
    }

    #[inline(never)]
    pub fn flush(&mut self, Geometry { streams, parts, .. }: &mut Geometry) {
        let (vertex_count, index_count) = (self.vertex as usize, self.index as usize);
        streams.reserve(vertex_count - streams.vertex_count, index_count - streams.index_count);
        (streams.vertex_count, streams.index_count) = (vertex_count, index_count);
        let parts = &parts[parts.len() - std::mem::take(&mut self.count)..];
        dispatch!(Level::new(), simd => self.source.write(simd, parts, &self.pictures, streams));
    }
}

/// The streams, with one length for all that hold vertices so that one check covers them.
struct Out<'a> {
    positions: &'a mut [[f32; 2]],
    uvs: &'a mut [[f32; 2]],
    light: &'a mut [[u8; 4]],
    dark: &'a mut [[u8; 4]],
    indices: &'a mut [u32],
}

impl Out<'_> {
    #[inline(always)]
    fn part(&mut self, start: &PartStart, vertices: usize, indices: usize) -> Out<'_> {
        let (range, first_index) = (start.vertex as usize..start.vertex as usize + vertices, start.index as usize);
        Out {
            positions: &mut self.positions[range.clone()],
            uvs: &mut self.uvs[range.clone()],
            light: &mut self.light[range.clone()],
            dark: &mut self.dark[range],
            indices: &mut self.indices[first_index..first_index + indices],
        }
    }
}

impl Source<'_> {
    #[inline(always)]
    fn write<S: Simd>(self, simd: S, parts: &[PartStart], pictures: &[Option<&Picture>], streams: &mut Streams) {
        let (Streams { positions, uvs, light, dark, indices, .. }, tint) =
            (streams, f32x8::load_array(simd, self.tint));
        let room = positions.len();
        let mut out =
            Out { positions, uvs: &mut uvs[..room], light: &mut light[..room], dark: &mut dark[..room], indices };
        for (start, picture) in parts.iter().zip(pictures) {
            let Some(picture) = picture else { continue };
            let color = f32x8::load_array_ref(simd, &self.colors[start.slot as usize])
                * f32x8::load_array_ref(simd, &picture.color);
            let bytes = color_bytes(color, tint);
            match &picture.form {
                Form::Quad(quad) => {
                    write_quad(quad, &self.world[picture.bone as usize], bytes, start.vertex, out.part(start, 4, 8))
                }
                Form::Mesh(mesh) => {
                    let out = out.part(start, mesh.uvs.len() * 4, mesh.indices.len() * 8);
                    mesh.skinning.apply(
                        simd,
                        self.world,
                        picture.bone as usize,
                        self.slots.deform(start.slot as usize),
                        blocks(out.positions),
                    );
                    write_mesh(mesh, bytes, start.vertex, out);
                }
            }
        }
    }
}

/// Four copies of the light colour, then four of the dark one.
#[inline(always)]
fn color_bytes<S: Simd>(color: f32x8<S>, tint: f32x8<S>) -> u8x32<S> {
    // Adding 2^23 leaves each rounded channel in the low byte of its lane.
    let low_bytes = u32x8::splat(color.simd, u32::from_le_bytes([0, 4, 8, 12])).bitcast::<u8x32<S>>();
    color.mul_add(tint, 8_388_608.0).bitcast::<u8x32<S>>().swizzle_dyn_within_blocks(low_bytes)
}

#[inline(always)]
fn write_quad<S: Simd>(quad: &Quad, bone: &World, colors: u8x32<S>, first_vertex: u32, out: Out<'_>) {
    let (simd, (light, dark)) = (colors.simd, colors.split());
    // A column of the transform has the size of an f64, which one load repeats four times.
    let [x_axis, y_axis, origin]: [f64; 3] = bytemuck::cast(*bone);
    let along_y = f64x4::splat(simd, y_axis)
        .bitcast::<f32x8<S>>()
        .mul_add(quad.ys, f64x4::splat(simd, origin).bitcast::<f32x8<S>>());
    f64x4::splat(simd, x_axis)
        .bitcast::<f32x8<S>>()
        .mul_add(quad.xs, along_y)
        .store_slice(out.positions.as_flattened_mut());
    f32x8::load_array_ref(simd, &quad.uvs).store_slice(out.uvs.as_flattened_mut());
    light.store_slice(out.light.as_flattened_mut());
    dark.store_slice(out.dark.as_flattened_mut());
    (u32x8::load_array(simd, QUAD_INDICES) + first_vertex).store_slice(out.indices);
}

/// Writes all but the positions.
#[inline(always)]
fn write_mesh<S: Simd>(mesh: &Mesh, colors: u8x32<S>, first_vertex: u32, out: Out<'_>) {
    let (simd, (light, dark)) = (colors.simd, colors.split());
    let color_rows =
        out.light.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(out.dark.as_flattened_mut().as_chunks_mut().0);
    for ((uvs, [low, high]), (light_row, dark_row)) in
        blocks(out.uvs).iter_mut().zip(mesh.uvs.as_chunks().0).zip(color_rows)
    {
        f32x8::load_array_ref(simd, low).store_array(&mut uvs[0]);
        f32x8::load_array_ref(simd, high).store_array(&mut uvs[1]);
        light.combine(light).store_array(light_row);
        dark.combine(dark).store_array(dark_row);
    }
    for (out, row) in out.indices.as_chunks_mut().0.iter_mut().zip(&mesh.indices) {
        (u32x8::load_array_ref(simd, row) + first_vertex).store_array(out);
    }
}

impl Streams {
    /// Transforms the positions from `first` on.
    pub fn transform(&mut self, first: usize, transform: &World) {
        let blocks = blocks(&mut self.positions[first..][..(self.vertex_count - first).next_multiple_of(8)]);
        dispatch!(Level::new(), simd => for pairs in blocks {
            Points::transform_pairs(simd, pairs, transform);
        });
    }
}

#[inline(always)]
fn blocks(pairs: &mut [[f32; 2]]) -> &mut [Block] {
    pairs.as_flattened_mut().as_chunks_mut().0.as_chunks_mut().0
}
