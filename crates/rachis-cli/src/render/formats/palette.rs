//! Reduces pictures to the 255 colours and one transparent index of a GIF.

use quantette::color_map::{IndexedColorMap, NearestNeighborColorMap};
use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerU8x3, WuU8x3};
use quantette::{PaletteBuf, PaletteSize};
use rachis_raster::{Image, Rgba};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// The index of a pixel that shows what is beneath it.
pub const TRANSPARENT: u8 = 255;
/// A GIF has no partial alpha: pixels under this become transparent, and the rest opaque.
const MIN_ALPHA: u8 = 128;
/// The most pixels of one picture that a palette is chosen from.
const SAMPLE_PIXELS: usize = 1 << 16;

/// One palette for a whole animation, so that colours do not flicker.
pub struct Palette {
    nearest: NearestNeighborColorMap<Srgb<u8>, u8, 3>,
    /// For each 24-bit colour, its index plus one, or 0 until it is first met.
    known: Vec<AtomicU8>,
}

impl Palette {
    /// Some of the colours that a picture will show.
    pub fn sample(image: &Image) -> Vec<Srgb<u8>> {
        let pixels = image.pixels().iter().step_by(image.pixels().len().div_ceil(SAMPLE_PIXELS) | 1);
        pixels.filter_map(|&pixel| opaque(pixel)).collect()
    }

    /// Chooses the colours that best stand for the samples.
    pub fn new(samples: &[Srgb<u8>]) -> Self {
        let colors = match WuU8x3::run_slice(samples, BinnerU8x3::<32, 32, 32>::new()) {
            Ok(histogram) => histogram.palette(PaletteSize::from_u8_clamped(TRANSPARENT)),
            Err(_no_samples) => PaletteBuf::from_array([Srgb::new(0, 0, 0)]),
        };
        let known = std::iter::repeat_with(AtomicU8::default).take(1 << 24).collect();
        Self { nearest: NearestNeighborColorMap::new(colors), known }
    }

    /// Red, green and blue for all 256 indices.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes: Vec<u8> = self.nearest.palette().iter().flat_map(|&color| <[u8; 3]>::from(color)).collect();
        bytes.resize(256 * 3, 0);
        bytes
    }

    /// Each pixel's index.
    pub fn indices(&self, image: &Image) -> Vec<u8> {
        /// A run of so many equal pixels, as in a background, is looked up once.
        const RUN: usize = 16;
        let index = |&pixel: &Rgba| opaque(pixel).map_or(TRANSPARENT, |color| self.index_of(color));
        let (mut indices, (runs, rest)) = (Vec::with_capacity(image.pixels().len()), image.pixels().as_chunks::<RUN>());
        for run in runs {
            if run.iter().fold(true, |same, &pixel| same & (u32::from_ne_bytes(pixel) == u32::from_ne_bytes(run[0]))) {
                indices.extend([index(&run[0]); RUN]);
            } else {
                indices.extend(run.iter().map(index));
            }
        }
        indices.extend(rest.iter().map(index));
        indices
    }

    fn index_of(&self, color: Srgb<u8>) -> u8 {
        let known = &self.known[u32::from_be_bytes([0, color.red, color.green, color.blue]) as usize];
        known.load(Relaxed).checked_sub(1).unwrap_or_else(|| {
            let index = self.nearest.palette_index(&color);
            known.store(index + 1, Relaxed);
            index
        })
    }
}

fn opaque([red, green, blue, alpha]: Rgba) -> Option<Srgb<u8>> {
    (alpha >= MIN_ALPHA).then(|| Srgb::new(red, green, blue))
}
