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

/// The number of a group, and the pieces of its lanes.
type Group<'a> = (u32, &'a [&'a [Piece]]);

/// A group with at most this many pieces per lane is stored once, not once per row.
const SHARED_PIECES: usize = 2;
/// The number of new pieces that a row is sized for. More makes a smaller table that is slower to sample.
const PIECES_PER_ROW: usize = 2;

impl Table {
    /// `order` lists the lanes as they are to be sampled.
    pub fn new(pieces: &Pieces, order: &[u32], duration: f32) -> Self {
        let lanes: Vec<&[Piece]> = order.iter().map(|&lane| pieces.lane(lane as usize)).collect();
        let depth = |group: &Group<'_>| group.1.iter().fold(0, |most, lane| lane.len().max(most));
        let (shared, changing): (Vec<_>, Vec<_>) =
            (0..).zip(lanes.chunks(8)).partition(|group| depth(group) <= SHARED_PIECES);
        let total_depth: usize = shared.iter().chain(&changing).map(depth).sum();
        let row_count = (total_depth / (changing.len().max(1) * PIECES_PER_ROW)).max(1);
        let rows_per_second = Some(row_count as f32 / duration).filter(|rate| rate.is_finite()).unwrap_or(0.0);
        let mut table = Self {
            rows_per_second,
            row_starts: Vec::with_capacity(row_count + 1),
            terms: Vec::new(),
            groups: Vec::new(),
            group_count: shared.len() + changing.len(),
        };
        table.add_rows(&shared, 1);
        table.add_rows(&changing, row_count);
        table
    }

    /// Adds some rows, and notes where each ends. A row starts with the last piece of the row before.
    fn add_rows(&mut self, groups: &[Group<'_>], row_count: usize) {
        let rows_per_second = self.rows_per_second;
        let row_of = |piece: &Piece| row_of(piece.start, rows_per_second, row_count);
        // For each lane and row, the piece that the row starts with; for each group and row, the number of its terms.
        let (mut firsts, mut places) =
            (vec![0u32; groups.len() * 8 * (row_count + 1)], vec![0; groups.len() * row_count]);
        let mut lane_firsts = firsts.chunks_exact_mut(row_count + 1);
        for ((_, lanes), depths) in groups.iter().zip(places.chunks_exact_mut(row_count)) {
            for (lane, firsts) in lanes.iter().zip(&mut lane_firsts) {
                let lasts = &mut firsts[1..=row_count];
                (0..).zip(*lane).for_each(|(number, piece)| lasts[row_of(piece)] = number);
                let mut first = 0;
                for (last, depth) in lasts.iter_mut().zip(&mut *depths) {
                    *last = first.max(*last);
                    *depth = (*last - std::mem::replace(&mut first, *last) + 1).max(*depth);
                }
            }
        }
        self.groups.reserve_exact(places.iter().sum::<u32>() as usize);
        for row in 0..row_count {
            for (&(group, _), place) in groups.iter().zip(places.iter_mut().skip(row).step_by(row_count)) {
                let depth = std::mem::replace(place, self.groups.len() as u32);
                self.groups.extend(std::iter::repeat_n(group, depth as usize));
            }
            self.row_starts.push(self.groups.len() as u32);
        }
        self.terms.reserve_exact(self.groups.len() - self.terms.len());
        self.terms.resize(self.groups.len(), Term { starts: [f32::MAX; 8], values: [0.0; 8], slopes: [0.0; 8] });

        let (terms, mut lane_firsts) = (&mut self.terms[..], firsts.chunks_exact(row_count + 1));
        for ((_, lanes), places) in groups.iter().zip(places.chunks_exact(row_count)) {
            for ((lane, pieces), firsts) in (0..8).zip(*lanes).zip(&mut lane_firsts) {
                for (&place, ends) in places.iter().zip(firsts.windows(2)) {
                    for (term, piece) in
                        terms[place as usize..].iter_mut().zip(&pieces[ends[0] as usize..=ends[1] as usize])
                    {
                        (term.starts[lane], term.values[lane], term.slopes[lane]) =
                            (piece.start, piece.value, piece.slope);
                    }
                }
            }
        }
    }

    /// With the padding of its last group.
    pub fn lane_count(&self) -> usize {
        self.group_count * 8
    }

    /// The value of every lane at a time.
    #[inline]
    pub fn sample<'a>(&self, time: f32, buffer: &'a mut Vec<Lanes>) -> &'a [f32] {
        // A slider can ask for any time, even one that is not a number, and an infinite one would make every lane so.
        let time = if time > 0.0 { time.min(1e9) } else { 0.0 };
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
    // Adding 2^23 rounds, and leaves the whole number in the low bits.
    const WHOLE: f32 = 8_388_608.0;
    let rounded = time * rows_per_second - 0.5 + WHOLE;
    ((rounded.to_bits() as i32).max(WHOLE.to_bits() as i32) as usize - WHOLE.to_bits() as usize).min(row_count - 1)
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
                for time in (0..700).map(|step| step as f32 / 32.0).chain([f32::MAX, f32::INFINITY]) {
                    for (&lane, &sampled) in order.iter().zip(table.sample(time, &mut buffer)) {
                        let expected = plain(&lanes[lane as usize], time);
                        prop_assert!((sampled - expected).abs() < 5e-3, "lane {lane} at {time}: {sampled} for {expected}");
                    }
                }
            }
        }
}
