//! Finding which lines and tokens of some inputs repeat, and which number counts them.

/// An input as the tokens of each line.
pub(super) type Lines<'a> = [Vec<&'a str>];
/// The number of a single value, an array or a word, in reading order.
pub(super) type Field = usize;

const MOST_FIELDS_A_LINE: usize = 8;
const MOST_BRANCHES: usize = 8;
const MOST_PARTS: usize = 10;
/// How many lines the search may look at, beyond some passes over all of them.
const MOST_STEPS: usize = 2_000_000;

/// `times * field + plus`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Count {
    pub field: Field,
    pub times: i64,
    pub plus: i64,
}

#[derive(Clone, Debug)]
pub(super) enum Length {
    Counted(Count),
    Fixed(usize),
    Unstated,
}

/// So many single values, and then perhaps an array.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub first: Field,
    pub singles: usize,
    pub array: Option<Length>,
}

#[derive(Clone, Debug)]
pub(super) enum Part {
    Line(Line),
    /// By their first token, which is no field.
    Either(Vec<(String, Line)>),
    Repeat(Rounds, Vec<Part>),
}

#[derive(Clone, Debug)]
pub(super) enum Rounds {
    Counted(Count),
    /// This line, or else the end.
    Until(Option<String>),
}

/// A place in one input, with the values read so far.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    lines: &'a Lines<'a>,
    pub values: Vec<Option<i64>>,
}

impl Count {
    pub fn of(self, values: &[Option<i64>]) -> Option<usize> {
        usize::try_from(
            values.get(self.field).copied()??.checked_mul(self.times)?.checked_add(self.plus)?,
        )
        .ok()
    }

    /// Those that these fields give, each with how unusual it is.
    pub fn all(fields: &[Field]) -> Vec<(Self, u32)> {
        let ways = [(1, 0, 0), (1, -1, 4), (2, 0, 8), (1, 1, 8)].into_iter();
        ways.flat_map(|(times, plus, cost)| {
            fields.iter().map(move |&field| (Self { field, times, plus }, cost))
        })
        .collect()
    }
}

impl Line {
    fn end(&self) -> Field {
        self.first + self.singles + usize::from(self.array.is_some())
    }
}

impl<'a> Cursor<'a> {
    pub fn new(lines: &'a Lines<'a>) -> Self {
        Self { lines, values: Vec::new() }
    }

    /// Moves past the parts, and shows `see` each field's tokens with the values before. `None` if they do not fit.
    pub fn pass(
        &mut self,
        parts: &[Part],
        see: &mut impl FnMut(Field, &[&'a str], &[Option<i64>]),
    ) -> Option<()> {
        for part in parts {
            match part {
                Part::Line(line) => self.pass_line(line, 0, see)?,
                Part::Either(branches) => self.pass_line(
                    &branches
                        .iter()
                        .find(|(first, _)| {
                            self.lines.first().and_then(|line| line.first()) == Some(&&**first)
                        })?
                        .1,
                    1,
                    see,
                )?,
                Part::Repeat(Rounds::Counted(count), body) => {
                    let count =
                        count.of(&self.values).filter(|&count| count <= self.lines.len())?;
                    (0..count).try_for_each(|_| self.pass(body, see))?;
                }
                Part::Repeat(Rounds::Until(last), body) => {
                    while self.lines.first().is_some_and(|line| {
                        last.as_ref().is_none_or(|last| !last.split(' ').eq(line.iter().copied()))
                    }) {
                        let before = self.lines.len();
                        self.pass(body, see).filter(|()| self.lines.len() < before)?;
                    }
                    self.lines = self.lines.get(usize::from(last.is_some())..)?;
                }
            }
        }
        Some(())
    }

    fn pass_line(
        &mut self,
        line: &Line,
        skipped: usize,
        see: &mut impl FnMut(Field, &[&'a str], &[Option<i64>]),
    ) -> Option<()> {
        let (tokens, rest) = self.lines.split_first()?;
        let (singles, array) = tokens.get(skipped..)?.split_at_checked(line.singles)?;
        self.values.resize(self.values.len().max(line.end()), None);
        for (field, token) in (line.first..).zip(singles) {
            see(field, &[token], &self.values);
            self.values[field] = token.parse().ok();
        }
        let length = match line.array {
            None => 0,
            Some(Length::Counted(count)) => count.of(&self.values)?,
            Some(Length::Fixed(length)) => length,
            Some(Length::Unstated) => array.len(),
        };
        (length == array.len()).then_some(())?;
        line.array.iter().for_each(|_| see(line.first + line.singles, array, &self.values));
        self.lines = rest;
        Some(())
    }
}

/// A layout in the making.
#[derive(Clone)]
struct Draft<'a> {
    cursors: Vec<Cursor<'a>>,
    parts: Vec<Part>,
    /// The repeat of test cases that is still open: the parts before it, its count, and where it began.
    cases: Option<(Vec<Part>, Rounds, Vec<Cursor<'a>>)>,
    /// The single values that can count what follows, and the fields that already count something.
    visible: Vec<Field>,
    used: Vec<Field>,
    next_field: Field,
    cost: u32,
}

struct Search {
    best: Option<(u32, Vec<Part>)>,
    steps_left: usize,
}

/// The plainest layout that all inputs have. At worst it is any lines of any tokens.
pub(super) fn find<'a>(inputs: &[&'a Lines<'a>]) -> Vec<Part> {
    let cursors: Vec<_> = inputs.iter().map(|lines| Cursor::new(lines)).collect();
    let mut search = Search {
        best: None,
        steps_left: MOST_STEPS + 30 * inputs.iter().map(|lines| lines.len()).sum::<usize>(),
    };
    search.extend(Draft {
        cursors,
        parts: Vec::new(),
        cases: None,
        visible: Vec::new(),
        used: Vec::new(),
        next_field: 0,
        cost: 0,
    });
    search.best.map_or_else(anything, |(_, parts)| parts)
}

pub(super) fn anything() -> Vec<Part> {
    vec![Part::Repeat(
        Rounds::Until(None),
        vec![Part::Line(Line { first: 0, singles: 0, array: Some(Length::Unstated) })],
    )]
}

impl Search {
    fn extend(&mut self, draft: Draft) {
        if self.steps_left == 0 || self.best.as_ref().is_some_and(|(cost, _)| *cost <= draft.cost) {
            return;
        }
        if draft.cases.is_none()
            && draft.cursors.iter().all(|cursor| cursor.lines.is_empty())
            && !draft.parts.is_empty()
        {
            self.best = Some((draft.cost, draft.parts));
            return;
        }
        let mut options = Vec::new();
        if let Some((before, rounds, cursors)) =
            draft.cases.clone().filter(|_| draft.parts.len() > 1)
        {
            let outer =
                Draft { cursors, parts: before, cases: None, visible: Vec::new(), ..draft.clone() };
            options.extend(self.with(
                &outer,
                Part::Repeat(rounds, draft.parts.clone()),
                0,
                draft.next_field,
            ));
        }
        if draft.parts.len() < MOST_PARTS {
            self.add_options(&draft, &mut options);
        }
        // What explains the most lines comes first, so that a good layout soon bounds the search.
        options.sort_by_key(|option| {
            (option.cursors.iter().map(|cursor| cursor.lines.len()).sum::<usize>(), option.cost)
        });
        options.into_iter().for_each(|option| self.extend(option));
    }

    fn add_options<'a>(&mut self, draft: &Draft<'a>, options: &mut Vec<Draft<'a>>) {
        let next: Option<Vec<_>> =
            draft.cursors.iter().map(|cursor| Some((cursor.lines.first()?, cursor))).collect();
        for (line, cost) in next.iter().flat_map(|next| lines_for(next, draft, draft.next_field, 0))
        {
            let with_line = self.with(draft, Part::Line(line.clone()), cost, line.end());
            options.extend(with_line.map(|mut longer| {
                longer.visible.extend((line.first..line.first + line.singles).filter(|&field| {
                    draft.cursors.len()
                        == longer
                            .cursors
                            .iter()
                            .filter(|cursor| cursor.values[field].is_some_and(|value| value >= 0))
                            .count()
                }));
                longer.used.extend(if let Some(Length::Counted(count)) = line.array {
                    Some(count.field)
                } else {
                    None
                });
                longer
            }));
        }
        let mut all_rounds: Vec<_> = Count::all(&draft.visible)
            .into_iter()
            .map(|(count, cost)| {
                (Rounds::Counted(count), cost + 2 * u32::from(draft.used.contains(&count.field)))
            })
            .collect();
        if draft.cases.is_none() {
            let is_closing = |last: &&Vec<&str>| {
                !last.is_empty()
                    && last.iter().all(|token| ["0", "-1", "END", "#", "*"].contains(token))
            };
            let closing = draft.cursors[0].lines.last().filter(is_closing).filter(|&last| {
                draft.cursors.iter().all(|cursor| cursor.lines.last() == Some(last))
            });
            all_rounds.extend(
                closing
                    .map(|last| (Rounds::Until(Some(last.join(" "))), 14))
                    .into_iter()
                    .chain([(Rounds::Until(None), 35)]),
            );
        }
        for (rounds, cost) in all_rounds {
            let rows_of = |cursor: &Cursor<'a>| match &rounds {
                Rounds::Counted(count) => cursor.lines.get(..count.of(&cursor.values)?),
                Rounds::Until(last) => {
                    cursor.lines.get(..cursor.lines.len().checked_sub(last.is_some().into())?)
                }
            };
            let Some(rows) = draft
                .cursors
                .iter()
                .map(|cursor| Some(rows_of(cursor)?.iter().map(move |row| (row, cursor))))
                .collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            let rows: Vec<_> = rows.into_iter().flatten().collect();
            self.steps_left = self.steps_left.saturating_sub(rows.len() + 1);
            let mut counted = draft.clone();
            counted.used.extend(if let Rounds::Counted(count) = rounds {
                Some(count.field)
            } else {
                None
            });
            let lines = lines_for(&rows, draft, draft.next_field, 0)
                .into_iter()
                .map(|(line, cost)| (line.end(), Part::Line(line), cost));
            for (end, row, own) in lines.chain(either(&rows, draft)).filter(|_| !rows.is_empty()) {
                options.extend(self.with(
                    &counted,
                    Part::Repeat(rounds.clone(), vec![row]),
                    (cost + own).saturating_sub(1),
                    end,
                ));
            }
            if draft.cases.is_none()
                && draft.parts.len() <= 1
                && draft.next_field <= 1
                && cost != 4
                && cost != 8
                && !rows.is_empty()
            {
                let cases = Some((draft.parts.clone(), rounds, draft.cursors.clone()));
                options.push(Draft {
                    cases,
                    parts: Vec::new(),
                    visible: Vec::new(),
                    cost: (draft.cost + cost).saturating_sub(1),
                    ..counted
                });
            }
        }
    }

    fn with<'a>(
        &mut self,
        draft: &Draft<'a>,
        part: Part,
        cost: u32,
        next_field: Field,
    ) -> Option<Draft<'a>> {
        let mut longer = Draft { cost: draft.cost + cost, next_field, ..draft.clone() };
        for cursor in &mut longer.cursors {
            cursor.pass(std::slice::from_ref(&part), &mut |_, _, _| {
                self.steps_left = self.steps_left.saturating_sub(1)
            })?;
        }
        longer.parts.push(part);
        Some(longer)
    }
}

type Row<'r, 'a> = (&'r Vec<&'a str>, &'r Cursor<'a>);

/// The layouts of a line that fit all these rows past their first `skipped` tokens, each with its cost.
fn lines_for(rows: &[Row], draft: &Draft, first: Field, skipped: usize) -> Vec<(Line, u32)> {
    let line = |singles, array| Line { first, singles, array };
    let width = rows.first().map_or(0, |(tokens, _)| tokens.len() - skipped);
    let mut lines = Vec::new();
    for (count, cost) in Count::all(&draft.visible) {
        if rows
            .iter()
            .all(|(tokens, cursor)| count.of(&cursor.values) == Some(tokens.len() - skipped))
        {
            // One token is more likely a word or a number than an array.
            let is_single = rows.iter().all(|(tokens, _)| tokens.len() - skipped == 1);
            lines.push((
                line(0, Some(Length::Counted(count))),
                10 + cost + 4 * u32::from(is_single) + u32::from(draft.used.contains(&count.field)),
            ));
        }
    }
    if rows.iter().all(|(tokens, _)| tokens.len() - skipped == width) {
        lines.push(if width <= MOST_FIELDS_A_LINE {
            (line(width, None), 10 + 3 * width as u32)
        } else {
            (line(0, Some(Length::Fixed(width))), 40)
        });
    }
    if rows.iter().all(|(tokens, _)| {
        tokens.get(skipped).and_then(|first| first.parse::<usize>().ok())
            == (tokens.len() - skipped).checked_sub(1)
    }) && rows.iter().any(|(tokens, _)| tokens.len() - skipped != width)
    {
        lines.push((line(1, Some(Length::Counted(Count { field: first, times: 1, plus: 0 }))), 16));
    }
    if lines.is_empty() {
        lines.push((line(0, Some(Length::Unstated)), 80));
    }
    lines
}

/// Rows of a few kinds, told by their first token. Gives the field after them, and their cost.
fn either(rows: &[Row], draft: &Draft) -> Option<(Field, Part, u32)> {
    let mut kinds: Vec<&str> = Vec::new();
    for (tokens, _) in rows {
        let first = *tokens.first()?;
        kinds.extend(Some(first).filter(|first| !kinds.contains(first)));
        (kinds.len() <= MOST_BRANCHES
            && first.parse::<i64>().map_or(true, |number| (0..=9).contains(&number)))
        .then_some(())?;
    }
    kinds.sort_unstable();
    let (mut next, mut cost, mut branches) = (draft.next_field, 0, Vec::new());
    for &kind in &kinds {
        let own: Vec<_> = rows.iter().filter(|(tokens, _)| tokens[0] == kind).copied().collect();
        let (line, own_cost) = lines_for(&own, draft, next, 1)
            .into_iter()
            .min_by_key(|(line, cost)| (line.array.is_some(), *cost))?;
        (next, cost) = (line.end(), cost + own_cost);
        branches.push((kind.to_owned(), line));
    }
    // Many rows that begin in only a few ways are queries, even if all are as long.
    let are_queries = kinds.len() <= 3
        && rows.len() >= 4 * kinds.len()
        && rows.iter().all(|(tokens, _)| (2..=5).contains(&tokens.len()))
        && rows.iter().any(|(tokens, _)| tokens[1].parse::<i64>().is_ok_and(|number| number > 9));
    (kinds.len() > 1).then_some((
        next,
        Part::Either(branches),
        if are_queries { 12 } else { cost + 5 },
    ))
}
