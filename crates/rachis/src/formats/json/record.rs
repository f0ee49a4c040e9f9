//! One JSON object, read once and then asked for its fields in any order.

use super::number::hexadecimal;
use super::parser::Parser;
use crate::formats::builder::{Choices, color};
use crate::formats::limits::MAX_FIELDS;
use std::ops::Range;

/// The fields of the object read last. Its memory is reused from one object to the next.
///
/// A field that is `null` counts as absent. One of the wrong type is a fault, but only when it is asked for.
pub struct Record<'a> {
    pub json: &'a Parser<'a>,
    fields: Vec<Field<'a>>,
    /// The elements of all arrays of numbers.
    numbers: Vec<f32>,
}

pub struct Field<'a> {
    key: &'a str,
    /// Where the value starts.
    offset: usize,
    pub value: Value<'a>,
}

pub enum Value<'a> {
    Flag(bool),
    Number(f64),
    Text(&'a str),
    Numbers(Range<usize>),
    /// Any other array or object. It is read again when it is visited.
    Nested,
}

impl<'a> Record<'a> {
    #[inline(never)]
    pub fn new(json: &'a Parser<'a>) -> Self {
        Self { json, fields: Vec::with_capacity(16), numbers: Vec::with_capacity(128) }
    }

    /// Reads the next value, which must be an object.
    #[inline(never)]
    pub fn read(&mut self) -> &Self {
        self.fields.clear();
        self.numbers.clear();
        for key in self.json.members() {
            self.read_field(key);
        }
        self
    }

    /// Reads the next value as one more field.
    #[inline]
    pub fn read_field(&mut self, key: &'a str) {
        let json = self.json;
        let (first, offset) = (json.peek(), json.source.offset());
        let value = match first {
            b'"' => Value::Text(json.string()),
            b'[' => self.read_array(),
            b'{' => {
                json.skip();
                Value::Nested
            }
            b't' if json.eat_word("true") => Value::Flag(true),
            b'f' if json.eat_word("false") => Value::Flag(false),
            b'n' if json.eat_word("null") => return,
            _ => Value::Number(json.number()),
        };
        self.fields.push(Field { key, offset, value });
        json.source.within(self.fields.len(), MAX_FIELDS, "fields in an object");
    }

    #[inline(never)]
    fn read_array(&mut self) -> Value<'a> {
        let (json, start, mut only_numbers) = (self.json, self.numbers.len(), true);
        for () in json.elements() {
            if matches!(json.peek(), b'-' | b'0'..=b'9') {
                json.number_run(&mut self.numbers);
            } else {
                only_numbers = false;
                json.skip();
            }
        }
        if only_numbers { Value::Numbers(start..self.numbers.len()) } else { Value::Nested }
    }

    /// The last field with a key.
    #[inline(never)]
    pub fn get(&self, key: &str) -> Option<&Field<'a>> {
        self.fields.iter().rfind(|field| field.key == key)
    }

    /// Reports that a field is missing or not what it must be, and gives a stand-in.
    pub fn refuse<T: Default>(&self, key: &str, expected: &str) -> T {
        self.report(key, expected);
        T::default()
    }

    #[cold]
    #[inline(never)]
    fn report(&self, key: &str, expected: &str) {
        if let Some(field) = self.get(key) {
            self.json.source.seek(field.offset);
        }
        self.json.source.fail(format_args!("\"{key}\" must be {expected}"));
    }

    #[inline(never)]
    fn exact_number(&self, key: &str, default: Option<f64>) -> f64 {
        match (self.get(key), default) {
            (Some(&Field { value: Value::Number(number), .. }), _) | (None, Some(number)) => number,
            _ => self.refuse(key, "a number"),
        }
    }

    pub fn number(&self, key: &str, default: f32) -> f32 {
        self.exact_number(key, Some(default.into())) as f32
    }

    pub fn required_number(&self, key: &str) -> f32 {
        self.exact_number(key, None) as f32
    }

    #[inline(never)]
    pub fn integer(&self, key: &str, default: i32) -> i32 {
        let number = self.exact_number(key, Some(default.into()));
        if f64::from(number as i32) == number { number as i32 } else { self.refuse(key, "a whole number of 32 bits") }
    }

    #[inline(never)]
    pub fn unsigned(&self, key: &str, default: u16) -> u32 {
        self.integer(key, default.into()).try_into().unwrap_or_else(|_| self.refuse(key, "0 or more"))
    }

    #[inline(never)]
    pub fn flag(&self, key: &str, default: bool) -> bool {
        match self.get(key).map(|field| &field.value) {
            None => default,
            Some(&Value::Flag(flag)) => flag,
            Some(_) => self.refuse(key, "true or false"),
        }
    }

    /// A string, even an empty one.
    #[inline(never)]
    pub fn string(&self, key: &str) -> Option<&'a str> {
        match self.get(key)?.value {
            Value::Text(text) => Some(text),
            _ => self.refuse(key, "a string"),
        }
    }

    /// A string, where an empty one means none.
    #[inline(never)]
    pub fn name(&self, key: &str) -> Option<&'a str> {
        self.string(key).filter(|name| !name.is_empty())
    }

    #[inline(never)]
    pub fn required_string(&self, key: &str) -> &'a str {
        self.string(key).unwrap_or_else(|| self.refuse(key, "a string"))
    }

    /// An array of numbers, empty if absent.
    #[inline(never)]
    pub fn numbers(&self, key: &str) -> &[f32] {
        match self.get(key).map(|field| &field.value) {
            None => &[],
            Some(Value::Numbers(range)) => self.numbers_in(range),
            Some(_) => self.refuse(key, "an array of numbers"),
        }
    }

    pub fn numbers_in(&self, range: &Range<usize>) -> &[f32] {
        &self.numbers[range.clone()]
    }

    /// A colour as `RRGGBB` or `RRGGBBAA`.
    #[inline(never)]
    pub fn color(&self, key: &str) -> Option<[f32; 4]> {
        let digits = self.name(key)?.trim_start_matches('#').as_bytes();
        match (digits.len(), hexadecimal(digits)) {
            (6, Some(rgb)) => Some(color((rgb << 8 | 0xff).to_be_bytes())),
            (8, Some(rgba)) => Some(color(rgba.to_be_bytes())),
            _ => self.refuse(key, "a colour such as \"ff8000ff\""),
        }
    }

    #[inline(never)]
    pub fn required_color(&self, key: &str) -> [f32; 4] {
        self.color(key).unwrap_or_else(|| self.refuse(key, "a colour"))
    }

    /// One of several names, in any case.
    pub fn choice<T: Copy>(&self, key: &str, choices: &Choices<T>, default: T) -> T {
        self.position_in(key, choices.names).map_or(default, |at| choices.values[at])
    }

    #[inline(never)]
    fn position_in(&self, key: &str, names: &[&str]) -> Option<usize> {
        let name = self.string(key)?;
        let found = names.iter().position(|known| known.eq_ignore_ascii_case(name));
        found.or_else(|| self.refuse(key, &format!("one of {}", names.join(", "))))
    }

    /// Calls `read` with the parser at a field's value, if there is such a field.
    #[inline(never)]
    pub fn visit(&self, key: &str, read: &mut dyn FnMut()) {
        if let Some(field) = self.get(key) {
            let source = self.json.source;
            let resume = source.offset();
            source.seek(field.offset);
            read();
            source.seek(resume);
        }
    }
}
