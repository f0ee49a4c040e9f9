//! Reads filtered colours from an image.

use super::color::{ColorSpace, Colors, channel_of};
use crate::{Image, Rgba};
use fearless_simd::prelude::*;
use rachis::atlas::{Page, Sampling};
use rachis::glam::Vec2;

/// An image and the way to sample it.
#[derive(Clone, Copy)]
pub(super) struct Sampler<'a> {
    pixels: &'a [Rgba],
    size: [usize; 2],
    repeat: [bool; 2],
    sampling: Sampling,
    space: ColorSpace,
}

/// A vector of points on their way to being colours, in three steps: `aim`, `fetch` and `filter`.
///
/// Each step is taken for many lookups before the next. Reading as a vector what was just written lane by lane would
/// stall the processor.
#[derive(Clone, Copy)]
pub(super) struct Lookup<S: Simd> {
    /// The x and y of the top left one of the two by two texels around each point.
    corners: [S::f32s; 2],
    /// Their indices, unless a block reaches over the image's edge.
    starts: Option<S::i32s>,
    /// How far past them each point lies.
    shares: [S::f32s; 2],
    wanted: S::mask32s,
    /// The upper and the lower row of the blocks: for each lane in turn, the left texel and the right.
    texels: [[S::u32s; 2]; 2],
}

impl<S: Simd> Lookup<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let (zeros, texels) = ([S::f32s::splat(simd, 0.0); 2], [[S::u32s::splat(simd, 0); 2]; 2]);
        Self { corners: zeros, starts: None, shares: zeros, wanted: S::mask32s::splat(simd, false), texels }
    }
}

impl<'a> Sampler<'a> {
    /// Shrinking is done by supersampling, so only the page's filter for enlarging matters.
    pub(super) fn new(image: &'a Image, page: &Page, space: ColorSpace) -> Self {
        let size = image.size().map(|side| side as usize);
        Self { pixels: image.pixels(), size, repeat: page.repeat, sampling: page.mag_filter.texel, space }
    }

    /// The place of a UV, in the coordinates that [`aim`](Self::aim) takes.
    pub(super) fn locate(&self, uv: [f32; 2]) -> Vec2 {
        Vec2::from(uv) * Vec2::new(self.size[0] as f32, self.size[1] as f32) - 0.5
    }

    /// Starts a lookup of some points, where texel centres have whole coordinates. Lanes not `wanted` will be clear.
    #[inline(always)]
    pub(super) fn aim<S: Simd>(&self, lookup: &mut Lookup<S>, [mut x, mut y]: [S::f32s; 2], wanted: S::mask32s) {
        if self.sampling == Sampling::Nearest {
            (x, y) = ((x + 0.5).floor(), (y + 0.5).floor());
        }
        let (left, top, [width, height]) = (x.floor(), y.floor(), [self.size[0] as i32, self.size[1] as i32]);
        let inside = left.min(top).simd_ge(0.0) & left.simd_lt((width - 1) as f32) & top.simd_lt((height - 1) as f32);
        let starts = top.to_int::<S::i32s>() * width + left.to_int::<S::i32s>();
        lookup.starts = inside.all_true().then_some(starts);
        (lookup.corners, lookup.shares, lookup.wanted) = ([left, top], [x - left, y - top], wanted);
    }

    /// Reads the texels of a lookup.
    #[inline(always)]
    pub(super) fn fetch<S: Simd>(&self, lookup: &mut Lookup<S>) {
        let (width, half) = (self.size[0], S::u32s::LEN / 2);
        let (above, below) = (&self.pixels[..self.pixels.len() - width], &self.pixels[width..]);
        let [upper, lower] = &mut lookup.texels;
        for (part, (upper, lower)) in upper.iter_mut().zip(lower).enumerate() {
            let (upper, lower) = (as_pairs::<S>(upper), as_pairs::<S>(lower));
            if let Some(starts) = &lookup.starts {
                for (lane, &start) in starts.as_slice()[part * half..][..half].iter().enumerate() {
                    let pair = start as u32 as usize..start as u32 as usize + 2;
                    upper[lane].copy_from_slice(&above[pair.clone()]);
                    lower[lane].copy_from_slice(&below[pair]);
                }
            } else {
                let [left, top] = &lookup.corners;
                for lane in 0..half {
                    let corner = [left.as_slice()[part * half + lane], top.as_slice()[part * half + lane]];
                    [upper[lane], lower[lane]] = self.edge_block(corner);
                }
            }
        }
    }

    /// The premultiplied colours that a lookup has found. None if all are clear.
    ///
    /// Texels are weighted by their alpha, so the colour of a clear one never makes a fringe.
    #[inline(always)]
    pub(super) fn filter<S: Simd, const N: usize>(&self, simd: S, lookup: &Lookup<S>) -> Option<Colors<S, N>> {
        let [upper, lower] = lookup.texels;
        if ((upper[0] | upper[1] | lower[0] | lower[1]) >> 24).simd_eq(0).all_true() {
            return None;
        }
        let zero = S::f32s::splat(simd, 0.0);
        let (whole, [across, down]) = (lookup.wanted.select(zero + 1.0 / 255.0, zero), lookup.shares);
        let mut colors = [zero; N];
        self.add_row::<S, N>(&mut colors, upper, whole - whole * down, across);
        self.add_row::<S, N>(&mut colors, lower, whole * down, across);
        Some(colors)
    }

    #[inline(always)]
    fn add_row<S: Simd, const N: usize>(
        &self,
        colors: &mut Colors<S, N>,
        pairs: [S::u32s; 2],
        nearness: S::f32s,
        across: S::f32s,
    ) {
        let (left, right) = pairs[0].deinterleave(pairs[1]);
        let left_weight = (nearness - nearness * across) * channel_of::<S>(left, 3);
        let right_weight = nearness * across * channel_of::<S>(right, 3);
        for (channel, color) in colors[..N - 1].iter_mut().enumerate() {
            *color = self.space.decode::<S>(left, channel).mul_add(left_weight, *color);
            *color = self.space.decode::<S>(right, channel).mul_add(right_weight, *color);
        }
        colors[N - 1] += left_weight + right_weight;
    }

    /// One block, clamping or repeating at the image's edges.
    #[cold]
    fn edge_block(&self, corner: [f32; 2]) -> [[Rgba; 2]; 2] {
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let length = self.size[axis] as i64;
            let wrap = |at: i64| if self.repeat[axis] { at.rem_euclid(length) } else { at.clamp(0, length - 1) };
            [0, 1].map(|step| wrap(i64::from(corner[axis] as i32) + step) as usize)
        });
        [top, bottom].map(|y| [left, right].map(|x| self.pixels[y * self.size[0] + x]))
    }
}

#[inline(always)]
fn as_pairs<S: Simd>(words: &mut S::u32s) -> &mut [[Rgba; 2]] {
    bytemuck::cast_slice_mut(words.as_mut_slice())
}
