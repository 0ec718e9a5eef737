//! A report as JSON. Scripts rely on these fields: add to them, but change none without raising
//! [`SCHEMA`].

use std::fmt::Write;

use scramble_solver::text::visible;
use serde::Serialize;
use serde_json::json;

use crate::report::{Audit, BuildStatus, Report, Score, Severity, SubmissionReport, TestReport};
use crate::wording::rounded_points;
use scramble_runner::Verdict;

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct ReportObject<'a> {
    schema: u32,
    problem: &'a str,
    limits: LimitsObject,
    tests: &'a [String],
    submissions: Vec<SubmissionObject<'a>>,
    warnings: &'a [String],
}

#[derive(Serialize)]
struct LimitsObject {
    cpu_ms: u128,
    memory_kib: u64,
    output_kib: u64,
}

#[derive(Serialize)]
struct SubmissionObject<'a> {
    name: &'a str,
    language: Option<&'a str>,
    status: &'static str,
    verdict: Option<Verdict>,
    message: &'a str,
    score: Option<ScoreObject<'a>>,
    mistake: Option<MistakeObject<'a>>,
    notes: &'a [String],
    again: Option<&'a str>,
    tests: Vec<TestObject<'a>>,
}

#[derive(Serialize)]
struct ScoreObject<'a> {
    points: f64,
    maximum: Option<f64>,
    groups: Vec<GroupObject<'a>>,
}

#[derive(Serialize)]
struct GroupObject<'a> {
    name: &'a str,
    points: f64,
}

#[derive(Serialize)]
struct MistakeObject<'a> {
    name: &'a str,
    explanation: &'a str,
}

#[derive(Serialize)]
struct TestObject<'a> {
    name: &'a str,
    verdict: Verdict,
    cpu_ms: u128,
    wall_ms: u128,
    memory_kib: u64,
    case: Option<usize>,
    message: &'a str,
    score: Option<f64>,
    note: Option<&'a str>,
    hints: &'a [String],
}

pub fn render(report: &Report) -> String {
    printed(&report_object(report))
}

pub fn render_audit(audit: &Audit) -> String {
    let sections = audit.sections.iter().map(|section| {
        let findings = section.findings.iter().map(|finding| {
            let blocks: Vec<_> = finding
                .blocks
                .iter()
                .map(|block| json!({"title": block.title, "lines": block.lines}))
                .collect();
            json!({"severity": finding.severity.label(), "text": finding.text, "blocks": blocks})
        });
        json!({"title": section.title, "findings": findings.collect::<Vec<_>>()})
    });
    printed(&json!({
        "schema": SCHEMA,
        "title": audit.title,
        "errors": audit.count(Severity::Error),
        "warnings": audit.count(Severity::Warning),
        "sections": sections.collect::<Vec<_>>(),
        "solutions": audit.solutions.as_ref().map(report_object),
        "mutants": audit.mutants,
        "interrupted": audit.was_interrupted,
    }))
}

fn printed(object: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(object).expect("every key is a string");
    with_hidden_characters_escaped(&json) + "\n"
}

fn report_object(report: &Report) -> ReportObject<'_> {
    ReportObject {
        schema: SCHEMA,
        problem: &report.problem,
        limits: LimitsObject {
            cpu_ms: report.limits.time.as_millis(),
            memory_kib: report.limits.memory.kib(),
            output_kib: report.limits.output.kib(),
        },
        tests: &report.tests,
        submissions: report.submissions.iter().map(submission).collect(),
        warnings: &report.warnings,
    }
}

fn submission(submission: &SubmissionReport) -> SubmissionObject<'_> {
    let (status, message) = match &submission.status {
        BuildStatus::Ran => ("ran", submission.reason()),
        BuildStatus::CompileError(message) => ("compile_error", message.as_str()),
        BuildStatus::MissingToolchain(reason) => ("missing_toolchain", reason.as_str()),
        BuildStatus::Unusable(reason) => ("unusable", reason.as_str()),
    };
    SubmissionObject {
        name: &submission.name,
        language: Some(submission.language.as_str()).filter(|language| !language.is_empty()),
        status,
        verdict: submission.verdict(),
        message,
        score: submission.score.as_ref().map(score),
        mistake: submission.mistake.as_ref().map(|mistake| MistakeObject {
            name: &mistake.name,
            explanation: &mistake.explanation,
        }),
        notes: &submission.notes,
        again: submission.again.as_deref(),
        tests: submission.tests.iter().map(test).collect(),
    }
}

fn score(score: &Score) -> ScoreObject<'_> {
    let groups = score
        .groups
        .iter()
        .map(|(name, points)| GroupObject { name, points: rounded_points(*points) });
    ScoreObject {
        points: rounded_points(score.points),
        maximum: score.maximum,
        groups: groups.collect(),
    }
}

fn test(test: &TestReport) -> TestObject<'_> {
    TestObject {
        name: &test.name,
        verdict: test.verdict(),
        cpu_ms: test.cpu.as_millis(),
        wall_ms: test.wall.as_millis(),
        memory_kib: test.memory.kib(),
        case: test.case(),
        message: &test.judgement.message,
        score: test.judgement.score,
        note: test.judgement.note.as_deref(),
        hints: test.detail().map_or(&[], |detail| &detail.hints),
    }
}

/// JSON lets a string hold control codes past ASCII, which a terminal would obey. Escaping them
/// leaves every value as it is.
fn with_hidden_characters_escaped(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        let mut buffer = [0; 4];
        let alone = &*character.encode_utf8(&mut buffer);
        if character <= '~' || visible(alone) == alone {
            escaped.push(character);
        } else {
            for unit in alone.encode_utf16() {
                let _ = write!(escaped, "\\u{unit:04x}");
            }
        }
    }
    escaped
}
