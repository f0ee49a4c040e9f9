//! Why a file could not be loaded.

use crate::formats::Version;
use std::fmt;

/// Why a skeleton, an atlas or a page could not be loaded.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The bytes do not start as a skeleton export does.
    #[error("this is not a Spine skeleton export: {reason}")]
    NotASkeleton {
        /// What gives it away.
        reason: String,
    },
    /// No backend is registered for the file's version.
    #[error(
        "the skeleton was exported by Spine {tag}, but the registered versions are {}: export it again with one of \
         those, or register a backend for its version (there are backends for 3.8 to 4.3)",
        Listed(registered)
    )]
    UnsupportedVersion {
        /// The file's version tag, such as `3.7.90`.
        tag: String,
        /// The versions that have a backend.
        registered: Vec<Version>,
    },
    /// A skeleton or an atlas is damaged, contradicts itself or exceeds a [limit](crate::formats::limits).
    #[error("{problem} (at {place})")]
    Invalid {
        /// What is wrong.
        problem: String,
        /// Where.
        place: Place,
    },
    /// An export of a beta editor could not be read. Layouts change during a beta, so it need not be damaged.
    #[error(
        "{problem} (at {place}): the file is damaged, or the beta {tag} wrote a layout that changed later; export it \
         again with a released Spine editor"
    )]
    InvalidBeta {
        /// The file's version tag, such as `4.3.39-beta`.
        tag: String,
        /// What is wrong.
        problem: String,
        /// Where.
        place: Place,
    },
    /// The load scale cannot be used.
    #[error("the load scale must be above 0, and small enough that every scaled length is finite")]
    InvalidScale,
    /// The atlas does not say how large a page is.
    #[error(
        "the atlas gives no size for page \"{page}\": add a line \"size: WIDTH, HEIGHT\" under the page's name, or \
         export the atlas again"
    )]
    UnsizedPage {
        /// The page's name.
        page: String,
    },
    /// No atlas was found for a skeleton.
    #[error("there is no atlas for \"{skeleton}\": supply \"{expected}\", or name the atlas")]
    NoAtlas {
        /// The skeleton's path.
        skeleton: String,
        /// The path of the atlas that would be its sibling.
        expected: String,
    },
    /// Several atlases suit a skeleton equally.
    #[error("the atlas of \"{skeleton}\" could be any of {}: name the one to use", Listed(candidates))]
    SeveralAtlases {
        /// The skeleton's path.
        skeleton: String,
        /// The atlases' paths.
        candidates: Vec<String>,
    },
    /// A page's name does not lead to a file in the atlas's folder or below it.
    #[error(
        "page \"{page}\" is not a relative path within the atlas's folder: rename it in the atlas, or supply that page \
         yourself"
    )]
    UnsafePageName {
        /// The page's name.
        page: String,
    },
    /// A set of files lacks the image of a page.
    #[error("the image of page \"{page}\" is not among the files")]
    MissingPage {
        /// The page's name.
        page: String,
    },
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

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// A line of an atlas, counted from 1.
    AtlasLine(usize),
    /// A byte of a binary skeleton, counted from 0.
    Byte(usize),
    /// A value in a JSON skeleton.
    Json {
        /// The way to it from the top, such as `$.bones[2].x`.
        path: String,
        /// Its line, counted from 1.
        line: usize,
    },
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::AtlasLine(line) => write!(f, "line {line} of the atlas"),
            Self::Byte(offset) => write!(f, "byte {offset}"),
            Self::Json { path, line } => write!(f, "{path}, line {line}"),
        }
    }
}

/// Shows items with commas between them.
struct Listed<'a, T>(&'a [T]);

impl<T: fmt::Display> fmt::Display for Listed<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some((first, rest)) = self.0.split_first() else { return f.write_str("none") };
        write!(f, "{first}")?;
        rest.iter().try_for_each(|item| write!(f, ", {item}"))
    }
}
