//! The SIMD kernels that every bone goes through.

use crate::math::{Lanes, sine_cosine};
use crate::rig::skinning::World;
use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, f32x16, u32x16};

/// Each bone's local transform, which follows its local values, and the state of both.
pub(super) struct Locals<'a> {
    pub matrices: &'a mut [[f32; 4]],
    pub offsets: &'a mut [[f32; 2]],
    pub flags: &'a mut [u8],
}

/// The world transform of a bone that inherits normally.
#[inline(always)]
pub(super) fn compose<S: Simd>(simd: S, parent: &World, matrix: &[f32; 4], &[x, y]: &[f32; 2]) -> (f32x4<S>, f32x4<S>) {
    let pairs = |column: usize| [parent[column], parent[column + 1], parent[column], parent[column + 1]];
    let doubled = |row: usize| [matrix[row], matrix[row], matrix[row + 2], matrix[row + 2]];
    let [x_axis, y_axis, origin, along_x, along_y] = [pairs(0), pairs(2), pairs(4), doubled(0), doubled(1)].map(
        #[inline(always)]
        |lanes| f32x4::load_array(simd, lanes),
    );
    (x_axis.mul_add(along_x, y_axis * along_y), x_axis.mul_add(x, y_axis.mul_add(y, origin)))
}

/// Computes the local transforms of eight bones at a time.
#[inline(always)]
pub(super) fn local_transforms<S: Simd>(simd: S, values: &[Lanes], out: Locals<'_>) {
    let blocks = values.as_chunks::<8>().0;
    let matrices = &mut out.matrices.as_flattened_mut().as_chunks_mut::<16>().0.as_chunks_mut::<2>().0[..blocks.len()];
    let offsets = &mut out.offsets.as_flattened_mut().as_chunks_mut::<16>().0[..blocks.len()];
    let outputs = matrices.iter_mut().zip(offsets).zip(&mut out.flags.as_chunks_mut::<8>().0[..blocks.len()]);
    for (block, ((matrices, offsets), flags)) in blocks.iter().zip(outputs) {
        let [x, y, rotation, scale_x, scale_y, shear_x, shear_y, inherit] = block.each_ref().map(
            #[inline(always)]
            |row| f32x8::load_array_ref(simd, row),
        );
        // The first half of each is for the x axis, and the second for the y axis.
        let (sines, cosines) = if S::f32s::LEN == 16 {
            sine_cosine(rotation.combine(rotation) + shear_x.combine(shear_y))
        } else {
            let x_axis = sine_cosine(rotation + shear_x);
            let y_axis = if shear_x.simd_eq(shear_y).all_true() { x_axis } else { sine_cosine(rotation + shear_y) };
            (x_axis.0.combine(y_axis.0), x_axis.1.combine(y_axis.1))
        };
        let (a, d) = (cosines * scale_x.combine(scale_y)).split();
        let (c, b) = (sines * scale_x.combine(-scale_y)).split();
        let (across, up) = a.combine(c).interleave(b.combine(d));
        let (low, high) = across.interleave(up);
        *matrices = [low.to_array(), high.to_array()];
        let (low, high) = x.interleave(y);
        low.combine(high).store_array(offsets);
        for (flags, inherit) in flags.iter_mut().zip(inherit.to_array()) {
            *flags = u8::from(inherit != 0.0) * super::UNUSUAL;
        }
    }
}

/// Leaves room to multiply by a vertex.
const LARGEST: f32 = 1e15;

/// Collapses every transform that degenerate input made infinite or undefined. Returns whether all were sound.
#[inline(always)]
pub(crate) fn keep_finite<S: Simd>(simd: S, world: &mut [World]) -> bool {
    let all_sound = is_sound(simd, world.as_flattened());
    if !all_sound {
        let unsound = |transform: &&mut World| !transform.iter().all(|number| number.abs() < LARGEST);
        world.iter_mut().filter(unsound).for_each(|transform| *transform = [0.0; 6]);
    }
    all_sound
}

/// Without their signs, the bits of floats sort as the floats do, and those of NaN come last.
#[inline(always)]
fn is_sound<S: Simd>(simd: S, numbers: &[f32]) -> bool {
    let Some(last) = numbers.last_chunk() else { return numbers.iter().all(|number| number.abs() < LARGEST) };
    let mut greatest = u32x16::splat(simd, 0);
    for line in numbers.as_chunks().0 {
        greatest = greatest.max(f32x16::load_array_ref(simd, line).abs().to_bits());
    }
    greatest.max(f32x16::load_array_ref(simd, last).abs().to_bits()).simd_lt(LARGEST.to_bits()).all_true()
}
