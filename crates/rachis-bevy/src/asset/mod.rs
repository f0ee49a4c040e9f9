//! Skeletons as Bevy assets.

mod loader;
mod locations;

pub(crate) use loader::SpineLoader;
pub use loader::{LoadSpine, SpineSettings};

use crate::SpineError;
use bevy::asset::{UntypedAssetId, VisitAssetDependencies};
use bevy::prelude::*;

/// A loaded skeleton with its atlas. It dereferences to the [`rachis::Resource`] that its characters share.
#[derive(TypePath, Clone, Debug, Deref)]
pub struct SpineAsset(rachis::Resource);

impl SpineAsset {
    /// Wraps a resource that was loaded from memory. Each of its textures must carry a `Handle<Image>`.
    pub fn new(resource: rachis::Resource) -> Self {
        Self(resource)
    }

    /// Whether the images of all pages have arrived.
    pub(crate) fn has_pages(&self, images: &Assets<Image>) -> Result<bool, SpineError> {
        for texture in self.textures() {
            let Some(image) = images.get(texture.image::<Handle<Image>>()?) else { return Ok(false) };
            if !image.texture_descriptor.format.is_srgb() {
                return Err(SpineError::NotSrgb { page: texture.page().name.clone() });
            }
        }
        Ok(true)
    }
}

impl Asset for SpineAsset {}

impl VisitAssetDependencies for SpineAsset {
    fn visit_dependencies(&self, visit: &mut impl FnMut(UntypedAssetId)) {
        let pages = self.textures().iter().flat_map(|texture| texture.image::<Handle<Image>>());
        pages.for_each(|page| visit(page.id().untyped()));
    }
}
