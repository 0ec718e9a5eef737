//! The statements that take no line of the input.

use super::expressions::Operand;
use super::tokens::Token;
use super::{Parsed, Parser};
use crate::input_format::syntax::{
    Block, Condition, Expr, Id, Key, Level, Op, Order, Statement, Term, Total,
};

const MOST_SUBTASKS: usize = 100;

impl Parser {
    /// `where`, `distinct` or `sorted`.
    pub(super) fn rule(&mut self) -> Parsed<Statement> {
        let start = self.at();
        if self.take("where") {
            return self.condition(start).map(Statement::Where);
        }
        if !matches!(self.scopes[self.scope].path.last(), Some(Level::Repeat(_))) {
            return self.refuse(start, "this compares the rounds of a `repeat`, so it stands within one; for an array, put the word after its range");
        }
        let (is_distinct, mut keys) = (self.is("distinct"), Vec::new());
        self.next += 1;
        while keys.is_empty() || self.take(",") {
            let at = self.at();
            let list = match (self.peek(), self.ahead(1)) {
                (Token::Name(name), Token::Symbol("," | "}") | Token::Break | Token::End) => {
                    Some(self.find(name, at)?)
                }
                _ => None,
            };
            keys.push(match list {
                Some(id) => {
                    self.next += 1;
                    if self.format.variables[id].length.is_some() {
                        Key::List(id)
                    } else {
                        Key::Number(Expr::Variable(id))
                    }
                }
                None => Key::Number(self.number()?.value),
            });
        }
        Ok(Statement::Order(Order { span: self.since(start), keys, is_distinct }))
    }

    fn condition(&mut self, start: usize) -> Parsed<Condition> {
        // The index comes last, and is needed first.
        let (test_at, rest) = (self.next, &self.tokens[self.next..]);
        let mut line = rest.iter().take_while(|(token, _)| {
            !matches!(token, Token::Break | Token::End | Token::Symbol("}"))
        });
        let (mut index, mut end) = (None, None);
        if let Some(distance) = line.position(|(token, _)| *token == Token::Name("for".to_owned()))
        {
            self.next += distance + 1;
            index = Some(self.index()?);
            end = Some(std::mem::replace(&mut self.next, test_at));
        }
        self.each = None;
        let test = self.with_index(index, Self::truth)?;
        if let Some(end) = end {
            self.expect("for", "`for`")?;
            self.next = end;
        }
        match (index, self.each.take()) {
            (Some(_), Some(_)) => {
                self.refuse(start, "with `for`, each array needs its place, as in `a[i]`")
            }
            (index, each) => Ok(Condition { span: self.since(start), test, over: index.or(each) }),
        }
    }

    /// `sum`, `count` or `subtask`, once all of the block has been read.
    pub(super) fn block_rule(&mut self, block: &mut Block) -> Parsed<()> {
        if self.is("subtask") {
            self.subtask(block)
        } else {
            self.total(true).map(|total| block.totals.extend(total))
        }
    }

    /// Parses the same tokens for this block and each block in it. `parse` gives the last variable
    /// that it needs, and counts only for the block that this belongs to.
    fn wherever_read<Found>(
        &mut self,
        parse: impl Fn(&mut Self) -> Parsed<(Found, Expr)>,
    ) -> Parsed<Vec<(Found, Id, Vec<Level>)>> {
        let (own, start, at) = (self.scope, self.next, self.at());
        let (mut all, mut end, mut refusal) = (Vec::new(), start, None);
        for scope in own..self.scopes.len() {
            let variables = self.format.variables.len();
            (self.scope, self.next, self.each, self.measured) = (scope, start, None, None);
            let parsed = parse(self);
            let is_here = |last: Id| {
                self.scopes[scope].names.contains(&last)
                    || self.scopes[scope].names.contains(&(last + 1))
                        && self.format.variables[last].name.contains(' ')
            };
            let parsed = parsed.map(|(found, expr)| {
                let last = self.format.names_read(&expr).pop();
                (
                    found,
                    [last, last.max(self.measured)].into_iter().flatten().find(|&id| is_here(id)),
                )
            });
            match parsed {
                Ok((found, Some(last))) => {
                    all.push((
                        found,
                        last,
                        self.scopes[scope].path[self.scopes[own].path.len()..].to_vec(),
                    ));
                    end = self.next;
                    continue;
                }
                // The attempt that got furthest has the real cause.
                Err(error)
                    if refusal.as_ref().is_none_or(|(reached, _)| {
                        self.next > *reached
                            || self.next == *reached
                                && !error.to_string().contains("block that has ended")
                    }) =>
                {
                    refusal = Some((self.next, error))
                }
                _ => {}
            }
            self.format.variables.truncate(variables);
        }
        (self.scope, self.next, self.each) = (own, end, None);
        match refusal {
            _ if !all.is_empty() => Ok(all),
            Some((_, error)) => Err(error),
            None => {
                self.refuse(at, "this names nothing that is read within the block where it stands")
            }
        }
    }

    fn total(&mut self, applies: bool) -> Parsed<Option<usize>> {
        let (start, is_count) = (self.at(), self.is("count"));
        self.next += 1;
        let terms = self.wherever_read(|parser| {
            let at = parser.at();
            let (value, digits, counted) = if is_count {
                let (element, counted) = parser.counted(at)?;
                (element.with(Op::Equal, counted), 0, Some(counted))
            } else {
                let term = parser.arithmetic().and_then(|operand| parser.as_number(operand, at))?;
                (term.value, term.digits, None)
            };
            Ok(((value.clone(), digits, parser.each, counted), value))
        })?;
        let comparison = self
            .comparison()
            .map_or_else(|| self.expected("a comparison, as in `sum n <= 2e5`"), Ok)?;
        let bound = self.number()?;
        let digits = terms.iter().map(|((_, digits, ..), ..)| *digits).fold(bound.digits, u32::max);
        let scaled = |value: &Expr, own: u32| value.with(Op::Multiply, 10_i128.pow(digits - own));
        let terms = terms.into_iter().map(|((value, own, over, counted), last, path)| Term {
            value: scaled(&value, own),
            over,
            last,
            path,
            counted,
        });
        let total = Total {
            span: self.since(start),
            terms: terms.collect(),
            comparison,
            bound: scaled(&bound.value, bound.digits),
            digits,
            is_limit: false,
        };
        Ok(applies.then(|| self.format.add_total(total)))
    }

    /// `"S" in row`: each value of the name, and the one that is counted.
    fn counted(&mut self, at: usize) -> Parsed<(Expr, i128)> {
        let wanted = self.arithmetic()?;
        self.expect("in", "`in`, as in `count \"S\" in row == 1`")?;
        let values = match self.arithmetic()? {
            Operand::Word(id) => self.each_of(id, at)?,
            values => values,
        };
        match self.comparable(values, wanted, at)? {
            (element, Expr::Constant(counted), _) => Ok((element, counted)),
            _ => self.refuse(
                at,
                "`count` counts one fixed value; for more, write a condition as in `sum (a == k)`",
            ),
        }
    }

    fn subtask(&mut self, block: &mut Block) -> Parsed<()> {
        let start = self.at();
        if self.scope > 0 {
            return self.refuse(start, "a subtask stands outside all blocks");
        }
        self.next += 1;
        let name: String = self.format.text[self.at()..]
            .chars()
            .take_while(|&letter| letter.is_ascii_alphanumeric() || "_-".contains(letter))
            .collect();
        let end = self.at() + name.len();
        while self.at() < end {
            self.next += 1;
        }
        let (&Token::Number(points @ 0..=1_000_000, 0), false) = (self.peek(), name.is_empty())
        else {
            return self
                .expected("a name and whole points, as in `subtask small 30 { n <= 1000 }`");
        };
        if self.format.subtasks.iter().any(|(other, _)| other.eq_ignore_ascii_case(&name)) {
            return self.refuse(start, format!("there is a subtask `{name}` already"));
        }
        if self.format.subtasks.len() == MOST_SUBTASKS {
            return self.refuse(start, format!("a format has at most {MOST_SUBTASKS} subtasks"));
        }
        let applies = self.subtask.as_ref() == Some(&name);
        self.format.subtasks.push((name, points as u32));
        self.next += 1;
        self.skip_breaks();
        self.expect("{", "`{`")?;
        self.skip_breaks();
        while !self.take("}") {
            if (self.is("sum") || self.is("count"))
                && self.find(if self.is("sum") { "sum" } else { "count" }, 0).is_err()
            {
                block.totals.extend(self.total(applies)?);
            } else {
                self.take("where");
                let at = self.at();
                let conditions = self.wherever_read(|parser| {
                    parser.condition(at).map(|condition| (condition.clone(), condition.test))
                })?;
                for (condition, last, _) in conditions.into_iter().filter(|_| applies) {
                    self.format.variables[last].checks.push(condition);
                }
            }
            if !self.take(",") && !self.is("}") && *self.peek() != Token::Break {
                return self.expected("`;` or `}`");
            }
            self.skip_breaks();
        }
        Ok(())
    }
}
