//! The ICPC's legacy package, as Kattis and as DOMjudge take it.

use super::Bundle;
use crate::export::{Package, checker, inside};
use crate::fault::Fault;
use crate::warnings::Warnings;
use scramble_runner::{ByteSize, Seconds};

/// What both judges allow unless they are told otherwise.
const DEFAULT_OUTPUT_LIMIT: ByteSize = ByteSize::from_mib(8);
const KATTIS_CODE_LIMIT: ByteSize = ByteSize::from_kib(128);
const DOMJUDGE_CODE_LIMIT: ByteSize = ByteSize::from_kib(256);

pub(super) fn for_kattis(
    package: &Package,
    bundle: &mut Bundle,
    warnings: &Warnings,
) -> Result<(), Fault> {
    let statement = package.statement.for_kattis(&package.title, warnings)?;
    bundle.put("problem_statement/problem.en.tex", statement);
    put_common_files(package, bundle);
    warn_past_caps(package, bundle, KATTIS_CODE_LIMIT, warnings);
    bundle.folder_in_zip = Some(package.short_name.clone());
    bundle.steps.push(format!(
        "Kattis derives the time limit from the accepted solutions; .timelimit only records {}. \
         Add your `author` and `license` to problem.yaml.",
        Seconds(package.limits.time)
    ));
    Ok(())
}

pub(super) fn for_domjudge(package: &Package, bundle: &mut Bundle, warnings: &Warnings) {
    let (extension, statement) = package.statement.for_domjudge(package, warnings);
    bundle.put(format!("problem.{extension}"), statement);
    bundle.put("domjudge-problem.ini", format!("timelimit = {}\n", seconds(package)));
    put_common_files(package, bundle);
    warn_past_caps(package, bundle, DOMJUDGE_CODE_LIMIT, warnings);
    bundle.steps.push("Import it as a zip, whose name becomes the problem's id.".to_owned());
}

fn put_common_files(package: &Package, bundle: &mut Bundle) {
    bundle.put("problem.yaml", package.icpc_settings.clone());
    bundle.put(".timelimit", format!("{}\n", seconds(package)));
    for test in &package.tests {
        bundle.put(format!("data/{}.in", test.name), test.input.clone());
        bundle.put(format!("data/{}.ans", test.name), test.answer.clone());
    }
    if let Some(judge) = &package.judge {
        bundle.put("output_validators/checker/checker.cpp", checker::source(checker::ICPC, judge));
    }
    bundle.inside.extend(inside("input_validators", &package.input_validators));
    bundle.inside.extend(inside("submissions", &package.submissions));
}

fn seconds(package: &Package) -> f64 {
    package.limits.time.as_millis() as f64 / 1000.0
}

fn warn_past_caps(package: &Package, bundle: &Bundle, code_limit: ByteSize, warnings: &Warnings) {
    let judge = bundle.format;
    let is_past = |bytes: &[u8], cap: ByteSize| bytes.len() as u64 > cap.bytes();
    if let Some(test) =
        package.tests.iter().find(|test| is_past(&test.answer, DEFAULT_OUTPUT_LIMIT))
    {
        warnings.warn(format!(
            "the answer to {} is past {judge}'s default output limit of {DEFAULT_OUTPUT_LIMIT}; \
             set `output` under `limits` in problem.yaml",
            test.name
        ));
    }
    for (path, _) in package.submissions.iter().filter(|(_, source)| is_past(source, code_limit)) {
        warnings.warn(format!("{path} is past {judge}'s default limit of {code_limit} of source"));
    }
}
