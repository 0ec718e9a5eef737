//! A list in an input, and what deleting some of its items changes.

use std::collections::BTreeSet;
use std::ops::Range;

use super::page::{Change, Page, Span};

/// The places of a list's items: lines, groups of lines, tokens or characters.
pub type Strip = Vec<Span>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct List {
    /// The number that must be lowered as items go, and its value.
    announcer: Option<(Span, usize)>,
    /// All of one length. Item `i` goes from each at once, as from parallel arrays or a grid's rows.
    strips: Vec<Strip>,
    /// Whether its numbers are labels that must stay without gaps, as in a permutation or a tree.
    is_renumbered: bool,
}

impl List {
    pub fn new(announcer: Option<(Span, usize)>, strips: Vec<Strip>) -> Self {
        Self { announcer, strips, is_renumbered: false }
    }

    pub fn length(&self) -> usize {
        self.strips[0].len()
    }

    /// After how many refusals, with none accepted, this guess is given up.
    pub fn patience(&self) -> usize {
        match (&self.announcer, self.is_renumbered) {
            (None, _) => 4,
            (Some(_), false) => 10,
            // Of a tree's edges, only those of leaves can go.
            (Some(_), true) => 2 * self.length().min(100),
        }
    }

    pub fn is_announced(&self) -> bool {
        self.announcer.is_some()
    }

    /// `chunks` of items must not touch each other.
    pub fn without(&self, chunks: &[Range<usize>], page: &Page) -> Option<Vec<Change>> {
        let cuts_of = |strip| chunks.iter().map(move |chunk| cut(strip, chunk));
        let cuts: Vec<_> = self.strips.iter().flat_map(cuts_of).collect();
        let deleted: usize = chunks.iter().map(Range::len).sum();
        let mut changes = Vec::new();
        match &self.announcer {
            Some((span, count)) => changes.push((span.clone(), (count - deleted).to_string())),
            None if deleted == self.length() => return None,
            None => {}
        }
        if self.is_renumbered {
            changes.extend(self.renumbering(&cuts, page));
        }
        changes.extend(cuts.into_iter().map(|span| (span, String::new())));
        Some(changes)
    }

    /// The counts among the items of its first strip.
    fn labels<'a>(&self, page: &'a Page) -> impl Iterator<Item = (&'a Span, usize)> + use<'a> {
        let extent = self.strips[0][0].start..self.strips[0][self.length() - 1].end;
        let tokens = page.tokens().filter(move |token| extent.contains(&token.start));
        tokens.filter_map(|token| Some((token, page.count(token)?)))
    }

    fn renumbering(&self, cuts: &[Span], page: &Page) -> Vec<Change> {
        let first = self.labels(page).map(|(_, label)| label).min().unwrap_or(0);
        let kept = || {
            self.labels(page)
                .filter(|(token, _)| !cuts.iter().any(|cut| cut.contains(&token.start)))
        };
        let labels = Vec::from_iter(kept().map(|(_, label)| label).collect::<BTreeSet<_>>());
        let rank = |label| first + labels.partition_point(|&other| other < label);
        kept().map(|(token, label)| (token.clone(), rank(label).to_string())).collect()
    }

    /// The same list as one of labels, if it uses just those from 0 or 1 on that are announced.
    pub fn renumbered(&self, page: &Page) -> Option<Self> {
        let (_, count) = self.announcer.clone().filter(|_| self.strips.len() == 1)?;
        let labels: BTreeSet<_> = self.labels(page).map(|(_, label)| label).collect();
        let runs_from = |first| labels.iter().copied().eq(first..first + count);
        (runs_from(0) || runs_from(1)).then(|| Self { is_renumbered: true, ..self.clone() })
    }
}

/// The bytes of some items, with the separator on one side.
pub fn cut(strip: &Strip, chunk: &Range<usize>) -> Span {
    match (chunk.start.checked_sub(1), strip.get(chunk.end)) {
        (_, Some(next)) => strip[chunk.start].start..next.start,
        (Some(previous), None) => strip[previous].end..strip[chunk.end - 1].end,
        (None, None) => strip[0].start..strip[chunk.end - 1].end,
    }
}
