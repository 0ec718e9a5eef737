//! Results from their JSON again.

use std::time::Duration;

use scramble_runner::{ByteSize, Limits, Verdict};
use serde::Deserialize;

use super::{
    GradebookObject, LimitsObject, MistakeObject, ReportObject, SCHEMA, Status, SubmissionObject,
    TestObject, WorkObject,
};
use crate::report::{
    BuildStatus, Detail, Gradebook, GradedProblem, HandIn, Judgement, KnownMistake, Report,
    Results, Score, Student, SubmissionReport, TestReport,
};

pub fn read(bytes: &[u8]) -> Result<Results, String> {
    let unusable = |error: serde_json::Error| {
        format!("it is not what `check --json` or `grade --json` prints: {error}")
    };
    let value: serde_json::Value =
        serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0).map_err(unusable)?;
    if value["schema"].as_u64().is_some_and(|schema| schema > SCHEMA.into()) {
        return Err("a later release wrote it; read it with that".to_owned());
    }
    if value.get("students").is_none() {
        let ReportObject { problem, limits, tests, submissions, warnings, shard, .. } =
            ReportObject::deserialize(value).map_err(unusable)?;
        let submissions =
            submissions.into_iter().map(|own| submission(own, &tests)).collect::<Result<_, _>>()?;
        return Ok(Results::Check(Report {
            problem,
            limits: limits.into(),
            tests,
            submissions,
            warnings,
            shard,
        }));
    }
    let GradebookObject { problems, students, unplaced, warnings, shard, .. } =
        GradebookObject::deserialize(value).map_err(unusable)?;
    let problems: Vec<_> = problems
        .into_iter()
        .map(|own| GradedProblem {
            weight: own.weight,
            report: Report {
                problem: own.name,
                limits: own.limits.into(),
                tests: own.tests,
                ..Report::default()
            },
        })
        .collect();
    let work = |(work, problem): (WorkObject, &GradedProblem)| match (work.submission, work.percent)
    {
        (Some(own), _) => {
            submission(own, &problem.report.tests).map(|own| HandIn::Submitted(own.into()))
        }
        (None, Some(_)) => Ok(HandIn::Nothing),
        (None, None) => Ok(HandIn::Unclear),
    };
    let students = students.into_iter().map(|own| match own.work.len() == problems.len() {
        true => Ok(Student {
            name: own.name,
            id: own.id,
            work: own.work.into_iter().zip(&problems).map(work).collect::<Result<_, _>>()?,
        }),
        false => Err(format!("the work of {} does not fit the problems", own.name)),
    });
    let students = students.collect::<Result<_, String>>()?;
    Ok(Results::Grade(Gradebook {
        problems,
        students,
        unplaced: unplaced.into_iter().map(|own| (own.file, own.reason)).collect(),
        warnings,
        shard,
    }))
}

impl From<LimitsObject> for Limits {
    fn from(limits: LimitsObject) -> Self {
        Self {
            time: Duration::from_millis(limits.cpu_ms),
            memory: ByteSize::from_kib(limits.memory_kib),
            output: ByteSize::from_kib(limits.output_kib),
        }
    }
}

fn submission(own: SubmissionObject, tests: &[String]) -> Result<SubmissionReport, String> {
    if !own.tests.iter().map(|test| &test.name).eq(tests.iter().take(own.tests.len())) {
        return Err(format!("the tests of {} are not those of its problem", own.name));
    }
    let status = match own.status {
        Status::Ran => BuildStatus::Ran,
        Status::CompileError => BuildStatus::CompileError(own.message),
        Status::MissingToolchain => BuildStatus::MissingToolchain(own.message),
        Status::Unusable => BuildStatus::Unusable(own.message),
    };
    Ok(SubmissionReport {
        language: own.language.unwrap_or_default(),
        notes: own.notes,
        tests: own.tests.into_iter().map(test).collect(),
        score: own.score.map(|score| Score {
            points: score.points,
            maximum: score.maximum,
            groups: score.groups.into_iter().map(|group| (group.name, group.points)).collect(),
        }),
        is_forgiven: own.verdict == Some(Verdict::Accepted),
        mistake: own.mistake.map(|MistakeObject { name, explanation, answers_compared }| {
            KnownMistake { name, explanation, answers_compared: answers_compared.unwrap_or(0) }
        }),
        again: own.again,
        ..SubmissionReport::new(own.name, status)
    })
}

fn test(own: TestObject) -> TestReport {
    let detail =
        own.detail.unwrap_or_else(|| Detail { hints: own.hints, ..Detail::default() }.into());
    TestReport {
        name: own.name,
        judgement: Judgement {
            verdict: own.verdict,
            message: own.message,
            score: own.score,
            note: own.note,
            detail: Some(detail),
        },
        cpu: Duration::from_millis(own.cpu_ms),
        wall: Duration::from_millis(own.wall_ms),
        memory: ByteSize::from_kib(own.memory_kib),
    }
}
