//! Expressions. Decimals and tokens become whole numbers here, so that nothing later knows of them.

use scramble_solver::text::did_you_mean;

use super::tokens::Token;
use super::{Parsed, Parser};
use crate::input_format::syntax::{Expr, Id, Key, Kind, Op, Variable};

const DEEPEST_BRACKET: usize = 32;
const LARGEST_EXPRESSION: usize = 400;
const COMPARISONS: [(&str, Op); 6] = [
    ("<", Op::Less),
    ("<=", Op::AtMost),
    ("==", Op::Equal),
    ("!=", Op::Unequal),
    (">=", Op::AtLeast),
    (">", Op::Greater),
];

/// A whole number of its last decimal place.
#[derive(Clone)]
pub(super) struct Number {
    pub value: Expr,
    pub digits: u32,
}

#[derive(Clone)]
pub(super) enum Operand {
    Number(Number),
    Truth(Expr),
    /// A letter or a token of this variable.
    Symbol(Expr, Id),
    Word(Id),
    Quoted(String),
}

impl Number {
    /// `None` if decimals would be lost.
    pub fn in_digits(&self, digits: u32) -> Option<Expr> {
        let unit = 10_i128.checked_pow(digits.abs_diff(self.digits))?;
        if digits >= self.digits {
            return Some(self.value.with(Op::Multiply, unit));
        }
        self.value.constant().filter(|value| value % unit == 0).map(|value| (value / unit).into())
    }
}

fn whole(value: Expr) -> Operand {
    Operand::Number(Number { value, digits: 0 })
}

impl Parser {
    pub(super) fn integer(&mut self) -> Parsed<Expr> {
        let start = self.at();
        self.number()?
            .in_digits(0)
            .map_or_else(|| self.refuse(start, "a whole number is needed here"), Ok)
    }

    /// One that stands for a single value.
    pub(super) fn number(&mut self) -> Parsed<Number> {
        let (start, outer) = (self.at(), self.each.take());
        let number = self.arithmetic().and_then(|operand| self.as_number(operand, start));
        match std::mem::replace(&mut self.each, outer) {
            Some(_) if number.is_ok() => {
                self.refuse(start, "an array needs a place here, as in `a[1]`")
            }
            _ => number,
        }
    }

    pub(super) fn as_number(&self, operand: Operand, at: usize) -> Parsed<Number> {
        match operand {
            Operand::Number(number) => Ok(number),
            Operand::Truth(value) => Ok(Number { value, digits: 0 }),
            _ => {
                self.refuse(at, "this is text, and a number is needed; `len(s)` is a word's length")
            }
        }
    }

    pub(super) fn truth(&mut self) -> Parsed<Expr> {
        let start = self.at();
        self.disjunction().and_then(|operand| self.as_truth(operand, start))
    }

    fn as_truth(&self, operand: Operand, at: usize) -> Parsed<Expr> {
        if let Operand::Truth(test) = operand {
            Ok(test)
        } else {
            self.refuse(at, "a condition is needed here, such as `u != v`")
        }
    }

    /// `i in 1..n`.
    pub(super) fn index(&mut self) -> Parsed<Id> {
        let start = self.at();
        let Token::Name(name) = self.peek().clone() else {
            return self.expected("a name, as in `i in 1..n`");
        };
        self.next += 1;
        self.expect("in", "`in`, as in `i in 1..n`")?;
        let low = self.integer()?;
        self.expect("..", "`..`, as in `i in 1..n`")?;
        let high = self.integer()?;
        self.declare(Variable {
            name,
            span: self.since(start),
            kind: Kind::Index,
            low,
            high,
            ..Variable::default()
        })
    }

    pub(super) fn with_index<Found>(
        &mut self,
        index: Option<Id>,
        parse: impl FnOnce(&mut Self) -> Found,
    ) -> Found {
        self.scopes[self.scope].names.extend(index);
        let found = parse(self);
        self.scopes[self.scope].names.retain(|&id| Some(id) != index);
        found
    }

    fn joined(&self, op: Op, left: Expr, right: Expr, at: usize) -> Parsed<Expr> {
        let (joined, mut parts) = (left.with(op, right.clone()), 0);
        joined.walk(&mut |_| parts += 1);
        match joined.constant() {
            None if left.constant().and(right.constant()).is_some() => self.refuse(at, "this has no value: it divides by zero, has a negative power, or passes 1.7e38"),
            _ if parts > LARGEST_EXPRESSION => self.refuse(at, format!("an expression has at most {LARGEST_EXPRESSION} parts; split it into several rules")),
            _ => Ok(joined),
        }
    }

    fn nested<Found>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<Found>) -> Parsed<Found> {
        if self.depth == DEEPEST_BRACKET {
            return self.refuse(
                self.at(),
                format!("an expression is nested at most {DEEPEST_BRACKET} deep"),
            );
        }
        self.depth += 1;
        let found = parse(self);
        self.depth -= 1;
        found
    }

    fn disjunction(&mut self) -> Parsed<Operand> {
        self.nested(|parser| {
            parser.logical("or", Op::Or, |parser| parser.logical("and", Op::And, Self::negation))
        })
    }

    fn logical(
        &mut self,
        word: &str,
        op: Op,
        part: fn(&mut Self) -> Parsed<Operand>,
    ) -> Parsed<Operand> {
        let start = self.at();
        let mut left = part(self)?;
        while self.take(word) {
            let at = self.at();
            let right = part(self)?;
            left = Operand::Truth(self.joined(
                op,
                self.as_truth(left, start)?,
                self.as_truth(right, at)?,
                at,
            )?);
        }
        Ok(left)
    }

    fn negation(&mut self) -> Parsed<Operand> {
        let start = self.at();
        if self.take("not") {
            let operand = self.nested(Self::negation)?;
            return Ok(Operand::Truth(self.as_truth(operand, start)?.with(Op::Equal, 0)));
        }
        let (mut left, mut chain) = (self.arithmetic()?, None);
        while let Some(op) = self.comparison() {
            let right = self.arithmetic()?;
            let (one, other, _) = self.comparable(left, right.clone(), start)?;
            let test = self.joined(op, one, other, start)?;
            chain =
                Some(chain.map_or(Ok(test.clone()), |earlier| {
                    self.joined(Op::And, earlier, test, start)
                })?);
            left = right;
        }
        Ok(chain.map_or(left, Operand::Truth))
    }

    pub(super) fn comparison(&mut self) -> Option<Op> {
        COMPARISONS.into_iter().find(|(symbol, _)| self.take(symbol)).map(|(_, op)| op)
    }

    /// Two whole numbers that compare as the operands do, and their decimals.
    pub(super) fn comparable(
        &self,
        left: Operand,
        right: Operand,
        at: usize,
    ) -> Parsed<(Expr, Expr, u32)> {
        let sequence = |operand: &Operand| match operand {
            Operand::Word(id) => Some(Key::List(*id)),
            Operand::Quoted(text) => Some(Key::Text(text.bytes().map(i128::from).collect())),
            _ => None,
        };
        if let Some(keys) = sequence(&left).zip(sequence(&right)) {
            return Ok((Expr::Compared(keys.into()), 0.into(), 0));
        }
        Ok(match (left, right) {
            (Operand::Symbol(value, id), Operand::Quoted(text)) => {
                (value, self.symbol(id, &text, at)?.into(), 0)
            }
            (Operand::Quoted(text), Operand::Symbol(value, id)) => {
                (self.symbol(id, &text, at)?.into(), value, 0)
            }
            (Operand::Symbol(one, id), Operand::Symbol(other, other_id))
                if self.format.variables[id].kind == self.format.variables[other_id].kind =>
            {
                (one, other, 0)
            }
            (left, right) => {
                let (left, right) = (self.as_number(left, at)?, self.as_number(right, at)?);
                let digits = left.digits.max(right.digits);
                match left.in_digits(digits).zip(right.in_digits(digits)) {
                    Some((left, right)) => (left, right, digits),
                    None => return self.refuse(at, "this has too many decimals"),
                }
            }
        })
    }

    /// The number that stands for a letter or a token.
    fn symbol(&self, id: Id, text: &str, at: usize) -> Parsed<i128> {
        let variable = &self.format.variables[id];
        let found = variable.choices.iter().find(|&&choice| variable.shown(choice) == text);
        found.copied().map_or_else(
            || {
                self.refuse(
                    at,
                    format!("\"{text}\" is not among the values of `{}`", variable.name),
                )
            },
            Ok,
        )
    }

    pub(super) fn arithmetic(&mut self) -> Parsed<Operand> {
        let product = |parser: &mut Self| {
            parser
                .chain(&[("*", Op::Multiply), ("/", Op::Divide), ("%", Op::Remainder)], Self::power)
        };
        self.chain(&[("+", Op::Add), ("-", Op::Subtract)], product)
    }

    fn chain(
        &mut self,
        ops: &[(&str, Op)],
        part: fn(&mut Self) -> Parsed<Operand>,
    ) -> Parsed<Operand> {
        let start = self.at();
        let mut left = part(self)?;
        while let Some(&(_, op)) = ops.iter().find(|(symbol, _)| self.take(symbol)) {
            let right = part(self)?;
            left = self.computed(op, left, right, start)?;
        }
        Ok(left)
    }

    fn computed(&self, op: Op, left: Operand, right: Operand, at: usize) -> Parsed<Operand> {
        let (left, right) = (self.as_number(left, at)?, self.as_number(right, at)?);
        let (one, other, digits) = match (op, right.in_digits(0)) {
            (Op::Multiply, _) => (left.value, right.value, left.digits + right.digits),
            (Op::Power, Some(power)) if left.digits == 0 => (left.value, power, 0),
            (Op::Power, Some(Expr::Constant(power @ 0..=9))) => {
                (left.value, power.into(), left.digits * power as u32)
            }
            (Op::Power, _) => {
                return self
                    .refuse(at, "a power must be whole, and that of a decimal a number up to 9");
            }
            _ => self.comparable(Operand::Number(left), Operand::Number(right), at)?,
        };
        if digits > 36 {
            return self.refuse(at, "this has too many decimals");
        }
        Ok(Operand::Number(Number {
            value: self.joined(op, one, other, at)?,
            digits: if op == Op::Divide { 0 } else { digits },
        }))
    }

    fn power(&mut self) -> Parsed<Operand> {
        let start = self.at();
        let (op, left) = match self.take("-") {
            true => (Op::Subtract, whole(0.into())),
            false => (Op::Power, self.atom()?),
        };
        if op == Op::Power && !self.take("^") {
            return Ok(left);
        }
        let right = self.nested(Self::power)?;
        self.computed(op, left, right, start)
    }

    fn atom(&mut self) -> Parsed<Operand> {
        let (start, token) = (self.at(), self.peek().clone());
        if !matches!(
            token,
            Token::Number(..) | Token::Text(_) | Token::Name(_) | Token::Symbol("(")
        ) {
            return self.expected("a number or a name");
        }
        self.next += 1;
        match token {
            Token::Number(value, digits) => {
                Ok(Operand::Number(Number { value: value.into(), digits }))
            }
            Token::Text(text) => Ok(Operand::Quoted(text)),
            Token::Name(name)
                if ["min", "max", "abs", "len"].contains(&&*name) && self.take("(") =>
            {
                let result = self.function(&name, start)?;
                self.expect(")", "`)`").map(|()| result)
            }
            Token::Name(name) => self.named(self.find(&name, start)?, start),
            _ => {
                let inner = self.disjunction()?;
                self.expect(")", "`)`").map(|()| inner)
            }
        }
    }

    fn function(&mut self, name: &str, at: usize) -> Parsed<Operand> {
        if let ("len", Token::Name(list)) = (name, self.peek()) {
            let id = self.find(list, self.at())?;
            let length = self.format.variables[id].length.clone();
            self.measured = self.measured.max(Some(id));
            self.next += 1;
            return length.map_or_else(
                || self.refuse(at, "only a word or an array has a length"),
                |length| Ok(whole(length.count)),
            );
        }
        let mut result = self.disjunction()?;
        match name {
            "abs" => self.computed(
                Op::Max,
                result.clone(),
                self.computed(Op::Subtract, whole(0.into()), result, at)?,
                at,
            ),
            "len" => self.refuse(at, "`len` takes the name of a word or an array"),
            _ if !self.is(",") => self.expected("`,` and another number"),
            _ => {
                while self.take(",") {
                    let next = self.disjunction()?;
                    result = self.computed(
                        if name == "min" { Op::Min } else { Op::Max },
                        result,
                        next,
                        at,
                    )?;
                }
                Ok(result)
            }
        }
    }

    pub(super) fn find(&self, name: &str, at: usize) -> Parsed<Id> {
        let scopes = std::iter::successors(Some(self.scope), |&scope| {
            (scope > 0).then(|| self.scopes[scope].parent)
        });
        let visible = scopes.flat_map(|scope| self.scopes[scope].names.iter().rev().copied());
        let name_of = |id: Id| self.format.variables[id].name.as_str();
        if let Some(id) = visible.clone().find(|&id| name_of(id) == name) {
            return Ok(id);
        }
        let remedy = match did_you_mean(name, visible.map(name_of)) {
            _ if (0..self.format.variables.len()).any(|id| name_of(id) == name) => {
                "it belongs to a block that has ended".to_owned()
            }
            _ if ["int", "long", "string", "str", "char", "float", "double"].contains(&name) => {
                "write a range such as `1..1e9`, or characters such as `\"a-z\"`".to_owned()
            }
            Some(meant) if name.len() > 2 => meant,
            _ => "a name can be used once it has been read".to_owned(),
        };
        self.refuse(at, format!("`{name}` is not known here; {remedy}"))
    }

    fn named(&mut self, id: Id, at: usize) -> Parsed<Operand> {
        let Variable { length, .. } = &self.format.variables[id];
        let Some(length) = length else { return Ok(self.operand(Expr::Variable(id), id)) };
        let first = length.index.map_or(1.into(), |index| self.format.variables[index].low.clone());
        if self.take("[") {
            let place = self.nested(Self::integer)?;
            self.expect("]", "`]`")?;
            return Ok(self.operand(
                Expr::Element(id, self.joined(Op::Subtract, place, first, at)?.into()),
                id,
            ));
        }
        if self.format.variables[id].is_word() {
            Ok(Operand::Word(id))
        } else {
            self.each_of(id, at)
        }
    }

    /// A list that stands without a place means each of its elements.
    pub(super) fn each_of(&mut self, id: Id, at: usize) -> Parsed<Operand> {
        let last = self.format.variables[id]
            .length
            .as_ref()
            .map(|length| length.count.with(Op::Subtract, 1))
            .unwrap_or_default();
        let index = match self.each {
            Some(index) if self.format.variables[index].high == last => index,
            Some(_) => {
                return self.refuse(
                    at,
                    "these arrays differ in length; write their places, with `for i in 1..n`",
                );
            }
            None => self.declare(Variable {
                span: self.since(at),
                kind: Kind::Index,
                high: last,
                ..Variable::default()
            })?,
        };
        self.each = Some(index);
        Ok(self.operand(Expr::Element(id, Expr::Variable(index).into()), id))
    }

    fn operand(&self, value: Expr, id: Id) -> Operand {
        match &self.format.variables[id] {
            Variable { kind: Kind::Token(_) | Kind::Letters { .. }, .. } => {
                Operand::Symbol(value, id)
            }
            variable => Operand::Number(Number { value, digits: variable.digits() }),
        }
    }
}
