//! Vertices arranged so that eight at a time can be moved by their bones, with no gathers.

use super::export::{Export, Influence, Vertices};
use crate::math::Lanes;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::Vec2;

/// A bone's world transform: its x axis, y axis and origin.
pub(crate) type World = [f32; 6];

/// Two rows that hold eight points: as their xs and their ys, or in finished geometry as pairs.
pub(crate) type Block = [Lanes; 2];

/// An attachment's vertices, in blocks of eight.
#[derive(Debug)]
pub(crate) struct Skinning {
    pub vertex_count: usize,
    /// Rigid vertices have one share per block, weighted ones one per block and bone. A deform has a [`Block`] of
    /// offsets per share.
    shares: Vec<Share>,
    /// Each share's bone; empty for rigid vertices.
    bones: Vec<u32>,
    /// Where each block's shares end; empty for rigid vertices.
    block_ends: Vec<u32>,
    /// For each influence, eight times its share plus its lane.
    places: Vec<u32>,
}

/// One bone's part in one block.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Share {
    /// In the bone's space, multiplied by the weights.
    points: Block,
    weights: Lanes,
}

impl Skinning {
    pub fn new(export: &Export, vertices: Vertices) -> Self {
        let (vertex_count, block_count) = (vertices.count(), vertices.count().div_ceil(8));
        let mut skinning =
            Self { vertex_count, shares: Vec::new(), bones: Vec::new(), block_ends: Vec::new(), places: Vec::new() };
        match vertices {
            Vertices::Rigid(coordinates) => {
                skinning.shares = vec![Share::default(); block_count];
                for (vertex, &[x, y]) in export.floats[coordinates].as_chunks().0.iter().enumerate() {
                    let [xs, ys] = &mut skinning.shares[vertex / 8].points;
                    (xs[vertex % 8], ys[vertex % 8]) = (x, y);
                }
            }
            Vertices::Weighted { counts, influences } => {
                let mut influences = &export.influences[influences];
                skinning.places.reserve_exact(influences.len());
                skinning.shares.reserve(block_count * 4);
                export.indices[counts].chunks(8).for_each(|counts| skinning.add_block(counts, &mut influences));
            }
        }
        skinning
    }

    fn add_block(&mut self, counts: &[u32], influences: &mut &[Influence]) {
        let first = self.shares.len();
        for (lane, &count) in counts.iter().enumerate() {
            for &Influence { bone, position, weight } in influences.split_off(..count as usize).unwrap_or_default() {
                let index = self.bones[first..]
                    .iter()
                    .position(|&known| known == bone)
                    .map_or(self.shares.len(), |known| first + known);
                if index == self.shares.len() {
                    self.shares.push(Share::default());
                    self.bones.push(bone);
                }
                let share = &mut self.shares[index];
                share.points[0][lane] += position[0] * weight;
                share.points[1][lane] += position[1] * weight;
                share.weights[lane] += weight;
                self.places.push((index * 8 + lane) as u32);
            }
        }
        self.block_ends.push(self.shares.len() as u32);
    }

    /// The number of rows in a deform.
    pub fn row_count(&self) -> usize {
        self.shares.len() * 2
    }

    /// Lays out a deform key's offsets, which begin at coordinate `start`, in zeroed rows.
    pub fn spread(&self, export: &Export, vertices: Vertices, start: usize, offsets: &[f32], rows: &mut [Lanes]) {
        for (coordinate, offset) in (start..).zip(offsets) {
            let (place, weight) = match vertices {
                Vertices::Rigid(_) => (coordinate / 2, 1.0),
                Vertices::Weighted { influences, .. } => {
                    (self.places[coordinate / 2] as usize, export.influences[influences][coordinate / 2].weight)
                }
            };
            rows[place / 8 * 2 + coordinate % 2][place % 8] += offset * weight;
        }
    }

    /// Writes the vertices in skeleton space, as pairs. `deform` is empty or has [`Self::row_count`] rows.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, world: &[World], slot_bone: usize, deform: &[Lanes], out: &mut [Block]) {
        if deform.is_empty() {
            self.transform(
                simd,
                world,
                slot_bone,
                out,
                #[inline(always)]
                |_, points| points,
            );
        } else {
            let offsets = &deform.as_chunks().0[..self.shares.len()];
            self.transform(
                simd,
                world,
                slot_bone,
                out,
                #[inline(always)]
                |share, points: Points<S>| points.plus(Points::load(simd, &offsets[share])),
            );
        }
    }

    #[inline(always)]
    fn transform<S: Simd>(
        &self,
        simd: S,
        world: &[World],
        slot_bone: usize,
        out: &mut [Block],
        deformed: impl Fn(usize, Points<S>) -> Points<S>,
    ) {
        if self.block_ends.is_empty() {
            let (bone, whole) = (world[slot_bone], f32x8::splat(simd, 1.0));
            for (index, (share, out)) in self.shares.iter().zip(out).enumerate() {
                deformed(index, Points::load(simd, &share.points)).transformed(&bone, whole).store_pairs(out);
            }
            return;
        }
        let (shares, bones, mut index) = (&self.shares[..], &self.bones[..self.shares.len()], 0);
        for (&end, out) in self.block_ends.iter().zip(out) {
            let mut sum = Points::load(simd, &[[0.0; 8]; 2]);
            while index < (end as usize).min(bones.len()) {
                let share = &shares[index];
                let points = deformed(index, Points::load(simd, &share.points));
                let weights = f32x8::load_array_ref(simd, &share.weights);
                sum = sum.plus(points.transformed(&world[bones[index] as usize], weights));
                index += 1;
            }
            sum.store_pairs(out);
        }
    }

    /// Writes the vertices in skeleton space, for callers outside a SIMD kernel.
    pub fn collect(&self, world: &[World], slot_bone: usize, deform: &[Lanes], out: &mut Vec<Vec2>) {
        out.resize(self.vertex_count.next_multiple_of(8), Vec2::ZERO);
        dispatch!(Level::new(), simd => self.apply(simd, world, slot_bone, deform, bytemuck::cast_slice_mut(out)));
        out.truncate(self.vertex_count);
    }
}

/// Eight points.
#[derive(Clone, Copy)]
pub(crate) struct Points<S: Simd> {
    xs: f32x8<S>,
    ys: f32x8<S>,
}

impl<S: Simd> Points<S> {
    #[inline(always)]
    fn load(simd: S, [xs, ys]: &Block) -> Self {
        Self { xs: f32x8::load_array_ref(simd, xs), ys: f32x8::load_array_ref(simd, ys) }
    }

    /// Transforms eight pairs in place.
    #[inline(always)]
    pub fn transform_pairs(simd: S, pairs: &mut Block, transform: &World) {
        let (xs, ys) = f32x8::load_array_ref(simd, &pairs[0]).deinterleave(f32x8::load_array_ref(simd, &pairs[1]));
        Self { xs, ys }.transformed(transform, f32x8::splat(simd, 1.0)).store_pairs(pairs);
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self { xs: self.xs + other.xs, ys: self.ys + other.ys }
    }

    /// Transforms points that have been multiplied by their weights.
    #[inline(always)]
    fn transformed(self, &[a, c, b, d, x, y]: &World, weights: f32x8<S>) -> Self {
        Self {
            xs: self.xs.mul_add(a, self.ys.mul_add(b, weights * x)),
            ys: self.xs.mul_add(c, self.ys.mul_add(d, weights * y)),
        }
    }

    #[inline(always)]
    fn store_pairs(self, out: &mut Block) {
        let (low, high) = self.xs.interleave(self.ys);
        low.store_array(&mut out[0]);
        high.store_array(&mut out[1]);
    }
}
