//! `rachis check`.

use crate::input::{FileSet, atlases_beside, folder_of};
use crate::output;
use anyhow::{Result, ensure};
use rachis::files;
use rachis::formats::{Version, sniff};
use rachis_raster::{Code, Finding, Limits, Severity};
use rayon::prelude::*;
use serde::Serialize;
use std::io::Read;
use std::path::Path;
use std::{fmt, fs};
use walkdir::WalkDir;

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
        let limits = self.limits();
        let reports: Vec<_> = groups(&self.paths).par_iter().map(|paths| Upload::read(paths).check(&limits)).collect();
        let mut details = rachis_raster::Report::default();
        for report in reports {
            details.skeletons.extend(report.skeletons);
            details.findings.extend(report.findings);
        }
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

/// Splits the arguments into uploads, so that a skeleton never takes the atlas of an unrelated one. Each folder is
/// one. Files go with the others of their folder or, once an atlas is named, all together.
fn groups(paths: &[String]) -> Vec<Vec<&str>> {
    let (folders, mut named): (Vec<_>, Vec<_>) =
        paths.iter().map(String::as_str).partition(|path| Path::new(path).is_dir());
    let together = named.iter().any(|path| files::is_atlas_name(path));
    named.sort_by_key(|path| folder_of(path));
    let named = named.chunk_by(|a, b| together || folder_of(a) == folder_of(b));
    folders.chunks(1).chain(named).map(<[_]>::to_vec).collect()
}

/// Files that are checked together, and the problems met in reading them.
#[derive(Default)]
struct Upload {
    name: String,
    files: FileSet,
    findings: Vec<Finding>,
}

impl Upload {
    fn read(paths: &[&str]) -> Self {
        let mut upload = Self { name: paths[0].to_owned(), ..Self::default() };
        let atlas_named = paths.iter().any(|path| files::is_atlas_name(path));
        for &path in paths {
            if Path::new(path).is_dir() {
                upload.add_folder(path);
            } else if upload.add(path) && !atlas_named {
                upload.add_atlas_of(path);
            }
        }
        upload
    }

    fn add_folder(&mut self, folder: &str) {
        for entry in WalkDir::new(folder).into_iter().filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry)) {
            match entry {
                Ok(entry) if is_relevant(entry.path()) => _ = self.add(&entry.path().to_string_lossy()),
                Ok(_) => {}
                Err(error) => self.findings.push(Finding::new(Code::Unreadable, folder, error)),
            }
        }
    }

    /// Adds a file and, for an atlas, those of its pages that exist. The check itself reports the others.
    fn add(&mut self, path: &str) -> bool {
        if let Err(error) = self.files.read(path) {
            self.findings.push(Finding::new(Code::Unreadable, path, error.root_cause()));
            return false;
        }
        let pages = if files::is_atlas_name(path) { self.files.page_paths(path).unwrap_or_default() } else { vec![] };
        for page in pages.into_iter().flatten().filter(|page| Path::new(page).exists() && !files::is_atlas_name(page)) {
            self.add(&page);
        }
        true
    }

    /// If there is no clear choice, it adds every candidate, for the check to list.
    fn add_atlas_of(&mut self, skeleton: &str) {
        if let Some(Err(error)) = self.files.read(skeleton).ok().map(sniff) {
            self.files.remove(skeleton);
            return self.findings.push(Finding::new(Code::DamagedSkeleton, skeleton, error));
        }
        let beside = atlases_beside(skeleton).unwrap_or_default();
        let beside: Vec<&str> = beside.iter().map(String::as_str).collect();
        for atlas in files::choose_atlas(skeleton, &beside).map_or(beside.clone(), |chosen| vec![chosen]) {
            self.add(atlas);
        }
    }

    fn check(self, limits: &Limits) -> rachis_raster::Report {
        let mut report = rachis_raster::check(&self.files.files(), limits);
        // Files that could not be read are reason enough for there being no skeleton.
        report.findings.retain(|finding| finding.code != Code::NoSkeleton || self.findings.is_empty());
        for finding in report.findings.iter_mut().filter(|finding| finding.code == Code::NoSkeleton) {
            finding.file.clone_from(&self.name);
        }
        report.findings.extend(self.findings);
        report
    }
}

/// Such as `.git`, and the `._hero.skel` that macOS adds to archives.
fn is_hidden(entry: &walkdir::DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// Whether a file is named as an atlas or a skeleton, or starts as a skeleton does. Pages are found by their atlas.
fn is_relevant(path: &Path) -> bool {
    const HEAD_BYTES: u64 = 4096;
    let name = path.to_string_lossy();
    let starts_as_skeleton = || {
        let mut head = Vec::new();
        fs::File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)).is_ok()
            && sniff(&head).is_ok()
    };
    path.is_file() && (files::is_atlas_name(&name) || files::is_skeleton_name(&name) || starts_as_skeleton())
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
