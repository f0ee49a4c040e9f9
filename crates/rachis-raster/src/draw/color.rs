//! Colour arithmetic. While drawing, a colour is premultiplied and in the canvas's colour space.

use crate::Rgba;
use fearless_simd::prelude::*;
use rachis::BlendMode;
use rachis::geometry::BlendFactor;
use rachis::glam::Vec4;

/// The colours of neighbouring samples, a vector for each of the last `N` channels of red, green, blue and alpha.
pub(super) type Colors<S, const N: usize> = [<S as Simd>::f32s; N];

/// Linear light from an sRGB byte over 10, lowest power first. A minimax fit, within 0.013 of a byte's step.
const DECODING: [f32; 6] = [9.284_621e-4, 1.271_65e-4, 8.028_883e-6, 3.969_336e-8, -6.976_319e-11, 7.547_008e-14];
/// The way back, from the fourth root of linear light. Within 0.01 of a step.
const ENCODING: [f32; 5] = [-16.524_23, 50.442_3, 284.975, -83.904_076, 20.011_005];
/// Up to this byte, the sRGB curve is a straight line.
const TOE_END: f32 = 10.31;
/// Linear light per byte on that line.
const TOE_SLOPE: f32 = 1.0 / (255.0 * 12.92);

/// The space in which colours are filtered, tinted and blended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColorSpace {
    /// Linear light.
    #[default]
    Linear,
    /// The sRGB values as they are, which is how the Spine editor previews.
    Gamma,
}

impl ColorSpace {
    /// One colour at full alpha.
    fn opaque(self, [red, green, blue, _]: Rgba) -> Vec4 {
        let decode = |byte| if self == Self::Linear { fast_srgb8::srgb8_to_f32(byte) } else { fraction(byte) };
        Vec4::new(decode(red), decode(green), decode(blue), 1.0)
    }

    pub(super) fn premultiplied(self, color: Rgba) -> Vec4 {
        self.opaque(color) * fraction(color[3])
    }

    /// One colour channel of some pixels. Working out the curve is faster than looking up each lane.
    #[inline(always)]
    pub(super) fn decode<S: Simd>(self, pixels: S::u32s, channel: usize) -> S::f32s {
        let bytes = channel_of::<S>(pixels, channel);
        match self {
            Self::Linear => bytes.simd_lt(TOE_END).select(bytes * TOE_SLOPE, polynomial::<S, _>(bytes, DECODING)),
            Self::Gamma => bytes * fraction(1),
        }
    }

    /// Straight-alpha sRGB pixels, as little-endian words.
    #[inline(always)]
    pub(super) fn encode<S: Simd>(self, simd: S, colors: Colors<S, 4>) -> S::u32s {
        let (alpha, clear) = (rounded::<S>(colors[3] * 255.0), S::u32s::splat(simd, 0));
        let shown = alpha.simd_ne(clear);
        if shown.all_false() {
            return clear;
        }
        let (mut pixels, gain) = (alpha << 24, colors[3].recip());
        for (shift, color) in [0, 8, 16].into_iter().zip(colors) {
            let straight = color * gain;
            let bytes = match self {
                Self::Linear => {
                    let curve = polynomial::<S, _>(straight.sqrt().sqrt(), ENCODING);
                    straight.simd_lt(TOE_END * TOE_SLOPE).select(straight * TOE_SLOPE.recip(), curve)
                }
                Self::Gamma => straight * 255.0,
            };
            pixels |= rounded::<S>(bytes) << shift;
        }
        shown.select(pixels, clear)
    }
}

fn fraction(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}

/// One byte of each little-endian pixel.
#[inline(always)]
pub(super) fn channel_of<S: Simd>(pixels: S::u32s, channel: usize) -> S::f32s {
    ((pixels >> (8 * channel as u32)) & 255).cast_signed().to_float()
}

#[inline(always)]
fn rounded<S: Simd>(bytes: S::f32s) -> S::u32s {
    (bytes + 0.5).max(0.0).min(255.0).to_int::<S::i32s>().cast_unsigned()
}

#[inline(always)]
fn polynomial<S: Simd, const TERMS: usize>(x: S::f32s, coefficients: [f32; TERMS]) -> S::f32s {
    let mut sum = x.mul_add(coefficients[TERMS - 1], coefficients[TERMS - 2]);
    for power in (0..TERMS - 2).rev() {
        sum = sum.mul_add(x, coefficients[power]);
    }
    sum
}

/// A slot's light and dark colours, arranged to tint a premultiplied texel.
#[derive(Clone, Copy)]
pub(super) struct Tint {
    /// What black becomes.
    dark: Vec4,
    /// From there to what white becomes.
    range: Vec4,
}

impl Tint {
    pub(super) fn new(light: Rgba, dark: Rgba, space: ColorSpace) -> Self {
        let dark = space.opaque(dark).with_w(0.0) * fraction(light[3]);
        Self { dark, range: space.premultiplied(light) - dark }
    }

    #[inline(always)]
    pub(super) fn apply<S: Simd, const N: usize>(self, mut texels: Colors<S, N>) -> Colors<S, N> {
        let alpha = texels[N - 1];
        for (channel, texel) in (4 - N..).zip(&mut texels) {
            *texel = texel.mul_add(self.range[channel], alpha * self.dark[channel]);
        }
        texels
    }
}

/// Blends one channel as a GPU does with the mode's factors, saturating at 1. A clear source changes nothing.
#[inline(always)]
pub(super) fn blend<S: Simd, const N: usize>(
    mode: BlendMode,
    source: Colors<S, N>,
    channel: usize,
    beneath: S::f32s,
) -> S::f32s {
    let (value, alpha) = (source[channel], source[N - 1]);
    if mode == BlendMode::Normal {
        return value + (beneath - beneath * alpha);
    }
    let factors = mode.factors();
    let (of_source, of_beneath) = if channel == N - 1 {
        (factors.source_alpha, factors.destination_alpha)
    } else {
        (factors.source_color, factors.destination_color)
    };
    let mut terms = [value, beneath];
    for (term, factor) in terms.iter_mut().zip([of_source, of_beneath]) {
        match factor {
            BlendFactor::One => {}
            BlendFactor::DestinationColor => *term *= beneath,
            BlendFactor::OneMinusSourceColor => *term -= *term * value,
            BlendFactor::OneMinusSourceAlpha => *term -= *term * alpha,
        }
    }
    (terms[0] + terms[1]).min(1.0)
}
