//! Numbers in JSON text.
//!
//! The standard library's parser is exact for any `f64`, and pays for it with a slower path and 12 KB of tables. This
//! one is exact up to 15 digits, and beyond them far closer than an `f32` can tell.

/// The powers of ten that an `f64` holds exactly.
const POWERS_OF_TEN: [f64; 23] = {
    let mut powers = [1.0; 23];
    let mut at = 1;
    while at < powers.len() {
        powers[at] = powers[at - 1] * 10.0;
        at += 1;
    }
    powers
};

/// The most digits that always fit a `u64`.
const MAX_DIGITS: usize = 19;

/// The number that `bytes` starts with, and how many bytes it takes.
#[inline]
pub fn parse(bytes: &[u8]) -> Option<(f64, usize)> {
    let negative = bytes.first() == Some(&b'-');
    let start = usize::from(negative);
    let (mut mantissa, point) = digits(bytes, start, 0);
    let (mut end, mut decimals) = (point, 0);
    if bytes.get(point) == Some(&b'.') {
        (mantissa, end) = digits(bytes, point + 1, mantissa);
        decimals = end - point - 1;
    }
    if point == start {
        return None;
    }
    let (size, end) = if end - start < MAX_DIGITS && !matches!(bytes.get(end), Some(b'e' | b'E')) {
        (mantissa as i64 as f64 / POWERS_OF_TEN[decimals], end)
    } else {
        parse_unusual(bytes, start..end, decimals)?
    };
    Some((if negative { -size } else { size }, end))
}

/// Appends the digits from `at` to `value`, and gives their end.
#[inline]
fn digits(bytes: &[u8], mut at: usize, mut value: u64) -> (u64, usize) {
    while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
        value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
        at += 1;
    }
    (value, at)
}

/// Finishes a number that has many digits or an exponent.
#[inline(never)]
fn parse_unusual(bytes: &[u8], mantissa: std::ops::Range<usize>, decimals: usize) -> Option<(f64, usize)> {
    let (mut value, mut exponent, mut end) = (0.0, -(decimals as i64), mantissa.end);
    for digit in bytes[mantissa].iter().filter(|byte| byte.is_ascii_digit()) {
        if value < POWERS_OF_TEN[MAX_DIGITS] {
            value = value * 10.0 + f64::from(digit - b'0');
        } else {
            exponent += 1;
        }
    }
    if let [b'e' | b'E', sign, ..] = bytes[end..] {
        let start = end + 1 + usize::from(matches!(sign, b'-' | b'+'));
        let size;
        (size, end) = digits(bytes, start, 0);
        let size = (1..MAX_DIGITS).contains(&(end - start)).then_some(size as i64)?;
        exponent += if sign == b'-' { -size } else { size };
    }
    // Beyond 100 the result is zero or infinite as an `f32` anyway.
    let power = (0..exponent.abs().min(100)).fold(1.0, |power, _| power * 10.0);
    Some((if exponent < 0 { value / power } else { value * power }, end))
}

/// The value of up to eight hexadecimal digits.
pub fn hexadecimal(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0, |value, &digit| Some(value << 4 | char::from(digit).to_digit(16)?))
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn numbers_agree_with_the_standard_library() {
        let long = format!("0.{}123", "0".repeat(30));
        let spellings = "0 -0 7 -12.5 0.0333 1.0E-4 -2.3841858e-07 1e+3 3.4e38 1e-60 2147483647 0.30000001192092896 \
                         123456789012345678901234567890 1.00000000000000000000000001 1e999";
        for text in spellings.split(' ').chain([long.as_str()]) {
            let (value, length) = parse(format!("{text},").as_bytes()).unwrap();
            assert_eq!((value as f32, length), (text.parse::<f64>().unwrap() as f32, text.len()), "{text}");
        }
    }

    #[test]
    fn text_without_digits_is_no_number() {
        for text in ["", "-", ".5", "NaN", "-Infinity", "1e+]", "+1"] {
            assert_eq!(parse(text.as_bytes()), None, "{text}");
        }
    }
}
