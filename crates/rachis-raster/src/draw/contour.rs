//! Distances to the contour of a silhouette, in time that does not depend on how far they reach.
//!
//! The contour is the set of points where alpha passes one half between two neighbouring pixels. They lie between
//! pixel centres, so an outline at a fixed distance from them is smooth.

use super::grid::Grid;
use std::ops::Range;

/// The alpha at the edge of a silhouette.
const EDGE_ALPHA: f32 = 0.5;

/// Row by row, each pixel's squared distance to the contour: exact up to `reach`, and larger beyond.
pub(super) fn squared_distances(silhouette: &Grid<1>, reach: f32) -> Vec<f32> {
    let (width, height) = (silhouette.area.columns.len(), silhouette.area.rows.len());
    let alpha = || silhouette.cells.chunks_exact(silhouette.stride()).map(|line| &line[..width]);
    let (mut in_rows, mut in_columns) = (Crossings::new(height), Crossings::new(width));
    for (y, row) in alpha().enumerate() {
        for_each_crossing(row, &row[1..], |x, share| in_rows.add(y, x as f64 + share));
    }
    for (y, (row, below)) in alpha().zip(alpha().skip(1)).enumerate() {
        for_each_crossing(row, below, |x, share| in_columns.add(x, y as f64 + share));
    }
    let mut squares = vec![f32::INFINITY; width * height];
    in_columns.sweep(height, reach, |y, x, square| keep_least(&mut squares[y * width + x], square));
    in_rows.sweep(width, reach, |x, y, square| keep_least(&mut squares[y * width + x], square));
    squares
}

fn keep_least(least: &mut f32, value: f32) {
    *least = if value < *least { value } else { *least };
}

/// Finds the places where one line is inside the silhouette and its neighbour is not, and how far between its edge is.
fn for_each_crossing(line: &[f32], neighbour: &[f32], mut found: impl FnMut(usize, f64)) {
    /// Pixels that are passed over together, in a loop that can be vectorised.
    const RUN: usize = 32;
    let passes = |(&from, &to): (&f32, &f32)| (from >= EDGE_ALPHA) != (to >= EDGE_ALPHA);
    for (number, (run, other)) in line.chunks(RUN).zip(neighbour.chunks(RUN)).enumerate() {
        if run.iter().zip(other).fold(false, |any, pair| any | passes(pair)) {
            for (at, (from, to)) in run.iter().zip(other).enumerate().filter(|&(_, pair)| passes(pair)) {
                found(number * RUN + at, f64::from((EDGE_ALPHA - from) / (to - from)));
            }
        }
    }
}

/// For each of some parallel lines of pixels, the places along it where it crosses the contour, in rising order.
struct Crossings(Vec<Vec<f64>>);

impl Crossings {
    fn new(lines: usize) -> Self {
        Self(vec![Vec::new(); lines])
    }

    fn add(&mut self, line: usize, place: f64) {
        self.0[line].push(place);
    }

    /// Gives the place, the line and the squared distance of at least the pixels within `reach` of a crossing.
    ///
    /// Only a line's nearest crossing matters to the pixels at one place, so each adds one parabola across the lines.
    fn sweep(&self, length: usize, reach: f32, mut found: impl FnMut(usize, usize, f32)) {
        let (reach, mut envelope) = (f64::from(reach), Envelope::default());
        let mut ahead: Vec<&[f64]> = self.0.iter().map(Vec::as_slice).collect();
        let mut nearest = vec![f64::NEG_INFINITY; ahead.len()];
        // The place from which each line's next crossing is the nearer.
        let mut handovers = nearest.clone();
        for place in 0..length {
            let here = place as f64;
            for (line, handover) in handovers.iter_mut().enumerate().filter(|(_, handover)| **handover <= here) {
                while *handover <= here {
                    nearest[line] = ahead[line].split_off_first().copied().unwrap_or(f64::INFINITY);
                    *handover = ahead[line].first().map_or(f64::INFINITY, |next| (nearest[line] + next) / 2.0);
                }
            }
            let reached = nearest.iter().enumerate().filter(|&(_, crossing)| (crossing - here).abs() <= reach);
            envelope.build(reached.map(|(line, crossing)| (line as f64, (crossing - here).powi(2))));
            for (parabola, lines) in envelope.pieces(reach, nearest.len()) {
                for line in lines {
                    found(place, line, ((line as f64 - parabola.centre).powi(2) + parabola.height) as f32);
                }
            }
        }
    }
}

/// The lowest of several parabolas (x - centre)² + height, as in Felzenszwalb and Huttenlocher's distance transform.
#[derive(Default)]
struct Envelope(Vec<Parabola>);

struct Parabola {
    centre: f64,
    height: f64,
    /// Where it becomes the lowest.
    from: f64,
}

impl Envelope {
    /// Takes centres, in rising order, and heights.
    fn build(&mut self, parabolas: impl Iterator<Item = (f64, f64)>) {
        self.0.clear();
        for (centre, height) in parabolas {
            let mut from = f64::NEG_INFINITY;
            while let Some(last) = self.0.last() {
                let meeting = ((height - last.height) / (centre - last.centre) + centre + last.centre) / 2.0;
                if meeting > last.from {
                    from = meeting;
                    break;
                }
                self.0.pop();
            }
            self.0.push(Parabola { centre, height, from });
        }
    }

    /// Each parabola, with the whole numbers under `count` and within `reach` of its centre where it is the lowest.
    fn pieces(&self, reach: f64, count: usize) -> impl Iterator<Item = (&Parabola, Range<usize>)> {
        let ends = self.0.iter().skip(1).map(|next| next.from).chain([f64::INFINITY]);
        let first_after = move |edge: f64| ((edge + 1.0) as usize).min(count);
        self.0.iter().zip(ends).map(move |(parabola, end)| {
            let (start, end) = (parabola.from.max(parabola.centre - reach), end.min(parabola.centre + reach));
            (parabola, first_after(start)..first_after(end))
        })
    }
}
