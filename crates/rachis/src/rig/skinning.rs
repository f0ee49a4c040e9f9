//! Vertices arranged so that eight at a time can be moved by their bones, with no gathers.

use super::export::{Export, Influence, Vertices};
use crate::math::{Lanes, Line};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, f32x8, f32x16, u32x16};
use glam::Vec2;

/// A bone's world transform: its x axis, y axis and origin.
pub(crate) type World = [f32; 6];

/// An attachment's vertices, in blocks of eight. Each block has a share for every bone that moves it.
#[derive(Debug)]
pub(crate) struct Skinning {
    pub vertex_count: usize,
    shares: Vec<Share>,
    /// For each influence, eight times its share plus its lane; empty for rigid vertices.
    places: Vec<u32>,
}

/// One bone's part in one block.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Share {
    /// Eight xs and eight ys in the bone's space, multiplied by the weights. A deform has a line of offsets for these.
    points: [f32; 16],
    weights: Lanes,
    bone: u32,
    ends_block: bool,
}

impl Skinning {
    /// Rigid vertices follow `slot_bone`.
    pub fn new(export: &Export, vertices: Vertices, slot_bone: u32) -> Self {
        let (vertex_count, block_count) = (vertices.count(), vertices.count().div_ceil(8));
        let mut skinning = Self { vertex_count, shares: Vec::new(), places: Vec::new() };
        match vertices {
            Vertices::Rigid(coordinates) => {
                skinning.shares = vec![
                    Share { points: [0.0; 16], weights: [1.0; 8], bone: slot_bone, ends_block: true };
                    block_count
                ];

                for (vertex, &[x, y]) in export.floats[coordinates].as_chunks().0.iter().enumerate() {
                    let points = &mut skinning.shares[vertex / 8].points;
                    (points[vertex % 8], points[8 + vertex % 8]) = (x, y);
                }
            }
            Vertices::Weighted { counts, influences } => {
                let (counts, influences) = (&export.indices[counts], &export.influences[influences]);
                skinning.assign_places(counts, influences, slot_bone);

                for (influence, &place) in influences.iter().zip(&skinning.places) {
                    let (points, lane) = (&mut skinning.shares[place as usize / 8].points, place as usize % 8);
                    points[lane] += influence.position[0] * influence.weight;
                    points[8 + lane] += influence.position[1] * influence.weight;
                }
            }
        }
        skinning
    }

    fn assign_places(&mut self, counts: &[u32], mut influences: &[Influence], slot_bone: u32) {
        let share_of = |bone| Share { points: [0.0; 16], weights: [0.0; 8], bone, ends_block: false };
        self.places.reserve_exact(influences.len());
        self.shares.reserve(counts.len().div_ceil(8) * 4);
        for counts in counts.chunks(8) {
            let first = self.shares.len();
            for (lane, &count) in counts.iter().enumerate() {
                for influence in influences.split_off(..count as usize).unwrap_or_default() {
                    let known = self.shares[first..].iter().position(|share| share.bone == influence.bone);
                    let index = known.map_or(self.shares.len(), |known| first + known);
                    self.shares.extend(known.is_none().then(|| share_of(influence.bone)));
                    self.shares[index].weights[lane] += influence.weight;
                    self.places.push((index * 8 + lane) as u32);
                }
            }
            // Even a block without any weights has to be written.
            self.shares.extend((self.shares.len() == first).then(|| share_of(slot_bone)));
            self.shares.last_mut().into_iter().for_each(|last| last.ends_block = true);
        }
    }

    /// The number of lines in a deform.
    pub fn line_count(&self) -> usize {
        self.shares.len()
    }

    /// Lays out a deform key's offsets, which begin at coordinate `start`, in zeroed lines.
    pub fn spread(&self, export: &Export, vertices: Vertices, start: usize, offsets: &[f32], lines: &mut [Line<f32>]) {
        for (coordinate, offset) in (start..).zip(offsets) {
            let (place, weight) = match vertices {
                Vertices::Rigid(_) => (coordinate / 2, 1.0),
                Vertices::Weighted { influences, .. } => {
                    (self.places[coordinate / 2] as usize, export.influences[influences][coordinate / 2].weight)
                }
            };
            lines[place / 8].0[coordinate % 2 * 8 + place % 8] += offset * weight;
        }
    }

    /// Gives `write` each block's number and its vertices in skeleton space, as pairs.
    /// `deform` is empty or has [`Self::line_count`] lines.
    #[inline(always)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        world: &[World],
        deform: &[Line<f32>],
        mut write: impl FnMut(usize, f32x16<S>),
    ) {
        let (mut sum, mut block) = (f32x16::splat(simd, 0.0), 0);
        for (index, share) in self.shares.iter().enumerate() {
            let mut points = f32x16::load_array_ref(simd, &share.points);
            // The compiler takes this test out of the loop.
            if !deform.is_empty() {
                points += deform[index].load(simd);
            }
            sum += moved(points, f32x8::load_array_ref(simd, &share.weights), &world[share.bone as usize]);
            if share.ends_block {
                let (xs, ys) = std::mem::replace(&mut sum, f32x16::splat(simd, 0.0)).split();
                let (low, high) = xs.interleave(ys);
                write(block, low.combine(high));
                block += 1;
            }
        }
    }

    /// Writes the vertices in skeleton space, for callers outside a SIMD kernel.
    pub fn collect(&self, world: &[World], deform: &[Line<f32>], out: &mut Vec<Vec2>) {
        out.resize(self.vertex_count.next_multiple_of(8), Vec2::ZERO);
        let blocks = bytemuck::cast_slice_mut::<_, [f32; 16]>(out);
        dispatch!(Level::new(), simd => self.apply(simd, world, deform, #[inline(always)] |block, pairs| {
            pairs.store_array(&mut blocks[block]);
        }));
        out.truncate(self.vertex_count);
    }
}

/// What one bone adds to eight points: their xs, then their ys.
#[inline(always)]
fn moved<S: Simd>(points: f32x16<S>, weights: f32x8<S>, bone: &World) -> f32x16<S> {
    let (simd, (xs, ys)) = (points.simd, points.split());
    let origins = weights.combine(weights) * halves::<S, 4, 5>(simd, bone);
    points.mul_add(halves::<S, 0, 3>(simd, bone), ys.combine(xs).mul_add(halves::<S, 2, 1>(simd, bone), origins))
}

/// Eight copies each of two neighbouring numbers of a transform.
#[inline(always)]
fn halves<S: Simd, const LOW: usize, const HIGH: usize>(simd: S, bone: &World) -> f32x16<S> {
    if S::f32s::LEN < 16 {
        return f32x8::splat(simd, bone[LOW]).combine(f32x8::splat(simd, bone[HIGH]));
    }
    // In one register, a shuffle is cheaper than two loads.
    let first = HIGH.saturating_sub(3);
    let four = f32x16::block_splat(f32x4::from_slice(simd, &bone[first..first + 4]));
    let bytes = |lane: usize| 0x0302_0100 + 0x0404_0404 * (if lane < 8 { LOW } else { HIGH } - first) as u32;
    four.swizzle_dyn_within_blocks(u32x16::from_fn(simd, bytes).to_bytes())
}
