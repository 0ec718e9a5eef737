//! What the rest of a format asks of each variable, so that the generator never draws a value that
//! leaves a later range empty or a later rule out of reach.

use super::state::State;
use super::syntax::{
    Block, Condition, Expr, Graph, Id, InputFormat, Item, Key, Kind, Level, Op, Repeat, Span,
    Statement, Term, Total,
};

/// The most values of one name, and the most rounds of one repeat, in a generated input.
pub(super) const MOST_VALUES: i128 = 10_000_000;

/// Where a statement stands.
#[derive(Clone, Default)]
struct Context {
    path: Vec<Level>,
    /// True where it is never reached, because a repeat around it has no rounds.
    is_skipped: Expr,
    /// What a branch asks does not bind the variables before it, since there are other branches.
    first_bound: Id,
}

impl InputFormat {
    pub(super) fn add_total(&mut self, total: Total) -> usize {
        for (index, term) in total.terms.iter().enumerate() {
            self.variables[term.last].terms.push((self.totals.len(), index));
        }
        self.totals.push(total);
        self.totals.len() - 1
    }

    pub(super) fn find_uses(&mut self) {
        for id in 0..self.variables.len() {
            let variable = &self.variables[id];
            let bounds = [variable.low.clone(), variable.high.clone()];
            self.variables[id].uses.widest = State::new(self).range_before(id, 0);
            bounds.iter().for_each(|bound| self.keep_lists(bound));
            if self.variables[id].kind != Kind::Index {
                let names = self.names_read(&bounds[1]);
                self.variables[id].uses.is_index = !names.is_empty();
                names.into_iter().for_each(|name| self.variables[name].uses.is_bound = true);
            }
        }
        self.visit(&self.body.clone(), &Context::default());
        for repeat in self.repeats.clone() {
            if self.variables[repeat.inner]
                .iter()
                .any(|inner| inner.is_size() && inner.kind != Kind::Hidden)
            {
                self.names_read(&repeat.count)
                    .into_iter()
                    .for_each(|id| self.variables[id].uses.counts_cases = true);
            }
        }
    }

    fn keep_lists(&mut self, expr: &Expr) {
        expr.names().into_iter().for_each(|id| self.variables[id].uses.is_kept = true);
    }

    /// The names in some expressions, those in their bounds, and so on.
    fn influences(&self, exprs: &[Expr]) -> Vec<Id> {
        let (mut waiting, mut found): (Vec<_>, Vec<_>) =
            (exprs.iter().flat_map(Expr::names).collect(), Vec::new());
        while let Some(id) = waiting.pop() {
            if !found.contains(&id) {
                found.push(id);
                waiting.extend(
                    [&self.variables[id].low, &self.variables[id].high]
                        .into_iter()
                        .flat_map(Expr::names),
                );
            }
        }
        found.retain(|&id| {
            self.variables[id].length.is_none() && self.variables[id].kind != Kind::Index
        });
        found
    }

    /// Binds the variables before `until` that `about` depends on, unless the test holds whatever they are.
    fn need(&mut self, span: &Span, test: Expr, about: &[Expr], until: Id, context: &Context) {
        let test = test.with(Op::Or, context.is_skipped.clone());
        if State::new(self).estimate_before(&test, 0).0 == 1 {
            return;
        }
        for id in self.influences(&[about, std::slice::from_ref(&test)].concat()) {
            if (context.first_bound..until).contains(&id) {
                self.variables[id].uses.needs.push(Condition {
                    span: span.clone(),
                    test: test.clone(),
                    over: None,
                });
            }
        }
    }

    fn need_condition(&mut self, condition: &Condition, context: &Context) {
        let Condition { span, test, over } = condition;
        self.keep_lists(test);
        let is_empty = over.map_or(0.into(), |index| self.places(index).with(Op::AtMost, 0));
        over.iter().for_each(|&index| self.keep_lists(&self.places(index)));
        self.need(span, test.with(Op::Or, is_empty), &[], Id::MAX, context);
        if let Some(last) = self
            .names_read(test)
            .pop()
            .filter(|&last| self.variables[last].length.is_some() && last >= context.first_bound)
        {
            self.variables[last].uses.needs.push(condition.clone());
        }
    }

    fn need_total(&mut self, id: usize, context: &Context) {
        let Total { span, terms, comparison, bound, is_limit, .. } = self.totals[id].clone();
        let mut about = vec![bound.clone()];
        for term in &terms {
            about.extend(
                [term.value.clone()].into_iter().chain(term.over.map(|index| self.places(index))),
            );
            about.extend(term.path.iter().filter_map(|level| {
                if let Level::Repeat(id) = level {
                    Some(self.repeats[*id].count.clone())
                } else {
                    None
                }
            }));
        }
        if !is_limit {
            about.iter().for_each(|expr| self.keep_lists(expr));
            self.influences(&about)
                .into_iter()
                .for_each(|name| self.variables[name].uses.budgets.push(id));
        }
        self.need(&span, Expr::Total(id).with(comparison, bound), &about, Id::MAX, context);
    }

    /// Marks the variables of a count as sizes, and keeps the count within the generator's limit.
    fn size(&mut self, span: &Span, count: &Expr, last: Id, context: &Context) {
        self.keep_lists(count);
        self.need(span, count.with(Op::AtLeast, 0), &[], Id::MAX, context);
        self.names_read(count)
            .into_iter()
            .for_each(|id| self.variables[id].uses.counts.push(count.clone()));
        let term = Term {
            value: count.clone(),
            over: None,
            last,
            path: context.path.clone(),
            counted: None,
        };
        self.totals.push(Total {
            span: span.clone(),
            terms: vec![term],
            comparison: Op::AtMost,
            bound: MOST_VALUES.into(),
            digits: 0,
            is_limit: true,
        });
        self.need_total(self.totals.len() - 1, &Context::default());
    }

    fn visit(&mut self, block: &Block, context: &Context) {
        for statement in &block.statements {
            match statement {
                Statement::Line(items) => items.iter().for_each(|item| {
                    if let Item::Value(id) = item {
                        self.visit_variable(*id, context);
                    }
                }),
                Statement::Repeat(id) => self.visit_repeat(*id, context),
                Statement::Either(choice, branches) => {
                    let firsts: Vec<_> = branches
                        .iter()
                        .map(|branch| self.first_variable(branch).unwrap_or(*choice + 1))
                        .collect();
                    for (branch, first) in branches.iter().zip(firsts) {
                        let path = [&context.path[..], &[Level::Branch(first)]].concat();
                        self.visit(
                            branch,
                            &Context {
                                path,
                                is_skipped: context.is_skipped.clone(),
                                first_bound: first,
                            },
                        );
                    }
                }
                Statement::Where(condition) => self.need_condition(condition, context),
                Statement::Order(order) => {
                    order.keys.iter().for_each(|key| self.keep_lists(&key.as_expr()))
                }
            }
        }
        block.totals.iter().for_each(|&total| self.need_total(total, context));
    }

    fn first_variable(&self, block: &Block) -> Option<Id> {
        block.statements.iter().find_map(|statement| match statement {
            Statement::Line(items) => items.iter().find_map(|item| {
                let Item::Value(id) = item else { return None };
                Some(
                    self.variables[*id]
                        .length
                        .as_ref()
                        .and_then(|length| length.hidden)
                        .unwrap_or(*id),
                )
            }),
            Statement::Repeat(id) => Some(
                self.repeats[*id]
                    .until
                    .as_ref()
                    .map_or(self.repeats[*id].inner.start, |until| until.0),
            ),
            Statement::Either(choice, _) => Some(*choice),
            Statement::Where(_) | Statement::Order(_) => None,
        })
    }

    fn visit_variable(&mut self, id: Id, context: &Context) {
        let variable = self.variables[id].clone();
        let (span, mut fits) =
            (&variable.span, variable.low.with(Op::AtMost, variable.high.clone()));
        if let Some(length) = &variable.length {
            length.hidden.into_iter().for_each(|hidden| self.visit_variable(hidden, context));
            self.size(span, &length.count, id, context);
            if variable.distinct && length.index.is_none() && !variable.is_permutation {
                fits = length.count.with(Op::AtMost, self.values_of(id));
            }
            fits = fits.with(Op::Or, length.count.with(Op::Equal, 0));
            self.variables[id].uses.is_kept |= variable.distinct;
        }
        self.need(span, fits, &[], id, context);
        variable.checks.iter().for_each(|check| self.need_condition(check, context));
    }

    /// How many different values one element can have.
    fn values_of(&self, id: Id) -> Expr {
        match self.variables[id].choices.len() {
            0 => self.places(id),
            count => (count as i128).into(),
        }
    }

    fn visit_repeat(&mut self, id: usize, context: &Context) {
        let Repeat { span, count, until, graph, body, inner } = self.repeats[id].clone();
        until.into_iter().for_each(|(hidden, _)| self.visit_variable(hidden, context));
        self.size(&span, &count, inner.start, context);
        if let Some(graph) = &graph {
            self.size(&span, &graph.vertices, inner.start, context);
            graph.reachable.iter().for_each(|root| self.keep_lists(root));
            edges_fit(graph, &count)
                .into_iter()
                .for_each(|test| self.need(&span, test, &[], inner.start, context));
        }
        for statement in &body.statements {
            let Statement::Order(order) = statement else { continue };
            let mut different = Some(Expr::from(1));
            for (place, key) in order.keys.iter().enumerate() {
                let (Key::Number(Expr::Variable(name)) | Key::List(name)) = *key else {
                    different = None;
                    continue;
                };
                let uses = &mut self.variables[name].uses;
                uses.is_distinct_in_rounds |= order.is_distinct;
                uses.is_sorted_in_rounds |= !order.is_distinct && place == 0;
                let values = match &self.variables[name].length {
                    Some(length) if length.hidden.is_some() => {
                        self.values_of(name).with(Op::Add, 1).with(Op::Power, length.count.clone())
                    }
                    Some(length) => self.values_of(name).with(Op::Power, length.count.clone()),
                    None => self.values_of(name),
                };
                different = different.map(|earlier| earlier.with(Op::Multiply, values));
            }
            if let Some(different) = different.filter(|_| order.is_distinct) {
                self.need(
                    &order.span,
                    count.with(Op::AtMost, different.with(Op::Max, 0)),
                    &[],
                    inner.start,
                    context,
                );
            }
        }
        let path = [&context.path[..], &[Level::Repeat(id)]].concat();
        let is_skipped = count.with(Op::Equal, 0).with(Op::Or, context.is_skipped.clone());
        self.visit(&body, &Context { path, is_skipped, first_bound: context.first_bound });
    }
}

/// What makes a graph with so many edges exist.
fn edges_fit(graph: &Graph, edges: &Expr) -> Vec<Expr> {
    let (vertices, spanning) = (&graph.vertices, graph.vertices.with(Op::Subtract, 1));
    let pairs = vertices
        .with(Op::Multiply, spanning.clone())
        .with(Op::Divide, if graph.directed && !graph.acyclic { 1 } else { 2 });
    let root = graph.reachable.as_ref().map(|root| root.with(Op::Subtract, graph.first_label));
    let tests = [
        graph.simple.then(|| edges.with(Op::AtMost, pairs)),
        (graph.connected || root.is_some()).then(|| edges.with(Op::AtLeast, spanning.clone())),
        (graph.acyclic && !graph.directed)
            .then(|| edges.with(Op::AtMost, spanning.with(Op::Max, 0))),
        graph.acyclic.then(|| edges.with(Op::Equal, 0).with(Op::Or, vertices.with(Op::AtLeast, 2))),
        root.map(|root| {
            root.with(Op::AtLeast, 0).with(Op::And, root.with(Op::Less, vertices.clone()))
        }),
    ];
    tests.into_iter().flatten().filter(|_| !graph.is_tree || graph.reachable.is_some()).collect()
}
