//! A report as JSON. Scripts rely on these fields: add to them, but change none without raising
//! [`SCHEMA`].

mod read;

use std::fmt::Write;

pub use read::read;
use scramble_runner::{Limits, Verdict};
use scramble_solver::text::visible;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::report::{
    Audit, BuildStatus, Detail, Gradebook, GradedProblem, HandIn, KnownMistake, Report, Score,
    Severity, Shard, Student, SubmissionReport, TestReport,
};
use crate::wording::rounded_points;

const SCHEMA: u32 = 1;

#[derive(Serialize, Deserialize)]
struct ReportObject {
    schema: u32,
    problem: String,
    limits: LimitsObject,
    tests: Vec<String>,
    submissions: Vec<SubmissionObject>,
    warnings: Vec<String>,
    shard: Option<Shard>,
}

#[derive(Serialize, Deserialize)]
struct LimitsObject {
    cpu_ms: u64,
    memory_kib: u64,
    output_kib: u64,
}

#[derive(Serialize, Deserialize)]
struct SubmissionObject {
    name: String,
    language: Option<String>,
    status: Status,
    verdict: Option<Verdict>,
    message: String,
    score: Option<ScoreObject>,
    mistake: Option<MistakeObject>,
    notes: Vec<String>,
    again: Option<String>,
    tests: Vec<TestObject>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Ran,
    CompileError,
    MissingToolchain,
    Unusable,
}

#[derive(Serialize, Deserialize)]
struct ScoreObject {
    points: f64,
    maximum: Option<f64>,
    groups: Vec<GroupObject>,
}

#[derive(Serialize, Deserialize)]
struct GroupObject {
    name: String,
    points: f64,
}

#[derive(Serialize, Deserialize)]
struct MistakeObject {
    name: String,
    explanation: String,
    answers_compared: Option<usize>,
}

#[derive(Serialize, Deserialize)]
struct TestObject {
    name: String,
    verdict: Verdict,
    cpu_ms: u64,
    wall_ms: u64,
    memory_kib: u64,
    case: Option<usize>,
    message: String,
    score: Option<f64>,
    note: Option<String>,
    hints: Vec<String>,
    /// Only in a shard, for `report` to draw.
    detail: Option<Box<Detail>>,
}

#[derive(Serialize, Deserialize)]
struct GradebookObject {
    schema: u32,
    problems: Vec<ProblemObject>,
    students: Vec<StudentObject>,
    unplaced: Vec<UnplacedObject>,
    warnings: Vec<String>,
    shard: Option<Shard>,
}

#[derive(Serialize, Deserialize)]
struct ProblemObject {
    name: String,
    weight: f64,
    limits: LimitsObject,
    tests: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct StudentObject {
    name: String,
    id: Option<String>,
    total: Option<f64>,
    work: Vec<WorkObject>,
}

#[derive(Serialize, Deserialize)]
struct WorkObject {
    percent: Option<f64>,
    submission: Option<SubmissionObject>,
}

#[derive(Serialize, Deserialize)]
struct UnplacedObject {
    file: String,
    reason: String,
}

pub fn render(report: &Report) -> String {
    printed(&report_object(report))
}

pub fn render_gradebook(gradebook: &Gradebook) -> String {
    let problem = |GradedProblem { weight, report }: &GradedProblem| ProblemObject {
        name: report.problem.clone(),
        weight: *weight,
        limits: report.limits.into(),
        tests: report.tests.clone(),
    };
    let work = |work: &HandIn| WorkObject {
        percent: work.percent().map(rounded_points),
        submission: work.submission().map(|own| submission(own, gradebook.shard.is_some())),
    };
    let student = |student: &Student| StudentObject {
        name: student.name.clone(),
        id: student.id.clone(),
        total: gradebook.total(student).map(rounded_points),
        work: student.work.iter().map(work).collect(),
    };
    printed(&GradebookObject {
        schema: SCHEMA,
        problems: gradebook.problems.iter().map(problem).collect(),
        students: gradebook.students.iter().map(student).collect(),
        unplaced: gradebook
            .unplaced
            .iter()
            .cloned()
            .map(|(file, reason)| UnplacedObject { file, reason })
            .collect(),
        warnings: gradebook.warnings.clone(),
        shard: gradebook.shard.clone(),
    })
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

fn report_object(report: &Report) -> ReportObject {
    ReportObject {
        schema: SCHEMA,
        problem: report.problem.clone(),
        limits: report.limits.into(),
        tests: report.tests.clone(),
        submissions: report
            .submissions
            .iter()
            .map(|own| submission(own, report.shard.is_some()))
            .collect(),
        warnings: report.warnings.clone(),
        shard: report.shard.clone(),
    }
}

impl From<Limits> for LimitsObject {
    fn from(limits: Limits) -> Self {
        Self {
            cpu_ms: limits.time.as_millis() as u64,
            memory_kib: limits.memory.kib(),
            output_kib: limits.output.kib(),
        }
    }
}

fn submission(submission: &SubmissionReport, has_details: bool) -> SubmissionObject {
    let (status, message) = match &submission.status {
        BuildStatus::Ran => (Status::Ran, submission.reason()),
        BuildStatus::CompileError(message) => (Status::CompileError, message.as_str()),
        BuildStatus::MissingToolchain(reason) => (Status::MissingToolchain, reason.as_str()),
        BuildStatus::Unusable(reason) => (Status::Unusable, reason.as_str()),
    };
    SubmissionObject {
        name: submission.name.clone(),
        language: Some(submission.language.clone()).filter(|language| !language.is_empty()),
        status,
        verdict: submission.verdict(),
        message: message.to_owned(),
        score: submission.score.as_ref().map(score),
        mistake: submission.mistake.clone().map(
            |KnownMistake { name, explanation, answers_compared }| MistakeObject {
                name,
                explanation,
                answers_compared: Some(answers_compared),
            },
        ),
        notes: submission.notes.clone(),
        again: submission.again.clone(),
        tests: submission.tests.iter().map(|own| test(own, has_details)).collect(),
    }
}

fn score(score: &Score) -> ScoreObject {
    let groups = score
        .groups
        .iter()
        .map(|(name, points)| GroupObject { name: name.clone(), points: rounded_points(*points) });
    ScoreObject {
        points: rounded_points(score.points),
        maximum: score.maximum,
        groups: groups.collect(),
    }
}

fn test(test: &TestReport, has_details: bool) -> TestObject {
    TestObject {
        name: test.name.clone(),
        verdict: test.verdict(),
        cpu_ms: test.cpu.as_millis() as u64,
        wall_ms: test.wall.as_millis() as u64,
        memory_kib: test.memory.kib(),
        case: test.case(),
        message: test.judgement.message.clone(),
        score: test.judgement.score,
        note: test.judgement.note.clone(),
        hints: test.detail().map(|detail| detail.hints.clone()).unwrap_or_default(),
        detail: test.judgement.detail.clone().filter(|_| has_details),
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
