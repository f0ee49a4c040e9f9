//! Shared storage for many short lists and names.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

/// Many lists, end to end in one allocation.
#[derive(Clone, Debug)]
pub struct Pool<T>(pub Vec<T>);

/// One list in a [`Pool`].
#[derive(Debug)]
pub struct Span<T> {
    start: u32,
    end: u32,
    item: PhantomData<T>,
}

impl<T> Pool<T> {
    /// Stores a list.
    pub fn add(&mut self, items: impl IntoIterator<Item = T>) -> Span<T> {
        let start = self.0.len();
        self.0.extend(items);
        self.since(start)
    }

    /// The list of all items pushed since the pool had `start` items.
    pub fn since(&self, start: usize) -> Span<T> {
        Span { start: start as u32, end: self.0.len() as u32, item: PhantomData }
    }
}

impl<T> Span<T> {
    /// The number of items.
    pub fn len(self) -> usize {
        self.range().len()
    }

    /// Whether there are no items.
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Default for Span<T> {
    fn default() -> Self {
        Self { start: 0, end: 0, item: PhantomData }
    }
}

impl<T> Clone for Span<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Span<T> {}

impl<T> Index<Span<T>> for Pool<T> {
    type Output = [T];

    fn index(&self, span: Span<T>) -> &[T] {
        &self.0[span.range()]
    }
}

impl<T> IndexMut<Span<T>> for Pool<T> {
    fn index_mut(&mut self, span: Span<T>) -> &mut [T] {
        &mut self.0[span.range()]
    }
}

/// Many strings, end to end in one allocation.
#[derive(Clone, Debug, Default)]
pub struct Text(pub String);

/// One string in a [`Text`]. Equal strings may be stored more than once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Name(Span<u8>);

impl Text {
    /// Stores a string.
    pub fn add(&mut self, text: &str) -> Name {
        let start = self.0.len() as u32;
        self.0.push_str(text);
        Name(Span { start, end: self.0.len() as u32, item: PhantomData })
    }
}

impl Index<Name> for Text {
    type Output = str;

    fn index(&self, name: Name) -> &str {
        &self.0[name.0.range()]
    }
}
