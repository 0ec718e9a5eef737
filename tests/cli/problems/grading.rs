//! A class on several problems: downloads, sheets, pages to hand back, and shards.

use super::{ADD, PYTHON, SUBTRACT, standings, sum, write_zip, zips};
use crate::support::{Desk, has};

const ECHO: &str = "cat";

/// The problems `sum`, of which `SUBTRACT` passes half, and `echo`.
fn course() -> Desk {
    let desk = Desk::new();
    sum(&desk, "p/sum/sample", 1, 0);
    sum(&desk, "p/sum/hidden-trick", 70000, 4321);
    desk.write("p/echo/1.in", "x\n").write("p/echo/1.ans", "x\n");
    desk
}

/// The rows of the spreadsheet, less its heading.
fn marks(desk: &Desk, call: &str) -> Vec<String> {
    desk.run(&format!("grade p {call} --csv marks.csv"));
    desk.read("marks.csv").lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn a_moodle_download_is_marked_into_its_own_sheet() {
    let desk = course();
    write_zip(
        &desk,
        "d.zip",
        &[
            ("Ana Li_11_assignsubmission_file/Sum (1).sh", ADD),
            ("Ana Li_11_assignsubmission_file/echo.sh.txt", ECHO),
            ("Bo Ek_12_assignsubmission_file_Q1.sh", SUBTRACT),
        ],
    );
    assert_eq!(
        marks(&desk, "d.zip"),
        ["Ana Li,11,100,100,AC,100,AC", "Bo Ek,12,,,unclear,,unclear"]
    );
    let sheet = "\u{feff}Identifier,Full name,Grade,Maximum Grade\nParticipant 11,Ana Li,{},20.00\nParticipant 12,Bo Ek,{},20.00\nParticipant 13,\"Cy, Jr\",{},20.00\n";
    desk.write("sheet.csv", sheet.replace("{}", ""));
    desk.run("grade p d.zip --match sum=q1 --weight sum=3 --sheet sheet.csv --csv out.csv")
        .exits(1)
        .prints("Cy, Jr (13) missing missing 0");
    assert_eq!(
        desk.read("out.csv"),
        ["20", "7.5", "0"]
            .iter()
            .fold(sheet.to_owned(), |sheet, mark| sheet.replacen("{}", mark, 1))
    );
}

#[test]
fn a_sheet_is_read_as_a_spreadsheet_leaves_it() {
    let desk = course();
    desk.write("d/Ana Li_11_assignsubmission_file/sum.sh", ADD);
    for (sheet, mark) in [
        (
            "sep=;\nIdentifier;Full name;Grade;Maximum Grade\nParticipant 11;Li, Ana;{};5,00\n",
            "2,5",
        ),
        ("Lab 1\nGrade,Maximum Grade,Identifier\n{},20.00,Participant 11\n,,Total\n", "10"),
        ("Student,ID,Lab\u{a0}1 (7)\n,,Manual Posting\nPunkte möglich,,8\nAna Li,11,{}\n", "4"),
    ] {
        desk.write("sheet.csv", sheet.replace("{}", ""));
        desk.run("grade p d --sheet sheet.csv --csv out.csv");
        assert_eq!(desk.read("out.csv"), sheet.replace("{}", mark));
    }
    desk.write("sheet.csv", "Student,ID,Lab 1 (7)\nPoints Possible,,#REF!\nAna Li,11,\n");
    desk.run("grade p d --sheet sheet.csv --csv out.csv").exits(2).complains("is `#REF!`");
}

#[test]
fn a_canvas_download_may_hold_zips() {
    let desk = course();
    desk.write(
        "d/liana_LATE_501_9001_work.zip",
        zips::zip_of(&[("work/sum.sh", ADD), ("work/echo/main.sh", ECHO), ("work/notes.pdf", "")]),
    );
    desk.write("d/ekbo_502_9002_sum-1.sh", SUBTRACT).write("d/oxcy_503_9003_a.zip", "damaged");
    desk.write("sheet.csv", "Student,ID,Section,Lab 1 (77),Lab 2 (78)\n    Points Possible,,,5,10\n\"Li, Ana\",501,A,3,\n\"Ek, Bo\",502,A,4,\n\"Ox, Cy\",503,A,,\n");
    desk.run("grade p d --sheet sheet.csv").exits(2).complains("--column");
    assert_eq!(
        marks(&desk, "d --sheet sheet.csv --column 'Lab 2'")[1..],
        ["\"Li, Ana\",501,A,3,10", "\"Ek, Bo\",502,A,4,2.5", "\"Ox, Cy\",503,A,,"]
    );
    desk.run("grade p d")
        .prints("work.zip/work/notes.pdf: it is no source")
        .prints("a.zip: it is no readable zip");
}

#[test]
fn on_blackboard_the_last_attempt_counts_and_the_sheet_stays_utf_16() {
    let desk = course();
    for (rest, text) in [
        ("a_li_attempt_2026-01-05-10-00-00_sum.sh", SUBTRACT),
        ("a_li_attempt_2026-01-06-09-00-00_sum.sh", ADD),
        ("bo_attempt_2026-01-05-10-00-00.txt", "a receipt"),
    ] {
        desk.write(&format!("d/Lab_1_{rest}"), text);
    }
    let sheet = |marks: [&str; 2]| {
        format!("\u{feff}Last Name\tUsername\tLab 1 [Total Pts: 50 Score] |9\nLi\ta_li\t{}\nEk\tbo\t{}\n", marks[0], marks[1]).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    desk.write("sheet.xls", sheet(["Needs Grading", ""]))
        .run("grade p d --sheet sheet.xls --csv out.xls")
        .omits("Not placed");
    assert_eq!(std::fs::read(desk.path("out.xls")).unwrap(), sheet(["25", "0"]));
}

#[test]
fn helpers_go_with_their_program_and_doubts_are_listed() {
    if !has("python3") || !has("javac") {
        return;
    }
    let desk = course();
    desk.write("d/ana/hw1_sum.py", "import tools\ntools.add()")
        .write("d/ana/tools.py", format!("def add():\n    {PYTHON}"));
    desk.write("d/bo/Sum (2).java", "public class Sum { public static void main(String[] a) { System.out.println(Reader.next() + Reader.next()); } }");
    desk.write("d/bo/Reader.java", "class Reader { static java.util.Scanner in = new java.util.Scanner(System.in); static int next() { return in.nextInt(); } }");
    desk.write("d/cy/sum.py", PYTHON).write("d/cy/sum (1).py", "print(1)");
    std::fs::create_dir(desk.path("d/di")).unwrap();
    std::os::unix::fs::symlink("../cy/sum.py", desk.path("d/di/sum.py")).unwrap();
    assert_eq!(
        marks(&desk, "d"),
        [
            "ana,,50,0,missing,100,AC",
            "bo,,50,0,missing,100,AC",
            "cy,,,0,missing,,unclear",
            "di,,,,unclear,,unclear"
        ]
    );
}

#[test]
fn prompts_are_named_and_one_flag_forgives_them() {
    if !has("python3") {
        return;
    }
    let desk = course();
    let asking =
        "a, b = map(int, input('Enter a, b: ').split())\nprint({})\ninput('Press Enter to exit')\n";
    desk.write("a.py", asking.replace("{}", "a + b"))
        .write("b.py", asking.replace("{}", "a - b"))
        .write("c.py", asking.replace("{}", "'Sum:', a + b"));
    desk.run("check p/sum a.py")
        .exits(1)
        .prints("waits for a last Enter")
        .prints("--allow-prompts");
    desk.run("check p/sum c.py").exits(1).omits("--allow-prompts");
    assert_eq!(
        standings(&desk.run("check p/sum a.py b.py c.py --allow-prompts --json")),
        "AC WA WA"
    );
}

fn class() -> Desk {
    let desk = course();
    for (student, program) in
        [("ana", ADD), ("bo", "read a b; echo $a $b >&2; echo $((a - b + 1))"), ("cy", SUBTRACT)]
    {
        desk.write(&format!("d/{student}/sum.sh"), program);
    }
    desk
}

#[test]
fn a_students_page_holds_nothing_of_others_or_of_secret_tests() {
    let desk = class();
    for (call, page) in
        [("grade p d", "bo"), ("check p/sum d/ana/sum.sh d/bo/sum.sh", "d-bo-sum.sh")]
    {
        desk.run(&format!("{call} --feedback pages")).exits(1);
        let text = desk.read(&format!("pages/{page}.html"));
        assert!(
            text.contains("expected `1`, got `2`") && text.contains("This test is secret"),
            "{text}"
        );
        for secret in ["70000", "4321", "65680", "hidden-trick", "ana/", ">ana"] {
            assert!(!text.contains(secret), "{secret}");
        }
        desk.run(&format!("{call} --feedback pages --show-secret")).exits(1);
        assert!(desk.read(&format!("pages/{page}.html")).contains("70000 4321"));
    }
}

#[test]
fn a_secret_folder_stays_secret_whatever_else_is_called_sample() {
    let desk = super::desk();
    sum(&desk, "t/sample/1", 3, 2);
    for name in ["sample-set/secret/1", "hidden/sample-max", "Secret/sample-2"] {
        sum(&desk, &format!("t/{name}"), 70000, 4321);
    }
    desk.run("check t subtract --feedback pages").exits(1);
    let page = desk.read("pages/subtract.html");
    assert!(page.contains("expected `5`, got `1`") && !page.contains("70000"), "{page}");
}

#[test]
fn a_hand_in_cannot_read_the_tests_of_a_later_problem() {
    let desk = course();
    desk.write("p/echo/sample.in", "y\n").write("p/echo/sample.ans", "y\n");
    let secret = desk.path("p/sum/hidden-trick.in");
    desk.write("d/ana/echo.sh", format!("cat {}; echo done", secret.display()));
    desk.run("grade p d --allow-read p --feedback pages").exits(1);
    assert!(!desk.read("pages/ana.html").contains("70000"));
}

#[test]
fn only_what_is_new_or_changed_is_judged_again() {
    if !has("python3") {
        return;
    }
    let desk = course();
    let grade = |flags: &str| {
        crate::support::Said::from(
            desk.command(["grade", "p/sum", "d"].into_iter().chain(flags.split_whitespace()))
                .env("SCRAMBLE_CACHE", desk.path("cache"))
                .output()
                .unwrap(),
        )
    };
    desk.write("d/ana/sum.py", PYTHON);
    grade("").exits(0).omits("earlier run");
    desk.write("d/bo/sum.py", "print(1)");
    grade("").exits(1).complains("2 of 4 results");
    desk.write("p/sum/sample.ans", "2\n");
    grade("").complains("2 of 4 results").prints("ana WA 50");
    grade("--rejudge").omits("earlier run");
    grade("--time-limit 3").omits("earlier run");
}

#[test]
fn shards_merge_into_the_whole_and_nothing_less_does() {
    let desk = class();
    for call in ["grade p d", "check p/sum d/ana/sum.sh d/bo/sum.sh d/cy/sum.sh"] {
        let shard = |share: &str, file: &str| {
            desk.write(file, desk.run(&format!("{call} --shard {share} --json")).stdout).path(file)
        };
        let _ = [shard("1/2", "1.json"), shard("2/2", "2.json"), shard("2/3", "other.json")];
        let whole = desk.run(&format!("{call} --html whole.html"));
        assert_eq!(
            desk.run("report 2.json 1.json --html merged.html").exits(1).stdout.lines().count(),
            whole.stdout.lines().count()
        );
        let order = |page: &str| {
            ["ana", "bo", "cy"]
                .map(|name| desk.read(page).matches(&format!("{name}/sum.sh")).count())
        };
        assert_eq!(order("merged.html"), order("whole.html"));
        assert!(desk.read("merged.html").contains("70000 4321"));
        desk.run("report 1.json").exits(2).complains("shard 2/2 is missing");
        desk.run("report 1.json 2.json 1.json").exits(2).complains("both shard 1/2");
        desk.run("report 1.json other.json").exits(2).complains("different runs");
        desk.write("d/ana/sum.sh", desk.read("d/ana/sum.sh") + " ");
        shard("2/2", "2.json");
        desk.run("report 1.json 2.json").exits(2).complains("different runs");
    }
}

#[test]
fn a_report_of_the_first_release_opens() {
    let stored = r#"{"schema":1,"problem":"t","limits":{"cpu_ms":2000,"memory_kib":262144,"output_kib":65536},"tests":["1"],"warnings":[],
        "submissions":[{"name":"a.py","language":"Python","status":"ran","verdict":"WA","message":"no","score":null,"notes":[],"again":null,
        "mistake":{"name":"x","explanation":"it guesses"},"tests":[{"name":"1","verdict":"WA","cpu_ms":1,"wall_ms":1,"memory_kib":9,"case":null,
        "message":"no","score":null,"note":null,"hints":["Try again."]}]}]}"#;
    Desk::new()
        .feed("report -", stored)
        .exits(1)
        .prints("WA on 1: no Try again.")
        .prints("it guesses");
}

#[test]
fn gnu_parallel_runs_the_shards() {
    if !has("parallel") {
        return;
    }
    let desk = class();
    let job = format!(
        "{} grade p d --shard {{}}/3 --json > shard-{{}}.json",
        env!("CARGO_BIN_EXE_scramble")
    );
    std::process::Command::new("parallel")
        .args([&job, ":::", "1", "2", "3"])
        .current_dir(desk.path(""))
        .env("HOME", desk.path(""))
        .output()
        .unwrap();
    desk.run("report shard-1.json shard-2.json shard-3.json")
        .exits(1)
        .prints("ana missing AC 100 50 bo missing WA 0 0 cy missing WA 50 25");
}
