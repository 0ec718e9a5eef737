//! Trying a package before it is stored: an adapted checker must build alone, and rule as its source does.

use scramble_runner::{Input, Verdict};

use crate::fault::{Fault, JuryPart};
use crate::files::storing::OwnedFolder;
use crate::files::temporary_folder;
use crate::judge::{Judge, NONSENSE};
use crate::pool::Pool;
use crate::problem::{Bundle, Format, Place, Problem, Test};
use crate::report::Judgement;
use crate::warnings::Warnings;

/// How many of the smallest tests are tried.
const TESTS: usize = 3;

pub(super) fn verify(
    format: &dyn Format,
    bundle: &Bundle,
    problem: &Problem,
    pool: &Pool,
) -> Result<(), Fault> {
    let Some(program) = problem.judging.programs().first().copied() else {
        return Ok(());
    };
    let folder = temporary_folder()?;
    OwnedFolder { folder: folder.path(), record: &folder.path().join(".record") }
        .write(&bundle.inside)?;
    let Some(copy) = format.read(&Place::new(folder.path(), &[]), &Warnings::default())? else {
        return Ok(());
    };
    let (ours, theirs) = (Judge::new(problem, pool), Judge::new(&copy, pool));
    let differs = |cause: String| {
        Fault::unusable(&program.name, format_args!("as exported to {}, {cause}", format.name()))
    };
    ours.build_jury()?;
    theirs.build_jury().map_err(|fault| {
        if let Fault::Jury(fault) = fault { differs(fault.cause) } else { fault }
    })?;
    if problem.is_interactive_or_multi_pass() {
        return Ok(());
    }
    let (mut tests, copies) = (problem.tests.tree()?.tests(), copy.tests.tree()?.tests());
    tests.sort_by_cached_key(|test| test.size());
    for test in tests.into_iter().take(TESTS) {
        let bytes = |test: &Test| {
            test.files()
                .map(|file| file.read().unwrap_or_default().into_owned())
                .collect::<Vec<_>>()
        };
        let copied =
            copies.iter().find(|copy| copy.size() == test.size() && bytes(copy) == bytes(test));
        let copied = copied.ok_or_else(|| {
            JuryPart::Input.fault(&test.name, "it is missing from the package that was written")
        })?;
        for (what, output) in [("the answer", &bytes(test)[0][..]), ("nonsense", NONSENSE)] {
            let (expected, got) =
                (judgement(&ours, test, output)?, judgement(&theirs, copied, output)?);
            if expected.verdict != got.verdict {
                let said = if expected.verdict == Verdict::JudgeError {
                    expected.message
                } else {
                    got.message
                };
                return Err(differs(format!(
                    "it would give {} instead of {} to {what} on {}: {said}",
                    got.verdict, expected.verdict, test.name
                )));
            }
        }
    }
    Ok(())
}

fn judgement(judge: &Judge, test: &Test, output: &[u8]) -> Result<Judgement, Fault> {
    match judge.prepare(test).and_then(|prepared| prepared.judge_output(Input::Bytes(output))) {
        Err(Fault::Jury(fault)) => Ok(Judgement::new(Verdict::JudgeError, fault.cause)),
        judged => judged,
    }
}
