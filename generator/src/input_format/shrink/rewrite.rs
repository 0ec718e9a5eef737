//! Printing parsed values with one edit, and with all else moved as far as that needs.

use rustc_hash::FxHashSet;

use super::edits::{Change, Cut, Edit, Indices};
use crate::input_format::edges::Components;
use crate::input_format::state::State;
use crate::input_format::syntax::{
    Block, Expr, Graph, Id, InputFormat, Item, Repeat, Statement, Until,
};
use crate::input_format::values::{Node, Values};

/// How many values there are, and how far they are from the simplest. Less is simpler.
pub(super) type Weight = (usize, u128);

struct Writer<'a> {
    format: &'a InputFormat,
    state: State<'a>,
    edit: &'a Edit,
    text: Vec<u8>,
    weight: Weight,
    /// By variable: how many of its values have been passed.
    passed: Vec<usize>,
    /// The cut and the size before it, while the size that was cut is the one in force.
    cut: Option<(&'a Cut, usize)>,
    /// By variable: whether its upper bound names the size that is cut.
    is_index: Vec<bool>,
    /// Where each vertex went, once a graph has been cut.
    merged: Option<Components>,
    /// A count of edges that turned out wrong: its variable, which of its values, and the right one.
    recount: Option<(Id, usize, i128)>,
    /// What a deleted round leaves to be added to the next, by variable.
    carried: Vec<i128>,
}

/// `None` where the edit does not fit. The text may still break a rule.
pub(super) fn rewrite(
    format: &InputFormat,
    values: &Values,
    edit: &Edit,
) -> Option<(Vec<u8>, Weight)> {
    let count = format.variables.len();
    let is_index = |id: Id| matches!(edit, Edit::Cut(cut) if format.names_read(&format.variables[id].high).contains(&cut.size));
    let mut recount = None;
    // The count of edges is printed before it is known.
    for _ in 0..2 {
        let (state, is_index) = (State::new(format), (0..count).map(is_index).collect());
        let mut writer = Writer {
            format,
            state,
            edit,
            text: Vec::new(),
            weight: (0, 0),
            passed: vec![0; count],
            cut: None,
            is_index,
            merged: None,
            recount,
            carried: vec![0; count],
        };
        if writer.block(&format.body, values).is_some() {
            return Some((writer.text, writer.weight));
        }
        recount = Some(writer.recount?);
    }
    None
}

impl Cut {
    fn count(&self) -> usize {
        self.gone.iter().map(ExactSizeIterator::len).sum()
    }

    fn has(&self, place: usize) -> bool {
        self.gone.iter().any(|gone| gone.contains(&place))
    }

    /// How many of the places before this one stay.
    fn staying_before(&self, place: usize) -> usize {
        place
            - self
                .gone
                .iter()
                .map(|gone| gone.end.min(place).saturating_sub(gone.start))
                .sum::<usize>()
    }
}

impl<'a> Writer<'a> {
    fn block(&mut self, block: &Block, values: &Values) -> Option<()> {
        let mut nodes = values.0.iter();
        for statement in &block.statements {
            match statement {
                Statement::Line(items) => self.line(items, &mut nodes)?,
                Statement::Repeat(id) => {
                    let repeat = &self.format.repeats[*id];
                    repeat.until.iter().try_for_each(|_| self.number(nodes.next()?).map(drop))?;
                    let Node::Rounds(_, rounds) = nodes.next()? else { return None };
                    self.repeat(repeat, rounds)?;
                }
                Statement::Either(_, branches) => {
                    let Node::Branch(_, index, values) = nodes.next()? else { return None };
                    self.weight.0 += 1;
                    self.block(&branches[*index], values)?;
                }
                Statement::Where(_) | Statement::Order(_) => {}
            }
        }
        Some(())
    }

    fn line<'n>(
        &mut self,
        items: &[Item],
        nodes: &mut impl Iterator<Item = &'n Node>,
    ) -> Option<()> {
        let start = self.text.len();
        for item in items {
            let before = self.text.len();
            match item {
                Item::Token(token) => self.text.extend(token.bytes()),
                Item::Value(id) => match &self.format.variables[*id].length {
                    None => {
                        let value = self.number(nodes.next()?)?;
                        self.format.variables[*id].print(value, &mut self.text);
                    }
                    Some(length) => {
                        length
                            .hidden
                            .iter()
                            .try_for_each(|_| self.number(nodes.next()?).map(drop))?;
                        let Node::List(_, list) = nodes.next()? else { return None };
                        self.list(*id, list)?;
                    }
                },
            }
            self.text.extend((self.text.len() > before).then_some(b' '));
        }
        self.text.truncate(start.max(self.text.len().saturating_sub(1)));
        self.text.push(b'\n');
        Some(())
    }

    fn number(&mut self, node: &Node) -> Option<i128> {
        let &Node::Number(id, mut value) = node else { return None };
        match (self.edit, self.recount) {
            (Edit::Cut(cut), _) if cut.size == id => {
                (self.cut, self.merged) =
                    ((cut.instance == self.passed[id]).then_some((cut, value as usize)), None);
                value -= self.cut.map_or(0, |_| cut.count() as i128);
            }
            (_, Some((count, instance, right))) if (count, instance) == (id, self.passed[id]) => {
                value = right
            }
            _ => {}
        }
        let carried = std::mem::take(&mut self.carried[id]);
        let value = self.changed(id, value.saturating_add(carried))?;
        self.state.numbers[id] = value;
        Some(value)
    }

    /// One value after the edit, within its range.
    fn changed(&mut self, id: Id, old: i128) -> Option<i128> {
        let (variable, (low, high)) = (&self.format.variables[id], self.state.bounds(id).ok()?);
        (low <= high).then_some(())?;
        let simplest = variable.choices.first().copied().unwrap_or(0.clamp(low, high));
        let is_plain =
            variable.choices.is_empty() && !variable.is_size() && !variable.uses.is_index;
        let value = match (self.edit, self.cut) {
            (Edit::Change(part, change), _)
                if part.as_ref().map_or(is_plain, |(own, part)| {
                    *own == id && part.contains(&self.passed[id])
                }) =>
            {
                match change {
                    Change::Simplest => simplest,
                    Change::To(value) => *value,
                    Change::Replace(from, to) => {
                        if old == *from {
                            *to
                        } else {
                            old
                        }
                    }
                    Change::Divide(divisor) => old / divisor,
                    Change::Subtract(amount) => old.saturating_sub(*amount),
                    Change::Rank(different, first) => {
                        first + different.partition_point(|&other| other < old) as i128
                    }
                }
            }
            (_, Some((cut, _)))
                if self.is_index[id]
                    && !variable.is_size()
                    && !variable.is_permutation
                    && cut.indices != Indices::Kept =>
            {
                self.renumbered(id, old, cut)
            }
            _ => old,
        };
        let value = if variable.is_permutation { value } else { value.clamp(low, high) };
        let distance =
            variable.choices.iter().position(|&choice| choice == value).map(|place| place as u128);
        let distance = distance.unwrap_or(
            value
                .abs_diff(0.clamp(variable.uses.widest.0, variable.uses.widest.1))
                .saturating_mul(2)
                .saturating_add((value < 0).into()),
        );
        self.weight = (self.weight.0 + 1, self.weight.1.saturating_add(distance));
        self.passed[id] += 1;
        Some(value)
    }

    fn renumbered(&mut self, id: Id, old: i128, cut: &Cut) -> i128 {
        let (least, most) = self.format.variables[id].uses.widest;
        let first = i128::from(least > 0 || most >= self.format.variables[cut.size].uses.widest.1);
        let (Some((_, size)), Ok(mut place)) =
            (self.cut, usize::try_from(old.saturating_sub(first)))
        else {
            return old;
        };
        if let Some(merged) = self.merged.as_mut().filter(|_| place < size) {
            place = merged.find(place as u32) as usize;
        }
        cut.staying_before(place) as i128
            - i128::from(cut.has(place) && cut.indices == Indices::Down)
            + first
    }

    /// Which of `before` items stay, now that `count` counts them.
    fn staying(&self, count: &Expr, before: usize) -> Option<Vec<bool>> {
        let after =
            usize::try_from(self.state.value(count)?).ok().filter(|&after| after <= before)?;
        let stays = |place: usize| match self
            .cut
            .filter(|(cut, _)| after < before && count.names().contains(&cut.size))
        {
            // `n - 1` items lack the first, as the parents of a tree do.
            Some((cut, size)) if before - after == cut.count() => {
                !cut.has((place + size).saturating_sub(before))
            }
            Some((cut, size)) => !cut.has(place * size / before),
            None => true,
        };
        let (mut left, mut stay): (_, Vec<_>) = (after, (0..before).map(stays).collect());
        for stays in &mut stay {
            *stays &= left > 0;
            left -= usize::from(*stays);
        }
        (left == 0).then_some(stay)
    }

    fn merges(&self, id: Id) -> bool {
        let variable = &self.format.variables[id];
        self.cut.is_some_and(|(cut, _)| cut.merges)
            && variable.choices.is_empty()
            && !variable.uses.is_index
            && !variable.is_size()
    }

    fn list(&mut self, id: Id, old: &[i128]) -> Option<()> {
        let variable = &self.format.variables[id];
        let length = variable.length.as_ref()?;
        let mut list: Vec<i128> = Vec::new();
        let mut carried = 0_i128;
        for (&value, stays) in old.iter().zip(self.staying(&length.count, old.len())?) {
            match list.last_mut() {
                _ if stays => list.push(value.saturating_add(std::mem::take(&mut carried))),
                _ if !self.merges(id) => {}
                Some(last) => *last = last.saturating_add(value),
                None => carried = value,
            }
        }
        let first = *self.state.places(length.index).ok()?.start();
        for (place, value) in (first..).zip(&mut list) {
            self.state.set_index(length.index, place);
            *value = self.changed(id, *value)?;
        }
        if variable.is_permutation {
            let (mut places, low): (Vec<_>, _) =
                ((0..list.len()).collect(), self.state.value(&variable.low)?);
            places.sort_by_key(|&place| list[place]);
            let plain_weight = |list: &[i128]| {
                list.iter()
                    .map(|value| {
                        2 * value.abs_diff(0.clamp(variable.uses.widest.0, variable.uses.widest.1))
                    })
                    .fold(0, u128::saturating_add)
            };
            self.weight.1 = self.weight.1.saturating_sub(plain_weight(&list));
            (low..).zip(&places).for_each(|(rank, &place)| list[place] = rank);
            let displacement: u128 =
                (low..).zip(&list).map(|(own, value)| value.abs_diff(own)).sum();
            self.weight.1 = self.weight.1.saturating_add(displacement);
        }
        if variable.sorted {
            list.sort_unstable();
        }
        for (place, &value) in list.iter().enumerate() {
            self.text.extend((place > 0 && !variable.is_word()).then_some(b' '));
            variable.print(value, &mut self.text);
        }
        self.state.lists[id] = list;
        Some(())
    }

    fn repeat(&mut self, repeat: &Repeat, rounds: &[Values]) -> Option<()> {
        let stay = match (&repeat.graph, self.cut) {
            (Some(graph), Some((cut, size))) if graph.vertices == Expr::Variable(cut.size) => {
                self.staying_edges(repeat, graph, rounds, cut, size)?
            }
            _ => self.staying(&repeat.count, rounds.len())?,
        };
        for (round, stays) in rounds.iter().zip(stay) {
            if stays {
                self.weight.0 += 1;
                self.block(&repeat.body, round)?;
                continue;
            }
            for node in &round.0 {
                if let &Node::Number(id, value) = node
                    && self.merges(id)
                {
                    self.carried[id] = value;
                }
            }
        }
        if let Some((_, Until::Line(line))) = &repeat.until {
            self.text.extend(line.bytes());
        }
        Some(())
    }

    /// Merging a vertex into a neighbour keeps a graph connected, and a tree a tree.
    fn staying_edges(
        &mut self,
        repeat: &Repeat,
        graph: &Graph,
        rounds: &[Values],
        cut: &Cut,
        vertices: usize,
    ) -> Option<Vec<bool>> {
        let ends = |round: &Values| match round.0[..] {
            [Node::Number(_, from), Node::Number(_, to), ..] => {
                Some([from, to].map(|end| (end - graph.first_label) as u32))
            }
            _ => None,
        };
        let (edges, mut merged): (Vec<_>, _) =
            (rounds.iter().map(ends).collect::<Option<_>>()?, Components::new(vertices));
        let is_gone = |vertex: u32| cut.has(vertex as usize);
        let mut stay = Vec::new();
        for &[from, to] in &edges {
            let (from, to) = (merged.find(from), merged.find(to));
            let (gone, into) = if is_gone(to) { (to, from) } else { (from, to) };
            stay.push(!(is_gone(gone) && cut.indices == Indices::Down && merged.join(gone, into)));
        }
        let mut seen = FxHashSet::default();
        for (&[from, to], stays) in edges.iter().zip(&mut stay) {
            let (from, to) = (merged.find(from), merged.find(to));
            *stays &= !is_gone(from) && !is_gone(to);
            *stays &= !*stays
                || !graph.simple
                || from != to
                    && seen.insert(if graph.directed {
                        (from, to)
                    } else {
                        (from.min(to), from.max(to))
                    });
        }
        self.merged = Some(merged);
        let count = stay.iter().filter(|&&stays| stays).count() as i128;
        if self.state.value(&repeat.count)? != count {
            let Expr::Variable(id) = repeat.count else { return None };
            self.recount = Some((id, self.passed[id] - 1, count));
            return None;
        }
        Some(stay)
    }
}
