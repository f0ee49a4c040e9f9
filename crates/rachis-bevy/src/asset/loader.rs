//! Reads a skeleton and its atlas, and has Bevy load the pages.

use super::{SpineAsset, locations};
use crate::SpineError;
use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::image::{ImageFormatSetting, ImageLoaderSettings};
use bevy::prelude::*;
use imagesize::ImageType;
use rachis::atlas::{Atlas, Page};
use rachis::{Runtime, Texture};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};

/// How a skeleton is loaded. Give them to Bevy's load builder, or in the skeleton's `.meta` file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SpineSettings {
    /// The atlas, relative to the skeleton's folder, or after a `/` to the asset root. None is the sibling `.atlas`.
    pub atlas: Option<String>,
    /// Images by page name, relative to the atlas's folder. They replace the files that the atlas names.
    pub pages: BTreeMap<String, String>,
    /// Multiplies every length in the skeleton.
    pub scale: f32,
    /// The most pixels along a side of a page's image. It is checked before the image is decoded.
    pub max_page_side: u32,
}

impl Default for SpineSettings {
    fn default() -> Self {
        Self { atlas: None, pages: BTreeMap::new(), scale: 1.0, max_page_side: 8192 }
    }
}

/// Loads skeletons whose atlas is not their sibling.
pub trait LoadSpine {
    /// Loads a skeleton with [`SpineSettings::atlas`] set.
    fn load_with_atlas<'a>(&self, skeleton: impl Into<AssetPath<'a>>, atlas: impl Into<String>) -> Handle<SpineAsset>;
}

impl LoadSpine for AssetServer {
    fn load_with_atlas<'a>(&self, skeleton: impl Into<AssetPath<'a>>, atlas: impl Into<String>) -> Handle<SpineAsset> {
        let atlas = Some(atlas.into());
        self.load_builder()
            .with_settings(move |settings: &mut SpineSettings| settings.atlas = atlas.clone())
            .load(skeleton)
    }
}

#[derive(TypePath)]
#[type_path = "rachis_bevy"]
pub(crate) struct SpineLoader(pub Runtime);

impl AssetLoader for SpineLoader {
    type Asset = SpineAsset;
    type Settings = SpineSettings;
    type Error = SpineError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &SpineSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<SpineAsset, SpineError> {
        let mut skeleton = Vec::new();
        reader.read_to_end(&mut skeleton).await?;
        // A file that is no skeleton should not be reported as lacking an atlas.
        rachis::formats::sniff(&skeleton)?;

        let atlas_path = locations::atlas(context.path(), settings)?;
        let text = context.read_asset_bytes(&atlas_path).await;
        let text = text.map_err(|cause| SpineError::NoAtlas { path: atlas_path.to_string(), cause: cause.into() })?;
        let mut atlas = Atlas::parse(rachis::files::atlas_text(&text)?)?;

        let mut files = HashMap::new();
        for (position, page) in atlas.pages().to_vec().into_iter().enumerate() {
            let file = PageFile::inspect(&page, &atlas_path, settings, context).await?;
            if page.size.contains(&0) {
                atlas.set_page_size(position, file.size);
            }
            files.insert(page.name, file);
        }
        let texture = |page: &Page| Ok(Texture::new(page.clone(), files[&page.name].load(context)));
        Ok(SpineAsset::new(self.0.loader().scale(settings.scale).textures(texture).load_with_atlas(&skeleton, &atlas)?))
    }

    /// Other loaders have a claim to `.json` and `.bin`. A `Handle<SpineAsset>` selects this one for any file.
    fn extensions(&self) -> &[&str] {
        &["skel"]
    }
}

/// The image file of a page, found to be of an allowed size.
struct PageFile {
    path: AssetPath<'static>,
    size: [u32; 2],
    /// Whether Bevy can tell its format by its content, which then wins over its extension.
    recognizable: bool,
}

impl PageFile {
    /// Bevy's image loader has no limits, so the header is read here first.
    async fn inspect(
        page: &Page,
        atlas: &AssetPath<'_>,
        settings: &SpineSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<Self, SpineError> {
        let path = locations::page(atlas, &page.name, settings)?;
        let unreadable = |reason: String| SpineError::UnreadablePage { page: page.name.clone(), reason };
        let bytes = context.read_asset_bytes(&path).await.map_err(|error| unreadable(error.to_string()))?;
        let size = imagesize::blob_size(&bytes).map_err(|error| unreadable(error.to_string()))?;
        let size = [size.width, size.height].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        if size.iter().any(|&side| side > settings.max_page_side) {
            return Err(SpineError::PageTooLarge { page: page.name.clone(), size, limit: settings.max_page_side });
        }
        let format = imagesize::image_type(&bytes);
        Ok(Self { path, size, recognizable: matches!(format, Ok(ImageType::Png | ImageType::Jpeg | ImageType::Webp)) })
    }

    fn load(&self, context: &mut LoadContext) -> Handle<Image> {
        let recognizable = self.recognizable;
        let by_content = move |settings: &mut ImageLoaderSettings| {
            if recognizable {
                settings.format = ImageFormatSetting::Guess;
            }
        };
        context.load_builder().with_settings(by_content).load(&self.path)
    }
}
