use proptest::array::uniform3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use scramble_solver::Puzzle;
use scramble_solver::vet::{
    Balance, Equations, Herd, LONGEST_DETOUR, LONGEST_LEGAL, Machines, Question, Rules, Vet,
};

use crate::{naive, question};

fn herds_up_to(largest: u32) -> impl Iterator<Item = Herd> + Clone {
    let base = largest + 1;
    (0..base.pow(3)).map(move |rank| [rank / base / base, rank / base % base, rank % base])
}

fn machines_up_to(largest: u32) -> impl Iterator<Item = Machines> {
    let given = move || herds_up_to(largest).skip(1);
    given().flat_map(move |first| {
        given().flat_map(move |second| given().map(move |third| [first, second, third]))
    })
}

/// Renaming the species turns every set of machines into one of these.
fn has_sorted_diagonal(machines: &Machines) -> bool {
    (0..3).map(|own| machines[own][own]).is_sorted()
}

/// The solver's length, once its letters have been replayed.
fn verified_length(question: &Question) -> Option<u32> {
    let solution = Vet.solve(question).unwrap();
    if let Some(letters) = solution.letters() {
        assert_eq!(question.verify(&letters), Ok(()), "{question:?}");
        assert_eq!(solution.length(), Some(letters.len() as u32));
    }
    solution.length()
}

/// Search confirms each length within its radius, and that the others lie outside it; completion
/// confirms which goals can be reached at all.
fn compare(machines: Machines, start: Herd, largest_goal: u32, radius: u32) {
    let distances = naive::distances(machines, start, radius);
    let rules = Rules::complete(&machines).unwrap();
    let least = rules.least(start);
    for goal in herds_up_to(largest_goal) {
        let question = Question::new(machines, start, goal).unwrap();
        let length = verified_length(&question);
        let within_radius = length.filter(|&length| length <= radius);
        assert_eq!(within_radius, distances.get(&goal).copied(), "{question:?}");
        assert_eq!(length.is_some(), rules.least(goal) == least, "{question:?}");
    }
}

#[test]
fn all_machines_with_counts_to_1_agree_with_search_and_completion() {
    for machines in machines_up_to(1) {
        herds_up_to(2).for_each(|start| compare(machines, start, 3, 12));
    }
}

#[test]
fn all_machines_with_counts_to_2_agree_with_search_and_completion() {
    for machines in machines_up_to(2).filter(has_sorted_diagonal) {
        herds_up_to(1).for_each(|start| compare(machines, start, 2, 7));
    }
}

#[test]
fn all_machines_of_rank_0_and_1_agree_with_search_and_completion() {
    let of_low_rank = machines_up_to(4).filter(|machines| Balance::new(machines).rank() < 2);
    let mut counts = [0; 2];
    for machines in of_low_rank {
        counts[Balance::new(&machines).rank()] += 1;
        herds_up_to(1).for_each(|start| compare(machines, start, 4, 12));
    }
    assert!(counts[0] == 1 && counts[1] > 500, "{counts:?}");
}

fn sparse_herd() -> impl Strategy<Value = Herd> {
    uniform3(prop_oneof![1 => Just(0), 2 => 0..=9_u32])
}

fn machines() -> impl Strategy<Value = Machines> {
    uniform3(sparse_herd().prop_filter("a machine gives something", |&given| given != [0; 3]))
}

fn machines_of_rank_2() -> impl Strategy<Value = Machines> {
    machines().prop_filter("singular", |machines| Balance::new(machines).rank() == 2)
}

/// Each machine adds a multiple of one species, or gives back just what it took.
fn machines_of_rank_1() -> impl Strategy<Value = Machines> {
    (0..3_usize, uniform3(0..=8_u32)).prop_map(|(species, added)| {
        let mut machines = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
        (0..3).for_each(|machine| machines[machine][species] += added[machine]);
        machines
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_local_rejects: u32::MAX,
        ..ProptestConfig::default()
    })]

    #[test]
    fn machines_with_counts_to_9_agree_with_search_and_completion(
        machines in prop_oneof![machines(), machines_of_rank_2(), machines_of_rank_1()],
        start in sparse_herd(),
    ) {
        compare(machines, start, 9, 20);
    }

    #[test]
    fn the_bound_on_runs_holds(machines in prop_oneof![machines(), machines_of_rank_2()]) {
        let balance = Balance::new(&machines);
        let most = balance.most_runs(9);
        for herd in herds_up_to(6) {
            balance.each_candidate(herd.map(|count| 3 * i64::from(count) - 9), |uses| {
                assert!(uses.map(i64::unsigned_abs).iter().sum::<u64>() <= most);
            });
        }
    }
}

#[test]
fn questions_that_public_solutions_get_wrong() {
    let table = [
        ([[1, 0, 2], [1, 2, 0], [2, 2, 2], [0, 2, 3], [0, 2, 2]], 3),
        ([[0, 9, 0], [0, 0, 1], [0, 0, 2], [2, 0, 0], [0, 0, 1]], 37),
        ([[0, 9, 0], [0, 0, 9], [0, 0, 2], [9, 0, 0], [0, 0, 1]], 818),
    ];
    for (herds, length) in table {
        assert_eq!(verified_length(&question(herds)), Some(length));
    }
}

/// Singular machines need no trying. A best solution lies within one kernel vector (three entries of
/// at most 90) of one that leaves a machine out (at most 4 × 9 × 9 runs), so it has at most 600 steps.
#[test]
#[ignore = "tries all legal machines, which takes a minute"]
fn no_legal_question_is_longer_than_the_longest_known() {
    let mut longest = 0;
    for machines in machines_up_to(9).filter(has_sorted_diagonal) {
        let equations = Equations::new(machines);
        let balance = equations.balance();
        if balance.rank() == 3 && balance.most_runs(9) + LONGEST_DETOUR >= LONGEST_LEGAL.into() {
            for start in herds_up_to(9) {
                let found = herds_up_to(9).filter_map(|goal| equations.shortest(start, goal));
                longest = found.map(|runs| runs.length()).fold(longest, u64::max);
            }
        }
    }
    assert_eq!(longest, LONGEST_LEGAL.into());
}

#[test]
fn counts_past_the_statement_are_solved_until_the_sequence_is_too_long_to_write() {
    let chain =
        |count| question([[0, count, 0], [0, 0, count], [0, 0, 2], [count, 0, 0], [0, 0, 1]]);
    assert_eq!(verified_length(&chain(99)), Some(99 + 99 * 99 + 99 * 99 * 99 - 1));
    assert_eq!(
        Vet.solve(&chain(1000)).unwrap_err().to_string(),
        "the shortest sequence has 1001000999 steps, and at most 1000000 are written out; \
         use smaller counts"
    );
    let singular = [[1000, 0, 0], [999, 1, 0], [998, 0, 1], [0, 1, 1], [1, 1, 1]];
    assert_eq!(verified_length(&question(singular)), Some(2));
}

#[test]
fn a_question_needs_machines_that_give_something_and_bounded_counts() {
    let machines = [[1, 0, 0]; 3];
    assert!(Question::new(machines, [0; 3], [1000; 3]).is_some());
    assert!(Question::new(machines, [0; 3], [1001; 3]).is_none());
    assert!(Question::new([[1, 0, 0], [0; 3], [1, 0, 0]], [0; 3], [0; 3]).is_none());
}
