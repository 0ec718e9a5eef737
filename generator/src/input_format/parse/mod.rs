//! From a format's text to its statements.

mod expressions;
mod items;
mod rules;
mod tokens;

use scramble_solver::text::{decode, quote};
use tokens::Token;

use super::FormatError;
use super::syntax::{
    Block, Expr, Graph, Id, InputFormat, Item, Kind, Level, Op, Repeat, Span, Statement, Until,
    Variable,
};

const LONGEST_FORMAT: usize = 64 << 10;
const DEEPEST_BLOCK: usize = 16;
const MOST_VARIABLES: usize = 1000;

type Parsed<Found> = Result<Found, FormatError>;

struct Parser {
    format: InputFormat,
    tokens: Vec<(Token, Span)>,
    next: usize,
    scopes: Vec<Scope>,
    scope: usize,
    /// How many brackets are open.
    depth: usize,
    /// The index at which an array is read where it stands without one, once there is such an array.
    each: Option<Id>,
    /// The last word or array that a `len` has named. Its length may not name it.
    measured: Option<Id>,
    /// The subtask whose conditions apply.
    subtask: Option<String>,
}

/// The names that one block declares.
#[derive(Default)]
struct Scope {
    parent: usize,
    names: Vec<Id>,
    /// The repeats and branches that lead to it.
    path: Vec<Level>,
}

impl InputFormat {
    /// The text may be as an editor saved it.
    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        let shown = || String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
        if bytes.len() > LONGEST_FORMAT {
            return Err(FormatError::new(
                &shown(),
                0,
                "a format has at most 64 KiB; is this an input, and not its format?",
            ));
        }
        let decoded = decode(bytes).map_err(|error| {
            let text = String::from_utf8_lossy(bytes);
            FormatError::new(
                &text,
                text.find([char::REPLACEMENT_CHARACTER, '\0']).unwrap_or(0),
                error.cause(),
            )
        })?;
        Parser::run(&decoded.text, None)
    }

    /// The same format, with the conditions of one of its subtasks.
    pub fn within(&self, subtask: &str) -> Result<Self, FormatError> {
        Parser::run(&self.text, Some(subtask.to_owned()))
    }
}

impl Parser {
    fn run(text: &str, subtask: Option<String>) -> Parsed<InputFormat> {
        let format = InputFormat { text: text.to_owned(), ..InputFormat::default() };
        let mut parser = Self {
            format,
            tokens: tokens::split(text)?,
            next: 0,
            scopes: vec![Scope::default()],
            scope: 0,
            depth: 0,
            each: None,
            measured: None,
            subtask,
        };
        parser.format.body = parser.statements(&Token::End)?;
        parser.format.find_uses();
        Ok(parser.format)
    }

    fn peek(&self) -> &Token {
        self.ahead(0)
    }

    fn ahead(&self, distance: usize) -> &Token {
        &self.tokens[(self.next + distance).min(self.tokens.len() - 1)].0
    }

    fn at(&self) -> usize {
        self.tokens[self.next].1.start
    }

    /// From `start` to the end of the last token that was taken.
    fn since(&self, start: usize) -> Span {
        start..self.tokens[self.next.saturating_sub(1)].1.end.max(start)
    }

    fn is(&self, word: &str) -> bool {
        matches!(self.peek(), Token::Name(name) if name == word)
            || matches!(self.peek(), Token::Symbol(symbol) if *symbol == word)
    }

    fn take(&mut self, word: &str) -> bool {
        let is_there = self.is(word);
        self.next += usize::from(is_there);
        is_there
    }

    /// The same, where the word may stand on a later line.
    fn take_after_breaks(&mut self, word: &str) -> bool {
        let before = self.next;
        self.skip_breaks();
        let is_there = !self.starts_item() && self.take(word);
        self.next = if is_there { self.next } else { before };
        is_there
    }

    fn skip_breaks(&mut self) {
        while *self.peek() == Token::Break {
            self.next += 1;
        }
    }

    /// So that `count: 1..9` is a name, and no rule.
    fn starts_item(&self) -> bool {
        let names =
            (0..).take_while(|&distance| matches!(self.ahead(distance), Token::Name(_))).count();
        names > 0 && *self.ahead(names) == Token::Symbol(":")
            || names == 1 && *self.ahead(1) == Token::Symbol("[")
    }

    fn refuse<Never>(&self, at: usize, cause: impl Into<String>) -> Parsed<Never> {
        Err(FormatError::new(&self.format.text, at, cause))
    }

    fn expected<Never>(&self, what: &str) -> Parsed<Never> {
        let found = match self.peek() {
            Token::End => "the end of the format".to_owned(),
            Token::Break => "the end of the line".to_owned(),
            _ => quote(&self.format.text[self.tokens[self.next].1.clone()]),
        };
        self.refuse(self.at(), format!("expected {what}, not {found}"))
    }

    fn expect(&mut self, word: &str, what: &str) -> Parsed<()> {
        if self.take(word) { Ok(()) } else { self.expected(what) }
    }

    fn declare(&mut self, variable: Variable) -> Parsed<Id> {
        let (id, at) = (self.format.variables.len(), variable.span.start);
        if id == MOST_VARIABLES {
            return self.refuse(
                at,
                format!("a format has at most {MOST_VARIABLES} names; use arrays and `repeat`"),
            );
        }
        if !matches!(variable.kind, Kind::Hidden | Kind::Index) {
            if self.scopes[self.scope]
                .names
                .iter()
                .any(|&other| self.format.variables[other].name == variable.name)
            {
                return self.refuse(
                    at,
                    format!(
                        "`{}` is read twice in this block; give one another name",
                        variable.name
                    ),
                );
            }
            self.scopes[self.scope].names.push(id);
        }
        self.format.variables.push(variable);
        Ok(id)
    }

    fn hidden(&mut self, name: String, start: usize, (low, high): (Expr, Expr)) -> Parsed<Id> {
        self.declare(Variable {
            name,
            span: self.since(start),
            kind: Kind::Hidden,
            low,
            high,
            ..Variable::default()
        })
    }

    fn enter(&mut self, level: Level) -> Parsed<()> {
        let path = [&self.scopes[self.scope].path[..], &[level]].concat();
        if path.len() > DEEPEST_BLOCK {
            return self
                .refuse(self.at(), format!("blocks are nested at most {DEEPEST_BLOCK} deep"));
        }
        self.scopes.push(Scope { parent: self.scope, names: Vec::new(), path });
        self.scope = self.scopes.len() - 1;
        Ok(())
    }

    fn leave(&mut self) {
        self.scope = self.scopes[self.scope].parent;
    }

    fn braces(&mut self, level: Level) -> Parsed<Block> {
        self.skip_breaks();
        self.expect("{", "`{`")?;
        self.enter(level)?;
        let block = self.statements(&Token::Symbol("}"))?;
        self.next += 1;
        self.leave();
        Ok(block)
    }

    fn statements(&mut self, end: &Token) -> Parsed<Block> {
        let (mut block, mut later) = (Block::default(), Vec::new());
        self.skip_breaks();
        while self.peek() != end {
            if *self.peek() == Token::End {
                return self.expected("`}`");
            }
            // These are about names that may not have been read yet.
            if !self.starts_item() && ["sum", "count", "subtask"].iter().any(|word| self.is(word)) {
                later.push(self.next);
                self.skip_rule();
            } else {
                block.statements.push(self.statement()?);
                self.end_of_line()?;
            }
            self.skip_breaks();
        }
        if block
            .statements
            .iter()
            .all(|statement| matches!(statement, Statement::Where(_) | Statement::Order(_)))
        {
            return self.expected("a line of the input, such as `n: 1..100`");
        }
        let end = self.next;
        for start in later {
            self.next = start;
            self.block_rule(&mut block)?;
            self.end_of_line()?;
        }
        self.next = end;
        Ok(block)
    }

    fn end_of_line(&self) -> Parsed<()> {
        match self.peek() {
            Token::Break | Token::End => Ok(()),
            Token::Symbol("}") if self.scope > 0 => Ok(()),
            _ => self
                .expected("`,` before more on this line, or `;` or a line break before the next"),
        }
    }

    fn skip_rule(&mut self) {
        let mut depth = 0;
        loop {
            match self.peek() {
                Token::Symbol("{") => depth += 1,
                Token::Symbol("}") if depth > 0 => depth -= 1,
                Token::Break if depth > 0 || *self.ahead(1) == Token::Symbol("{") => {}
                Token::End | Token::Break | Token::Symbol("}") => return,
                _ => {}
            }
            self.next += 1;
        }
    }

    fn statement(&mut self) -> Parsed<Statement> {
        let start = self.at();
        match () {
            _ if self.starts_item() => self.line(Vec::new()),
            _ if self.take("repeat") => self.repeat(start),
            _ if self.is("tree") || self.is("graph") => self.graph(start),
            _ if self.take("either") => self.either(start),
            _ if self.take("blank") => Ok(Statement::Line(Vec::new())),
            _ if self.is("where") || self.is("distinct") || self.is("sorted") => self.rule(),
            _ => self.line(Vec::new()),
        }
    }

    /// Takes a place in the list first, since the rules in its body refer to it.
    fn new_repeat(&mut self, start: usize, count: Expr) -> usize {
        let first = self.format.variables.len();
        self.format.repeats.push(Repeat {
            span: self.since(start),
            count,
            until: None,
            graph: None,
            body: Block::default(),
            inner: first..first,
        });
        self.format.repeats.len() - 1
    }

    fn close_repeat(&mut self, id: usize, body: Block) -> Statement {
        (self.format.repeats[id].body, self.format.repeats[id].inner.end) =
            (body, self.format.variables.len());
        Statement::Repeat(id)
    }

    fn repeat(&mut self, start: usize) -> Parsed<Statement> {
        let (count, hidden) = self.count("the number of rounds".to_owned(), start)?;
        let id = self.new_repeat(start, count);
        let body = self.braces(Level::Repeat(id))?;
        match (hidden, self.take_after_breaks("until")) {
            (None, false) => {}
            (None, true) => return self.refuse(
                start,
                "a repeat that ends with `until` takes a range of counts, as in `repeat 1..100`",
            ),
            (Some(_), false) => {
                return self.expected(
                    "`until eof` or `until \"0 0\"`, since the input does not state this count",
                );
            }
            (Some(hidden), true) => {
                let until = match self.peek() {
                    Token::Text(line) => Until::Line(format!("{line}\n")),
                    _ if self.is("eof") => Until::End,
                    _ => return self.expected("`eof`, or the closing line in quotes"),
                };
                self.next += 1;
                self.format.repeats[id].until = Some((hidden, until));
            }
        }
        Ok(self.close_repeat(id, body))
    }

    /// `n`, or a range such as `1..100` with the hidden variable that stands for it.
    fn count(&mut self, name: String, start: usize) -> Parsed<(Expr, Option<Id>)> {
        let low = self.integer()?;
        if !self.take("..") {
            return Ok((low, None));
        }
        let high = self.integer()?;
        let hidden = self.hidden(name, start, (low, high))?;
        Ok((Expr::Variable(hidden), Some(hidden)))
    }

    fn either(&mut self, start: usize) -> Parsed<Statement> {
        let choice = self.hidden("the branch".to_owned(), start, Default::default())?;
        let (mut branches, mut firsts) = (Vec::new(), Vec::new());
        while branches.is_empty() || self.take_after_breaks("or") {
            let at = self.at();
            let branch = self.braces(Level::Branch(self.format.variables.len()))?;
            let Some(Statement::Line(items)) = branch.statements.first() else {
                return self.refuse(at, "a branch is told by its first token, so it must begin with a line of the input");
            };
            if let Some(Item::Token(first)) = items.first() {
                if firsts.contains(first) {
                    return self.refuse(at, format!("two branches begin with `{first}`, so they cannot be told apart; merge them"));
                }
                firsts.push(first.clone());
            }
            branches.push(branch);
        }
        if branches.len() == 1 {
            return self.expected("`or { … }`");
        }
        self.format.variables[choice].high = (branches.len() as i128 - 1).into();
        Ok(Statement::Either(choice, branches))
    }

    fn graph(&mut self, start: usize) -> Parsed<Statement> {
        let is_tree = self.is("tree");
        self.next += 1;
        let mut graph = Graph {
            vertices: self.integer()?,
            first_label: 1,
            is_tree,
            simple: is_tree,
            connected: is_tree,
            ..Graph::default()
        };
        let count = if is_tree { graph.vertices.with(Op::Subtract, 1) } else { self.integer()? };
        while let Token::Name(word) = self.peek().clone() {
            self.next += 1;
            match word.as_str() {
                "simple" => graph.simple = true,
                "connected" => graph.connected = true,
                "directed" => graph.directed = true,
                "acyclic" => graph.acyclic = true,
                "reachable" => graph.reachable = Some(self.integer()?),
                "from" if matches!(self.peek(), Token::Number(0 | 1, 0)) => {
                    graph.first_label = (*self.peek() == Token::Number(1, 0)).into();
                    self.next += 1;
                }
                _ => {
                    self.next -= 1;
                    return self.expected("simple, connected, directed, acyclic, `reachable 1`, `from 0`, or `,` and more items");
                }
            }
        }
        let id = self.new_repeat(start, count);
        self.enter(Level::Repeat(id))?;
        let (low, high) = (
            Expr::from(graph.first_label),
            graph.vertices.with(Op::Subtract, 1 - graph.first_label),
        );
        let end = Variable { span: self.since(start), low, high, ..Variable::default() };
        let mut items = Vec::new();
        for name in ["u", "v"] {
            items.push(Item::Value(
                self.declare(Variable { name: name.to_owned(), ..end.clone() })?,
            ));
        }
        let mut statements =
            vec![if self.take(",") { self.line(items)? } else { Statement::Line(items) }];
        while let Some(rule) = self.edge_rule(self.format.repeats[id].inner.start)? {
            statements.push(rule);
        }
        self.leave();
        self.format.repeats[id].graph = Some(graph);
        Ok(self.close_repeat(id, Block { statements, totals: Vec::new() }))
    }

    /// The next rule, if it is about the variables from `first` on.
    fn edge_rule(&mut self, first: Id) -> Parsed<Option<Statement>> {
        let (next, variables) = (self.next, self.format.variables.len());
        self.skip_breaks();
        let is_rule = self.next > next
            && !self.starts_item()
            && ["where", "distinct", "sorted"].iter().any(|word| self.is(word));
        let rule = is_rule.then(|| self.rule()).transpose()?;
        let is_about_edges = |expr: &Expr| self.format.names_read(expr).last() >= Some(&first);
        match rule {
            Some(Statement::Where(condition)) if is_about_edges(&condition.test) => {
                return Ok(Some(Statement::Where(condition)));
            }
            Some(Statement::Order(order))
                if order.keys.iter().any(|key| is_about_edges(&key.as_expr())) =>
            {
                return Ok(Some(Statement::Order(order)));
            }
            _ => {}
        }
        self.format.variables.truncate(variables);
        self.next = next;
        Ok(None)
    }
}
