//! Hashes of all that a result depends on. They are the same on any machine that has the same files.

use std::path::Path;

use scramble_runner::Input;

use super::Judge;
use crate::fault::Fault;
use crate::files::{data, tree};
use crate::problem::{Judging, Outcome, Test};

/// Of a file, or of all in a folder. What cannot be read counts as empty.
pub(crate) fn hash_of_path(path: &Path) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    if path.is_dir() {
        for file in tree::list(path, &[]).unwrap_or_default() {
            hasher
                .update(file.path.as_os_str().as_encoded_bytes())
                .update(hash_of_path(&path.join(&file.path)).as_bytes());
        }
    } else if path.is_file() {
        return hash_of(Input::File(path));
    }
    hasher.finalize()
}

fn hash_of(input: Input) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    let _ = data::open(input).and_then(|stream| hasher.update_reader(stream));
    hasher.finalize()
}

impl Judge<'_> {
    /// One for each test.
    pub(crate) fn test_hashes(&self, tests: &[Test]) -> Result<Vec<String>, Fault> {
        let of_references = || {
            self.problem
                .solutions
                .iter()
                .filter(|solution| solution.is_accepted())
                .filter_map(|solution| solution.source.path())
                .map(hash_of_path)
                .collect::<Vec<_>>()
        };
        let references = tests.iter().any(|test| test.answer.is_none()).then(of_references);
        self.pool.each(tests.len(), |index| {
            let (test, mut setup) = (&tests[index], (*tests[index].setup).clone());
            let extra: Vec<_> =
                setup.files.drain(..).map(|(name, path)| (name, hash_of_path(&path))).collect();
            let files: Vec<_> = test.files().map(|file| hash_of(file.as_input())).collect();
            Ok(blake3::hash(
                format!("{} {files:?} {setup:?} {extra:?} {references:?}", test.name).as_bytes(),
            )
            .to_string())
        })
    }

    /// How outputs are judged and programs are built, as text to hash.
    pub(crate) fn rules(&self) -> String {
        fn of(judging: &Judging) -> String {
            match judging {
                Judging::Replay { puzzle, judge_h } => format!(
                    "{} {judge_h:?} {:?}",
                    puzzle.info().name,
                    puzzle.jury_sources().map(|sources| [sources.validator, sources.statement])
                ),
                Judging::Compare(comparing) => format!("{comparing:?}"),
                Judging::Interactor(_, Outcome::JudgedBy(then)) => format!("then {}", of(then)),
                Judging::Interactor(_, outcome) => {
                    format!("interactor {}", matches!(outcome, Outcome::Ignored))
                }
                Judging::Checkers(_) => String::new(),
            }
        }
        let (problem, building) = (self.problem, &self.problem.building);
        let programs: Vec<_> = problem
            .judging
            .programs()
            .into_iter()
            .map(|program| (program.protocol, hash_of_path(&program.path)))
            .collect();
        let flags: Vec<_> = building
            .flags
            .iter()
            .flat_map(|flags| &flags.words)
            .filter(|word| !word.contains('/'))
            .collect();
        format!(
            "{} {programs:?} {flags:?} {:?}",
            of(&problem.judging),
            (
                &problem.file_io,
                problem.raw_input,
                problem.most_passes,
                building.forbids_writing_files,
                building.allowed
            )
        )
    }

    /// Unlike the rules, this sees a header that a checker includes; but it holds only on this machine.
    pub(crate) fn jury_identity(&self) -> Result<Vec<String>, Fault> {
        self.problem
            .judging
            .programs()
            .into_iter()
            .map(|program| Ok(self.jury.built(program)?.program.identity()))
            .collect()
    }
}
