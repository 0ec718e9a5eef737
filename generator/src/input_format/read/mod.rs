//! The strict reader: single spaces, LF, a final newline, and each number in its one spelling.

mod illegal;
mod line;

pub use illegal::Illegal;
pub(super) use line::{first_repeat, number};

use scramble_solver::text::{Place, quote};

use super::edges::{self, Edge};
use super::state::{Rounds, State};
use super::syntax::{Block, Expr, Graph, Id, InputFormat, Item, Kind, Span, Statement, Until};
use super::values::{Node, Values};

/// Vertices are held in 32 bits.
const MOST_VERTICES: i128 = 4_000_000_000;

/// Boxed, so that a result fits registers on the path where all is well.
type Read<Found = ()> = Result<Found, Box<(usize, String)>>;

struct Reader<'a> {
    state: State<'a>,
    text: &'a [u8],
    at: usize,
    /// Where the last value began, which a rule that fails points to.
    last: usize,
    line_is_empty: bool,
    keeps_values: bool,
    values: Vec<Node>,
}

impl InputFormat {
    pub fn validate(&self, input: &[u8]) -> Result<(), Illegal> {
        self.read_all(input, false).map(drop)
    }

    pub fn read(&self, input: &[u8]) -> Result<Values, Illegal> {
        self.read_all(input, true)
    }

    fn read_all(&self, text: &[u8], keeps_values: bool) -> Result<Values, Illegal> {
        let mut reader = Reader {
            state: State::new(self),
            text,
            at: 0,
            last: 0,
            line_is_empty: true,
            keeps_values,
            values: Vec::new(),
        };
        let read = reader.block(&self.body, &mut Rounds::default());
        let read = read.and_then(|()| {
            if reader.at < text.len() { reader.unexpected("the end of the input") } else { Ok(()) }
        });
        read.map(|()| Values(reader.values)).map_err(|error| {
            let (before, cause) = (&text[..error.0], error.1);
            let line_start =
                before.iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
            Illegal {
                place: Place {
                    line: before.iter().filter(|&&byte| byte == b'\n').count() + 1,
                    column: before.len() - line_start + 1,
                },
                cause,
            }
        })
    }
}

impl<'a> Reader<'a> {
    fn token_at(&self, at: usize) -> &'a [u8] {
        let rest = &self.text[at..];
        &rest[..rest.iter().position(|&byte| byte <= b' ').unwrap_or(rest.len())]
    }

    fn is_at(&self, byte: u8) -> bool {
        self.text.get(self.at) == Some(&byte)
    }

    fn keep(&mut self, node: Node) {
        if self.keeps_values {
            self.values.push(node);
        }
    }

    /// Gives the values that `read` finds, apart from those before.
    fn apart(&mut self, read: impl FnOnce(&mut Self) -> Read) -> Read<Values> {
        let outer = std::mem::take(&mut self.values);
        read(self).map(|()| Values(std::mem::replace(&mut self.values, outer)))
    }

    fn block(&mut self, block: &'a Block, rounds: &mut Rounds) -> Read {
        for statement in &block.statements {
            match statement {
                Statement::Line(items) => self.line(items)?,
                Statement::Repeat(id) => self.repeat(*id)?,
                Statement::Either(choice, branches) => {
                    let Some(index) = branches.iter().position(|branch| self.may_begin(branch))
                    else {
                        return self.unexpected(&format!(
                            "the first token of a branch of {}",
                            self.state.format.quoted(&self.state.format.variables[*choice].span)
                        ));
                    };
                    let values = self
                        .apart(|reader| reader.block(&branches[index], &mut Rounds::default()))?;
                    self.keep(Node::Branch(*choice, index, values));
                }
                Statement::Where(condition) => {
                    self.state.check(condition).map_err(|broken| self.broken(broken))?
                }
                Statement::Order(order) => {
                    self.state.check_order(order, rounds).map_err(|broken| self.broken(broken))?
                }
            }
        }
        self.state.close(block).map_err(|broken| self.broken(broken))
    }

    fn may_begin(&self, branch: &Block) -> bool {
        let (token, Some(Statement::Line(items))) =
            (self.token_at(self.at), branch.statements.first())
        else {
            return false;
        };
        match items.first() {
            None => self.is_at(b'\n'),
            Some(Item::Token(first)) => first.as_bytes() == token,
            Some(Item::Value(id)) => {
                let variable = &self.state.format.variables[*id];
                let (low, high) = self.state.range_before(*id, *id);
                match &variable.kind {
                    Kind::Letters { .. } => {
                        !token.is_empty()
                            && token.iter().all(|&letter| variable.choices.contains(&letter.into()))
                    }
                    Kind::Token(tokens) => tokens.iter().any(|one| one.as_bytes() == token),
                    _ => number(token, variable.digits()).is_ok_and(|value| {
                        (low..=high).contains(&value)
                            && (variable.choices.is_empty() || variable.choices.contains(&value))
                    }),
                }
            }
        }
    }

    #[inline]
    fn set(&mut self, id: Id, value: i128) -> Read {
        self.state.numbers[id] = value;
        self.state.complete(id).map_err(|broken| self.broken(broken))
    }

    /// A count or a length that the input does not state, once it is known.
    fn found_count(&mut self, id: Id, count: usize) -> Read {
        let (count, bounds) =
            (count as i128, self.state.bounds(id).map_err(|broken| self.broken(broken))?);
        if count < bounds.0 || count > bounds.1 {
            return self.out_of_range(&self.state.format.variables[id], None, count, bounds);
        }
        self.keep(Node::Number(id, count));
        self.set(id, count)
    }

    fn count(&self, count: &Expr, span: &'a Span) -> Read<usize> {
        let count = self.state.value_at(count, span).map_err(|broken| self.broken(broken))?;
        usize::try_from(count).or_else(|_| {
            self.refuse(
                self.last,
                format!("{} would have the count {count}", self.state.format.quoted(span)),
            )
        })
    }

    fn repeat(&mut self, id: usize) -> Read {
        let repeat = &self.state.format.repeats[id];
        let count = if repeat.until.is_some() {
            usize::MAX
        } else {
            self.count(&repeat.count, &repeat.span)?
        };
        let (mut rules, mut rounds, mut edges, start) =
            (Rounds::default(), Vec::new(), Vec::new(), self.at);
        let mut done = 0;
        while done < count {
            match &repeat.until {
                Some((_, Until::End)) if self.at == self.text.len() => break,
                Some((_, Until::Line(line)))
                    if self.text[self.at..].starts_with(line.as_bytes()) =>
                {
                    self.at += line.len();
                    break;
                }
                Some((_, Until::Line(line))) if self.at == self.text.len() => {
                    return self
                        .unexpected(&format!("the closing line {}", quote(line.trim_end())));
                }
                _ => {}
            }
            let before = self.at;
            if self.keeps_values {
                rounds.push(self.apart(|reader| reader.block(&repeat.body, &mut rules))?);
            } else {
                self.block(&repeat.body, &mut rules)?;
            }
            rules.keep_round();
            done += 1;
            if let Some(graph) = &repeat.graph {
                let end = |id: Id| (self.state.numbers[id] - graph.first_label) as u32;
                edges.push((end(repeat.inner.start), end(repeat.inner.start + 1)));
            }
            // Rounds that read nothing are all alike.
            if self.at == before {
                break;
            }
        }
        if let Some((hidden, _)) = repeat.until {
            self.found_count(hidden, done)?;
        }
        self.keep(Node::Rounds(id, rounds));
        repeat
            .graph
            .iter()
            .try_for_each(|graph| self.check_graph(graph, &repeat.span, &edges, start))
    }

    fn check_graph(&self, graph: &Graph, span: &'a Span, edges: &[Edge], start: usize) -> Read {
        let (vertices, written) =
            (self.count(&graph.vertices, span)? as i128, self.state.format.quoted(span));
        let root = graph.reachable.as_ref().map(|root| {
            self.state
                .value(root)
                .and_then(|root| root.checked_sub(graph.first_label))
                .unwrap_or(-1)
        });
        if vertices > MOST_VERTICES || root.is_some_and(|root| !(0..vertices).contains(&root)) {
            return self.refuse(start, format!("{written} has more than {MOST_VERTICES} vertices, or is to be reached from one that it lacks"));
        }
        let Some((edge, flaw)) =
            edges::flaw(graph, vertices as u32, root.map(|root| root as u32), edges)
        else {
            return Ok(());
        };
        let earlier_lines =
            self.text[start..].split_inclusive(|&byte| byte == b'\n').take(edge.unwrap_or(0));
        self.refuse(
            start + earlier_lines.map(<[u8]>::len).sum::<usize>(),
            format!("{flaw}, in {written}"),
        )
    }
}
