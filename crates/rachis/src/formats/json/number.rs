//! Numbers in JSON text.
//!
//! The standard library's parser is exact for any `f64`, and pays for it with a slower path and 12 KB of tables. This
//! one is exact up to 15 digits, and beyond them far closer than an `f32` can tell.

const POWERS_OF_TEN: [f64; 9] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8];

/// A word with one value in every byte.
pub const fn repeated(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
}

/// The number that `bytes` starts with, if it is finite as an `f32`, and how many bytes it takes.
#[inline]
pub fn parse(bytes: &[u8]) -> Option<(f64, usize)> {
    let sign_length = usize::from(*bytes.first()? == b'-');
    let unsigned = &bytes[sign_length..];
    let (size, length) = unsigned.first_chunk().and_then(parse_short).or_else(|| parse_any(unsigned))?;
    Some((f64::from_bits(size.to_bits() | (sign_length as u64) << 63), sign_length + length))
}

/// Parses a number of up to eight digits and no exponent, as nearly all are.
///
/// The lengths of numbers follow no pattern, so a loop over digits keeps the processor guessing wrong. This treats all
/// digits at once, as the bytes of a word with the first in the lowest.
#[inline]
fn parse_short(text: &[u8; 10]) -> Option<(f64, usize)> {
    let word_at = |at: usize| text[at..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes)) ^ repeated(b'0');
    let whole = leading_digits(word_at(0));
    let point = usize::from(text[whole] == b'.');
    let before_point = u64::MAX.unbounded_shr(64 - 8 * whole as u32);
    let digits = word_at(0) & before_point | word_at(point) & !before_point;
    let count = leading_digits(digits);
    if whole == 0 || matches!(text[count + point], b'0'..=b'9' | b'e' | b'E') {
        return None;
    }
    // Zeros go in front, and then neighbours merge into values of two, four and eight digits.
    let mut value = digits << (64 - 8 * count);
    value = (value.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    value = (value.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    value = value.wrapping_mul(10_000 << 32 | 1) >> 32;
    Some((f64::from(value as u32) / POWERS_OF_TEN.get(count - whole)?, count + point))
}

/// How many of a word's bytes, from the lowest, are below 10.
#[inline]
fn leading_digits(word: u64) -> usize {
    let too_high = (word.wrapping_add(repeated(0x80 - 10)) | word) & repeated(0x80);
    too_high.trailing_zeros() as usize / 8
}

#[inline(never)]
fn parse_any(text: &[u8]) -> Option<(f64, usize)> {
    let mut rest = text;
    let (mut value, mut exponent) = digits(&mut rest, 0.0).map(|(value, _, dropped)| (value, dropped))?;
    if let [b'.', after @ ..] = rest {
        rest = after;
        let (kept, count, dropped) = digits(&mut rest, value).unwrap_or((value, 0, 0));
        (value, exponent) = (kept, exponent - (count - dropped));
    }
    if let [b'e' | b'E', sign, ..] = *rest {
        rest = &rest[1 + usize::from(matches!(sign, b'-' | b'+'))..];
        let size = digits(&mut rest, 0.0)?.0.min(1e9) as i64;
        exponent += if sign == b'-' { -size } else { size };
    }
    // Beyond 100 the result is zero or infinite as an `f32` anyway.
    let power = (0..exponent.abs().min(100)).fold(1.0, |power, _| power * 10.0);
    let value = if exponent < 0 { value / power } else { value * power };
    (value as f32).is_finite().then_some((value, text.len() - rest.len()))
}

/// Appends at least one digit to a value. Gives it, the number of digits, and how many were too fine to keep.
fn digits(text: &mut &[u8], mut value: f64) -> Option<(f64, i64, i64)> {
    let (mut count, mut dropped) = (0, 0);
    while let [digit @ b'0'..=b'9', rest @ ..] = *text {
        if value < 1e19 {
            value = value * 10.0 + f64::from(digit - b'0');
        } else {
            dropped += 1;
        }
        (*text, count) = (rest, count + 1);
    }
    (count > 0).then_some((value, count, dropped))
}

/// The value of up to eight hexadecimal digits.
pub fn hexadecimal(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0, |value, &digit| Some(value << 4 | char::from(digit).to_digit(16)?))
}

#[cfg(test)]
mod tests {
    use super::parse;
    use proptest::proptest;
    use proptest::test_runner::{Config, RngSeed};

    #[test]
    fn numbers_agree_with_the_standard_library() {
        let long = format!("0.{}123", "0".repeat(30));
        let spellings = "0 -0 7 -12.5 0.0333 1.0E-4 -2.3841858e-07 1e+3 3.4e38 1e-60 2147483647 0.30000001192092896 \
                         123456789012345678901234567890 1.00000000000000000000000001";
        for text in spellings.split(' ').chain([long.as_str()]) {
            check(text);
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 5000, failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_spelling_agrees_with_the_standard_library(text in r"-?[0-9]{1,10}(\.[0-9]{1,10})?([eE][-+]?[0-9])?") {
            check(&text);
        }
    }

    /// Near the end of a file, a number takes another path.
    fn check(text: &str) {
        for after in ["", ",1.5, 2.5, 3", "]}\u{5934}        "] {
            let (value, length) = parse(format!("{text}{after}").as_bytes()).unwrap();
            assert_eq!((value as f32, length), (text.parse::<f64>().unwrap() as f32, text.len()), "{text}");
        }
    }

    #[test]
    fn text_that_is_no_finite_number_is_refused() {
        for text in ["", "-", ".5", "NaN", "-Infinity", "1e+]", "1e39", "+1"] {
            assert_eq!(parse(text.as_bytes()), None, "{text}");
        }
    }
}
