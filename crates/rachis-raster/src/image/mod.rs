//! Pictures in memory, and what can be learnt from or done to their pixels.

mod bleed;
mod codec;
mod premultiplied;

pub use codec::ImageError;

use std::fmt;

/// Red, green and blue in sRGB, then straight alpha.
pub type Rgba = [u8; 4];

/// A picture of at least one pixel: straight-alpha sRGB, in rows from the top.
///
/// This is the image that the renderers expect a [`rachis::Texture`] to carry.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    size: [u32; 2],
    pixels: Vec<Rgba>,
}

/// A rectangle of whole pixels, with y down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelRect {
    /// The top left pixel.
    pub origin: [u32; 2],
    /// The width and height.
    pub size: [u32; 2],
}

impl Image {
    /// Wraps pixels. None if there are none, or not width times height of them.
    pub fn new(size: [u32; 2], pixels: Vec<Rgba>) -> Option<Self> {
        let fits = !pixels.is_empty() && u64::from(size[0]) * u64::from(size[1]) == pixels.len() as u64;
        fits.then_some(Self { size, pixels })
    }

    /// Makes an image by asking for the pixel at each x and y.
    ///
    /// # Panics
    /// A side is 0.
    pub fn from_fn(size: [u32; 2], mut pixel: impl FnMut(u32, u32) -> Rgba) -> Self {
        let mut pixels = Vec::with_capacity(size[0] as usize * size[1] as usize);
        for y in 0..size[1] {
            pixels.extend((0..size[0]).map(|x| pixel(x, y)));
        }
        Self::new(size, pixels).expect("an image has at least one pixel")
    }

    /// Makes an image of one colour.
    ///
    /// # Panics
    /// A side is 0.
    pub fn filled(size: [u32; 2], color: Rgba) -> Self {
        Self::new(size, vec![color; size[0] as usize * size[1] as usize]).expect("an image has at least one pixel")
    }

    /// The width and height, in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The width, in pixels.
    pub fn width(&self) -> u32 {
        self.size[0]
    }

    /// The height, in pixels.
    pub fn height(&self) -> u32 {
        self.size[1]
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> &[Rgba] {
        &self.pixels
    }

    pub(crate) fn pixels_mut(&mut self) -> &mut [Rgba] {
        &mut self.pixels
    }

    /// The pixels as four bytes each, with no padding: what a GPU upload takes.
    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// One pixel.
    ///
    /// # Panics
    /// It lies outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Rgba {
        self.row(y)[x as usize]
    }

    /// The rows, from the top.
    pub fn rows(&self) -> std::slice::ChunksExact<'_, Rgba> {
        self.pixels.chunks_exact(self.width() as usize)
    }

    fn row(&self, y: u32) -> &[Rgba] {
        let width = self.width() as usize;
        &self.pixels[y as usize * width..][..width]
    }

    /// A copy of one rectangle. None if it is empty or reaches outside the image.
    pub fn crop(&self, rect: PixelRect) -> Option<Self> {
        let ([left, top], [width, height]) = (rect.origin, rect.size);
        let inside = left.checked_add(width)? <= self.width() && top.checked_add(height)? <= self.height();
        let rows = inside.then_some(top..top + height)?.map(|y| &self.row(y)[left as usize..][..width as usize]);
        Self::new(rect.size, Vec::from_iter(rows).concat())
    }

    /// Replaces pixels with those of `other`, whose top left corner goes to `origin`. What overhangs is left out.
    pub fn paste(&mut self, other: &Self, origin: [u32; 2]) {
        let (width, left) = (self.width() as usize, origin[0].min(self.width()) as usize);
        let length = (width - left).min(other.width() as usize);
        for (target, source) in self.pixels.chunks_exact_mut(width).skip(origin[1] as usize).zip(other.rows()) {
            target[left..][..length].copy_from_slice(&source[..length]);
        }
    }

    /// The smallest rectangle around the pixels whose alpha is above `threshold`. None if there are none.
    pub fn opaque_rect(&self, threshold: u8) -> Option<PixelRect> {
        /// Pixels that are passed over together, in a loop that can be vectorised.
        const RUN: usize = 32;
        let opaque = |pixel: &Rgba| alpha_bits(*pixel) > u32::from(threshold);
        let any_opaque = |run: &[Rgba]| run.iter().fold(false, |any, pixel| any | opaque(pixel));
        let spans = self.rows().enumerate().filter_map(|(y, row)| {
            let start = row.chunks(RUN).position(any_opaque)? * RUN;
            let end = row.len() - row.rchunks(RUN).position(any_opaque)? * RUN;
            let (left, right) = (start + row[start..].iter().position(opaque)?, row[..end].iter().rposition(opaque)?);
            Some([left, y, right, y].map(|edge| edge as u32))
        });
        let [left, top, right, bottom] =
            spans.reduce(|all, row| [all[0].min(row[0]), all[1], all[2].max(row[2]), row[3]])?;
        Some(PixelRect { origin: [left, top], size: [right - left + 1, bottom - top + 1] })
    }

    /// A copy of [`opaque_rect`](Self::opaque_rect). Trim a sprite before fitting it, or its padding is fitted too.
    pub fn trimmed(&self, threshold: u8) -> Option<Self> {
        self.crop(self.opaque_rect(threshold)?)
    }
}

/// Alpha taken from the whole word, which lets a loop over pixels be vectorised.
fn alpha_bits(pixel: Rgba) -> u32 {
    u32::from_le_bytes(pixel) >> 24
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Image({}x{})", self.width(), self.height())
    }
}
