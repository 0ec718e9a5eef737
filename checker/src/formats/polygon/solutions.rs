//! The jury's solutions, and the verdicts that their tags expect.

use scramble_runner::Verdict::{
    self, Accepted, JudgeError, MemoryLimitExceeded, RunTimeError, TimeLimitExceeded, WrongAnswer,
};
use scramble_solver::text::quote;

use super::xml::{Element, Package};
use crate::fault::Fault;
use crate::files::data::Data;
use crate::problem::{Expectation, JurySolution, Pattern, plain_name};

pub(super) fn read(package: &Package) -> Result<Vec<JurySolution>, Fault> {
    let mut solutions = Vec::new();
    for element in package
        .root
        .all("assets/solutions/solution")
        .into_iter()
        .filter(|element| element.get("tag") != Some("do-not-run"))
    {
        let (program, (folder, of_all)) =
            (package.program(element)?, expectation_of_tag(package, element)?);
        let name = format!(
            "{folder}/{}",
            plain_name(&program.path.file_name().unwrap_or_default().to_string_lossy())
        );
        let mut expected = vec![of_all];
        for extra in element.all("extra-tags/extra-tag") {
            let Some(group) =
                extra.get("group").map(|group| format!("secret/{}", plain_name(group)))
            else {
                continue;
            };
            let pattern = Pattern::parse(&group).map_err(|cause| package.unusable(extra, cause))?;
            expected.push(Expectation {
                scope: Some((group, pattern)),
                ..expectation_of_tag(package, extra)?.1
            });
        }
        solutions.push(JurySolution {
            language: program.language,
            is_model: element.get("tag") == Some("main"),
            expected,
            ..JurySolution::new(name, Data::File(program.path))
        });
    }
    solutions.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(solutions)
}

/// With the folder that an ICPC package would have the solution in.
fn expectation_of_tag(
    package: &Package,
    element: Element,
) -> Result<(&'static str, Expectation), Fault> {
    let (slow, large) = (TimeLimitExceeded, MemoryLimitExceeded);
    // Each test is AC or gets one of the failures, and unless it may pass some test does fail.
    let (folder, failures, may_pass): (_, &[Verdict], _) =
        match element.get("tag").unwrap_or_default() {
            "main" | "accepted" => ("accepted", &[], true),
            "wrong-answer" | "presentation-error" => ("wrong_answer", &[WrongAnswer], false),
            "time-limit-exceeded" => ("time_limit_exceeded", &[slow], false),
            "memory-limit-exceeded" => ("run_time_error", &[large], false),
            "time-limit-exceeded-or-accepted" => ("slow_or_accepted", &[slow], true),
            "time-limit-exceeded-or-memory-limit-exceeded" => ("rejected", &[slow, large], false),
            "rejected" => ("rejected", &[WrongAnswer, slow, RunTimeError], false),
            "failed" => ("failed", &[JudgeError], false),
            other => {
                return Err(package
                    .unusable(element, format_args!("the tag {} is not known", quote(other))));
            }
        };
    let expected = Expectation {
        permitted: Some([&[Accepted], failures].concat()),
        required: (!may_pass).then(|| failures.to_vec()),
        must_be_fast: failures.is_empty(),
        must_be_slow: folder == "time_limit_exceeded",
        ..Expectation::default()
    };
    Ok((folder, expected))
}
