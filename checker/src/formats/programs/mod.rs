//! Checkers, interactors and validators in the protocol of the judge that they go to.

mod sources;

use std::collections::BTreeSet;

pub(super) use sources::{
    extension, files, format_validator, is_c_or_cpp, relies_on_macro, solutions, validator,
    validators,
};

use scramble_runner::is_header;

use crate::fault::Fault;
use crate::problem::{Comparison, Judging, JuryProgram, Layout, Outcome, Problem, Protocol};

/// What a program that gives points has in its text.
const SCORING_WORDS: [&str; 5] =
    ["quitp", "_pc(", "score.txt", "score_multiplier", "accept_with_score"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Judge {
    Icpc,
    Luogu,
    Hydro,
    Dmoj,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Checker,
    Interactor,
    Validator,
}

/// The extension and text of the one file that judges outputs or interacts; `None` where the judge's
/// own comparison does the same.
pub(super) fn checker(
    problem: &Problem,
    judge: Judge,
) -> Result<Option<(&'static str, Vec<u8>)>, Fault> {
    let refuse = |what| {
        Err(problem.cannot_express(
            &format!("{judge:?}").replace("Icpc", "Kattis or DOMjudge").replace("Dmoj", "DMOJ"),
            what,
        ))
    };
    let tests = problem.tests.tree()?.tests();
    let comparisons = match &problem.judging {
        Judging::Replay { judge_h: Some(judge_h), .. } => {
            return Ok(Some(("cpp", with_protocol(judge_h, judge))));
        }
        Judging::Replay { .. } => vec![Comparison::default()],
        Judging::Compare(comparing) => {
            let each = tests.iter().map(|test| comparing.with(&test.setup.checker_arguments));
            each.collect::<Result<_, _>>()
                .map_err(|cause| Fault::unusable("the validator flags", cause))?
        }
        Judging::Checkers(checkers) if checkers.len() > 1 => return refuse("several checkers"),
        Judging::Checkers(checkers) => {
            return adapted(problem, &checkers[0], Role::Checker, judge).map(Some);
        }
        Judging::Interactor(_, Outcome::JudgedBy(_)) => {
            return refuse(
                "a checker or comparison that follows the interactor; if its exit status says all, name it with --interactor",
            );
        }
        Judging::Interactor(program, Outcome::Undecided)
            if !program.speaks_kattis()
                && tests
                    .iter()
                    .any(|test| test.answer.as_ref().is_some_and(|answer| answer.size() > 2)) =>
        {
            return refuse(
                "that the interactor's result must equal the answer; let its exit status say all, and empty the answers",
            );
        }
        Judging::Interactor(program, _) if program.protocol == Some(Protocol::Dmoj) => {
            return refuse("an interactor of DMOJ's `default` type; write it with testlib");
        }
        Judging::Interactor(program, _) => {
            return adapted(problem, program, Role::Interactor, judge).map(Some);
        }
    };
    let is_the_judges = |comparison: &Comparison| match judge {
        Judge::Icpc => comparison.kattis_flags().is_some(),
        Judge::Dmoj => {
            *comparison == Comparison { layout: Layout::NonEmptyLines, ..Comparison::default() }
        }
        Judge::Luogu | Judge::Hydro => *comparison == Comparison::of_lines(),
    };
    match &comparisons[..] {
        all if all.iter().all(is_the_judges) => Ok(None),
        [first, others @ ..] if others.iter().all(|other| other == first) => {
            Ok(Some(("cpp", with_protocol(&comparing(first), judge))))
        }
        _ => refuse("tests that are compared in different ways"),
    }
}

/// The judge's protocol around a `judge.h`.
fn with_protocol(judge_h: &str, judge: Judge) -> Vec<u8> {
    let protocol = match judge {
        Judge::Icpc => include_str!("icpc.cpp"),
        Judge::Luogu => include_str!("luogu.cpp"),
        Judge::Hydro | Judge::Dmoj => include_str!("hydro.cpp"),
    };
    // Outside a header, that line draws a warning.
    protocol
        .replacen("#include \"judge.h\"\n", &judge_h.replace("#pragma once\n", ""), 1)
        .into_bytes()
}

/// The `judge.h` of a comparison.
fn comparing(comparison: &Comparison) -> String {
    let &Comparison { layout, case_sensitive, absolute_tolerance, relative_tolerance, .. } =
        comparison;
    let tolerance = |tolerance: Option<f64>| format!("{:e}", tolerance.unwrap_or(-1.0));
    include_str!("compare.h")
        .replacen(
            &format!("LAYOUT = Layout::{:?}", Layout::Tokens),
            &format!("LAYOUT = Layout::{layout:?}"),
            1,
        )
        .replacen("CASE_SENSITIVE = true", &format!("CASE_SENSITIVE = {case_sensitive}"), 1)
        .replacen(
            "ABSOLUTE_TOLERANCE = -1",
            &format!("ABSOLUTE_TOLERANCE = {}", tolerance(absolute_tolerance)),
            1,
        )
        .replacen(
            "RELATIVE_TOLERANCE = -1",
            &format!("RELATIVE_TOLERANCE = {}", tolerance(relative_tolerance)),
            1,
        )
}

pub(super) fn character_validator(bytes: &BTreeSet<u8>) -> String {
    include_str!("characters.cpp").replacen("BYTES = {}", &format!("BYTES = {bytes:?}"), 1)
}

pub(super) fn gives_points(source: &[u8]) -> bool {
    sources::mentions(source, &SCORING_WORDS)
}

/// A program as one file in the judge's protocol: its extension and text.
pub(super) fn adapted(
    problem: &Problem,
    program: &JuryProgram,
    role: Role,
    judge: Judge,
) -> Result<(&'static str, Vec<u8>), Fault> {
    let refuse = |cause: &str| Fault::unusable(&program.name, cause);
    let (extension, source) = single_source(problem, program)?;
    if extension == "py" && judge == Judge::Luogu {
        return Err(refuse("Luogu takes only C++ here; name another program"));
    }
    let setting = |name: &str, value: &dyn std::fmt::Debug| {
        format!("{name} = \"{}\"", format!("{value:?}").to_lowercase())
    };
    if let Some(start) = memchr::memmem::find(&source, b"Adapted by scramble")
        .and(memchr::memmem::find(&source, b"JUDGE = \""))
    {
        let end = start
            + source[start..]
                .split_inclusive(|&byte| byte == b'"')
                .take(2)
                .map(<[u8]>::len)
                .sum::<usize>();
        return Ok((
            extension,
            [&source[..start], setting("JUDGE", &judge).as_bytes(), &source[end..]].concat(),
        ));
    }
    let is_native = program.protocol == Some(Protocol::TestlibShares)
        && matches!(judge, Judge::Luogu | Judge::Hydro);
    if role != Role::Validator
        && !is_native
        && gives_points(&source)
        && (problem.is_scored() || !program.speaks_kattis())
    {
        return Err(refuse(
            "it gives points, which mean something else in this judge's protocol; name one that only accepts or rejects",
        ));
    }
    if is_native
        || matches!(judge, Judge::Luogu | Judge::Dmoj)
            && !program.speaks_kattis()
            && sources::mentions(&source, &["registerTestlibCmd", "registerInteraction"])
    {
        return Ok((extension, source));
    }
    let tests = problem.tests.tree()?.tests();
    let flags: BTreeSet<_> = tests
        .iter()
        .filter(|_| program.speaks_kattis())
        .map(|test| &test.setup.checker_arguments)
        .collect();
    if flags.len() > 1 {
        return Err(refuse("its flags differ from test to test, which this judge cannot express"));
    }
    let flags = flags
        .into_iter()
        .flatten()
        .map(|flag| format!("{}, ", serde_json::json!(flag)))
        .collect::<String>();
    let adapter =
        if extension == "py" { include_str!("adapter.py") } else { include_str!("adapter.cpp") }
            .replacen("JUDGE = \"\"", &setting("JUDGE", &judge), 1)
            .replacen(
                "PROGRAM = \"\"",
                &format!(
                    "PROGRAM = \"{}\"",
                    if program.speaks_kattis() { "icpc" } else { "testlib" }
                ),
                1,
            )
            .replacen("ROLE = \"\"", &setting("ROLE", &role), 1);
    let (place, filled) = match extension {
        "py" => {
            let text = encoding_rs::UTF_8.decode(&source).0;
            let lines: String = text
                .split('\n')
                .map(|line| format!("    {},\n", serde_json::json!(line)))
                .collect();
            (
                "[]\nSOURCE: \"list[str]\" = []",
                format!("[{flags}]\nSOURCE = [\n{lines}]").into_bytes(),
            )
        }
        _ => ("#include \"program.cpp\"", source),
    };
    let adapter = adapter.replacen("/* flags */ ", &flags, 1);
    let (before, after) =
        adapter.rsplit_once(place).expect("each adapter has a place for the program");
    Ok((extension, [before.as_bytes(), &filled, after.as_bytes()].concat()))
}

/// `cpp` or `py`, and the text.
fn single_source(
    problem: &Problem,
    program: &JuryProgram,
) -> Result<(&'static str, Vec<u8>), Fault> {
    let all = files(problem, &program.path)?;
    let mut names = all.keys().filter(|name| {
        !is_header(name.as_ref()) && !matches!(extension(name), "md" | "txt" | "yaml")
    });
    let (name, kind) = match (names.next(), names.next()) {
        (Some(name), None) if is_c_or_cpp(name) => (name, "cpp"),
        (Some(name), None) if matches!(extension(name), "py" | "py3") => (name, "py"),
        _ => {
            let cause = "this judge has another protocol, and only one source file in C, C++ or Python can be adapted to it";
            return Err(Fault::unusable(&program.name, cause));
        }
    };
    if let Some(other) = program.with.iter().find(|other| !is_header(other)) {
        return Err(Fault::unusable(
            &program.name,
            format_args!(
                "it is built with {}, and only one source file can be exported",
                other.file_name().unwrap_or_default().display()
            ),
        ));
    }
    let file = program.path.with_file_name(name);
    Ok((kind, sources::source(problem, &file, &file)?))
}
