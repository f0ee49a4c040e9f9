//! Resolves keys and their curves into straight pieces, ordered in time.

use crate::math::bezier_weights;
use crate::rig::export::{Ease, Key};
use glam::{Vec2, Vec4};

/// A straight line that holds from its start until the next piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Piece {
    pub start: f32,
    /// The value at `start`.
    pub value: f32,
    pub slope: f32,
}

/// The pieces of all lanes of an animation, end to end.
#[derive(Default)]
pub(super) struct Pieces {
    pieces: Vec<Piece>,
    starts: Vec<usize>,
}

/// Spine draws every curve as this many straight segments.
const SEGMENTS: usize = 10;

/// What each handle and the end add to the ends of those segments, four ends at a time.
const BERNSTEIN: [[[f32; 4]; 3]; 3] = {
    let (mut table, mut end) = ([[[0.0; 4]; 3]; 3], 0);
    while end <= SEGMENTS {
        let [first, second, last] = &mut table[end / 4];
        [first[end % 4], second[end % 4], last[end % 4]] = bezier_weights(end as f32 / SEGMENTS as f32);
        end += 1;
    }
    table
};

impl Pieces {
    pub fn with_capacity(lanes: usize, pieces: usize) -> Self {
        Self { pieces: Vec::with_capacity(pieces), starts: Vec::with_capacity(lanes) }
    }

    #[inline]
    pub fn lane(&self, lane: usize) -> &[Piece] {
        &self.pieces[self.starts[lane]..self.starts.get(lane + 1).copied().unwrap_or(self.pieces.len())]
    }

    /// Starts a lane that has the value `before` until its first key.
    #[inline]
    pub fn begin(&mut self, first_key: f32, before: f32) {
        self.starts.push(self.pieces.len());
        if first_key > 0.0 {
            self.hold(0.0, before);
        }
    }

    /// Adds the way from a key to the time and value of the next one, if there is one.
    #[inline]
    pub fn add_span(&mut self, key: Key, next: Option<Vec2>, map: LinearMap) {
        let from = Vec2::new(key.time, key.value);
        let handles = match (key.ease, next) {
            (Ease::Stepped, _) | (_, None) => return self.hold(key.time, map.of(key.value)),
            (Ease::Linear, Some(to)) => return self.line(from.x, from, to, map),
            (Ease::Bezier(handles), _) => bytemuck::cast(handles),
            (Ease::UnitBezier(unit), Some(to)) => {
                bytemuck::cast::<_, [Vec2; 2]>(unit).map(|unit| from + unit * (to - from))
            }
        };
        self.curve(from, handles, next.unwrap_or(from), map);
    }

    fn curve(&mut self, from: Vec2, handles: [Vec2; 2], to: Vec2, map: LinearMap) {
        let [first, second, last] = [handles[0] - from, handles[1] - from, to - from];
        if [first.y, second.y, last.y] == [0.0; 3] {
            return self.hold(from.x, map.of(from.y));
        }
        let [mut times, mut values] = [0, 1].map(|axis| {
            let point = |[by_first, by_second, by_last]: [Vec4; 3]| {
                by_first * first[axis] + by_second * second[axis] + by_last * last[axis] + from[axis]
            };
            bytemuck::cast::<_, [f32; 12]>(BERNSTEIN.map(|rows| point(rows.map(Vec4::from))))
        });
        (times[SEGMENTS], values[SEGMENTS]) = (to.x, to.y);
        let slopes: [f32; SEGMENTS] = std::array::from_fn(|segment| {
            (values[segment + 1] - values[segment]) / (times[segment + 1] - times[segment])
        });
        let forward = |segment: usize| (times[segment] < times[segment + 1]) & (slopes[segment].abs() < f32::MAX);
        if (0..SEGMENTS).fold(true, |all, segment| all & forward(segment)) {
            let piece =
                |at: usize| Piece { start: times[at], value: map.of(values[at]), slope: slopes[at] * map.factor };
            return self.pieces.extend((0..SEGMENTS).map(piece));
        }
        // Handles can make a curve run backward in time. Each moment belongs to the first segment that reaches it.
        let (point, mut covered) = (|at: usize| Vec2::new(times[at], values[at]), from.x);
        for segment in 0..SEGMENTS {
            let end = times[segment + 1].min(to.x);
            if end > covered {
                self.line(std::mem::replace(&mut covered, end), point(segment), point(segment + 1), map);
            }
        }
    }

    fn line(&mut self, start: f32, from: Vec2, to: Vec2, map: LinearMap) {
        let slope = (to.y - from.y) / (to.x - from.x);
        let slope = if slope.is_finite() { slope } else { 0.0 };
        self.push(Piece { start, value: map.of(from.y + slope * (start - from.x)), slope: slope * map.factor });
    }

    pub fn hold(&mut self, start: f32, value: f32) {
        self.push(Piece { start, value, slope: 0.0 });
    }

    fn push(&mut self, piece: Piece) {
        let lane = &self.pieces[self.starts.last().copied().unwrap_or(0)..];
        if !(piece.slope == 0.0 && lane.last().is_some_and(|last| last.slope == 0.0 && last.value == piece.value)) {
            self.pieces.push(piece);
        }
    }
}

/// Turns a key's value into a pose's.
#[derive(Clone, Copy)]
pub(super) struct LinearMap {
    pub offset: f32,
    pub factor: f32,
}

impl LinearMap {
    pub const IDENTITY: Self = Self { offset: 0.0, factor: 1.0 };

    fn of(self, value: f32) -> f32 {
        self.offset + self.factor * value
    }
}
