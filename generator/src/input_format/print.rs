//! Numbers as an input has them.

/// The eight decimal digits of a number below 1e8, the first in the lowest byte.
#[inline]
fn eight_digits(number: u64) -> u64 {
    let halves = (number / 10_000) | (number % 10_000) << 32;
    let hundreds = ((halves * 10_486) >> 20) & 0x7f_0000_007f;
    let pairs = hundreds | (halves - 100 * hundreds) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (pairs - 10 * tens) << 8
}

/// Whole words are appended and then cut, which is twice as fast as copying digits from a buffer.
#[inline]
fn print_whole(number: u64, text: &mut Vec<u8>) {
    const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
    const UNIT: u64 = 100_000_000;
    let first = eight_digits(match number {
        ..UNIT => number,
        UNIT..10_000_000_000_000_000 => number / UNIT,
        _ => number / UNIT / UNIT,
    });
    let leading = (first.trailing_zeros() / 8).min(7) as usize;
    text.extend_from_slice(&((first | ZEROS) >> (8 * leading)).to_le_bytes());
    text.truncate(text.len() - leading);
    for unit in [UNIT, 1] {
        if number >= unit * UNIT {
            text.extend_from_slice(&(eight_digits(number / unit % UNIT) | ZEROS).to_le_bytes());
        }
    }
}

#[inline]
pub(super) fn print_number(value: i128, digits: u32, text: &mut Vec<u8>) {
    if digits == 0 {
        let Ok(size) = u64::try_from(value.unsigned_abs()) else {
            return text.extend(value.to_string().bytes());
        };
        // Without a branch, since signs may be random.
        text.push(b'-');
        text.truncate(text.len() - usize::from(value >= 0));
        return print_whole(size, text);
    }
    let unit = 10_u128.pow(digits);
    let (sign, whole, part) = (
        if value < 0 { "-" } else { "" },
        value.unsigned_abs() / unit,
        value.unsigned_abs() % unit,
    );
    text.extend(format!("{sign}{whole}.{part:0width$}", width = digits as usize).bytes());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn whole_numbers_are_printed_as_the_standard_library_prints_them() {
        let mut random = Random::new(1);
        let near_powers =
            (0..39).flat_map(|power| [-1, 0, 1].map(|step| 10_i128.pow(power) + step));
        let drawn: Vec<_> =
            (0..100_000).map(|round| i128::from(random.next_u64() >> (round % 64))).collect();
        for value in near_powers.chain(0..20_000).chain(drawn).flat_map(|value| [value, -value]) {
            let mut text = b"x".to_vec();
            print_number(value, 0, &mut text);
            assert_eq!(String::from_utf8(text).unwrap(), format!("x{value}"));
        }
    }
}
