//! Fills one textured triangle.

use super::color::{Tint, blend};
use super::grid::Grid;
use super::sampler::{Fixed, Sampler};
use rachis::BlendMode;
use rachis::glam::{DMat2, DVec2, Vec2, Vec4};
use std::ops::Range;

/// What a triangle is filled with.
#[derive(Clone, Copy)]
pub(super) struct Paint<'a> {
    pub sampler: Sampler<'a>,
    pub tint: Tint,
    pub blend: BlendMode,
}

/// A finite triangle with some area, in canvas pixels.
///
/// Edges are worked out in double precision, so that corners far off the canvas do not shift them.
pub(super) struct Triangle<'a> {
    /// From top to bottom.
    pub corners: [DVec2; 3],
    /// The sampler's point at the top corner.
    top_texel: DVec2,
    /// How that point moves for a step of one pixel.
    texels_per_pixel: DMat2,
    paint: Paint<'a>,
}

impl<'a> Triangle<'a> {
    /// Takes each corner's position and UV. None if the triangle can cover nothing.
    pub(super) fn new(mut vertices: [(Vec2, [f32; 2]); 3], paint: Paint<'a>) -> Option<Self> {
        vertices.sort_unstable_by(|a, b| a.0.y.total_cmp(&b.0.y));
        let corners = vertices.map(|(position, _)| position.as_dvec2());
        let texels = vertices.map(|(_, uv)| paint.sampler.locate(uv).as_dvec2());
        let texels_per_pixel = sides(texels) * sides(corners).try_inverse()?;
        texels_per_pixel.is_finite().then_some(Self { corners, top_texel: texels[0], texels_per_pixel, paint })
    }

    /// In square pixels.
    pub(super) fn area(&self) -> f64 {
        sides(self.corners).determinant().abs() / 2.0
    }

    /// How many texels a pixel spans, along the axis where it spans more.
    pub(super) fn shrinkage(&self) -> f64 {
        self.texels_per_pixel.x_axis.length().max(self.texels_per_pixel.y_axis.length())
    }

    /// Blends the triangle into the samples whose centres it covers. `grid` has `density` samples per pixel side.
    pub(super) fn fill(&self, grid: &mut Grid, density: f64) {
        let [top, middle, bottom] = self.corners.map(|corner| corner * density);
        let gradient = self.texels_per_pixel * density.recip();
        let step = Fixed::new(gradient.x_axis);
        for row in centres_between(top.y, bottom.y, &grid.rows) {
            let y = f64::from(row) + 0.5;
            let long = crossing(top, bottom, y);
            let short = if y < middle.y { crossing(top, middle, y) } else { crossing(middle, bottom, y) };
            let columns = centres_between(long.min(short), long.max(short), &grid.columns);
            let first_texel = self.top_texel + gradient * (DVec2::new(f64::from(columns.start) + 0.5, y) - top);
            self.paint.fill_span(grid.span_mut(row, columns), Fixed::new(first_texel), step);
        }
    }
}

impl Paint<'_> {
    fn fill_span(self, span: &mut [Vec4], mut point: Fixed, step: Fixed) {
        for sample in span {
            if let Some(texel) = self.sampler.sample(point) {
                *sample = blend(self.blend, self.tint.apply(texel), *sample);
            }
            point = point.plus(step);
        }
    }
}

fn sides([first, second, third]: [DVec2; 3]) -> DMat2 {
    DMat2::from_cols(second - first, third - first)
}

/// Where an edge crosses a row. Two triangles that share the edge get the very same number, so every sample
/// belongs to exactly one of them.
fn crossing(upper: DVec2, lower: DVec2, y: f64) -> f64 {
    upper.x + (lower.x - upper.x) * (y - upper.y) / (lower.y - upper.y)
}

/// The cells of `within` whose centres lie from `start` up to, but not at, `end`.
fn centres_between(start: f64, end: f64, within: &Range<i32>) -> Range<i32> {
    // Truncating and correcting is `ceil` without the library call that it needs on x86-64.
    let first_from = |edge: f64| {
        let place = (edge - 0.5).clamp(within.start.into(), within.end.into());
        (place as i32 + i32::from(f64::from(place as i32) < place)).clamp(within.start, within.end)
    };
    first_from(start)..first_from(end)
}
