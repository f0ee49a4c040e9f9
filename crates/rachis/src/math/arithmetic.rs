//! What lets one polynomial serve vectors of any width.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16};
use glam::Vec4;
use std::ops::{Add, Mul};

/// A vector of numbers.
pub(crate) trait Arithmetic: Copy + Mul<Output = Self> + Add<f32, Output = Self> {
    fn magnitude(self) -> Self;

    /// A vector of the same type that repeats one number.
    fn filled(self, value: f32) -> Self;

    /// `self * factor + addend`, in one instruction where there is one.
    fn times_plus(self, factor: Self, addend: Self) -> Self;

    #[inline(always)]
    fn scaled_plus(self, factor: f32, addend: Self) -> Self {
        self.times_plus(self.filled(factor), addend)
    }

    #[inline(always)]
    fn affine(self, factor: f32, addend: f32) -> Self {
        self.scaled_plus(factor, self.filled(addend))
    }
}

impl Arithmetic for Vec4 {
    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn filled(self, value: f32) -> Self {
        Self::splat(value)
    }

    #[inline(always)]
    fn times_plus(self, factor: Self, addend: Self) -> Self {
        self * factor + addend
    }
}

macro_rules! fused_arithmetic {
    ($($vector:ident),*) => {$(
        impl<S: Simd> Arithmetic for $vector<S> {
            #[inline(always)]
            fn magnitude(self) -> Self {
                self.abs()
            }

            #[inline(always)]
            fn filled(self, value: f32) -> Self {
                Self::splat(self.simd, value)
            }

            #[inline(always)]
            fn times_plus(self, factor: Self, addend: Self) -> Self {
                self.mul_add(factor, addend)
            }
        }
    )*};
}

fused_arithmetic!(f32x8, f32x16);
