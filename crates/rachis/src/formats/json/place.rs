//! Turning a byte offset into a JSON path. It is worked out only on failure, by reading the text again.

use crate::LoadError;
use crate::Place;
use crate::formats::limits::MAX_NESTING;
use crate::formats::source::Fault;
use std::fmt::Write;

/// The most steps of a path that are shown. Real ones have at most ten.
const MAX_STEPS: usize = 16;

enum Step<'a> {
    Index(usize),
    /// A member, once its key is read.
    Key(Option<&'a [u8]>),
}

pub fn locate(text: &[u8], fault: Fault) -> LoadError {
    let before = &text[..fault.offset.min(text.len())];
    let mut path = String::from("$");
    for step in steps(before).iter().take(MAX_STEPS) {
        // Writing to a string cannot fail.
        _ = match step {
            Step::Index(index) => write!(path, "[{index}]"),
            Step::Key(Some(key)) => write!(path, ".{}", str::from_utf8(key).unwrap_or_default()),
            Step::Key(None) => Ok(()),
        };
    }
    let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
    LoadError::Invalid { problem: fault.problem, place: Place::Json { path, line } }
}

/// The way to the value in which, or right after which, the text ends.
fn steps(mut text: &[u8]) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    // Only text that was never parsed can be nested deeper, and its path is cut short anyway.
    while let Some(byte) = text.split_off_first().filter(|_| steps.len() < MAX_STEPS + MAX_NESTING) {
        match (byte, steps.last_mut()) {
            (b'[', _) => steps.push(Step::Index(0)),
            (b'{', _) => steps.push(Step::Key(None)),
            (b']' | b'}', _) => _ = steps.pop(),
            (b',', Some(Step::Index(index))) => *index += 1,
            (b',', Some(Step::Key(key))) => *key = None,
            (b'"', Some(Step::Key(key @ None))) => *key = Some(string(&mut text)),
            (b'"', _) => _ = string(&mut text),
            _ => {}
        }
    }
    steps
}

/// Takes the rest of a string, as spelt, and its closing quote.
fn string<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let mut escaped = false;
    let end = text.iter().position(|&byte| {
        let ends = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        ends
    });
    let (string, rest) = text.split_at(end.unwrap_or(text.len()));
    *text = rest.get(1..).unwrap_or_default();
    string
}
