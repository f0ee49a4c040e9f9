//! Recognises premultiplied alpha, and undoes it.

use super::{Image, Rgba};
use fearless_simd::{Level, dispatch};

/// How far rounding and lossy compression may lift a premultiplied colour above its alpha.
const TOLERANCE: u8 = 2;
/// Fewer darkened edge pixels than this could be the artist's own.
const MIN_DARKENED: usize = 8;
/// Darkened pixels must outnumber too-bright ones this many times.
const MAJORITY: usize = 50;

impl Image {
    /// Whether the pixels show premultiplied alpha, which atlases before 4.0 do not declare.
    ///
    /// A premultiplied colour is never brighter than its alpha, but neither is that of opaque or black art. So
    /// the image must also have soft edges that darken as they fade.
    pub fn looks_premultiplied(&self) -> bool {
        let [too_bright, faint] = dispatch!(Level::new(), _simd => self.count_too_bright_and_faint());
        let needed = MIN_DARKENED.max(too_bright.saturating_mul(MAJORITY));
        // A pixel has four neighbours, so this settles most straight images without a search.
        if needed / 4 > faint {
            return false;
        }
        let across = self.pixels.iter().zip(&self.pixels[1..]);
        let down = self.pixels.iter().zip(&self.pixels[self.width() as usize..]);
        let mut darkened = across.chain(down).filter(|&(&a, &b)| is_darkened(a, b) || is_darkened(b, a));
        darkened.nth(needed - 1).is_some()
    }

    /// Channels are taken from whole words, and counted in 32 bits, which lets the loop be vectorised.
    #[inline(always)]
    fn count_too_bright_and_faint(&self) -> [usize; 2] {
        let mut totals = [0; 2];
        for pixels in self.pixels.chunks(1 << 16) {
            let (mut too_bright, mut faint) = (0u32, 0u32);
            for &pixel in pixels {
                let word = u32::from_le_bytes(pixel);
                let (brightness, alpha) = ((word & 255).max(word >> 8 & 255).max(word >> 16 & 255), word >> 24);
                too_bright += u32::from(brightness > alpha + u32::from(TOLERANCE));
                faint += u32::from((1..255).contains(&alpha));
            }
            totals = [totals[0] + too_bright as usize, totals[1] + faint as usize];
        }
        totals
    }

    /// Divides each colour by its alpha. Spine's packer multiplies sRGB values, so no decoding is involved.
    pub fn unpremultiply(&mut self) {
        for [color @ .., alpha] in self.pixels.iter_mut().filter(|pixel| (1..255).contains(&pixel[3])) {
            let alpha = u32::from(*alpha);
            *color = color.map(|channel| ((u32::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
        }
    }
}

fn brightness([red, green, blue, _]: Rgba) -> u8 {
    red.max(green).max(blue)
}

fn exceeds(pixel: Rgba, alpha: u8) -> bool {
    brightness(pixel).saturating_sub(TOLERANCE) > alpha
}

/// Whether `faint` is coloured, yet within an alpha that the colour of its neighbour would exceed.
fn is_darkened(faint: Rgba, neighbour: Rgba) -> bool {
    faint[3] < neighbour[3] && brightness(faint) > 0 && !exceeds(faint, faint[3]) && exceeds(neighbour, faint[3])
}
