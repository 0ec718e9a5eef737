//! Puzzles and scrambles in the notation of ksolve and twsearch.

use scramble_generator::definition::{Budget, Definition};
use scramble_generator::{Puzzle, suite};

use crate::{answer, case, generate};

const POCKET_CUBE: &str = include_str!("../../../cases/puzzles/pocket-cube.tws");

fn load(text: &str) -> Result<Definition, String> {
    Definition::load_tws("test", text.as_bytes(), Budget::default())
        .map_err(|error| error.to_string())
}

/// OEIS A079761.
#[test]
fn the_pocket_cube_has_its_published_census() {
    let census = [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644];
    assert_eq!(load(POCKET_CUBE).unwrap().census().unwrap(), census);
}

#[test]
fn every_way_to_write_a_move_or_a_scramble_means_the_same() {
    let head = "Name Ring\nSet A 3 4\nSet B 2 1\nSolved\nA\n1 2 7\nEnd\n";
    let old =
        load(&format!("{head}MoveAlias Z X\nMove X\nA\n2 3 1\n0 1 3\nEnd\nMove y\nB\n2 1\nEnd\n"))
            .unwrap();
    let new =
        load(&format!("{head}# From 0.\nMoveTransformation X\nA\n1 2 0\n1 3 0\nEnd\n")).unwrap();
    assert_eq!(old.rules().steps(), new.rules().steps());
    for scramble in [
        "Scramble one\nA\n2 7 1\n1 3 0\nB\n1 2\nEnd\n",
        "# A comment.\r\n\r\nScrambleState one\r\nA\r\n1 6 0\r\n1 3 0\r\nEnd\r\n# Another.",
        "ScrambleAlg one\nX' Z\ny X y\nEnd",
    ] {
        assert_eq!(answer(&old, scramble), "1 X'", "{scramble}");
        assert_eq!(
            old.print(&[case(&old, scramble)]),
            "Scramble case\nA\n2 7 1\n1 3 0\nB\n1 2\nEnd\n"
        );
    }
}

#[test]
fn equal_labels_and_open_twists_are_not_told_apart() {
    let text = "Set A 3 2\nSolved\nA\n1 1 2\n? ? 0\nEnd\nMove X\nA\n2 3 1\nEnd\nMove F\nA\n1 2 3\n1 0 0\nEnd\n";
    let definition = load(text).unwrap();
    assert_eq!(definition.census().unwrap().iter().sum::<u64>(), 6);
    let cases = generate(&definition, "1..3", 5, 0).unwrap().cases;
    assert_eq!(definition.parse(&definition.print(&cases)).unwrap(), cases);
    for test in suite::build(&definition, 0).unwrap().tests {
        scramble_solver::validate(&definition, test.input.as_bytes()).unwrap();
    }
}

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    let head = "Set A 3 2\nSolved\nEnd\n";
    for (rest, line, cause) in [
        ("Illegal A 1 2", 4, "`Illegal` is not supported"),
        ("ForbiddenPairs", 4, "`ForbiddenPairs` is not supported"),
        ("Set B 2 2", 4, "cannot follow the solved state"),
        ("Move X\nA\n1 1 2\nEnd", 6, "each slot once"),
        ("Move X\nA\n2 1\nEnd", 6, "has 3 slots"),
        ("Move X\nA\n2 1 3\n0 0 2\nEnd", 7, "a twist (0 to 1)"),
        ("Move X\nB\n2 1 3\nEnd", 5, "found `B`"),
        ("Move X\nA\n2 1 3\n", 7, "End"),
        ("MoveSequence Y X", 4, "`X` is no move"),
        ("", 1, "needs a `Set`"),
    ] {
        let error = load(&format!("{head}{rest}")).map(drop).unwrap_err();
        assert!(error.contains(cause) && error.starts_with(&format!("line {line},")), "{error}");
    }
    assert!(load("Set A 100 3").map(drop).unwrap_err().contains("at most 250"));
    let cube = load(POCKET_CUBE).unwrap();
    for (rows, cause) in [
        ("1 2 3 4 5 6 7\n1 0 0 0 0 0 0", "no moves solve it"),
        ("1 2 3 4 5 6 9", "slot 7"),
        ("1 1 3 4 5 6 7", "instead of 1"),
    ] {
        let error =
            cube.parse(&format!("Scramble x\nCORNERS\n{rows}\nEnd")).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
