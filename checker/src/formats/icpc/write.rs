//! The legacy package, as Kattis and as DOMjudge take it.

use std::collections::{BTreeMap, BTreeSet};

use scramble_runner::{ByteSize, Limits, Seconds};
use serde::Serialize;

use super::settings::{DOMJUDGE_INI, LEGACY_MARGINS, PROBLEM_YAML};
use super::write_data;
use crate::fault::Fault;
use crate::files::inside;
use crate::formats::programs::{self, Judge, Role};
use crate::formats::statement::Statement;
use crate::formats::yaml;
use crate::problem::{Bundle, CheckerPoints, Problem, Scoring, Validator, plain_name};
use crate::warnings::Warnings;

/// What both judges allow unless they are told otherwise.
const USUAL_OUTPUT_LIMIT: ByteSize = ByteSize::from_mib(8);
const KATTIS_CODE_LIMIT: ByteSize = ByteSize::from_kib(128);
const DOMJUDGE_CODE_LIMIT: ByteSize = ByteSize::from_kib(256);

#[derive(Serialize)]
struct ProblemYaml<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    source: &'a str,
    uuid: String,
    #[serde(flatten)]
    others: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    grading: BTreeMap<&'static str, &'static str>,
    limits: BTreeMap<&'static str, serde_json::Value>,
}

pub(super) fn for_kattis(
    judge: &str,
    problem: &Problem,
    warnings: &Warnings,
) -> Result<Bundle, Fault> {
    let statement = Statement::of(problem, warnings)?;
    let mut bundle = common_files(judge, problem, &statement.title, KATTIS_CODE_LIMIT, warnings)?;
    bundle.put("problem_statement/problem.en.tex", statement.for_kattis(warnings)?);
    bundle.inside.extend(inside("problem_statement", &statement.pictures));
    if problem.most_passes.is_some() {
        return Err(problem.cannot_express(judge, "several passes"));
    }
    put_graders(judge, problem, &mut bundle)?;
    let relying: Vec<_> = bundle
        .inside
        .extract_if(.., |path, source| {
            path.starts_with("submissions/") && programs::relies_on_macro(source)
        })
        .collect();
    for (path, source) in relying {
        warnings.warn(format!(
            "{path} asks for ONLINE_JUDGE, which Kattis does not set, so it goes beside the package"
        ));
        bundle.beside.insert(path, source);
    }
    if problem.validators.is_empty() && problem.input_format.is_none() {
        warnings.warn("Kattis needs an input validator, so it gets one that checks only which characters occur; give --input-format or --validator");
        let inputs = bundle
            .inside
            .iter()
            .filter(|(path, _)| path.starts_with("data/") && path.ends_with(".in"));
        let characters: BTreeSet<_> = inputs.flat_map(|(_, input)| input).copied().collect();
        bundle.put("input_validators/characters.cpp", programs::character_validator(&characters));
    }
    (bundle.folder_in_zip, bundle.needs_plain_name) = (Some(problem.short_name()), true);
    let time = Seconds(problem.limits.over(Limits::default()).time);
    let credits = if problem.about.credits.is_empty() {
        " Add your `author` and `license` to problem.yaml."
    } else {
        ""
    };
    bundle.steps.push(format!("Kattis derives the time limit from the accepted solutions; .timelimit only records {time}.{credits}"));
    Ok(bundle)
}

fn put_graders(judge: &str, problem: &Problem, bundle: &mut Bundle) -> Result<(), Fault> {
    for grader in problem.building.graders.iter().filter(|grader| !grader.paths.is_empty()) {
        let starts_elsewhere =
            grader.entry_point.as_ref().is_some_and(|entry| !entry.eq_ignore_ascii_case("main"))
                && !grader.paths.iter().any(|path| programs::is_c_or_cpp(&path.to_string_lossy()));
        if !grader.prelude.is_empty() || starts_elsewhere {
            return Err(problem.cannot_express(judge, "a grader that renames the solution's `main`, or that starts in a file not called main"));
        }
        let languages: Vec<_> = match &grader.language {
            Some(language) => vec![language],
            None => problem.building.languages.iter().collect(),
        };
        for language in languages
            .iter()
            .map(|language| language.as_str())
            .chain(languages.is_empty().then_some("default"))
        {
            let code = match language {
                "cc" | "cxx" => "cpp",
                "py" => "python3",
                code => code,
            };
            for path in &grader.paths {
                let files = programs::files(problem, path)?.into_iter();
                bundle.inside.extend(files.map(|(name, bytes)| {
                    (
                        format!(
                            "include/{code}/{}",
                            name.split_once('/').map_or(&*name, |(_, rest)| rest)
                        ),
                        bytes,
                    )
                }));
            }
        }
    }
    Ok(())
}

pub(super) fn for_domjudge(
    judge: &str,
    problem: &Problem,
    warnings: &Warnings,
) -> Result<Bundle, Fault> {
    if problem.is_scored() || problem.forgives_failures() {
        return Err(
            problem.cannot_express(judge, "points or grader flags; --pass-fail leaves them out")
        );
    }
    if problem.judging.programs().len() > 1 && !problem.judging.is_interactive()
        || !problem.building.graders.is_empty()
        || problem.most_passes.is_some() && problem.judging.is_interactive()
    {
        return Err(problem.cannot_express(
            judge,
            "several checkers, a grader, an `include` folder or several interactive passes",
        ));
    }
    let statement = Statement::of(problem, warnings)?;
    let mut bundle = common_files(judge, problem, &statement.title, DOMJUDGE_CODE_LIMIT, warnings)?;
    let (extension, page) = statement.for_domjudge(problem, warnings)?;
    bundle.put(format!("problem.{extension}"), page);
    bundle.put(DOMJUDGE_INI, format!("timelimit = {}\n", seconds(problem)));
    bundle.steps.push("Import it as a zip, whose name becomes the problem's id.".to_owned());
    Ok(bundle)
}

fn common_files(
    judge: &str,
    problem: &Problem,
    title: &str,
    code_limit: ByteSize,
    warnings: &Warnings,
) -> Result<Bundle, Fault> {
    if problem.file_io.is_some() {
        return Err(problem.cannot_express(judge, "named input and output files"));
    }
    let (mut bundle, mut others) = (Bundle::default(), problem.about.credits.clone());
    let tests = problem.tests.tree()?.tests();
    let gives_points =
        tests.iter().any(|test| test.setup.checker_points == CheckerPoints::Required);
    let has_checker = put_checkers(judge, problem, gives_points, &mut bundle)?;
    let flags = write_data::write(judge, problem, has_checker, &mut bundle)?;
    let words = [
        ("custom", has_checker),
        ("interactive", problem.judging.is_interactive()),
        ("multi-pass", problem.most_passes.is_some()),
        ("score", gives_points),
    ];
    let validation: Vec<_> =
        words.into_iter().filter_map(|(word, applies)| applies.then_some(word)).collect();
    let kind = if problem.is_scored() { "scoring" } else { "" };
    let said = [
        ("type", kind.to_owned()),
        ("validation", validation.join(" ")),
        ("validator_flags", flags),
    ];
    others.extend(
        said.into_iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(key, value)| (key.to_owned(), value)),
    );

    let mut limits =
        BTreeMap::from([("memory", problem.limits.over(Limits::default()).memory.mib().into())]);
    limits.extend(problem.most_passes.map(|passes| ("validation_passes", passes.into())));
    limits.extend(problem.building.largest_source.map(|size| ("code", size.kib().into())));
    let longest =
        tests.iter().filter_map(|test| Some(test.answer.as_ref()?.size())).max().unwrap_or(0);
    let needed =
        (longest > USUAL_OUTPUT_LIMIT.bytes() / 2).then(|| (2 * longest).div_ceil(1 << 20));
    limits.extend(
        problem
            .limits
            .output
            .map(|stated| stated.mib().max(1))
            .or(needed)
            .map(|mib| ("output", mib.into())),
    );
    if let Some(margins) = problem.margins.filter(|own| {
        (own.over_accepted, own.under_too_slow)
            != (LEGACY_MARGINS.over_accepted, LEGACY_MARGINS.under_too_slow)
    }) {
        limits.extend([
            ("time_multiplier", margins.over_accepted.into()),
            ("time_safety_margin", margins.under_too_slow.into()),
        ]);
    }
    let source = problem.about.source.as_deref().unwrap_or_default();
    let uuid =
        problem.about.uuid.clone().unwrap_or_else(|| uuid_of([&problem.name, title, source]));
    let grading = (problem.scoring == Scoring::Minimised)
        .then_some(("objective", "min"))
        .into_iter()
        .collect();
    bundle.put(
        PROBLEM_YAML,
        yaml::print(&ProblemYaml { name: title, source, uuid, others, grading, limits }),
    );
    bundle.put(".timelimit", format!("{}\n", seconds(problem)));

    bundle.inside.extend(inside("input_validators", &programs::format_validator(problem)?));
    for validator in &problem.validators {
        let files = match validator {
            Validator::Program(program) if !program.speaks_kattis() => {
                let (extension, source) =
                    programs::adapted(problem, program, Role::Validator, Judge::Icpc)?;
                let stem =
                    plain_name(&program.path.file_stem().unwrap_or_default().to_string_lossy());
                [(format!("{stem}.{extension}"), source)].into()
            }
            _ => programs::validator(problem, validator)?,
        };
        bundle.inside.extend(inside("input_validators", &files));
    }
    for (path, source) in programs::solutions(problem)? {
        if source.len() as u64 > code_limit.bytes() {
            warnings
                .warn(format!("{path} is past {judge}'s default limit of {code_limit} of source"));
        }
        let folders = ["accepted/", "wrong_answer/", "time_limit_exceeded/", "run_time_error/"];
        let is_known = folders
            .into_iter()
            .chain(problem.is_scored().then_some("partially_accepted/"))
            .any(|folder| path.starts_with(folder));
        if is_known { &mut bundle.inside } else { &mut bundle.beside }
            .insert(format!("submissions/{path}"), source);
    }
    Ok(bundle)
}

/// Gives whether there are any; if not, the default validator does the job.
fn put_checkers(
    judge: &str,
    problem: &Problem,
    gives_points: bool,
    bundle: &mut Bundle,
) -> Result<bool, Fault> {
    let own = problem.judging.programs();
    if !own.is_empty() && own.iter().all(|program| program.speaks_kattis()) {
        for program in own {
            let files = programs::files(problem, &program.path)?;
            if problem.is_scored()
                && !gives_points
                && files.iter().any(|(name, text)| {
                    !scramble_runner::is_header(name.as_ref()) && programs::gives_points(text)
                })
            {
                return Err(problem.cannot_express(
                    judge,
                    format_args!("the share of a test's points that {} gives", program.name),
                ));
            }
            let folder = format!(
                "output_validators/{}",
                program.path.file_stem().unwrap_or_default().display()
            );
            bundle.inside.extend(inside(
                if program.path.is_dir() { "output_validators" } else { &folder },
                &files,
            ));
        }
        return Ok(true);
    }
    let checker = programs::checker(problem, Judge::Icpc)?;
    Ok(checker
        .map(|(extension, source)| {
            bundle.put(format!("output_validators/checker/checker.{extension}"), source)
        })
        .is_some())
}

fn seconds(problem: &Problem) -> f64 {
    problem.limits.over(Limits::default()).time.as_millis() as f64 / 1000.0
}

/// Drawn from the names alone, so that a judge takes new data for the same problem.
fn uuid_of(names: [&str; 3]) -> String {
    let hash = blake3::hash(names.join("\n").as_bytes());
    uuid::Builder::from_custom_bytes(std::array::from_fn(|index| hash.as_bytes()[index]))
        .into_uuid()
        .to_string()
}
