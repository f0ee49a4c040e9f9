//! Paints spans of samples, a vector at a time.

use super::color::{Tint, blend};
use super::grid::Grid;
use super::sampler::{Lookup, Sampler};
use fearless_simd::prelude::*;
use rachis::BlendMode;
use rachis::glam::Vec2;
use std::ops::Range;

/// The vectors of samples that are painted together.
const QUEUE_LENGTH: usize = 16;

/// What a triangle is filled with.
#[derive(Clone, Copy)]
pub(super) struct Paint<'a> {
    pub sampler: Sampler<'a>,
    pub tint: Tint,
    pub blend: BlendMode,
}

/// A grid, and the samples that wait to be painted on it. They all have one paint.
pub(super) struct Brush<'a, S: Simd, const N: usize> {
    pub grid: &'a mut Grid<N>,
    simd: S,
    lookups: [Lookup<S>; QUEUE_LENGTH],
    /// The first cell of each.
    cells: [usize; QUEUE_LENGTH],
    waiting: usize,
}

impl<'a, S: Simd, const N: usize> Brush<'a, S, N> {
    #[inline(always)]
    pub(super) fn new(simd: S, grid: &'a mut Grid<N>) -> Self {
        Self { grid, simd, lookups: [Lookup::new(simd); QUEUE_LENGTH], cells: [0; QUEUE_LENGTH], waiting: 0 }
    }

    /// `first` is the sampler's point for the first column, and `step` leads to the next.
    #[inline(always)]
    pub(super) fn add_span(&mut self, paint: &Paint, columns: Range<i32>, row: i32, first: Vec2, step: Vec2) {
        let (lanes, origin) = (S::f32s::LEN, self.grid.index(columns.start, row, 0));
        let (mut places, last) = (S::f32s::from_fn(self.simd, |lane| lane as f32), (columns.len() as i32 - 1) as f32);
        for cell in (origin..origin + columns.len()).step_by(lanes) {
            if self.waiting == QUEUE_LENGTH {
                self.flush(paint);
            }
            // Lanes past the end repeat the last point, and so stay on the image.
            let held = places.min(last);
            let points = [held.mul_add(step.x, first.x), held.mul_add(step.y, first.y)];
            paint.sampler.aim(&mut self.lookups[self.waiting], points, places.simd_le(last));
            self.cells[self.waiting] = cell;
            self.waiting += 1;
            places += lanes as f32;
        }
    }

    /// Paints what is waiting.
    #[inline(always)]
    pub(super) fn flush(&mut self, paint: &Paint) {
        let (lookups, paint) = (&mut self.lookups[..std::mem::take(&mut self.waiting)], *paint);
        for lookup in &mut *lookups {
            paint.sampler.fetch(lookup);
        }
        let (stride, cells) = (self.grid.stride(), &mut self.grid.cells[..]);
        for (lookup, first) in lookups.iter().zip(&self.cells) {
            let Some(texels) = paint.sampler.filter::<S, N>(self.simd, lookup) else { continue };
            let source = paint.tint.apply::<S, N>(texels);
            for channel in 0..N {
                let cells = &mut cells[first + channel * stride..][..S::f32s::LEN];
                blend::<S, N>(paint.blend, source, channel, S::f32s::from_slice(self.simd, cells)).store_slice(cells);
            }
        }
    }
}
