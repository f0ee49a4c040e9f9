//! Draws triangles with several samples per pixel, a band of rows at a time.
//!
//! Mipmaps would be cheaper, but they mix each region with its neighbours on the page and leave edges jagged.

use super::grid::Grid;
use super::triangle::Triangle;
use rachis::glam::Vec4;
use std::ops::Range;

/// The most samples along a pixel's side.
pub(super) const MAX_DENSITY: u32 = 16;
/// Bilinear filtering alone copes with this much more than one texel per sample.
const SHRINKAGE_SLACK: f64 = 0.25;
/// From this density on, a pixel averages enough samples for them to lie further apart.
const SPARSE_DENSITY: f64 = 4.0;
/// How far apart, in texels. A bilinear sample spans two, so none is skipped.
const SPARSE_SPACING: f64 = 1.5;
/// The share of the drawn area that may be left undersampled: squashed triangles must not set the cost of the rest.
const NEGLIGIBLE_SHARE: f64 = 0.05;
/// The samples in a band: few enough to stay in the processor's cache.
const BAND_SAMPLES: usize = 1 << 14;

/// The samples along a pixel's side that give about one to each texel.
pub(super) fn density_for(triangles: &[Triangle]) -> u32 {
    let mut area_by_density = [0.0; MAX_DENSITY as usize + 1];
    for triangle in triangles {
        let shrinkage = triangle.shrinkage();
        let needed = (shrinkage - SHRINKAGE_SLACK).min(SPARSE_DENSITY).max(shrinkage / SPARSE_SPACING);
        let density = (needed.ceil() as u32).min(MAX_DENSITY);
        area_by_density[density as usize] += triangle.area();
    }
    let negligible = area_by_density.iter().sum::<f64>() * NEGLIGIBLE_SHARE;
    let area_from = |density: u32| area_by_density[density as usize..].iter().sum::<f64>();
    (2..=MAX_DENSITY).rfind(|&density| area_from(density) > negligible).unwrap_or(1)
}

/// Draws triangles, in order, over `pixels`.
pub(super) fn draw(pixels: &mut Grid, triangles: &[Triangle], density: u32) {
    let [columns, rows] = pixels.around(triangles.iter().flat_map(|triangle| triangle.corners), 0.0, 0);
    let density = density as usize;
    let band_height = (BAND_SAMPLES / (columns.len() * density * density).max(1)).max(1);
    let mut samples = Grid::default();
    for top in rows.clone().step_by(band_height) {
        let band = Band { columns: columns.clone(), rows: top..rows.end.min(top + band_height as i32), density };
        band.enlarge(pixels, &mut samples);
        for triangle in triangles.iter().filter(|triangle| band.touches(triangle)) {
            triangle.fill(&mut samples, density as f64);
        }
        band.average(&samples, pixels);
    }
}

/// The pixels being drawn.
struct Band {
    columns: Range<i32>,
    rows: Range<i32>,
    density: usize,
}

impl Band {
    fn touches(&self, triangle: &Triangle) -> bool {
        triangle.corners[0].y < f64::from(self.rows.end) && triangle.corners[2].y > f64::from(self.rows.start)
    }

    /// Starts every sample at its pixel's colour, which the blend modes need.
    fn enlarge(&self, pixels: &mut Grid, samples: &mut Grid) {
        let scaled = |range: &Range<i32>| range.start * self.density as i32..range.end * self.density as i32;
        (samples.columns, samples.rows) = (scaled(&self.columns), scaled(&self.rows));
        samples.cells.clear();
        for row in self.rows.clone() {
            let start = samples.cells.len();
            for &pixel in &*pixels.span_mut(row, self.columns.clone()) {
                samples.cells.extend(std::iter::repeat_n(pixel, self.density));
            }
            for _ in 1..self.density {
                samples.cells.extend_from_within(start..start + samples.columns.len());
            }
        }
    }

    fn average(&self, samples: &Grid, pixels: &mut Grid) {
        let (width, share) = (samples.columns.len(), 1.0 / (self.density * self.density) as f32);
        for (row, block) in self.rows.clone().zip(samples.cells.chunks_exact((width * self.density).max(1))) {
            let span = pixels.span_mut(row, self.columns.clone());
            span.fill(Vec4::ZERO);
            for sample_row in block.chunks_exact(width) {
                for (pixel, cells) in span.iter_mut().zip(sample_row.chunks_exact(self.density)) {
                    *pixel += cells.iter().sum::<Vec4>() * share;
                }
            }
        }
    }
}
