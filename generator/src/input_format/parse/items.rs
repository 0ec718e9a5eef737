//! The items of one line: `n: 1..2e5, a[n]: 0..9 sorted, "END"`.

use super::tokens::{MOST_DIGITS, Token};
use super::{Parsed, Parser};
use crate::input_format::syntax::{Expr, Id, Item, Kind, Length, Op, Statement, Variable};

impl Parser {
    /// `items` are those that the line already has.
    pub(super) fn line(&mut self, mut items: Vec<Item>) -> Parsed<Statement> {
        loop {
            let start = self.at();
            if let Some(Item::Value(last)) = items.last()
                && let Variable { kind, length, .. } = &self.format.variables[*last]
                && (*kind == Kind::Letters { is_line: true }
                    || !matches!(kind, Kind::Letters { .. })
                        && length.as_ref().is_some_and(|length| length.hidden.is_some()))
            {
                return self
                    .refuse(start, "nothing can follow an item that takes the rest of the line");
            }
            match self.literal() {
                Some(_) if self.is("<=") || self.is("<") || self.is("..") => return self.refuse(start, "write the name first, and then its range, as in `n: 1..100`"),
                Some(_) if self.is("|") => return self.refuse(start, "a choice of tokens needs a name, as in `op: \"L\" | \"R\"`"),
                Some(token) if token.is_empty() || token.contains(' ') => return self.refuse(start, "a token is not empty, and has no space; put `,` between tokens, or write `blank`"),
                Some(token) => items.push(Item::Token(token)),
                None => items.extend(self.declaration()?.into_iter().map(Item::Value)),
            }
            if !self.take(",") {
                return Ok(Statement::Line(items));
            }
        }
    }

    /// A token in quotes, or a whole number.
    pub(super) fn literal(&mut self) -> Option<String> {
        let (token, length) = match (self.peek(), self.ahead(1)) {
            (Token::Text(text), _) => (text.clone(), 1),
            (Token::Number(number, 0), _) => (number.to_string(), 1),
            (Token::Symbol("-"), Token::Number(number, 0)) => ((-number).to_string(), 2),
            _ => return None,
        };
        self.next += length;
        Some(token)
    }

    /// One or more names, a colon, and what they hold.
    fn declaration(&mut self) -> Parsed<Vec<Id>> {
        let (start, mut heads) = (self.at(), Vec::new());
        while let Token::Name(name) = self.peek().clone() {
            let at = self.at();
            self.next += 1;
            heads.push((name, at, self.next));
            if self.take("[") {
                self.skip_brackets()?;
            }
        }
        if heads.is_empty() {
            return self.expected("a name, as in `n: 1..100`, or a token in quotes");
        }
        if self.is(",") {
            return self.refuse(
                self.at(),
                "names that share a range have no comma between them: `h w: 1..100`",
            );
        }
        if !self.take(":") {
            let keywords = [
                "repeat", "either", "where", "graph", "tree", "blank", "sum", "count", "distinct",
                "sorted", "subtask",
            ];
            return match scramble_solver::text::did_you_mean(&heads[0].0, keywords)
                .filter(|_| heads[0].0.len() > 2)
            {
                Some(meant) => self.refuse(
                    start,
                    format!("this is neither a rule nor a name with `:` and a range; {meant}"),
                ),
                None => self.expected("`:` and a range, as in `n: 1..100`"),
            };
        }
        // Each name reads the range for itself, since its brackets may give it an index.
        let (range, mut ids) = (self.next, Vec::new());
        for (name, at, brackets) in heads {
            self.next = brackets;
            let length = self.take("[").then(|| self.length(&name, at)).transpose()?;
            let index = length.as_ref().and_then(|length| length.index);
            self.next = range;
            let mut variable = Variable { name, length, ..Variable::default() };
            self.with_index(index, |parser| parser.contents(&mut variable))?;
            variable.span = self.since(at);
            ids.push(self.declare(variable)?);
        }
        Ok(ids)
    }

    fn skip_brackets(&mut self) -> Parsed<()> {
        let mut depth = 1;
        while depth > 0 {
            if matches!(self.peek(), Token::Break | Token::End) {
                return self.expected("`]`");
            }
            depth += i32::from(self.is("[")) - i32::from(self.is("]"));
            self.next += 1;
        }
        if self.is("[") {
            self.refuse(self.at(), "a matrix is written row by row: `repeat h { row[w]: 0..9 }`")
        } else {
            Ok(())
        }
    }

    fn length(&mut self, name: &str, start: usize) -> Parsed<Length> {
        let length = if *self.ahead(1) == Token::Name("in".to_owned()) {
            let index = self.index()?;
            Length { count: self.format.places(index), index: Some(index), hidden: None }
        } else {
            let (count, hidden) = self.count(format!("the length of {name}"), start)?;
            Length { count, index: None, hidden }
        };
        self.expect("]", "`]`").map(|()| length)
    }

    fn contents(&mut self, variable: &mut Variable) -> Parsed<()> {
        let (start, name) = (self.at(), variable.name.clone());
        let is_choice = *self.ahead(1 + usize::from(self.is("-"))) == Token::Symbol("|");
        let is_line = self.is("line") && matches!(self.ahead(1), Token::Text(_));
        self.next += usize::from(is_line);
        match (self.peek().clone(), &variable.length) {
            _ if is_choice => self.choices(variable)?,
            (Token::Text(_), None) => {
                let cause = format!(
                    "a word needs its length: `{name}[1]` for one character, `{name}[n]` or `{name}[1..100]`; a choice of tokens has `|` between them"
                );
                return self.refuse(start, cause);
            }
            (Token::Text(letters), Some(_)) => {
                (variable.kind, variable.choices) = (
                    Kind::Letters { is_line },
                    alphabet(&letters, is_line).or_else(|cause| self.refuse(start, cause))?,
                );
                self.next += 1;
            }
            (_, None) if self.is("permutation") => {
                return self.refuse(start, format!("a permutation needs its length: `{name}[n]`"));
            }
            (_, Some(length)) if self.is("permutation") => {
                (variable.low, variable.high) = (1.into(), length.count.clone());
                (variable.is_permutation, variable.distinct) = (true, true);
                self.next += 1;
                if self.take("from") {
                    variable.low = self.integer()?;
                    variable.high = variable.high.with(Op::Add, variable.low.with(Op::Subtract, 1));
                }
            }
            _ => self.range(variable)?,
        }
        if let Some((low, high)) = variable.choices.iter().min().zip(variable.choices.iter().max())
        {
            (variable.low, variable.high) = ((*low).into(), (*high).into());
        }
        while self.is("sorted") || self.is("distinct") {
            if variable.length.is_none() {
                return self.refuse(self.at(), format!("that is for an array; among the rounds of a `repeat`, write `distinct {name}` or `sorted {name}` on a line of its own"));
            }
            *(if self.is("sorted") { &mut variable.sorted } else { &mut variable.distinct }) = true;
            self.next += 1;
        }
        Ok(())
    }

    fn choices(&mut self, variable: &mut Variable) -> Parsed<()> {
        let mut tokens: Vec<String> = Vec::new();
        while tokens.is_empty() || self.take("|") {
            let at = self.at();
            match self.literal() {
                None => return self.expected("a token in quotes, or a whole number"),
                Some(token) if token.is_empty() || token.contains(' ') => {
                    return self.refuse(at, "a token is not empty, and has no space");
                }
                Some(token) if tokens.contains(&token) => {
                    return self.refuse(at, "this token is there already");
                }
                Some(token) => tokens.push(token),
            }
        }
        let as_number = |token: &String| {
            token.parse().ok().filter(|number: &i128| number.to_string() == *token)
        };
        match tokens.iter().map(as_number).collect() {
            Some(numbers) => variable.choices = numbers,
            None => {
                (variable.choices, variable.kind) =
                    ((0..tokens.len() as i128).collect(), Kind::Token(tokens))
            }
        }
        Ok(())
    }

    fn range(&mut self, variable: &mut Variable) -> Parsed<()> {
        let (start, is_real) = (self.at(), self.take("real"));
        let low = self.number()?;
        self.expect("..", "`..` and an upper bound, as in `1..100`")?;
        let high = self.number()?;
        let mut digits = 0;
        if is_real {
            self.expect("digits", "`digits` and the most decimals, as in `real 0..1 digits 6`")?;
            match self.peek() {
                &Token::Number(count, 0) if count <= MOST_DIGITS.into() => digits = count as u32,
                _ => return self.expected(&format!("a number of decimals up to {MOST_DIGITS}")),
            }
            self.next += 1;
        }
        let mut bounds = [low, high].into_iter().map(|bound| bound.in_digits(digits));
        let (Some(Some(low)), Some(Some(high))) = (bounds.next(), bounds.next()) else {
            return self.refuse(start, "a bound has more decimals than the number itself; write `real LOW..HIGH digits N` with enough digits");
        };
        if low.with(Op::Greater, high.clone()) == Expr::Constant(1) {
            return self.refuse(start, "this range is empty; the lower bound comes first");
        }
        (variable.kind, variable.low, variable.high) = (Kind::Number { digits }, low, high);
        Ok(())
    }
}

/// A `-` between two letters or two digits is a range, and any other is itself.
fn alphabet(written: &str, is_line: bool) -> Result<Vec<i128>, &'static str> {
    let (mut rest, mut letters) = (written.as_bytes(), Vec::new());
    while let Some(&first) = rest.first() {
        let (last, length) = match *rest {
            [_, b'-', last, ..]
                if first.is_ascii_digit() && last.is_ascii_digit()
                    || first.is_ascii_alphabetic() && last.is_ascii_alphabetic() =>
            {
                (last, 3)
            }
            _ => (first, 1),
        };
        if last < first || first.is_ascii_uppercase() != last.is_ascii_uppercase() {
            return Err("a range of characters runs upwards, within one case, as in \"a-zA-Z\"");
        }
        let new: Vec<_> =
            (first..=last).map(i128::from).filter(|letter| !letters.contains(letter)).collect();
        letters.extend(new);
        rest = &rest[length..];
    }
    match &letters[..] {
        [] => Err("name the characters that it may have, as in \"a-z\""),
        _ if written.contains(' ') && !is_line => {
            Err("a word has no space; for the rest of the line write `line \"a-z \"`")
        }
        _ => Ok(letters),
    }
}
