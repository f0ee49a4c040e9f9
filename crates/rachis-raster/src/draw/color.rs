//! Colour arithmetic. While drawing, a colour is a premultiplied `Vec4` in the canvas's colour space.

use crate::Rgba;
use rachis::BlendMode;
use rachis::geometry::BlendFactor;
use rachis::glam::{Vec4, Vec4Swizzles};
use std::sync::LazyLock;

/// The space in which colours are filtered, tinted and blended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColorSpace {
    /// Linear light.
    #[default]
    Linear,
    /// The sRGB values as they are, which is how the Spine editor previews.
    Gamma,
}

/// Turns bytes into the colours of one space.
#[derive(Clone, Copy)]
pub(super) struct Decoder(&'static [f32; 256]);

impl ColorSpace {
    pub(super) fn decoder(self) -> Decoder {
        static LINEAR: LazyLock<[f32; 256]> =
            LazyLock::new(|| std::array::from_fn(|byte| fast_srgb8::srgb8_to_f32(byte as u8)));
        static GAMMA: LazyLock<[f32; 256]> = LazyLock::new(|| std::array::from_fn(|byte| byte as f32 / 255.0));
        Decoder(match self {
            Self::Linear => &LINEAR,
            Self::Gamma => &GAMMA,
        })
    }

    /// Turns a premultiplied colour into straight-alpha sRGB bytes.
    #[inline]
    pub(super) fn encode(self, color: Vec4) -> Rgba {
        let to_byte = |value: f32| (value * 255.0 + 0.5) as u8;
        let alpha = to_byte(color.w);
        if alpha == 0 {
            return [0; 4];
        }
        let straight = (color / color.w).to_array();
        let [red, green, blue, _] = match self {
            Self::Linear => fast_srgb8::f32x4_to_srgb8(straight),
            Self::Gamma => straight.map(to_byte),
        };
        [red, green, blue, alpha]
    }
}

impl Decoder {
    /// The colour at full alpha.
    #[inline]
    pub(super) fn opaque(self, [red, green, blue, _]: Rgba) -> Vec4 {
        Vec4::new(self.0[usize::from(red)], self.0[usize::from(green)], self.0[usize::from(blue)], 1.0)
    }

    #[inline]
    pub(super) fn premultiplied(self, color: Rgba) -> Vec4 {
        self.opaque(color) * alpha_of(color)
    }
}

#[inline]
fn alpha_of(color: Rgba) -> f32 {
    f32::from(color[3]) / 255.0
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
    pub(super) fn new(light: Rgba, dark: Rgba, decoder: Decoder) -> Self {
        let dark = decoder.opaque(dark).with_w(0.0) * alpha_of(light);
        Self { dark, range: decoder.premultiplied(light) - dark }
    }

    #[inline]
    pub(super) fn apply(self, texel: Vec4) -> Vec4 {
        texel * self.range + texel.wwww() * self.dark
    }
}

/// Normal blending.
#[inline]
pub(super) fn over(source: Vec4, beneath: Vec4) -> Vec4 {
    source + beneath * (Vec4::ONE - source.wwww())
}

/// Blends as a GPU does with the mode's factors, saturating at 1.
#[inline]
pub(super) fn blend(mode: BlendMode, source: Vec4, beneath: Vec4) -> Vec4 {
    if mode == BlendMode::Normal {
        return over(source, beneath);
    }
    let value = |factor| match factor {
        BlendFactor::One => Vec4::ONE,
        BlendFactor::DestinationColor => beneath,
        BlendFactor::OneMinusSourceColor => Vec4::ONE - source,
        BlendFactor::OneMinusSourceAlpha => Vec4::ONE - source.wwww(),
    };
    let factors = mode.factors();
    let color = source * value(factors.source_color) + beneath * value(factors.destination_color);
    let alpha = source * value(factors.source_alpha) + beneath * value(factors.destination_alpha);
    color.with_w(alpha.w).min(Vec4::ONE)
}
