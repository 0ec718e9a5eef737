//! What may hold of a field beyond its range: it is an index, a permutation, a tree.

use super::{Draft, visit};
use crate::input_format::infer::layout::{Count, Field, Length, Rounds};

#[derive(Clone)]
pub(in crate::input_format::infer) enum Claim {
    Whole(Field, &'static str),
    Suffix(Field, &'static str),
    /// Bounded above by an earlier field, or below.
    Index(Field, Field),
    After(Field, Field),
    Parents(Field, Field),
    Graph(Field, String),
    GraphIs(Field, &'static str),
}

impl Draft<'_> {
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
                    let name = &self.declared[vertices].name;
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

    /// `None` where it adds nothing to what is declared already.
    pub fn with(&self, claim: Claim) -> Option<Self> {
        let mut closer = self.clone();
        let name = |field: Field| self.declared[field].name.clone();
        let (Claim::Whole(field, _)
        | Claim::Suffix(field, _)
        | Claim::Index(field, _)
        | Claim::After(field, _)
        | Claim::Parents(field, _)
        | Claim::Graph(field, _)
        | Claim::GraphIs(field, _)) = claim;
        let is_an_end = |field: Field| {
            self.declared[field].graph.is_some()
                || field > 0 && self.declared[field - 1].graph.is_some()
        };
        let declared =
            Some(&mut closer.declared[field]).filter(|declared| declared.whole.is_none())?;
        match claim {
            Claim::Whole(_, whole) => declared.whole = Some(whole.to_owned()),
            Claim::Suffix(_, suffix) => declared.suffix += suffix,
            Claim::Index(_, size) if !is_an_end(field) => declared.high = Some(name(size)),
            Claim::After(_, before)
                if !is_an_end(before)
                    && self.declared[before].high == declared.high
                    && declared.high.is_some() =>
            {
                let is_free = |name: &str| self.declared.iter().all(|other| other.name != name);
                if is_free("l") && is_free("r") {
                    (closer.declared[before].name, closer.declared[field].name) =
                        ("l".to_owned(), "r".to_owned());
                }
                closer.declared[field].low = Some(closer.declared[before].name.clone());
            }
            Claim::Parents(_, size) => {
                (declared.name, declared.whole) = (
                    format!("{}[i in 2..{}]", declared.name, name(size)),
                    Some("1..i-1".to_owned()),
                )
            }
            Claim::Graph(_, head) if declared.graph.is_none() => declared.graph = Some(head),
            Claim::GraphIs(_, word) if !declared.graph.as_ref()?.contains(word) => {
                *declared.graph.as_mut()? += word
            }
            _ => return None,
        }
        Some(closer)
    }
}
