//! Pairing the skeletons in a set of files with their atlases and pages.

use super::locations::{page_path, sibling_atlas_path};
use super::names::{folder_and_file, has_double_extension, is_atlas_name, stem};
use crate::atlas::Atlas;
use crate::formats::{FileHeader, sniff};
use crate::{LoadError, Place};

/// A file in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct File<'a> {
    /// Its name, with any folders.
    pub name: &'a str,
    /// Its content.
    pub bytes: &'a [u8],
}

/// A skeleton in a set of files.
#[derive(Clone, Debug)]
pub struct FoundSkeleton<'a> {
    /// Its file.
    pub file: File<'a>,
    /// Its version and encoding.
    pub header: FileHeader,
    /// Its atlas, or why it has none that can be used.
    pub atlas: Result<AtlasFiles<'a>, LoadError>,
}

/// An atlas in a set of files.
#[derive(Clone, Debug)]
pub struct AtlasFiles<'a> {
    /// Its file's name.
    pub name: &'a str,
    /// Its text.
    pub text: &'a str,
    /// Per page, in the atlas's order: its image file, or why there is none.
    pub pages: Vec<Result<File<'a>, LoadError>>,
}

/// Finds the skeletons among some files by content, in the order given, and pairs each with its atlas and pages.
///
/// Atlases are chosen by [`choose_atlas`]. A page is looked for at its [`page_path`] and then, since a file picker
/// drops folders, directly beside its atlas. The content of images is not looked at.
pub fn find_skeletons<'a>(files: &[File<'a>]) -> Vec<FoundSkeleton<'a>> {
    let atlases: Vec<&str> = files.iter().map(|file| file.name).filter(|name| is_atlas_name(name)).collect();
    let pair = |&file: &File<'a>| {
        let header = sniff(file.bytes).ok()?;
        let atlas = choose_atlas(file.name, &atlases).and_then(|name| atlas_files(name, files));
        Some(FoundSkeleton { file, header, atlas })
    };
    files.iter().filter_map(pair).collect()
}

/// Chooses a skeleton's atlas among some paths, of which those not named as atlases are ignored.
///
/// It is the atlas of the same name, else the one whose name is the longest prefix of the skeleton's (`hero.atlas` for
/// `hero-pro.skel`), else the only one. Other folders count only if the skeleton's has no atlas.
pub fn choose_atlas<'a>(skeleton: &str, paths: &[&'a str]) -> Result<&'a str, LoadError> {
    let mut candidates: Vec<&str> = paths.iter().copied().filter(|path| is_atlas_name(path)).collect();
    let beside = |atlas: &&str| same_path(folder_and_file(atlas).0, folder_and_file(skeleton).0);
    if candidates.iter().any(beside) {
        candidates.retain(beside);
    }
    let rank = |atlas: &str| {
        let prefix_length = stem(skeleton).strip_prefix(stem(atlas)).map(|_| stem(atlas).len());
        // Of `hero.atlas` and `hero.atlas.txt`, the one named in the skeleton's style wins.
        prefix_length.map(|length| (length, has_double_extension(atlas) == has_double_extension(skeleton)))
    };
    let best = candidates.iter().map(|atlas| rank(atlas)).max();
    candidates.retain(|atlas| Some(rank(atlas)) == best);
    match candidates[..] {
        [only] => Ok(only),
        [] => Err(LoadError::NoAtlas { skeleton: skeleton.to_owned(), expected: sibling_atlas_path(skeleton) }),
        _ => Err(LoadError::SeveralAtlases {
            skeleton: skeleton.to_owned(),
            candidates: candidates.into_iter().map(str::to_owned).collect(),
        }),
    }
}

/// The text of an atlas file, which must be UTF-8.
pub fn atlas_text(bytes: &[u8]) -> Result<&str, LoadError> {
    str::from_utf8(bytes).map_err(|error| LoadError::Invalid {
        problem: "the text is not UTF-8; save it as UTF-8".to_owned(),
        place: Place::AtlasLine(bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count()),
    })
}

/// Pairs the atlas of a name with its pages, as [`find_skeletons`] does.
pub fn atlas_files<'a>(name: &'a str, files: &[File<'a>]) -> Result<AtlasFiles<'a>, LoadError> {
    let find = |path: &str| files.iter().copied().find(|file| same_path(file.name, path));
    let text = atlas_text(find(name).map_or(&[], |file| file.bytes))?;
    let find_page = |page: &str| {
        let path = page_path(name, page)?;
        let beside = || find(&[folder_and_file(name).0, folder_and_file(&path).1].concat());
        find(&path).or_else(beside).ok_or_else(|| LoadError::MissingPage { page: page.to_owned() })
    };
    let pages = Atlas::parse(text)?.pages().iter().map(|page| find_page(&page.name)).collect();
    Ok(AtlasFiles { name, text, pages })
}

/// Whether two paths differ at most in their kind of slash.
fn same_path(first: &str, second: &str) -> bool {
    let unify = |byte| if byte == b'\\' { b'/' } else { byte };
    first.len() == second.len() && first.bytes().map(unify).eq(second.bytes().map(unify))
}
