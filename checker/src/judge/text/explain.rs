//! A wrong answer in words.

use std::io;

use scramble_solver::text::quote;

use super::pieces::{Kind, Piece};
use super::source::{Text, is_space};
use super::walk::{Difference, Pair};
use super::{Layout, excerpt};
use crate::report::Detail;
use crate::report::Judgement;
use crate::wording::{counted, grouped};
use scramble_runner::Verdict;

/// Two tokens that agree for longer than this are quoted from shortly before they differ.
const LONGEST_AGREEMENT: u64 = 24;
const LEAD_IN: u64 = 8;
/// Enough of a token to quote it or to see that it is a number.
const TOKEN_SAMPLE: u64 = 400;

pub fn wrong_answer(pair: &Pair, first: &Difference) -> io::Result<Judgement> {
    let agreement = pair.common_prefix(first)?;
    let mut detail = Detail {
        diff: Some(excerpt::diff(pair, first, agreement)?),
        remarks: vec![extent(pair, first)?],
        ..Detail::default()
    };
    let expected = sample(pair.answer, first.expected, 0)?;
    let got = sample(pair.output, first.got, 0)?;
    if first.expected.length().max(first.got.length()) <= TOKEN_SAMPLE {
        detail.remarks.splice(0..0, near_miss(pair, &expected, &got));
    }
    let message = message(pair, first, agreement)?;
    Ok(Judgement::new(Verdict::WrongAnswer, message).with_detail(detail))
}

fn message(pair: &Pair, first: &Difference, agreement: u64) -> io::Result<String> {
    let is_long = agreement > LONGEST_AGREEMENT;
    let skipped = if is_long { agreement - LEAD_IN } else { 0 };
    let expected = name(pair.answer, first.expected, skipped)?;
    if first.got.kind == Kind::End {
        let length = pair.output.after_last(|byte| !is_space(byte))?;
        let line = grouped(pair.answer.line_number(first.expected.start)? as u64);
        let ending = match (length, pair.output.length()) {
            (_, 0) => "is empty",
            (0, _) => "is blank",
            _ => "has ended",
        };
        return Ok(format!("line {line}: expected {expected}, but the output {ending}"));
    }
    let mut place = place(pair, first)?;
    if is_long {
        place += &format!(", byte {}", grouped(agreement + 1));
    }
    let got = name(pair.output, first.got, skipped)?;
    Ok(format!("{place}: expected {expected}, got {got}"))
}

/// "line 3, token 2", in the output.
fn place(pair: &Pair, first: &Difference) -> io::Result<String> {
    let (output, start) = (pair.output, first.got.start);
    let line = grouped(output.line_number(start)? as u64);
    let earlier = output.part(output.line_start(start)?..start);
    Ok(match (first.got.kind, earlier.count_tokens()?) {
        (Kind::Token, tokens @ 1..) => format!("line {line}, token {}", grouped(tokens as u64 + 1)),
        _ => format!("line {line}"),
    })
}

fn name(text: Text, piece: Piece, skipped: u64) -> io::Result<String> {
    let bytes = sample(text, piece, skipped)?;
    let is_spaces = bytes.iter().all(|&byte| byte == b' ');
    Ok(match piece.kind {
        Kind::End => "the end of the output".to_owned(),
        Kind::Newline => "a line break".to_owned(),
        Kind::Blanks if is_spaces && piece.length() <= TOKEN_SAMPLE && skipped == 0 => {
            counted(bytes.len(), "space", "spaces")
        }
        _ if skipped == 0 => quote(bytes),
        _ => {
            let is_continuation = |byte: &&u8| **byte & 0xC0 == 0x80;
            let split = bytes.iter().take(3).take_while(is_continuation).count();
            quote(["…".as_bytes(), &bytes[split..]].concat())
        }
    })
}

fn sample(text: Text, piece: Piece, skipped: u64) -> io::Result<Vec<u8>> {
    let part = text.part(piece.range()).after(skipped);
    Ok(part.part(0..TOKEN_SAMPLE).read()?.into_owned())
}

/// Why two tokens that may look close enough are not.
fn near_miss(pair: &Pair, expected: &[u8], got: &[u8]) -> Option<String> {
    const ROUNDING: f64 = 1e-4;
    let comparison = pair.comparison;
    if !expected.is_empty() && expected.eq_ignore_ascii_case(got) {
        return Some(
            "The two differ only in case, which counts here; --ignore-case lets it pass."
                .to_owned(),
        );
    }
    let is_whole = |token: &[u8]| token.iter().all(|&byte| byte.is_ascii_digit() || byte == b'-');
    let value = comparison.number(expected)?;
    let error = comparison.number(got).map(|got| (got - value).abs());
    match (comparison.tolerance_in_words(), error) {
        (Some(_), None) if got.first().is_some_and(|&byte| !is_space(byte)) => {
            Some(format!("{} is not a finite number.", quote(got)))
        }
        (Some(tolerance), Some(error)) => {
            Some(format!("It is off by {error:.2e}; the tolerance is {tolerance}."))
        }
        (None, Some(error))
            if error <= ROUNDING * value.abs().max(1.0)
                && !(is_whole(expected) && is_whole(got)) =>
        {
            Some(
                "The two numbers are close, but without --float-tolerance they are compared as text."
                    .to_owned(),
            )
        }
        _ => None,
    }
}

/// How much is wrong in all.
fn extent(pair: &Pair, first: &Difference) -> io::Result<String> {
    let layout = pair.comparison.layout;
    let (noun, plural) = match layout {
        Layout::Tokens => ("token", "tokens"),
        _ => ("line", "lines"),
    };
    let unit_start = |text: Text, piece: Piece| match layout {
        Layout::Tokens => Ok(piece.start),
        _ => text.line_start(piece.start),
    };
    let in_answer = unit_start(pair.answer, first.expected)?;
    let in_output = unit_start(pair.output, first.got)?;
    let expected = count_units(pair.answer, layout)?;
    let got = count_units(pair.output, layout)?;
    let total = counted(expected, noun, plural);
    if expected != got {
        let mut rest = pair.walk_from(in_answer, in_output);
        rest.skip(expected.saturating_sub(got), got.saturating_sub(expected))?;
        if rest.next_difference()?.is_none() {
            let count = expected.abs_diff(got);
            return Ok(one_gap(&counted(count, noun, plural), count, expected, got));
        }
    }
    let mut rest = pair.walk_from(in_answer, in_output);
    rest.next_difference()?;
    let wrong = 1 + rest.count_differences()?;
    let (differ, wrong) = (if wrong == 1 { "differs" } else { "differ" }, grouped(wrong as u64));
    Ok(if expected == got {
        format!("{wrong} of {total} {differ}.")
    } else {
        let got = counted(got, noun, plural);
        let expected = grouped(expected as u64);
        format!("The output has {got} and the answer {expected}; taken in order, {wrong} {differ}.")
    })
}

/// For an output whose only fault is a run of `count` units too many or too few.
fn one_gap(units: &str, count: usize, expected: usize, got: usize) -> String {
    let verb = if count == 1 { "is" } else { "are" };
    let fault = if got < expected { "missing" } else { "extra" };
    match expected.min(got) {
        0 => format!("{units} {verb} {fault}."),
        _ => format!("{units} {verb} {fault} there; the rest is right."),
    }
}

fn count_units(text: Text, layout: Layout) -> io::Result<usize> {
    match layout {
        Layout::Tokens => text.count_tokens(),
        Layout::NonEmptyLines => {
            let (mut pieces, mut count) = (super::pieces::Pieces::new(text, layout, 0), 0);
            while pieces.take()?.kind != Kind::End {
                pieces.finish_line()?;
                count += 1;
            }
            Ok(count)
        }
        Layout::Lines | Layout::TrimmedLines => {
            let end = text.after_last(|byte| !is_space(byte))?;
            text.part(0..end).count_lines()
        }
        Layout::Exact => text.count_lines(),
    }
}
