//! Draws triangles with several samples per pixel, a band of rows at a time.
//!
//! Mipmaps would be cheaper, but they mix each region with its neighbours on the page and leave edges jagged.

use super::brush::Brush;
use super::grid::{Area, Grid};
use super::triangle::Triangle;
use fearless_simd::{Level, dispatch};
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

/// Compiles loops over runs of samples apart for the lowest densities, since only then can they be vectorised.
macro_rules! with_constant {
    ($density:ident => $function:ident($($argument:expr),*)) => {
        dispatch!(Level::new(), _simd => match $density {
            2 => $function($($argument),*, 2),
            3 => $function($($argument),*, 3),
            4 => $function($($argument),*, 4),
            other => $function($($argument),*, other as i32),
        })
    };
}

/// Draws triangles, in order, over `pixels`.
pub(super) fn draw<const N: usize>(pixels: &mut Grid<N>, triangles: &[Triangle], density: u32) {
    let shown: Vec<_> = triangles.iter().filter(|triangle| triangle.crosses(&pixels.area.rows)).collect();
    let around = |area: &Area, triangles: &[&Triangle]| area.around(triangles.iter().flat_map(|it| it.corners), 0.0);
    if density == 1 {
        return fill(pixels, &shown, 1.0);
    }
    let (mut samples, mut crossing) = (Grid::default(), Vec::new());
    for band in around(&pixels.area, &shown).bands(BAND_SAMPLES / density.pow(2) as usize) {
        crossing.clear();
        crossing.extend(shown.iter().copied().filter(|triangle| triangle.crosses(&band.rows)));
        let band = around(&band, &crossing);
        with_constant!(density => enlarge(&band, pixels, &mut samples));
        fill(&mut samples, &crossing, density.into());
        with_constant!(density => average(&band, &mut samples, pixels));
    }
}

fn fill<const N: usize>(grid: &mut Grid<N>, triangles: &[&Triangle], density: f64) {
    dispatch!(Level::new(), simd => {
        let mut brush = Brush::new(simd, grid);
        for triangle in triangles {
            triangle.fill(&mut brush, density);
        }
    });
}

/// Starts every sample at its pixel's colour, which the blend modes need.
#[inline(always)]
fn enlarge<const N: usize>(band: &Area, pixels: &Grid<N>, samples: &mut Grid<N>, density: i32) {
    let scaled = |range: &Range<i32>| range.start * density..range.end * density;
    let columns = scaled(&band.columns);
    samples.reuse(Area { columns: columns.clone(), rows: scaled(&band.rows) });
    for row in band.rows.clone() {
        for channel in 0..N {
            let runs = samples.span_mut(&columns, row * density, channel).chunks_exact_mut(density as usize);
            for (run, &pixel) in runs.zip(pixels.span(&band.columns, row, channel)) {
                run.fill(pixel);
            }
        }
        let (first, length) = (samples.index(columns.start, row * density, 0), N * samples.stride());
        for copy in 1..density as usize {
            samples.cells.copy_within(first..first + length, first + copy * length);
        }
    }
}

/// Spoils the samples.
#[inline(always)]
fn average<const N: usize>(band: &Area, samples: &mut Grid<N>, pixels: &mut Grid<N>, density: i32) {
    let (stride, density, share) = (samples.stride(), density as usize, (density.pow(2) as f32).recip());
    for (row, block) in band.rows.clone().zip(samples.cells.chunks_exact_mut(density * N * stride)) {
        let (sums, rest) = block.split_at_mut(N * stride);
        for lines in rest.chunks_exact(N * stride) {
            for (sum, sample) in sums.iter_mut().zip(lines) {
                *sum += sample;
            }
        }
        for (channel, sums) in sums.chunks_exact(stride).enumerate() {
            for (pixel, run) in pixels.span_mut(&band.columns, row, channel).iter_mut().zip(sums.chunks_exact(density))
            {
                *pixel = run.iter().sum::<f32>() * share;
            }
        }
    }
}
