//! Parsers for the values of options.

use anyhow::{Context, Result, ensure};
use rachis::Bounds;
use rachis_raster::{Image, Rgba};
use std::ops::RangeInclusive;

/// A width and a height.
pub type Size<T> = [T; 2];

/// A parser of numbers within a range.
pub fn within(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.with_context(|| format!("it must be a number from {} to {}", range.start(), range.end()))
    }
}

fn size<T: Copy>(text: &str, side: impl Fn(&str) -> Result<T>) -> Result<Size<T>> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Ok([side(width)?, side(height)?])
}

/// `640x480`, or `512` for a square.
pub fn picture_size(text: &str) -> Result<Size<u32>> {
    size(text, |side| {
        let side = side.trim().parse().ok().filter(|side| (1..=Image::MAX_SIDE).contains(side));
        side.with_context(|| format!("write it like 640x480 or 512, with sides from 1 to {}", Image::MAX_SIDE))
    })
}

/// The same in any unit.
pub fn frame_size(text: &str) -> Result<Size<f32>> {
    size(text, within(0.000_001..=1e9))
}

/// Any CSS colour, with or without the `#` of the hexadecimal forms.
pub fn color(text: &str) -> Result<Rgba> {
    Ok(csscolorparser::parse(text).context("write it like white, 203040 or '#20304080'")?.to_rgba8())
}

/// `MIN_X,MIN_Y,MAX_X,MAX_Y`.
pub fn rectangle(text: &str) -> Result<Bounds> {
    let numbers = text.split(',').map(within(-1e9..=1e9)).collect::<Result<Vec<_>>>()?;
    ensure!(numbers.len() == 4, "it must be four numbers, such as -200,0,200,400");
    Bounds::new([numbers[0], numbers[1]], [numbers[2], numbers[3]]).context("each maximum must be above its minimum")
}
