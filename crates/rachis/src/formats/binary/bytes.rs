//! Numbers in binary files, which are big-endian.

/// Bytes not read yet. As a local variable it stays in registers, so the loops over keys and vertices use it directly.
#[derive(Clone, Copy, Default)]
pub struct Bytes<'a>(pub &'a [u8]);

/// Why bytes could not be read.
#[derive(Clone, Copy)]
pub enum Flaw {
    Ends,
    NotFinite,
}

impl<'a> Bytes<'a> {
    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Flaw> {
        self.0.split_off(..count).ok_or(Flaw::Ends)
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8, Flaw> {
        self.0.split_off_first().copied().ok_or(Flaw::Ends)
    }

    /// Reads up to five bytes of seven bits each, lowest first.
    #[inline]
    pub fn varint(&mut self) -> Result<u32, Flaw> {
        let mut byte = self.byte()?;
        let (mut value, mut shift) = (u32::from(byte & 0x7f), 7);
        while byte >= 0x80 && shift < u32::BITS {
            byte = self.byte()?;
            value |= u32::from(byte & 0x7f) << shift;
            shift += 7;
        }
        Ok(value)
    }

    #[inline]
    pub fn float(&mut self) -> Result<f32, Flaw> {
        self.floats().map(|[float]| float)
    }

    #[inline]
    pub fn floats<const N: usize>(&mut self) -> Result<[f32; N], Flaw> {
        let words: &[[u8; 4]; N] = self.0.as_chunks().0.first_chunk().ok_or(Flaw::Ends)?;
        if !all_finite(words) {
            return Err(Flaw::NotFinite);
        }
        self.0 = &self.0[4 * N..];
        Ok(words.map(f32::from_be_bytes))
    }

    /// Reads floats that have yet to be converted.
    pub fn float_words(&mut self, count: usize) -> Result<&'a [[u8; 4]], Flaw> {
        let words = self.take(count.saturating_mul(4))?.as_chunks().0;
        if all_finite(words) { Ok(words) } else { Err(Flaw::NotFinite) }
    }
}

/// It looks at the bytes as they lie and has no early exit, so that it is vectorised.
#[inline]
fn all_finite(words: &[[u8; 4]]) -> bool {
    const EXPONENT: u32 = u32::from_ne_bytes(f32::INFINITY.to_be_bytes());
    words.iter().fold(true, |finite, &word| finite & (u32::from_ne_bytes(word) & EXPONENT != EXPONENT))
}
