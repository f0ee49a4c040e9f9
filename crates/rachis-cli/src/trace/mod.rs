//! `rachis trace`: plays a scripted scenario and prints poses.

mod sample;
mod scenario;

use anyhow::{Context, Result};
use rachis::{Geometry, Runtime};
use scenario::{Scenario, Step};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Plays a scripted scenario, and prints bones, geometry and callbacks as JSON Lines. Opens no images.
#[derive(clap::Args)]
pub struct Trace {
    /// A JSON file that names a skeleton and an atlas, and lists the steps to play.
    scenario: PathBuf,
}

impl Trace {
    pub fn run(self) -> Result<()> {
        let text = read_text(&self.scenario)?;
        let scenario: Scenario = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .with_context(|| format!("{} is not a scenario", self.scenario.display()))?;
        let [skeleton, atlas] =
            [&scenario.skeleton, &scenario.atlas].map(|path| self.scenario.with_file_name("").join(path));
        let bytes = std::fs::read(&skeleton).with_context(|| format!("cannot read {}", skeleton.display()))?;
        let resource = (Runtime::all().loader().scale(scenario.scale.unwrap_or(1.0)))
            .load_geometry_only(&bytes, &read_text(&atlas)?)
            .with_context(|| format!("cannot load {}", skeleton.display()))?;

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
        Ok(std::io::stdout().write_all(&lines)?)
    }
}

fn read_text(path: &Path) -> Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}
