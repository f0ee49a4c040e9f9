//! The binary reader.
//!
//! There are two generations of the format. Up to 4.1 every field is written, which the `plain` readers decode. From
//! 4.2 bytes of flags say which fields follow, which the `packed` readers decode.

mod attachments;
mod bytes;
mod curves;
mod input;
mod layouts;
mod packed_constraints;
mod plain_constraints;
mod setup;
mod timelines;

pub use layouts::*;

use super::Version;
use super::builder::{Builder, Decoded};
use super::source::Source;
use crate::rig::export::{Name, Shape};
use crate::{LoadError, Place};

/// What sets one version's binary files apart.
pub struct Layout {
    /// The parts of a file, in order.
    sections: &'static [Section],
    /// The parts of an animation, in order.
    timeline_groups: &'static [Section],
    /// Reads the name of a skin or an event.
    name: fn(&mut Decoder) -> Name,
    /// Reads the name and shape of an attachment, given its slot and placeholder.
    attachment: fn(&mut Decoder, u32, Name) -> (Name, Shape),
    /// For the small differences within sections that several versions share.
    version: Version,
}

type Section = fn(&mut Decoder);

struct Decoder<'a> {
    source: &'a Source<'a>,
    layout: &'static Layout,
    out: Builder<'a>,
    /// The table of strings that the file refers to by number.
    strings: Vec<Name>,
    /// Whether the file holds data that only the editor needs.
    nonessential: bool,
    /// Per kind of constraint: the position of the first. Before 4.3, files number each kind from 0.
    first_constraint: [u32; 6],
}

/// The length of the hash that files start with from 4.0. Before, it is a string.
const HASH_BYTES: usize = 8;

/// The version tag, if the bytes start as a binary export of any version does.
pub fn tag(bytes: &[u8]) -> Option<&str> {
    let after_hash_string = usize::from(*bytes.first()?).max(1);
    [HASH_BYTES, after_hash_string].into_iter().find_map(|start| {
        let (&length, rest) = bytes.get(start..)?.split_first()?;
        let tag = rest.get(..usize::from(length).checked_sub(1)?)?;
        let plausible = matches!(tag, [b'1'..=b'9', b'.', b'0'..=b'9', ..])
            && tag.len() < 32
            && tag.iter().all(|byte| byte.is_ascii_alphanumeric() || b".-+_".contains(byte));
        str::from_utf8(tag).ok().filter(|_| plausible)
    })
}

#[inline(never)]
pub fn read(bytes: &[u8], layout: &'static Layout) -> Result<Decoded, LoadError> {
    let source = &Source::new(bytes);
    let out = Builder::new(source, 1);
    let mut decoder =
        Decoder { source, layout, out, strings: Vec::new(), nonessential: false, first_constraint: [0; 6] };
    layout.sections.iter().for_each(|read| read(&mut decoder));
    decoder
        .out
        .finish()
        .map_err(|fault| LoadError::Invalid { problem: fault.problem, place: Place::Byte(fault.offset) })
}

impl Decoder<'_> {
    /// Whether the file is of version 4.`minor` or later.
    fn since_4(&self, minor: u8) -> bool {
        self.layout.version >= Version::new(4, minor)
    }
}
