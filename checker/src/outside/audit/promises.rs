//! Did a submission get what its folder and `submissions.yaml` promise?

use crate::audit::{Finding, Severity};
use crate::outside::conditions::SLACK;
use crate::outside::examples::Tried;
use crate::outside::package::{Grade, Package, Promise, Version};
use crate::report::{Block, Standing, SubmissionReport, TestReport};
use crate::wording::rounded_points;
use scramble_runner::Verdict;

pub(super) fn finding(tried: &Tried, package: &Package) -> Finding {
    let mut finding = match &tried.report.standing {
        Standing::Ran => of_results(tried, package),
        Standing::CompileError(message) => Severity::Error
            .finding("it does not compile")
            .showing(Block::ends("the compiler says", message)),
        Standing::MissingToolchain(reason) => {
            Severity::Warning.finding(format!("left out: {reason}"))
        }
        Standing::Unusable(reason) => {
            // The list of known languages would fill the page.
            let cause = reason.split(" (").next().unwrap_or(reason);
            Severity::Warning.finding(format!("left out: {cause}"))
        }
    };
    finding.text = format!("{}: {}", tried.example.name, finding.text);
    finding
}

fn of_results(tried: &Tried, package: &Package) -> Finding {
    let (report, promises) = (&tried.report, &tried.example.promises);
    if let Some(test) =
        report.decisive_failure().filter(|test| test.verdict() == Verdict::JudgeError)
    {
        return Severity::Error.finding(with_reason(test));
    }
    let grades = package.grades(&report.tests);
    if let Some(excess) = package.excess(&grades) {
        return Severity::Error.finding(excess);
    }
    let mut breaches =
        promises.iter().filter_map(|promise| Some((promise, breach(promise, report, &grades)?)));
    let is_excused = |promise: &Promise| {
        package.settings.version != Version::Current
            && promise.is_usual
            && is_kept_overall(promise, &grades)
    };
    if let Some((_, cause)) = breaches.clone().find(|(promise, _)| !is_excused(promise)) {
        return Severity::Error.finding(cause);
    }
    if let Some((_, cause)) = breaches.next() {
        return Severity::Warning
            .finding(format!("its overall verdict is as promised, but {cause}"));
    }
    let outcome = outcome(report);
    if let Some(whole) = grades.last().filter(|_| package.settings.version == Version::Legacy) {
        let should_pass = matches!(tried.example.folder(), "accepted" | "partially_accepted");
        let is_bound = should_pass || promises.iter().any(|promise| promise.is_usual);
        if is_bound && should_pass != (whole.verdict == Verdict::Accepted) {
            let verdict = whole.verdict;
            return Severity::Error.finding(format!(
                "the graders give it {verdict} overall, which does not fit its folder: {outcome}"
            ));
        }
    }
    let is_best =
        report.score.as_ref().and_then(|score| Some(score.points >= score.maximum? - SLACK));
    let has_some =
        grades.last().is_some_and(|whole| whole.points > 0.0 || whole.verdict == Verdict::Accepted);
    match (tried.example.folder(), &promises[..]) {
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
fn is_kept_overall(promise: &Promise, grades: &[Grade]) -> bool {
    let promised = promise.required.as_ref().or(promise.permitted.as_ref());
    grades.last().zip(promised).is_some_and(|(whole, promised)| is_among(whole.verdict, promised))
}

fn either(verdicts: &[Verdict]) -> String {
    let codes: Vec<_> = verdicts.iter().map(|verdict| verdict.code()).collect();
    codes.join(" or ")
}

fn breach(promise: &Promise, report: &SubmissionReport, grades: &[Grade]) -> Option<String> {
    let tests: Vec<_> = report.tests.iter().filter(|test| promise.covers(&test.name)).collect();
    let scope = promise.scope().map(|scope| format!(" in {scope}")).unwrap_or_default();
    if tests.is_empty() {
        return Some(format!("something is promised{scope}, where no test was run"));
    }
    if let Some(permitted) = &promise.permitted
        && let Some(test) = tests.iter().find(|test| !is_among(test.verdict(), permitted))
    {
        return Some(format!(
            "only {} is permitted{scope}, and it gets {}",
            either(permitted),
            with_reason(test)
        ));
    }
    if let Some(required) = &promise.required
        && !tests.iter().any(|test| is_among(test.verdict(), required))
    {
        return Some(format!(
            "it should get {}{scope}, and never does: {}",
            either(required),
            outcome(report)
        ));
    }
    if let Some(message) = &promise.message
        && !tests.iter().any(|test| says(test, message))
    {
        return Some(format!("the checker never says `{message}`{scope}"));
    }
    let (low, high) = promise.score.filter(|_| report.score.is_some())?;
    let mut scores = grades_meant(promise, grades).into_iter().map(|grade| grade.points);
    let wrong = scores.find(|points| !(low - SLACK..=high + SLACK).contains(points))?;
    let promised = if low == high { low.to_string() } else { format!("{low} to {high}") };
    Some(format!("it scores {}{scope}, where {promised} is promised", rounded_points(wrong)))
}

/// A score is promised for the groups that a pattern names, not for those inside them.
fn grades_meant<'a>(promise: &Promise, grades: &'a [Grade]) -> Vec<&'a Grade> {
    if promise.scope().is_none() {
        return grades.last().into_iter().collect();
    }
    let is_named = |grade: &&Grade| {
        let above = grade.group.rsplit_once('/');
        promise.covers(&grade.group) && above.is_none_or(|(above, _)| !promise.covers(above))
    };
    grades.iter().filter(is_named).collect()
}

fn says(test: &TestReport, message: &str) -> bool {
    let said = test.detail().and_then(|detail| detail.said_in_full.as_ref());
    said.unwrap_or(&test.judgement.message).contains(message)
}
