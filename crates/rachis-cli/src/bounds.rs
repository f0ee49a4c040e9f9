//! `rachis bounds`.

use crate::input::{Source, dressed};
use crate::output;
use crate::values::{self, Size};
use anyhow::Result;
use rachis::{Frame, Instance, Measure, Resource};
use serde::Serialize;
use std::fmt;

/// Measures the visible art, and works out how to fit it into a frame
///
/// Bounds are in skeleton units, with y up. They hold what regions and meshes draw, after clipping. If the setup pose
/// shows nothing, the command lists the skins or animations that would.
#[derive(clap::Args)]
pub struct Bounds {
    #[command(flatten)]
    source: Source,
    /// A skin to wear; several are combined, and later ones win
    #[arg(long = "skin", value_name = "NAME")]
    skins: Vec<String>,
    /// Measure the whole of this animation instead of the setup pose
    #[arg(long, value_name = "NAME")]
    animation: Option<String>,
    /// Leave out the images' transparent padding, for which the pages are opened
    #[arg(long)]
    tight: bool,
    /// Also give the scale and offset that fit the art into a frame centred on the origin, such as 120 or 160x90
    #[arg(long, value_name = "SIZE", value_parser = values::frame_size)]
    fit: Option<Size<f32>>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    bounds: Option<[f32; 4]>,
    source: Option<&'static str>,
    #[serde(flatten)]
    fit: Option<Fit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    would_show: Option<Alternatives>,
}

#[derive(Serialize)]
struct Fit {
    scale: f32,
    offset: [f32; 2],
}

/// What shows something, when what was asked for does not.
#[derive(Serialize)]
struct Alternatives {
    skins: Vec<String>,
    animations: Vec<String>,
}

impl Bounds {
    /// Runs the command.
    pub fn run(self) -> Result<()> {
        let mut export = self.source.read()?;
        let resource = if self.tight { export.load_with_images(false) } else { export.load_geometry_only(1.0) }?;
        let masks = self.tight.then(|| rachis_raster::alpha_masks(&resource)).transpose()?;
        let refine = |measure| masks.iter().fold(measure, Measure::tight);
        let (subject, source) = match &self.animation {
            Some(animation) => (Measure::animation(animation), rachis::Source::Animation),
            None => (Measure::setup(), rachis::Source::Setup),
        };
        let instance = dressed(&resource, &self.skins)?;
        let bounds = instance.bounds(refine(subject))?;
        let placement = |size| bounds.map(|bounds| bounds.fit(Frame::new(size))).unwrap_or_default();
        let report = Report {
            bounds: bounds.map(rachis::Bounds::to_array),
            source: bounds.map(|_| source.name()),
            fit: self.fit.map(placement).map(|placed| Fit { scale: placed.scale.x, offset: placed.offset.into() }),
            would_show: bounds.is_none().then(|| Alternatives::find(&resource, &instance, subject, refine)),
        };
        output::print(&report, self.json)
    }
}

impl Alternatives {
    fn find<'a>(
        resource: &'a Resource,
        instance: &Instance,
        subject: Measure<'a>,
        refine: impl Fn(Measure<'a>) -> Measure<'a>,
    ) -> Self {
        let shows = |measure| matches!(instance.bounds(refine(measure)), Ok(Some(_)));
        let skins = resource.skin_names().filter(|&skin| shows(subject.skin(skin)));
        let animations = resource.animations().filter(|animation| shows(Measure::animation(animation.id)));
        Self {
            skins: skins.map(str::to_owned).collect(),
            animations: animations.map(|animation| animation.name.to_owned()).collect(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bounds.zip(self.source) {
            Some(([left, bottom, right, top], source)) => {
                writeln!(out, "bounds  x {left:.2} to {right:.2}, y {bottom:.2} to {top:.2}")?;
                writeln!(out, "size    {:.2} x {:.2}\nsource  {source}", right - left, top - bottom)?;
            }
            None => writeln!(out, "bounds  none: nothing is visible")?,
        }
        if let Some(Fit { scale, offset: [x, y] }) = self.fit {
            writeln!(out, "scale   {scale}\noffset  {x:.2}, {y:.2}")?;
        }
        let Some(Alternatives { skins, animations }) = &self.would_show else { return Ok(()) };
        for (option, names) in [("--skin", skins), ("--animation", animations)] {
            if !names.is_empty() {
                writeln!(out, "something shows with {option}: {}", names.join(", "))?;
            }
        }
        Ok(())
    }
}
