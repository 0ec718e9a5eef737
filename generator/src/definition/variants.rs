//! The rules with one thing misread.

use std::sync::Arc;

use scramble_solver::definition::{Definition, Gives, Grip, Move, Rules, Step};

pub struct Variant {
    pub name: &'static str,
    pub explanation: String,
    pub rules: Rules,
}

/// Some may come to the same as the true rules.
pub fn variants(definition: &Definition) -> Vec<Variant> {
    let rules = definition.rules();
    let last = rules.moves.last().map_or("", |one| &one.name);
    let all = [
        ("move-missing", format!("move {last} is never tried"), without_last_move(definition)),
        ("inverses-assumed", "moves are also made backwards".to_owned(), with_inverses(rules)),
        (
            "moves-reversed",
            "every move runs the wrong way, as when start and goal are exchanged".to_owned(),
            reversed(rules),
        ),
        ("one-goal", "only one of the goals is looked for".to_owned(), first_goal_only(rules)),
        ("one-grip", "the goal is looked for in one grip only".to_owned(), one_grip(rules)),
        (
            "rows-wrap",
            "the blank runs off the end of a row into the next".to_owned(),
            wrapping_rows(definition),
        ),
        (
            "other-order",
            "moves are tried in another order, so ties are broken wrongly".to_owned(),
            other_order(definition),
        ),
    ];
    let variant = |(name, explanation, rules): (_, _, Option<Rules>)| {
        Some(Variant { name, explanation, rules: rules? })
    };
    all.into_iter().filter_map(variant).collect()
}

fn with_moves(rules: &Rules, moves: impl IntoIterator<Item = Move>) -> Rules {
    Rules { moves: moves.into_iter().collect(), ..rules.clone() }
}

/// For moves that no longer fit the rotations: every grip of a goal becomes a goal of its own.
fn with_asymmetric_moves(definition: &Definition, moves: Vec<Move>) -> Option<Rules> {
    let rules = definition.rules();
    let has_fixed_goals = definition.input().gives == Gives::Start;
    (has_fixed_goals || rules.grips.len() == 1).then(|| Rules {
        moves: moves.into(),
        grips: unturned(rules),
        ..rules.with_goals(rules.goals_in_every_grip())
    })
}

fn unturned(rules: &Rules) -> Arc<[Grip]> {
    Arc::new([Grip::unturned(rules.cells)])
}

fn without_last_move(definition: &Definition) -> Option<Rules> {
    let (_, others) = definition.rules().moves.split_last()?;
    with_asymmetric_moves(definition, others.to_vec()).filter(|_| !others.is_empty())
}

/// Whether some moves have no inverse among the others, and each could have one.
fn has_one_way_moves(rules: &Rules) -> bool {
    let can_be_undone = |one: &Move| {
        let ends: Vec<_> = one.steps.iter().map(|step| step.inverse().guard()).collect();
        (1..ends.len()).all(|index| !ends[..index].contains(&ends[index]))
    };
    rules.steps() != rules.reversed().steps() && rules.moves.iter().all(can_be_undone)
}

fn with_inverses(rules: &Rules) -> Option<Rules> {
    let moves = [rules.moves.clone(), rules.reversed().moves].concat();
    (has_one_way_moves(rules) && moves.len() <= usize::from(u8::MAX))
        .then(|| with_moves(rules, moves))
}

fn reversed(rules: &Rules) -> Option<Rules> {
    has_one_way_moves(rules).then(|| rules.reversed())
}

fn first_goal_only(rules: &Rules) -> Option<Rules> {
    (rules.goals.len() > 1).then(|| rules.with_goals(rules.goals[..1].to_vec()))
}

fn one_grip(rules: &Rules) -> Option<Rules> {
    (rules.grips.len() > 1).then(|| Rules { grips: unturned(rules), ..rules.clone() })
}

fn other_order(definition: &Definition) -> Option<Rules> {
    let (rules, output) = (definition.rules(), definition.output());
    (output.shows_moves() && !output.has_many_answers())
        .then(|| with_moves(rules, rules.moves.iter().rev().cloned()))
}

/// Slides that add a fixed number to the blank's index, and check only that it stays on the board.
fn wrapping_rows(definition: &Definition) -> Option<Rules> {
    let rules = definition.rules();
    let blank = rules.blank?;
    let stride_of = |step: &Step| {
        step.guard().map(|guard| i16::from(step.destination(guard.at)) - i16::from(guard.at))
    };
    let wrapping = |one: &Move| {
        let stride = stride_of(&one.steps[0])?;
        let is_regular =
            one.steps.len() > 1 && one.steps.iter().all(|step| stride_of(step) == Some(stride));
        let on_board = 0..rules.cells as i16;
        let sources = on_board.clone().filter(|from| on_board.contains(&(from + stride)));
        is_regular.then(|| Move {
            name: one.name.clone(),
            steps: sources
                .map(|from| Step::slide(blank, from as u8, (from + stride) as u8))
                .collect(),
        })
    };
    with_asymmetric_moves(definition, rules.moves.iter().map(wrapping).collect::<Option<_>>()?)
}
