//! What a call hands back.

/// Where a reply starts, or null for an empty one. It stays valid until the next call.
pub type Address = *const f64;

/// A row of doubles. The first is their count, negated if the rest is the text of an error.
pub struct Reply(Vec<f64>);

impl Reply {
    pub const EMPTY: Self = Self(Vec::new());

    #[inline]
    pub fn restart(&mut self) {
        self.0.clear();
        self.0.push(0.0);
    }

    #[inline]
    pub fn finish(&mut self, failed: bool) -> Address {
        let count = self.0.len() as f64;
        self.0[0] = if failed { -count } else { count };
        if self.0.len() == 1 { std::ptr::null() } else { self.0.as_ptr() }
    }

    #[inline(never)]
    pub fn number(&mut self, number: f64) -> &mut Self {
        self.0.push(number);
        self
    }

    /// A count, a position or a handle.
    pub fn index(&mut self, index: usize) -> &mut Self {
        self.number(index as f64)
    }

    /// Their length, then the bytes, padded to whole doubles.
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        let start = self.index(bytes.len()).0.len();
        self.0.resize(start + bytes.len().div_ceil(8), 0.0);
        bytemuck::cast_slice_mut(&mut self.0[start..])[..bytes.len()].copy_from_slice(bytes);
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes())
    }
}

#[cfg(feature = "runtime")]
impl Reply {
    /// Whole numbers, without their count.
    #[inline]
    pub fn indices<const N: usize>(&mut self, indices: [usize; N]) -> &mut Self {
        self.0.extend(indices.map(|index| index as f64));
        self
    }

    /// Numbers, without their count.
    #[inline(never)]
    pub fn row(&mut self, numbers: &[f32]) -> &mut Self {
        numbers.iter().fold(self, |reply, &number| reply.number(number.into()))
    }

    /// Their count, then the numbers.
    pub fn list(&mut self, numbers: &[f32]) -> &mut Self {
        self.index(numbers.len()).row(numbers)
    }

    /// A list of x, y, width and height; an empty list for none.
    pub fn bounds(&mut self, bounds: Option<rachis::Bounds>) -> &mut Self {
        let Some(bounds) = bounds else { return self.list(&[]) };
        self.list([bounds.min().to_array(), bounds.size().to_array()].as_flattened())
    }
}
