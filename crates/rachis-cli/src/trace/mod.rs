//! `rachis trace`: plays a scripted scenario and prints poses.

mod sample;
mod scenario;

use crate::input::{FileSet, Source, folder_of};
use crate::output;
use anyhow::{Context, Result};
use rachis::Geometry;
use scenario::{Scenario, Step};
use std::path::Path;

/// Plays a scripted scenario, and prints bones, geometry and callbacks as JSON Lines. Opens no images.
#[derive(clap::Args)]
pub struct Trace {
    /// A JSON file that names a skeleton and an atlas, and lists the steps to play.
    scenario: String,
}

impl Trace {
    pub fn run(self) -> Result<()> {
        let mut files = FileSet::default();
        let text = files.read(&self.scenario)?;
        let scenario: Scenario = serde_json::from_slice(text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text))
            .with_context(|| format!("{} is not a scenario", self.scenario))?;
        let folder = Path::new(folder_of(&self.scenario));
        let [skeleton, atlas] =
            [&scenario.skeleton, &scenario.atlas].map(|path| folder.join(path).display().to_string());
        let export = Source { skeleton, atlas: Some(atlas), ..Source::default() }.read()?;
        let resource = export.load_geometry_only(scenario.scale.unwrap_or(1.0))?;

        let (mut instance, mut geometry) = (resource.instantiate(), Geometry::default());
        instance.record_notices(true);
        // Nothing is printed unless every step succeeds.
        let mut lines = Vec::new();
        for (number, step) in scenario.steps.iter().enumerate() {
            step.play(&resource, &mut instance).with_context(|| format!("steps[{number}] failed"))?;
            if matches!(step, Step::Sample) {
                sample::write(&mut instance, &mut geometry, &mut lines)?;
            }
        }
        output::print_bytes(&lines)
    }
}
