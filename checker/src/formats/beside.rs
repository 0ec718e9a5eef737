//! Finding a source's tests and helpers where contestants' editors and tools keep them.

use std::path::{Path, PathBuf};

use scramble_runner::{Builder, children, folder_of};

use super::loose::pairing;
use super::{companion, icpc, open_folder};
use crate::fault::Fault;
use crate::files::data::Data;
use crate::files::storing;
use crate::files::tree::{Kind, Listed};
use crate::problem::{FORMAT_FILE, Group, Place, Problem, Test};
use crate::report::TestFiles;
use crate::warnings::Warnings;
use crate::wording::{shell_command, spelled};

pub struct Beside<'a> {
    pub source: &'a Path,
    pub builder: &'a Builder,
    /// Where links may lead.
    pub allowed: &'a [PathBuf],
}

impl Beside<'_> {
    fn folder(&self) -> &Path {
        self.source.parent().unwrap_or(self.source)
    }

    fn stem(&self) -> String {
        spelled(self.source.file_stem().unwrap_or_default())
    }

    fn neighbours(&self) -> Vec<PathBuf> {
        children(folder_of(self.source))
            .iter()
            .filter(|path| path.is_file())
            .filter_map(|path| Some(self.folder().join(path.file_name()?)))
            .collect()
    }

    /// The folders and files that are a problem by themselves.
    fn places(&self) -> Vec<PathBuf> {
        let own = folder_of(self.source);
        let package = [own.to_owned(), own.join(".."), own.join("../..")]
            .into_iter()
            .enumerate()
            .find(|(up, folder)| match up {
                0 => folder.join(companion::FILE).is_file() || icpc::is_in(folder),
                1 => folder.join("problem.xml").is_file(),
                _ => icpc::is_in(folder),
            });
        // The rest of its name is a hash of where the source once lay.
        let start = format!(".{}_", spelled(self.source.file_name().unwrap_or_default()));
        let is_cphs = |path: &PathBuf| {
            path.file_name()
                .map(spelled)
                .is_some_and(|name| name.starts_with(&start) && name.ends_with(".prob"))
        };
        let mut places: Vec<_> = own
            .join(".cph")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| self.folder().join(".cph").join(entry.file_name()))
            .filter(is_cphs)
            .collect();
        places.sort();
        match package {
            Some((_, package)) => places.push(package),
            None => places.extend(
                ["test", "tests", "samples"]
                    .map(|name| self.folder().join(name))
                    .into_iter()
                    .filter(|folder| !children(folder).is_empty()),
            ),
        }
        places
    }

    /// Those in its own folder, but for any that are named after another source.
    fn loose_tests(&self) -> Result<Vec<Test>, Fault> {
        let (sources, files): (Vec<_>, Vec<_>) =
            self.neighbours().into_iter().partition(|path| self.builder.is_code(path));
        let owner = |file: &Path| {
            let name = spelled(file.file_name().unwrap_or_default());
            let stems = sources.iter().filter_map(|source| Some(spelled(source.file_stem()?)));
            stems
                .filter(|stem| {
                    name.strip_prefix(stem).is_some_and(|rest| {
                        let splits_a_number =
                            stem.ends_with(char::is_numeric) && rest.starts_with(char::is_numeric);
                        !rest.starts_with(char::is_alphabetic) && !splits_a_number
                    })
                })
                .max_by_key(String::len)
        };
        let files = files.iter().filter(|file| owner(file).is_none_or(|stem| stem == self.stem()));
        let files: Vec<_> = files
            .filter_map(|file| Some(Listed { path: file.file_name()?.into(), kind: Kind::File }))
            .collect();
        pairing::pair_up_any(self.folder(), self.folder(), &files, &Warnings::default())
    }

    /// The problem, and in words where it was found; `None` if there are no tests.
    pub fn problem(&self, warnings: &Warnings) -> Result<Option<(Problem, String)>, Fault> {
        let (places, mut loose) = (self.places(), self.loose_tests()?);
        let kept: Vec<_> =
            loose.extract_if(.., |test| test.name.starts_with(&self.kept_prefix())).collect();
        // An `input.txt` for trying things out lies beside many a solution.
        loose.retain(|test| places.is_empty() || test.answer.is_some());
        let listed = |tests: &[Test]| {
            tests.first().map(|first| {
                format!("{}{}", first.input, if tests.len() > 1 { " and the like" } else { "" })
            })
        };
        let named = |place: &PathBuf| match place == Path::new(".") {
            true => "this folder".to_owned(),
            false => place.display().to_string(),
        };
        let found: Vec<_> = places.iter().map(named).chain(listed(&loose)).collect();
        if found.len() > 1 {
            let call =
                shell_command(["scramble".as_ref(), "check".as_ref(), &*places[0], self.source]);
            return Err(Fault::unusable(
                self.source.display(),
                format_args!(
                    "its tests are ambiguous, since they could be those of {}; name the ones that you mean, as in `{call}`",
                    found.join(" or ")
                ),
            ));
        }
        let mut problem = match places.first() {
            Some(place) => open_folder(&Place::new(place, self.allowed), warnings)?,
            None if loose.is_empty() && kept.is_empty() => return Ok(None),
            None => {
                Problem { name: self.stem(), tests: Group::of(loose).into(), ..Problem::default() }
            }
        };
        let words: Vec<_> = found.into_iter().chain(listed(&kept)).collect();
        if !kept.is_empty() && !problem.is_scored() {
            problem.tests =
                Group::of(problem.tests.tree()?.tests().into_iter().cloned().chain(kept)).into();
        }
        Ok(Some((problem, words.join(", and "))))
    }

    /// The refusal where there are no tests.
    pub fn lack_of_tests(&self) -> Fault {
        let packed = self.source.with_extension("testcases");
        if packed.is_file() {
            return Fault::unusable(
                packed.display(),
                "tests in one packed file are not read; have competitest keep them as text files",
            );
        }
        Fault::unusable(
            self.source.display(),
            format_args!(
                "no tests were found for it: not in test/, tests/ or .cph/, nor beside it, named like {0}_1.in and {0}_1.ans; name the problem first, as in `scramble check tests/ sol.cpp`",
                self.stem()
            ),
        )
    }

    /// The one other source that has this stem, such as `brute`.
    pub fn program(&self, stem: &str) -> Result<Option<PathBuf>, Fault> {
        let mut found = self.neighbours();
        found.retain(|path| {
            path.file_stem() == Some(stem.as_ref())
                && (self.builder.language_of(path).is_some()
                    || path.extension() == Some("sh".as_ref()))
                && path.file_name() != self.source.file_name()
        });
        match &found[..] {
            [one, other, ..] => Err(Fault::unusable(
                one.display(),
                format_args!(
                    "it is ambiguous, since there is {} too; name one with --gen or --reference",
                    other.display()
                ),
            )),
            _ => Ok(found.pop()),
        }
    }

    pub fn input_format(&self) -> Option<PathBuf> {
        Some(self.folder().join(FORMAT_FILE)).filter(|path| path.is_file())
    }

    fn kept_prefix(&self) -> String {
        format!("{}_stress-", self.stem())
    }

    /// Adds a test where `problem` will find it, under a name that is free. Gives its input's path.
    pub fn keep(&self, files: &TestFiles) -> Result<PathBuf, Fault> {
        let folder = self
            .places()
            .into_iter()
            .flat_map(|place| {
                [
                    place.join(companion::FILE).is_file().then(|| place.join("tests")),
                    place.starts_with(self.folder()).then_some(place).filter(|place| {
                        ["test", "tests", "samples"].iter().any(|name| place.ends_with(name))
                    }),
                ]
            })
            .flatten()
            .next();
        let stem = folder.map_or_else(
            || self.folder().join(self.kept_prefix()),
            |folder| folder.join("stress-"),
        );
        for number in 1_u32.. {
            let [input, answer] =
                ["in", "ans"].map(|end| PathBuf::from(format!("{}{number}.{end}", stem.display())));
            if Data::File(input.clone()).read().is_ok_and(|known| *known == files.input) {
                return Ok(input);
            }
            if input.symlink_metadata().is_err() && answer.symlink_metadata().is_err() {
                storing::make_folder(folder_of(&input))?;
                storing::store(&input, &files.input)?;
                files.answer.iter().try_for_each(|content| storing::store(&answer, content))?;
                return Ok(input);
            }
        }
        Err(Fault::unusable(stem.display(), "no such name is free"))
    }
}
