//! `scramble export`: the layouts, and where they are written.

mod checkers;
mod round_trips;
mod solutions;
mod statements;
mod validators;

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::read_back::{items, read_back, text};
use crate::support::{Desk, has, in_repository};

type Files = BTreeMap<String, String>;

fn unzipped(desk: &Desk, name: &str) -> Files {
    serde_json::from_value(read_back(desk, name)).unwrap()
}

fn yaml(text: &str) -> Value {
    serde_saphyr::from_str(text).unwrap()
}

fn shipped(path: &str) -> String {
    fs::read_to_string(in_repository(&format!("cases/{path}"))).unwrap()
}

fn count(files: &Files, ending: &str) -> usize {
    files.keys().filter(|path| path.ends_with(ending)).count()
}

#[test]
fn every_built_in_goes_to_every_judge_with_its_statement_understood() {
    let desk = Desk::new();
    for problem in ["kostka", "knights", "knights-fen", "dice", "vet"] {
        for format in ["kattis", "domjudge", "luogu", "hydro"] {
            let call = format!(
                "export {problem} --format {format} --out {problem}/{format} --time-limit 500ms"
            );
            let said = desk.run(&call).exits(0).prints("0.5 s");
            assert_eq!(said.stderr, "", "{call}");
        }
    }
}

#[test]
fn kattis_gets_the_whole_package_in_one_folder() {
    if !has("python3") {
        return;
    }
    let desk = Desk::new();
    desk.run("export knights-fen --format kattis --out upload.zip").exits(0);
    let files = unzipped(&desk, "upload.zip");
    for (path, content) in &files {
        assert_eq!(content, &shipped(path), "{path}");
    }
    for path in
        ["problem.yaml", "problem_statement/problem.en.tex", "input_validators/validate.cpp"]
    {
        assert!(files.contains_key(&format!("knightsfen/{path}")), "{path}");
    }
    for folder in ["data/sample", "data/secret", "submissions/accepted", "submissions/wrong_answer"]
    {
        let held = files.keys().filter(|path| path.starts_with(&format!("knightsfen/{folder}/")));
        let own = fs::read_dir(in_repository(&format!("cases/knightsfen/{folder}"))).unwrap();
        assert_eq!(held.count(), own.count(), "{folder}");
    }
}

#[test]
fn domjudge_gets_its_files_at_the_root_with_one_time_limit_and_a_page() {
    if !has("python3") {
        return;
    }
    let desk = Desk::new();
    desk.run("export vet --format domjudge --out vet.zip --time-limit 1500ms").exits(0);
    let files = unzipped(&desk, "vet.zip");
    assert_eq!(files["domjudge-problem.ini"], "timelimit = 1.5\n");
    assert_eq!(files[".timelimit"], "1.5\n");
    assert_eq!(yaml(&files["problem.yaml"])["validation"], "custom");
    assert_eq!(files.keys().filter(|path| path.starts_with("output_validators/")).count(), 1);
    assert_eq!(count(&files, ".in"), count(&files, ".ans"));

    let page = read_back(desk.write("problem.html", &files["problem.html"]), "problem.html");
    for shown in
        ["Mad Veterinarian", "Time limit 1.5 s", "1≤P≤1000", &files["data/sample/01-sample.in"]]
    {
        assert!(text(&page["text"]).contains(shown), "the page lacks {shown:?}");
    }
}

#[test]
fn luogu_gets_a_flat_zip_of_numbered_tests_and_the_rest_beside_it() {
    if !has("python3") {
        return;
    }
    let desk = Desk::new();
    desk.run("export vet --format luogu --out vet.zip")
        .exits(0)
        .prints("Special Judge")
        .prints("vet-extras");
    let files = unzipped(&desk, "vet.zip");
    let settings = yaml(&files["config.yml"]);
    let index = desk.read("vet-extras/tests.txt");
    let mut points = 0;
    for (input, name) in index.lines().map(|line| line.split_once("  ").unwrap()) {
        let number = input.strip_suffix(".in").unwrap();
        assert!(number.bytes().all(|byte| byte.is_ascii_digit()), "{input}");
        assert_eq!(files[input], shipped(&format!("vet/data/{name}.in")));
        assert_eq!(files[&format!("{number}.out")], shipped(&format!("vet/data/{name}.ans")));
        let groups = ["sample/", "secret/classic/", "secret/exact/"];
        let subtask = groups.iter().position(|group| name.starts_with(group)).unwrap();
        assert_eq!(settings[input]["subtaskId"], subtask);
        assert_eq!(settings[input]["score"] == 0, subtask == 0);
        assert_eq!(settings[input]["timeLimit"], 10_000);
        assert_eq!(settings[input]["memoryLimit"], 256 * 1024);
        points += settings[input]["score"].as_u64().unwrap();
    }
    assert_eq!(points, 100);
    assert!(files.contains_key("checker.cpp"));
    assert_eq!(files.len(), 2 * index.lines().count() + 2);
    assert!(desk.read("vet-extras/statement.md").contains("## Sample input 1"));
    for beside in
        ["input_validators/validate.cpp", "submissions/accepted", "submissions/wrong_answer"]
    {
        assert!(desk.path("vet-extras").join(beside).exists(), "{beside}");
    }
}

#[test]
fn hydro_gets_subtasks_that_name_every_test() {
    if !has("python3") {
        return;
    }
    let desk = Desk::new();
    desk.run("export vet --format hydro --out upload.zip --time-limit 1s").exits(0);
    let files = unzipped(&desk, "upload.zip");
    assert_eq!(yaml(&files["vet/problem.yaml"])["title"], "Mad Veterinarian");
    assert!(files["vet/problem.md"].contains("```input1\n"));
    assert_eq!(count(&files, ".cpp"), 0);

    let settings = yaml(&files["vet/testdata/config.yaml"]);
    assert_eq!(
        [&settings["time"], &settings["memory"], &settings["checker_type"]],
        ["1000ms", "256m", "testlib"]
    );
    let subtasks = items(&settings["subtasks"]);
    assert_eq!(subtasks.iter().map(|subtask| subtask["score"].as_u64().unwrap()).sum::<u64>(), 100);
    let cases = subtasks.iter().flat_map(|subtask| items(&subtask["cases"]));
    let named =
        cases.flat_map(|case| [&case["input"], &case["output"]]).chain([&settings["checker"]]);
    let mut named: Vec<_> = named.map(text).chain(["config.yaml"]).collect();
    named.sort_unstable();
    let held: Vec<_> = files.keys().filter_map(|path| path.strip_prefix("vet/testdata/")).collect();
    assert_eq!(named, held);
}

#[test]
fn the_time_limit_that_a_warning_suggests_ends_it() {
    let desk = Desk::new();
    let said =
        desk.run("export vet --format hydro --out vet.zip").exits(0).complains("more than 60 s");
    let (_, limit) = said.stderr.split_once("--time-limit ").unwrap();
    desk.run(&format!("export vet --format hydro --out vet.zip --time-limit {limit}"))
        .exits(0)
        .omits("warning");
}

#[test]
fn more_memory_than_hydro_allows_is_warned_of() {
    let desk = Desk::new();
    desk.write("big.toml", format!("memory_limit = 513{}", checkers::LAMPS));
    desk.run("export big.toml --format hydro --out big.zip")
        .exits(0)
        .complains("Hydro allows 512 MiB of memory");
}

#[test]
fn the_same_call_gives_the_same_bytes_and_a_seed_gives_others() {
    let desk = Desk::new();
    let export = |out: &str, flags: &str| {
        desk.run(&format!("export dice --format domjudge --out {out} {flags}")).exits(0);
        fs::read(desk.path(out)).unwrap()
    };
    let first = export("a.zip", "--seed 5");
    assert!(first == export("deep/b.ZIP", "--seed 5"));
    assert!(first != export("a.zip", ""));
    const EARLIEST_TIME_AND_DATE: [u8; 4] = [0, 0, 0x21, 0];
    assert_eq!(first[10..14], EARLIEST_TIME_AND_DATE);
}

#[test]
fn an_earlier_export_is_replaced_whole_and_additions_are_kept() {
    let desk = Desk::new();
    desk.run("export vet --format luogu --out vet").exits(0);
    desk.write("vet/notes.txt", "mine");
    desk.run("export vet --format kattis --out vet/").exits(0);
    assert!(desk.path("vet/problem.yaml").exists());
    assert!(!desk.path("vet/config.yml").exists() && !desk.path("vet-extras").exists());
    assert_eq!(desk.read("vet/notes.txt"), "mine");
}

#[test]
fn what_it_did_not_write_is_never_overwritten() {
    let desk = Desk::new();
    desk.write("mine.zip", "mine")
        .write("used/notes.txt", "mine")
        .write("new-extras/tests.txt", "mine");
    desk.run("export dice --format luogu --out edited").exits(0);
    desk.write("edited/config.yml", "mine");
    let refusals = [
        ("mine.zip", "mine.zip", "did not write this"),
        ("used", "used/notes.txt", "did not export"),
        ("new.zip", "new-extras/tests.txt", "did not write this"),
        ("edited", "edited/config.yml", "has been edited"),
        (".", "mine.zip", "the working folder is in it"),
    ];
    for (out, kept, refusal) in refusals {
        desk.run(&format!("export dice --format luogu --out {out}")).exits(2).complains(refusal);
        assert_eq!(desk.read(kept), "mine");
    }
    assert!(!desk.path("new.zip").exists());
}

#[test]
fn a_folder_name_that_kattis_would_refuse_is_warned_of() {
    Desk::new().run("export dice --format kattis --out My-Dice").exits(0).complains("`mydice`");
}

#[test]
fn what_cannot_be_exported_is_refused_with_the_reason() {
    let desk = Desk::new();
    desk.write("tests/1.in", "1\n")
        .write("a.docx", "PK")
        .write("a.pdf", "%PDF-")
        .write("a.out", "\x7fELF\0");
    desk.write("whole.tex", "\\documentclass{article}\\begin{document}\\end{document}");
    let variants = scramble_generator::registry::built_ins();
    let variant = variants.iter().find(|puzzle| puzzle.info().borrows_inputs).unwrap();
    let refusals = [
        (variant.info().name.as_str(), "shares another problem's inputs"),
        ("dice --statement a.docx", "a .tex, .md or .pdf file"),
        ("dice --statement a.pdf", "Kattis takes no PDF"),
        ("dice --statement whole.tex", "a whole LaTeX document"),
        ("dice --statement missing.md", "missing.md"),
        ("dice --solution tests", "name one source file"),
        ("dice --solution a.out", "needs source text"),
    ];
    for (arguments, refusal) in refusals {
        desk.run(&format!("export {arguments} --format kattis --out out"))
            .exits(2)
            .complains(refusal);
        assert!(!desk.path("out").exists());
    }
}
