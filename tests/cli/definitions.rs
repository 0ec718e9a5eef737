//! The definitions in `cases/puzzles`, against published figures and the built-in solvers.

use std::fs;

use scramble_generator::Puzzle;
use scramble_generator::definition::{Budget, Definition};

use crate::support::{Desk, in_repository};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.copy("cases/puzzles", ".");
    desk
}

fn census(desk: &Desk, name: &str) -> Vec<u64> {
    let said = desk.run(&format!("census {name}.toml")).exits(0);
    let count = |line: &str| line.split_once(' ').unwrap().1.parse().unwrap();
    said.stdout.lines().map(count).collect()
}

#[test]
fn censuses_equal_the_published_tables() {
    // OEIS A089473, A079761, A079762 and A079744.
    let published = [
        (
            "eight",
            "1 2 4 8 16 20 39 62 116 152 286 396 748 1024 1893 2512 4485 5638 9529 10878 16993 17110 \
                   23952 20224 24047 15578 14560 6274 3910 760 221 2",
        ),
        ("pocket-cube", "1 9 54 321 1847 9992 50136 227536 870072 1887748 623800 2644"),
        (
            "cube-to-cube",
            "1 6 27 120 534 2256 8969 33058 114149 360508 930588 1350852 782536 90280 276",
        ),
        ("pyraminx", "1 8 48 288 1728 9896 51808 220111 480467 166276 2457 32"),
    ];
    let desk = desk();
    for (name, table) in published {
        let table: Vec<u64> = table.split(' ').map(|count| count.parse().unwrap()).collect();
        assert_eq!(census(&desk, name), table, "{name}");
    }
    for (name, positions, farthest) in
        [("magic-squares", 40_320, 22), ("swap-game", 362_880, 16), ("clocks", 262_144, 27)]
    {
        let census = census(&desk, name);
        assert_eq!((census.iter().sum::<u64>(), census.len() - 1), (positions, farthest), "{name}");
    }
}

#[test]
fn every_sample_is_reproduced_or_said_to_be_missing() {
    let desk = desk();
    for entry in fs::read_dir(in_repository("cases/puzzles")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".tws") {
            continue;
        }
        let text = desk.read(&name);
        let definition = Definition::load(&name, text.as_bytes(), Budget::default()).unwrap();
        let Some(sample) = definition.sample_text() else {
            assert!(text.contains("has no sample") || text.contains("has none"), "{name}");
            continue;
        };
        let output = sample.output.as_ref().unwrap();
        desk.write("in", format!("{}\n", sample.input.trim_end())).write("out", output);
        desk.run(&format!("validate {name} in")).exits(0);
        desk.run(&format!("diff {name} in out")).exits(0);
        if !definition.info().many_answers {
            assert_eq!(
                desk.run(&format!("solve {name} in")).stdout,
                format!("{}\n", output.trim_end()),
                "{name}"
            );
        }
    }
}

#[test]
fn the_built_in_puzzles_agree_with_their_definitions() {
    let desk = desk();
    for (name, makers) in [
        ("kostka", [("", "0..10"), (".toml", "0..5")]),
        ("knights", [("", "0..18"), (".toml", "0..12")]),
    ] {
        for (suffix, depths) in makers {
            let made = desk
                .run(&format!("gen {name}{suffix} --depth {depths} --count 60 --seed 1"))
                .exits(0);
            let solve =
                |suffix| desk.feed(&format!("solve {name}{suffix}"), &made.stdout).exits(0).stdout;
            assert_eq!(solve(".toml"), solve(""), "{}", made.stdout);
        }
    }
}

#[test]
fn seeds_hold() {
    let desk = desk();
    let generate = |arguments: &str| {
        format!("{arguments}\n{}", desk.run(&format!("gen {arguments} --seed 1")).exits(0).stdout)
    };
    let requests = [
        "pocket-cube.toml --depth 6 --count 2",
        "cube-to-cube.toml --depth 5",
        "rubiks-cube.toml --depth 7",
        "magic-squares.toml",
        "flip-game.toml --depth max",
        "eight.toml --shape unsolvable",
        "rotation-game.toml --count 6",
    ];
    assert_eq!(requests.map(generate).concat(), include_str!("definition-seeds.txt"));
}

#[test]
fn the_rotation_game_is_generated_and_solved_without_its_full_table() {
    let desk = desk();
    let made = desk
        .run("gen rotation-game.toml --depth 10 --count 20 --seed 1")
        .exits(0)
        .complains("not uniform");
    let solved = desk.feed("solve rotation-game.toml --table-memory 4M", &made.stdout).exits(0);
    let lengths: Vec<usize> = solved.stdout.lines().step_by(2).map(str::len).collect();
    assert_eq!(lengths, [10; 20]);
    desk.run("census rotation-game.toml --table-memory 4M").complains("within 4 MiB");
}

#[test]
fn a_cube_of_any_colour_scheme_is_read_and_a_twisted_corner_is_not() {
    let desk = desk();
    let cube = |top: &str, band: &str| format!("1\n  {top}\n{band}\nOOGGRRBB\n  YY\n  YY\n\n");
    let turned = cube("WW\n  WW", "GGRRBBOO");
    let recoloured = turned.replace('W', "w").replace('G', "W").replace('w', "G");
    assert_eq!(desk.feed("solve rubiks-cube.toml", &recoloured).stdout, "1\n");
    desk.feed("solve pocket-cube.toml", &recoloured).exits(2);
    let twisted = cube("WW\n  WG", "OOGRWRBB");
    desk.feed("solve rubiks-cube.toml", twisted).exits(2).complains("no moves solve it");
}

#[test]
fn a_suite_passes_its_own_audit() {
    let desk = desk();
    for name in ["magic-squares", "flip-game"] {
        desk.run(&format!("suite {name}.toml {name} --seed 1")).exits(0);
        desk.run(&format!("audit {name}.toml --cases {name}")).exits(0);
    }
    desk.run("audit magic-squares.toml --cases magic-squares/sample")
        .exits(1)
        .prints("a solved case is not 0");
}

#[test]
fn a_faulty_definition_names_its_file_and_line() {
    let desk = desk();
    desk.write("faulty.toml", desk.read("eight.toml").replace("separator", "seperator"));
    let said = desk.run("census faulty.toml").exits(2);
    said.complains("faulty.toml").complains("line 24").complains("did you mean `separator`?");
}

#[test]
fn a_tws_file_is_taken_wherever_a_definition_is() {
    let desk = desk();
    desk.write("one.scr", "ScrambleAlg mine\nR U' F2\nEnd\n");
    desk.run("solve pocket-cube.tws one.scr").exits(0).prints("3 F2 U R'");
    desk.write("one.out", "3 F2 U R\n").run("diff pocket-cube.tws one.scr one.out").exits(1);
    let drawn = desk.run("gen pocket-cube.tws --depth 11 --seed 1").exits(0);
    desk.write("deep.scr", &drawn.stdout).run("validate pocket-cube.tws deep.scr").exits(0);
    desk.run("solve pocket-cube.tws deep.scr").exits(0).prints("11 ");
}
