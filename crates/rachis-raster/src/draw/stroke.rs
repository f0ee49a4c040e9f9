//! Bands of flat colour: around a silhouette, or along a line.

use super::color::{Decoder, over};
use super::grid::Grid;
use super::triangle::Triangle;
use super::{contour, supersample};
use crate::Rgba;
use rachis::glam::{Vec2, Vec4};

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

    /// Strokes the contour of what the triangles draw. The art then covers the stroke's inner half.
    pub(super) fn outline(self, pixels: &mut Grid, triangles: &[Triangle], density: u32, decoder: Decoder) {
        let Some(width) = self.drawn_width() else { return };
        let corners = || triangles.iter().flat_map(|triangle| triangle.corners);
        // Art that is off the canvas by less than this still puts some outline on it.
        let reach = width.ceil() + 1.0;
        let [columns, rows] = pixels.around(corners(), reach.into(), reach as i32);
        let mut silhouette = Grid::filled(columns.clone(), rows.clone(), Vec4::ZERO);
        if silhouette.cells.is_empty() {
            return;
        }
        supersample::draw(&mut silhouette, triangles, density);
        let alpha: Vec<f32> = silhouette.cells.into_iter().map(|cell| cell.w).collect();
        let distances = contour::distances(&alpha, columns.len(), reach);
        let distance = |x, y| distances[(y - rows.start) as usize * columns.len() + (x - columns.start) as usize];
        let area = pixels.around(corners(), reach.into(), 0);
        paint_within(width, distance, pixels, area, decoder.premultiplied(self.color));
    }

    /// Strokes a line with round ends.
    pub(super) fn line(self, pixels: &mut Grid, [start, end]: [Vec2; 2], decoder: Decoder) {
        let Some(width) = self.drawn_width().filter(|_| start.is_finite() && end.is_finite()) else { return };
        let (direction, length) = (end - start).normalize_and_length();
        let distance = |x, y| {
            let from_start = Vec2::new(x as f32, y as f32) + 0.5 - start;
            from_start.distance(direction * from_start.dot(direction).clamp(0.0, length))
        };
        let area = pixels.around([start.as_dvec2(), end.as_dvec2()].into_iter(), f64::from(width / 2.0 + 1.0), 0);
        paint_within(width / 2.0, distance, pixels, area, decoder.premultiplied(self.color));
    }
}

/// Paints the pixels whose distance from a curve is under `radius`, with a smooth edge.
fn paint_within(
    radius: f32,
    distance: impl Fn(i32, i32) -> f32,
    pixels: &mut Grid,
    [columns, rows]: [std::ops::Range<i32>; 2],
    color: Vec4,
) {
    let full_coverage = (2.0 * radius).min(1.0);
    for y in rows {
        for (x, pixel) in columns.clone().zip(pixels.span_mut(y, columns.clone())) {
            let coverage = radius + 0.5 - distance(x, y);
            if coverage > 0.0 {
                *pixel = over(color * coverage.min(full_coverage), *pixel);
            }
        }
    }
}
