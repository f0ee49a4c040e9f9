//! Writes an animation as a looping GIF.

use super::palette::{Palette, TRANSPARENT};
use crate::render::film::Film;
use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rayon::prelude::*;
use std::io::Write;

/// Delays are hundredths of a second, and browsers slow down any under two.
pub const MAX_FPS: f32 = 50.0;
/// How many frames, spread over the animation, the palette is chosen from.
const PALETTE_FRAMES: usize = 8;

/// Encodes every frame.
pub fn write(film: &Film, file: &mut dyn Write) -> Result<()> {
    let (mut drawn, mut samples) = (Vec::new(), Vec::new());
    let stride = film.len().div_ceil(PALETTE_FRAMES);
    film.develop_some(
        |number| number % stride == 0,
        |image| (Palette::sample(&image), image),
        |number, (colors, image)| {
            samples.extend(colors);
            drawn.push((number, image));
            Ok(())
        },
    )?;
    let palette = Palette::new(&samples);
    let drawn: Vec<_> = drawn.into_par_iter().map(|(number, image)| (number, palette.indices(&image))).collect();

    let (mut writer, mut drawn) = (Writer::new(film, &palette, file)?, drawn.into_iter().peekable());
    film.develop_some(
        |number| number % stride != 0,
        |image| palette.indices(&image),
        |number, indices| {
            if let Some((earlier, indices)) = drawn.next_if(|&(earlier, _)| earlier < number) {
                writer.add(earlier, indices)?;
            }
            writer.add(number, indices)
        },
    )?;
    drawn.try_for_each(|(number, indices)| writer.add(number, indices))?;
    writer.flush()?;
    writer.encoder.into_inner()?;
    Ok(())
}

/// Takes the frames in order, and compresses several at once.
struct Writer<'a> {
    film: &'a Film<'a>,
    encoder: Encoder<&'a mut dyn Write>,
    /// On an opaque background, the indices so far: a frame can leave unchanged pixels alone. Otherwise each frame
    /// must start from nothing.
    shown: Option<Vec<u8>>,
    waiting: Vec<Frame<'static>>,
}

impl<'a> Writer<'a> {
    fn new(film: &'a Film, palette: &Palette, file: &'a mut dyn Write) -> Result<Self> {
        let [width, height] = film.shot().size;
        let mut encoder = Encoder::new(file, width as u16, height as u16, &palette.bytes())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let shown = (film.shot().background[3] == 255).then(|| vec![TRANSPARENT; (width * height) as usize]);
        Ok(Self { film, encoder, shown, waiting: Vec::new() })
    }

    fn add(&mut self, number: usize, mut indices: Vec<u8>) -> Result<()> {
        self.shown.iter_mut().for_each(|shown| keep_changes(&mut indices, shown));
        let dispose = if self.shown.is_some() { DisposalMethod::Keep } else { DisposalMethod::Background };
        let [width, height] = self.film.shot().size.map(|side| side as u16);
        let whole = Frame::from_indexed_pixels(width, height, indices, Some(TRANSPARENT));
        // Some decoders give a colour to what the first frame leaves out.
        let frame = if number == 0 { whole } else { trimmed(&whole) };
        self.waiting.push(Frame { delay: self.film.delay(number, 100.0).max(2), dispose, ..frame });
        if self.waiting.len() < self.film.batch_size() { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> Result<()> {
        self.waiting.par_iter_mut().for_each(Frame::make_lzw_pre_encoded);
        Ok(self.waiting.drain(..).try_for_each(|frame| self.encoder.write_lzw_pre_encoded_frame(&frame))?)
    }
}

/// A frame without its transparent margin, but of at least one pixel.
fn trimmed(whole: &Frame) -> Frame<'static> {
    let rows = Vec::from_iter(whole.buffer.chunks_exact(whole.width.into()));
    // No index is higher than the transparent one, so the least of a row or a column tells whether it shows.
    let mut columns = vec![TRANSPARENT; whole.width.into()];
    for row in &rows {
        columns.iter_mut().zip(*row).for_each(|(least, &index)| *least = index.min(*least));
    }
    let shown = |least: &[u8]| {
        let shows = |&index: &u8| index != TRANSPARENT;
        least.iter().position(shows).unwrap_or(0)..least.iter().rposition(shows).unwrap_or(0) + 1
    };
    let least_of_rows = Vec::from_iter(rows.iter().map(|row| row.iter().copied().fold(TRANSPARENT, u8::min)));
    let (across, down) = (shown(&columns), shown(&least_of_rows));
    let indices = Vec::from_iter(rows[down.clone()].iter().map(|row| &row[across.clone()])).concat();
    let frame = Frame::from_indexed_pixels(across.len() as u16, down.len() as u16, indices, Some(TRANSPARENT));
    Frame { left: across.start as u16, top: down.start as u16, ..frame }
}

/// Makes transparent the pixels that are already shown, and records the others.
fn keep_changes(indices: &mut [u8], shown: &mut [u8]) {
    for (index, shown) in indices.iter_mut().zip(shown) {
        let before = std::mem::replace(shown, *index);
        *index = if before == *index { TRANSPARENT } else { *index };
    }
}
