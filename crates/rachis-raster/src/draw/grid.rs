//! A rectangle of colours, addressed by its place on the canvas.

use rachis::glam::{DVec2, Vec4};
use std::ops::Range;

/// Premultiplied colours for some columns and rows, which may start anywhere.
#[derive(Clone, Default)]
pub(super) struct Grid {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    /// Row by row.
    pub cells: Vec<Vec4>,
}

impl Grid {
    pub(super) fn filled(columns: Range<i32>, rows: Range<i32>, color: Vec4) -> Self {
        Self { cells: vec![color; columns.len() * rows.len()], columns, rows }
    }

    /// Part of one row, which must lie inside the grid.
    pub(super) fn span_mut(&mut self, row: i32, columns: Range<i32>) -> &mut [Vec4] {
        let start =
            (row - self.rows.start) as usize * self.columns.len() + (columns.start - self.columns.start) as usize;
        &mut self.cells[start..][..columns.len()]
    }

    /// The columns and rows that come within `reach` of the box around some points, and within `margin` of the grid.
    pub(super) fn around(&self, points: impl Iterator<Item = DVec2>, reach: f64, margin: i32) -> [Range<i32>; 2] {
        let empty = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        let (min, max) = points.fold(empty, |(min, max), point| (min.min(point), max.max(point)));
        let (min, max) = ((min - reach).floor().as_ivec2(), (max + reach).ceil().as_ivec2());
        [(min.x, max.x, &self.columns), (min.y, max.y, &self.rows)].map(|(start, end, own)| {
            let (first, last) = (own.start - margin, own.end + margin);
            let start = start.clamp(first, last);
            start..end.clamp(start, last)
        })
    }
}
