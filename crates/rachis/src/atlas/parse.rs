//! Atlas text: names, each followed by `key: value` lines.
//!
//! Both dialects have this shape and differ only in their keys. Whether a name is a page or a region follows from its
//! fields, so stray or missing blank lines do no harm.

use super::{Atlas, Filter, MAX_PAGES, Page, Region, Sampling};
use crate::{LoadError, Place};
use memchr::memchr2;

/// A name with the fields read so far.
#[derive(Default)]
struct Entry<'a> {
    name: &'a str,
    line: usize,
    is_page: bool,
    has_position: bool,
    /// The filters, if stated. The exporter leaves out the line for nearest sampling.
    filters: Option<[Filter; 2]>,
    repeat: [bool; 2],
    premultiplied: bool,
    /// The region's fields. A page's size is kept here too, since both call it `size`.
    region: Region,
}

const NEAREST: Filter = Filter { texel: Sampling::Nearest, mipmap: None };

const FILTERS: [(&str, Sampling, Option<Sampling>); 7] = {
    use Sampling::{Linear, Nearest};
    [
        ("Linear", Linear, None),
        ("Nearest", Nearest, None),
        ("MipMap", Linear, Some(Linear)),
        ("MipMapNearestNearest", Nearest, Some(Nearest)),
        ("MipMapLinearNearest", Linear, Some(Nearest)),
        ("MipMapNearestLinear", Nearest, Some(Linear)),
        ("MipMapLinearLinear", Linear, Some(Linear)),
    ]
};

#[inline(never)]
pub(super) fn parse(text: &str) -> Result<Atlas, LoadError> {
    // A region takes some 40 bytes of text, a third of them for its name.
    let (regions, names) = (Vec::with_capacity(text.len() / 40), String::with_capacity(text.len() / 2));
    let mut atlas = Atlas { regions, names, ..Atlas::default() };
    let mut entry = Entry::default();
    let mut after_blank = true;
    for (text, line) in lines(text.trim_start_matches('\u{feff}')).zip(1..) {
        let blank = text.trim_ascii().is_empty();
        if !blank && !entry.read_field(text, after_blank).map_err(|problem| invalid(problem, line))? {
            entry.add_to(&mut atlas)?;
            entry = Entry { name: text, line, is_page: after_blank, ..Entry::default() };
        }
        after_blank = blank;
    }
    entry.add_to(&mut atlas)?;
    Ok(atlas)
}

impl Entry<'_> {
    /// Takes in a line if it is a field. Otherwise it is the next name.
    fn read_field(&mut self, line: &str, after_blank: bool) -> Result<bool, String> {
        let Some((key, value)) = split_once(line, b':') else { return Ok(false) };
        let (key, trimmed) = (key.trim_ascii(), value.trim_ascii());
        let bad_value = || format!("\"{trimmed}\" is not a valid value of \"{key}\"");
        let known = self.set(key, trimmed).ok_or_else(bad_value)?;
        // A page's name may hold a colon, as in `C:\art.png`.
        Ok(known || !after_blank || value.starts_with(|next: char| next == ' ' || next.is_ascii_digit()))
    }

    /// Tells whether the key is known, or gives none for a bad value.
    fn set(&mut self, key: &str, value: &str) -> Option<bool> {
        let region = &mut self.region;
        match key {
            "bounds" => [region.origin, region.size] = pairs(value)?,
            "offsets" => [region.offset, region.original_size] = pairs(value)?,
            "xy" => [region.origin] = pairs(value)?,
            "size" => [region.size] = pairs(value)?,
            "offset" => [region.offset] = pairs(value)?,
            "orig" => [region.original_size] = pairs(value)?,
            "rotate" => region.degrees = degrees(value)?,
            "filter" => {
                let (min, mag) = split_once(value, b',')?;
                self.filters = Some([filter(min)?, filter(mag)?]);
            }
            "repeat" => self.repeat = [b'x', b'y'].map(|axis| value.as_bytes().contains(&axis)),
            "pma" => self.premultiplied = boolean(value)?,
            "format" | "index" => {}
            _ => return Some(false),
        }
        self.has_position |= matches!(key, "bounds" | "xy");
        self.is_page |= matches!(key, "filter" | "repeat" | "pma" | "format");
        Some(true)
    }

    fn add_to(&self, atlas: &mut Atlas) -> Result<(), LoadError> {
        let fail = |problem: &str| Err(invalid(format!("\"{}\" {problem}", self.name), self.line));
        let mut region = self.region;
        if self.name.is_empty() {
            // Fields before the first name describe the file as a whole.
        } else if [region.size, region.original_size].as_flattened().iter().any(|&side| side < 0.0) {
            return fail("has a negative size");
        } else if !self.has_position && (self.is_page || atlas.pages.is_empty()) {
            if atlas.pages.len() == MAX_PAGES {
                return fail("is a page beyond the limit");
            }
            atlas.pages.push(self.page());
        } else {
            let Some(page) = atlas.pages.len().checked_sub(1) else { return fail("is a region before any page") };
            region.page = page as u32;
            if region.original_size == [0.0; 2] {
                region.original_size = region.size;
            }
            let start = atlas.names.len();
            atlas.names.push_str(self.name);
            atlas.regions.push((start..atlas.names.len(), region));
        }
        Ok(())
    }

    fn page(&self) -> Page {
        let [min_filter, mag_filter] = self.filters.unwrap_or([NEAREST; 2]);
        let usable = self.region.size.iter().all(|&side| side > 0.0);
        Page {
            name: self.name.trim_ascii().to_owned(),
            size: if usable { self.region.size.map(|side| side as u32) } else { [0; 2] },
            min_filter,
            mag_filter,
            repeat: self.repeat,
            premultiplied: self.premultiplied,
        }
    }
}

fn invalid(problem: String, line: usize) -> LoadError {
    LoadError::Invalid { problem, place: Place::AtlasLine(line) }
}

/// Splits at LF, CRLF and CR.
fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = memchr2(b'\n', b'\r', text.as_bytes()).or(Some(text.len()).filter(|&length| length > 0))?;
        let (line, rest) = text.split_at(end);
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        Some(line)
    })
}

/// Like `str::split_once`, but several times as fast on short text.
fn split_once(text: &str, separator: u8) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == separator)?;
    Some((&text[..at], &text[at + 1..]))
}

/// Reads pairs of whole numbers, all separated by commas.
fn pairs<const N: usize>(value: &str) -> Option<[[f32; 2]; N]> {
    let (mut pairs, mut rest) = ([[0.0; 2]; N], value.as_bytes());
    for number in pairs.as_flattened_mut() {
        *number = next_number(&mut rest)?;
    }
    Some(pairs)
}

/// Takes a whole number and the comma after it, if there is one.
#[inline(never)]
fn next_number(text: &mut &[u8]) -> Option<f32> {
    let (sign, digits) = match text.trim_ascii_start() {
        [b'-', digits @ ..] => (-1, digits),
        digits => (1, digits),
    };
    let (mut size, mut rest) = (0, digits);
    while let [digit @ b'0'..=b'9', after @ ..] = rest
        && size < 1 << 24
    {
        (size, rest) = (10 * size + i32::from(digit - b'0'), after);
    }
    let ([b',', after @ ..] | after @ []) = rest.trim_ascii_start() else { return None };
    *text = after;
    (rest.len() < digits.len()).then_some((sign * size) as f32)
}

#[inline(never)]
fn is_word(value: &str, word: &str) -> bool {
    value.trim_ascii().eq_ignore_ascii_case(word)
}

fn boolean(value: &str) -> Option<bool> {
    if is_word(value, "true") { Some(true) } else { is_word(value, "false").then_some(false) }
}

fn degrees(value: &str) -> Option<u16> {
    let degrees = boolean(value).map(|turned| 90 * i32::from(turned)).or_else(|| value.parse().ok())?;
    (degrees % 90 == 0).then_some(degrees.rem_euclid(360) as u16)
}

fn filter(value: &str) -> Option<Filter> {
    let &(_, texel, mipmap) = FILTERS.iter().find(|(name, ..)| is_word(value, name))?;
    Some(Filter { texel, mipmap })
}
