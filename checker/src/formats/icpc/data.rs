//! A package's `data/`: a tree of groups and tests, each with the configuration that applies to it.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::config::{Config, IGNORE_SAMPLE};
use super::names;
use super::scoring::{self, Configs};
use super::settings::{Settings, Version};
use crate::fault::Fault;
use crate::files::Folder;
use crate::files::data::Data;
use crate::files::tree::{self, Listed};
use crate::problem::{
    Group, Member, Problem, STRAY_ANSWER, Setup, Test, ValidatorTest, ValidatorTestKind,
};
use crate::warnings::Warnings;

/// Gives the problem its tests, and those of its validators.
pub(super) fn read(
    folder: &Folder,
    settings: &Settings,
    problem: &mut Problem,
    warnings: &Warnings,
) -> Result<(), Fault> {
    let mut reader = Reader { folder, settings, configs: Configs::new(), outputs: HashMap::new() };
    let (files, ignored): (Vec<_>, Vec<_>) =
        folder.list("data")?.into_iter().partition(|file| names::is_allowed(&file.path));
    let is_secret_input = |file: &Listed| {
        file.path.starts_with("secret") && file.path.extension() == Some("in".as_ref())
    };
    for file in ignored.iter().filter(|file| file.path.extension() == Some("in".as_ref())) {
        let refusal = folder.unusable(
            within(file),
            format_args!("it is no test, since {}; rename it", names::RULE),
        );
        if is_secret_input(file) && !files.iter().any(is_secret_input) {
            return Err(refusal);
        }
        warnings.warn_of("files with such names", refusal.to_string());
    }
    let mut root =
        reader.group(Path::new(""), &files.iter().collect::<Vec<_>>(), &Config::default())?;
    let others: Vec<_> = root
        .members
        .extract_if(.., |member| !matches!(member.name(), "sample" | "secret"))
        .collect();
    for member in others.iter().filter(|member| !member.tests().is_empty()) {
        let kind = match member.name().trim_end_matches('s') {
            "invalid_input" => ValidatorTestKind::InvalidInput,
            "invalid_answer" => ValidatorTestKind::InvalidAnswer,
            "invalid_output" => ValidatorTestKind::InvalidOutput,
            "valid_output" => ValidatorTestKind::ValidOutput,
            _ => {
                let path = folder.shown.join("data").join(member.name());
                let text = format!(
                    "{}: it is in neither data/sample nor data/secret, so it is not run",
                    path.display()
                );
                // Passing the samples alone would prove nothing.
                if root.group("secret").is_none_or(|secret| secret.tests().is_empty()) {
                    return Err(Fault::Unusable(format!(
                        "{text}, and no secret test is; move it into data/secret"
                    )));
                }
                warnings.warn_of("tests outside sample and secret", text);
                continue;
            }
        };
        let of_test = |test: &Test| ValidatorTest {
            kind,
            test: test.clone(),
            output: reader.outputs.get(&test.name).cloned(),
            needs_legal_input: true,
        };
        problem.validator_tests.extend(member.tests().into_iter().map(of_test));
    }
    // A statement shows an `.out` in place of the answer.
    for test in root.tests().into_iter().filter(|_| settings.version != Version::Legacy) {
        if let Some(output) =
            reader.outputs.get(&test.name).filter(|_| !problem.is_interactive_or_multi_pass())
        {
            problem.validator_tests.push(ValidatorTest {
                kind: ValidatorTestKind::ValidOutput,
                test: test.clone(),
                output: Some(output.clone()),
                needs_legal_input: false,
            });
        }
    }
    let root_flags = reader.configs.get("").and_then(|config| config.grader_flags.as_ref());
    if let [Member::Group(sample), _] = &mut root.members[..] {
        sample.grading.is_ignored = root_flags.is_some_and(|flags| flags.has(IGNORE_SAMPLE));
    }
    problem.other_inputs = reader.setup_of_other_inputs(&root);
    if problem.is_scored() {
        scoring::apply(&mut root, &reader.configs, settings)
            .map_err(|(group, cause)| folder.unusable(format!("data/{group}"), cause))?;
    }
    problem.tests = root.into();
    Ok(())
}

struct Reader<'a> {
    folder: &'a Folder,
    settings: &'a Settings,
    configs: Configs,
    /// The `.out` files, by test.
    outputs: HashMap<String, Data>,
}

/// The files that share a stem, by extension in lower case.
type FilesByExtension<'a> = BTreeMap<String, &'a Listed>;

/// What lies directly in one folder.
#[derive(Default)]
struct Contents<'a> {
    files: BTreeMap<String, FilesByExtension<'a>>,
    folders: BTreeMap<String, Vec<&'a Listed>>,
}

impl Reader<'_> {
    /// That of `secret`. Where none of its tests has that, the last usually has the widest limits.
    fn setup_of_other_inputs(&self, root: &Group) -> (Arc<Setup>, Option<String>) {
        let arguments = Setup::arguments;
        let config =
            self.configs.get("secret").or(self.configs.get("")).cloned().unwrap_or_default();
        let (plain, tests) = (
            arguments(&config.setup(&self.settings.validator_flags)),
            root.group("secret").unwrap_or(root).tests(),
        );
        let Some(model) =
            tests.iter().find(|test| arguments(&test.setup) == plain).or(tests.last())
        else {
            return (plain.into(), None);
        };
        let differ = tests.iter().any(|test| arguments(&test.setup) != arguments(&model.setup));
        let warning = format!(
            "the package's tests have different flags; other inputs get those of {}",
            model.name
        );
        (arguments(&model.setup).into(), differ.then_some(warning))
    }

    /// Its members are in the format's order, which is by name.
    fn group(&mut self, path: &Path, files: &[&Listed], above: &Config) -> Result<Group, Fault> {
        let mut contents = self.contents_of(path, files)?;
        let named = ["test_group", "testdata"].map(|stem| contents.files.get(stem));
        let own = named.into_iter().flatten().find_map(|ends| ends.get("yaml"));
        let config =
            own.map(|file| self.config(file)).transpose()?.unwrap_or_default().under(above);
        if let Some(file) = named.into_iter().flatten().find_map(|ends| ends.get("yml")) {
            return Err(self
                .folder
                .unusable(within(file), "it is read only if its name ends in .yaml"));
        }
        let mut members = Vec::new();
        for (stem, ends) in &contents.files {
            if ends.contains_key("in") {
                let extra = contents.folders.remove(&format!("{stem}.files")).unwrap_or_default();
                members.push(Member::Test(self.test(&path.join(stem), ends, extra, &config)?));
            } else if let Some(answer) =
                ends.get("ans").filter(|_| !ends.contains_key("interaction"))
            {
                return Err(self.folder.unusable(within(answer), STRAY_ANSWER));
            }
        }
        for (name, inside) in &contents.folders {
            members.push(Member::Group(self.group(&path.join(name), inside, &config)?));
        }
        members.sort_by(|left, right| left.name().cmp(right.name()));
        let group = Group { name: tree::slashed(path), grading: config.grading(), members };
        self.configs.extend(own.map(|_| (group.name.clone(), config)));
        Ok(group)
    }

    fn contents_of<'a>(&self, folder: &Path, files: &[&'a Listed]) -> Result<Contents<'a>, Fault> {
        let mut contents = Contents::default();
        for &file in files {
            let mut parts = file.path.iter().skip(folder.iter().count());
            let name = crate::wording::spelled(parts.next().unwrap_or_default());
            if parts.next().is_some() {
                contents.folders.entry(name).or_default().push(file);
            } else if let Some((stem, end)) = name.rsplit_once('.') {
                let ends = contents.files.entry(stem.to_owned()).or_default();
                if let Some(twin) = ends.insert(end.to_ascii_lowercase(), file) {
                    let cause =
                        format!("the pairing is ambiguous, since there is also {name}; keep one");
                    return Err(self.folder.unusable(within(twin), cause));
                }
            }
        }
        Ok(contents)
    }

    fn test(
        &mut self,
        path: &Path,
        ends: &FilesByExtension,
        extra: Vec<&Listed>,
        group: &Config,
    ) -> Result<Test, Fault> {
        let data = |end| ends.get(end).map(|file| self.usable(file).map(Data::File)).transpose();
        let placed = |file: &Listed| {
            Ok((file.path.iter().skip(path.iter().count()).collect(), self.usable(file)?))
        };
        let own =
            ends.get("yaml").map(|own| self.config(own)).transpose()?.map(|own| own.under(group));
        let setup = Setup {
            files: extra.into_iter().map(placed).collect::<Result<_, Fault>>()?,
            needs_answer: true,
            ..own.as_ref().unwrap_or(group).setup(&self.settings.validator_flags)
        };
        let test = Test {
            name: tree::slashed(path),
            input: Data::File(self.usable(ends["in"])?),
            answer: data("ans")?,
            setup: setup.into(),
        };
        let output = data("out")?;
        self.outputs.extend(output.map(|output| (test.name.clone(), output)));
        Ok(test)
    }

    fn config(&self, file: &Listed) -> Result<Config, Fault> {
        self.usable(file)?;
        Config::read(self.folder, &within(file), &self.settings.constants)
    }

    fn usable(&self, file: &Listed) -> Result<PathBuf, Fault> {
        match file.kind.flaw() {
            Some(flaw) => Err(self.folder.unusable(within(file), flaw)),
            None => Ok(self.folder.path.join(within(file))),
        }
    }
}

/// A file's path within the package.
fn within(file: &Listed) -> PathBuf {
    Path::new("data").join(&file.path)
}
