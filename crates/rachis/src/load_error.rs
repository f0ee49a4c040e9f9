//! Why a file could not be loaded.

/// Why a skeleton, an atlas or a page could not be loaded.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// A page holds premultiplied alpha.
    #[error(
        "page \"{page}\" has premultiplied alpha: export it again with \"Premultiply alpha\" off and \"Bleed\" on, \
         or convert it with `rachis straighten`"
    )]
    PremultipliedPage {
        /// The page's name.
        page: String,
    },
    /// The atlas lacks a region that the skeleton shows.
    #[error("the atlas has no region \"{region}\", which attachment \"{attachment}\" shows")]
    MissingRegion {
        /// The region's name.
        region: String,
        /// The attachment's name.
        attachment: String,
    },
}
