//! Trigonometry in degrees, as polynomials.
//!
//! Code has to be inlined into a kernel to get the instructions that were chosen at run time. A build with
//! `--cfg rachis_small` has no such choice and is short of room, so it leaves the larger helpers to the optimiser.

mod arithmetic;
mod four;

pub(crate) use four::{Vec2x4, floor_four, sign_four, wrap_four};

use arithmetic::Arithmetic;
use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::{Mat2, Vec2, Vec4};
use std::ops::Add;

/// What the two handles and the end of a cubic curve each add to its point at `along`, from 0 to 1.
pub(crate) const fn bezier_weights(along: f32) -> [f32; 3] {
    [3.0 * (1.0 - along) * (1.0 - along) * along, 3.0 * (1.0 - along) * along * along, along * along * along]
}

/// Eight numbers that one SIMD instruction handles.
pub(crate) type Lanes = [f32; 8];

/// Sixteen numbers that fill one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Line<T>(pub [T; 16]);

impl Line<f32> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }
}

/// Adding 1.5 x 2^23 to a value of up to 2^22 leaves no bits for a fraction.
const WHOLE: f32 = 12_582_912.0;

/// The nearest whole number.
#[inline(always)]
fn nearest<T: Add<f32, Output = T>>(value: T) -> T {
    value + WHOLE + -WHOLE
}

/// With a floor too small to show, which keeps higher powers from being subnormal: many processors are slow at those.
#[inline(always)]
fn square<T: Arithmetic>(value: T) -> T {
    value.times_plus(value, value.filled(2e-8))
}

/// An angle from -90 to 90 that is a whole number of half turns away, and the sign that this gives sine and cosine.
#[inline(always)]
fn reduce<T: Arithmetic>(degrees: T) -> (T, T) {
    let half_turns = degrees.affine(1.0 / 180.0, WHOLE) + -WHOLE;
    let turns = half_turns.affine(0.5, WHOLE) + -WHOLE;
    (half_turns.scaled_plus(-180.0, degrees), turns.scaled_plus(-2.0, half_turns).magnitude().affine(-2.0, 1.0))
}

/// The sine, to within 1e-6.
#[cfg_attr(not(rachis_small), inline(always))]
fn sine(degrees: Vec4) -> Vec4 {
    let (central, sign) = reduce(degrees);
    central_sine(central, central * sign)
}

#[cfg_attr(not(rachis_small), inline(always))]
pub(crate) fn sine_cosine<T: Arithmetic>(degrees: T) -> (T, T) {
    let (central, sign) = reduce(degrees);
    (central_sine(central, central * sign), central_cosine(central) * sign)
}

/// The sine of an angle from -90 to 90, with the sign of `signed`, which is that angle or its opposite.
#[cfg_attr(not(rachis_small), inline(always))]
fn central_sine<T: Arithmetic>(degrees: T, signed: T) -> T {
    let square = square(degrees);
    let fourth = square * square;
    let high = fourth.scaled_plus(3.8879433e-22, square.affine(-9.76765e-17, 1.349527e-11));
    high.times_plus(fourth, square.affine(-8.8609505e-7, 1.7453292e-2)) * signed
}

/// The cosine of an angle from -90 to 90. Its last factor makes it exactly zero at both ends.
#[cfg_attr(not(rachis_small), inline(always))]
fn central_cosine<T: Arithmetic>(degrees: T) -> T {
    let square = square(degrees);
    square.affine(-1.9936465e-19, 3.7545525e-14).times_plus(square * square, square.affine(-3.5619372e-9, 1.2345679e-4))
        * square.affine(-1.0, 8100.0)
}

/// The unit vector at an angle.
#[inline]
pub(crate) fn direction(degrees: f32) -> Vec2 {
    let sines = sine(Vec4::splat(degrees) + Vec4::new(90.0, 0.0, 0.0, 0.0));
    Vec2::new(sines.x, sines.y)
}

/// The matrix whose axes have the given angles and lengths.
#[inline]
pub(crate) fn axes(x_degrees: f32, y_degrees: f32, lengths: Vec2) -> Mat2 {
    let sines = sine(Vec4::new(x_degrees + 90.0, x_degrees, y_degrees + 90.0, y_degrees));
    Mat2::from_cols_array(&(sines * Vec4::new(lengths.x, lengths.x, lengths.y, lengths.y)).to_array())
}

/// The angle of a slope from -1 to 1.
#[cfg_attr(not(rachis_small), inline(always))]
fn arctangent(slope: Vec4) -> Vec4 {
    let square = square(slope);
    let fourth = square * square;
    let low = (square * -19.096_603 + 57.295_742) + (square * -7.969_052 + 11.428_539) * fourth;
    let high = (square * -3.203_521 + 5.524_557_6) + (square * -0.232_305_99 + 1.252_642) * fourth;
    (low + high * (fourth * fourth)) * slope
}

/// The angles of four vectors, from -180 to 180; 0 for the zero vector.
#[cfg_attr(not(rachis_small), inline(always))]
fn angles(xs: Vec4, ys: Vec4) -> Vec4 {
    let (across, up) = (xs.abs(), ys.abs());
    let ratio = across.min(up) / across.max(up).max(Vec4::splat(f32::MIN_POSITIVE));
    let octant = arctangent(ratio);
    let quadrant = Vec4::select(up.cmpgt(across), 90.0 - octant, octant);
    Vec4::select(xs.cmplt(Vec4::ZERO), 180.0 - quadrant, quadrant).copysign(ys)
}

/// The angle of one vector.
#[inline]
pub(crate) fn angle(vector: Vec2) -> f32 {
    angles(Vec4::splat(vector.x), Vec4::splat(vector.y)).x
}

/// The angles of three vectors, for the price of one.
#[inline]
pub(crate) fn three_angles([first, second, third]: [Vec2; 3]) -> [f32; 3] {
    angles(Vec4::new(first.x, second.x, third.x, 1.0), Vec4::new(first.y, second.y, third.y, 0.0)).truncate().into()
}

/// The vector whose angle is that from one vector to another.
#[inline]
pub(crate) fn relative(from: Vec2, to: Vec2) -> Vec2 {
    Vec2::new(from.dot(to), from.perp_dot(to))
}

/// The same angle, above -180 and up to 180.
#[inline]
pub(crate) fn wrap(degrees: f32) -> f32 {
    if degrees.abs() < 180.0 {
        return degrees;
    }
    let wrapped = degrees - nearest(degrees * (1.0 / 360.0)) * 360.0;
    if wrapped <= -180.0 { wrapped + 360.0 } else { wrapped }
}

/// Brings an angle one turn nearer to 0 if it is past a half turn, as constraints do.
#[inline]
pub(crate) fn unwind(degrees: f32) -> f32 {
    degrees - if degrees.abs() > 180.0 { 360f32.copysign(degrees) } else { 0.0 }
}

/// -1, 0 or 1.
#[inline]
pub(crate) fn sign(value: f32) -> f32 {
    if value == 0.0 { 0.0 } else { 1f32.copysign(value) }
}

/// The matrix that rotates by a unit vector's angle.
#[inline]
pub(crate) fn rotation(rotor: Vec2) -> Mat2 {
    Mat2::from_cols(rotor, rotor.perp())
}

/// The rotor that takes `from` a share of the way to `offset` degrees past `to`.
#[cfg_attr(not(rachis_small), inline(always))]
pub(crate) fn turn_toward(from: Vec2, to: Vec2, offset: f32, share: f32) -> Vec2 {
    if share == 1.0
        && let Some(rotor) = relative(from, to).try_normalize()
    {
        return if offset == 0.0 { rotor } else { direction(offset).rotate(rotor) };
    }
    let [from, to, _] = three_angles([from, to, Vec2::X]);
    direction(unwind(to - from + offset) * share)
}

/// The inverse of a matrix, or zero if it has none.
#[inline]
pub(crate) fn inverse_or_zero(matrix: Mat2, least_determinant: f32) -> Mat2 {
    let determinant = matrix.determinant();
    let factor = if determinant.abs() > least_determinant { determinant.recip() } else { 0.0 };
    Mat2::from_cols_array(&[matrix.y_axis.y, -matrix.x_axis.y, -matrix.y_axis.x, matrix.x_axis.x]) * factor
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn polynomials_match_the_standard_library() {
        for step in -20_000..20_000 {
            let degrees = step as f32 * 0.0371;
            let (exact_sine, exact_cosine) = f64::from(degrees).to_radians().sin_cos();
            assert!((f64::from(direction(degrees).y) - exact_sine).abs() < 1e-6, "sine of {degrees}");
            assert!(
                (f64::from(sine_cosine(Vec4::splat(degrees)).1.x) - exact_cosine).abs() < 1e-6,
                "cosine of {degrees}"
            );
            let measured = angle(Vec2::new(exact_cosine as f32, exact_sine as f32) * 7.0);
            assert!(wrap(measured - wrap(degrees)).abs() < 6e-5, "angle of {degrees}");
        }
    }

    #[test]
    fn a_half_turn_wraps_to_plus_180() {
        assert_eq!([180.0, -180.0, 540.0, 190.0].map(wrap), [180.0, 180.0, 180.0, -170.0]);
    }
}
