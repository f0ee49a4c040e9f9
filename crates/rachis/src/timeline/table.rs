//! Samples all lanes of an animation without searching or branching.
//!
//! Time is cut into rows of equal length. A row lists, for each group of eight lanes, the pieces that can hold within
//! it, oldest first; each replaces the one before in the lanes where it has started. The result is exact, and the
//! number of rows is chosen so that the table grows in proportion to the number of pieces.

use super::pieces::{Piece, Pieces};
use crate::math::Lanes;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use std::ops::Range;

#[derive(Debug)]
pub(super) struct Table {
    rows_per_second: f32,
    /// Where each row's terms start, and where the last row's end.
    row_starts: Vec<u32>,
    /// The terms of groups that hardly change come first, and count for every row.
    terms: Vec<Term>,
    /// The group of each term.
    groups: Vec<u32>,
    group_count: usize,
}

/// One piece of each lane of a group.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Term {
    starts: Lanes,
    values: Lanes,
    slopes: Lanes,
}

/// A group with at most this many pieces per lane is stored once, not once per row.
const SHARED_PIECES: usize = 2;
/// The number of new pieces that a row is sized for. More makes a smaller table that is slower to sample.
const PIECES_PER_ROW: usize = 2;

impl Table {
    /// `order` lists the lanes as they are to be sampled.
    pub fn new(pieces: &Pieces, order: &[u32], duration: f32) -> Self {
        let mut lanes: Vec<&[Piece]> = order.iter().map(|&lane| pieces.lane(lane as usize)).collect();
        let depths: Vec<usize> =
            lanes.chunks(8).map(|group| group.iter().fold(0, |most, lane| lane.len().max(most))).collect();
        let is_shared = |group: usize| depths[group] <= SHARED_PIECES;
        let (total_depth, changing) =
            (depths.iter().sum::<usize>(), (0..depths.len()).filter(|&group| !is_shared(group)));
        let row_count = (total_depth / (changing.clone().count().max(1) * PIECES_PER_ROW)).max(1);
        let rows_per_second = Some(row_count as f32 / duration).filter(|rate| rate.is_finite()).unwrap_or(0.0);
        let mut table = Self {
            rows_per_second,
            row_starts: Vec::with_capacity(row_count + 1),
            terms: Vec::with_capacity(total_depth * 2),
            groups: Vec::with_capacity(total_depth * 2),
            group_count: depths.len(),
        };
        for (group, lanes) in lanes.chunks(8).enumerate().filter(|&(group, _)| is_shared(group)) {
            table.add_terms(group, lanes.iter().copied());
        }
        for row in 0..row_count {
            table.row_starts.push(table.terms.len() as u32);
            for group in changing.clone() {
                let within_row = lanes[group * 8..].iter_mut().take(8).map(|lane| {
                    let started = |piece: &&Piece| row_of(piece.start, rows_per_second, row_count) <= row;
                    let count = 1 + lane[1..].iter().take_while(started).count();
                    let pieces = &lane[..count];
                    *lane = &lane[count - 1..];
                    pieces
                });
                table.add_terms(group, within_row);
            }
        }
        table.row_starts.push(table.terms.len() as u32);
        table
    }

    /// With the padding of its last group.
    pub fn lane_count(&self) -> usize {
        self.group_count * 8
    }

    fn add_terms<'a>(&mut self, group: usize, lanes: impl Iterator<Item = &'a [Piece]>) {
        let first = self.terms.len();
        for (lane, pieces) in lanes.enumerate() {
            while self.terms.len() < first + pieces.len() {
                self.terms.push(Term { starts: [f32::MAX; 8], values: [0.0; 8], slopes: [0.0; 8] });
                self.groups.push(group as u32);
            }
            for (term, piece) in self.terms[first..].iter_mut().zip(pieces) {
                (term.starts[lane], term.values[lane], term.slopes[lane]) = (piece.start, piece.value, piece.slope);
            }
        }
    }

    /// The value of every lane at a time that is not negative.
    #[inline]
    pub fn sample<'a>(&self, time: f32, buffer: &'a mut Vec<Lanes>) -> &'a [f32] {
        // One group more, so that a band can be read from any lane on.
        if buffer.len() <= self.group_count {
            buffer.resize(self.group_count + 1, [0.0; 8]);
        }
        let row = row_of(time, self.rows_per_second, self.row_starts.len() - 1);
        let (shared, own) = (0..self.row_starts[0], self.row_starts[row]..self.row_starts[row + 1]);
        dispatch!(Level::new(), simd => {
            self.evaluate(simd, shared, time, buffer);
            self.evaluate(simd, own, time, buffer);
        });
        buffer.as_flattened()
    }

    #[inline(always)]
    fn evaluate<S: Simd>(&self, simd: S, terms: Range<u32>, time: f32, out: &mut [Lanes]) {
        let terms = terms.start as usize..terms.end as usize;
        let time = f32x8::splat(simd, time);
        let mut values = time;
        for (term, &group) in self.terms[terms.clone()].iter().zip(&self.groups[terms]) {
            let starts = f32x8::load_array_ref(simd, &term.starts);
            let on_piece = (time - starts).mul_add(term.slopes, term.values);
            values = time.simd_ge(starts).select(on_piece, values);
            values.store_array(&mut out[group as usize]);
        }
    }
}

/// Never decreases with time, which is all that exactness needs of it.
#[inline]
fn row_of(time: f32, rows_per_second: f32, row_count: usize) -> usize {
    ((time * rows_per_second) as u32 as usize).min(row_count - 1)
}

#[cfg(test)]
mod tests {
    use super::super::pieces::LinearMap;
    use super::*;
    use crate::rig::export::{Ease, Key};
    use glam::Vec2;
    use proptest::prelude::*;

    /// The value by definition: the first of a curve's ten segments that reaches the time.
    fn plain(keys: &[Key], time: f32) -> f32 {
        let Some(index) = keys.iter().rposition(|key| key.time <= time) else { return -1.0 };
        let (key, Some(next)) = (keys[index], keys.get(index + 1)) else { return keys[index].value };
        let (from, to) = (Vec2::new(key.time, key.value), Vec2::new(next.time, next.value));
        let points: Vec<Vec2> = match key.ease {
            Ease::Bezier([x1, y1, x2, y2]) => (0..=10)
                .map(|step| {
                    let (along, first, second) = (step as f32 / 10.0, Vec2::new(x1, y1), Vec2::new(x2, y2));
                    let middle = first.lerp(second, along);
                    from.lerp(first, along).lerp(middle, along).lerp(middle.lerp(second.lerp(to, along), along), along)
                })
                .collect(),
            Ease::Stepped => return key.value,
            _ => vec![from, to],
        };
        let segment = points.windows(2).find(|segment| segment[1].x > time).unwrap();
        segment[0].y + (segment[1].y - segment[0].y) * (time - segment[0].x) / (segment[1].x - segment[0].x)
    }

    fn any_keys() -> impl Strategy<Value = Vec<Key>> {
        prop::collection::vec((1..20u8, -9.0..9.0f32, 0..4u8, prop::array::uniform4(-0.5..1.5f32)), 1..9).prop_map(
            |raw| {
                let mut time = -0.125;
                let key = |(gap, value, kind, handles): (u8, f32, u8, [f32; 4])| {
                    time += f32::from(gap) / 8.0;
                    let bezier =
                        Ease::Bezier([time + handles[0], value + handles[1], time + handles[2], value + handles[3]]);
                    Key { time, value, ease: [Ease::Linear, Ease::Stepped, bezier, bezier][usize::from(kind)] }
                };
                raw.into_iter().map(key).collect()
            },
        )
    }

    proptest! {
            #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), cases: 40, ..Default::default() })]

            #[test]
            fn the_table_equals_plain_evaluation_on_and_between_keys(lanes in prop::collection::vec(any_keys(), 1..30)) {
                let mut pieces = Pieces::default();
                for keys in &lanes {
                    pieces.begin(keys[0].time, -1.0);
                    for (index, &key) in keys.iter().enumerate() {
                        pieces.add_span(key, keys.get(index + 1).map(|next| Vec2::new(next.time, next.value)), LinearMap::IDENTITY);
                    }
                }
                let mut order: Vec<u32> = (0..lanes.len() as u32).collect();
    order.sort_by_key(|&lane| pieces.lane(lane as usize).len());
                let (table, mut buffer) = (Table::new(&pieces, &order, 15.0), Vec::new());
                for time in (0..700).map(|step| step as f32 / 32.0) {
                    for (&lane, &sampled) in order.iter().zip(table.sample(time, &mut buffer)) {
                        let expected = plain(&lanes[lane as usize], time);
                        prop_assert!((sampled - expected).abs() < 5e-3, "lane {lane} at {time}: {sampled} for {expected}");
                    }
                }
            }
        }
}
