//! Four vectors at once, a lane each.

use super::{angles, arctangent, central_cosine, central_sine, nearest, sine_cosine};
use glam::{BVec4A, Vec2, Vec4};
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vec2x4 {
    pub x: Vec4,
    pub y: Vec4,
}

impl Vec2x4 {
    pub const X: Self = Self { x: Vec4::ONE, y: Vec4::ZERO };

    #[inline(always)]
    pub fn splat(vector: Vec2) -> Self {
        Self { x: Vec4::splat(vector.x), y: Vec4::splat(vector.y) }
    }

    /// The unit vectors at some angles; sooner if all are small, as those of springs are.
    #[cfg_attr(not(rachis_small), inline(always))]
    pub fn at(degrees: Vec4) -> Self {
        let small = degrees.abs().cmple(Vec4::splat(90.0)).all();
        let (y, x) =
            if small { (central_sine(degrees, degrees), central_cosine(degrees)) } else { sine_cosine(degrees) };
        Self { x, y }
    }

    #[cfg_attr(not(rachis_small), inline(always))]
    pub fn select(mask: BVec4A, chosen: Self, other: Self) -> Self {
        Self { x: Vec4::select(mask, chosen.x, other.x), y: Vec4::select(mask, chosen.y, other.y) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Vec4 {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn perp_dot(self, other: Self) -> Vec4 {
        self.x * other.y - self.y * other.x
    }

    /// Turns other vectors by the angles of these.
    #[cfg_attr(not(rachis_small), inline(always))]
    pub fn rotate(self, other: Self) -> Self {
        Self { x: self.x * other.x - self.y * other.y, y: self.x * other.y + self.y * other.x }
    }

    /// Keeps each coordinate within a limit on either side of zero.
    #[cfg_attr(not(rachis_small), inline(always))]
    pub fn within(self, limit: Self) -> Self {
        Self { x: self.x.min(limit.x).max(-limit.x), y: self.y.min(limit.y).max(-limit.y) }
    }

    /// The x axis in place of each zero vector.
    #[cfg_attr(not(rachis_small), inline(always))]
    pub fn or_x_axis(self) -> Self {
        Self::select(self.dot(self).cmpgt(Vec4::ZERO), self, Self::X)
    }

    /// The angles from these vectors to others; sooner if all are small. A zero vector counts as the x axis.
    #[inline(always)]
    pub fn angles_to(self, other: Self) -> Vec4 {
        let (along, across) = (self.dot(other), self.perp_dot(other));
        if across.abs().cmplt(along).all() {
            return arctangent(across / along);
        }
        let (from, to) = (self.or_x_axis(), other.or_x_axis());
        angles(from.dot(to), from.perp_dot(to))
    }
}

/// The same angles, above -180 and up to 180.
#[cfg_attr(not(rachis_small), inline(always))]
pub(crate) fn wrap_four(degrees: Vec4) -> Vec4 {
    if degrees.abs().cmplt(Vec4::splat(180.0)).all() {
        return degrees;
    }
    let wrapped = degrees - nearest(degrees * (1.0 / 360.0)) * 360.0;
    Vec4::select(wrapped.cmple(Vec4::splat(-180.0)), wrapped + 360.0, wrapped)
}

/// -1, 0 or 1.
#[inline(always)]
pub(crate) fn sign_four(values: Vec4) -> Vec4 {
    Vec4::select(values.cmpeq(Vec4::ZERO), Vec4::ZERO, Vec4::ONE.copysign(values))
}

/// The whole parts of numbers from 0 to 2^22.
#[inline(always)]
pub(crate) fn floor_four(values: Vec4) -> Vec4 {
    let rounded = nearest(values);
    rounded - Vec4::select(rounded.cmpgt(values), Vec4::ONE, Vec4::ZERO)
}

impl Add for Vec2x4 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vec2x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<Vec4> for Vec2x4 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factors: Vec4) -> Self {
        Self { x: self.x * factors, y: self.y * factors }
    }
}
