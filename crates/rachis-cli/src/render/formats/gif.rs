//! Writes an animation as a looping GIF.

use super::palette::{Palette, TRANSPARENT};
use crate::render::film::Film;
use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use std::io::Write;

/// Delays are hundredths of a second, and browsers slow down any under two.
pub const MAX_FPS: f32 = 50.0;
/// How many frames, spread over the animation, the palette is chosen from.
const PALETTE_FRAMES: usize = 8;

/// Encodes every frame.
pub fn write(film: &Film, file: &mut dyn Write) -> Result<()> {
    let mut samples = Vec::new();
    let stride = film.len().div_ceil(PALETTE_FRAMES);
    film.develop_every(
        stride,
        |image| Palette::sample(&image),
        |_, colors| {
            samples.extend(colors);
            Ok(())
        },
    )?;
    let palette = Palette::new(&samples);

    let [width, height] = film.shot().size.map(|side| side as u16);
    let mut encoder = Encoder::new(file, width, height, &palette.bytes())?;
    encoder.set_repeat(Repeat::Infinite)?;
    // On an opaque background a frame can leave unchanged pixels alone. Otherwise it must start from nothing.
    let opaque = film.shot().background[3] == 255;
    let dispose = if opaque { DisposalMethod::Keep } else { DisposalMethod::Background };
    let mut shown = vec![TRANSPARENT; usize::from(width) * usize::from(height)];
    film.develop(
        |image| palette.indices(&image),
        |number, mut indices| {
            if opaque {
                keep_changes(&mut indices, &mut shown);
            }
            let frame = Frame::from_indexed_pixels(width, height, indices, Some(TRANSPARENT));
            let delay = film.delay(number, 100.0).max(2);
            Ok(encoder.write_frame(&Frame { delay, dispose, ..frame })?)
        },
    )?;
    encoder.into_inner()?;
    Ok(())
}

/// Makes transparent the pixels that are already shown, and records the others.
fn keep_changes(indices: &mut [u8], shown: &mut [u8]) {
    for (index, shown) in indices.iter_mut().zip(shown) {
        let before = std::mem::replace(shown, *index);
        *index = if before == *index { TRANSPARENT } else { *index };
    }
}
