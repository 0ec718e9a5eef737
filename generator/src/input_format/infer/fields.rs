//! What each field of a layout holds, and the format's text for it.

use std::collections::BTreeSet;

use super::Bounds;
use super::layout::{Count, Cursor, Field, Length, Line, Lines, Part, Rounds};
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

/// What a field is said to hold, beyond its plain range.
#[derive(Clone, Default)]
struct Said {
    name: String,
    low: Option<String>,
    high: Option<String>,
    whole: Option<String>,
    suffix: String,
    /// For the first field of a repeat whose rows are edges: all of the head but the other items.
    graph: Option<String>,
}

#[derive(Clone)]
pub(super) enum Claim {
    Whole(Field, &'static str),
    Suffix(Field, &'static str),
    /// Bounded above by an earlier field, or below.
    Index(Field, Field),
    After(Field, Field),
    Parents(Field, Field),
    Graph(Field, String),
    GraphIs(Field, &'static str),
}

#[derive(Clone)]
pub(super) struct Draft<'a> {
    parts: &'a [Part],
    bounds: Bounds,
    seen: std::rc::Rc<Vec<Seen>>,
    said: Vec<Said>,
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
            Said { name: taken.last().cloned().unwrap_or_default(), ..Said::default() }
        };
        let said = seen.iter().enumerate().map(name).collect();
        Self {
            parts,
            bounds,
            said,
            seen: seen.into(),
            sizes: sizes.into_iter().map(|size| size.0).collect(),
        }
    }

    /// What the inputs suggest, the strongest of rival claims first.
    pub fn claims(&self) -> Vec<Claim> {
        let mut claims = Vec::new();
        let most = |field: Field| self.seen[field].range.map_or(0.0, |range| range.1);
        let is_integer = |field: Field| {
            !self.seen[field].has_words
                && self.seen[field].digits == 0
                && self.seen[field].range.is_some_and(|range| range.0 >= 0.0)
        };
        // The nearest size that no value passes, if some come near it.
        let bound = |field: Field| {
            let sizes = self.seen[field].at_most.iter().flatten().copied().filter(|other| {
                self.sizes.contains(other) && is_integer(field) && is_integer(*other)
            });
            sizes.min_by(|&one, &other| most(one).total_cmp(&most(other)).then(one.cmp(&other)))
        };
        // Pairs of indices into an array or a word are taken for ranges, and other pairs for edges.
        visit(self.parts, &[], None, &mut |line, visible, rounds| {
            let (first, array) = (line.first, line.first + line.singles);
            if let (Some(Rounds::Counted(count)), 2.., None) = (rounds, line.singles, &line.array) {
                let shared = visible.iter().filter(|&other| {
                    [first, first + 1].iter().all(|&end| {
                        is_integer(end)
                            && self.seen[end].at_most.iter().flatten().any(|own| own == other)
                    })
                });
                let from = if self.seen[first..first + 2]
                    .iter()
                    .any(|end| end.range.is_some_and(|range| range.0 == 0.0))
                {
                    " from 0"
                } else {
                    ""
                };
                for &vertices in
                    shared.filter(|&&other| 2.0 * most(first).max(most(first + 1)) >= most(other))
                {
                    let name = &self.said[vertices].name;
                    if *count == (Count { field: vertices, times: 1, plus: -1 }) {
                        claims.push(Claim::Graph(first, format!("tree {name}{from}")));
                    } else if vertices != count.field && !self.sizes.contains(&vertices) {
                        claims.extend([
                            Claim::Graph(
                                first,
                                format!("graph {name} {}{from}", self.count(*count)),
                            ),
                            Claim::GraphIs(first, " simple"),
                            Claim::GraphIs(first, " connected"),
                        ]);
                    }
                }
            }
            let is_near = |field, size| 3.0 * most(field) >= most(size);
            let has_index = (first..array).any(|field| {
                !self.sizes.contains(&field)
                    && bound(field).is_some_and(|size| size < first && is_near(field, size))
            });
            for field in (first..array).filter(|field| !self.sizes.contains(field)) {
                let size = bound(field).filter(|&size| {
                    if size < first { has_index } else { self.seen[field].tokens > 1 }
                });
                claims.extend(size.map(|size| Claim::Index(field, size)));
                claims.extend(
                    size.filter(|&size| field > first && size < first)
                        .map(|_| Claim::After(field, field - 1)),
                );
            }
            let Some(own) =
                self.seen.get(array).filter(|own| line.array.is_some() && !own.has_words)
            else {
                return;
            };
            let longest = own.counts.map_or(0, |counts| counts.1);
            claims.extend(
                (longest >= 3)
                    .then_some([
                        Claim::Whole(array, "permutation"),
                        Claim::Whole(array, "permutation from 0"),
                    ])
                    .into_iter()
                    .flatten(),
            );
            if let Some(Length::Counted(Count { field, times: 1, plus: -1 })) =
                line.array.as_ref().filter(|_| longest >= 3)
            {
                claims.push(Claim::Parents(array, *field));
            }
            claims.extend(
                bound(array)
                    .filter(|&size| own.tokens >= 8 && 1.25 * most(array) >= most(size))
                    .map(|size| Claim::Index(array, size)),
            );
            let span = own.range.map_or(0.0, |(low, high)| high - low);
            claims.extend((longest >= 4 && span > 0.0).then_some(Claim::Suffix(array, " sorted")));
            claims.extend(
                ((longest * longest) as f64 >= 6.0 * (span + 1.0))
                    .then_some(Claim::Suffix(array, " distinct")),
            );
        });
        claims
    }

    /// `None` where it adds nothing to what is said already.
    pub fn with(&self, claim: Claim) -> Option<Self> {
        let mut closer = self.clone();
        let name = |field: Field| self.said[field].name.clone();
        let (Claim::Whole(field, _)
        | Claim::Suffix(field, _)
        | Claim::Index(field, _)
        | Claim::After(field, _)
        | Claim::Parents(field, _)
        | Claim::Graph(field, _)
        | Claim::GraphIs(field, _)) = claim;
        let is_an_end = |field: Field| {
            self.said[field].graph.is_some() || field > 0 && self.said[field - 1].graph.is_some()
        };
        let said = Some(&mut closer.said[field]).filter(|said| said.whole.is_none())?;
        match claim {
            Claim::Whole(_, whole) => said.whole = Some(whole.to_owned()),
            Claim::Suffix(_, suffix) => said.suffix += suffix,
            Claim::Index(_, size) if !is_an_end(field) => said.high = Some(name(size)),
            Claim::After(_, before)
                if !is_an_end(before)
                    && self.said[before].high == said.high
                    && said.high.is_some() =>
            {
                let is_free = |name: &str| self.said.iter().all(|other| other.name != name);
                if is_free("l") && is_free("r") {
                    (closer.said[before].name, closer.said[field].name) =
                        ("l".to_owned(), "r".to_owned());
                }
                closer.said[field].low = Some(closer.said[before].name.clone());
            }
            Claim::Parents(_, size) => {
                (said.name, said.whole) =
                    (format!("{}[i in 2..{}]", said.name, name(size)), Some("1..i-1".to_owned()))
            }
            Claim::Graph(_, head) if said.graph.is_none() => said.graph = Some(head),
            Claim::GraphIs(_, word) if !said.graph.as_ref()?.contains(word) => {
                *said.graph.as_mut()? += word
            }
            _ => return None,
        }
        Some(closer)
    }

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
                    if line.singles > 1 && self.said[line.first].graph.is_some() =>
                {
                    self.said[line.first].graph.clone().unwrap_or_default()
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

    fn count(&self, Count { field, times, plus }: Count) -> String {
        let (times, plus) = (
            if times == 1 { String::new() } else { format!("{times}*") },
            if plus == 0 { String::new() } else { format!("{plus:+}") },
        );
        format!("{times}{}{plus}", self.said[field].name)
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
        let (Said { name, low, high, whole, suffix, .. }, seen) =
            (&self.said[field], &self.seen[field]);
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
                        |&size| self.said[size].name.clone()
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
