//! Simpler questions, for shrinking.
//!
//! Changing one count of a solvable question mostly makes it unsolvable, so small changes soon get
//! stuck. The later stages therefore ask other questions of the same machines, then of smaller
//! machines, and last try a fixed selection of tiny questions.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use scramble_solver::vet::{Herd, Label, MAX_LEGAL_COUNT, Question, Step};

use super::hunt::ChangeTable;
use super::{length_of, sample, try_question, with_herds};
use crate::Candidates;
use crate::random::Random;

/// A question with no count above this can be worked by hand.
const TINY: u32 = 3;

/// The most questions offered about the same machines, and about each smaller set of machines.
const ON_SAME_MACHINES: usize = 120;
const ON_SMALLER_MACHINES: usize = 12;

/// The selection holds this many questions of each length that its draws meet.
const SELECTED_PER_LENGTH: usize = 40;
const SELECTION_DRAWS: usize = 600;

/// Simpler questions compare lower. Being tiny comes first, or a short question with large counts
/// could never give way to a longer one with small counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Complexity {
    is_large: bool,
    /// NO SOLUTION counts as the longest.
    length: u64,
    animals: u32,
    herds: [Herd; 5],
    label: (u32, u32),
}

fn complexity(question: &Question) -> Complexity {
    let Label { set, number, .. } = question.label();
    Complexity {
        is_large: question.largest_count() > TINY,
        length: length_of(question).unwrap_or(u64::MAX),
        animals: question.herds().iter().flatten().sum(),
        herds: question.herds(),
        label: (set.abs_diff(1), number.abs_diff(1)),
    }
}

pub fn than(question: Question) -> Candidates<'static, Question> {
    let stages: [fn(&Question) -> Vec<Question>; 5] = [
        renumbered,
        nearby,
        |question| on_machines_of(question, question, ON_SAME_MACHINES),
        on_smaller_machines,
        from_selection,
    ];
    let current = complexity(&question);
    let mut offered = HashSet::new();
    let candidates = stages.into_iter().flat_map(move |stage| {
        let mut found = stage(&question);
        found.retain(|candidate| candidate.largest_count() <= MAX_LEGAL_COUNT);
        found.retain(|candidate| complexity(candidate) < current);
        found.sort_by_cached_key(complexity);
        found
    });
    Box::new(candidates.filter(move |&candidate| offered.insert(candidate)))
}

fn renumbered(question: &Question) -> Vec<Question> {
    let label = question.label();
    let numbers = [(1, 1), (1, label.number), (label.set, 1), (1, 2), (2, 1)];
    let renumber = |(set, number)| question.labelled(Label { set, number, ..label });
    numbers.map(renumber).to_vec()
}

/// One count lowered, both herds lowered together, or one end moved a step.
fn nearby(question: &Question) -> Vec<Question> {
    let (start, goal) = (question.start(), question.goal());
    let mut found = lowered(question, &[&[0], &[1], &[2], &[3], &[4], &[3, 4]]);
    for step in Step::ALL {
        let moved = |herd: Herd| {
            let herd = step.apply(&question.machines(), herd.map(u64::from))?;
            let is_legal = herd.iter().all(|&count| count <= MAX_LEGAL_COUNT.into());
            is_legal.then(|| herd.map(|count| count as u32))
        };
        found.extend(moved(start).map(|start| with_herds(question, start, goal)));
        found.extend(moved(goal).map(|goal| with_herds(question, start, goal)));
    }
    found.push(with_herds(question, goal, start));
    found
}

/// One species lowered by all, half or one, in each group of the question's five herds.
fn lowered(question: &Question, groups: &[&[usize]]) -> Vec<Question> {
    let herds = question.herds();
    let mut found = Vec::new();
    for group in groups {
        for species in 0..3 {
            let counts = group.iter().map(|&herd| herds[herd][species]);
            let spare = counts.min().unwrap_or(0);
            for taken in [spare, spare / 2, spare.min(1)] {
                let mut lower = herds;
                group.iter().for_each(|&herd| lower[herd][species] -= taken);
                let lower = try_question(lower).filter(|_| taken > 0);
                found.extend(lower.map(|lower| lower.labelled(question.label())));
            }
        }
    }
    found.dedup();
    found
}

fn on_smaller_machines(question: &Question) -> Vec<Question> {
    let smaller = lowered(question, &[&[0], &[1], &[2]]);
    let ask = |smaller| on_machines_of(smaller, question, ON_SMALLER_MACHINES);
    smaller.iter().flat_map(ask).collect()
}

/// At most `most` questions about the machines of `model` that are simpler than `bound`: the
/// smallest few of each length, spread evenly over the lengths and including the longest.
fn on_machines_of(model: &Question, bound: &Question, most: usize) -> Vec<Question> {
    const PER_LENGTH: usize = 4;
    if model.machines().as_flattened().iter().any(|&count| count > MAX_LEGAL_COUNT) {
        return Vec::new();
    }
    let table = ChangeTable::new(model.machines());
    let bound = complexity(bound);
    let mut found = Vec::new();
    for ((start, goal), length) in
        [[0; 3], [1; 3]].into_iter().flat_map(|base| table.solvable(base))
    {
        let question = with_herds(model, start, goal);
        let is_large = question.largest_count() > TINY;
        if (is_large, length) <= (bound.is_large, bound.length) {
            let animals: u32 = start.iter().chain(&goal).sum();
            found.push(((is_large, length), animals, question));
        }
    }
    found.sort_by_key(|&(kind, animals, _)| (kind, animals));
    let kinds = found.chunk_by(|left, right| left.0 == right.0);
    let few: Vec<_> = kinds.flat_map(|kind| kind.iter().take(PER_LENGTH).rev()).collect();
    let spread = few.iter().rev().step_by(few.len().div_ceil(most).max(1));
    spread.map(|&&(_, _, question)| question).collect()
}

fn from_selection(question: &Question) -> Vec<Question> {
    static SELECTION: LazyLock<Vec<Question>> = LazyLock::new(select);
    let relabel = |tiny: &Question| tiny.labelled(question.label());
    SELECTION.iter().map(relabel).collect()
}

fn select() -> Vec<Question> {
    let mut random = Random::new(0);
    let mut selected = super::plan::edge_cases();
    let mut per_length = HashMap::new();
    for level in 0..sample::LEVELS {
        let draws = std::iter::repeat_with(|| sample::first(level, &mut random));
        let tiny = draws.take(SELECTION_DRAWS).take_while(|drawn| drawn.largest_count() <= TINY);
        selected.extend(tiny.filter(|question| {
            let count = per_length.entry((level, length_of(question))).or_insert(0);
            *count += 1;
            *count <= SELECTED_PER_LENGTH
        }));
    }
    selected.retain(|question| question.largest_count() <= TINY);
    selected
}
