//! Did a jury solution get the verdicts that are expected of it?

use scramble_runner::Verdict;

use crate::judge::SolutionRuns;
use crate::problem::{Expectation, Grade, Problem, SLACK};
use crate::report::{Block, BuildStatus, Finding, Severity, SubmissionReport, TestReport};
use crate::wording::rounded_points;

pub(super) fn finding(runs: &SolutionRuns, problem: &Problem) -> Finding {
    let mut finding = match &runs.report.status {
        BuildStatus::Ran => of_results(runs, problem),
        BuildStatus::CompileError(_) if runs.solution.permits(Verdict::CompileError) => {
            Severity::Fine.finding("CE")
        }
        BuildStatus::CompileError(message) => Severity::Error
            .finding("it does not compile")
            .showing(Block::ends("the compiler says", message)),
        BuildStatus::MissingToolchain(reason) => {
            Severity::Warning.finding(format!("left out: {reason}"))
        }
        BuildStatus::Unusable(reason) => {
            // The list of known languages would fill the page.
            let cause = reason.split(" (").next().unwrap_or(reason);
            Severity::Warning.finding(format!("left out: {cause}"))
        }
    };
    finding.text = format!("{}: {}", runs.solution.name, finding.text);
    finding
}

fn of_results(runs: &SolutionRuns, problem: &Problem) -> Finding {
    let (report, expectations) = (&runs.report, &runs.solution.expected);
    if let Some(test) = report.decisive_failure().filter(|test| {
        test.verdict() == Verdict::JudgeError && !runs.solution.permits(Verdict::JudgeError)
    }) {
        return Severity::Error.finding(with_reason(test));
    }
    let grades = problem.grades(&report.tests);
    if let Some(excess) = problem.excess(&grades) {
        return Severity::Error.finding(excess);
    }
    let mut breaches = expectations
        .iter()
        .filter_map(|expected| Some((expected, breach(expected, report, &grades)?)));
    let is_excused =
        |expected: &Expectation| expected.is_about_the_whole && is_kept_overall(expected, &grades);
    if let Some((_, cause)) = breaches.clone().find(|(expected, _)| !is_excused(expected)) {
        return Severity::Error.finding(cause);
    }
    if let Some((_, cause)) = breaches.next() {
        return Severity::Warning
            .finding(format!("its overall verdict is as promised, but {cause}"));
    }
    let outcome = outcome(report);
    if let (Some(whole), Some(should_pass)) = (grades.last(), runs.solution.is_accepted_overall)
        && should_pass != (whole.verdict == Verdict::Accepted)
    {
        let verdict = whole.verdict;
        return Severity::Error.finding(format!(
            "the graders give it {verdict} overall, which does not fit its folder: {outcome}"
        ));
    }
    let is_best =
        report.score.as_ref().and_then(|score| Some(score.points >= score.maximum? - SLACK));
    let has_some =
        grades.last().is_some_and(|whole| whole.points > 0.0 || whole.verdict == Verdict::Accepted);
    match (runs.solution.folder(), &expectations[..]) {
        ("accepted", _) if is_best == Some(false) => {
            Severity::Warning.finding(format!("{outcome}, which is not the best"))
        }
        ("partially_accepted", []) if is_best == Some(true) || !has_some => {
            Severity::Error.finding(format!("it should earn some points but not all: {outcome}"))
        }
        ("partially_accepted", _) | (_, [_, ..]) => Severity::Fine.finding(outcome),
        _ => Severity::Fine.finding(format!("{outcome} (its folder promises nothing)")),
    }
}

fn outcome(report: &SubmissionReport) -> String {
    let tally = report.tally();
    let verdict = match report.decisive_failure() {
        Some(test) => {
            format!("{} on {} ({} of {} passed)", tally.verdict, test.name, tally.passed, tally.run)
        }
        None => format!("AC in {:.2} s", tally.worst_cpu.as_secs_f64()),
    };
    let score = report.score.as_ref().map(|score| format!(", score {score}"));
    verdict + &score.unwrap_or_default()
}

fn with_reason(test: &TestReport) -> String {
    match test.verdict() {
        Verdict::Accepted => format!("AC on {}", test.name),
        verdict => format!("{verdict} on {}: {}", test.name, test.judgement.message),
    }
}

/// The format knows four verdicts. Judges count too much memory as a crash, and differ on output.
fn is_among(verdict: Verdict, verdicts: &[Verdict]) -> bool {
    let counts_as: &[Verdict] = match verdict {
        Verdict::MemoryLimitExceeded => &[Verdict::RunTimeError],
        Verdict::OutputLimitExceeded => &[Verdict::RunTimeError, Verdict::WrongAnswer],
        _ => &[],
    };
    verdicts.iter().any(|listed| *listed == verdict || counts_as.contains(listed))
}

/// Older tools look only at the verdict of the whole, so older packages are held to no more.
fn is_kept_overall(expected: &Expectation, grades: &[Grade]) -> bool {
    let promised = expected.required.as_ref().or(expected.permitted.as_ref());
    grades.last().zip(promised).is_some_and(|(whole, promised)| is_among(whole.verdict, promised))
}

fn either(verdicts: &[Verdict]) -> String {
    let codes: Vec<_> = verdicts.iter().map(|verdict| verdict.code()).collect();
    codes.join(" or ")
}

fn breach(expected: &Expectation, report: &SubmissionReport, grades: &[Grade]) -> Option<String> {
    let tests: Vec<_> = report.tests.iter().filter(|test| expected.covers(&test.name)).collect();
    let scope = expected.scope().map(|scope| format!(" in {scope}")).unwrap_or_default();
    if tests.is_empty() {
        return Some(format!("something is promised{scope}, where no test was run"));
    }
    if let Some(permitted) = &expected.permitted
        && let Some(test) = tests.iter().find(|test| !is_among(test.verdict(), permitted))
    {
        return Some(format!(
            "only {} is permitted{scope}, and it gets {}",
            either(permitted),
            with_reason(test)
        ));
    }
    if let Some(required) = &expected.required
        && !tests.iter().any(|test| is_among(test.verdict(), required))
    {
        return Some(format!(
            "it should get {}{scope}, and never does: {}",
            either(required),
            outcome(report)
        ));
    }
    if let Some(message) = &expected.message
        && !tests.iter().any(|test| says(test, message))
    {
        return Some(format!("the checker never says `{message}`{scope}"));
    }
    let (low, high) = expected.score.filter(|_| report.score.is_some())?;
    let mut scores = grades_meant(expected, grades).into_iter().map(|grade| grade.points);
    let wrong = scores.find(|points| !(low - SLACK..=high + SLACK).contains(points))?;
    let promised = if low == high { low.to_string() } else { format!("{low} to {high}") };
    Some(format!("it scores {}{scope}, where {promised} is promised", rounded_points(wrong)))
}

/// A score is promised for the groups that a pattern names, not for those inside them.
fn grades_meant<'a>(expected: &Expectation, grades: &'a [Grade]) -> Vec<&'a Grade> {
    if expected.scope().is_none() {
        return grades.last().into_iter().collect();
    }
    let is_named = |grade: &&Grade| {
        let above = grade.group.rsplit_once('/');
        expected.covers(&grade.group) && above.is_none_or(|(above, _)| !expected.covers(above))
    };
    grades.iter().filter(is_named).collect()
}

fn says(test: &TestReport, message: &str) -> bool {
    let said = test.detail().and_then(|detail| detail.said_in_full.as_ref());
    said.unwrap_or(&test.judgement.message).contains(message)
}
