//! The plugin's error type.

use bevy::asset::{ParseAssetPathError, ReadAssetBytesError};

/// Why a skeleton could not be loaded or shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SpineError {
    /// The library refused a file or a command.
    #[error(transparent)]
    Library(#[from] rachis::Error),
    /// The skeleton file could not be read.
    #[error("the skeleton cannot be read: {0}")]
    Io(#[from] std::io::Error),
    /// A path in the loader's settings is malformed.
    #[error("a path in the loader settings is malformed: {0}")]
    Path(#[from] ParseAssetPathError),
    /// The atlas could not be read.
    #[error(
        "the atlas \"{path}\" cannot be read ({cause}): if it is elsewhere, name it with \
         `asset_server.load_with_atlas(skeleton, \"other.atlas\")`, or with `atlas: Some(\"other.atlas\")` in the \
         loader settings of the skeleton's .meta file"
    )]
    NoAtlas {
        /// Where it was looked for.
        path: String,
        /// What went wrong.
        cause: Box<ReadAssetBytesError>,
    },
    /// A page's file is missing, or is no image.
    #[error("the image of page \"{page}\" cannot be read: {reason}")]
    UnreadablePage {
        /// The page's name.
        page: String,
        /// What went wrong.
        reason: String,
    },
    /// A page's image is over the limit.
    #[error(
        "page \"{page}\" is {}x{} pixels, over the limit of {limit} a side: pack smaller pages, or raise \
         `max_page_side` in the loader settings", size[0], size[1]
    )]
    PageTooLarge {
        /// The page's name.
        page: String,
        /// Its image's width and height.
        size: [u32; 2],
        /// The limit.
        limit: u32,
    },
    /// A page's image is not sampled as sRGB.
    #[error("the image of page \"{page}\" is not sRGB: use 8 bits a channel, and load it with `is_srgb: true`")]
    NotSrgb {
        /// The page's name.
        page: String,
    },
}

impl From<rachis::LoadError> for SpineError {
    fn from(error: rachis::LoadError) -> Self {
        Self::Library(error.into())
    }
}
