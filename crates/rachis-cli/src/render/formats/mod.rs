//! One writer per kind of output.

mod apng;
mod contact;
pub mod gif;
mod palette;
mod sheet;

use super::film::Film;
use super::options::Format;
use crate::output::Outputs;
use anyhow::Result;
use std::path::Path;

/// Draws the film and adds its files to `outputs`.
pub fn write(film: &Film, format: Format, path: &Path, outputs: &mut Outputs) -> Result<()> {
    match format {
        Format::Still => film.develop(|image| image.encode_png(), |_, file| outputs.add(path, &file)),
        Format::Sequence => film.develop(
            |image| image.encode_png(),
            |number, file| outputs.add(&path.with_file_name(frame_name(path, number) + ".png"), &file),
        ),
        Format::Gif => outputs.add_with(path, |file| gif::write(film, file)),
        Format::Apng => outputs.add_with(path, |file| apng::write(film, file)),
        Format::Sheet => sheet::write(film, path, outputs),
        Format::Contact(_) => outputs.add(path, &contact::draw(film)?.encode_png()),
    }
}

/// It comes from the output's name, never from a name in the skeleton, so it cannot lead to another folder.
fn frame_name(output: &Path, number: usize) -> String {
    format!("{}-{number:04}", output.file_stem().unwrap_or_default().to_string_lossy())
}
