//! A faulty definition or input gets its place, the cause and the fix.

use scramble_generator::definition::{Budget, Definition};
use scramble_generator::{Puzzle, Scrambler};

use crate::{answer, load, sliding};

const RING: &str = r#"cells = "A B C D"
goal = "1 2 2 3"

[moves]
X = "(A B C D)"
Y = "(A B)"
"#;

fn complaint(text: &str) -> String {
    match Definition::load("test", text.as_bytes(), Budget::default()) {
        Ok(_) => panic!("this loads:\n{text}"),
        Err(error) => error.to_string(),
    }
}

/// Each row: what to replace in `RING`, by what, and parts of the complaint.
fn assert_complaints(rows: &[(&str, &str, &[&str])]) {
    for (old, new, parts) in rows {
        let text = if old.is_empty() { format!("{RING}{new}") } else { RING.replacen(old, new, 1) };
        let complaint = complaint(&text);
        assert!(parts.iter().all(|part| complaint.contains(part)), "{new}: {complaint}");
    }
}

#[test]
fn keys_are_checked() {
    assert_complaints(&[
        ("goal", "gaol", &["line 2, column 1", "did you mean `goal`?"]),
        ("goal", "colors = 1\ngoal", &["did you mean `colours`?"]),
        ("goal", "cap = 1\ngoal", &["it belongs under [output]"]),
        ("", "blank = \"1\"", &["line 7", "it belongs above the first [table]"]),
        ("", "[output]\nanswr = \"\"", &["line 8", "did you mean `answer`?"]),
        ("", "Z = { cycle = \"(A B)\" }", &["line 7, column 7", "did you mean `cycles`?"]),
        ("goal = \"1 2 2 3\"", "", &["`goal` is missing"]),
        ("goal", "start = \"1 2 2 3\"\ngoal", &["not both"]),
        ("goal", "format = 2\nnovelty = 1\ngoal", &["line 2", "format 2", "newer"]),
        ("goal", "time_limit = \"2s\"\ngoal", &["a number of seconds"]),
        ("goal", "time_limit = nan\ngoal", &["a number of seconds"]),
        ("goal", "title = \"\\u001b[2J\"\ngoal", &["<ESC> cannot be shown"]),
        ("\"A B C D\"", "\"A B C D", &["line 1", "not valid TOML"]),
    ]);
}

#[test]
fn rules_are_checked() {
    assert_complaints(&[
        ("A B C D", "A B C A", &["line 1, column 16", "`A` names two cells"]),
        ("1 2 2 3", "1 2 3", &["line 2", "3 colours for 4 cells"]),
        ("1 2 2 3", "1 ? ? 3", &["`colours = {"]),
        ("\"1 2 2 3\"", "[\"1223\", \"1233\"]", &["2 of `3` and the puzzle only 1"]),
        ("goal", "colours = { 1 = 1, 2 = 2 }\ngoal", &["add up to 3"]),
        ("(A B)", "(A E)", &["line 6, column 9", "`E` is not a cell", "A B C D"]),
        ("(A B)", "(AB)", &["put spaces between"]),
        ("(A B)", "(A B)(B C)", &["`B` is named twice"]),
        ("(A B)", "A B", &["expected cycles"]),
        ("", "Z = { add = \"A\" }", &["add `dial"]),
        ("", "Z = { slide = \"up\" }", &["no blank"]),
        ("", "Z = { cycles = \"(C D)\", inverse = \"X\" }", &["`X` names two moves"]),
        ("", "Z = { cycles = \"(C D)\", powers = [\"Z2\"] }", &["`Z2` changes nothing"]),
        ("goal", "blank = \"2\"\ngoal", &["2 cells have this colour"]),
        ("goal", "blank = \"1\"\ngoal", &["no move slides"]),
        ("goal", "blank = \"1\"\nedges = \"A-B C\"\ngoal", &["`C` is not an edge"]),
        (
            "goal",
            "rotations = [\"(A B C D)\"]\ngoal",
            &["line 2", "move `Y`", "add the missing move"],
        ),
    ]);
}

#[test]
fn the_judges_text_is_checked() {
    assert_complaints(&[
        ("", "[input]\npicture = \"# # #\"", &["line 8", "3 cells of 4"]),
        ("", "[input]\npicture = \"{A}{A}{B}{C}\"", &["`D` is left out"]),
        ("", "[input]\ncases = \"countd\"", &["did you mean `counted`?"]),
        ("", "[input]\ncases = \"counted\"", &["line 7", "`max_cases` is missing"]),
        ("", "[input]\nend = \"0\"", &["to-end"]),
        (
            "",
            "[input]\ncases = \"to-end\"\nmax_cases = 1\nend = \"2 2 1 3\"",
            &["could as well be a case"],
        ),
        ("", "[input]\ngives = \"target\"", &["rename `goal` to `start`"]),
        ("1 2 2 3\"", "1 2 2 13\"\ninput.picture = \"####\"", &["run together"]),
        ("", "[output]\nanswer = \"{lenght}\"", &["did you mean `length`?"]),
        ("", "[output]\nanswer = \"{length\"", &["no partner"]),
        ("", "[output]\nanswer = \"{cell:A}\"", &["depends on the solution"]),
        ("", "[output]\nanswer = \"({moves})\"", &["between spaces"]),
        (
            "",
            "XY = \"(C D)\"\n[output]\nanswer = \"{moves}\"\nseparator = \"\"",
            &["`XY` cannot be told from `X`"],
        ),
        ("", "[output]\nunsolvable = \"{length}\"", &["only `{case}`"]),
        ("", "[output]\ncap = 3", &["add `past_cap"]),
    ]);
}

#[test]
fn size_and_nesting_are_limited() {
    let cells: String = (0..251).map(|cell| format!("c{cell} ")).collect();
    assert!(complaint(&RING.replace("A B C D\"", &format!("{cells}\""))).contains("at most 250"));
    assert!(complaint(&" ".repeat(Definition::MAX_BYTES + 1)).contains("at most 1 MiB"));
    for nested in
        [format!("goal = {}", "[".repeat(100_000)), format!("{}a = 1", "a.".repeat(100_000))]
    {
        assert!(complaint(&nested).contains("not valid TOML"));
    }
    let moves: String = (0..251).map(|number| format!("m{number} = \"(A B)\"\n")).collect();
    assert!(complaint(&format!("{RING}{moves}")).contains("250 moves"));
    assert!(
        complaint(&format!("any_colours = true\n{}", sliding(5, 5, ""))).contains("5040 goals")
    );
}

#[test]
fn a_definition_loads_however_it_was_saved() {
    let text = format!("format = 1\n{RING}").replace("\"A B C D\"", "\"\"\"\nA B\nC D\n\"\"\"");
    let crlf = text.replace('\n', "\r\n");
    let utf16: Vec<u8> =
        format!("\u{feff}{crlf}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let pasted = format!("\u{feff}{}\u{1a}", text.replace(' ', "\u{a0}"));
    for bytes in [crlf.as_bytes(), &utf16, pasted.as_bytes()] {
        let definition = Definition::load("test", bytes, Budget::default()).unwrap();
        assert_eq!(definition.print(&definition.edge_cases()[..1]), "1 2\n2 3\n");
        assert_eq!(answer(&definition, "2 2 3 1"), "1");
    }
}

#[test]
fn inputs_are_read_leniently_and_validated_strictly() {
    let definition = load(&sliding(
        2,
        2,
        "[input]\npicture = \"[#,#|#,#]\"\ncases = \"to-end\"\nend = \"END\"\nmax_cases = 2\nmax_depth = 2",
    ));
    let fault = |input: &str| {
        scramble_solver::validate(&definition, input.as_bytes()).unwrap_err().to_string()
    };
    assert_eq!(
        scramble_solver::validate(&definition, b"[1,2|3,x]\n[1,2|x,3]\nEND\n").unwrap().len(),
        2
    );
    for (input, is_readable, expected) in [
        ("[1, 2|3,x]\nEND\n", true, "line 1, column 4: a space too many"),
        ("[1,2|3,x]\n", true, "line 2, column 1: the line should be `END`"),
        ("END\n", true, "there is no position"),
        ("[1,2|3,x]\n[1,2|3,x]\n[1,2|3,x]\nEND\n", true, "line 3, column 1: this is position 3"),
        ("[x,3|2,1]\nEND\n", true, "more than the 2 moves"),
        ("[2,1|3,x]\nEND\n", false, "position 1: no moves solve it"),
        ("[1,1|3,x]\nEND\n", false, "2 of `1` instead of 1, and 0 of `2` instead of 1"),
        (
            "[1,2|4,x]\nEND\n",
            false,
            "column 6: position 1: expected the colour of cell r1c0 (one of 1 2 3 x), found `4`",
        ),
        ("[1,2,3,x]\nEND\n", false, "expected `|`, found `,`"),
    ] {
        assert!(fault(input).contains(expected), "{}", fault(input));
        assert_eq!(definition.parse(input).is_ok(), is_readable, "{input}");
    }
}

#[test]
fn a_piece_that_cannot_exist_is_named() {
    let dominoes = load(
        "cells = \"A B C D E F\"\ngoal = \"123456\"\nmoves = { X = \"(A C)(B D)\", Y = \"(C F)(D E)\" }",
    );
    let error = dominoes.parse("1 2 3 5 4 6").unwrap_err().to_string();
    assert!(error.contains("the piece at C/D shows 3/5"), "{error}");
}

#[test]
fn a_sample_that_contradicts_the_rules_stops_the_suite() {
    let definition = load(&format!("{RING}[sample]\ninput = \"2 2 3 1\"\noutput = \"3\""));
    let error = definition.plan(1).unwrap_err().to_string();
    assert!(error.contains("line 8") && error.contains("the rules give `1`"), "{error}");
}

#[test]
fn an_indented_picture_is_not_misread_as_a_grid() {
    let cross = |gap| {
        format!(
            "cells = '''\n{gap} A\nB C D\n{gap} E'''\ngoal = '12x34'\nblank = 'x'\nmoves.u.slide = 'up'\n"
        )
    };
    assert!(complaint(&cross(' ')).contains("`A` is drawn in line with `C`"));
    load(&cross('.'));
}

#[test]
fn a_rotation_that_fits_only_forwards_is_refused_as_such() {
    let text = "cells = 'A B X'\ngoal = '123'\nrotations = ['(A B)']\nmoves = { a = '(A X)', b = '(A B X)' }";
    assert!(complaint(text).contains("undoing `a`"), "{}", complaint(text));
}
