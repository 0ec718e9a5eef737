//! A script's text into commands.

use std::cmp::Ordering;

use scramble_solver::text::quote;

use super::value::Value;

/// Of blocks and of expressions, so that no script overflows the stack.
const DEEPEST: usize = 200;

pub(super) struct Command {
    pub line: usize,
    pub action: Action,
}

pub(super) enum Action {
    Literal(Expression),
    End,
    Integer {
        range: [Expression; 2],
        target: Option<Variable>,
    },
    Float {
        range: [Expression; 2],
        decimals: Option<[Expression; 2]>,
        target: Option<Variable>,
        has_exponent: Option<bool>,
    },
    Regex(Expression, Option<Variable>),
    Assert(Test),
    Set(Vec<(Variable, Expression)>),
    Unset(Vec<usize>),
    Loop {
        counter: Option<Variable>,
        until: Until,
        separator: Vec<Command>,
        body: Vec<Command>,
    },
    If(Test, Vec<Command>, Vec<Command>),
}

pub(super) enum Until {
    Count(Expression),
    False(Test),
}

pub(super) struct Variable {
    /// Among the script's names.
    pub name: usize,
    pub indices: Vec<Expression>,
}

pub(super) enum Expression {
    Constant(Value),
    Variable(Variable),
    Length(Box<Expression>),
    /// Applied from the left.
    Chain(Box<Expression>, Vec<(char, Expression)>),
}

pub(super) enum Test {
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
    Compare(Expression, fn(Ordering) -> bool, Expression),
    IsEnd,
    Match(Expression),
    Unique(Vec<usize>),
    InArray(Expression, usize),
}

pub(super) struct Script {
    pub commands: Vec<Command>,
    pub names: Vec<String>,
}

type Parsed<Part> = Result<Part, String>;

pub(super) fn script(text: &str) -> Parsed<Script> {
    let mut parser = Parser { text, rest: text, names: Vec::new(), depth: 0, counted: (0, 1) };
    let commands = parser.commands()?;
    if !parser.next().is_empty() {
        return parser.expected("a command");
    }
    Ok(Script { commands, names: parser.names })
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    names: Vec<String>,
    depth: usize,
    /// An offset, and the line that it is on.
    counted: (usize, usize),
}

impl<'a> Parser<'a> {
    /// What is left, from the next token on.
    fn next(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') {
            self.rest =
                self.rest.split_once(['\n', '\r']).map_or("", |(_, after)| after).trim_start();
        }
        self.rest
    }

    fn line(&mut self) -> usize {
        let offset = (self.text.len() - self.next().len()).max(self.counted.0);
        self.counted =
            (offset, self.counted.1 + self.text[self.counted.0..offset].matches('\n').count());
        self.counted.1
    }

    fn expected<Part>(&mut self, what: &str) -> Parsed<Part> {
        let found = self.next().split_whitespace().next().map_or("the end".to_owned(), quote);
        Err(format!("line {}: expected {what}, found {found}", self.line()))
    }

    fn take(&mut self, token: &str) -> bool {
        self.next().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn need(&mut self, token: &str) -> Parsed<()> {
        if self.take(token) { Ok(()) } else { self.expected(&format!("`{token}`")) }
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) =
            self.rest.split_at(self.rest.len() - self.rest.trim_start_matches(belongs).len());
        self.rest = rest;
        taken
    }

    fn nested<Part>(&mut self, part: impl FnOnce(&mut Self) -> Parsed<Part>) -> Parsed<Part> {
        if self.depth == DEEPEST {
            return self.expected(&format!("at most {DEEPEST} levels of nesting"));
        }
        self.depth += 1;
        let part = part(self);
        self.depth -= 1;
        part
    }

    fn bracketed<Part>(&mut self, part: impl FnOnce(&mut Self) -> Parsed<Part>) -> Parsed<Part> {
        self.need("(")?;
        let part = self.nested(part)?;
        self.need(")").map(|()| part)
    }

    fn after_comma<Part>(
        &mut self,
        part: impl FnOnce(&mut Self) -> Parsed<Part>,
    ) -> Parsed<Option<Part>> {
        self.take(",").then(|| part(self)).transpose()
    }

    fn list<Part>(
        &mut self,
        separator: &str,
        part: impl Fn(&mut Self) -> Parsed<Part>,
    ) -> Parsed<Vec<Part>> {
        let mut parts = vec![part(self)?];
        while self.take(separator) {
            parts.push(part(self)?);
        }
        Ok(parts)
    }

    fn commands(&mut self) -> Parsed<Vec<Command>> {
        let mut commands = Vec::new();
        while !self.next().is_empty()
            && !self.rest.starts_with("END")
            && !self.rest.starts_with("ELSE")
        {
            commands.push(self.command()?);
        }
        Ok(commands)
    }

    fn command(&mut self) -> Parsed<Command> {
        #[rustfmt::skip]
        const WORDS: [&str; 16] = [
            "SPACE", "NEWLINE", "EOF", "INT", "FLOATP", "FLOAT", "STRING", "REGEX", "ASSERT", "SET", "UNSET", "REPI", "REP", "WHILEI", "WHILE", "IF",
        ];
        let line = self.line();
        let Some(word) = WORDS.into_iter().find(|word| self.take(word)) else {
            return self.expected("a command");
        };
        let literal =
            |text: &str| Action::Literal(Expression::Constant(Value::Text(text.as_bytes().into())));
        let mut action = match word {
            "SPACE" => literal(" "),
            "NEWLINE" => literal("\n"),
            "EOF" => Action::End,
            _ => self.bracketed(|parser| parser.arguments(word))?,
        };
        match &mut action {
            Action::Loop { body, .. } => *body = self.nested(Self::commands)?,
            Action::If(_, then, otherwise) => {
                *then = self.nested(Self::commands)?;
                if self.take("ELSE") {
                    *otherwise = self.nested(Self::commands)?;
                }
            }
            _ => return Ok(Command { line, action }),
        }
        self.need("END").map(|()| Command { line, action })
    }

    fn arguments(&mut self, word: &str) -> Parsed<Action> {
        let range = |parser: &mut Self| {
            Ok::<_, String>([
                parser.expression()?,
                parser.need(",").and_then(|()| parser.expression())?,
            ])
        };
        Ok(match word {
            "INT" => {
                Action::Integer { range: range(self)?, target: self.after_comma(Self::variable)? }
            }
            "FLOAT" | "FLOATP" => Action::Float {
                range: range(self)?,
                decimals: (word == "FLOATP")
                    .then(|| self.need(",").and_then(|()| range(self)))
                    .transpose()?,
                target: self.after_comma(Self::variable)?,
                has_exponent: self.after_comma(|parser| {
                    if parser.take("FIXED") {
                        Ok(false)
                    } else {
                        parser.need("SCIENTIFIC").map(|()| true)
                    }
                })?,
            },
            "STRING" => Action::Literal(self.expression()?),
            "REGEX" => Action::Regex(self.expression()?, self.after_comma(Self::variable)?),
            "ASSERT" => Action::Assert(self.test()?),
            "SET" => Action::Set(self.list(",", |parser| {
                Ok((parser.variable()?, parser.need("=").and_then(|()| parser.expression())?))
            })?),
            "UNSET" => Action::Unset(self.list(",", Self::name)?),
            "IF" => Action::If(self.test()?, Vec::new(), Vec::new()),
            _ => Action::Loop {
                counter: word
                    .ends_with('I')
                    .then(|| self.variable().and_then(|counter| self.need(",").map(|()| counter)))
                    .transpose()?,
                until: if word.starts_with("REP") {
                    Until::Count(self.expression()?)
                } else {
                    Until::False(self.test()?)
                },
                separator: self.after_comma(Self::command)?.into_iter().collect(),
                body: Vec::new(),
            },
        })
    }

    fn name(&mut self) -> Parsed<usize> {
        if !self.next().starts_with(|first: char| first.is_ascii_lowercase()) {
            return self.expected("a value or a variable in lower case");
        }
        let name = self.take_while(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit());
        let index = self.names.iter().position(|known| known == name).unwrap_or(self.names.len());
        self.names.extend((index == self.names.len()).then(|| name.to_owned()));
        Ok(index)
    }

    fn variable(&mut self) -> Parsed<Variable> {
        let mut variable = Variable { name: self.name()?, indices: Vec::new() };
        if self.take("[") {
            variable.indices = self.nested(|parser| parser.list(",", Self::expression))?;
            self.need("]")?;
        }
        Ok(variable)
    }

    fn expression(&mut self) -> Parsed<Expression> {
        self.chain(&["+-", "*/%", "^"])
    }

    /// `levels` are the operators, from the loosest to the tightest.
    fn chain(&mut self, levels: &[&str]) -> Parsed<Expression> {
        let Some((operators, tighter)) = levels.split_first() else { return self.operand() };
        let (first, mut others) = (self.chain(tighter)?, Vec::new());
        while let Some(operator) =
            operators.chars().find(|operator| self.take(&operator.to_string()))
        {
            others.push((operator, self.chain(tighter)?));
        }
        Ok(if others.is_empty() { first } else { Expression::Chain(first.into(), others) })
    }

    fn operand(&mut self) -> Parsed<Expression> {
        Ok(match self.next().bytes().next() {
            Some(b'(') => self.bracketed(Self::expression)?,
            Some(b'0'..=b'9') => Expression::Constant(self.number()?),
            _ if self.take("\"") => Expression::Constant(self.string()?),
            _ if self.take("-") => Expression::Chain(
                Expression::Constant(Value::Small(0)).into(),
                vec![('-', self.nested(|parser| parser.chain(&["^"]))?)],
            ),
            _ if self.take("STRLEN") => {
                Expression::Length(self.bracketed(Self::expression)?.into())
            }
            _ => Expression::Variable(self.variable()?),
        })
    }

    fn number(&mut self) -> Parsed<Value> {
        let start = self.rest;
        self.take_while(|digit| digit.is_ascii_digit() || digit == '.');
        if let Some(exponent) = self.rest.strip_prefix(['e', 'E']) {
            self.rest = exponent
                .strip_prefix(['+', '-'])
                .unwrap_or(exponent)
                .trim_start_matches(|digit: char| digit.is_ascii_digit());
        }
        let text = &start[..start.len() - self.rest.len()];
        Value::parse(text, text.contains(['.', 'e', 'E'])).map_or_else(
            || {
                self.rest = start;
                self.expected("a number")
            },
            Ok,
        )
    }

    /// After its opening quotation mark.
    fn string(&mut self) -> Parsed<Value> {
        let (mut bytes, mut rest) = (Vec::new(), self.rest.as_bytes());
        loop {
            let (byte, length) = match rest {
                [] => return self.expected("a string that ends"),
                [b'"', ..] => break,
                [b'\\', b'0'..=b'7', ..] => {
                    let digits =
                        rest[1..].iter().take(3).take_while(|digit| matches!(digit, b'0'..=b'7'));
                    (
                        Some(digits.clone().fold(0_u8, |byte, digit| byte << 3 | (digit - b'0'))),
                        1 + digits.count(),
                    )
                }
                [b'\\', b'\n', ..] => (None, 2),
                [b'\\', b'\r', b'\n', ..] => (None, 3),
                [b'\\', letter, ..] if b"ntrb\"\\".contains(letter) => (
                    b"ntrb\"\\"
                        .iter()
                        .zip(b"\n\t\r\x08\"\\")
                        .find(|pair| pair.0 == letter)
                        .map(|pair| *pair.1),
                    2,
                ),
                [byte, ..] => (Some(*byte), 1),
            };
            bytes.extend(byte);
            rest = &rest[length..];
        }
        self.rest = &self.rest[self.rest.len() - rest.len() + 1..];
        Ok(Value::Text(bytes.into()))
    }

    /// The specification gives no precedence. This is C's, as in problemtools' interpreter.
    fn test(&mut self) -> Parsed<Test> {
        self.list("||", |parser| parser.list("&&", Self::single_test).map(Test::All)).map(Test::Any)
    }

    fn single_test(&mut self) -> Parsed<Test> {
        if self.take("!") {
            return Ok(Test::Not(self.nested(Self::single_test)?.into()));
        }
        match ["ISEOF", "MATCH", "UNIQUE", "INARRAY"].into_iter().find(|word| self.take(word)) {
            Some("ISEOF") => return Ok(Test::IsEnd),
            Some("MATCH") => return self.bracketed(Self::expression).map(Test::Match),
            Some("UNIQUE") => {
                return self.bracketed(|parser| parser.list(",", Self::name)).map(Test::Unique);
            }
            Some(_) => {
                return self.bracketed(|parser| {
                    Ok(Test::InArray(
                        parser.expression()?,
                        parser.need(",").and_then(|()| parser.name())?,
                    ))
                });
            }
            None => {}
        }
        // A bracket may open either an expression or a test.
        let start = self.next();
        let left = match self.expression() {
            Err(_) if start.starts_with('(') => {
                self.rest = start;
                return self.bracketed(Self::test);
            }
            left => left?,
        };
        let holds = match ["<=", ">=", "==", "!=", "<", ">"]
            .into_iter()
            .find(|operator| self.take(operator))
        {
            Some("<=") => Ordering::is_le,
            Some(">=") => Ordering::is_ge,
            Some("==") => Ordering::is_eq,
            Some("!=") => Ordering::is_ne,
            Some("<") => Ordering::is_lt,
            Some(_) => Ordering::is_gt,
            None => return self.expected("a comparison"),
        };
        Ok(Test::Compare(left, holds, self.expression()?))
    }
}
