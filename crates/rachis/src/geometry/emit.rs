//! The kernel that writes slots' vertices and indices into the streams.

use super::buffers::{PartStart, Streams};
use super::draw::Scene;
use crate::math::{Lanes, Line};
use crate::rig::picture::{Corners, Look, Mesh, Picture, QUAD_INDICES};
use crate::rig::skinning::World;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, f32x16, f64x4, f64x8, u8x32, u32x8, u32x16, u64x8};

/// The streams, with one length for all that hold vertices so that one check covers them.
struct Out<'a> {
    positions: &'a mut [[f32; 2]],
    uvs: &'a mut [[f32; 2]],
    light: &'a mut [u32],
    dark: &'a mut [u32],
    indices: &'a mut [u32],
}

impl Out<'_> {
    /// Room for some vertices and indices, from the start of a part on.
    #[inline(always)]
    fn at(&mut self, start: &PartStart, vertices: usize, indices: usize) -> Option<Out<'_>> {
        let (range, first_index) = (start.vertex as usize..start.vertex as usize + vertices, start.index as usize);
        Some(Out {
            positions: self.positions.get_mut(range.clone())?,
            uvs: &mut self.uvs[range.clone()],
            light: &mut self.light[range.clone()],
            dark: &mut self.dark[range],
            indices: self.indices.get_mut(first_index..first_index + indices)?,
        })
    }
}

impl Scene<'_> {
    /// Writes slots, with `replacement` for the picture of each if there is one. Returns how many it got through: it
    /// stops at a clipping attachment, at a picture that is not compiled yet, and when the streams are full.
    pub(super) fn write(&self, slots: &[u32], replacement: Option<&Picture>, streams: &mut Streams) -> usize {
        dispatch!(Level::new(), simd => self.write_slots(simd, slots, replacement, streams))
    }

    #[inline(always)]
    fn write_slots<S: Simd>(
        &self,
        simd: S,
        slots: &[u32],
        replacement: Option<&Picture>,
        streams: &mut Streams,
    ) -> usize {
        let tint = f32x8::load_array(simd, self.tint());
        let (states, looks, world) = (&self.pose.slots.states[..], self.rig.looks(), self.world);
        let (colors, active) = (&self.colors()[..states.len()], &self.outfit.active_slots[..states.len()]);
        let Streams { positions, uvs, light, dark, indices, parts, vertex_count, index_count, part_count } = streams;
        let room = positions.len();
        let mut out =
            Out { positions, uvs: &mut uvs[..room], light: &mut light[..room], dark: &mut dark[..room], indices };
        let (mut vertex, mut index) = (*vertex_count as u32, *index_count as u32);
        let (mut rest, mut free_parts) = (slots, &mut parts[*part_count..]);
        while let [slot, later @ ..] = rest {
            let place = *slot as usize;
            if let Some(look) = looks.get(self.rig.look_index(&states[place])).filter(|_| active[place]) {
                match look.get() {
                    Some(Look::Picture(own)) if self.is_visible(&colors[place], &own.color) => {
                        let picture = replacement.unwrap_or(own);
                        let start = PartStart { slot: *slot, paint: picture.paint, vertex, index };
                        let packed = packed_colors(f32x8::load_array_ref(simd, &colors[place]), &picture.color, tint);
                        let Some(part) = free_parts.first_mut() else { break };
                        *part = start;
                        if let Some(mesh) = &picture.mesh {
                            let Some(out) = out.at(&start, mesh.uvs.len() * 8, mesh.indices.len() * 16) else { break };
                            write_mesh(mesh, (world, self.pose.slots.deform(place)), packed, vertex, out);
                        } else {
                            let Some(out) = out.at(&start, 4, 8) else { break };
                            write_quad(picture, world, packed, vertex, out);
                        }
                        (vertex, index) = (vertex + picture.vertex_count, index + picture.index_count);
                        free_parts = &mut free_parts[1..];
                    }
                    Some(Look::Picture(_) | Look::Nothing) => {}
                    Some(Look::Clip) | None => break,
                }
            }
            rest = later;
        }
        let free_count = free_parts.len();
        (*vertex_count, *index_count, *part_count) = (vertex as usize, index as usize, parts.len() - free_count);
        slots.len() - rest.len()
    }
}

/// Four copies of the light colour, then four of the dark one.
#[inline(always)]
pub(super) fn packed_colors<S: Simd>(slot: f32x8<S>, picture: &Lanes, tint: f32x8<S>) -> u32x8<S> {
    let color = slot * f32x8::load_array_ref(slot.simd, picture);
    // Adding 2^23 leaves each rounded channel in the low byte of its lane.
    let low_bytes = u32x8::splat(color.simd, u32::from_le_bytes([0, 4, 8, 12])).bitcast::<u8x32<S>>();
    color.mul_add(tint, 8_388_608.0).bitcast::<u8x32<S>>().swizzle_dyn_within_blocks(low_bytes).bitcast()
}

#[inline(always)]
pub(super) fn quad_positions<S: Simd>(simd: S, corners: &Corners, world: &[World]) -> f32x8<S> {
    // A column of the transform has the size of an f64, which one load repeats four times.
    let [x_axis, y_axis, origin] = bytemuck::cast::<_, [f64; 3]>(world[corners.bone as usize]).map(
        #[inline(always)]
        |column| f64x4::splat(simd, column).bitcast::<f32x8<S>>(),
    );
    x_axis.mul_add(corners.xs, y_axis.mul_add(corners.ys, origin))
}

#[inline(always)]
fn write_quad<S: Simd>(quad: &Picture, world: &[World], colors: u32x8<S>, first_vertex: u32, out: Out<'_>) {
    let (simd, (light, dark)) = (colors.simd, colors.split());
    quad_positions(simd, &quad.corners, world).store_slice(out.positions.as_flattened_mut());
    f32x8::load_array_ref(simd, &quad.uvs).store_slice(out.uvs.as_flattened_mut());
    light.store_slice(out.light);
    dark.store_slice(out.dark);
    (u32x8::load_array(simd, QUAD_INDICES) + first_vertex).store_slice(out.indices);
}

#[inline(always)]
fn write_mesh<S: Simd>(
    mesh: &Mesh,
    (world, deform): (&[World], &[Line<f32>]),
    colors: u32x8<S>,
    first_vertex: u32,
    out: Out<'_>,
) {
    let (simd, (light, dark), count) = (colors.simd, colors.split(), mesh.uvs.len());
    let (light, dark) = (light.combine(light), dark.combine(dark));
    let (positions, uvs) = (&mut blocks(out.positions)[..count], &mut blocks(out.uvs)[..count]);
    let (lights, darks) = (&mut blocks(out.light)[..count], &mut blocks(out.dark)[..count]);
    mesh.skinning.apply(
        simd,
        world,
        deform,
        #[inline(always)]
        |block, pairs| {
            pairs.store_slice(positions[block].as_flattened_mut());
            mesh.uvs[block].load(simd).store_slice(uvs[block].as_flattened_mut());
            light.store_array(&mut lights[block]);
            dark.store_array(&mut darks[block]);
        },
    );
    for (out, line) in out.indices.as_chunks_mut().0.iter_mut().zip(&mesh.indices) {
        (u32x16::load_array_ref(simd, &line.0) + first_vertex).store_array(out);
    }
}

impl Streams {
    /// Transforms the positions from `first` on.
    pub fn transform(&mut self, first: usize, transform: &World) {
        let blocks = blocks(&mut self.positions[first..][..(self.vertex_count - first).next_multiple_of(8)]);
        dispatch!(Level::new(), simd => transform_blocks(simd, blocks, transform));
    }
}

#[inline(always)]
fn transform_blocks<S: Simd>(simd: S, blocks: &mut [[[f32; 2]; 8]], &[a, c, b, d, x, y]: &World) {
    let [straight, crossed, origin] = [[a, d], [b, c], [x, y]].map(
        #[inline(always)]
        |pair| f64x8::splat(simd, bytemuck::cast(pair)).bitcast::<f32x16<S>>(),
    );
    for block in blocks {
        let pairs = f32x16::from_slice(simd, block.as_flattened());
        let bits = pairs.bitcast::<u64x8<S>>();
        let swapped = (bits << 32 | bits >> 32).bitcast::<f32x16<S>>();
        pairs.mul_add(straight, swapped.mul_add(crossed, origin)).store_slice(block.as_flattened_mut());
    }
}

#[inline(always)]
pub(super) fn blocks<T>(vertices: &mut [T]) -> &mut [[T; 8]] {
    vertices.as_chunks_mut().0
}
