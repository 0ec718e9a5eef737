//! A format's text as tokens.

use scramble_solver::text::quote;

use crate::input_format::FormatError;
use crate::input_format::syntax::Span;

#[rustfmt::skip]
const SYMBOLS: [&str; 22] = [
    "..", "<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", "{", "}", ",", ":", "|",
];
/// What people type or paste from a statement, and what to write instead.
#[rustfmt::skip]
const SLIPS: [(&str, &str); 19] = [
    ("...", "`..`"), ("..=", "`..`, which includes both ends"), ("…", "`..`"), ("**", "`^`"), ("&&", "`and`"), ("||", "`or`"),
    ("≤", "`<=`"), ("≥", "`>=`"), ("≠", "`!=`"), ("×", "`*`"), ("⋅", "`*`"), ("·", "`*`"), ("−", "`-`"), ("–", "`-`"),
    ("“", "`\"`"), ("”", "`\"`"), ("'", "`\"`"), ("//", "`#` for a comment, or `/` to divide"), ("=<", "`<=`"),
];
/// So that a number and its decimals fit 128 bits.
pub(super) const MOST_DIGITS: u32 = 18;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Name(String),
    /// As a whole number of its last decimal place, with the count of places.
    Number(i128, u32),
    Text(String),
    Symbol(&'static str),
    /// A line break or a `;`.
    Break,
    End,
}

pub(super) fn split(text: &str) -> Result<Vec<(Token, Span)>, FormatError> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let refuse = |cause: String| FormatError::new(text, at, cause);
        let run =
            |goes_on: fn(char) -> bool| rest.find(|next| !goes_on(next)).unwrap_or(rest.len());
        if let Some((slip, meant)) = SLIPS.iter().find(|(slip, _)| rest.starts_with(slip)) {
            return Err(refuse(format!("instead of `{slip}` write {meant}")));
        }
        let (token, length) = match first {
            '\n' | ';' => (Some(Token::Break), 1),
            '#' => (None, run(|next| next != '\n')),
            '"' => quoted(rest)
                .map(|(text, length)| (Some(Token::Text(text)), length))
                .map_err(refuse)?,
            '0'..='9' => {
                number(rest).map(|(token, length)| (Some(token), length)).map_err(refuse)?
            }
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ if first.is_alphabetic() || first == '_' => {
                let length = run(|next| next.is_alphanumeric() || next == '_');
                (Some(Token::Name(rest[..length].to_owned())), length)
            }
            _ => match SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol)) {
                Some(symbol) => (Some(Token::Symbol(symbol)), symbol.len()),
                None if first == '=' => {
                    return Err(refuse(
                        "write `==` to compare, or `:` after a name, as in `n: 1..100`".to_owned(),
                    ));
                }
                None if first == '!' => {
                    return Err(refuse("instead of `!` write `not`".to_owned()));
                }
                None => {
                    return Err(refuse(format!(
                        "{} has no meaning here; a token of the input goes in double quotes",
                        quote(first.to_string())
                    )));
                }
            },
        };
        tokens.extend(token.map(|token| (token, at..at + length)));
        at += length;
    }
    let end = text.trim_end().len();
    tokens.push((Token::End, end..end));
    Ok(tokens)
}

fn quoted(rest: &str) -> Result<(String, usize), String> {
    let (mut text, mut letters) = (String::new(), rest.char_indices().skip(1));
    loop {
        match letters.next() {
            Some((index, '"')) => return Ok((text, index + 1)),
            Some((_, '\\')) => match letters.next() {
                Some((_, escaped @ ('"' | '\\'))) => text.push(escaped),
                _ => return Err(r#"the only escapes within quotes are \" and \\"#.to_owned()),
            },
            Some((_, letter @ ' '..='~')) => text.push(letter),
            None | Some((_, '\n')) => {
                return Err("this quotation mark is not closed on its line".to_owned());
            }
            Some((_, other)) => {
                return Err(format!(
                    "only printable ASCII can stand within quotes, not {}",
                    quote(other.to_string())
                ));
            }
        }
    }
}

/// `12`, `200_000`, `0.5`, `2.5e4` or `1e-6`, exactly.
fn number(rest: &str) -> Result<(Token, usize), String> {
    let bytes = rest.as_bytes();
    let digits_from = |start: usize| {
        start
            + bytes[start..]
                .iter()
                .take_while(|byte| byte.is_ascii_digit() || **byte == b'_')
                .count()
    };
    let starts_digits = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let whole = digits_from(0);
    let mantissa = if bytes.get(whole) == Some(&b'.') && starts_digits(whole + 1) {
        digits_from(whole + 1)
    } else {
        whole
    };
    let exponent = mantissa + 1 + usize::from(matches!(bytes.get(mantissa + 1), Some(b'-' | b'+')));
    let end = if matches!(bytes.get(mantissa), Some(b'e' | b'E')) && starts_digits(exponent) {
        digits_from(exponent)
    } else {
        mantissa
    };
    if rest[end..].starts_with(char::is_alphabetic) {
        return Err("a number runs into a name; for a product write `2*n`".to_owned());
    }
    let exact = || {
        let power: i32 = if end > mantissa { rest[mantissa + 1..end].parse().ok()? } else { 0 };
        let value: i128 = rest[..mantissa].replace(['.', '_'], "").parse().ok()?;
        let places = (bytes[whole..mantissa].iter().filter(|byte| byte.is_ascii_digit()).count()
            as i32)
            .checked_sub(power)?;
        let value = value.checked_mul(10_i128.checked_pow(places.min(0).unsigned_abs())?)?;
        (places <= MOST_DIGITS as i32).then_some(Token::Number(value, places.max(0) as u32))
    };
    let too_large = || {
        format!(
            "a number stays below 1.7e38, with at most {MOST_DIGITS} decimals; read a longer one as a word, as in `s[1..1000]: \"0-9\"`"
        )
    };
    Ok((exact().ok_or_else(too_large)?, end))
}
