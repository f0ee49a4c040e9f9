//! What a call hands back.

/// Where a reply starts, or null for an empty one. It stays valid until the next call.
pub type Address = *const f64;

/// A row of doubles. The first is their count, negated if the rest is the text of an error.
///
/// All texts lie in one string, because decoding has a high fixed cost. Its address and size follow the row.
pub struct Reply {
    row: Vec<f64>,
    texts: String,
}

impl Reply {
    pub const EMPTY: Self = Self { row: Vec::new(), texts: String::new() };

    #[inline]
    pub fn restart(&mut self) {
        self.row.clear();
        self.texts.clear();
    }

    #[inline]
    pub fn finish(&mut self, failed: bool) -> Address {
        let count = self.row.len() as f64;
        let Some(first) = self.row.first_mut() else { return std::ptr::null() };
        *first = if failed { -count } else { count };
        if !self.texts.is_empty() {
            self.row.extend([self.texts.as_ptr().addr(), self.texts.len()].map(|number| number as f64));
        }
        self.row.as_ptr()
    }

    #[inline(never)]
    pub fn number(&mut self, number: f64) -> &mut Self {
        self.extend([number].into_iter())
    }

    /// A count, a position or a handle.
    pub fn index(&mut self, index: usize) -> &mut Self {
        self.number(index as f64)
    }

    /// Its length in UTF-16 units.
    #[inline(never)]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.texts.push_str(text);
        self.index(if text.is_ascii() { text.len() } else { text.encode_utf16().count() })
    }

    /// Their address and length. They must outlast the call.
    #[cfg(feature = "upload")]
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.index(bytes.as_ptr().addr()).index(bytes.len())
    }

    #[inline]
    fn extend(&mut self, numbers: impl Iterator<Item = f64>) -> &mut Self {
        if self.row.is_empty() {
            self.row.push(0.0);
        }
        self.row.extend(numbers);
        self
    }
}

#[cfg(feature = "runtime")]
impl Reply {
    /// Whole numbers, without their count.
    #[inline]
    pub fn indices<const N: usize>(&mut self, indices: [usize; N]) -> &mut Self {
        self.extend(indices.into_iter().map(|index| index as f64))
    }

    /// Numbers, without their count.
    #[inline(never)]
    pub fn row(&mut self, numbers: &[f32]) -> &mut Self {
        self.extend(numbers.iter().map(|&number| number.into()))
    }

    /// Their count, then the numbers.
    pub fn list(&mut self, numbers: &[f32]) -> &mut Self {
        self.index(numbers.len()).row(numbers)
    }

    /// x, y, width and height; all 0 for none.
    pub fn bounds(&mut self, bounds: Option<rachis::Bounds>) -> &mut Self {
        self.row(bounds.map_or([[0.0; 2]; 2], |bounds| [bounds.min().into(), bounds.size().into()]).as_flattened())
    }
}
