//! A report as JUnit XML: a suite for each submission, and a case for each test.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use scramble_solver::text::visible;

use super::{SizeBudget, terminal};
use crate::report::{BuildStatus, Report, SubmissionReport, TestReport, verdict_label};
use scramble_runner::Verdict;

/// There is a report for each problem.
pub fn render(reports: &[Report]) -> String {
    let names: Vec<_> = reports.iter().map(|report| visible(&report.problem)).collect();
    let mut xml = quick_junit::Report::new(names.join(", "));
    let submissions = reports
        .iter()
        .flat_map(|report| report.submissions.iter().map(move |submission| (report, submission)));
    xml.set_time(
        submissions
            .clone()
            .flat_map(|(_, submission)| &submission.tests)
            .map(|test| test.cpu)
            .sum(),
    );
    xml.add_test_suites(submissions.map(|(report, submission)| suite(report, submission)));
    xml.to_string().expect("memory takes every write")
}

fn suite(report: &Report, submission: &SubmissionReport) -> TestSuite {
    let cases = match &submission.status {
        BuildStatus::Ran => test_cases(report, submission),
        BuildStatus::CompileError(said)
        | BuildStatus::MissingToolchain(said)
        | BuildStatus::Unusable(said) => {
            let mut status = rejection(submission.verdict(), submission.reason());
            status.set_description(terminal::harmless(said));
            vec![TestCase::new("build", status)]
        }
    };
    let name = visible(&submission.name);
    let mut suite = TestSuite::new(&name);
    suite.set_time(submission.tests.iter().map(|test| test.cpu).sum());
    if let Some(score) = &submission.score {
        suite.add_property(("score", score.to_string().as_str()));
    }
    for mut case in cases {
        case.set_classname(&name);
        suite.add_test_case(case);
    }
    suite
}

fn test_cases(report: &Report, submission: &SubmissionReport) -> Vec<TestCase> {
    let mut budget = SizeBudget::of(report, submission);
    let run = submission.tests.iter().map(|test| {
        let mut case = TestCase::new(visible(&test.name), status(submission, test, &mut budget));
        case.set_time(test.cpu);
        case
    });
    let not_run = report.tests.iter().skip(submission.tests.len());
    let skipped = not_run.map(|name| TestCase::new(visible(name), TestCaseStatus::skipped()));
    run.chain(skipped).collect()
}

fn status(
    submission: &SubmissionReport,
    test: &TestReport,
    budget: &mut SizeBudget,
) -> TestCaseStatus {
    if test.judgement.is_accepted() {
        return TestCaseStatus::success();
    }
    let mut status = rejection(Some(test.verdict()), &test.judgement.message);
    let is_decisive = budget.is_decisive(test);
    let mistake = submission.mistake.as_ref().filter(|_| is_decisive);
    let closing = mistake.map(|mistake| mistake.sentence());
    let again = submission.again.as_deref().filter(|_| is_decisive);
    let explain = || terminal::failure(&test.name, &test.judgement, closing.as_slice(), again);
    if let Some(explanation) = budget.take(test, explain) {
        // The library strips the colour codes.
        status.set_description(explanation);
    }
    status
}

/// A failure is the submission's fault; an error is not.
fn rejection(verdict: Option<Verdict>, message: &str) -> TestCaseStatus {
    let kind = match verdict {
        None | Some(Verdict::JudgeError) => NonSuccessKind::Error,
        Some(_) => NonSuccessKind::Failure,
    };
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(verdict_label(verdict));
    status.set_message(visible(message));
    status
}
