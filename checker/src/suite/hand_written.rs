//! The setter's own tests: files that no `suite` wrote, and generator calls.

use std::path::Path;
use std::sync::Arc;

use super::{RECORD, Suite};
use crate::fault::{Fault, JuryPart};
use crate::files::data::Data;
use crate::files::storing::{self, Record};
use crate::files::tree;
use crate::judge::Judge;
use crate::problem::{GeneratorCall, Problem, Setup, Test, plain_name};

/// Those in the folder that is written to, and the problem's others, by their names there.
pub(super) fn tests(problem: &Problem, folder: Option<&Path>) -> Result<Vec<Test>, Fault> {
    if problem.judging.puzzle().is_some() {
        return Ok(Vec::new());
    }
    let of_problem = problem.tests.tree().map(|root| root.tests()).unwrap_or_default();
    let mut tests = Vec::new();
    for top in folder
        .iter()
        .flat_map(|folder| ["sample", "secret"].map(|top| folder.join(top)))
        .filter(|top| top.is_dir())
    {
        for file in tree::list(&top, &[])?
            .into_iter()
            .filter(|file| file.path.extension() == Some("in".as_ref()))
        {
            let (path, name) = (
                top.join(&file.path),
                Path::new(top.file_name().unwrap_or_default()).join(file.path.with_extension("")),
            );
            let answer =
                Some(path.with_extension("ans")).filter(|answer| answer.is_file()).map(Data::File);
            let setup = problem.test_of(Data::File(path.clone()), None, &Default::default()).setup;
            tests.push(Test { name: tree::slashed(&name), input: Data::File(path), answer, setup });
        }
    }
    let is_here = |test: &&&Test| {
        test.input.path().is_some_and(|path| {
            tests.iter().any(|here: &Test| {
                here.input.path().is_some_and(|here| {
                    here.file_name() == path.file_name() && storing::is_same_file(here, path)
                })
            })
        })
    };
    let elsewhere: Vec<_> = of_problem
        .iter()
        .filter(|test| !is_here(test))
        .map(|&test| Test { name: name_in_suite(test), ..test.clone() })
        .collect();
    tests.extend(elsewhere);
    tests.retain(|test| !is_generated(&test.input));
    for test in &mut tests {
        test.answer.take_if(|answer| is_generated(answer));
        test.setup_mut().needs_answer = false;
    }
    Ok(tests)
}

pub(super) fn lies_in(test: &Test, folder: &Path) -> bool {
    test.input
        .path()
        .is_some_and(|path| storing::is_same_file(path, &folder.join(format!("{}.in", test.name))))
}

fn name_in_suite(test: &Test) -> String {
    match test.name.split_once('/') {
        Some(("sample" | "secret", _)) => test.name.clone(),
        _ => format!(
            "{}/{}",
            if test.is_sample() { "sample" } else { "secret" },
            plain_name(&test.name)
        ),
    }
}

fn is_generated(file: &Data) -> bool {
    let Some(path) = file.path() else { return false };
    path.ancestors().skip(1).take(5).any(|folder| {
        let within = tree::slashed(path.strip_prefix(folder).unwrap_or(path));
        Record::read(&folder.join(RECORD)).is_ok_and(|record| record.owns(folder, &within))
    })
}

/// These and the tests of the generator calls, if all are legal.
pub(super) fn validated(
    judge: &Judge,
    suite: &Suite,
    mut tests: Vec<Test>,
    groups: &[(String, Arc<Setup>)],
) -> Result<Vec<Test>, Fault> {
    let (problem, pool) = (judge.problem, judge.pool);
    (suite.observe)("running the generators");
    tests.extend(pool.each(problem.calls.len(), |index| {
        let (name, call) = &problem.calls[index];
        let seed = blake3::hash(format!("{} {name}", suite.seed).as_bytes());
        let seed = (1
            + (u32::from_le_bytes(std::array::from_fn(|place| seed.as_bytes()[place])) >> 2))
            .to_string();
        let call = GeneratorCall {
            arguments: call.arguments.iter().map(|word| word.replace("{seed}", &seed)).collect(),
            ..call.clone()
        };
        let input = Data::memory(&call.name, judge.tidied_if_needed(judge.call_generator(&call)?));
        let name = if name.starts_with("sample/") {
            name.clone()
        } else {
            format!("secret/{}", name.trim_start_matches("secret/"))
        };
        Ok(Test { name, input, answer: None, setup: problem.other_inputs.0.clone() })
    })?);
    if let Some(twice) = tests
        .iter()
        .enumerate()
        .find(|(index, test)| tests[..*index].iter().any(|other| other.name == test.name))
    {
        return Err(Fault::unusable(
            &twice.1.input,
            format_args!("another test is called {} too; rename one", twice.1.name),
        ));
    }
    (suite.observe)("validating the hand-written inputs");
    pool.each(tests.len(), |index| {
        let mut test = tests[index].clone();
        let group = groups.iter().find(|(group, _)| test.name.starts_with(&format!("{group}/")));
        test.setup_mut().subtask = group.and_then(|(_, setup)| setup.subtask.clone());
        match judge.objection(test.input.as_input(), &test.setup)? {
            Some(reason) => Err(JuryPart::Input
                .fault(problem.show(&test.input), format_args!("it is not legal: {reason}"))
                .into()),
            None => Ok(test),
        }
    })
}
