//! Bands of flat colour: around a silhouette, or along a line.

use super::color::ColorSpace;
use super::grid::{Area, Grid};
use super::triangle::Triangle;
use super::{contour, supersample};
use crate::Rgba;
use rachis::glam::{Vec2, Vec4};
use std::ops::Range;

/// The colour and width of an outline or a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// In canvas pixels, up to [`MAX_WIDTH`](Self::MAX_WIDTH). An outline reaches this far beyond the silhouette.
    pub width: f32,
    /// Its colour.
    pub color: Rgba,
}

impl Stroke {
    /// Wider strokes are drawn at this width.
    pub const MAX_WIDTH: f32 = 1024.0;

    /// None if there is nothing to draw.
    fn drawn_width(self) -> Option<f32> {
        (self.width > 0.0).then_some(self.width.min(Self::MAX_WIDTH))
    }

    /// Strokes a line with round ends.
    pub(super) fn line(self, pixels: &mut Grid, [start, end]: [Vec2; 2], space: ColorSpace) {
        let Some(width) = self.drawn_width().filter(|_| start.is_finite() && end.is_finite()) else { return };
        let (direction, length) = (end - start).normalize_and_length();
        let pen = Pen { radius: width / 2.0, color: space.premultiplied(self.color) };
        let area = pixels.area.around([start.as_dvec2(), end.as_dvec2()].into_iter(), f64::from(pen.radius + 1.0));
        let mut squares = Vec::new();
        for row in area.rows {
            squares.clear();
            squares.extend(area.columns.clone().map(|column| {
                let from_start = Vec2::new(column as f32, row as f32) + 0.5 - start;
                from_start.distance_squared(direction * from_start.dot(direction).clamp(0.0, length))
            }));
            pen.paint(pixels, &area.columns, row, &squares);
        }
    }
}

/// A stroke along the contour of some triangles. The art then covers its inner half.
pub(super) struct Outline {
    /// It reaches beyond the canvas, since art that is just off it still puts some outline on it.
    pub area: Area,
    /// Row by row, each pixel's squared distance to the contour.
    squares: Vec<f32>,
    pen: Pen,
}

impl Outline {
    /// None if nothing would be drawn on the canvas.
    pub(super) fn new(
        stroke: Stroke,
        triangles: &[Triangle],
        density: u32,
        canvas: &Area,
        space: ColorSpace,
    ) -> Option<Self> {
        let pen = Pen { radius: stroke.drawn_width()?, color: space.premultiplied(stroke.color) };
        let reach = pen.radius.ceil() + 1.0;
        let area = canvas.grown(reach as i32).around(triangles.iter().flat_map(|it| it.corners), reach.into());
        let mut silhouette = (!area.is_empty()).then(|| Grid::<1>::clear(area.clone()))?;
        supersample::draw(&mut silhouette, triangles, density);
        Some(Self { area, squares: contour::squared_distances(&silhouette, reach), pen })
    }

    pub(super) fn paint(&self, pixels: &mut Grid) {
        let (Area { columns, rows }, own) = (self.area.within(&pixels.area), &self.area);
        for row in rows.filter(|_| !columns.is_empty()) {
            let start =
                (row - own.rows.start) as usize * own.columns.len() + (columns.start - own.columns.start) as usize;
            self.pen.paint(pixels, &columns, row, &self.squares[start..][..columns.len()]);
        }
    }
}

/// Paints the pixels that are nearer to a curve than `radius`, with a smooth edge.
struct Pen {
    radius: f32,
    color: Vec4,
}

impl Pen {
    /// Takes each column's squared distance to the curve.
    fn paint(&self, pixels: &mut Grid, columns: &Range<i32>, row: i32, squares: &[f32]) {
        let (edge, full_coverage) = (self.radius + 0.5, (2.0 * self.radius).min(1.0));
        let (first, stride) = (pixels.index(columns.start, row, 0), pixels.stride());
        for (index, square) in (first..).zip(squares).filter(|&(_, &square)| square < edge * edge) {
            let source = self.color * (edge - square.sqrt()).min(full_coverage);
            for channel in 0..4 {
                let cell = &mut pixels.cells[index + channel * stride];
                *cell = source[channel] + *cell * (1.0 - source.w);
            }
        }
    }
}
