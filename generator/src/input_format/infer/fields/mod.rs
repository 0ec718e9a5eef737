//! What each field of a layout holds, and its name.

mod claims;
mod text;

use std::collections::BTreeSet;

use super::Bounds;
use super::layout::{Cursor, Field, Length, Line, Lines, Part, Rounds};
use crate::input_format::read::number;

/// All that was seen of one field.
#[derive(Clone, Default)]
struct Seen {
    tokens: usize,
    /// The least and the most tokens on a line, and characters in a token.
    counts: Option<(usize, usize)>,
    lengths: Option<(usize, usize)>,
    range: Option<(f64, f64)>,
    digits: usize,
    has_words: bool,
    letters: BTreeSet<u8>,
    /// Up to a few.
    words: BTreeSet<String>,
    /// The earlier fields that each of its tokens is as long as, and that none is above.
    as_long_as: Option<Vec<Field>>,
    at_most: Option<Vec<Field>>,
}

/// What a field is declared to hold, beyond its plain range.
#[derive(Clone, Default)]
struct Declared {
    name: String,
    low: Option<String>,
    high: Option<String>,
    whole: Option<String>,
    suffix: String,
    /// For the first field of a repeat whose rows are edges: all of the head but the other items.
    graph: Option<String>,
}

#[derive(Clone)]
pub(super) struct Draft<'a> {
    parts: &'a [Part],
    bounds: Bounds,
    seen: std::rc::Rc<Vec<Seen>>,
    declared: Vec<Declared>,
    sizes: Vec<Field>,
}

fn widened<Value: PartialOrd + Copy>(
    range: Option<(Value, Value)>,
    value: Value,
) -> Option<(Value, Value)> {
    Some(range.map_or((value, value), |(low, high)| {
        (if value < low { value } else { low }, if value > high { value } else { high })
    }))
}

/// A bound is taken from this, so 1e18 + 3 must not become 1e18.
fn away_from_zero(value: i128, digits: usize) -> f64 {
    let size = value.abs() as f64 / 10_f64.powi(digits as i32);
    let is_rounded_down = (value.abs() as f64 as i128) < value.abs();
    let size = if is_rounded_down { size.next_up() } else { size };
    size.copysign(value as f64)
}

impl Seen {
    fn add(&mut self, field: Field, tokens: &[&str], values: &[Option<i64>]) {
        self.counts = widened(self.counts, tokens.len());
        for token in tokens {
            let digits = token.split_once('.').map_or(0, |(_, decimals)| decimals.len());
            let value = (digits <= 18 && token.len() <= 20)
                .then(|| number(token.as_bytes(), digits as u32).ok())
                .flatten()
                .map(|value| away_from_zero(value, digits));
            (self.tokens, self.has_words) = (self.tokens + 1, self.has_words || value.is_none());
            (self.lengths, self.digits) =
                (widened(self.lengths, token.len()), self.digits.max(digits));
            self.range = value.map_or(self.range, |value| widened(self.range, value));
            self.letters.extend(token.bytes());
            if self.words.len() < 6 {
                self.words.insert((*token).to_owned());
            }
            self.as_long_as
                .get_or_insert_with(|| (0..field).collect())
                .retain(|&other| values[other] == Some(token.len() as i64));
            self.at_most.get_or_insert_with(|| (0..field).collect()).retain(|&other| {
                values[other].zip(value).is_some_and(|(other, value)| value <= other as f64)
            });
        }
    }
}

/// Each line with the fields that are in force there, and the count of the repeat whose one row it is.
fn visit(
    parts: &[Part],
    outer: &[Field],
    rounds: Option<&Rounds>,
    see: &mut impl FnMut(&Line, &[Field], Option<&Rounds>),
) {
    let mut visible = outer.to_vec();
    for part in parts {
        match part {
            Part::Line(line) => {
                see(line, &visible, rounds.filter(|_| parts.len() == 1));
                visible.extend(line.first..line.first + line.singles);
            }
            Part::Either(branches) => {
                branches.iter().for_each(|(_, line)| see(line, &visible, None))
            }
            Part::Repeat(rounds, body) => visit(body, &visible, Some(rounds), see),
        }
    }
}

fn counts(parts: &[Part], found: &mut Vec<(Field, bool)>) {
    for part in parts {
        if let Part::Repeat(rounds, body) = part {
            found.extend(if let Rounds::Counted(count) = rounds {
                Some((count.field, body.len() > 1))
            } else {
                None
            });
            counts(body, found);
        }
    }
}

impl<'a> Draft<'a> {
    pub fn new(parts: &'a [Part], inputs: &[&Lines], bounds: Bounds) -> Self {
        let (mut total, mut sizes, mut arrays) = (0, Vec::new(), Vec::new());
        counts(parts, &mut sizes);
        visit(parts, &[], None, &mut |line, _, _| {
            total = total.max(line.first + line.singles + usize::from(line.array.is_some()));
            arrays.extend(line.array.as_ref().map(|_| line.first + line.singles));
            sizes.extend(if let Some(Length::Counted(count)) = line.array {
                Some((count.field, false))
            } else {
                None
            });
        });
        let mut seen = vec![Seen::default(); total];
        for lines in inputs {
            Cursor::new(lines)
                .pass(parts, &mut |field, tokens, values| seen[field].add(field, tokens, values));
        }
        visit(parts, &[], None, &mut |line, visible, _| {
            for (field, own) in seen
                .iter_mut()
                .enumerate()
                .skip(line.first)
                .take(line.singles + usize::from(line.array.is_some()))
            {
                let is_visible =
                    |other: &Field| visible.contains(other) || (line.first..field).contains(other);
                [&mut own.as_long_as, &mut own.at_most]
                    .into_iter()
                    .flatten()
                    .for_each(|others| others.retain(is_visible));
                let stated = own.as_long_as.iter().flatten().last().copied();
                // `0110` is a word wherever a number before gives its length.
                own.has_words |= stated.is_some()
                    && own.digits == 0
                    && !own.letters.contains(&b'-')
                    && own.lengths.is_some_and(|(_, most)| most > 3);
                sizes.extend(
                    stated
                        .filter(|_| {
                            own.has_words
                                && !arrays.contains(&field)
                                && own.lengths.is_some_and(|(_, most)| most > 1)
                        })
                        .map(|size| (size, false)),
                );
            }
        });
        let mut taken: Vec<String> = Vec::new();
        let name = |(field, own): (Field, &Seen)| {
            let pool: &[&str] = match sizes.iter().find(|size| size.0 == field) {
                Some((_, true)) => &["t"],
                Some(_) => &["n", "m", "q", "k"],
                None if arrays.contains(&field) => &["a", "b", "c", "d"],
                None if own.has_words => &["s", "w"],
                None if field == 0 && total > 2 => &["n"],
                None => &["x", "y", "z"],
            };
            let mut numbered = (1..).flat_map(|number| {
                pool.iter().map(move |name| {
                    if number == 1 { (*name).to_owned() } else { format!("{name}{number}") }
                })
            });
            taken.extend(numbered.find(|name| !taken.contains(name)));
            Declared { name: taken.last().cloned().unwrap_or_default(), ..Declared::default() }
        };
        let declared = seen.iter().enumerate().map(name).collect();
        Self {
            parts,
            bounds,
            declared,
            seen: seen.into(),
            sizes: sizes.into_iter().map(|size| size.0).collect(),
        }
    }
}
