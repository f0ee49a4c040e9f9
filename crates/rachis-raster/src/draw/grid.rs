//! A rectangle of colours, addressed by its place on the canvas.

use super::color::ColorSpace;
use crate::Rgba;
use fearless_simd::{Level, dispatch, prelude::*};
use rachis::glam::{DVec2, Vec4};
use std::ops::Range;

/// The spare cells after each line, so that a whole vector can be read or written at any column.
const SLACK: usize = 16;

/// Some columns and rows, which may start anywhere.
#[derive(Clone, Default)]
pub(super) struct Area {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

impl Area {
    pub(super) fn is_empty(&self) -> bool {
        self.columns.is_empty() || self.rows.is_empty()
    }

    pub(super) fn grown(&self, margin: i32) -> Self {
        let grow = |range: &Range<i32>| range.start - margin..range.end + margin;
        Self { columns: grow(&self.columns), rows: grow(&self.rows) }
    }

    /// The part that comes within `reach` of the box around some points.
    pub(super) fn around(&self, points: impl Iterator<Item = DVec2>, reach: f64) -> Self {
        let empty = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        let (min, max) = points.fold(empty, |(min, max), point| (min.min(point), max.max(point)));
        let (min, max) = ((min - reach).floor().as_ivec2(), (max + reach).ceil().as_ivec2());
        self.within(&Self { columns: min.x..max.x, rows: min.y..max.y })
    }

    /// The part that also lies in `other`.
    pub(super) fn within(&self, other: &Self) -> Self {
        let cut = |own: &Range<i32>, other: &Range<i32>| {
            let start = other.start.clamp(own.start, own.end);
            start..other.end.clamp(start, own.end)
        };
        Self { columns: cut(&self.columns, &other.columns), rows: cut(&self.rows, &other.rows) }
    }

    /// Cuts it across, into pieces of about so many cells.
    pub(super) fn bands(&self, cells: usize) -> impl Iterator<Item = Self> {
        let height = (cells / self.columns.len().max(1)).max(1);
        let rows = move |top| top..self.rows.end.min(top + height as i32);
        self.rows.clone().step_by(height).map(move |top| Self { columns: self.columns.clone(), rows: rows(top) })
    }
}

/// Premultiplied colours with `N` channels, alpha last. Each row holds a line for each channel.
#[derive(Clone, Default)]
pub(super) struct Grid<const N: usize = 4> {
    pub area: Area,
    pub cells: Vec<f32>,
}

impl<const N: usize> Grid<N> {
    pub(super) fn clear(area: Area) -> Self {
        Self { cells: vec![0.0; (area.columns.len() + SLACK) * N * area.rows.len()], area }
    }

    /// Covers another area, with whatever colours its memory holds.
    pub(super) fn reuse(&mut self, area: Area) {
        self.area = area;
        self.cells.resize(self.cells.len().max(self.stride() * N * self.area.rows.len()), 0.0);
    }

    /// The distance from one line to the next.
    #[inline(always)]
    pub(super) fn stride(&self) -> usize {
        self.area.columns.len() + SLACK
    }

    #[inline(always)]
    pub(super) fn index(&self, column: i32, row: i32, channel: usize) -> usize {
        let line = (row - self.area.rows.start) as usize * N + channel;
        line * self.stride() + (column - self.area.columns.start) as usize
    }

    /// Part of one line, which must lie inside the grid.
    #[inline(always)]
    pub(super) fn span(&self, columns: &Range<i32>, row: i32, channel: usize) -> &[f32] {
        &self.cells[self.index(columns.start, row, channel)..][..columns.len()]
    }

    #[inline(always)]
    pub(super) fn span_mut(&mut self, columns: &Range<i32>, row: i32, channel: usize) -> &mut [f32] {
        let start = self.index(columns.start, row, channel);
        &mut self.cells[start..][..columns.len()]
    }
}

impl Grid {
    pub(super) fn filled(area: Area, color: Vec4) -> Self {
        let mut grid = Self::clear(area);
        if color != Vec4::ZERO {
            let stride = grid.stride();
            grid.cells.chunks_exact_mut(stride).zip((0..4).cycle()).for_each(|(line, at)| line.fill(color[at]));
        }
        grid
    }

    /// Writes its cells to their places among the pixels of its rows, each `width` long.
    pub(super) fn encode(&self, space: ColorSpace, pixels: &mut [Rgba], width: usize) {
        let columns = &self.area.columns;
        for (lines, pixels) in self.cells.chunks_exact(4 * self.stride()).zip(pixels.chunks_exact_mut(width)) {
            let pixels = &mut pixels[columns.start as usize..columns.end as usize];
            dispatch!(Level::new(), simd => encode_row(simd, space, lines, pixels));
        }
    }
}

#[inline(always)]
fn encode_row<S: Simd>(simd: S, space: ColorSpace, lines: &[f32], pixels: &mut [Rgba]) {
    let (lanes, stride) = (S::f32s::LEN, lines.len() / 4);
    for (start, pixels) in (0..).step_by(lanes).zip(pixels.chunks_mut(lanes)) {
        let mut colors = [S::f32s::splat(simd, 0.0); 4];
        for (channel, color) in colors.iter_mut().enumerate() {
            *color = S::f32s::from_slice(simd, &lines[channel * stride + start..][..lanes]);
        }
        for (pixel, word) in pixels.iter_mut().zip(space.encode(simd, colors).as_slice()) {
            *pixel = word.to_le_bytes();
        }
    }
}
