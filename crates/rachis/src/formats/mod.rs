//! Skeleton files: telling their version and encoding, and decoding them into an [`Export`].
//!
//! Each encoding has one reader. A version is a table of the section readers that it needs, so a program carries only
//! those of the [`Reader`]s that it names. Both readers hand what they decode to one builder, which checks it.

mod binary;
mod builder;
mod header;
mod json;
pub mod limits;
mod source;

pub use header::{Encoding, FileHeader, Version, sniff};

use crate::LoadError;
use crate::rig::export::Export;

/// Decodes the skeleton files of one Spine version.
#[derive(Clone, Copy)]
pub struct Reader {
    version: Version,
    json: &'static json::Dialect,
    binary: &'static binary::Layout,
}

impl Reader {
    /// The reader of 3.8 exports.
    pub const V3_8: Self = Self { version: Version::new(3, 8), json: &json::V3_8, binary: &binary::V3_8 };
    /// The reader of 4.0 exports.
    pub const V4_0: Self = Self { version: Version::new(4, 0), json: &json::V4_0, binary: &binary::V4_0 };
    /// The reader of 4.1 exports.
    pub const V4_1: Self = Self { version: Version::new(4, 1), json: &json::V4_1, binary: &binary::V4_1 };
    /// The reader of 4.2 exports.
    pub const V4_2: Self = Self { version: Version::new(4, 2), json: &json::V4_2, binary: &binary::V4_2 };
    /// The reader of 4.3 exports.
    pub const V4_3: Self = Self { version: Version::new(4, 3), json: &json::V4_3, binary: &binary::V4_3 };

    /// The version that it reads.
    pub const fn version(&self) -> Version {
        self.version
    }

    /// Decodes and checks a file, and multiplies its lengths by `scale`.
    ///
    /// The file is taken to be of this reader's version, whatever its tag says: call [`sniff`] first.
    pub fn read(&self, bytes: &[u8], encoding: Encoding, scale: f32) -> Result<Export, LoadError> {
        let decoded = match encoding {
            Encoding::Json => json::read(bytes, self.json),
            Encoding::Binary => binary::read(bytes, self.binary),
        };
        decoded.map_err(|error| mention_beta(error, bytes))?.scaled(scale)
    }
}

impl std::fmt::Debug for Reader {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Reader({})", self.version)
    }
}

fn mention_beta(error: LoadError, bytes: &[u8]) -> LoadError {
    match (error, sniff(bytes)) {
        (LoadError::Invalid { problem, place }, Ok(FileHeader { tag, .. })) if tag.ends_with("beta") => {
            LoadError::InvalidBeta { tag, problem, place }
        }
        (error, _) => error,
    }
}
