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
    #[inline]
    pub fn station(&mut self, mut distance: f32) -> Station {
        let (length, last) = (self.length(), self.points.len() - 1);
        let beyond = |point: Vec2, tangent: Vec2, distance: f32| Station {
            point: point + tangent.normalize_or(Vec2::X) * distance,
            tangent,
        };
        if self.closed {
            distance -= (distance / length) as i32 as f32 * length;
            distance += if distance < 0.0 { length } else { 0.0 };
            self.curve = 0;
            self.chord = if self.rewinds { 0 } else { self.chord };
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
            let within = seek(&self.chord_ends, &mut self.chord, along * self.chord_ends[9]);
            along = (self.chord as f32 + within) / 10.0;
        }
        evaluate(&cubic, if along.is_finite() { along } else { 0.0 })
    }
}

#[inline]
pub(super) fn cubic(points: &[Vec2], curve: usize) -> Cubic {
    let points = &points[curve * 3..][..4];
    [points[0], points[1], points[2], points[3]]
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

/// The lengths of four chords, which span `step` of the parameter each and start at chord number `first`.
#[inline(always)]
fn chords(&[start, first_handle, second_handle, end]: &Cubic, first: f32, step: f32) -> Vec4 {
    let weights = |along: Vec4| {
        [3.0 * (1.0 - along) * (1.0 - along) * along, 3.0 * (1.0 - along) * along * along, along * along * along]
    };
    let from = (Vec4::new(0.0, 1.0, 2.0, 3.0) + first) * step;
    let (before, after) = (weights(from), weights(from + step));
    let (mut across, mut up) = (Vec4::ZERO, Vec4::ZERO);
    for (index, point) in [first_handle - start, second_handle - start, end - start].into_iter().enumerate() {
        across += (after[index] - before[index]) * point.x;
        up += (after[index] - before[index]) * point.y;
    }
    (across * across + up * up).sqrt()
}

/// Spine measures a whole curve by four chords.
#[inline]
pub(super) fn rough_length(cubic: &Cubic) -> f32 {
    chords(cubic, 0.0, 0.25).element_sum()
}

/// The distance to the end of each of ten chords, by which Spine measures within a curve.
#[inline]
fn ten_chords(cubic: &Cubic) -> [f32; 10] {
    let lengths = [chords(cubic, 0.0, 0.1), chords(cubic, 4.0, 0.1), chords(cubic, 8.0, 0.1)];
    let mut total = 0.0;
    std::array::from_fn(|chord| {
        total += lengths[chord / 4][chord % 4];
        total
    })
}
