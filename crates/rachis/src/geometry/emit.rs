//! The kernels that write one slot's vertices and indices at the end of the streams.

use super::buffers::Streams;
use crate::math::Lanes;
use crate::rig::picture::{Mesh, QUAD_INDICES, Quad};
use crate::rig::skinning::{Block, Points, World};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x4, u8x32, u32x8};

impl Streams {
    #[inline(always)]
    pub fn add_quad<S: Simd>(&mut self, simd: S, quad: &Quad, bone: &World) {
        self.reserve(4, 6);
        // A column of the transform has the size of an f64, which one load repeats four times.
        let [x_axis, y_axis, origin] = bytemuck::cast::<_, [f64; 3]>(*bone).map(
            #[inline(always)]
            |column| f64x4::splat(simd, column).bitcast::<f32x8<S>>(),
        );
        let corners = x_axis.mul_add(quad.xs, y_axis.mul_add(quad.ys, origin));
        corners.store_slice(self.positions[self.vertex_count..][..4].as_flattened_mut());
        f32x8::load_array_ref(simd, &quad.uvs).store_slice(self.uvs[self.vertex_count..][..4].as_flattened_mut());
        (u32x8::load_array(simd, QUAD_INDICES) + self.vertex_count as u32)
            .store_slice(&mut self.indices[self.index_count..][..8]);
        self.vertex_count += 4;
        self.index_count += 6;
    }

    #[inline(always)]
    pub fn add_mesh<S: Simd>(&mut self, simd: S, mesh: &Mesh, (world, slot_bone): (&[World], usize), deform: &[Lanes]) {
        let (first, count) = (self.vertex_count, mesh.skinning.vertex_count);
        self.reserve(count, mesh.index_count);
        mesh.skinning.apply(simd, world, slot_bone, deform, blocks(&mut self.positions, first, count));
        for (out, [low, high]) in blocks(&mut self.uvs, first, count).iter_mut().zip(mesh.uvs.as_chunks().0) {
            f32x8::load_array_ref(simd, low).store_array(&mut out[0]);
            f32x8::load_array_ref(simd, high).store_array(&mut out[1]);
        }
        for (out, row) in self.indices[self.index_count..].as_chunks_mut().0.iter_mut().zip(&mesh.indices) {
            (u32x8::load_array_ref(simd, row) + first as u32).store_array(out);
        }
        self.vertex_count += count;
        self.index_count += mesh.index_count;
    }

    /// Gives the vertices from `first` on one light and one dark colour, whose channels run from 0 to 255.
    #[inline(always)]
    pub fn fill_colors<S: Simd>(&mut self, first: usize, color: f32x8<S>) {
        // Adding 2^23 leaves each rounded channel in the low byte of its lane.
        const LOW_BYTES: [u8; 32] = const {
            let (mut indices, mut place) = ([0; 32], 0);
            while place < 32 {
                (indices[place], place) = (place as u8 % 4 * 4, place + 1);
            }
            indices
        };
        let bytes = (color + 8_388_608.0).bitcast::<u8x32<S>>().swizzle_dyn_within_blocks(LOW_BYTES);
        let (light, dark) = bytes.split();
        if self.vertex_count - first <= 4 {
            light.store_slice(self.light[first..][..4].as_flattened_mut());
            return dark.store_slice(self.dark[first..][..4].as_flattened_mut());
        }
        let count = (self.vertex_count - first).next_multiple_of(8);
        let (lights, darks) =
            (self.light[first..][..count].as_flattened_mut(), self.dark[first..][..count].as_flattened_mut());
        for (light_row, dark_row) in lights.as_chunks_mut().0.iter_mut().zip(darks.as_chunks_mut().0) {
            light.combine(light).store_array(light_row);
            dark.combine(dark).store_array(dark_row);
        }
    }

    /// Transforms the positions from `first` on.
    #[inline(always)]
    pub fn transform<S: Simd>(&mut self, simd: S, first: usize, transform: &World) {
        if self.vertex_count > first {
            for pairs in blocks(&mut self.positions, first, self.vertex_count - first) {
                Points::transform_pairs(simd, pairs, transform);
            }
        }
    }
}

/// The blocks that cover `count` pairs of a stream.
#[inline(always)]
fn blocks(pairs: &mut [[f32; 2]], first: usize, count: usize) -> &mut [Block] {
    pairs[first..][..count.next_multiple_of(8)].as_flattened_mut().as_chunks_mut().0.as_chunks_mut().0
}
