//! A solution and an interactor, and what the interactor has seen when it rules.

use std::time::Duration;

use scramble_runner::{Ending, Interaction};

use crate::require;
use crate::support::*;

/// Plays a solution in one manner against an interactor in another, and checks how both end.
#[track_caller]
fn play(manners: [&str; 2], milliseconds: u64, endings: [Ending; 2]) -> Vec<Interaction> {
    let mut bench = Bench::new().limited(milliseconds, 64);
    let player = bench.build(&fixture("interaction/player.c"));
    let jury = bench.build(&fixture("interaction/jury.c"));
    let (solution, mut interactor) =
        (bench.job(&player, &manners[..1]), bench.job(&jury, &manners[1..]));
    if manners[1] == "think" {
        interactor.limits.time = Duration::from_secs(10);
    }
    let played = (0..repeats()).map(|_| bench.worker.interact(&solution, &interactor).unwrap());
    let played: Vec<Interaction> = played.collect();
    for game in &played {
        assert_eq!([game.solution.ending, game.interactor.ending], endings, "{manners:?}");
    }
    played
}

const WON: [Ending; 2] = [Ending::Exited(0), Ending::Exited(42)];

#[test]
fn both_sides_are_heard_in_the_transcript() {
    require!("gcc");
    for game in play(["fair", "fair"], 2000, WON) {
        assert_eq!(game.transcript, "<21\n>42\n");
    }
}

#[test]
fn a_long_exchange_has_a_short_transcript() {
    require!("gcc");
    for game in play(["fair", "long"], 5000, WON) {
        assert!(game.transcript.len() < 40_000 && game.transcript.ends_with("<21\n>42\n"));
        assert_has(game.transcript, "left out");
    }
}

#[test]
fn a_solution_may_read_to_the_end_before_it_answers() {
    require!("gcc");
    play(["unflushed", "close"], 2000, WON);
}

#[test]
fn a_slow_interactor_does_not_use_up_the_solution_s_time() {
    require!("gcc");
    for game in play(["fair", "think"], 100, WON) {
        assert!(game.solution.wall > game.solution.limits.wall());
    }
}

#[test]
fn forgetting_to_flush_is_the_solution_s_fault() {
    require!("gcc");
    for game in play(["unflushed", "fair"], 100, [Ending::WallLimit, Ending::Exited(43)]) {
        assert!(game.interactor_saw_end);
    }
}

#[test]
fn a_crash_comes_before_the_rejection_that_it_causes() {
    require!("gcc");
    for game in play(["crash", "fair"], 2000, [Ending::Signalled(6), Ending::Exited(43)]) {
        assert!(game.interactor_saw_end);
    }
}

#[test]
fn a_rejection_comes_before_the_crash_that_it_causes() {
    require!("gcc");
    let mut bench = Bench::new();
    let player = bench.build(&fixture("interaction/player.c"));
    let jury = bench.build(&fixture("interaction/jury.c"));
    let (solution, interactor) = (bench.job(&player, &["fair"]), bench.job(&jury, &["reject"]));
    for _ in 0..20 * repeats() {
        let game = bench.worker.interact(&solution, &interactor).unwrap();
        assert!(!game.interactor_saw_end);
    }
}

#[test]
fn a_rejected_solution_is_not_waited_for() {
    require!("gcc");
    play(["sleep", "reject"], 20_000, [Ending::Stopped, Ending::Exited(43)]);
}

#[test]
fn an_accepted_solution_must_still_stop_talking() {
    require!("gcc");
    play(["babble", "fair"], 5000, [Ending::OutputLimit, Ending::Exited(42)]);
}

#[test]
fn an_interactor_that_hangs_is_stopped_too() {
    require!("gcc");
    play(["fair", "hang"], 100, [Ending::WallLimit, Ending::WallLimit]);
}
