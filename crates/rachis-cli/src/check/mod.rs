//! `rachis check`.

mod parts;
mod upload;

use crate::output;
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rachis::formats::Version;
use rachis_raster::{Limits, Severity};
use rayon::prelude::*;
use serde::Serialize;
use std::fmt;
use upload::Upload;

/// Checks exports as an upload gate would
///
/// It decodes every page, wears every skin and plays every animation. It exits with 1 if it finds an error.
#[derive(clap::Args)]
pub struct Check {
    /// Skeletons, atlases or folders. A skeleton is checked with the atlases named here, else with the one beside it
    #[arg(required = true)]
    paths: Vec<String>,
    /// The Spine versions allowed, such as 4.1,4.2 [default: 3.8 to 4.3]
    #[arg(long, value_delimiter = ',', value_parser = |tag: &str| Version::of_tag(tag).ok_or("write it like 4.2"))]
    versions: Option<Vec<Version>>,
    /// The most bytes in a skeleton, its atlas and its pages together
    #[arg(long, value_name = "BYTES")]
    max_bytes: Option<usize>,
    /// The longest side of a page
    #[arg(long, value_name = "PIXELS", default_value_t = Limits::default().max_page_side)]
    max_page_size: u32,
    /// The most vertices in a frame
    #[arg(long, value_name = "COUNT")]
    max_vertices: Option<usize>,
    /// The most batches (draw calls) in a frame
    #[arg(long, value_name = "COUNT")]
    max_batches: Option<usize>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    passed: bool,
    errors: usize,
    warnings: usize,
    #[serde(flatten)]
    details: rachis_raster::Report,
}

impl Check {
    /// Runs the command.
    pub fn run(self) -> Result<()> {
        let (limits, progress) = (self.limits(), ProgressBar::new(0));
        let reports: Vec<_> =
            Upload::all(&self.paths).par_iter().map(|upload| upload.check(&limits, &progress)).collect();
        progress.finish_and_clear();
        let mut details = rachis_raster::Report::default();
        details.extend(reports);
        let [errors, warnings] = [Severity::Error, Severity::Warning].map(|severity| details.count(severity));
        let report = Report { passed: details.passes(self.strict), errors, warnings, details };
        output::print(&report, self.json)?;
        ensure!(report.passed, "the check failed");
        Ok(())
    }

    fn limits(&self) -> Limits {
        let default = Limits::default();
        Limits {
            versions: self.versions.clone().unwrap_or(default.versions),
            max_bytes: self.max_bytes.unwrap_or(default.max_bytes),
            max_page_side: self.max_page_size,
            max_vertices: self.max_vertices.unwrap_or(default.max_vertices),
            max_batches: self.max_batches.unwrap_or(default.max_batches),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.details.findings.iter().try_for_each(|finding| writeln!(out, "{finding}"))?;
        let skeletons = &self.details.skeletons;
        let usable = skeletons.iter().filter(|skeleton| skeleton.usable).count();
        writeln!(
            out,
            "skeletons: {} ({usable} usable), errors: {}, warnings: {}",
            skeletons.len(),
            self.errors,
            self.warnings
        )
    }
}
