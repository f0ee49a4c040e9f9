//! Splits an upload into parts that give the same findings apart as together, so that only a few are in memory at once.

use crate::input::{FileSet, folder_of};
use rachis::formats::sniff;
use rachis::{LoadError, files};
use std::collections::{BTreeMap, HashMap, HashSet};

/// An atlas with its skeletons, as a rule.
#[derive(Default)]
pub struct Part<'a> {
    /// With any other files that were listed.
    pub skeletons: Vec<&'a str>,
    pub atlases: Vec<&'a str>,
}

/// Atlases that some skeleton cannot choose between share a part, for the check to list them.
pub fn split<'a>(skeletons: &'a [String], atlases: &'a [String]) -> Vec<Part<'a>> {
    let atlases = Atlases::new(atlases);
    let choices = Vec::from_iter(skeletons.iter().map(|skeleton| atlases.best_for(skeleton)));
    let rivals: HashSet<&str> = choices.iter().filter(|best| best.len() > 1).flatten().copied().collect();
    let key = |path: &'a str| Some(path).filter(|path| !rivals.contains(path));
    let mut parts = BTreeMap::<_, Part>::new();
    for &atlas in &atlases.all {
        parts.entry(key(atlas)).or_default().atlases.push(atlas);
    }
    for (skeleton, best) in skeletons.iter().zip(&choices) {
        parts.entry(key(best.first().copied().unwrap_or(skeleton))).or_default().skeletons.push(skeleton);
    }
    parts.into_values().collect()
}

/// Narrows the choice before `rachis::files` makes it, which would otherwise compare each skeleton with every atlas.
struct Atlases<'a> {
    all: Vec<&'a str>,
    by_path: HashSet<&'a str>,
    by_folder: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Atlases<'a> {
    fn new(paths: &'a [String]) -> Self {
        let (all, mut by_folder) = (Vec::from_iter(paths.iter().map(String::as_str)), HashMap::<_, Vec<_>>::new());
        all.iter().for_each(|&path| by_folder.entry(folder_of(path)).or_default().push(path));
        Self { by_path: all.iter().copied().collect(), all, by_folder }
    }

    /// The atlases that suit a file best.
    fn best_for(&self, path: &str) -> Vec<&'a str> {
        if let Some(&sibling) = self.by_path.get(&*files::sibling_atlas_path(path)) {
            return vec![sibling];
        }
        match files::choose_atlas(path, self.by_folder.get(folder_of(path)).unwrap_or(&self.all)) {
            Ok(atlas) => vec![atlas],
            Err(LoadError::SeveralAtlases { candidates, .. }) => {
                // A stray `package.json` must not tie all the atlases together.
                let is_skeleton = FileSet::default().read(path).is_ok_and(|bytes| sniff(bytes).is_ok());
                let candidates = candidates.iter().take(if is_skeleton { usize::MAX } else { 1 });
                candidates.filter_map(|atlas| self.by_path.get(&**atlas).copied()).collect()
            }
            Err(_) => Vec::new(),
        }
    }
}
