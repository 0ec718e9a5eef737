//! Guessing the lists and graphs of an input, and which number announces the length of each.

use std::collections::BTreeSet;
use std::ops::Range;

use super::graph::Graph;
use super::list::{List, Strip};
use super::page::{Line, Page, Span};

/// Bounds on the guessing. What they leave out comes into reach as the input shrinks.
const MOST_HEADERS: usize = 32;
const WIDEST_HEADER: usize = 6;
const MOST_UNANNOUNCED: usize = 16;
/// How many lines a test case may have besides those that its first line counts.
const MOST_FIXED_LINES: usize = 4;

/// Announced lists first, the outermost leading; then whatever might be a list without a count.
pub fn lists(page: &Page) -> Vec<List> {
    let mut lists: Vec<List> = Vec::new();
    for header in headers(page) {
        for strips in header.announced() {
            add(&mut lists, List::new(Some(header.announcer()), strips), page);
        }
    }
    let all_lines = page.lines.iter().map(|line| line.span.clone()).collect();
    let rows = page.lines.iter().filter(|line| line.tokens.len() > 1);
    let words = page.tokens().filter(|token| token.len() > 1 && page.count(token).is_none());
    let unannounced = std::iter::once(all_lines)
        .chain(rows.take(MOST_UNANNOUNCED).map(|line| line.tokens.clone()))
        .chain(words.take(MOST_UNANNOUNCED).map(|token| characters(page, token)));
    for strip in unannounced {
        add(&mut lists, List::new(None, vec![strip]), page);
    }
    lists
}

pub fn graphs(page: &Page) -> Vec<Graph> {
    headers(page).flat_map(|header| header.graphs()).collect()
}

fn headers(page: &Page) -> impl Iterator<Item = Header<'_>> {
    let lines = (0..page.lines.len()).filter(|&line| may_be_header(page, line));
    lines.take(MOST_HEADERS).flat_map(move |line| {
        let counts = counts(page, &page.lines[line]).into_iter().enumerate();
        counts.filter_map(move |(index, count)| {
            Some(Header { page, line, index, count: count.filter(|&count| count > 0)? })
        })
    })
}

fn add(lists: &mut Vec<List>, list: List, page: &Page) {
    if list.length() > 0 && !lists.contains(&list) {
        lists.extend(list.renumbered(page));
        lists.push(list);
    }
}

/// A line in the middle of a table is not.
fn may_be_header(page: &Page, line: usize) -> bool {
    let tokens = &page.lines[line].tokens;
    let leads_its_line =
        tokens.first().and_then(|token| page.count(token)) == tokens.len().checked_sub(1);
    leads_its_line
        || (tokens.len() <= WIDEST_HEADER && (is_break(page, line) || is_break(page, line + 1)))
}

/// Whether a new part of the input seems to begin at this line.
fn is_break(page: &Page, line: usize) -> bool {
    let shape = |line: usize| {
        let tokens = &page.lines.get(line)?.tokens;
        let is_word = |token: &Span| !b"-0123456789".contains(&page.text[token.start]);
        Some((tokens.len(), tokens.iter().any(is_word)))
    };
    line == 0 || shape(line - 1) != shape(line)
}

fn characters(page: &Page, token: &Span) -> Strip {
    let letters = page.word(token).unwrap_or_default().char_indices();
    let span = |(offset, letter): (usize, char)| {
        token.start + offset..token.start + offset + letter.len_utf8()
    };
    letters.map(span).collect()
}

fn counts(page: &Page, line: &Line) -> Vec<Option<usize>> {
    let tokens = line.tokens.iter().take(WIDEST_HEADER);
    tokens.map(|token| page.count(token)).collect()
}

/// A number that may announce something: token `index` of `line`.
struct Header<'a> {
    page: &'a Page,
    line: usize,
    index: usize,
    count: usize,
}

impl Header<'_> {
    fn announcer(&self) -> (Span, usize) {
        (self.page.lines[self.line].tokens[self.index].clone(), self.count)
    }

    /// The graphs whose vertices it may count: a tree, or one whose edges the next number counts.
    fn graphs(&self) -> Vec<Graph> {
        let next = self.page.lines[self.line].tokens.get(self.index + 1);
        let counted = next.and_then(|token| Some((Some(token), self.page.count(token)?)));
        let mut found = Vec::new();
        for (edge_count, edges) in counted.into_iter().chain([(None, self.count - 1)]) {
            let starts = (self.line + 1..).take(MOST_FIXED_LINES);
            found.extend(starts.filter_map(|start| self.graph(edge_count, start..start + edges)));
        }
        found
    }

    fn graph(&self, edge_count: Option<&Span>, lines: Range<usize>) -> Option<Graph> {
        let page = self.page;
        let rows = page.lines.get(lines.clone())?;
        let width = rows.first()?.tokens.len();
        let ends_of = |row: &Line| match &row.tokens[..] {
            [from, to, ..] if row.tokens.len() == width => {
                Some([page.count(from)?, page.count(to)?])
            }
            _ => None,
        };
        let labels: Vec<[usize; 2]> = rows.iter().map(ends_of).collect::<Option<_>>()?;
        let first_label = usize::from(!labels.as_flattened().contains(&0));
        let ends: Vec<_> = labels.iter().map(|ends| ends.map(|end| end - first_label)).collect();
        let values_of = |line: &Line| self.cells(line, self.count);
        let before = page.lines[self.line + 1..lines.start].iter().filter_map(values_of);
        let after = page.lines[lines.end..].iter().take(MOST_FIXED_LINES).map_while(values_of);
        ends.as_flattened().iter().all(|&end| end < self.count).then(|| Graph {
            vertices: self.announcer(),
            edge_count: edge_count.cloned(),
            values: before.chain(after).collect(),
            lines,
            ends,
            first_label,
        })
    }

    /// The strips of each list that it may announce. A tree has one edge fewer than its count.
    fn announced(&self) -> Vec<Vec<Strip>> {
        let mut found: Vec<_> = self.cases().into_iter().map(|strip| vec![strip]).collect();
        let rest_of_line = &self.page.lines[self.line].tokens[self.index + 1..];
        if rest_of_line.len() == self.count {
            found.push(vec![rest_of_line.to_vec()]);
        }
        for length in [self.count, self.count - 1].into_iter().filter(|&length| length > 0) {
            for rows in self.rows(length) {
                let lines: Strip = rows.iter().map(|line| line.span.clone()).collect();
                let columns = rows.iter().map(|line| self.cells(line, length));
                if let Some(columns) = columns.collect::<Option<Vec<_>>>() {
                    found.push([vec![lines.clone()], columns].concat());
                }
                found.push(vec![lines]);
            }
            let columns = self.columns(length);
            let first_alone = columns.first().map(|strip| vec![strip.clone()]);
            found.extend(first_alone.into_iter().flat_map(|first| [columns.clone(), first]));
        }
        found
    }

    /// Runs of `length` lines that begin and end where a part of the input may.
    fn rows(&self, length: usize) -> Vec<&[Line]> {
        let (page, next) = (self.page, self.line + 1);
        let others: Vec<_> = counts(page, &page.lines[self.line]).into_iter().flatten().collect();
        let after_others = others.iter().flat_map(|&other| [next + other, next + other + 1]);
        let near =
            (next..next + MOST_FIXED_LINES).filter(|&start| start == next || is_break(page, start));
        let ends_well = |end: usize| {
            is_break(page, end) || others.iter().any(|other| end + other == page.lines.len())
        };
        let starts: BTreeSet<_> = near.chain(after_others).collect();
        let starts = starts.into_iter().filter(|start| ends_well(start + length));
        starts.filter_map(|start| page.lines.get(start..start + length)).collect()
    }

    /// The next run of lines that each have `length` cells.
    fn columns(&self, length: usize) -> Vec<Strip> {
        let lines = self.page.lines[self.line + 1..].iter();
        let cells = lines.map(|line| self.cells(line, length));
        cells.skip_while(Option::is_none).map_while(|cells| cells).collect()
    }

    /// A line's tokens, or the characters of its only token, if there are `length` of them.
    fn cells(&self, line: &Line, length: usize) -> Option<Strip> {
        match &line.tokens[..] {
            tokens if tokens.len() == length => Some(tokens.to_vec()),
            [word] if word.len() >= length => {
                Some(characters(self.page, word)).filter(|cells| cells.len() == length)
            }
            _ => None,
        }
    }

    /// Ways to cut all later lines into `count` test cases, each as long as its first line says.
    fn cases(&self) -> Vec<Strip> {
        if self.line > 0 {
            return Vec::new();
        }
        let even = (self.page.lines.len() - 1) / self.count;
        let mut found = Vec::from_iter(self.cases_of(|_| Some(even)));
        // Each set of the first three numbers may count lines.
        for chosen in 1..8 {
            for fixed in 0..=MOST_FIXED_LINES {
                found.extend(self.cases_of(|first| {
                    let counts = counts(self.page, first);
                    let places = (0..3).filter(|place| chosen >> place & 1 == 1);
                    let counted: Option<usize> = places.map(|place| *counts.get(place)?).sum();
                    Some(counted? + fixed)
                }));
            }
        }
        found
    }

    fn cases_of(&self, length: impl Fn(&Line) -> Option<usize>) -> Option<Strip> {
        let (mut rest, mut cases) = (&self.page.lines[1..], Vec::new());
        while let Some(first) = rest.first() {
            let (case, later) = rest.split_at_checked(length(first)?)?;
            cases.push(first.span.start..case.last()?.span.end);
            rest = later;
        }
        (cases.len() == self.count).then_some(cases)
    }
}
