//! Which of a student's files answer which problem. What is in doubt is listed, and not guessed.

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::LazyLock;

use globset::{GlobBuilder, GlobMatcher};
use regex::Regex;
use scramble_runner::{Builder, Input, is_header};

use super::download::{StudentFiles, SubmittedFile};
use crate::fault::Fault;
use crate::files::{Folder, data};
use crate::wording::spelled;

/// What browsers, file managers and Canvas add to a name that is taken.
static COPY_MARK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)(\s*\(\d+\)|-\d{1,2}|(\s+-)?\s+copy(\s+\d+)?)+$")
        .expect("the pattern is a constant")
});
/// These compile all their sources together; the others find a module beside the main one.
const LINKED_LANGUAGES: [&str; 6] = ["c", "cpp", "java", "kotlin", "go", "csharp"];

/// A glob for a file's name, with or without its extension, in any letter case.
#[derive(Clone, Debug)]
pub struct NamePattern(GlobMatcher);

impl FromStr for NamePattern {
    type Err = globset::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self(GlobBuilder::new(text).case_insensitive(true).build()?.compile_matcher()))
    }
}

pub(super) enum Placed {
    Nothing,
    Unclear,
    Program { name: String, path: PathBuf },
}

/// How surely a file is meant for a problem, from the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    OnlyProblem,
    Word,
    Folder,
    Name,
}

struct Source<'a> {
    file: &'a SubmittedFile,
    /// Without `.txt` or a mark of a copy.
    name: PathBuf,
    text: String,
    fit: Option<(usize, Fit)>,
}

pub(super) struct Placer<'a> {
    pub problems: &'a [&'a str],
    pub patterns: &'a [(String, NamePattern)],
    pub builder: &'a Builder,
    /// Where each program is put together, apart from all others.
    pub stage: &'a Folder,
}

fn letters(name: &str) -> String {
    name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
}

fn stem(path: &Path) -> String {
    spelled(path.file_stem().unwrap_or_default())
}

impl Placer<'_> {
    /// By problem.
    pub fn place(
        &self,
        number: usize,
        author: &StudentFiles,
        unplaced: &mut Vec<(String, String)>,
    ) -> Result<Vec<Placed>, Fault> {
        let (mut sources, mut is_in_doubt) = (Vec::new(), false);
        for file in &author.files {
            match self.source(file) {
                Some(source) => sources.push(source),
                None if file.path.as_os_str().is_empty() => is_in_doubt = true,
                None => {
                    let is_packed = file.name.extension().is_some_and(|end| {
                        ["rar", "7z", "gz", "tgz", "tar", "ipynb"]
                            .iter()
                            .any(|kind| end.eq_ignore_ascii_case(kind))
                    });
                    is_in_doubt |= is_packed
                        || self.fit(&file.name).is_some_and(|(_, fit)| fit > Fit::OnlyProblem);
                    unplaced.push((
                        file.shown.clone(),
                        "it is no source in a known language".to_owned(),
                    ));
                }
            }
        }
        let (mut placed, mut is_used) = (Vec::new(), vec![false; sources.len()]);
        for problem in 0..self.problems.len() {
            let mains = self.mains(&sources, problem, &mut is_used);
            let is_one_folder = mains.iter().all(|&index| {
                sources[index].fit == Some((problem, Fit::Folder))
                    && sources[index].name.parent() == sources[mains[0]].name.parent()
            });
            placed.push(match &mains[..] {
                [] => Placed::Nothing,
                [_, _, ..] if !is_one_folder => {
                    let reason = format!(
                        "it is one of several files for {}; keep one",
                        self.problems[problem]
                    );
                    unplaced.extend(
                        mains
                            .iter()
                            .map(|&index| (sources[index].file.shown.clone(), reason.clone())),
                    );
                    Placed::Unclear
                }
                _ => self.put_together(
                    &format!("{number}/{problem}"),
                    &sources,
                    &mains,
                    &mut is_used,
                )?,
            });
        }
        for (source, _) in sources.iter().zip(is_used).filter(|(_, is_used)| !is_used) {
            let reason = match source.fit.filter(|&(_, fit)| fit > Fit::OnlyProblem) {
                Some((problem, _)) => {
                    format!("another file is named more like {}", self.problems[problem])
                }
                None => {
                    "its name is that of no one problem; rename it, or give --match PROBLEM=PATTERN"
                        .to_owned()
                }
            };
            is_in_doubt |= source.fit.is_none();
            unplaced.push((source.file.shown.clone(), reason));
        }
        Ok(placed
            .into_iter()
            .map(|placed| {
                if is_in_doubt && matches!(placed, Placed::Nothing) {
                    Placed::Unclear
                } else {
                    placed
                }
            })
            .collect())
    }

    fn source<'a>(&self, file: &'a SubmittedFile) -> Option<Source<'a>> {
        let is_text = crate::files::tree::has_extension(&file.name, "txt");
        let name = if is_text {
            file.name.with_file_name(&*COPY_MARK.replace(&stem(&file.name), ""))
        } else {
            file.name.clone()
        };
        if !self.builder.is_code(&name) && name.extension() != Some("sh".as_ref()) {
            return None;
        }
        let plain = name.with_file_name(format!(
            "{}.{}",
            COPY_MARK.replace(&stem(&name), ""),
            name.extension()?.display()
        ));
        // `task-1.py` may be meant just as it is.
        let (name, fit) = [plain, name]
            .map(|name| (self.fit(&name), name))
            .into_iter()
            .rev()
            .max_by_key(|(fit, _)| fit.map(|(_, fit)| fit))
            .map(|(fit, name)| (name, fit))?;
        let text =
            encoding_rs::UTF_8.decode(&data::read(Input::File(&file.path)).ok()?).0.into_owned();
        Some(Source {
            file,
            fit: fit.filter(|&(_, fit)| !is_header(&name) || fit == Fit::Folder),
            name,
            text,
        })
    }

    /// The problem that a file fits best, unless two do.
    fn fit(&self, file: &Path) -> Option<(usize, Fit)> {
        let is_called = |problem: &str, name: &str| {
            letters(name) == letters(problem)
                || self
                    .patterns
                    .iter()
                    .any(|(own, pattern)| own == problem && pattern.0.is_match(name))
        };
        let fit = |problem: &str| {
            let words = |name: &str| {
                format!(
                    " {} ",
                    name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), " ")
                )
            };
            [
                (
                    Fit::Name,
                    is_called(problem, &stem(file))
                        || self.patterns.iter().any(|(own, pattern)| {
                            own == problem
                                && pattern.0.is_match(file.file_name().unwrap_or_default())
                        }),
                ),
                (
                    Fit::Folder,
                    file.ancestors()
                        .skip(1)
                        .filter_map(Path::file_name)
                        .any(|folder| is_called(problem, &spelled(folder))),
                ),
                (Fit::Word, words(&stem(file)).contains(&words(problem))),
                (Fit::OnlyProblem, self.problems.len() == 1),
            ]
            .into_iter()
            .find_map(|(fit, holds)| holds.then_some(fit))
        };
        let mut fits: Vec<_> = self
            .problems
            .iter()
            .enumerate()
            .filter_map(|(index, problem)| Some((index, fit(problem)?)))
            .collect();
        fits.sort_by_key(|&(_, fit)| fit);
        let best = fits.pop()?;
        fits.last().is_none_or(|next| next.1 < best.1).then_some(best)
    }

    /// Those of the last attempt that fit best, less copies and what another of them uses.
    fn mains(&self, sources: &[Source], problem: usize, is_used: &mut [bool]) -> Vec<usize> {
        let rank = |index: usize| {
            sources[index]
                .fit
                .filter(|&(own, _)| own == problem)
                .map(|(_, fit)| (&sources[index].file.attempt, fit))
        };
        let Some(best) = (0..sources.len()).filter_map(rank).max() else { return Vec::new() };
        let tied: Vec<_> = (0..sources.len()).filter(|&index| rank(index) == Some(best)).collect();
        (0..sources.len())
            .filter(|&index| rank(index).is_some_and(|own| own == best || own.0 < best.0))
            .for_each(|index| is_used[index] = true);
        let is_needless = |index: usize| {
            tied.iter().any(|&other| {
                other < index && sources[other].text == sources[index].text
                    || best.1 < Fit::Folder
                        && uses(&sources[other], &sources[index])
                        && !uses(&sources[index], &sources[other])
            })
        };
        tied.iter().copied().filter(|&index| !is_needless(index)).collect()
    }

    /// Copies the main sources, and those that they use, into a folder of their own.
    fn put_together(
        &self,
        folder: &str,
        sources: &[Source],
        mains: &[usize],
        is_used: &mut [bool],
    ) -> Result<Placed, Fault> {
        let (mut parts, main) = (mains.to_vec(), &sources[mains[0]]);
        let top = main.name.parent().unwrap_or(Path::new(""));
        let is_linked = |source: &Source| {
            self.builder
                .language_named(&spelled(source.name.extension().unwrap_or_default()))
                .is_some_and(|key| LINKED_LANGUAGES.contains(&key))
        };
        let may_be_a_part = |source: &Source| {
            source.name.starts_with(top)
                && source.file.attempt == main.file.attempt
                && !(is_linked(source)
                    && ["main(", "main (", "Main("].iter().any(|start| source.text.contains(start)))
        };
        while let Some(next) = (0..sources.len()).find(|index| {
            !parts.contains(index)
                && may_be_a_part(&sources[*index])
                && parts.iter().any(|&part| uses(&sources[part], &sources[*index]))
        }) {
            parts.push(next);
        }
        let mut paths = Vec::new();
        for &part in &parts {
            let (source, file) = (&sources[part], sources[part].file);
            let content = data::read(Input::File(&file.path))
                .map_err(|error| Fault::unusable(&file.shown, error))?;
            paths.push(self.stage.put(
                Path::new(folder).join(source.name.strip_prefix(top).unwrap_or(&source.name)),
                content,
            )?);
            is_used[part] = true;
        }
        let is_a_folder =
            mains.len() > 1 || parts[1..].iter().any(|&part| is_linked(&sources[part]));
        let name = spelled(if mains.len() > 1 { top } else { &main.file.name });
        Ok(Placed::Program {
            name,
            path: if is_a_folder { self.stage.path.join(folder) } else { paths.remove(0) },
        })
    }
}

/// Whether `user` mentions `used` by name, or is its header.
fn uses(user: &Source, used: &Source) -> bool {
    let (stem_of_used, is_a_name) =
        (stem(&used.name), |letter: char| letter.is_alphanumeric() || letter == '_');
    let is_akin = user.name.extension() == used.name.extension()
        || is_header(&used.name)
        || is_header(&user.name);
    let is_named = is_header(&user.name) && stem(&user.name) == stem_of_used
        || user.text.split(|letter| !is_a_name(letter)).any(|word| word == stem_of_used);
    is_akin && is_named && user.name != used.name
}
