//! Telling a skeleton file's encoding and version from its first bytes.

use super::{binary, json};
use crate::LoadError;
use std::fmt;

/// The major and minor version of a Spine editor. Exports of one such version share a format and behave alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    /// The 4 of 4.2.
    pub major: u8,
    /// The 2 of 4.2.
    pub minor: u8,
}

impl Version {
    /// The version `major.minor`.
    pub const fn new(major: u8, minor: u8) -> Self {
        Self { major, minor }
    }

    /// The version that a tag such as `3.8.26-beta` or `4.1-from-4.2.35` starts with.
    pub fn of_tag(tag: &str) -> Option<Self> {
        let (major, rest) = leading_number(tag.trim_ascii())?;
        let (minor, _) = leading_number(rest.strip_prefix('.')?)?;
        Some(Self { major, minor })
    }
}

fn leading_number(text: &str) -> Option<(u8, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

/// How a skeleton file is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    /// As JSON, usually named `.json`.
    Json,
    /// In Spine's binary format, usually named `.skel`.
    Binary,
}

/// What the start of a skeleton file says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileHeader {
    /// The version that the tag starts with.
    pub version: Version,
    /// The editor's whole version tag, such as `4.2.43`.
    pub tag: String,
    /// How the file is written.
    pub encoding: Encoding,
}

/// Tells a skeleton's encoding and version by content. It reads no further than the version tag.
pub fn sniff(bytes: &[u8]) -> Result<FileHeader, LoadError> {
    let refuse = |reason: &str| LoadError::NotASkeleton { reason: reason.to_owned() };
    // Binary first: its hash can start with any byte, a brace included.
    let (tag, encoding) = if let Some(tag) = binary::tag(bytes) {
        (tag.to_owned(), Encoding::Binary)
    } else if json::starts_with_object(bytes) {
        let tag = json::tag(bytes)?.ok_or_else(|| refuse("the JSON has no version at $.skeleton.spine"))?;
        (tag, Encoding::Json)
    } else {
        return Err(refuse(match bytes {
            [] => "the file is empty",
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'{', 0, ..] | [0, b'{', ..] => "it is UTF-16; save it as UTF-8",
            _ => "it is neither a JSON object nor a binary export with a version tag",
        }));
    };
    let version = Version::of_tag(&tag).ok_or_else(|| refuse(&format!("\"{tag}\" is not a version")))?;
    Ok(FileHeader { version, tag, encoding })
}
