//! Lays out labelled stills in a grid.

use crate::render::film::Film;
use anyhow::{Result, ensure};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use rachis_raster::Image;

const FONT: (FontWeight, RasterHeight) = (FontWeight::Regular, RasterHeight::Size16);
const LETTER_WIDTH: u32 = get_raster_width(FONT.0, FONT.1) as u32;
const LABEL_HEIGHT: u32 = FONT.1.val() as u32 + 2 * LABEL_MARGIN;
const LABEL_MARGIN: u32 = 2;
/// The grey behind a label, which makes it readable on any background.
const LABEL_GREY: u8 = 40;

/// Draws one cell for each of the film's scenes, in a grid that is about square.
pub fn draw(film: &Film) -> Result<Image> {
    let ([width, height], count) = (film.shot().size, film.len() as u32);
    let columns = f64::from(count).sqrt().ceil() as u32;
    let size = [columns * width, count.div_ceil(columns) * (height + LABEL_HEIGHT)];
    let max = Image::MAX_SIDE;
    ensure!(size[0].max(size[1]) <= max, "{count} cells do not fit on a sheet of {max}x{max} pixels; lower --size");
    let mut sheet = Image::filled(size, film.shot().background);
    film.develop(
        |picture| picture,
        |number, picture| {
            let [left, top] = [number as u32 % columns * width, number as u32 / columns * (height + LABEL_HEIGHT)];
            sheet.paste(&picture, [left, top]);
            sheet.paste(&label(&film.scenes[number].take.label, width), [left, top + height]);
            Ok(())
        },
    )?;
    Ok(sheet)
}

/// Centred text. A name that is too long loses its start, since folders come first and say least.
fn label(text: &str, width: u32) -> Image {
    let glyph = |letter| get_raster(letter, FONT.0, FONT.1);
    let glyphs: Vec<_> = text.chars().filter_map(|letter| glyph(letter).or_else(|| glyph('?'))).collect();
    let glyphs = &glyphs[glyphs.len().saturating_sub((width / LETTER_WIDTH) as usize)..];
    let left = (width - glyphs.len() as u32 * LETTER_WIDTH) / 2;
    let ink = |x: u32, y: u32| {
        let (x, y) = (x.checked_sub(left)?, y.checked_sub(LABEL_MARGIN)?);
        glyphs.get((x / LETTER_WIDTH) as usize)?.pixel((x % LETTER_WIDTH) as usize, y as usize)
    };
    Image::from_fn([width, LABEL_HEIGHT], |x, y| {
        let grey = ink(x, y).unwrap_or(0).saturating_add(LABEL_GREY);
        [grey, grey, grey, 255]
    })
}
