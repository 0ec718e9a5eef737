//! The views of reports that are made by hand: fixed, hostile in every field, or very large.

use std::collections::HashSet;
use std::time::Duration;

use scramble_checker::report::{
    Block, BuildStatus, CaseDetail, Detail, Diff, DiffPart, DiffRow, Judgement, KnownMistake,
    Report, Score, Side, SubmissionReport, TestReport,
};
use scramble_checker::view::{csv, html, json, junit};
use scramble_runner::Verdict;
use scramble_runner::{ByteSize, Limits};
use scramble_solver::drawing::{Drawing, Tint};
use serde_json::Value;

use crate::read_back::{items, read_back, text};
use crate::support::{Desk, has};

/// Gives the text of a field, from the field's name.
type Wording<'a> = &'a dyn Fn(&str) -> String;

fn failure(name: &str, word: Wording) -> TestReport {
    let mut drawing = Drawing::default();
    drawing.push(word("tile"), Tint::Tile(200)).push(word("span"), Tint::Plain);
    let (expected, got) = (word("expected"), word("got"));
    let row = |side, line: &str| DiffRow {
        side,
        line: 1,
        parts: vec![DiffPart { text: scramble_solver::text::visible(line), differs: true }],
    };
    let detail = Detail {
        advice: Vec::new(),
        said_in_full: None,
        fingerprint: None,
        diff: Some(Diff {
            rows: vec![row(Side::Expected, &expected), row(Side::Got, &got)],
            goes_on: false,
        }),
        case: Some(CaseDetail {
            number: 4,
            title: word("title"),
            drawing,
            expected,
            got: Some(got),
            reason: Some(word("reason")),
            proof: word("proof"),
        }),
        blocks: vec![Block { title: word("block"), lines: vec![word("line")] }],
        remarks: vec![word("remark")],
        hints: vec![word("hint")],
    };
    let mut judgement = Judgement::new(Verdict::WrongAnswer, word("message")).with_detail(detail);
    judgement.note = Some(word("test note"));
    judgement.score = Some(0.5);
    TestReport {
        name: name.to_owned(),
        judgement,
        cpu: Duration::from_millis(2),
        wall: Duration::from_millis(3),
        memory: ByteSize::from_kib(3400),
    }
}

/// One submission of each status, with every field filled.
fn full_report(word: Wording) -> Report {
    let tests = vec![format!("{}/1", word("group")), word("test")];
    let ran = SubmissionReport {
        language: word("language"),
        notes: vec![word("note")],
        tests: vec![
            TestReport::without_run(&tests[0], Judgement::accepted()),
            failure(&tests[1], word),
        ],
        score: Some(Score {
            points: 40.0,
            maximum: Some(100.0),
            groups: vec![(word("group"), 40.0)],
        }),
        mistake: Some(KnownMistake {
            name: word("mistake"),
            explanation: word("explanation"),
            answers_compared: 10,
        }),
        again: Some(word("again")),
        ..SubmissionReport::new(word("name"), BuildStatus::Ran)
    };
    let others = [
        BuildStatus::CompileError(word("compiler")),
        BuildStatus::MissingToolchain(word("install")),
        BuildStatus::Unusable(word("why")),
    ];
    let others = others.map(|status| SubmissionReport::new(word("name"), status));
    Report {
        shard: None,
        problem: word("problem"),
        limits: Limits::default(),
        tests,
        submissions: [ran].into_iter().chain(others).collect(),
        warnings: vec![word("warning")],
    }
}

fn hostile(field: &str) -> String {
    format!(
        " =A1;@B2,'\"><iframe onload=f()>]]>&amp;\0\u{1b}[2J\r\u{9b}\u{202e}\u{ffff}{{{field}}}"
    )
}

fn written(name: &str, content: impl AsRef<[u8]>) -> Value {
    read_back(Desk::new().write(name, content), name)
}

#[test]
fn the_json_schema_is_as_promised() {
    insta::assert_snapshot!(json::render(&full_report(&str::to_owned)));
}

#[test]
fn json_keeps_every_value_and_prints_no_control_code() {
    let printed = json::render(&full_report(&hostile));
    assert!(printed.lines().all(|line| line.bytes().all(|byte| (b' '..=b'~').contains(&byte))));
    let report: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(report["submissions"][0]["tests"][1]["message"], hostile("message"));
}

#[test]
fn no_cell_is_a_formula_whichever_separator_is_assumed() {
    if !has("python3") {
        return;
    }
    let rows = written("r.csv", csv::render(&full_report(&hostile)));
    assert_eq!(items(&rows).len(), 4);
    assert!(text(&rows[0]["message"]).ends_with("{message}"));
    for (heading, cell) in items(&rows).iter().flat_map(|row| row.as_object().unwrap()) {
        for piece in heading.split(';').chain(text(cell).split(';')) {
            assert!(!piece.trim_start().starts_with(['=', '+', '-', '@']), "{piece:?}");
            assert!(!piece.contains(char::is_control), "{piece:?}");
        }
    }
}

#[test]
fn junit_is_well_formed_whatever_it_quotes() {
    if !has("python3") {
        return;
    }
    let root = written("r.xml", junit::render(std::slice::from_ref(&full_report(&hostile))));
    assert_eq!(items(&root["children"]).len(), 4);
    let not_judged = &root["children"][2]["children"][0]["children"][0];
    assert_eq!(not_judged["tag"], "error");
    assert!(text(&not_judged["text"]).ends_with("<U+202E><U+FFFF>{install}"));
}

#[test]
fn no_field_adds_markup_to_the_page() {
    if !has("python3") {
        return;
    }
    let pages = [&hostile as Wording, &str::to_owned]
        .map(|word| written("r.html", html::render(&full_report(word))));
    let vocabulary = |page: &Value| -> HashSet<String> {
        let names = items(&page["elements"]).iter().flat_map(|element| {
            let attributes = element["attributes"].as_object().unwrap().keys().cloned();
            attributes.chain([text(&element["tag"]).to_owned()])
        });
        names.collect()
    };
    assert_eq!(vocabulary(&pages[0]), vocabulary(&pages[1]));
    assert!(
        vocabulary(&pages[0]).is_disjoint(&["script", "link", "src"].map(str::to_owned).into())
    );

    let shown = text(&pages[0]["text"]);
    assert!(!shown.contains(['\0', '\u{1b}', '\r', '\u{9b}', '\u{202e}']));
    let fields = "problem,warning,name,language,note,group,test,message,tile,span,title,expected,got,\
                  reason,proof,block,line,remark,hint,explanation,again,compiler,install,why,test note";
    for field in fields.split(',') {
        assert!(shown.contains(&format!("<U+FFFF>{{{field}}}")), "the page lacks the {field}");
    }
}

#[test]
fn a_class_that_fails_everything_still_gets_a_small_page_with_no_dead_link() {
    let long = |field: &str| field.repeat(30);
    let mut report = full_report(&str::to_owned);
    report.tests = (1..=60).map(|number| format!("secret/{number}")).collect();
    let mut submission = report.submissions[0].clone();
    submission.tests = report.tests.iter().map(|name| failure(name, &long)).collect();
    report.submissions = vec![submission; 100];

    let page = html::render(&report);
    assert!(page.len() < 5 << 20, "{} bytes", page.len());
    assert!(junit::render(std::slice::from_ref(&report)).len() < 7 << 20);
    assert_eq!(page.matches(" open>").count(), 100);
    assert_eq!(page.matches("There is no room here for").count(), 100);
    let quoted_after =
        |lead| page.split(lead).skip(1).map(|rest: &str| rest.split('"').next().unwrap());
    let anchors: HashSet<_> = quoted_after(" id=\"").collect();
    assert!(quoted_after(" href=\"").all(|link| anchors.contains(link.strip_prefix('#').unwrap())));
}
