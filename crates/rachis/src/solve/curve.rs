//! Points at distances along a path of cubic curves.

use glam::{Vec2, Vec4};

/// A place on a path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Station {
    pub point: Vec2,
    /// Not of unit length.
    pub tangent: Vec2,
}

/// A curve's start, two handles and end.
pub(super) type Cubic = [Vec2; 4];

/// Finds stations on one pose of a path. Searches go on from the last station, as bones follow each other.
pub(super) struct Walker<'a> {
    /// The first anchor, then two handles and an anchor per curve.
    points: &'a [Vec2],
    /// The distance to the end of each curve.
    ends: &'a [f32],
    pub closed: bool,
    /// Whether a distance within a curve is measured along it, not taken as a share of its parameter.
    pub constant_speed: bool,
    /// Whether each station of a closed path searches its curve from the start.
    pub rewinds: bool,
    curve: usize,
    /// The curve that `chord_ends` describes.
    measured: Option<usize>,
    chord_ends: [f32; 10],
    chord: usize,
}

impl<'a> Walker<'a> {
    pub fn new(points: &'a [Vec2], ends: &'a [f32]) -> Self {
        Self {
            points,
            ends,
            closed: false,
            constant_speed: false,
            rewinds: false,
            curve: 0,
            measured: None,
            chord_ends: [0.0; 10],
            chord: 0,
        }
    }

    pub fn length(&self) -> f32 {
        self.ends[self.ends.len() - 1]
    }

    /// An open path runs on straight past its ends.
    #[inline(always)]
    pub fn station(&mut self, mut distance: f32) -> Station {
        let (length, last) = (self.length(), self.points.len() - 1);
        let beyond = |point: Vec2, tangent: Vec2, distance: f32| Station {
            point: point + tangent.normalize_or(Vec2::X) * distance,
            tangent,
        };
        if self.closed {
            if !(0.0..length).contains(&distance) {
                distance -= (distance / length) as i32 as f32 * length;
                distance += if distance < 0.0 { length } else { 0.0 };
            }
            rewind(self.ends, &mut self.curve, distance);
        } else if distance < 0.0 {
            return beyond(self.points[0], self.points[1] - self.points[0], distance);
        } else if distance > length {
            return beyond(self.points[last], self.points[last] - self.points[last - 1], distance - length);
        }
        let mut along = seek(self.ends, &mut self.curve, distance);
        let cubic = cubic(self.points, self.curve);
        if self.constant_speed {
            if self.measured.replace(self.curve) != Some(self.curve) {
                (self.chord_ends, self.chord) = (ten_chords(&cubic), 0);
            }
            let distance = along * self.chord_ends[9];
            if self.closed && self.rewinds {
                rewind(&self.chord_ends, &mut self.chord, distance);
            }
            let within = seek(&self.chord_ends, &mut self.chord, distance);
            along = (self.chord as u8 as f32 + within) * 0.1;
        }
        evaluate(&cubic, if along.is_finite() { along } else { 0.0 })
    }
}

#[inline]
pub(super) fn cubic(points: &[Vec2], curve: usize) -> Cubic {
    let points = &points[curve * 3..][..4];
    [points[0], points[1], points[2], points[3]]
}

/// Takes `index` back to the start if a span before it reaches `distance`.
#[inline]
fn rewind(ends: &[f32], index: &mut usize, distance: f32) {
    if ends.get(index.wrapping_sub(1)).is_some_and(|&start| distance <= start) {
        *index = 0;
    }
}

/// Moves `index` on to the first span that reaches `distance`, and gives the share of that span.
#[inline]
fn seek(ends: &[f32], index: &mut usize, distance: f32) -> f32 {
    while *index + 1 < ends.len() && distance > ends[*index] {
        *index += 1;
    }
    let start = index.checked_sub(1).map_or(0.0, |before| ends[before]);
    (distance - start) / (ends[*index] - start)
}

#[inline]
fn evaluate(&[start, first, second, end]: &Cubic, along: f32) -> Station {
    let legs = [first - start, second - first, end - second];
    let (early, late) = (legs[0].lerp(legs[1], along), legs[1].lerp(legs[2], along));
    let tangent = early.lerp(late, along);
    Station {
        point: start + (legs[0] + early + tangent) * along,
        tangent: if along < 1e-3 { legs[0] } else { tangent },
    }
}

/// What each handle and the end add to four chords, which span `step` of the parameter each from chord `first` on.
const fn chord_weights(first: usize, step: f32) -> [[f32; 4]; 3] {
    const fn weights(along: f32) -> [f32; 3] {
        [3.0 * (1.0 - along) * (1.0 - along) * along, 3.0 * (1.0 - along) * along * along, along * along * along]
    }
    let (mut table, mut cell) = ([[0.0; 4]; 3], 0);
    while cell < 12 {
        let (point, from) = (cell / 4, (first + cell % 4) as f32 * step);
        table[point][cell % 4] = weights(from + step)[point] - weights(from)[point];
        cell += 1;
    }
    table
}

/// The lengths of four chords.
#[inline(always)]
fn chords(&[start, first, second, end]: &Cubic, weights: &[[f32; 4]; 3]) -> Vec4 {
    let (first, second, end) = (first - start, second - start, end - start);
    let sum =
        |a: f32, b: f32, c: f32| Vec4::from(weights[0]) * a + Vec4::from(weights[1]) * b + Vec4::from(weights[2]) * c;
    let (across, up) = (sum(first.x, second.x, end.x), sum(first.y, second.y, end.y));
    (across * across + up * up).sqrt()
}

/// Spine measures a whole curve by four chords.
#[inline]
pub(super) fn rough_length(cubic: &Cubic) -> f32 {
    chords(cubic, &const { chord_weights(0, 0.25) }).element_sum()
}

/// The distance to the end of each of ten chords, by which Spine measures within a curve.
#[inline(never)]
fn ten_chords(cubic: &Cubic) -> [f32; 10] {
    let lengths = [
        chords(cubic, &const { chord_weights(0, 0.1) }),
        chords(cubic, &const { chord_weights(4, 0.1) }),
        chords(cubic, &const { chord_weights(8, 0.1) }),
    ];
    let mut total = 0.0;
    std::array::from_fn(|chord| {
        total += lengths[chord / 4][chord % 4];
        total
    })
}
