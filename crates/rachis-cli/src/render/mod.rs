//! `rachis render`: the options choose takes, a film frames and draws them, and a format writes the pictures.

mod film;
mod formats;
#[cfg(feature = "gpu")]
mod gpu;
mod options;
pub mod overlay;
mod renderer;
mod take;

pub use options::Render;

use crate::output::{self, Outputs};
use anyhow::Result;
use film::{Film, Scene};
use options::Format;
use serde::Serialize;
use std::fmt;
use std::path::PathBuf;

#[derive(Serialize)]
struct Report<'a> {
    files: Vec<PathBuf>,
    size: [u32; 2],
    frames: usize,
    takes: Vec<Framing<'a>>,
}

/// What one take shows, and where: a point of the skeleton lands at the pixel point x `scale` + `offset`.
#[derive(Serialize)]
struct Framing<'a> {
    skin: Option<&'a str>,
    animation: Option<&'a str>,
    time: f32,
    bounds: Option<[f32; 4]>,
    scale: [f32; 2],
    offset: [f32; 2],
}

impl Render {
    /// Runs the command.
    pub fn run(self) -> Result<()> {
        let format = self.format()?;
        let renderer = &*self.look.renderer.open(self.look.space())?;
        let mut export = self.source.read()?;
        let resource = export.load_with_images(renderer.needs_bleed())?;
        let takes = take::plan(&resource, &self.subject, format)?;
        let default_side = if matches!(format, Format::Sheet | Format::Contact(_)) { 256 } else { 512 };
        let size = self.look.size.unwrap_or([default_side; 2]);
        let film = Film::new(takes, size, &self.look, &rachis_raster::alpha_masks(&resource)?, renderer)?;

        let mut outputs = Outputs::sparing(&export.files);
        formats::write(&film, format, &self.output, &mut outputs)?;
        let takes = film.scenes.iter().map(Framing::of).collect::<Result<_>>()?;
        output::print(&Report { files: outputs.commit()?, size, frames: film.len(), takes }, self.json)
    }
}

impl<'a> Framing<'a> {
    fn of(Scene { take, art, shot }: &'a Scene) -> Result<Self> {
        Ok(Self {
            skin: take.instance.skeleton()?.skin().map(|skin| skin.name()),
            animation: take.animation.as_deref(),
            time: take.start,
            bounds: art.map(rachis::Bounds::to_array),
            scale: shot.style.transform.matrix2.diagonal().into(),
            offset: shot.style.transform.translation.into(),
        })
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files = match &self.files[..] {
            [first, _, .., last] => format!("{} to {}", first.display(), last.display()),
            few => Vec::from_iter(few.iter().map(|file| file.to_string_lossy())).join(" and "),
        };
        let ([width, height], plural) = (self.size, if self.frames == 1 { "" } else { "s" });
        writeln!(out, "wrote {files} ({} frame{plural} of {width}x{height})", self.frames)
    }
}
