//! Wrong solutions to vet. Most guess a limit, where none is safe.

use rayon::prelude::*;
use scramble_solver::vet::{
    Equations, MAX_LENGTH, Question, Runs, Solution, Step, Stock, answer_line, sets,
};

use super::searches;
use crate::mistake::Mistake;

type VetMistake = Mistake<Question, Solution>;

/// The letters that a program prints; `None` for NO SOLUTION.
type Letters = Option<String>;

const LENGTH_CAPS: [u32; 3] = [30, 100, 1000];

/// Public solutions also cap counts at 40, 50 and 100, but no legal question is known to need over 35.
const COUNT_CAPS: [u64; 3] = [9, 20, 32];
const HERD_CAP: u64 = 50;
const NODE_BUDGET: usize = 10_000;

pub fn all() -> Vec<VetMistake> {
    let mut mistakes = slips();
    mistakes.extend(misread_rules());
    mistakes.extend(false_shortcuts());
    mistakes.extend(guessed_limits());
    mistakes
}

fn model(
    name: impl Into<String>,
    explanation: impl Into<String>,
    letters: impl Fn(&Question, &Solution) -> Letters + Send + Sync + 'static,
) -> VetMistake {
    Mistake::over_file(name, explanation, move |questions, solutions| {
        let reply = |(question, solution): (&Question, &Solution)| {
            let letters = letters(question, solution);
            Some(answer_line(question.label().number, letters.as_deref()))
        };
        questions.par_iter().zip(solutions).map(reply).collect()
    })
}

/// A search that takes legal steps only, and so need not be run where there is no solution.
fn search(
    name: impl Into<String>,
    explanation: impl Into<String>,
    letters: impl Fn(&Question) -> Letters + Send + Sync + 'static,
) -> VetMistake {
    model(name, explanation, move |question, solution| {
        solution.length().and_then(|_| letters(question))
    })
}

fn slips() -> Vec<VetMistake> {
    vec![
        model(
            "start-is-goal-unsolvable",
            "the start is never compared with the goal, so equal herds get NO SOLUTION",
            |_, solution| solution.letters().filter(|letters| !letters.is_empty()),
        ),
        model(
            "start-is-goal-two-steps",
            "equal herds are answered with a step there and back",
            there_and_back,
        ),
        model(
            "letters-reversed",
            "the letters are printed from the goal back to the start",
            |_, solution| Some(solution.letters()?.chars().rev().collect()),
        ),
        Mistake::over_file(
            "own-numbers",
            "questions are counted from 1, not given the numbers in the input",
            |questions, solutions: &[Solution]| {
                let counted = sets(questions).flat_map(|set| 1..=set.len() as u32);
                let reply = |(number, solution): (u32, &Solution)| {
                    Some(answer_line(number, solution.letters().as_deref()))
                };
                counted.zip(solutions).map(reply).collect()
            },
        ),
    ]
}

fn there_and_back(question: &Question, solution: &Solution) -> Letters {
    if solution.length() != Some(0) {
        return solution.letters();
    }
    let machine = question.start().iter().position(|&count| count > 0)?;
    let steps = [Step::forward(machine), Step::backward(machine)];
    Some(steps.map(Step::letter).iter().collect())
}

fn misread_rules() -> Vec<VetMistake> {
    vec![
        model("forwards-only", "the machines are never run backwards", |question, _| {
            restricted(question, |runs| runs.backward == [0; 3])
        }),
        model(
            "borrowing",
            "a step is allowed if no count ends below zero, though its input is not there",
            |question, _| borrowing(question),
        ),
        model("negative-counts", "counts may go below zero on the way", |question, _| {
            in_debt(question)
        }),
    ]
}

/// A machine that gives its own species back seems to need none: as if one were lent throughout.
fn borrowing(question: &Question) -> Letters {
    let machines = question.machines();
    let [start, goal] = [question.start(), question.goal()]
        .map(|herd| [0, 1, 2].map(|species| herd[species] + machines[species][species].min(1)));
    let runs = Equations::new(machines).shortest(start, goal)?;
    is_printable(&runs).then(|| runs.letters(&machines, [start, goal]))
}

fn in_debt(question: &Question) -> Letters {
    let equations = Equations::new(question.machines());
    let runs = equations.shortest_where(question.start(), question.goal(), |_| true)?;
    if equations.can_order(&runs, question.start(), question.goal()) {
        return Some(runs.letters(&question.machines(), [question.start(), question.goal()]));
    }
    let counts = Step::ALL.into_iter().zip(runs.forward.into_iter().chain(runs.backward));
    let letters = counts.flat_map(|(step, times)| (0..times).map(move |_| step.letter()));
    is_printable(&runs).then(|| letters.collect())
}

/// Counts far past the statement's can ask for billions of letters, which no program would find.
fn is_printable(runs: &Runs) -> bool {
    runs.length() <= MAX_LENGTH
}

fn false_shortcuts() -> Vec<VetMistake> {
    vec![
        model(
            "one-way-machines",
            "no machine is run both forwards and backwards",
            |question, _| restricted(question, |runs| runs.machines_run_both_ways() == 0),
        ),
        model(
            "singular-unsolvable",
            "the linear system is solved by Cramer's rule, and a zero determinant means NO SOLUTION",
            |question, solution| {
                let is_regular = Equations::new(question.machines()).balance().rank() == 3;
                (solution.letters()).filter(|letters| is_regular || letters.is_empty())
            },
        ),
        search(
            "overestimate",
            "the heuristic of A* overestimates, adding up the gaps of all three species",
            searches::overestimating,
        ),
    ]
}

/// The shortest legal sequence among those whose runs are `allowed`.
fn restricted(question: &Question, allowed: impl Fn(&Runs) -> bool) -> Letters {
    let (machines, start, goal) = (question.machines(), question.start(), question.goal());
    let equations = Equations::new(machines);
    let runs = equations.shortest_where(start, goal, |runs| {
        allowed(runs) && equations.can_order(runs, start, goal)
    })?;
    is_printable(&runs).then(|| runs.letters(&machines, [start, goal]))
}

fn guessed_limits() -> Vec<VetMistake> {
    let length_cap = |cap: u32| {
        model(
            format!("length-cap-{cap}"),
            format!("the search stops at {cap} steps"),
            move |_, solution| {
                solution.length().filter(|&length| length <= cap).and_then(|_| solution.letters())
            },
        )
    };
    let count_cap = |cap: u64| {
        search(
            format!("count-cap-{cap}"),
            format!("the search skips herds with more than {cap} of a species"),
            move |question| searches::with_counts_up_to(cap, question),
        )
    };
    let is_small = |herd: Stock| herd.iter().sum::<u64>() <= HERD_CAP;
    let mut mistakes = Vec::from(LENGTH_CAPS.map(length_cap));
    mistakes.extend(COUNT_CAPS.map(count_cap));
    mistakes.push(search(
        format!("herd-cap-{HERD_CAP}"),
        format!("the search skips herds of more than {HERD_CAP} animals in all"),
        move |question| searches::shortest_among(question, is_small),
    ));
    mistakes.push(search(
        "node-budget",
        format!("breadth-first search gives up after {NODE_BUDGET} herds"),
        |question| searches::breadth_first(question, NODE_BUDGET, |_| true),
    ));
    mistakes
}
