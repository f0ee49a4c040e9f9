//! Reads filtered colours from an image.

use super::color::Decoder;
use crate::{Image, Rgba};
use rachis::atlas::{Page, Sampling};
use rachis::glam::{Vec2, Vec4};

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
    pub(super) fn sample(&self, point: Vec2) -> Option<Vec4> {
        let (texels, fraction) = self.inner_block(point).unwrap_or_else(|| self.edge_block(point));
        let alphas = texels.map(|texel| texel[3]);
        if alphas == [0; 4] {
            return None;
        }
        let Vec2 { x, y } = if self.sampling == Sampling::Nearest { (fraction + 0.5).floor() } else { fraction };
        let nearness = Vec4::new(1.0 - x, x, 1.0 - x, x) * Vec4::new(1.0 - y, 1.0 - y, y, y);
        let weights = nearness * Vec4::from(alphas.map(f32::from)) * (1.0 / 255.0);
        let color = |corner: usize| self.decoder.opaque(texels[corner]) * weights[corner];
        Some((color(0) + color(1)) + (color(2) + color(3)))
    }

    /// The two by two texels around a point and its place among them, if all lie inside the image.
    #[inline(always)]
    fn inner_block(&self, point: Vec2) -> Option<([Rgba; 4], Vec2)> {
        let [width, height] = self.size;
        let corner = point.as_ivec2();
        let (x, y) = (corner.x as usize, corner.y as usize);
        if !(point.x >= 0.0 && point.y >= 0.0 && x < width - 1 && y < height - 1) {
            return None;
        }
        let block = self.pixels.get(y * width + x..)?;
        let (upper, lower) = (block.first_chunk::<2>()?, block.get(width..)?.first_chunk::<2>()?);
        Some(([upper[0], upper[1], lower[0], lower[1]], point - corner.as_vec2()))
    }

    /// The same for any point, clamping or repeating at the image's edges.
    #[cold]
    fn edge_block(&self, point: Vec2) -> ([Rgba; 4], Vec2) {
        let corner = point.floor();
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let length = self.size[axis] as i64;
            let wrap = |at: i64| if self.repeat[axis] { at.rem_euclid(length) } else { at.clamp(0, length - 1) };
            [0, 1].map(|step| wrap(i64::from(corner[axis] as i32) + step) as usize)
        });
        let places = [(left, top), (right, top), (left, bottom), (right, bottom)];
        (places.map(|(x, y)| self.pixels[y * self.size[0] + x]), point - corner)
    }
}
