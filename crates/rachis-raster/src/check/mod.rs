//! Checks a set of files as an upload gate would.

mod atlas;
mod finding;
mod skeleton;

pub use finding::{Code, Finding, Severity};

use crate::{Cost, Image, parallel};
use rachis::files::{self, AtlasFiles, File};
use rachis::formats::{Version, sniff};
use rachis::{LoadError, Runtime};
use serde::Serialize;

/// What the caller will accept. The default accepts whatever can be loaded and drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The Spine versions allowed.
    pub versions: Vec<Version>,
    /// The most bytes in a skeleton, its atlas and its pages together.
    pub max_bytes: usize,
    /// The longest side of a page's image, in pixels. A larger page is not decoded.
    pub max_page_side: u32,
    /// The most vertices in one frame.
    pub max_vertices: usize,
    /// The most batches in one frame.
    pub max_batches: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            versions: Runtime::all().versions().collect(),
            max_bytes: usize::MAX,
            max_page_side: Image::MAX_SIDE,
            max_vertices: usize::MAX,
            max_batches: usize::MAX,
        }
    }
}

/// The result of a check.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    /// Every skeleton found.
    pub skeletons: Vec<CheckedSkeleton>,
    /// Every problem found. A problem with a shared atlas is listed once.
    pub findings: Vec<Finding>,
}

/// What was learnt about one skeleton.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CheckedSkeleton {
    /// Its file's name.
    pub file: String,
    /// Its version tag.
    pub version: String,
    /// The name of its atlas, if it has one that can be read.
    pub atlas: Option<String>,
    /// Whether any page of that atlas is premultiplied.
    pub premultiplied: bool,
    /// Whether it, its atlas and its pages are free of errors.
    pub usable: bool,
    /// The most that a frame cost, if it could be played.
    pub cost: Option<Cost>,
}

impl Report {
    /// How many findings have a severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    /// Whether there are no errors and, if `strict`, no warnings either.
    pub fn passes(&self, strict: bool) -> bool {
        self.count(Severity::Error) == 0 && (!strict || self.findings.is_empty())
    }
}

/// Adds the reports of other checks.
impl Extend<Self> for Report {
    fn extend<T: IntoIterator<Item = Self>>(&mut self, reports: T) {
        for report in reports {
            self.skeletons.extend(report.skeletons);
            self.findings.extend(report.findings);
        }
    }
}

/// Checks every skeleton and atlas among some files: it decodes each page, wears each skin and plays each animation.
///
/// Files are paired as by [`files::find_skeletons`]. One that is neither a skeleton, an atlas nor a page is ignored.
pub fn check(files: &[File], limits: &Limits) -> Report {
    let atlas_names: Vec<&str> = files.iter().map(|file| file.name).filter(|name| files::is_atlas_name(name)).collect();
    let atlas_findings = parallel::map(&atlas_names, |name| atlas::check(name, files, limits));
    let found = files::find_skeletons(files);
    let mut report = Report::default();
    for (mut skeleton, findings) in parallel::map(&found, |skeleton| skeleton::check(skeleton, limits)) {
        let place = atlas_names.iter().position(|&name| Some(name) == skeleton.atlas.as_deref());
        for finding in place.iter().flat_map(|&place| &atlas_findings[place]) {
            skeleton.premultiplied |= finding.code == Code::Premultiplied;
            skeleton.usable &= finding.severity != Severity::Error;
        }
        report.skeletons.push(skeleton);
        report.findings.extend(findings);
    }
    report.findings.extend(files.iter().filter_map(|file| unrecognised_skeleton(file, &atlas_names)));
    report.findings.extend(atlas_findings.into_iter().flatten());
    if report == Report::default() && atlas_names.is_empty() {
        let name = files.first().map_or("", |file| file.name);
        report.findings.push(Finding::new(Code::NoSkeleton, name, "there is no Spine skeleton or atlas"));
    }
    report
}

/// A file that is no skeleton by its content, but is named like one. Other JSON files are none of our business.
fn unrecognised_skeleton(file: &File, atlases: &[&str]) -> Option<Finding> {
    let error = sniff(file.bytes).err().filter(|_| files::is_skeleton_name(file.name))?;
    let binary = !file.name.to_ascii_lowercase().contains(".json");
    let has_atlas = || atlases.iter().any(|atlas| files::stem(file.name).starts_with(files::stem(atlas)));
    let suspect = binary || has_atlas() || matches!(error, LoadError::Invalid { .. });
    suspect.then(|| Finding::of_load_error(&error, file.name, Code::DamagedSkeleton))
}

/// The bytes of an atlas and its pages.
fn bytes_of(atlas: &AtlasFiles) -> usize {
    atlas.pages.iter().flatten().map(|page| page.bytes.len()).fold(atlas.text.len(), usize::saturating_add)
}

fn over_limit(code: Code, file: &str, what: &str, count: usize, limit: usize) -> Option<Finding> {
    (count > limit).then(|| Finding::new(code, file, format_args!("{count} {what}, over the limit of {limit}")))
}
