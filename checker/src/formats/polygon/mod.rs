//! A Polygon package, standard or full. It is only read, since Polygon imports none.

mod solutions;
mod statement;
mod testsets;
mod xml;

use std::path::PathBuf;

use scramble_runner::is_header;
use scramble_solver::text::quote;

use super::yaml;
use crate::fault::Fault;
use crate::files::data::Data;
use crate::problem::{
    FileIo, Format, Grader, Judging, Margins, Outcome, Place, Problem, Reference, Unread,
    Validator, file_name,
};
use crate::warnings::Warnings;
use xml::{Element, FILE, Package};

/// Polygon warns of a solution within twice or half of the limit.
const MARGINS: Margins =
    Margins { over_accepted: 2.0, under_too_slow: 2.0, resolution: 0.25, are_binding: false };

pub(super) struct Polygon;

impl Format for Polygon {
    fn name(&self) -> &'static str {
        "Polygon"
    }

    fn read(&self, place: &Place, _: &Warnings) -> Result<Option<Problem>, Fault> {
        let folder = place.folder()?;
        let text = yaml::read_text(folder, FILE)?;
        // Other judges have a file of this name too.
        if !text.contains("<judging") {
            return Ok(None);
        }
        let document =
            roxmltree::Document::parse(&text).map_err(|error| folder.unusable(FILE, error))?;
        let package =
            Package { folder, overlay: folder.overlay()?, root: Element(document.root_element()) };
        let mut problem = Problem {
            margins: Some(MARGINS),
            reference: Some(Reference::BestSolution),
            ..Problem::in_folder(folder)
        };
        problem.about.short_name = package.root.get("short-name").map(str::to_owned);
        judging(&package, &mut problem)?;
        resources(&package, &mut problem)?;
        problem.solutions = solutions::read(&package)?;
        testsets::read(&package, &mut problem)?;
        testsets::read_self_tests(&package, &mut problem)?;
        statement::read(&package, &mut problem)?;
        Ok(Some(problem))
    }
}

fn judging(package: &Package, problem: &mut Problem) -> Result<(), Fault> {
    let (judging, assets) = (package.judging()?, package.root.all("assets/*"));
    if judging.get("run-count").is_some_and(|count| count != "1") {
        return Err(package.unusable(judging, "a `run-count` above 1 is not supported"));
    }
    let known = ["checker", "interactor", "validator", "validators", "solutions"];
    if let Some(&other) =
        assets.iter().find(|asset| !known.contains(&asset.name()) && !asset.all("*").is_empty())
    {
        return Err(
            package.unusable(other, format_args!("a {} is not supported", quote(other.name())))
        );
    }
    let programs = |path| {
        package
            .root
            .all(path)
            .into_iter()
            .map(|element| package.program(element))
            .collect::<Result<Vec<_>, _>>()
    };
    problem.validators = [programs("assets/validators/validator")?, programs("assets/validator")?]
        .concat()
        .into_iter()
        .map(Validator::Program)
        .collect();
    let checkers = programs("assets/checker")?;
    for checker in &checkers {
        let source =
            String::from_utf8_lossy(&Data::File(checker.path.clone()).read().unwrap_or_default())
                .into_owned();
        if ["checker.group(", "checker.testset("].iter().any(|call| source.contains(call)) {
            problem.unread = Some(Unread::new(
                checker.name.clone(),
                "a checker that asks for its group or testset is not supported;",
            ));
        }
    }
    let of_outputs = (!checkers.is_empty()).then_some(Judging::Checkers(checkers));
    problem.judging = match programs("assets/interactor")?.pop() {
        Some(interactor) => Judging::Interactor(
            interactor,
            of_outputs.map_or(Outcome::Ignored, |judging| Outcome::JudgedBy(judging.into())),
        ),
        None => of_outputs.unwrap_or_default(),
    };
    let named = |key| match judging.get(key) {
        None | Some("" | "stdin" | "stdout") => Ok(PathBuf::new()),
        Some(name) => {
            file_name(name).filter(|_| !problem.judging.is_interactive()).ok_or_else(|| {
                package.unusable(
                    judging,
                    format_args!(
                        "`{key}` must be a plain name, and empty if there is an interactor"
                    ),
                )
            })
        }
    };
    let (input, output) = (named("input-file")?, named("output-file")?);
    problem.file_io = FileIo::only(input, output);
    Ok(())
}

/// Headers for the jury's programs, and graders for solutions.
fn resources(package: &Package, problem: &mut Problem) -> Result<(), Fault> {
    let mut graders: Vec<(String, PathBuf)> = Vec::new();
    for file in package.root.all("files/resources/file") {
        let is_a_graders =
            file.all("assets/asset").iter().any(|asset| asset.get("name") == Some("solution"));
        if !is_a_graders {
            problem.building.headers.extend(package.find(file)?.filter(|path| is_header(path)));
            continue;
        }
        if file.all("stages/stage").iter().any(|stage| stage.get("name") != Some("compile")) {
            return Err(
                package.unusable(file, "a resource for a solution's `run` stage is not supported")
            );
        }
        for kind in file
            .get("for-types")
            .unwrap_or_default()
            .split([';', ',', ' '])
            .filter(|kind| !kind.is_empty())
        {
            graders.push((xml::language(kind), package.file(file)?));
        }
    }
    graders.sort();
    graders.dedup();
    let of_language = |files: &[(String, PathBuf)]| {
        Grader::of_files(
            Some(files[0].0.clone()),
            files.iter().map(|(_, path)| path.clone()).collect(),
        )
    };
    problem.building.graders =
        graders.chunk_by(|one, next| one.0 == next.0).map(of_language).collect();
    Ok(())
}
