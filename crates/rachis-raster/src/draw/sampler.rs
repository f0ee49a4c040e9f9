//! Reads filtered colours from an image.

use super::color::Decoder;
use crate::{Image, Rgba};
use rachis::atlas::{Page, Sampling};
use rachis::glam::{DVec2, UVec4, Vec2, Vec4};

/// An image and the way to sample it.
#[derive(Clone, Copy)]
pub(super) struct Sampler<'a> {
    pixels: &'a [Rgba],
    size: [usize; 2],
    repeat: [bool; 2],
    sampling: Sampling,
    pub(super) decoder: Decoder,
}

impl<'a> Sampler<'a> {
    /// Shrinking is done by supersampling, so only the page's filter for enlarging matters.
    pub(super) fn new(image: &'a Image, page: &Page, decoder: Decoder) -> Self {
        let size = image.size().map(|side| side as usize);
        Self { pixels: image.pixels(), size, repeat: page.repeat, sampling: page.mag_filter.texel, decoder }
    }

    /// The place of a UV, in the coordinates that [`sample`](Self::sample) takes.
    pub(super) fn locate(&self, uv: [f32; 2]) -> Vec2 {
        Vec2::from(uv) * Vec2::new(self.size[0] as f32, self.size[1] as f32) - 0.5
    }

    /// The premultiplied colour at a point, where texel centres have whole coordinates. None where it is clear.
    ///
    /// Texels are weighted by their alpha, so the colour of a clear one never makes a fringe.
    #[inline(always)]
    pub(super) fn sample(&self, point: Fixed) -> Option<Vec4> {
        let point = if self.sampling == Sampling::Nearest { point.rounded() } else { point };
        let texels = self.inner_block(point.whole()).unwrap_or_else(|| self.edge_block(point.whole()));
        let alphas = UVec4::from(texels.map(|texel| u32::from_le_bytes(texel) >> 24));
        if alphas.x | alphas.y | alphas.z | alphas.w == 0 {
            return None;
        }
        let Vec2 { x, y } = point.fraction();
        let nearness = Vec4::new(1.0 - x, x, 1.0 - x, x) * Vec4::new(1.0 - y, 1.0 - y, y, y);
        let weights = nearness * alphas.as_ivec4().as_vec4() * (1.0 / 255.0);
        let color = |corner: usize| self.decoder.opaque(texels[corner]) * weights[corner];
        Some((color(0) + color(1)) + (color(2) + color(3)))
    }

    /// The two by two texels from a top left one, if all lie inside the image.
    #[inline(always)]
    fn inner_block(&self, corner: [i64; 2]) -> Option<[Rgba; 4]> {
        // Negative numbers become too large.
        let ([x, y], [width, height]) = (corner.map(|at| at as usize), self.size);
        if x >= width - 1 || y >= height - 1 {
            return None;
        }
        let block = self.pixels.get(y * width + x..)?;
        let (upper, lower) = (block.first_chunk::<2>()?, block.get(width..)?.first_chunk::<2>()?);
        Some([upper[0], upper[1], lower[0], lower[1]])
    }

    /// The same anywhere, clamping or repeating at the image's edges.
    #[cold]
    fn edge_block(&self, corner: [i64; 2]) -> [Rgba; 4] {
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let length = self.size[axis] as i64;
            let wrap = |at: i64| if self.repeat[axis] { at.rem_euclid(length) } else { at.clamp(0, length - 1) };
            [0, 1].map(|step| wrap(corner[axis] + step) as usize)
        });
        [(left, top), (right, top), (left, bottom), (right, bottom)].map(|(x, y)| self.pixels[y * self.size[0] + x])
    }
}

/// A point or a step in texels, with 32 bits of fraction: stepping adds no error, and flooring is a shift.
#[derive(Clone, Copy)]
pub(super) struct Fixed([i64; 2]);

impl Fixed {
    const ONE: i64 = 1 << 32;

    pub(super) fn new(texels: DVec2) -> Self {
        Self((texels * Self::ONE as f64).as_i64vec2().into())
    }

    /// It wraps, since a sliver of a triangle can have steps of any size.
    #[inline(always)]
    pub(super) fn plus(self, step: Self) -> Self {
        Self([self.0[0].wrapping_add(step.0[0]), self.0[1].wrapping_add(step.0[1])])
    }

    #[inline(always)]
    fn rounded(self) -> Self {
        Self(self.plus(Self([Self::ONE / 2; 2])).0.map(|at| at & -Self::ONE))
    }

    #[inline(always)]
    fn whole(self) -> [i64; 2] {
        self.0.map(|at| at >> 32)
    }

    #[inline(always)]
    fn fraction(self) -> Vec2 {
        Vec2::from(self.0.map(|at| at as u32 as f32)) / Self::ONE as f32
    }
}
