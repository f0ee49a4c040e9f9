//! The JSON reader.

mod attachments;
mod constraints;
mod curves;
mod dialects;
mod number;
mod parser;
mod place;
mod record;
mod setup;
mod timelines;

pub use dialects::*;

use super::builder::{Builder, Decoded, Kind};
use super::source::Fault;
use crate::LoadError;
use crate::rig::export::{Name, Span};
use parser::Parser;
use record::Record;

/// What sets one version's JSON apart.
pub struct Dialect {
    /// The members of the top object, each after those that it refers to.
    sections: &'static [Section],
    /// The members of an animation.
    timeline_groups: &'static [Section],
    /// A bone's key for what it inherits.
    inherit: &'static str,
    /// A linked mesh's key for its source.
    link_source: &'static str,
    /// A linked mesh's key for whether it follows its source's timelines.
    link_timelines: &'static str,
    read_eases: curves::ReadEases,
    /// Resolves what refers forward, after the last section.
    finish: fn(&mut Decoder),
}

/// A key, and the function that reads its value.
type Section = (&'static str, fn(&mut Decoder));

struct Decoder<'a> {
    json: &'a Parser<'a>,
    dialect: &'static Dialect,
    /// The object read last.
    record: Record<'a>,
    out: Builder<'a>,
    /// Each slider, the name of its animation, and where the file has it.
    slider_animations: Vec<(usize, &'a str, usize)>,
}

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// About how many times as large a JSON export is as a binary one.
const BYTES_PER_BINARY_BYTE: usize = 3;

/// How much of a file is searched for the version tag before all of it is.
const USUAL_HEADER_BYTES: usize = 256;

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
}

pub fn starts_with_object(bytes: &[u8]) -> bool {
    matches!(without_mark(bytes).trim_ascii_start(), [b'{'] | [b'{', 1..=255, ..])
}

/// The version tag, if the file has one.
pub fn tag(bytes: &[u8]) -> Result<Option<String>, LoadError> {
    let head = without_mark(&bytes[..bytes.len().min(USUAL_HEADER_BYTES)]);
    let head = str::from_utf8(head).or_else(|error| str::from_utf8(&head[..error.valid_up_to()]));
    find_tag(head.unwrap_or_default()).or_else(|_| with_text(bytes, find_tag))
}

fn find_tag(text: &str) -> Result<Option<String>, Fault> {
    Parser::run(text, |json| {
        let enter = |wanted: &str| {
            json.members().any(|key| {
                if key != wanted {
                    json.skip();
                }
                key == wanted
            })
        };
        let tag = (enter("skeleton") && enter("spine")).then(|| json.string().to_owned());
        json.source.check().map(|()| tag)
    })
}

#[inline(never)]
pub fn read(bytes: &[u8], dialect: &'static Dialect) -> Result<Decoded, LoadError> {
    // The editor writes sections in the order that they are needed, which takes one pass. Other orders take three.
    with_text(bytes, |text| decode(text, dialect, read_in_order).or_else(|_| decode(text, dialect, read_any_order)))
}

fn with_text<T>(bytes: &[u8], read: impl FnOnce(&str) -> Result<T, Fault>) -> Result<T, LoadError> {
    let bytes = without_mark(bytes);
    let not_text = |offset| Fault { problem: "the text is not UTF-8; save it as UTF-8".to_owned(), offset };
    let text = str::from_utf8(bytes).map_err(|error| not_text(error.valid_up_to()));
    text.and_then(read).map_err(|fault| place::locate(bytes, fault))
}

fn decode(text: &str, dialect: &'static Dialect, read_sections: fn(&mut Decoder)) -> Result<Decoded, Fault> {
    Parser::run(text, |json| {
        let (record, out) = (Record::new(json), Builder::new(json.source, BYTES_PER_BINARY_BYTE));
        let mut decoder = Decoder { json, dialect, record, out, slider_animations: Vec::new() };
        read_sections(&mut decoder);
        if json.peek() != 0 {
            json.expected("the end of the file");
        }
        (dialect.finish)(&mut decoder);
        decoder.out.finish()
    })
}

fn read_in_order(d: &mut Decoder) {
    let mut next = 0;
    for key in d.json.members() {
        match d.dialect.sections.iter().position(|section| section.0 == key) {
            Some(at) if at < next => d.json.expected("an earlier section"),
            Some(at) => {
                (d.dialect.sections[at].1)(d);
                next = at + 1;
            }
            None => d.json.skip(),
        }
    }
}

fn read_any_order(d: &mut Decoder) {
    let mut top = Record::new(d.json);
    top.read();
    for (key, read) in d.dialect.sections {
        top.visit(key, &mut || read(d));
    }
}

impl Decoder<'_> {
    /// Stores the name of the next thing of a kind, and lets later references find it.
    #[inline(never)]
    fn declare(&mut self, kind: Kind, name: &str) -> Name {
        let name = self.out.text(name);
        self.out.name_next(kind, name);
        name
    }

    /// Resolves the name in a field of the record.
    #[inline(never)]
    fn reference(&self, key: &str, kind: Kind) -> u32 {
        self.out.find(kind, self.record.required_string(key))
    }

    /// Stores the name in a field of the record, if there is one.
    #[inline(never)]
    fn optional_name(&mut self, key: &str) -> Option<Name> {
        self.record.name(key).map(|name| self.out.text(name))
    }
}

/// Resolves the arrays of names in some fields of a record, as one list.
#[inline(never)]
fn references(record: &Record, out: &mut Builder, fields: &[(&str, Kind)]) -> Span<u32> {
    let start = out.export.indices.0.len();
    for &(key, kind) in fields {
        record.visit(key, &mut || {
            for () in record.json.elements() {
                let index = out.find(kind, record.json.string());
                out.export.indices.0.push(index);
            }
        });
    }
    out.export.indices.since(start)
}
