//! What an input holds, by name.

use super::syntax::{Id, InputFormat, Kind, Statement};

/// How much of a long list or repeat is shown.
const MOST_SHOWN: usize = 12;

/// The values of one block, in reading order. A hidden count comes before what it counts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values(pub(super) Vec<Node>);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Node {
    Number(Id, i128),
    List(Id, Vec<i128>),
    Rounds(usize, Vec<Values>),
    /// With the variable of its `either`.
    Branch(Id, usize, Values),
}

impl Values {
    /// Calls `visit` on each number and list, at any depth.
    pub(super) fn walk<'a>(&'a self, visit: &mut impl FnMut(Id, &'a [i128])) {
        for node in &self.0 {
            match node {
                Node::Number(id, value) => visit(*id, std::slice::from_ref(value)),
                Node::List(id, values) => visit(*id, values),
                Node::Rounds(_, rounds) => rounds.iter().for_each(|round| round.walk(visit)),
                Node::Branch(.., branch) => branch.walk(visit),
            }
        }
    }
}

fn listed(items: impl Iterator<Item = String>, count: usize) -> String {
    let shown: Vec<_> = items.take(if count > MOST_SHOWN { 3 } else { count }).collect();
    let more = if count > shown.len() { format!(", … {count} in all") } else { String::new() };
    format!("[{}{more}]", shown.join(", "))
}

impl InputFormat {
    /// Lines such as `n = 2, a = [-1, 0]`. A repeat of single lines is shown by its columns.
    pub fn describe(&self, values: &Values) -> Vec<String> {
        let (mut lines, mut line) = (Vec::new(), Vec::new());
        let named = |id: Id, shown: String| {
            (self.variables[id].kind != Kind::Hidden)
                .then(|| format!("{} = {shown}", self.variables[id].name))
        };
        for node in &values.0 {
            match node {
                Node::Number(id, _) | Node::List(id, _) => {
                    line.extend(named(*id, self.shown(node)))
                }
                Node::Branch(.., branch) => line.extend(self.describe(branch)),
                Node::Rounds(id, rounds) if self.is_table(*id) => {
                    for (column, first) in
                        rounds.first().into_iter().flat_map(|first| first.0.iter().enumerate())
                    {
                        let (Node::Number(id, _) | Node::List(id, _)) = first else { continue };
                        line.extend(named(
                            *id,
                            listed(
                                rounds.iter().map(|round| self.shown(&round.0[column])),
                                rounds.len(),
                            ),
                        ));
                    }
                }
                Node::Rounds(_, rounds) => {
                    lines.extend((!line.is_empty()).then(|| std::mem::take(&mut line).join(", ")));
                    for (number, round) in (1..).zip(rounds.iter().take(MOST_SHOWN / 2)) {
                        let label = |index| {
                            if index == 0 { format!("  {number}:") } else { "    ".to_owned() }
                        };
                        lines.extend(
                            self.describe(round)
                                .iter()
                                .enumerate()
                                .map(|(index, inner)| format!("{} {inner}", label(index))),
                        );
                    }
                    lines.extend(
                        (rounds.len() > MOST_SHOWN / 2)
                            .then(|| format!("  … {} in all", rounds.len())),
                    );
                }
            }
        }
        lines.extend((!line.is_empty()).then(|| line.join(", ")));
        lines
    }

    fn is_table(&self, repeat: usize) -> bool {
        let statements = self.repeats[repeat].body.statements.iter();
        let mut lines = statements
            .filter(|statement| !matches!(statement, Statement::Where(_) | Statement::Order(_)));
        matches!((lines.next(), lines.next()), (Some(Statement::Line(_)), None))
    }

    fn shown(&self, node: &Node) -> String {
        match node {
            Node::Number(id, value) => self.variables[*id].shown(*value),
            Node::List(id, letters) if self.variables[*id].is_word() => {
                let start: String = letters
                    .iter()
                    .take(4 * MOST_SHOWN)
                    .map(|&letter| char::from(letter as u8))
                    .collect();
                format!("{start:?}{}", if letters.len() > start.len() { "…" } else { "" })
            }
            Node::List(id, values) => {
                listed(values.iter().map(|&value| self.variables[*id].shown(value)), values.len())
            }
            Node::Rounds(..) | Node::Branch(..) => String::new(),
        }
    }
}
