//! The files being viewed, and when they have changed.

use crate::input::{FileSet, Source, folder_of};
use anyhow::Result;
use rachis::Resource;
use rachis::files::find_skeletons;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A file's time and length; none if it is missing.
type Stamp = Option<(SystemTime, u64)>;

/// An export on disk. Polling its few files works on every file system, and with editors that replace them.
pub struct Document {
    pub source: Source,
    watched: Vec<PathBuf>,
    loaded: Vec<Stamp>,
    seen: Vec<Stamp>,
}

impl Document {
    pub fn new(source: Source) -> Self {
        Self { source, watched: Vec::new(), loaded: Vec::new(), seen: Vec::new() }
    }

    /// Loads it with straight-alpha, bled pages. Its files are watched whether or not that works.
    pub fn load(&mut self) -> Result<Resource> {
        self.watched = self.paths();
        // Taken before the files are read, so that a write during the load is noticed.
        self.loaded = self.stamps();
        self.source.read()?.load_with_images(true)
    }

    /// Whether the files differ from those loaded, and have not changed since the last call: an export takes a while.
    pub fn is_ready_to_reload(&mut self) -> bool {
        let now = self.stamps();
        let settled = now == self.seen;
        self.seen = now;
        settled && self.seen != self.loaded
    }

    fn paths(&self) -> Vec<PathBuf> {
        let Source { skeleton, atlas, .. } = &self.source;
        let mut paths = vec![PathBuf::from(skeleton)];
        match self.source.read() {
            Ok(mut export) => {
                let pages = export.files.page_paths(&export.atlas, &export.supplied).unwrap_or_default();
                paths.extend(pages.into_iter().flatten().chain([export.atlas]).map(PathBuf::from));
            }
            // The folder changes when a missing atlas arrives.
            Err(_) => {
                paths.push(atlas.as_ref().map_or_else(|| Path::new(".").join(folder_of(skeleton)), PathBuf::from))
            }
        }
        paths
    }

    fn stamps(&self) -> Vec<Stamp> {
        let stamp = |path: &PathBuf| path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
        self.watched.iter().map(stamp).collect()
    }
}

/// The first skeleton among some dropped files, with its atlas if that was dropped too.
/// Failing that, the first file, so that loading it says what is wrong.
pub fn dropped_source(paths: &[String]) -> Option<Source> {
    let mut files = FileSet::default();
    for path in paths {
        files.read(path).ok();
    }
    let Some(found) = find_skeletons(&files.files()).into_iter().next() else {
        return Some(Source { skeleton: paths.first()?.clone(), ..Source::default() });
    };
    let atlas = found.atlas.ok().map(|atlas| atlas.name.into());
    Some(Source { skeleton: found.file.name.into(), atlas, ..Source::default() })
}
