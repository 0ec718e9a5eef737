//! Which tokens are numbers. `nan`, `inf` and `1e999` are not.

/// A decimal number, with or without sign, point and exponent.
pub fn parse(token: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}

/// What glibc's `scanf` reads to its end: also hexadecimal, and an exponent without digits.
pub fn parse_like_c(token: &[u8]) -> Option<f64> {
    parse(token).or_else(|| {
        let (sign, unsigned) = split_sign(token);
        match unsigned {
            [b'0', b'x' | b'X', digits @ ..] => Some(sign * hexadecimal(digits)?),
            _ => match split_exponent(token, b'e') {
                (mantissa, b"" | b"+" | b"-") if mantissa.len() < token.len() => parse(mantissa),
                _ => None,
            },
        }
    })
}

fn split_sign(text: &[u8]) -> (f64, &[u8]) {
    match text {
        [b'-', rest @ ..] => (-1.0, rest),
        [b'+', rest @ ..] => (1.0, rest),
        _ => (1.0, text),
    }
}

fn split_exponent(text: &[u8], letter: u8) -> (&[u8], &[u8]) {
    let is_letter = |byte: &u8| byte.eq_ignore_ascii_case(&letter);
    match text.iter().position(is_letter) {
        Some(index) => (&text[..index], &text[index + 1..]),
        None => (text, b""),
    }
}

/// What follows `0x`.
fn hexadecimal(text: &[u8]) -> Option<f64> {
    const FULL: u128 = 1 << 120;
    let (mantissa, exponent) = split_exponent(text, b'p');
    if matches!(mantissa, b"" | b".") {
        return (text == b".").then_some(0.0);
    }
    let (mut bits, mut power, mut is_fraction) = (0_u128, decimal_exponent(exponent)?, false);
    for &byte in mantissa {
        if byte == b'.' && !is_fraction {
            is_fraction = true;
            continue;
        }
        let digit = u128::from(char::from(byte).to_digit(16)?);
        if bits < FULL {
            bits = bits << 4 | digit;
        } else {
            // Further digits matter only for rounding.
            bits |= digit.min(1);
            power += 4.0;
        }
        if is_fraction {
            power -= 4.0;
        }
    }
    // In two steps, since the power alone may be out of range where the product is not.
    let power = power.clamp(-2000.0, 2000.0);
    let half = (power / 2.0).floor();
    let number = bits as f64 * half.exp2() * (power - half).exp2();
    number.is_finite().then_some(number)
}

fn decimal_exponent(text: &[u8]) -> Option<f64> {
    let (sign, digits) = split_sign(text);
    let add_digit = |sum: f64, &byte| Some(sum * 10.0 + f64::from(char::from(byte).to_digit(10)?));
    Some(sign * digits.iter().try_fold(0.0, add_digit)?)
}
