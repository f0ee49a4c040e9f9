//! Points at distances along a path of cubic curves.

use crate::math::bezier_weights;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16, f64x4};
use glam::Vec2;

/// A place on a path.
#[derive(Clone, Copy, Debug, Default)]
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
    /// The curve that `chord_ends` describes: zero, then the distance to the end of each chord.
    measured: Option<usize>,
    chord_ends: [f32; 16],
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
            chord_ends: [0.0; 16],
            chord: 0,
        }
    }

    pub fn length(&self) -> f32 {
        self.ends[self.ends.len() - 1]
    }

    /// An open path runs on straight past its ends.
    #[inline(always)]
    pub fn station<S: Simd>(&mut self, simd: S, mut distance: f32) -> Station {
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
                (self.chord_ends, self.chord) = (ten_chords(simd, &cubic), 0);
            }
            let distance = along * self.chord_ends[10];
            // Counting, unlike a search, has no branch to mispredict.
            let passed = f32x16::load_array_ref(simd, &self.chord_ends).simd_lt(distance).to_bitmask() >> 1;
            let chord = passed.trailing_ones().min(9) as usize;
            self.chord = if self.closed && self.rewinds { chord } else { chord.max(self.chord.min(9)) };
            let start = self.chord_ends[self.chord];
            let within = (distance - start) / (self.chord_ends[self.chord + 1] - start);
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
#[cfg_attr(not(rachis_small), inline(always))]
fn seek(ends: &[f32], index: &mut usize, distance: f32) -> f32 {
    while *index + 1 < ends.len() && distance > ends[*index] {
        *index += 1;
    }
    let start = index.checked_sub(1).map_or(0.0, |before| ends[before]);
    (distance - start) / (ends[*index] - start)
}

#[inline(always)]
fn evaluate(&[start, first, second, end]: &Cubic, along: f32) -> Station {
    let legs = [first - start, second - first, end - second];
    let (early, late) = (legs[0].lerp(legs[1], along), legs[1].lerp(legs[2], along));
    let tangent = early.lerp(late, along);
    Station {
        point: start + (legs[0] + early + tangent) * along,
        tangent: if along < 1e-3 { legs[0] } else { tangent },
    }
}

/// What each handle and the end add to equal chords of a curve. Lane `n` is for the chord `chord_of[n]`, counted from
/// 1; a lane for chord 0 stays zero.
const fn chord_weights<const N: usize>(chord_count: f32, chord_of: [u8; N]) -> [[f32; N]; 3] {
    let (mut table, mut cell) = ([[0.0; N]; 3], 0);
    while cell < 3 * N {
        let (point, chord) = (cell / N, chord_of[cell % N] as f32);
        if chord > 0.0 {
            table[point][cell % N] =
                bezier_weights(chord / chord_count)[point] - bezier_weights((chord - 1.0) / chord_count)[point];
        }
        cell += 1;
    }
    table
}

/// Spine measures a whole curve by four chords.
#[inline(always)]
pub(super) fn rough_length<S: Simd>(simd: S, cubic: &Cubic) -> f32 {
    const WEIGHTS: [[f32; 8]; 3] = chord_weights(4.0, [1, 1, 2, 2, 3, 3, 4, 4]);
    let [start, first, second, end] = bytemuck::cast::<_, [f64; 4]>(*cubic).map(
        #[inline(always)]
        |point| f64x4::splat(simd, point).bitcast::<f32x8<S>>(),
    );
    let chords = (first - start)
        .mul_add(WEIGHTS[0], (second - start).mul_add(WEIGHTS[1], (end - start) * f32x8::load_array(simd, WEIGHTS[2])));
    let (low, high) = (chords * chords).split();
    let (across, up) = low.deinterleave(high);
    (across + up).sqrt().reduce_sum()
}

/// Zero, then the distance to the end of each of ten chords, by which Spine measures within a curve.
#[inline(always)]
fn ten_chords<S: Simd>(simd: S, &[start, first, second, end]: &Cubic) -> [f32; 16] {
    const WEIGHTS: [[f32; 16]; 3] = chord_weights(10.0, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0, 0, 0, 0, 0]);
    let (first, second, end) = (first - start, second - start, end - start);
    let [across, up] = [0, 1].map(
        #[inline(always)]
        |axis| {
            let [by_first, by_second, by_end] = WEIGHTS.map(
                #[inline(always)]
                |row| f32x16::load_array(simd, row),
            );
            by_first.mul_add(first[axis], by_second.mul_add(second[axis], by_end * end[axis]))
        },
    );
    let mut sums = across.mul_add(across, up * up).sqrt();
    sums += sums.shift_elements_right::<1>(0.0);
    sums += sums.shift_elements_right::<2>(0.0);
    sums += sums.shift_elements_right::<4>(0.0);
    (sums + sums.shift_elements_right::<8>(0.0)).to_array()
}
