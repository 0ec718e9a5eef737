//! Deciding whether a position can be solved at all, without searching for the moves.

use super::chain::{Chain, Permutation, compose, invert};
use super::rules::{ANY, Pattern, Rules, Stock};
use super::step::Step;

const MOST_POINTS: usize = 2048;

/// The group of all that moves and turns can do.
///
/// Its points are the cells; or, where cells count, each value of each cell, one of which is lit.
/// With a blank, it holds only the sequences that take the blank from its home back there.
#[derive(Debug)]
pub struct Reachability {
    pub chain: Chain,
    /// For each cell, a way for the blank to go home from it; `None` where there is none.
    pub ways_home: Vec<Option<Permutation>>,
    blank: Option<u8>,
    dial: Option<usize>,
}

impl Reachability {
    /// `None` if the group is too large, or if the blank can go where it cannot return from.
    pub(super) fn new(rules: &Rules) -> Option<Self> {
        let dial = match rules.stock {
            Stock::Dial(size) => Some(size),
            Stock::Counted(_) => None,
        };
        let points = rules.cells * dial.unwrap_or(1);
        if points > MOST_POINTS {
            return None;
        }
        let mut steps = rules.steps();
        steps.extend(rules.grips.iter().map(|grip| grip.step()));
        let (ways_home, generators) = match rules.blank {
            Some(_) => round_trips(rules.cells, &steps)?,
            None => {
                (Vec::new(), steps.iter().map(|step| on_points(step, rules.cells, dial)).collect())
            }
        };
        let chain = Chain::new(points, dial.unwrap_or(1), &generators)?;
        Some(Self { chain, ways_home, blank: rules.blank, dial })
    }

    /// Whether `start` can reach one of the goals; `None` if that cannot be told this way.
    pub(super) fn connects(&self, start: &[u8], goals: &[Pattern]) -> Option<bool> {
        let start = self.forms(start).pop()?;
        let mut tries_left = Chain::MOST_TRIES;
        for goal in goals.iter().flat_map(|goal| self.forms(goal)) {
            if self.chain.can_arrange(&start, &goal, &mut tries_left)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// A pattern as the group sees it: one for each place its blank may have and can leave for home.
    fn forms(&self, pattern: &[u8]) -> Vec<Pattern> {
        if let Some(size) = self.dial {
            let lights = |&shown: &u8| {
                (0..size as u8).map(
                    move |value| {
                        if shown == ANY { ANY } else { u8::from(value == shown) }
                    },
                )
            };
            return vec![pattern.iter().flat_map(lights).collect()];
        }
        let Some(blank) = self.blank else {
            return vec![pattern.to_vec()];
        };
        let stands_on = if pattern.contains(&blank) { blank } else { ANY };
        let cells = (0..pattern.len()).filter(|&cell| pattern[cell] == stands_on);
        let sent_home = |cell: usize| {
            let mut pattern = pattern.to_vec();
            pattern[cell] = blank;
            Some(compose(&pattern, self.ways_home[cell].as_ref()?))
        };
        cells.filter_map(sent_home).collect()
    }
}

fn on_points(step: &Step, cells: usize, dial: Option<usize>) -> Permutation {
    let size = dial.unwrap_or(1) as u16;
    let sources = |cell| {
        let change = step.change_at(cell);
        (0..size).map(move |value| {
            u16::from(change.from) * size + (value + size - u16::from(change.add)) % size
        })
    };
    (0..cells as u8).flat_map(sources).collect()
}

/// The blank's ways home, and a round trip from home through each step.
fn round_trips(
    cells: usize,
    steps: &[Step],
) -> Option<(Vec<Option<Permutation>>, Vec<Permutation>)> {
    let home = steps.iter().find_map(Step::guard)?.at;
    let inverses: Vec<Step> = steps.iter().map(Step::inverse).collect();
    let ways_out = ways_from(home, cells, steps);
    let can_return = ways_from(home, cells, &inverses);
    if ways_out.iter().zip(can_return).any(|(out, back)| out.is_some() != back.is_some()) {
        return None;
    }
    let ways_home: Vec<_> = ways_out.iter().map(|way| way.as_deref().map(invert)).collect();
    let mut trips = Vec::new();
    for (cell, way_out) in (0..).zip(&ways_out) {
        let Some(way_out) = way_out else { continue };
        for step in leaving(cell, steps) {
            let way_home = ways_home[usize::from(step.destination(cell))].as_ref()?;
            trips.push(compose(&compose(way_out, &on_points(step, cells, None)), way_home));
        }
    }
    Some((ways_home, trips))
}

fn ways_from(home: u8, cells: usize, steps: &[Step]) -> Vec<Option<Permutation>> {
    let mut ways = vec![None; cells];
    let mut waiting = vec![(home, (0..cells as u16).collect::<Permutation>())];
    while let Some((cell, way)) = waiting.pop() {
        if ways[usize::from(cell)].is_none() {
            let onward = |step: &Step| {
                (step.destination(cell), compose(&way, &on_points(step, cells, None)))
            };
            waiting.extend(leaving(cell, steps).map(onward));
            ways[usize::from(cell)] = Some(way);
        }
    }
    ways
}

/// The steps that apply with the blank on `cell`.
fn leaving(cell: u8, steps: &[Step]) -> impl Iterator<Item = &Step> {
    steps.iter().filter(move |step| step.guard().is_none_or(|guard| guard.at == cell))
}
