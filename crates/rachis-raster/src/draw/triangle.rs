//! Finds the spans of samples that a textured triangle covers.

use super::brush::{Brush, Paint};
use fearless_simd::prelude::*;
use rachis::glam::{DMat2, DVec2, Vec2};
use std::ops::Range;

/// A sliver of a triangle can put its texels anywhere. Holding them within this keeps the arithmetic finite.
const FARTHEST_TEXEL: f64 = 1e30;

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

    pub(super) fn crosses(&self, rows: &Range<i32>) -> bool {
        self.corners[0].y < f64::from(rows.end) && self.corners[2].y > f64::from(rows.start)
    }

    /// Blends the triangle into the samples whose centres it covers. The grid has `density` samples per pixel side.
    #[inline(always)]
    pub(super) fn fill<S: Simd, const N: usize>(&self, brush: &mut Brush<S, N>, density: f64) {
        let [top, middle, bottom] = self.corners.map(|corner| corner * density);
        let (long, upper, lower) = (Edge::new(top, bottom), Edge::new(top, middle), Edge::new(middle, bottom));
        let gradient = self.texels_per_pixel * density.recip();
        let step = narrowed(gradient.x_axis);
        for row in centres_between(top.y, bottom.y, &brush.grid.area.rows) {
            let y = f64::from(row) + 0.5;
            let (long, short) = (long.crossing(y), if y < middle.y { upper } else { lower }.crossing(y));
            let (left, right) = if long < short { (long, short) } else { (short, long) };
            let columns = centres_between(left, right, &brush.grid.area.columns);
            let first = self.top_texel + gradient * (DVec2::new(f64::from(columns.start) + 0.5, y) - top);
            brush.add_span(&self.paint, columns, row, narrowed(first), step);
        }
        brush.flush(&self.paint);
    }
}

/// Two triangles that share an edge get the very same numbers from it, so every sample belongs to exactly one of them.
#[derive(Clone, Copy)]
struct Edge {
    upper: DVec2,
    slope: f64,
}

impl Edge {
    fn new(upper: DVec2, lower: DVec2) -> Self {
        Self { upper, slope: (lower.x - upper.x) / (lower.y - upper.y) }
    }

    fn crossing(self, y: f64) -> f64 {
        self.upper.x + self.slope * (y - self.upper.y)
    }
}

#[inline(always)]
fn narrowed(texels: DVec2) -> Vec2 {
    texels.max(DVec2::splat(-FARTHEST_TEXEL)).min(DVec2::splat(FARTHEST_TEXEL)).as_vec2()
}

fn sides([first, second, third]: [DVec2; 3]) -> DMat2 {
    DMat2::from_cols(second - first, third - first)
}

/// The cells of `within` whose centres lie from `start` up to, but not at, `end`.
#[inline(always)]
fn centres_between(start: f64, end: f64, within: &Range<i32>) -> Range<i32> {
    let first_from = |edge: f64| ((edge - 0.5).ceil() as i32).max(within.start).min(within.end);
    first_from(start)..first_from(end)
}
