//! Distances to the contour of a silhouette, in time that does not depend on how far they reach.
//!
//! The contour is the set of points where alpha passes one half between two neighbouring pixels. They lie between
//! pixel centres, so an outline at a fixed distance from them is smooth.

/// The alpha at the edge of a silhouette.
const EDGE_ALPHA: f32 = 0.5;

/// Each pixel's distance to the contour: exact up to `reach`, and larger beyond. `alpha` has rows of `width`.
pub(super) fn distances(alpha: &[f32], width: usize, reach: f32) -> Vec<f32> {
    let height = alpha.len() / width;
    let along_rows = transpose(&transposed_squares(alpha, width, reach), height);
    let along_columns = transposed_squares(&transpose(alpha, width), height, reach);
    along_rows.iter().zip(along_columns).map(|(a, b)| a.min(b).sqrt()).collect()
}

/// Squared distances to the points of the contour that lie within rows, column by column.
fn transposed_squares(alpha: &[f32], width: usize, reach: f32) -> Vec<f32> {
    let mut squares = vec![f32::INFINITY; alpha.len()];
    let mut envelope = Envelope::default();
    for (alpha, squares) in alpha.chunks_exact(width).zip(squares.chunks_exact_mut(width)) {
        envelope.build(crossings(alpha).map(|place| (place, 0.0)));
        envelope.evaluate(squares);
    }
    let mut squares = transpose(&squares, width);
    for column in squares.chunks_exact_mut(alpha.len() / width) {
        let reached = column.iter().enumerate().filter(|&(_, &square)| square <= reach * reach);
        envelope.build(reached.map(|(y, &square)| (y as f64, f64::from(square))));
        envelope.evaluate(column);
    }
    squares
}

/// The places, in order, where a row passes the edge of the silhouette.
fn crossings(alpha: &[f32]) -> impl Iterator<Item = f64> {
    let passes = |(_, [left, right]): &(usize, &[f32; 2])| (*left >= EDGE_ALPHA) != (*right >= EDGE_ALPHA);
    let pairs = alpha.array_windows().enumerate().filter(passes);
    pairs.map(|(x, [left, right])| x as f64 + f64::from((EDGE_ALPHA - left) / (right - left)))
}

fn transpose(cells: &[f32], width: usize) -> Vec<f32> {
    /// Rows taken together, so that each cache line read or written is used whole.
    const STRIP: usize = 16;
    let mut transposed = vec![0.0; cells.len()];
    for (number, strip) in cells.chunks(STRIP * width).enumerate() {
        for (x, column) in transposed.chunks_exact_mut(cells.len() / width).enumerate() {
            for (cell, &value) in column[number * STRIP..].iter_mut().zip(strip[x..].iter().step_by(width)) {
                *cell = value;
            }
        }
    }
    transposed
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

    /// Writes its value at 0, 1, 2 and so on; nothing if it is empty.
    fn evaluate(&self, values: &mut [f32]) {
        let Some((mut lowest, mut later)) = self.0.split_first() else { return };
        for (x, value) in (0u32..).map(f64::from).zip(values) {
            while let Some(next) = later.split_first().filter(|(next, _)| next.from <= x) {
                (lowest, later) = next;
            }
            *value = ((x - lowest.centre).powi(2) + lowest.height) as f32;
        }
    }
}
