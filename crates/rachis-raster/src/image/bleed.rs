//! Bleed: the colour of the art, continued into the clear pixels around it.
//!
//! A GPU filters straight-alpha texels before it looks at their alpha, so a clear texel's colour shows at the edge
//! of the art.

use super::{Image, Rgba, alpha_bits};

/// How far colour spreads, in pixels: enough for three mipmap levels.
const REACH: usize = 8;
/// A channel that differs by more than this from the art's makes a fringe that can be seen.
const VISIBLE_DIFFERENCE: u8 = 48;
/// Bleed is missing when more than one in this many border pixels makes a fringe.
const FRINGE_RARITY: usize = 20;

impl Image {
    /// Whether the clear pixels beside the art differ from it enough to draw a fringe on a GPU.
    pub fn lacks_bleed(&self) -> bool {
        let border = self.border();
        let makes_fringe = |&&index: &&usize| {
            let mut art = self.neighbours(index).into_iter().map(|near| self.pixels[near]).filter(|pixel| pixel[3] > 0);
            art.all(|pixel| differs_visibly(pixel, self.pixels[index]))
        };
        border.iter().filter(makes_fringe).count() * FRINGE_RARITY > border.len()
    }

    /// Gives the clear pixels within eight of the art its nearest colour. Nothing that can be seen changes.
    pub fn bleed(&mut self) {
        let mut coloured: Vec<bool> = self.pixels.iter().map(|pixel| pixel[3] > 0).collect();
        let mut ring = self.border();
        for &index in &ring {
            // The faintest pixels have the least reliable colours.
            let source = self.neighbours(index).into_iter().max_by_key(|&near| self.pixels[near][3]).unwrap_or(index);
            self.copy_colour(source, index);
            coloured[index] = true;
        }
        for _ in 1..REACH {
            for source in std::mem::take(&mut ring) {
                for index in self.neighbours(source) {
                    if !std::mem::replace(&mut coloured[index], true) {
                        self.copy_colour(source, index);
                        ring.push(index);
                    }
                }
            }
        }
    }

    fn copy_colour(&mut self, source: usize, clear: usize) {
        let [red, green, blue, _] = self.pixels[source];
        self.pixels[clear] = [red, green, blue, 0];
    }

    /// The indices of the clear pixels that touch a visible one, diagonals included.
    fn border(&self) -> Vec<usize> {
        let width = self.width() as usize;
        let mut border = Vec::new();
        // Per column, the alpha of three rows combined, with an empty column at each end.
        let (mut columns, mut touching) = (vec![0; width + 2], vec![0; width]);
        for (y, row) in (0u32..).zip(self.rows()) {
            let (above, below) = (self.row(y.saturating_sub(1)), self.row((y + 1).min(self.height() - 1)));
            for (column, ((above, here), below)) in columns[1..].iter_mut().zip(above.iter().zip(row).zip(below)) {
                *column = alpha_bits(*above) | alpha_bits(*here) | alpha_bits(*below);
            }
            for (flag, (&pixel, [left, middle, right])) in
                touching.iter_mut().zip(row.iter().zip(columns.array_windows()))
            {
                *flag = u8::from((alpha_bits(pixel) == 0) & (left | middle | right != 0));
            }
            border.extend(memchr::memchr_iter(1, &touching).map(|x| y as usize * width + x));
        }
        border
    }

    /// The indices of the three by three pixels around one. At the image's edge, some come twice.
    #[inline]
    fn neighbours(&self, index: usize) -> [usize; 9] {
        let (width, x) = (self.width() as usize, index % self.width() as usize);
        let [left, right] = [usize::from(x > 0), usize::from(x + 1 < width)];
        let above = index.checked_sub(width).unwrap_or(index);
        let below = if index + width < self.pixels.len() { index + width } else { index };
        bytemuck::cast([above, index, below].map(|middle| [middle - left, middle, middle + right]))
    }
}

fn differs_visibly(a: Rgba, b: Rgba) -> bool {
    (0..3).any(|channel| a[channel].abs_diff(b[channel]) > VISIBLE_DIFFERENCE)
}
