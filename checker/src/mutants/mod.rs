//! Wrong solutions that nobody had to write: an accepted one with one small change each.

mod changes;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use changes::Change;
use scramble_runner::{BuildOptions, Limits, Program, Source};

use crate::fault::{Fault, JuryPart};
use crate::files::data::Data;
use crate::judge::{Judge, Submission};
use crate::problem::{Reference, Test};
use crate::report::Block;

pub(crate) struct Mutants {
    /// What messages call the solution.
    pub name: String,
    original: Program,
    pub all: Vec<Mutant>,
    source: Vec<u8>,
}

pub(crate) struct Mutant {
    pub program: Program,
    change: Change,
}

impl Mutants {
    /// Up to `most` that compile, and to other code than the solution and each other.
    pub fn build(
        judge: &Judge,
        most: usize,
        observe: &(dyn Fn(&str) + Sync),
    ) -> Result<Self, Fault> {
        let (name, path, options, grammar) = choose(judge)?;
        let source = Data::File(path.clone())
            .read()
            .map_err(|error| Fault::unusable(&name, error))?
            .into_owned();
        let submission = Submission { name: name.clone(), source: Source::Path(path) };
        observe(&format!("building {name}"));
        let (report, original) = judge.build(&submission, options.clone())?;
        let original = original.ok_or_else(|| JuryPart::Program.fault(&name, report.reason()))?;
        let options = BuildOptions { keeps_to_one_standard: original.notes.is_empty(), ..options };
        let mut codes: HashSet<_> = original.code().into_iter().collect();
        let (mut changes, mut all) =
            (changes::of(&source, &grammar).into_iter().take(2 * most), Vec::new());
        while let batch = changes.by_ref().take(most - all.len()).collect::<Vec<_>>()
            && !batch.is_empty()
        {
            let done = AtomicUsize::new(all.len());
            let built = judge.pool.each(batch.len(), |index| {
                observe(&format!(
                    "building mutant {} of {}",
                    done.fetch_add(1, Ordering::Relaxed) + 1,
                    all.len() + batch.len()
                ));
                Ok(judge
                    .build(
                        &submission,
                        BuildOptions {
                            text: Some(batch[index].applied(&source)),
                            ..options.clone()
                        },
                    )?
                    .1)
            })?;
            let mutants = batch
                .into_iter()
                .zip(built)
                .filter_map(|(change, program)| Some(Mutant { program: program?, change }));
            all.extend(
                mutants
                    .filter(|mutant| mutant.program.code().is_none_or(|code| codes.insert(code))),
            );
        }
        all.sort_by_cached_key(|mutant| mutant.change.line(&source));
        Ok(Self { name, original, all, source })
    }

    /// Those that pass all tests. The solution itself must, or a kill would mean nothing.
    pub fn survivors(
        &self,
        judge: &Judge,
        tests: &[Test],
        limits: Limits,
        observe: &(dyn Fn(&str) + Sync),
    ) -> Result<Vec<&Mutant>, Fault> {
        let programs: Vec<_> =
            self.all.iter().map(|mutant| &mutant.program).chain([&self.original]).collect();
        let mut failures = judge.first_failures(&programs, tests, limits, &|test| {
            observe(&format!("running the mutants: test {} of {}", test + 1, tests.len()))
        })?;
        if let Some(failure) = failures.pop().flatten() {
            let cause = format!(
                "it is itself {} on {}, so its mutants show nothing; mend that first",
                failure.verdict(),
                failure.name
            );
            return Err(JuryPart::Program.fault(&self.name, cause).into());
        }
        Ok(self
            .all
            .iter()
            .zip(failures)
            .filter(|(_, failure)| failure.is_none())
            .map(|(mutant, _)| mutant)
            .collect())
    }

    pub fn line(&self, mutant: &Mutant) -> usize {
        mutant.change.line(&self.source)
    }

    /// "line 7 with `<=` for `<`".
    pub fn describe(&self, mutant: &Mutant) -> String {
        format!("line {} {}", self.line(mutant), mutant.change.in_words(&self.source))
    }

    /// The line before and after the change.
    pub fn changed_line(&self, mutant: &Mutant) -> Option<Block> {
        let line = |sign: &str, source: &[u8]| {
            let line =
                source.split(|&byte| byte == b'\n').nth(self.line(mutant) - 1).unwrap_or_default();
            format!("{sign} {}\n", String::from_utf8_lossy(line).trim())
        };
        Block::ends(
            &self.name,
            &(line("-", &self.source) + &line("+", &mutant.change.applied(&self.source))),
        )
    }
}

/// The reference that the user names, or else the best accepted solution, that is one file in a known grammar.
fn choose(judge: &Judge) -> Result<(String, PathBuf, BuildOptions, tree_sitter::Language), Fault> {
    let (problem, builder) = (judge.problem, judge.pool.builder()?);
    let trusted = BuildOptions { is_trusted: true, ..BuildOptions::default() };
    let mut candidates = Vec::new();
    if let Some(Reference::Program(command)) = &problem.reference
        && let Source::Path(path) = command.source()
    {
        candidates.push((command.to_string(), path, trusted.clone()));
    }
    for solution in judge.ranked_solutions()? {
        let path = solution
            .source
            .path()
            .map(|path| problem.building.filled_in(path).unwrap_or(path.to_owned()));
        let options = BuildOptions {
            language: solution.language.clone(),
            entry_point: solution.entry_point.clone(),
            ..trusted.clone()
        };
        candidates.extend(path.map(|path| (solution.name.clone(), path, options)));
    }
    let mut usable = candidates.into_iter().filter(|(_, path, _)| path.is_file()).filter_map(
        |(name, path, options)| {
            let grammar = changes::grammar(builder.language_of(&path)?)?;
            Some((name, path, options, grammar))
        },
    );
    usable.next().ok_or_else(|| problem.lacks("accepted solution to mutate", "put one file in C, C++, Python, Java or Rust into submissions/accepted, or name it with --reference"))
}
