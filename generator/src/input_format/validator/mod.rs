//! A format as a C++ program that accepts exactly what `validate` does, for a judge without `scramble`.

use super::FormatError;
use super::syntax::{
    Block, Condition, Expr, Id, InputFormat, Item, Key, Kind, Op, Span, Statement, Until,
};
use crate::cpp::{list, literal};

impl InputFormat {
    /// It reads standard input, exits with 42 or 43, and applies the subtask named after `--group`.
    pub fn validator_source(&self) -> Result<String, FormatError> {
        let mut functions = function("whole", self);
        let mut calls = String::new();
        for (number, (name, _)) in self.subtasks.iter().enumerate() {
            functions += &function(&format!("subtask_{number}"), &self.within(name)?);
            calls += &format!("if (group == {}) subtask_{number}();\n    else ", literal(name));
        }
        let source =
            include_str!("validator.cpp").replacen("whole();", &format!("{calls}whole();"), 1);
        Ok(source.replacen("static void whole() {}\n", &functions, 1))
    }
}

fn function(name: &str, format: &InputFormat) -> String {
    let mut writer = Writer { format, code: String::new(), depth: 0 };
    writer.open(format!("static void {name}()"));
    writer.line(format!(
        "std::vector<Number> value({0}), total({1});",
        format.variables.len(),
        format.totals.len()
    ));
    writer.line(format!("std::vector<List> list({});", format.variables.len()));
    for (id, variable) in format
        .variables
        .iter()
        .enumerate()
        .filter(|(_, variable)| !matches!(variable.kind, Kind::Hidden | Kind::Index))
    {
        let tokens = if let Kind::Token(tokens) = &variable.kind { &tokens[..] } else { &[] };
        writer.line(format!(
            "const Kind kind_{id}{{{}, {}, {}}};",
            variable.digits(),
            list(tokens.iter().map(|token| literal(token))),
            list(variable.choices.iter().map(|&choice| number(choice)))
        ));
    }
    writer.block(&format.body);
    writer.close();
    writer.code + "\n"
}

fn number(value: i128) -> String {
    match i64::try_from(value) {
        Ok(small) if small > i64::MIN => format!("Number({small})"),
        _ => format!("wide({:#x}, {:#x})", (value >> 64) as u64, value as u64),
    }
}

fn expression(expr: &Expr) -> String {
    match expr {
        Expr::Constant(value) => number(*value),
        Expr::Variable(id) => format!("value[{id}]"),
        Expr::Element(id, place) => format!("element(list[{id}], {})", expression(place)),
        Expr::Binary(op, sides) => binary(*op, &expression(&sides.0), &expression(&sides.1)),
        Expr::Compared(keys) => format!("compare({}, {})", key([&keys.0]), key([&keys.1])),
        Expr::Total(index) => format!("total[{index}]"),
    }
}

fn binary(op: Op, left: &str, right: &str) -> String {
    let (call, infix) = (
        |name| format!("{name}({left}, {right})"),
        |sign| format!("Number({left} {sign} {right})"),
    );
    match op {
        Op::Add => call("add"),
        Op::Subtract => call("subtract"),
        Op::Multiply => call("multiply"),
        Op::Divide => call("divide"),
        Op::Remainder => call("modulo"),
        Op::Power => call("power"),
        Op::Min => call("std::min<Number>"),
        Op::Max => call("std::max<Number>"),
        Op::Less => infix("<"),
        Op::AtMost => infix("<="),
        Op::Equal => infix("=="),
        Op::Unequal => infix("!="),
        Op::AtLeast => infix(">="),
        Op::Greater => infix(">"),
        Op::And => infix("&&"),
        Op::Or => infix("||"),
    }
}

fn key<'a>(keys: impl IntoIterator<Item = &'a Key>) -> String {
    let part = |key: &Key| match key {
        Key::Number(value) => format!("List{{{}}}", expression(value)),
        Key::List(id) => format!("list[{id}]"),
        Key::Text(text) => format!("List{}", list(text.iter().map(|&letter| number(letter)))),
    };
    format!("Key{}", list(keys.into_iter().map(part)))
}

struct Writer<'a> {
    format: &'a InputFormat,
    code: String,
    depth: usize,
}

impl Writer<'_> {
    fn line(&mut self, line: impl AsRef<str>) {
        self.code += &format!("{}{}\n", "    ".repeat(self.depth), line.as_ref());
    }

    fn open(&mut self, head: impl AsRef<str>) {
        self.line(format!("{} {{", head.as_ref()).trim_start());
        self.depth += 1;
    }

    fn close(&mut self) {
        self.depth -= 1;
        self.line("}");
    }

    /// Names the part of the format that a refusal from here on is about.
    fn rule(&mut self, span: &Span) {
        self.line(format!("rule = {};", literal(&self.format.text[span.clone()])));
    }

    fn bounds(&self, id: Id) -> String {
        let variable = &self.format.variables[id];
        format!("{}, {}", expression(&variable.low), expression(&variable.high))
    }

    fn for_each(&mut self, over: Option<Id>, statement: String) {
        match over {
            None => self.line(statement),
            Some(id) => {
                self.line(format!("each({}, value[{id}], [&] {{ {statement} }});", self.bounds(id)))
            }
        }
    }

    fn condition(&mut self, Condition { span, test, over }: &Condition) {
        self.rule(span);
        self.for_each(*over, format!("demand({});", expression(test)));
    }

    fn complete(&mut self, id: Id) {
        let format = self.format;
        for &(index, term) in &format.variables[id].terms {
            let term = &format.totals[index].terms[term];
            self.for_each(
                term.over,
                format!("total[{index}] = add(total[{index}], {});", expression(&term.value)),
            );
        }
        format.variables[id].checks.iter().for_each(|check| self.condition(check));
    }

    fn found_count(&mut self, id: Id, count: &str) {
        self.rule(&self.format.variables[id].span);
        self.line(format!("value[{id}] = within({count}, {});", self.bounds(id)));
        self.complete(id);
    }

    fn block(&mut self, block: &Block) {
        for statement in &block.statements {
            match statement {
                Statement::Line(items) => {
                    items.iter().for_each(|item| self.item(item));
                    self.line("end_line();");
                }
                Statement::Repeat(id) => self.repeat(*id),
                Statement::Either(choice, branches) => {
                    self.rule(&self.format.variables[*choice].span);
                    for (place, branch) in branches.iter().enumerate() {
                        self.open(format!(
                            "{}if ({})",
                            if place > 0 { "else " } else { "" },
                            self.may_begin(branch)
                        ));
                        self.block(branch);
                        self.close();
                    }
                    self.line("else refuse(\"no branch begins so\");");
                }
                Statement::Where(condition) => self.condition(condition),
                Statement::Order(order) => {
                    self.rule(&order.span);
                    self.line(format!(
                        "order_{}.{}({});",
                        order.span.start,
                        if order.is_distinct { "distinct" } else { "sorted" },
                        key(&order.keys)
                    ));
                }
            }
        }
        for &index in &block.totals {
            let total = &self.format.totals[index];
            self.rule(&total.span);
            self.line(format!(
                "demand({});",
                binary(total.comparison, &format!("total[{index}]"), &expression(&total.bound))
            ));
            self.line(format!("total[{index}] = 0;"));
        }
    }

    fn may_begin(&self, branch: &Block) -> String {
        let Some(Statement::Line(items)) = branch.statements.first() else {
            return "false".to_owned();
        };
        match items.first() {
            None => "is_at('\\n')".to_owned(),
            Some(Item::Token(first)) => format!("next_token() == {}", literal(first)),
            Some(&Item::Value(id)) => {
                let variable = &self.format.variables[id];
                let (low, high) = variable.uses.widest;
                match &variable.length {
                    _ if variable.is_word() => format!("is_word(kind_{id}, next_token())"),
                    Some(length) if length.index.is_some() => {
                        format!("may_be(kind_{id}, {}, {})", number(low), number(high))
                    }
                    _ => format!("may_be(kind_{id}, {})", self.bounds(id)),
                }
            }
        }
    }

    fn item(&mut self, item: &Item) {
        let id = match item {
            Item::Token(token) => return self.line(format!("read_token({});", literal(token))),
            Item::Value(id) => *id,
        };
        let variable = &self.format.variables[id];
        let read = format!("read_value(kind_{id}, {})", self.bounds(id));
        let is_line = variable.kind == Kind::Letters { is_line: true };
        if let Some(hidden) = variable.length.as_ref().and_then(|length| length.hidden) {
            self.found_count(
                hidden,
                &if variable.is_word() {
                    format!("next_word({is_line}).size()")
                } else {
                    "tokens_left()".to_owned()
                },
            );
        }
        self.rule(&variable.span);
        match &variable.length {
            None => self.line(format!("value[{id}] = {read};")),
            Some(length) if variable.is_word() => self.line(format!(
                "list[{id}] = read_word(kind_{id}, {is_line}, {});",
                expression(&length.count)
            )),
            Some(length) => {
                let index = length.index.map(|index| {
                    format!(
                        "value[{index}] = add({}, place); ",
                        expression(&self.format.variables[index].low)
                    )
                });
                let parameter = if index.is_some() { "Number place" } else { "Number" };
                self.line(format!(
                    "list[{id}] = read_list({}, [&]({parameter}) {{ {}return {read}; }});",
                    expression(&length.count),
                    index.unwrap_or_default()
                ));
            }
        }
        if variable.sorted {
            self.line(format!("demand(std::is_sorted(list[{id}].begin(), list[{id}].end()));"));
        }
        if variable.distinct {
            self.line(format!("demand(are_distinct(list[{id}]));"));
        }
        self.complete(id);
    }

    fn repeat(&mut self, id: usize) {
        let repeat = &self.format.repeats[id];
        self.open("");
        for statement in &repeat.body.statements {
            if let Statement::Order(order) = statement {
                self.line(format!("Order order_{};", order.span.start));
            }
        }
        self.rule(&repeat.span);
        let (count, goes_on) = match &repeat.until {
            None => (
                format!(", count_{id} = counted({})", expression(&repeat.count)),
                format!("done_{id} < count_{id}"),
            ),
            Some((_, Until::End)) => (String::new(), "at < text.size()".to_owned()),
            Some((_, Until::Line(line))) => (String::new(), format!("!take({})", literal(line))),
        };
        self.line(format!("Number done_{id} = 0{count};"));
        repeat.graph.iter().for_each(|_| self.line("Graph graph;"));
        self.open(format!("while ({goes_on})"));
        self.line(format!("const size_t start_{id} = at;"));
        if matches!(repeat.until, Some((_, Until::Line(_)))) {
            self.line("if (at == text.size()) refuse(\"the closing line is missing\");");
        }
        self.block(&repeat.body);
        repeat.graph.iter().for_each(|_| {
            self.line(format!(
                "graph.edges.emplace_back(value[{}], value[{}]);",
                repeat.inner.start,
                repeat.inner.start + 1
            ))
        });
        self.line(format!("done_{id}++;"));
        self.line(format!("if (at == start_{id}) break;"));
        self.close();
        repeat
            .until
            .iter()
            .for_each(|(hidden, _)| self.found_count(*hidden, &format!("done_{id}")));
        if let Some(graph) = &repeat.graph {
            self.rule(&repeat.span);
            self.line(format!("graph.vertices = counted({});", expression(&graph.vertices)));
            let demands = [
                (graph.simple, format!("is_simple({})", graph.directed)),
                (graph.is_tree || graph.acyclic && !graph.directed, "is_forest()".to_owned()),
                (graph.acyclic && graph.directed, "is_acyclic()".to_owned()),
                (graph.connected, format!("reaches_all({0}, {0}, false)", graph.first_label)),
            ];
            let reachable = graph.reachable.iter().map(|root| {
                format!(
                    "reaches_all({}, {}, {})",
                    expression(root),
                    graph.first_label,
                    graph.directed
                )
            });
            for test in demands
                .into_iter()
                .filter_map(|(applies, test)| applies.then_some(test))
                .chain(reachable)
            {
                self.line(format!("demand(graph.{test});"));
            }
        }
        self.close();
    }
}
