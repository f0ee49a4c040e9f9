//! Stretches of a stream, kept for copying back. Large drawings are bound by the cache, so they are kept small.

use crate::math::Line;
use bytemuck::Pod;
use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x16};

/// Words, padded to whole lines.
#[derive(Debug)]
pub(super) enum Lines {
    Whole(Box<[Line<u32>]>),
    /// Two lines in one, the second in the upper halves of the words.
    Halves(Box<[Line<u32>]>),
    /// One word, and its number of lines.
    Even(u32, usize),
}

impl Lines {
    /// The most words that are written past the end of a stretch.
    pub const SLACK: usize = 32;

    /// Takes `origin` from each four words.
    pub fn new<T: Pod>(items: &[T], origin: [u32; 4]) -> Self {
        let words = bytemuck::cast_slice::<_, u32>(items).iter().zip(origin.iter().cycle());
        let words: Vec<u32> = words.map(|(word, &origin)| word.wrapping_sub(origin)).collect();
        if let Some(&first) = words.first().filter(|first| words.iter().all(|word| word == *first)) {
            return Self::Even(first, words.len().div_ceil(16));
        }
        let per_word = if words.iter().all(|&word| word <= 0xffff) { 2 } else { 1 };
        let pack = |words: &[u32]| {
            let word = |place: usize| words.get(place).copied().unwrap_or(0);
            Line(std::array::from_fn(|lane| word(lane) | word(lane + 16) << 16))
        };
        let lines = words.chunks(16 * per_word).map(pack).collect();
        if per_word == 2 { Self::Halves(lines) } else { Self::Whole(lines) }
    }

    /// Adds `origin` to each four words.
    #[inline(always)]
    pub fn write<S: Simd, T: Pod>(&self, simd: S, out: &mut [T], origin: [u32; 4]) {
        let origin = u32x16::block_splat(u32x4::load_array(simd, origin));
        let out = bytemuck::cast_slice_mut(out).as_chunks_mut().0;
        match self {
            Self::Whole(lines) => {
                for (line, out) in lines.iter().zip(out) {
                    (u32x16::load_array_ref(simd, &line.0) + origin).store_array(out);
                }
            }
            Self::Halves(lines) => {
                for (line, [low, high]) in lines.iter().zip(out.as_chunks_mut().0) {
                    let words = u32x16::load_array_ref(simd, &line.0);
                    ((words & 0xffff) + origin).store_array(low);
                    ((words >> 16) + origin).store_array(high);
                }
            }
            &Self::Even(word, count) => {
                for out in &mut out[..count] {
                    (origin + word).store_array(out);
                }
            }
        }
    }
}
