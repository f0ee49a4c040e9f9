//! The primitives of binary files, read at the source's position.

use super::Decoder;
use super::bytes::{Bytes, Flaw};
use crate::formats::builder::{Choices, Kind, color};
use crate::formats::source::Source;
use crate::rig::export::{Name, Span};

/// A byte of flags.
#[derive(Clone, Copy)]
pub struct Flags(pub u8);

impl Flags {
    /// Whether a bit is set, counting from the lowest as 0.
    pub fn has(self, bit: u8) -> bool {
        self.0 >> bit & 1 != 0
    }
}

/// Counts down the items of a list, and stops early after a fault.
pub struct Items<'a> {
    source: &'a Source<'a>,
    left: usize,
}

impl Iterator for Items<'_> {
    type Item = ();

    #[inline]
    fn next(&mut self) -> Option<()> {
        self.left = self.left.checked_sub(1)?;
        (!self.source.failed()).then_some(())
    }
}

impl Items<'_> {
    /// The number of items still to come.
    pub fn left(&self) -> usize {
        self.left
    }

    /// Room for the items, but not for more than is reasonable before they have been seen.
    pub fn room(&self) -> usize {
        self.left.min(1 << 12)
    }
}

/// Lets `read` take bytes from a source. If it meets a flaw, that is the source's fault and there is no result.
#[inline]
pub fn scan<'a, T>(source: &Source<'a>, read: impl FnOnce(&mut Bytes<'a>) -> Result<T, Flaw>) -> Option<T> {
    let rest = source.rest();
    let mut bytes = Bytes(rest);
    let result = read(&mut bytes);
    source.advance(rest.len() - bytes.0.len());
    result.map_err(|flaw| report(source, flaw)).ok()
}

#[cold]
#[inline(never)]
fn report(source: &Source, flaw: Flaw) {
    source.fail(match flaw {
        Flaw::Ends => format_args!("the file ends too early"),
        Flaw::NotFinite => format_args!("a number is not finite"),
    });
}

impl<'a> Decoder<'a> {
    #[inline(never)]
    pub fn take(&self, count: usize) -> &'a [u8] {
        scan(self.source, |bytes| bytes.take(count)).unwrap_or_default()
    }

    #[inline]
    pub fn bytes<const N: usize>(&self) -> [u8; N] {
        self.take(N).try_into().unwrap_or([0; N])
    }

    #[inline(never)]
    pub fn byte(&self) -> u8 {
        self.bytes::<1>()[0]
    }

    pub fn boolean(&self) -> bool {
        self.byte() != 0
    }

    pub fn flags(&self) -> Flags {
        Flags(self.byte())
    }

    /// Skips bytes that are there only in files with nonessential data.
    #[inline(never)]
    pub fn skip_nonessential(&self, count: usize) {
        self.take(if self.nonessential { count } else { 0 });
    }

    #[inline(never)]
    pub fn varint(&self) -> u32 {
        scan(self.source, Bytes::varint).unwrap_or_default()
    }

    /// Reads a varint whose lowest bit is the sign.
    pub fn zigzag(&self) -> i32 {
        let value = self.varint();
        (value >> 1) as i32 ^ -((value & 1) as i32)
    }

    /// Reads the number of things that follow, each of which takes a byte at least.
    #[inline(never)]
    pub fn count(&self) -> usize {
        let count = self.varint() as usize;
        if count > self.source.rest().len() {
            self.source.fail(format_args!("a count of {count} reaches beyond the end of the file"));
            return 0;
        }
        count
    }

    /// Reads a count, and steps through that many items.
    pub fn items(&self) -> Items<'a> {
        self.repeat(self.count())
    }

    pub fn repeat(&self, count: usize) -> Items<'a> {
        Items { source: self.source, left: count }
    }

    #[inline(never)]
    pub fn float(&self) -> f32 {
        self.floats::<1>()[0]
    }

    #[inline(never)]
    pub fn floats<const N: usize>(&self) -> [f32; N] {
        scan(self.source, Bytes::floats).unwrap_or([0.0; N])
    }

    /// Reads a float that is there only if `present`.
    #[inline(never)]
    pub fn float_if(&self, present: bool, default: f32) -> f32 {
        if present { self.float() } else { default }
    }

    /// Stores a run of floats.
    #[inline(never)]
    pub fn float_run(&mut self, count: usize) -> Span<f32> {
        let words = scan(self.source, |bytes| bytes.float_words(count)).unwrap_or_default();
        self.out.export.floats.add(words.iter().map(|&word| f32::from_be_bytes(word)))
    }

    #[inline(never)]
    pub fn color<const N: usize>(&self) -> [f32; N] {
        color(self.bytes())
    }

    /// The option at a position.
    pub fn choice<T: Copy>(&self, choices: &Choices<T>, position: u8) -> T {
        choices.values.get(usize::from(position)).copied().unwrap_or_else(|| {
            self.unknown_code(position);
            choices.values[0]
        })
    }

    #[cold]
    pub fn unknown_code(&self, code: u8) {
        self.source.fail(format_args!("{code} is not a known type or mode"));
    }

    /// Reads the bytes of a string, which may be absent.
    #[inline(never)]
    pub fn raw_string(&self) -> Option<&'a [u8]> {
        Some(self.take((self.varint() as usize).checked_sub(1)?))
    }

    /// Stores a string, which may be absent. Java writes a four-byte character as two surrogates.
    #[inline(never)]
    pub fn string(&mut self) -> Option<Name> {
        let bytes = self.raw_string()?;
        let Ok(text) = str::from_utf8(bytes).map(Into::into).or_else(|_| cesu8::from_cesu8(bytes)) else {
            self.source.fail(format_args!("a string is not UTF-8"));
            return None;
        };
        Some(self.out.text(&text))
    }

    /// Reads the number of a string in the table, or 0 for none.
    #[inline(never)]
    pub fn string_ref(&self) -> Option<Name> {
        let index = (self.varint() as usize).checked_sub(1)?;
        if index >= self.strings.len() {
            self.source.fail(format_args!("there is no string number {index}"));
        }
        self.strings.get(index).copied()
    }

    #[inline(never)]
    pub fn name(&mut self) -> Name {
        let name = self.string();
        self.required(name)
    }

    #[inline(never)]
    pub fn name_ref(&self) -> Name {
        self.required(self.string_ref())
    }

    fn required(&self, name: Option<Name>) -> Name {
        if name.is_none() {
            self.source.fail(format_args!("a name is missing"));
        }
        name.unwrap_or_default()
    }

    /// Reads the position of a bone, slot, constraint or the like.
    pub fn reference(&self, kind: Kind) -> u32 {
        self.resolve(kind, self.varint())
    }

    /// Turns the number that the file gives a thing into its position.
    #[inline(never)]
    pub fn resolve(&self, kind: Kind, number: u32) -> u32 {
        let first = self.first_constraint.get(kind as usize).copied().unwrap_or_default();
        self.out.check(kind, number.saturating_add(first))
    }

    /// Reads a list of references per kind, and stores them as one.
    #[inline(never)]
    pub fn references(&mut self, kinds: &[Kind]) -> Span<u32> {
        let start = self.out.export.indices.0.len();
        for &kind in kinds {
            for () in self.items() {
                let index = self.reference(kind);
                self.out.export.indices.0.push(index);
            }
        }
        self.out.export.indices.since(start)
    }
}
