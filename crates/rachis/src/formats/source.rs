//! The bytes being read, the position in them, and the first thing found wrong.

use std::cell::{Cell, OnceCell};
use std::fmt::Arguments;

/// A cursor whose failure sticks.
///
/// The first fault is kept and moves the cursor to the end for good. From there every read gives zero and every list
/// is empty, so decoding runs out by itself and no read needs an error path of its own. Values decoded after a fault
/// mean nothing: they must not be used as unchecked indices, and the result is thrown away.
pub struct Source<'a> {
    bytes: &'a [u8],
    offset: Cell<usize>,
    fault: OnceCell<Fault>,
}

/// What is wrong with a file, and near which byte.
#[derive(Clone)]
pub struct Fault {
    pub problem: String,
    pub offset: usize,
}

impl<'a> Source<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: Cell::new(0), fault: OnceCell::new() }
    }

    #[inline]
    pub fn offset(&self) -> usize {
        self.offset.get()
    }

    /// The bytes not read yet.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.offset()..).unwrap_or_default()
    }

    #[inline]
    pub fn advance(&self, count: usize) {
        self.offset.set(self.offset() + count);
    }

    pub fn seek(&self, offset: usize) {
        if !self.failed() {
            self.offset.set(offset);
        }
    }

    #[inline]
    pub fn failed(&self) -> bool {
        self.fault.get().is_some()
    }

    /// Notes a fault at the cursor, unless there is one already.
    #[cold]
    #[inline(never)]
    pub fn fail(&self, problem: Arguments) {
        self.fault.get_or_init(|| Fault { problem: problem.to_string(), offset: self.offset() });
        self.offset.set(self.bytes.len());
    }

    /// Fails unless `amount` is within `limit`, and tells whether it is.
    #[inline]
    pub fn within(&self, amount: usize, limit: usize, things: &str) -> bool {
        if amount > limit {
            self.fail_beyond(limit, things);
        }
        amount <= limit
    }

    #[cold]
    #[inline(never)]
    fn fail_beyond(&self, limit: usize, things: &str) {
        self.fail(format_args!("the limit of {limit} {things} is exceeded"));
    }

    /// The outcome of reading so far.
    pub fn check(&self) -> Result<(), Fault> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }
}
