//! The testset `tests` with its groups, and the tests of the checker and the validator.

use std::path::PathBuf;

use scramble_runner::{ByteSize, parse_duration};
use scramble_solver::text::quote;

use super::xml::{Element, Package};
use crate::fault::Fault;
use crate::files::damage::with_unix_line_ends;
use crate::files::data::Data;
use crate::problem::{
    Aggregation, CheckerPoints, GeneratorCall, Grading, Group, Member, Problem, Recipe, Scoring,
    Setup, Test, ValidatorTest, ValidatorTestKind, plain_name,
};

/// A test, with its group and points as they are written.
struct Listed<'a> {
    test: Test,
    group: Option<&'a str>,
    points: f64,
}

pub(super) fn read(package: &Package, problem: &mut Problem) -> Result<(), Fault> {
    let judging = package.judging()?;
    let testset =
        judging.all("testset").into_iter().find(|testset| testset.get("name") == Some("tests"));
    let testset =
        testset.ok_or_else(|| package.unusable(judging, "there is no testset called `tests`"))?;
    let time = package
        .number::<u64>(testset, "time-limit")?
        .map(|time| parse_duration(&format!("{time}ms")));
    let memory = package
        .number::<u64>(testset, "memory-limit")?
        .map(|bytes| format!("{bytes}B").parse::<ByteSize>());
    problem.limits.time = time.transpose().map_err(|error| package.unusable(testset, error))?;
    problem.limits.memory = memory.transpose().map_err(|error| package.unusable(testset, error))?;
    let elements = testset.all("tests/test");
    if package.number::<usize>(testset, "test-count")?.is_some_and(|count| count != elements.len())
    {
        return Err(package.unusable(
            testset,
            format_args!("its `test-count` is not the {} that it lists", elements.len()),
        ));
    }
    let (digits, mut listed) = (elements.len().to_string().len().max(2), Vec::new());
    for (number, element) in (1..).zip(elements) {
        let (input, answer) = files(package, testset, element, number, problem)?;
        let group = element.get("group").filter(|group| !group.is_empty());
        let folder = match group {
            _ if element.get("sample") == Some("true") => "sample".to_owned(),
            Some(group) => format!("secret/{}", plain_name(group)),
            None => "secret".to_owned(),
        };
        let mut test = Test::new(
            format!("{folder}/{number:0digits$}"),
            Data::File(input),
            Some(Data::File(answer)),
        );
        test.setup = setup(Some("tests"), group).into();
        if judging.get("treat-points-from-checker-as-percent") == Some("true") {
            test.setup_mut().checker_points = CheckerPoints::Percent;
        }
        listed.push(Listed {
            test,
            group,
            points: package.number(element, "points")?.unwrap_or(0.0),
        });
    }
    problem.other_inputs.0 = setup(Some("tests"), None).into();
    let (tree, has_points) = grouped(package, testset, listed)?;
    (problem.tests, problem.scoring) =
        (tree.into(), if has_points { Scoring::Maximised } else { Scoring::Unsaid });
    Ok(())
}

fn setup(testset: Option<&str>, group: Option<&str>) -> Setup {
    let mut setup = Setup::default();
    for (flag, value) in [("--testset", testset), ("--group", group)] {
        setup.validator_arguments.for_all.extend(
            value
                .filter(|value| !value.is_empty())
                .into_iter()
                .flat_map(|value| [flag.to_owned(), value.to_owned()]),
        );
    }
    setup
}

/// A pattern such as `tests/%02d.a`, filled in.
fn path_of(
    package: &Package,
    testset: Element,
    kind: &str,
    number: usize,
) -> Result<String, Fault> {
    let filled = testset.text(&format!("{kind}-path-pattern")).and_then(|pattern| {
        let (before, rest) = pattern.split_once('%')?;
        let (width, after) = rest.split_once('d')?;
        Some(format!(
            "{before}{number:0width$}{after}",
            width = usize::from(width.parse::<u8>().unwrap_or(0))
        ))
    });
    filled.ok_or_else(|| {
        package
            .unusable(testset, format_args!("it needs an `{kind}-path-pattern` such as tests/%02d"))
    })
}

/// Packages made for Windows have CRLF, which a validator that is built here refuses.
fn with_lf(package: &Package, within: &str) -> Result<Option<PathBuf>, Fault> {
    package
        .folder
        .find(within)?
        .map(|path| with_unix_line_ends(path, within.as_ref(), &package.overlay))
        .transpose()
}

/// A test's input and answer. The problem gets a recipe for any that the package lacks.
fn files(
    package: &Package,
    testset: Element,
    test: Element,
    number: usize,
    problem: &mut Problem,
) -> Result<(PathBuf, PathBuf), Fault> {
    let names =
        (path_of(package, testset, "input", number)?, path_of(package, testset, "answer", number)?);
    let (input, answer, mut recipe) =
        (with_lf(package, &names.0)?, with_lf(package, &names.1)?, Recipe::default());
    if let (Some(input), Some(answer)) = (&input, &answer) {
        return Ok((input.clone(), answer.clone()));
    }
    if input.is_none() {
        let command = test.get("cmd").ok_or_else(|| {
            package
                .unusable(test, format_args!("{} is missing, and no generator makes it", names.0))
        })?;
        recipe.calls.push(call(package, test, command)?);
        recipe.input_names.extend(test.get("from-file").and_then(crate::problem::file_name));
        recipe.input_names.extend(
            (1..=3)
                .filter(|_| test.get("from-file").is_some())
                .map(|width| format!("{number:0width$}").into()),
        );
    }
    recipe.input = input.map_or_else(|| package.overlay.put(&names.0, ""), Ok)?;
    if answer.is_none() {
        let main = problem
            .solutions
            .iter()
            .find(|solution| solution.is_model)
            .and_then(|main| main.source.path());
        let missing = || {
            package.unusable(
                test,
                format_args!("{} is missing, and there is no `main` solution to make it", names.1),
            )
        };
        (recipe.solution, recipe.answer) =
            (Some(main.ok_or_else(missing)?.to_owned()), Some(package.overlay.put(&names.1, "")?));
    }
    let files = (recipe.input.clone(), answer.or(recipe.answer.clone()).unwrap_or_default());
    problem.recipes.push(recipe);
    Ok(files)
}

fn call(package: &Package, test: Element, command: &str) -> Result<GeneratorCall, Fault> {
    // A backslash is no escape there.
    let mut words = shlex::split(&command.replace('\\', "\\\\").replace('#', "\\#"))
        .unwrap_or_else(|| command.split_whitespace().map(str::to_owned).collect())
        .into_iter();
    let name = words.next().unwrap_or_default();
    let is_called = |source: &Element| {
        source.get("path").and_then(|path| std::path::Path::new(path).file_stem())
            == Some(name.as_ref())
    };
    let generator = package
        .root
        .all("files/executables/executable")
        .into_iter()
        .find(|executable| executable.all("source").iter().any(is_called));
    let generator = generator.ok_or_else(|| {
        package.unusable(test, format_args!("{} is not among the executables", quote(&name)))
    })?;
    Ok(GeneratorCall::new(
        format!("{}: `{command}`", package.folder.shown.display()),
        package.program(generator)?,
        words.collect(),
    ))
}

/// The tree, and whether there are points in it.
fn grouped(
    package: &Package,
    testset: Element,
    mut listed: Vec<Listed>,
) -> Result<(Group, bool), Fault> {
    let stated = testset.all("groups/group");
    let mut names: Vec<_> = listed.iter().map(|one| one.group).collect();
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| seen.insert(*name));
    let mut groups = Vec::new();
    for name in names {
        let element = stated.iter().copied().find(|group| group.get("name") == name);
        let mut own: Vec<_> = listed.extract_if(.., |one| one.group == name).collect();
        let mut grading = Grading::default();
        if let Some(element) = element {
            grading.requires = element
                .all("dependencies/dependency")
                .iter()
                .filter_map(|other| other.get("group"))
                .map(|other| format!("secret/{}", plain_name(other)))
                .collect();
            match element.get("points-policy") {
                None | Some("each-test") => {}
                // Its worst test decides, so a checker's points for that one stand for the group.
                Some("complete-group") => {
                    let whole = package
                        .number(element, "points")?
                        .unwrap_or(own.iter().map(|one| one.points).sum());
                    own.iter_mut().for_each(|one| one.points = whole);
                    grading.points = Aggregation::Min;
                }
                Some(other) => {
                    return Err(package.unusable(
                        element,
                        format_args!("the `points-policy` {} is not supported", quote(other)),
                    ));
                }
            }
        }
        let members = own.into_iter().map(|mut one| {
            one.test.setup_mut().points_if_accepted = one.points;
            Member::Test(one.test)
        });
        groups.push(Group {
            name: format!("secret/{}", plain_name(name.unwrap_or("ungrouped"))),
            grading,
            members: members.collect(),
        });
    }
    let is_worthless = |test: &&Test| test.setup.points_if_accepted == 0.0;
    if groups.iter().flat_map(Group::tests).all(|test| is_worthless(&test)) {
        let mut tests: Vec<_> = groups.iter().flat_map(Group::tests).cloned().collect();
        tests.sort_by_key(|test| !test.is_sample());
        return Ok((Group::of(tests), false));
    }
    let mut sample = Group { name: "sample".to_owned(), ..Group::default() };
    if let Some(index) = groups
        .iter()
        .position(|group| group.tests().iter().all(|test| test.is_sample() && is_worthless(test)))
    {
        let Group { name, members, .. } = groups.remove(index);
        groups
            .iter_mut()
            .flat_map(|group| &mut group.grading.requires)
            .filter(|required| **required == name)
            .for_each(|required| required.clone_from(&sample.name));
        sample.members = members;
    }
    Ok((Group::of_subtasks(sample, groups.into_iter().map(Member::Group).collect()), true))
}

pub(super) fn read_self_tests(package: &Package, problem: &mut Problem) -> Result<(), Fault> {
    for testset in [
        package.root.all("assets/validators/validator/testset"),
        package.root.all("assets/checker/testset"),
    ]
    .concat()
    {
        for (number, element) in (1..).zip(testset.all("tests/test")) {
            let kind = match element.get("verdict") {
                Some("valid") => ValidatorTestKind::ValidInput,
                Some("invalid") => ValidatorTestKind::InvalidInput,
                Some("ok") => ValidatorTestKind::ValidOutput,
                Some("wrong-answer" | "presentation-error") => ValidatorTestKind::InvalidOutput,
                _ => continue,
            };
            let file = |kind| {
                Ok::<_, Fault>(
                    with_lf(package, &path_of(package, testset, kind, number)?)?.map(Data::File),
                )
            };
            let is_of_an_input =
                matches!(kind, ValidatorTestKind::ValidInput | ValidatorTestKind::InvalidInput);
            let (answer, output) =
                if is_of_an_input { (None, None) } else { (file("answer")?, file("output")?) };
            if let Some(input) =
                file("input")?.filter(|_| is_of_an_input || !problem.judging.is_interactive())
            {
                let test = Test {
                    setup: setup(element.get("testset"), element.get("group")).into(),
                    ..Test::new(path_of(package, testset, "input", number)?, input, answer)
                };
                problem.validator_tests.push(ValidatorTest {
                    kind,
                    test,
                    output,
                    needs_legal_input: is_of_an_input,
                });
            }
        }
    }
    Ok(())
}
