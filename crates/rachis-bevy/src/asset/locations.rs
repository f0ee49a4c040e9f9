//! Where an atlas and its pages are, as asset paths.

use super::SpineSettings;
use crate::SpineError;
use bevy::asset::AssetPath;
use rachis::files;

/// The atlas that the settings name, or else the skeleton's sibling.
pub(super) fn atlas(skeleton: &AssetPath, settings: &SpineSettings) -> Result<AssetPath<'static>, SpineError> {
    if let Some(atlas) = &settings.atlas {
        return Ok(skeleton.resolve_embed_str(atlas)?);
    }
    let sibling = if is_url(skeleton) { files::sibling_atlas_url } else { files::sibling_atlas_path };
    Ok(in_source_of(skeleton, sibling(&skeleton.path().to_string_lossy())))
}

/// The image that the settings name for a page, or else the file of the page's name, which must lie under the atlas.
pub(super) fn page(atlas: &AssetPath, name: &str, settings: &SpineSettings) -> Result<AssetPath<'static>, SpineError> {
    if let Some(page) = settings.pages.get(name) {
        return Ok(atlas.resolve_embed_str(page)?);
    }
    let locate = if is_url(atlas) { files::page_url } else { files::page_path };
    Ok(in_source_of(atlas, locate(&atlas.path().to_string_lossy(), name)?))
}

/// In a browser, the default source fetches its paths as they are.
fn is_url(path: &AssetPath) -> bool {
    path.source().as_str().map_or(cfg!(target_arch = "wasm32"), |source| matches!(source, "http" | "https"))
}

/// The path is not parsed, so that a `#` in a file's name starts no label.
fn in_source_of(neighbour: &AssetPath, path: String) -> AssetPath<'static> {
    AssetPath::from_path_buf(path.into()).with_source(neighbour.source().clone_owned())
}
