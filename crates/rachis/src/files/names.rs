//! The parts of a file's path. Both kinds of slash separate folders, and extensions may have any case.

/// Splits a path after its last slash.
pub(super) fn folder_and_file(path: &str) -> (&str, &str) {
    path.split_at(path.rfind(['/', '\\']).map_or(0, |slash| slash + 1))
}

fn without_suffix<'a>(name: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

/// The name before one of the double extensions that Unity needs.
fn without_double_extension(name: &str) -> Option<&str> {
    [".skel.bytes", ".json.txt", ".atlas.txt"].iter().find_map(|suffix| without_suffix(name, suffix))
}

pub(super) fn has_double_extension(path: &str) -> bool {
    without_double_extension(path).is_some()
}

/// A file's name without its folder and extension: `hero` for `art/hero.json` and for `hero.skel.bytes`.
pub fn stem(path: &str) -> &str {
    let (_, file) = folder_and_file(path);
    without_double_extension(file).or(file.rsplit_once('.').map(|(stem, _)| stem)).unwrap_or(file)
}

/// Whether a path ends in `.atlas` or `.atlas.txt`.
pub fn is_atlas_name(path: &str) -> bool {
    [".atlas", ".atlas.txt"].iter().any(|suffix| without_suffix(path, suffix).is_some())
}

/// Whether a path has an extension that skeletons are exported with. Only its content can tell that it is one.
pub fn is_skeleton_name(path: &str) -> bool {
    [".json", ".json.txt", ".skel", ".skel.bytes"].iter().any(|suffix| without_suffix(path, suffix).is_some())
}
