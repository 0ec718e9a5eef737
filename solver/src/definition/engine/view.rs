//! Looking at a puzzle so that there is less to search, without changing any distance.
//!
//! Each view serves some of the goals. A position's distance is the least over all views.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::anchor::Anchor;
use super::machine::{Factor, Machine};
use super::pieces::{self, Pieces, Placement, read};
use super::space::Space;
use crate::definition::rules::{ANY, Pattern, Position, Rules, Stock, sorted_once};
use crate::definition::step::{Guard, Step};

pub(super) struct View {
    lens: Lens,
    pub space: Arc<Space>,
}

enum Lens {
    /// What each colour is seen as.
    Colours(Vec<u8>),
    Pieces {
        /// With the colours of the piece that is held.
        anchor: Option<(Arc<Anchor>, Vec<u8>)>,
        pieces: Pieces,
    },
}

impl View {
    /// `None` if the position cannot reach any of this view's goals.
    pub fn encode(&self, rules: &Rules, position: &[u8]) -> Option<Vec<u8>> {
        self.lens.encode(rules, position)
    }

    /// Only for the views of [`exact`].
    pub fn decode(&self, state: &[u8], position: &mut Position) {
        match &self.lens {
            Lens::Colours(_) => state.clone_into(position),
            Lens::Pieces { pieces, .. } => pieces.decode(state, position),
        }
    }

    /// Whether one state stands for all grips of a position.
    pub fn is_anchored(&self) -> bool {
        matches!(self.lens, Lens::Pieces { anchor: Some(_), .. })
    }
}

impl Lens {
    fn encode(&self, rules: &Rules, position: &[u8]) -> Option<Vec<u8>> {
        match self {
            Self::Colours(seen_as) => Some(read(seen_as, position)),
            Self::Pieces { anchor: None, pieces } => pieces.encode(position),
            Self::Pieces { anchor: Some((anchor, piece)), pieces } => {
                pieces.encode(&anchor.hold(rules, position, piece)?)
            }
        }
    }
}

pub(super) fn has_open_goal(rules: &Rules) -> bool {
    rules.goals.iter().any(|goal| goal.contains(&ANY))
}

/// Views that tell all positions apart, except perhaps by grip, and share none.
pub(super) fn exact(rules: &Rules, space: impl Fn(Machine) -> Space) -> Vec<View> {
    if matches!(rules.stock, Stock::Counted(_)) && !has_open_goal(rules) {
        return by_pieces(rules, space);
    }
    let seen_as: Vec<u8> = (0..rules.stock.colours() as u8).collect();
    let machine = recoloured(rules, &seen_as, &rules.goals_in_every_grip());
    vec![View { lens: Lens::Colours(seen_as), space: Arc::new(space(machine)) }]
}

/// Views in which all colours that a goal does not mention look alike. The Rotation Game's
/// 9.5·10⁹ positions become 735,471 for each goal, and its three goals then share one table.
pub(super) fn by_mentioned_colours(rules: &Rules, space: impl Fn(Machine) -> Space) -> Vec<View> {
    let mut groups: BTreeMap<Vec<u8>, Vec<Pattern>> = BTreeMap::new();
    for goal in rules.goals_in_every_grip() {
        let mentioned = goal.iter().copied().filter(|&colour| colour != ANY);
        let colours = sorted_once(mentioned.chain(rules.blank).collect());
        groups.entry(colours).or_default().push(goal);
    }
    let mut views: Vec<View> = Vec::new();
    for (mentioned, goals) in groups {
        let seen = |colour| mentioned.binary_search(&colour).unwrap_or(mentioned.len()) as u8;
        let seen_as: Vec<u8> = (0..rules.stock.colours() as u8).map(seen).collect();
        let machine = recoloured(rules, &seen_as, &goals);
        let twin = views.iter().find(|view| view.space.machine == machine);
        views.push(View {
            space: twin.map_or_else(|| Arc::new(space(machine)), |twin| Arc::clone(&twin.space)),
            lens: Lens::Colours(seen_as),
        });
    }
    views
}

fn recoloured(rules: &Rules, seen_as: &[u8], goals: &[Pattern]) -> Machine {
    let see = |colour: u8| seen_as.get(usize::from(colour)).copied().unwrap_or(ANY);
    let stock = match &rules.stock {
        Stock::Dial(size) => Stock::Dial(*size),
        Stock::Counted(counts) => {
            let mut merged = vec![0; sorted_once(seen_as.to_vec()).len()];
            for (&seen, count) in seen_as.iter().zip(counts) {
                merged[usize::from(seen)] += count;
            }
            Stock::Counted(merged)
        }
    };
    let see_step = |step: &Step| {
        let guard = step.guard().map(|guard| Guard { value: see(guard.value), ..guard });
        Step::new(guard, step.changes().iter().copied())
    };
    let see_goal = |goal: &Pattern| goal.iter().copied().map(see).collect();
    Machine::new(
        vec![Factor { places: 0..rules.cells, stock }],
        rules.numbered_steps().map(|(number, step)| (number, see_step(step))),
        goals.iter().map(see_goal).collect(),
    )
}

/// One view for each set of pieces that the goals are made of.
fn by_pieces(rules: &Rules, space: impl Fn(Machine) -> Space) -> Vec<View> {
    let (blocks, anchor) = blocks_and_anchor(rules, &rules.steps());
    let steady = |step: &Step| {
        anchor.as_ref().map_or_else(|| step.clone(), |anchor| anchor.steady(rules, step))
    };
    let (moves, steps): (Vec<u8>, Vec<Step>) =
        rules.numbered_steps().map(|(number, step)| (number, steady(step))).unzip();
    let mut families: Vec<(Lens, Vec<Pattern>)> = Vec::new();
    for goal in rules.goals_in_every_grip() {
        if families.iter().all(|(lens, _)| lens.encode(rules, &goal).is_none()) {
            let piece = anchor.as_ref().and_then(|anchor| anchor.unique_piece(&goal));
            let anchor = anchor.clone().zip(piece);
            let held = anchor.as_ref().and_then(|(anchor, piece)| anchor.hold(rules, &goal, piece));
            let pieces = Pieces::new(&steps, &blocks, held.as_ref().unwrap_or(&goal));
            families.push((Lens::Pieces { anchor, pieces }, Vec::new()));
        }
        let mut encoded = families
            .iter_mut()
            .filter_map(|(lens, goals)| Some((lens.encode(rules, &goal)?, goals)));
        let (state, goals) = encoded.next().expect("a goal has its own pieces");
        goals.push(state);
    }
    let view = |(lens, goals)| {
        let Lens::Pieces { pieces, .. } = &lens else {
            unreachable!("every family is one of pieces");
        };
        let steps = moves
            .iter()
            .zip(&steps)
            .filter_map(|(&number, step)| Some((number, pieces.encode_step(step)?)));
        let space = Arc::new(space(Machine::new(pieces.factors(), steps, goals)));
        View { lens, space }
    };
    families.into_iter().map(view).collect()
}

fn blocks_and_anchor(rules: &Rules, steps: &[Step]) -> (Vec<Placement>, Option<Arc<Anchor>>) {
    if rules.blank.is_some() {
        return (Vec::new(), None);
    }
    let turns: Vec<Step> = rules.grips[1..].iter().map(|grip| grip.step()).collect();
    let blocks = pieces::blocks(rules.cells, steps, &turns);
    let anchor = (!turns.is_empty()).then(|| Anchor::find(rules, steps, &blocks));
    (blocks, anchor.flatten().map(Arc::new))
}
