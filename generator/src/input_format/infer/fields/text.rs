//! A draft as the text of a format.

use super::{Declared, Draft, Seen};
use crate::input_format::infer::Bounds;
use crate::input_format::infer::layout::{Count, Field, Length, Line, Part, Rounds};
use crate::input_format::read::number;

impl Draft<'_> {
    pub fn text(&self) -> String {
        self.block(self.parts, "")
    }

    fn block(&self, parts: &[Part], indent: &str) -> String {
        let part = |part: &Part| match part {
            Part::Line(line) => self.line(line, 0).unwrap_or("blank".to_owned()),
            Part::Either(branches) => {
                let branch = |(first, line): &(String, Line)| {
                    let first = if number(first.as_bytes(), 0).is_ok() {
                        first.clone()
                    } else {
                        format!("{first:?}")
                    };
                    format!(
                        "{{ {first}{} }}",
                        self.line(line, 0).map(|rest| format!(", {rest}")).unwrap_or_default()
                    )
                };
                format!("either {}", branches.iter().map(branch).collect::<Vec<_>>().join(" or "))
            }
            Part::Repeat(rounds, body) => match (&body[..], rounds) {
                ([Part::Line(line)], _)
                    if line.singles > 1 && self.declared[line.first].graph.is_some() =>
                {
                    self.declared[line.first].graph.clone().unwrap_or_default()
                        + &self.line(line, 2).map(|rest| format!(", {rest}")).unwrap_or_default()
                }
                (_, rounds) => {
                    let inner = self.block(body, &format!("{indent}  "));
                    let braces = if matches!(body[..], [Part::Line(_)]) {
                        format!("{{ {} }}", inner.trim())
                    } else {
                        format!("{{\n{inner}{indent}}}")
                    };
                    let fewest = u8::from(self.bounds == Bounds::Close);
                    match rounds {
                        Rounds::Counted(count) => format!("repeat {} {braces}", self.count(*count)),
                        Rounds::Until(last) => {
                            let most = round_up(
                                self.seen.iter().map(|seen| seen.tokens).max().unwrap_or(1).max(100)
                                    as f64
                                    * if self.bounds == Bounds::Close { 1.0 } else { 1e4 },
                            );
                            format!(
                                "repeat {fewest}..{most} {braces} until {}",
                                last.as_ref().map_or("eof".to_owned(), |last| format!("{last:?}"))
                            )
                        }
                    }
                }
            },
        };
        parts.iter().map(|one| format!("{indent}{}\n", part(one))).collect()
    }

    pub(super) fn count(&self, Count { field, times, plus }: Count) -> String {
        let (times, plus) = (
            if times == 1 { String::new() } else { format!("{times}*") },
            if plus == 0 { String::new() } else { format!("{plus:+}") },
        );
        format!("{times}{}{plus}", self.declared[field].name)
    }

    /// `None` if no item is left.
    fn line(&self, line: &Line, skipped: usize) -> Option<String> {
        let mut items: Vec<_> = (line.first + skipped..line.first + line.singles)
            .map(|field| self.item(field, None))
            .collect();
        items.extend(
            line.array.as_ref().map(|length| self.item(line.first + line.singles, Some(length))),
        );
        (!items.is_empty()).then(|| items.join(", "))
    }

    fn unstated(&self, lengths: Option<(usize, usize)>) -> String {
        let (least, most) = lengths.unwrap_or((1, 1));
        if least == most && self.bounds == Bounds::Close && most < 3 {
            most.to_string()
        } else {
            format!("{}..{}", least.min(1), round_up(most as f64))
        }
    }

    fn item(&self, field: Field, length: Option<&Length>) -> String {
        let (Declared { name, low, high, whole, suffix, .. }, seen) =
            (&self.declared[field], &self.seen[field]);
        let brackets = match length {
            _ if name.contains('[') => String::new(),
            None => String::new(),
            Some(Length::Counted(count)) => format!("[{}]", self.count(*count)),
            Some(Length::Fixed(length)) => format!("[{length}]"),
            Some(Length::Unstated) => format!("[{}]", self.unstated(seen.counts)),
        };
        let is_choice = (2..6).contains(&seen.words.len())
            && (length.is_some()
                || seen.tokens > seen.words.len()
                    && seen.as_long_as.iter().flatten().all(|other| !self.sizes.contains(other)));
        match whole {
            Some(whole) => format!("{name}{brackets}: {whole}"),
            None if seen.has_words && is_choice && !matches!(length, Some(Length::Unstated)) => {
                format!(
                    "{name}{brackets}: {}",
                    seen.words
                        .iter()
                        .map(|word| format!("{word:?}"))
                        .collect::<Vec<_>>()
                        .join(" | ")
                )
            }
            None if seen.has_words && length.is_some() => {
                let most =
                    seen.counts.unwrap_or_default().1 * (seen.lengths.unwrap_or_default().1 + 1);
                format!(
                    "{name}[{}..{}]: line {:?}",
                    seen.counts.map_or(0, |counts| counts.0.min(1)),
                    round_up(most as f64),
                    self.alphabet(seen) + " "
                )
            }
            None if seen.has_words => {
                let stated =
                    seen.as_long_as.iter().flatten().rfind(|other| self.sizes.contains(other));
                format!(
                    "{name}[{}]: {:?}",
                    stated.map_or_else(
                        || self.unstated(seen.lengths),
                        |&size| self.declared[size].name.clone()
                    ),
                    self.alphabet(seen)
                )
            }
            None => {
                let (least, most) = seen.range.unwrap_or((1.0, 1.0));
                let is_open = self.bounds != Bounds::Close && high.is_none();
                let plain_low = match () {
                    _ if least < 0.0 => format!("-{}", round_up(most.max(-least))),
                    _ => u8::from(least >= 1.0 && !is_open).to_string(),
                };
                let plain_high = round_up(if is_open { most.max(1e18) } else { most.max(-least) });
                let range = format!(
                    "{}..{}",
                    low.as_ref().unwrap_or(&plain_low),
                    high.as_ref().unwrap_or(&plain_high)
                );
                let range = if seen.digits > 0 {
                    format!("real {range} digits {}", seen.digits)
                } else {
                    range
                };
                format!("{name}{brackets}: {range}{suffix}")
            }
        }
    }

    /// A few letters stand for themselves, and more for their whole class.
    fn alphabet(&self, seen: &Seen) -> String {
        let (mut text, mut rest) = (String::new(), seen.letters.clone());
        for (class, range) in [("a-z", b'a'..=b'z'), ("A-Z", b'A'..=b'Z'), ("0-9", b'0'..=b'9')] {
            let own: Vec<_> = rest.range(range.clone()).copied().collect();
            if own.len() > 4 || own.len() > 2 && class != "A-Z" && seen.letters.len() == own.len() {
                text += class;
                rest.retain(|letter| !range.contains(letter));
            }
        }
        // The plainest character comes first, and a `-` stands last, where it is itself.
        let mut rest: Vec<_> = rest.into_iter().map(char::from).collect();
        rest.sort_by_key(|&letter| (letter == '-', letter != '.'));
        text + &rest.into_iter().collect::<String>()
    }
}

/// The next of 1, 2, 5, 10, 20 and so on, as people write it.
fn round_up(value: f64) -> String {
    let mut round = (0..38).flat_map(|power| [1, 2, 5].map(|first| (first, power)));
    match round
        .find(|&(first, power)| f64::from(first) * 10_f64.powi(power) >= value)
        .unwrap_or((1, 38))
    {
        (first, power @ 0..4) => (first * 10_i32.pow(power as u32)).to_string(),
        (first, power) => format!("{first}e{power}"),
    }
}
