use std::collections::HashSet;
use std::hash::Hash;

use scramble_generator::mistake::Reply;
use scramble_generator::shrink::{Descent, Probe, minimise, simpler_inputs};
use scramble_generator::witness::exposes;
use scramble_generator::{Depths, Puzzle, Request, Scrambler};

pub fn at_depths<P: Scrambler>(puzzle: &P, depths: &str, count: usize, seed: u64) -> Vec<P::Case> {
    let request = Request {
        depths: Some(depths.parse::<Depths>().unwrap()),
        count,
        seed,
        ..Request::default()
    };
    request.fulfil(puzzle).unwrap().cases
}

pub fn shaped<P: Scrambler>(
    puzzle: &P,
    shape: &str,
    size: Option<usize>,
    count: usize,
) -> Vec<P::Case> {
    let request =
        Request { shape: Some(shape.to_owned()), size, count, seed: 1, ..Request::default() };
    request.fulfil(puzzle).unwrap().cases
}

pub fn solutions<P: Puzzle>(puzzle: &P, cases: &[P::Case]) -> Vec<P::Solution> {
    let solved = puzzle.solve_all(cases).into_iter();
    solved.map(Result::unwrap).collect()
}

/// What `validate` says of an input that is not legal.
pub fn complaint(puzzle: &impl Puzzle, input: &str) -> String {
    let refused = scramble_solver::validate(puzzle, input.as_bytes());
    refused.unwrap_err().to_string()
}

/// What a program with the named mistake prints.
pub fn replies<P: Scrambler>(puzzle: &P, name: &str, cases: &[P::Case]) -> Vec<Reply> {
    let mistake = puzzle.mistakes().into_iter().find(|m| m.name == name);
    mistake.unwrap().replies(cases, &solutions(puzzle, cases))
}

/// Shrinks an input on which the named mistake fails; also gives how many runs that took.
pub fn shrunk<P: Scrambler>(puzzle: &P, name: &str, cases: Vec<P::Case>) -> (Vec<P::Case>, u32) {
    let mistakes = puzzle.mistakes();
    let mistake = mistakes.iter().find(|m| m.name == name).unwrap();
    let fails = |cases: &[P::Case]| exposes(puzzle, mistake, cases, &solutions(puzzle, cases));
    assert!(fails(&cases), "{name} passes the input to be shrunk");
    let mut runs = 0;
    let tree = Descent::new(cases, |cases| simpler_inputs(puzzle, cases));
    let least = minimise(tree, |cases| {
        runs += 1;
        if fails(cases) { Probe::Fails } else { Probe::Passes }
    });
    (least, runs)
}

/// Fails if the counts are too uneven to have been drawn uniformly: Pearson's statistic must lie
/// within five standard deviations of its mean.
pub fn assert_uniform(counts: impl IntoIterator<Item = u32>, outcomes: usize) {
    let counts: Vec<f64> = counts.into_iter().map(f64::from).collect();
    assert_eq!(counts.len(), outcomes);
    let expected = counts.iter().sum::<f64>() / outcomes as f64;
    let squares = counts.iter().map(|count| (count - expected).powi(2));
    let (statistic, freedom) = (squares.sum::<f64>() / expected, outcomes as f64 - 1.0);
    assert!(statistic < freedom + 5.0 * (2.0 * freedom).sqrt(), "{counts:?}");
}

/// A plain breadth-first search from the goals.
pub fn naive_layers<State: Clone + Eq + Hash>(
    goals: HashSet<State>,
    deepest: usize,
    neighbours: impl Fn(&State) -> Vec<State>,
) -> Vec<HashSet<State>> {
    let mut seen = goals.clone();
    let mut layers = vec![goals];
    for depth in 0..deepest {
        let next = layers[depth].iter().flat_map(&neighbours);
        let fresh = next.filter(|state| seen.insert(state.clone()));
        layers.push(fresh.collect());
    }
    layers
}
