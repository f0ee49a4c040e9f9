//! The library's error type.

use crate::LoadError;

/// The result of a call that can fail. A call that fails changes nothing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be loaded.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// A renderer met a texture without an image that it can draw.
    #[error("page \"{page}\" has no image that this renderer can draw: load the resource with its images")]
    NoImage {
        /// The page's name.
        page: String,
    },
}
