//! Where a skeleton's atlas and an atlas's pages are, as paths and as URLs.

use super::names::{folder_and_file, has_double_extension, stem};
use crate::LoadError;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// All but the characters that mean nothing special anywhere in a URL, and the slashes between folders.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

/// The path of the atlas beside a skeleton: `hero.atlas` for `hero.skel`, and `hero.atlas.txt` for `hero.skel.bytes`.
pub fn sibling_atlas_path(skeleton: &str) -> String {
    let extension = if has_double_extension(skeleton) { ".atlas.txt" } else { ".atlas" };
    [folder_and_file(skeleton).0, stem(skeleton), extension].concat()
}

/// The URL of the atlas beside a skeleton, without the skeleton's query or fragment.
pub fn sibling_atlas_url(skeleton: &str) -> String {
    sibling_atlas_path(&up_to_path(skeleton))
}

/// A page's path relative to its atlas's folder, with `/` between folders and no `.` or `..` steps.
///
/// A name that is absolute, has a scheme or leaves that folder's tree is refused: an uploaded atlas must not choose
/// what else gets opened.
pub fn relative_page_path(page: &str) -> Result<String, LoadError> {
    let refusal = || LoadError::UnsafePageName { page: page.to_owned() };
    if page.starts_with(['/', '\\']) || page.bytes().any(|byte| byte == b':' || byte.is_ascii_control()) {
        return Err(refusal());
    }
    let mut steps = Vec::new();
    for step in page.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop().ok_or_else(refusal)?,
            // Windows drops dots and spaces at the end of a name, which would make these steps lead elsewhere.
            _ if step.bytes().all(|byte| matches!(byte, b'.' | b' ')) => return Err(refusal()),
            _ => steps.push(step),
        }
    }
    if steps.is_empty() { Err(refusal()) } else { Ok(steps.join("/")) }
}

/// The path of a page, given its atlas's. It refuses what [`relative_page_path`] does.
pub fn page_path(atlas: &str, page: &str) -> Result<String, LoadError> {
    Ok([folder_and_file(atlas).0, &relative_page_path(page)?].concat())
}

/// The URL of a page, given its atlas's, whose query it does not share. It refuses what [`relative_page_path`] does.
pub fn page_url(atlas: &str, page: &str) -> Result<String, LoadError> {
    let mut url = folder_and_file(&up_to_path(atlas)).0.to_owned();
    url.extend(utf8_percent_encode(&relative_page_path(page)?, ENCODED));
    Ok(url)
}

/// A URL without its query and fragment. A bare host gains a slash, so that it is never taken for a file's name.
fn up_to_path(url: &str) -> String {
    let url = &url[..url.find(['?', '#']).unwrap_or(url.len())];
    let scheme = folder_and_file(url).0.strip_suffix("//");
    let bare_host = scheme.is_some_and(|scheme| scheme.is_empty() || scheme.ends_with(':'));
    [url, if bare_host { "/" } else { "" }].concat()
}
