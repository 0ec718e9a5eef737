//! Finding tests on disk, and pairing inputs with answers.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::file_names;
use super::matching::{Matching, match_up};
use crate::fault::Fault;
use crate::files::data::{self, Data};
use crate::files::tree::{self, Kind, Listed};
use crate::problem::{Problem, STRAY_ANSWER, Test};
use crate::warnings::Warnings;

/// The tests under each of `paths`, a folder or one input file. An input may lack its answer.
pub fn tests_at(paths: &[PathBuf], warnings: &Warnings) -> Result<Vec<Test>, Fault> {
    let mut tests = Vec::new();
    for path in paths {
        let kind = path.metadata().map_err(|error| Fault::unusable(path.display(), error))?;
        if kind.is_dir() {
            tests.extend(pair_up(path, path, &tree::list(path, &[])?, warnings)?);
        } else {
            tests.push(single_test(path)?);
        }
    }
    if paths.len() > 1 {
        let mut inputs = HashSet::new();
        tests.retain(|test| inputs.insert(test.input.path().map(Path::to_owned)));
    }
    let mut names = HashSet::new();
    if !tests.iter().all(|test| names.insert(&test.name)) {
        for test in &mut tests {
            test.name = test.input.to_string();
        }
    }
    Ok(tests)
}

/// The tests among `files`, which lie in `folder`. Messages call that folder `shown`.
pub(crate) fn pair_up(
    folder: &Path,
    shown: &Path,
    files: &[Listed],
    warnings: &Warnings,
) -> Result<Vec<Test>, Fault> {
    let cause = "it holds no tests; name them like 1.in and 1.ans, or in/1.txt and out/1.txt";
    Some(pair_up_any(folder, shown, files, warnings)?)
        .filter(|tests| !tests.is_empty())
        .ok_or_else(|| Fault::unusable(shown.display(), cause))
}

/// The same, where there need be none.
pub(crate) fn pair_up_any(
    folder: &Path,
    shown: &Path,
    files: &[Listed],
    warnings: &Warnings,
) -> Result<Vec<Test>, Fault> {
    let matching = match_files(files);
    if let Some(rivals) = matching.ambiguous.first() {
        return Err(ambiguity(shown, files, rivals));
    }
    if let Some(&stray) = matching.stray_answers.first() {
        return Err(Fault::unusable(shown.join(&files[stray].path).display(), STRAY_ANSWER));
    }
    for &stray in &matching.stray_outputs {
        let text = format!(
            "{}: it is not used, as it has no input",
            shown.join(&files[stray].path).display()
        );
        warnings.warn_of("files without an input", text);
    }
    for &file in &matching.passed_over {
        let file = shown.join(&files[file].path);
        let text = format!(
            "{}: it is not run, as it has no answer; if it is an input, let its name end in .in",
            file.display()
        );
        warnings.warn_of("files that may be inputs", text);
    }
    let data = |index: usize| {
        let Listed { path, kind } = &files[index];
        match kind.flaw() {
            Some(flaw) => Err(Fault::unusable(shown.join(path).display(), flaw)),
            None => Ok(Data::File(folder.join(path))),
        }
    };
    let tests = matching.pairs.into_iter().map(|pair| {
        Ok(Test::new(
            pair.name,
            data(pair.input)?,
            pair.answer.map(data).transpose()?.filter(|answer| !is_compiled(answer)),
        ))
    });
    tests.collect()
}

/// A compiler's `a.out` is not the answer to `a.in`.
fn is_compiled(answer: &Data) -> bool {
    let mut start = [0; 4];
    answer.path().is_some_and(|path| path.ends_with("a.out"))
        && data::open(answer.as_input()).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"\x7fELF"
}

/// The answer that lies with an input, for judging `output`; a puzzle needs none. A `1.out` is not taken as the answer to itself.
pub fn answer_beside(
    problem: &Problem,
    input: &Data,
    output: &Path,
) -> Result<Option<Data>, Fault> {
    let Some(input) = input.path().filter(|_| problem.judging.puzzle().is_none()) else {
        return Ok(None);
    };
    let real = |path: &Path| path.canonicalize().ok();
    let is_another = |answer: &Data| {
        let calls_itself_one = answer.path().is_some_and(file_names::is_named_answer);
        calls_itself_one || answer.path().and_then(real) != real(output)
    };
    Ok(single_test(input)?.answer.filter(is_another))
}

/// The test whose input is this file, with the answer that it would have in its folder.
fn single_test(input: &Path) -> Result<Test, Fault> {
    if tree::has_extension(input, "zip") || !input.is_file() {
        let cause = "tests are read from a folder or a plain input file; unpack or save it first";
        return Err(Fault::unusable(input.display(), cause));
    }
    let (folder, files) = neighbours(input);
    let matching = match_files(&files);
    let is_it = |index: usize| folder.join(&files[index].path) == input;
    let mut ambiguous = matching.ambiguous.iter();
    if let Some(rivals) = ambiguous.find(|rivals| rivals.iter().any(|&file| is_it(file))) {
        return Err(ambiguity(folder, &files, rivals));
    }
    let pair = matching.pairs.into_iter().find(|pair| is_it(pair.input));
    let answer = pair.as_ref().and_then(|pair| pair.answer);
    let stem = crate::wording::spelled(input.file_stem().unwrap_or_default());
    let answer = answer
        .map(|answer| Data::File(folder.join(&files[answer].path)))
        .filter(|answer| !is_compiled(answer));
    Ok(Test::new(pair.map_or(stem, |pair| pair.name), Data::File(input.to_owned()), answer))
}

/// The files beside `input`; for one in `in/`, those in `out/` and the like as well.
fn neighbours(input: &Path) -> (&Path, Vec<Listed>) {
    let has_role = |folder: &Path| {
        let name = folder.file_name().unwrap_or_default();
        file_names::role_of_word(&name.to_string_lossy()).is_some()
    };
    let inside = |folder: &Path| {
        let names = scramble_runner::children(&Path::new(".").join(folder)).into_iter();
        let paths = names.filter_map(|path| Some(folder.join(path.file_name()?)));
        paths.collect::<Vec<_>>()
    };
    let own = input.parent().unwrap_or(input);
    let (top, folders) = match own.parent().filter(|_| has_role(own)) {
        Some(top) => (top, inside(top).into_iter().filter(|folder| has_role(folder)).collect()),
        None => (own, vec![own.to_owned()]),
    };
    let paths = folders.iter().flat_map(|folder| inside(folder));
    let files = paths.filter(|path| path.is_file()).map(|path| Listed {
        path: path.strip_prefix(top).unwrap_or(&path).to_owned(),
        kind: Kind::File,
    });
    (top, files.collect())
}

/// Whether the name is that of a test's input or answer.
pub(crate) fn is_named_like_a_test(path: &Path) -> bool {
    file_names::read(&tree::slashed(path)).is_some()
}

fn match_files(files: &[Listed]) -> Matching {
    let names: Vec<_> = files.iter().map(|file| tree::slashed(&file.path)).collect();
    match_up(&names)
}

fn ambiguity(folder: &Path, files: &[Listed], rivals: &[usize]) -> Fault {
    let paths = rivals.iter().map(|&file| folder.join(&files[file].path));
    let names: Vec<_> = paths.map(|path| path.display().to_string()).collect();
    Fault::unusable(
        names.join(", "),
        "the pairing is ambiguous; keep one input and one answer under this name",
    )
}
