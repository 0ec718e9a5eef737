//! A format after parsing. Names are resolved to variables, which are numbered in reading order.

use std::ops::Range;

use super::print::print_number;

/// An index into [`InputFormat::variables`].
pub(super) type Id = usize;
/// Bytes of the format's text.
pub(super) type Span = Range<usize>;
/// The least and the greatest that something can be.
pub(super) type Interval = (i128, i128);

#[derive(Clone, Debug, Default)]
pub struct InputFormat {
    pub(super) text: String,
    pub(super) variables: Vec<Variable>,
    pub(super) repeats: Vec<Repeat>,
    pub(super) totals: Vec<Total>,
    pub(super) body: Block,
    /// Each one's name and points.
    pub(super) subtasks: Vec<(String, u32)>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    pub statements: Vec<Statement>,
    /// Those that are checked at its end.
    pub totals: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) enum Statement {
    Line(Vec<Item>),
    Repeat(usize),
    /// A hidden variable holds the number of the branch.
    Either(Id, Vec<Block>),
    Where(Condition),
    /// Among the rounds of the repeat around it.
    Order(Order),
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Token(String),
    Value(Id),
}

/// A `repeat`, or the edges of a tree or graph.
#[derive(Clone, Debug)]
pub(super) struct Repeat {
    pub span: Span,
    pub count: Expr,
    /// Where the input does not state the count, a hidden variable holds it.
    pub until: Option<(Id, Until)>,
    pub graph: Option<Graph>,
    pub body: Block,
    /// The variables in it.
    pub inner: Range<Id>,
}

#[derive(Clone, Debug)]
pub(super) enum Until {
    End,
    /// With its newline.
    Line(String),
}

/// The first two variables in its repeat are the ends of an edge.
#[derive(Clone, Debug, Default)]
pub(super) struct Graph {
    pub vertices: Expr,
    pub first_label: i128,
    pub is_tree: bool,
    pub simple: bool,
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
    pub reachable: Option<Expr>,
}

#[derive(Clone, Debug)]
pub(super) struct Order {
    pub span: Span,
    pub keys: Vec<Key>,
    /// Otherwise they must be sorted.
    pub is_distinct: bool,
}

/// What can be compared as a sequence.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Key {
    Number(Expr),
    List(Id),
    Text(Vec<i128>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Variable {
    pub name: String,
    pub span: Span,
    pub kind: Kind,
    pub low: Expr,
    pub high: Expr,
    /// If there are any, the only values that it takes, the simplest first.
    pub choices: Vec<i128>,
    /// An array or a word has one.
    pub length: Option<Length>,
    pub sorted: bool,
    pub distinct: bool,
    pub is_permutation: bool,
    /// What a subtask asks as soon as it is read.
    pub checks: Vec<Condition>,
    /// The total and the term that it completes.
    pub terms: Vec<(usize, usize)>,
    /// What the rest of the format makes of it; see `needs.rs`.
    pub uses: Uses,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Uses {
    /// Whether a list's elements must be remembered.
    pub is_kept: bool,
    /// What it can be, whatever the others are.
    pub widest: Interval,
    /// What must stay possible when it is drawn.
    pub needs: Vec<Condition>,
    /// The counts and lengths that it is part of. If there are any, it is a size.
    pub counts: Vec<Expr>,
    /// The format's own totals that it draws on.
    pub budgets: Vec<usize>,
    /// Whether it counts rounds that have sizes of their own.
    pub counts_cases: bool,
    /// Whether it is part of another's upper bound.
    pub is_bound: bool,
    /// Whether its own upper bound depends on others, as an index's does.
    pub is_index: bool,
    pub is_sorted_in_rounds: bool,
    pub is_distinct_in_rounds: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    /// Held as a whole number of its last decimal place.
    Number { digits: u32 },
    /// Held as an index into these.
    Token(Vec<String>),
    /// Held as bytes.
    Letters { is_line: bool },
    /// A count or a branch that the input does not state.
    Hidden,
    /// The `i` of `for i in 1..n`.
    Index,
}

#[derive(Clone, Debug)]
pub(super) struct Length {
    pub count: Expr,
    /// The variable of `p[i in 2..n]`.
    pub index: Option<Id>,
    /// Where the input does not state the length, this variable holds it.
    pub hidden: Option<Id>,
}

#[derive(Clone, Debug)]
pub(super) struct Condition {
    pub span: Span,
    pub test: Expr,
    /// The index for each value of which it holds.
    pub over: Option<Id>,
}

/// A `sum` or a `count`.
#[derive(Clone, Debug)]
pub(super) struct Total {
    pub span: Span,
    pub terms: Vec<Term>,
    pub comparison: Op,
    pub bound: Expr,
    pub digits: u32,
    /// Not the format's own, but the generator's limit on the size of an input.
    pub is_limit: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Term {
    pub value: Expr,
    pub over: Option<Id>,
    /// It is added once this has been read.
    pub last: Id,
    /// The repeats and branches between the rule's block and the term, outermost first.
    pub path: Vec<Level>,
    /// The value that a `count` counts.
    pub counted: Option<i128>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Level {
    Repeat(usize),
    /// By its first variable.
    Branch(Id),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Expr {
    Constant(i128),
    Variable(Id),
    /// Counted from 0.
    Element(Id, Box<Expr>),
    Binary(Op, Box<(Expr, Expr)>),
    /// -1, 0 or 1, by the order of two sequences.
    Compared(Box<(Key, Key)>),
    /// What a total will come to. Only the generator asks.
    Total(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
    And,
    Or,
}

impl Default for Kind {
    fn default() -> Self {
        Self::Number { digits: 0 }
    }
}

impl Default for Expr {
    fn default() -> Self {
        Self::Constant(0)
    }
}

impl From<i128> for Expr {
    fn from(number: i128) -> Self {
        Self::Constant(number)
    }
}

impl Op {
    /// `None` on overflow, a division by zero or a negative power. Truth is 1 and 0.
    #[inline]
    pub fn apply(self, left: i128, right: i128) -> Option<i128> {
        let floor = || {
            Some(
                left.checked_div(right)?
                    - i128::from(left % right != 0 && (left < 0) != (right < 0)),
            )
        };
        Some(match self {
            Self::Add => left.checked_add(right)?,
            Self::Subtract => left.checked_sub(right)?,
            Self::Multiply => left.checked_mul(right)?,
            Self::Divide => floor()?,
            Self::Remainder => left.checked_sub(floor()?.checked_mul(right)?)?,
            Self::Power => left.checked_pow(right.try_into().ok()?)?,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Greater => (left > right).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Or => (left != 0 || right != 0).into(),
        })
    }
}

impl Expr {
    /// With constants folded.
    pub fn with(&self, op: Op, right: impl Into<Expr>) -> Self {
        let right = right.into();
        let folded =
            self.constant().zip(right.constant()).and_then(|(left, right)| op.apply(left, right));
        match (op, right.constant()) {
            _ if folded.is_some() => folded.unwrap_or_default().into(),
            (Op::Add | Op::Subtract | Op::Or, Some(0)) | (Op::Multiply, Some(1)) => self.clone(),
            _ => Self::Binary(op, Box::new((self.clone(), right))),
        }
    }

    pub fn constant(&self) -> Option<i128> {
        if let Self::Constant(number) = self { Some(*number) } else { None }
    }

    /// Calls `visit` on itself and all its parts.
    pub fn walk(&self, visit: &mut impl FnMut(&Expr)) {
        visit(self);
        match self {
            Self::Element(_, index) => index.walk(visit),
            Self::Binary(_, sides) => {
                [&sides.0, &sides.1].into_iter().for_each(|side| side.walk(visit))
            }
            Self::Compared(keys) => {
                [&keys.0, &keys.1].into_iter().for_each(|key| key.as_expr().walk(visit))
            }
            Self::Constant(_) | Self::Variable(_) | Self::Total(_) => {}
        }
    }

    /// The variables in it, in order and each once.
    pub fn names(&self) -> Vec<Id> {
        let mut names = Vec::new();
        self.walk(&mut |part| {
            if let Self::Variable(id) | Self::Element(id, _) = part {
                names.push(*id);
            }
        });
        names.sort_unstable();
        names.dedup();
        names
    }
}

impl Key {
    /// Something with the same names.
    pub fn as_expr(&self) -> Expr {
        match self {
            Self::Number(number) => number.clone(),
            Self::List(id) => Expr::Element(*id, Box::default()),
            Self::Text(_) => Expr::default(),
        }
    }
}

impl Variable {
    pub fn is_size(&self) -> bool {
        !self.uses.counts.is_empty()
    }

    /// Whether it is a number between two bounds, as a count that is not stated is too.
    pub fn has_range(&self) -> bool {
        self.choices.is_empty()
            && (matches!(self.kind, Kind::Number { .. })
                || self.kind == Kind::Hidden && self.is_size())
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Letters { .. })
    }

    pub fn digits(&self) -> u32 {
        if let Kind::Number { digits } = self.kind { digits } else { 0 }
    }

    /// Appends one value as the input has it.
    #[inline]
    pub fn print(&self, value: i128, text: &mut Vec<u8>) {
        match &self.kind {
            Kind::Token(tokens) => text.extend(tokens[value as usize].bytes()),
            Kind::Letters { .. } => text.push(value as u8),
            _ => print_number(value, self.digits(), text),
        }
    }

    pub fn shown(&self, value: i128) -> String {
        let mut text = Vec::new();
        self.print(value, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }
}

impl InputFormat {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each one's name and points.
    pub fn subtasks(&self) -> &[(String, u32)] {
        &self.subtasks
    }

    /// The variables that an expression needs to have been read, the last one last.
    pub(super) fn names_read(&self, expr: &Expr) -> Vec<Id> {
        let mut names = expr.names();
        for index in
            names.extract_if(.., |id| self.variables[*id].kind == Kind::Index).collect::<Vec<_>>()
        {
            names.extend(
                [&self.variables[index].low, &self.variables[index].high]
                    .into_iter()
                    .flat_map(Expr::names),
            );
        }
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Whether the variable is the `u` or the `v` of a tree or graph.
    pub(super) fn is_edge_end(&self, id: Id) -> bool {
        self.repeats
            .iter()
            .any(|repeat| repeat.graph.is_some() && id.wrapping_sub(repeat.inner.start) < 2)
    }

    /// How many values an index takes.
    pub(super) fn places(&self, index: Id) -> Expr {
        let Variable { low, high, .. } = &self.variables[index];
        high.with(Op::Subtract, low.with(Op::Subtract, 1))
    }
}
