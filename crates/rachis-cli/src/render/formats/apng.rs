//! Writes an animation as a looping APNG.

use crate::render::film::Film;
use anyhow::Result;
use std::io::Write;

/// Encodes every frame.
pub fn write(film: &Film, file: &mut dyn Write) -> Result<()> {
    const FOR_EVER: u32 = 0;
    let [width, height] = film.shot().size;
    let mut encoder = png::Encoder::new(file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_animated(film.len() as u32, FOR_EVER)?;
    let mut writer = encoder.write_header()?;
    film.develop(
        |image| image,
        |number, image| {
            writer.set_frame_delay(film.delay(number, 1000.0), 1000)?;
            Ok(writer.write_image_data(image.bytes())?)
        },
    )?;
    Ok(writer.finish()?)
}
