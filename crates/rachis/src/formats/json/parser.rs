//! A pull parser for JSON. It borrows strings from the text, and builds no tree.

use super::number::{self, repeated};
use crate::formats::limits::MAX_NESTING;
use crate::formats::source::Source;
use typed_arena::Arena;

/// Reads JSON values at its source's position. A `null` stands for an empty array or object.
pub struct Parser<'a> {
    pub source: &'a Source<'a>,
    /// The source's bytes.
    text: &'a str,
    /// The strings that differ from their spelling in the text.
    unescaped: &'a Arena<u8>,
}

/// The elements of an array. After each step the caller must read or skip one value.
pub struct Elements<'a> {
    json: &'a Parser<'a>,
    close: u8,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    First,
    Later,
    Done,
}

/// The keys of an object. After each the caller must read or skip one value.
pub struct Members<'a>(Elements<'a>);

impl<'a> Parser<'a> {
    /// Calls `read` with a parser at the start of `text`.
    pub fn run<T>(text: &str, read: impl for<'b> FnOnce(&'b Parser<'b>) -> T) -> T {
        read(&Parser { source: &Source::new(text.as_bytes()), text, unescaped: &Arena::with_capacity(0) })
    }

    /// Skips white space and gives the next byte, or 0 at the end.
    #[inline]
    pub fn peek(&self) -> u8 {
        let (next, offset) = self.next_from(self.source.offset());
        self.source.advance(offset - self.source.offset());
        next
    }

    /// The first byte from an offset that is not white space, and where it is.
    #[inline]
    fn next_from(&self, mut offset: usize) -> (u8, usize) {
        loop {
            match self.text.as_bytes().get(offset) {
                Some(1..=b' ') => offset += 1,
                next => return (next.copied().unwrap_or_default(), offset),
            }
        }
    }

    /// Skips the next byte if it is `expected`.
    #[inline]
    fn eat(&self, expected: u8) -> bool {
        let found = self.peek() == expected;
        // Not `advance(found.into())`: optimised builds of Rust 1.95 lose that step.
        if found {
            self.source.advance(1);
        }
        found
    }

    /// Skips a word such as `true` if it is next.
    #[inline(never)]
    pub fn eat_word(&self, word: &str) -> bool {
        let found = self.source.rest().starts_with(word.as_bytes());
        self.source.advance(if found { word.len() } else { 0 });
        found
    }

    #[cold]
    #[inline(never)]
    pub fn expected(&self, what: &str) {
        let before = self.text.as_bytes()[..self.source.offset().min(self.text.len())].trim_ascii_end();
        let cause = match (before.last(), self.source.rest().trim_ascii_start().first()) {
            (_, None) => ", but the file ends",
            (Some(b','), Some(b']' | b'}')) => ": JSON allows no comma before a closing bracket",
            (_, Some(b'/')) => ": JSON allows no comments",
            _ => "",
        };
        self.source.fail(format_args!("expected {what}{cause}"));
    }

    pub fn elements(&'a self) -> Elements<'a> {
        Elements { json: self, close: b']', state: self.open(b'[', "an array") }
    }

    pub fn members(&'a self) -> Members<'a> {
        Members(Elements { json: self, close: b'}', state: self.open(b'{', "an object") })
    }

    #[inline(never)]
    fn open(&self, bracket: u8, what: &str) -> State {
        if self.eat(bracket) {
            return State::First;
        }
        if !self.eat_word("null") {
            self.expected(what);
        }
        State::Done
    }

    /// Reads a number. White space must have been skipped.
    #[inline]
    pub fn number(&self) -> f64 {
        let (value, end) = self.number_at(self.source.offset()).unwrap_or_else(|| self.refuse_number());
        self.source.seek(end);
        value
    }

    /// Reads numbers within an array for as long as they go on. The next value must be one.
    #[inline(never)]
    pub fn number_run(&self, numbers: &mut Vec<f32>) {
        let (mut next, mut end) = (self.source.offset(), None);
        while let Some((value, after)) = self.number_at(next) {
            numbers.push(value as f32);
            end = Some(after);
            let Some(b',') = self.text.as_bytes().get(after) else { break };
            next = self.next_from(after + 1).1;
        }
        self.source.seek(end.unwrap_or_else(|| self.refuse_number().1));
    }

    /// The number at an offset, and its end.
    #[inline(always)]
    fn number_at(&self, offset: usize) -> Option<(f64, usize)> {
        let (value, length) = number::parse(self.text.as_bytes().get(offset..)?)?;
        Some((value, offset + length))
    }

    #[cold]
    fn refuse_number(&self) -> (f64, usize) {
        self.expected("a value, with numbers within the range of a float");
        (0.0, 0)
    }

    #[inline(never)]
    pub fn string(&self) -> &'a str {
        self.string_inline()
    }

    #[inline(always)]
    fn string_inline(&self) -> &'a str {
        if !self.eat(b'"') {
            self.expected("a string");
        }
        let plain = self.plain_run();
        if self.source.rest().first() == Some(&b'"') {
            self.source.advance(1);
            return plain;
        }
        self.escaped_string(plain)
    }

    /// Reads up to the next quote or backslash.
    #[inline]
    fn plain_run(&self) -> &'a str {
        let (start, rest) = (self.source.offset(), self.source.rest());
        let length = plain_length(rest);
        self.source.advance(length);
        self.text.get(start..start + length).unwrap_or_default()
    }

    #[cold]
    fn escaped_string(&self, start: &str) -> &'a str {
        let mut string = start.to_owned();
        while !self.eat_word("\"") {
            let Some(character) = self.eat_word("\\").then(|| self.escape()).flatten() else {
                self.expected("a valid escape or the string's closing quote");
                break;
            };
            string.push(character);
            string.push_str(self.plain_run());
        }
        self.unescaped.alloc_str(&string)
    }

    /// Reads what follows a backslash.
    fn escape(&self) -> Option<char> {
        let letter = *self.source.rest().first()?;
        self.source.advance(1);
        if let Some(at) = b"\"\\/bfnrt".iter().position(|&known| known == letter) {
            return Some(b"\"\\/\x08\x0c\n\r\t"[at].into());
        }
        let first = (letter == b'u').then(|| self.code_unit())??;
        let second = if (0xd800..0xdc00).contains(&first) && self.eat_word("\\u") { self.code_unit()? } else { 0 };
        char::decode_utf16([first, second]).next()?.ok()
    }

    #[inline(never)]
    fn code_unit(&self) -> Option<u16> {
        let unit = number::hexadecimal(self.source.rest().get(..4)?)?;
        self.source.advance(4);
        Some(unit as u16)
    }

    /// Skips a value of any type.
    pub fn skip(&'a self) {
        self.skip_at_depth(0);
    }

    #[inline(never)]
    fn skip_at_depth(&'a self, depth: usize) {
        self.source.within(depth, MAX_NESTING, "levels of nesting");
        match self.peek() {
            b'[' => self.elements().for_each(|()| self.skip_at_depth(depth + 1)),
            b'{' => self.members().for_each(|_| self.skip_at_depth(depth + 1)),
            b'"' => _ = self.string(),
            b't' | b'f' | b'n' if ["true", "false", "null"].iter().any(|word| self.eat_word(word)) => {}
            _ => _ = self.number(),
        }
    }
}

/// The number of bytes before the first quote or backslash. It tests eight at a time.
#[inline]
fn plain_length(text: &[u8]) -> usize {
    let (words, tail) = text.as_chunks();
    // The lowest byte that this marks is the lowest that is zero.
    let zeros = |word: u64| word.wrapping_sub(repeated(1)) & !word & repeated(0x80);
    for (&word, at) in words.iter().zip((0..).step_by(8)) {
        let word = u64::from_le_bytes(word);
        let found = zeros(word ^ repeated(b'"')) | zeros(word ^ repeated(b'\\'));
        if found != 0 {
            return at + found.trailing_zeros() as usize / 8;
        }
    }
    text.len() - tail.len() + tail.iter().take_while(|byte| !matches!(byte, b'"' | b'\\')).count()
}

impl Elements<'_> {
    #[inline(always)]
    fn step(&mut self) -> bool {
        let json = self.json;
        let more = match self.state {
            State::First => !json.eat(self.close),
            State::Later => {
                let next = json.peek();
                if next != b',' && next != self.close {
                    json.expected("a comma or a closing bracket");
                }
                json.source.advance(1);
                next == b','
            }
            State::Done => false,
        };
        self.state = if more { State::Later } else { State::Done };
        more
    }
}

impl Iterator for Elements<'_> {
    type Item = ();

    #[inline(never)]
    fn next(&mut self) -> Option<()> {
        self.step().then_some(())
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = &'a str;

    #[inline(never)]
    fn next(&mut self) -> Option<&'a str> {
        let json = self.0.json;
        let key = self.0.step().then(|| json.string_inline())?;
        if !json.eat(b':') {
            json.expected("a colon");
        }
        Some(key)
    }
}
