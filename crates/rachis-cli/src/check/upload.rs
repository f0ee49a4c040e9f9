//! Lists the files that the arguments of `check` stand for, and checks them a part at a time.

use super::parts;
use crate::input::{FileSet, Supplied, atlases_beside, folder_of};
use indicatif::ProgressBar;
use rachis::files;
use rachis::formats::sniff;
use rachis_raster::{Code, Finding, Limits, Report};
use rayon::prelude::*;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use walkdir::WalkDir;

/// Files that are checked together, so that a skeleton never takes the atlas of an unrelated one.
pub struct Upload<'a> {
    /// One folder, or some files.
    arguments: Vec<&'a str>,
}

impl<'a> Upload<'a> {
    /// Each folder is one. Files go with the others of their folder or, once an atlas is named, all together.
    pub fn all(arguments: &'a [String]) -> Vec<Self> {
        let (folders, mut named): (Vec<_>, Vec<_>) =
            arguments.iter().map(String::as_str).partition(|path| Path::new(path).is_dir());
        let together = named.iter().any(|path| files::is_atlas_name(path));
        named.sort_by_key(|path| (folder_of(path), *path));
        named.dedup();
        let named = named.chunk_by(|a, b| together || folder_of(a) == folder_of(b));
        folders.chunks(1).chain(named).map(|arguments| Self { arguments: arguments.to_vec() }).collect()
    }

    /// Each part adds a step to `progress`.
    pub fn check(&self, limits: &Limits, progress: &ProgressBar) -> Report {
        let (name, mut report) = (self.arguments[0], Report::default());
        let is_folder = Path::new(name).is_dir();
        let paths = if is_folder {
            search(name, &mut report.findings)
        } else {
            self.arguments.iter().map(|&path| path.to_owned()).collect()
        };
        let (atlases, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| files::is_atlas_name(path));
        let skeletons_only = !is_folder && atlases.is_empty();
        let atlases = if skeletons_only { atlases_beside(name).unwrap_or_default() } else { atlases };

        let mut parts = parts::split(&others, &atlases);
        parts.retain(|part| !skeletons_only || !part.skeletons.is_empty());
        progress.inc_length(parts.len() as u64);
        let reports = parts.par_iter().map(|part| check_part(part, skeletons_only, limits));
        report.extend(reports.inspect(|_| progress.inc(1)).collect::<Vec<_>>());
        report.skeletons.sort_by(|a, b| a.file.cmp(&b.file));
        if report == Report::default() && atlases.is_empty() {
            report.findings.push(Finding::new(Code::NoSkeleton, name, "there is no Spine skeleton or atlas"));
        }
        report
    }
}

/// The atlases, and what may be skeletons, at any depth. Pages are found by their atlas.
fn search(folder: &str, findings: &mut Vec<Finding>) -> Vec<String> {
    // Such as `.git`, and the `._hero.skel` that macOS adds to archives.
    let is_hidden = |entry: &walkdir::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut paths = Vec::new();
    for entry in WalkDir::new(folder).into_iter().filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry)) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => paths.push(entry.path().to_string_lossy().into_owned()),
            Err(error) => findings.push(Finding::new(Code::Unreadable, folder, error)),
        }
    }
    paths.sort();
    paths.into_par_iter().filter(|path| is_relevant(path)).collect()
}

/// Whether a file is named as an atlas or a skeleton, or starts as a skeleton does.
fn is_relevant(path: &str) -> bool {
    const HEAD_BYTES: usize = 4096;
    let starts_as_skeleton = || {
        let mut head = Vec::with_capacity(HEAD_BYTES);
        File::open(path).and_then(|file| file.take(HEAD_BYTES as u64).read_to_end(&mut head)).is_ok()
            && sniff(&head).is_ok()
    };
    Path::new(path).is_file() && (files::is_atlas_name(path) || files::is_skeleton_name(path) || starts_as_skeleton())
}

/// With `skeletons_only`, a file that is no skeleton is at fault, whatever its name.
fn check_part(part: &parts::Part, skeletons_only: bool, limits: &Limits) -> Report {
    let (mut files, mut findings) = (FileSet::default(), Vec::new());
    let mut pages = Vec::new();
    for &atlas in &part.atlases {
        pages.extend(files.page_paths(atlas, &Supplied::new()).unwrap_or_default().into_iter().flatten());
    }
    // The check itself reports the pages that are not there.
    pages.retain(|page| Path::new(page).exists() && !files::is_atlas_name(page));
    for path in part.skeletons.iter().chain(&part.atlases).copied().chain(pages.iter().map(String::as_str)) {
        match files.read(path).map(sniff) {
            Err(error) => findings.push(Finding::new(Code::Unreadable, path, error.root_cause())),
            Ok(Err(error)) if skeletons_only && part.skeletons.contains(&path) => {
                findings.push(Finding::new(Code::DamagedSkeleton, path, error));
                files.remove(path);
            }
            Ok(_) => {}
        }
    }
    let mut report = rachis_raster::check(&files.files(), limits);
    report.findings.retain(|finding| finding.code != Code::NoSkeleton);
    report.findings.extend(findings);
    report
}
