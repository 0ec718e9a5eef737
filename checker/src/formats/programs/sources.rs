//! A problem's programs as files that build without their neighbours.

use std::path::{Path, PathBuf};

use scramble_runner::{Input, folder_of, is_header, java_file_stem};

use crate::fault::Fault;
use crate::files::data::{self, Data};
use crate::files::{Files, tree};
use crate::problem::{GivenFormat, Problem, Validator};

/// The lines around a header that has taken the place of its `#include`.
const BEGIN: &[u8] = b"// Begin of the header ";
const END: &[u8] = b"// End of the header ";
const LARGEST_SOURCE: usize = 16 << 20;

pub(in crate::formats) fn extension(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

pub(in crate::formats) fn is_c_or_cpp(name: &str) -> bool {
    matches!(extension(name), "c" | "cc" | "cpp" | "cxx" | "c++" | "C")
}

/// A file, or all in a folder, by paths that begin with its own name.
pub(in crate::formats) fn files(problem: &Problem, path: &Path) -> Result<Files, Fault> {
    let paths = match path.is_dir() {
        true => tree::list(path, &[])?
            .into_iter()
            .filter(|file| file.kind.flaw().is_none())
            .map(|file| path.join(file.path))
            .collect(),
        false => vec![path.to_owned()],
    };
    let named = |file: &PathBuf| {
        Ok((
            tree::slashed(file.strip_prefix(path.parent().unwrap_or(path)).unwrap_or(file)),
            source(problem, file, path)?,
        ))
    };
    paths.iter().map(named).collect()
}

/// As it is, whatever protocol it speaks.
pub(in crate::formats) fn validator(
    problem: &Problem,
    validator: &Validator,
) -> Result<Files, Fault> {
    match validator {
        Validator::Reader { sources, .. } => Ok(sources.clone()),
        Validator::Program(program)
        | Validator::Checktestdata(program)
        | Validator::Unsupported(program) => files(problem, &program.path),
    }
}

/// The input format as a validator in the ICPC protocol, if there is one.
pub(in crate::formats) fn format_validator(problem: &Problem) -> Result<Files, Fault> {
    let source = |given: &GivenFormat| {
        Ok((
            "input_format.cpp".to_owned(),
            given.format.validator_source().map_err(|error| given.fault(error))?.into_bytes(),
        ))
    };
    problem.input_format.iter().map(source).collect()
}

/// All of them, as they are.
pub(in crate::formats) fn validators(problem: &Problem) -> Result<Files, Fault> {
    let mut all = format_validator(problem)?;
    for own in &problem.validators {
        all.extend(validator(problem, own)?);
    }
    Ok(all)
}

/// By paths such as `accepted/search.cpp`.
pub(in crate::formats) fn solutions(problem: &Problem) -> Result<Files, Fault> {
    let mut all = Files::new();
    for solution in &problem.solutions {
        let own = match &solution.source {
            Data::File(path) => {
                files(problem, &problem.building.filled_in(path).unwrap_or(path.clone()))?
            }
            Data::Memory { bytes, .. } => [(String::new(), bytes.to_vec())].into(),
        };
        let is_alone = own.len() == 1;
        for (path, bytes) in own {
            let mut name =
                solution.name.clone() + path.find('/').map_or("", |slash| &path[slash..]);
            // Judges compile a Java file as it is named, and start the class of that name.
            if let Some(stem) = name
                .strip_suffix(".java")
                .filter(|_| is_alone && problem.building.graders.is_empty())
                && let Some(class) = java_file_stem(&String::from_utf8_lossy(&bytes))
                    .filter(|class| !stem.ends_with(&format!("/{class}")))
            {
                name = format!("{stem}/{class}.java");
            }
            all.insert(name.clone(), as_judged_here(&name, bytes));
        }
    }
    Ok(all)
}

/// Not every judge defines this macro.
fn as_judged_here(name: &str, source: Vec<u8>) -> Vec<u8> {
    let definition = match extension(name) {
        _ if !relies_on_macro(&source) => return source,
        _ if is_c_or_cpp(name) => "#ifndef ONLINE_JUDGE\n#define ONLINE_JUDGE 1\n#endif\n",
        "cs" => "#define ONLINE_JUDGE\n",
        "pas" => "{$define ONLINE_JUDGE}\n",
        _ => return source,
    };
    [definition.as_bytes(), source.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&source)].concat()
}

pub(in crate::formats) fn relies_on_macro(source: &[u8]) -> bool {
    let has = |text: &str| memchr::memmem::find(source, text.as_bytes()).is_some();
    has("ONLINE_JUDGE") && !has("define ONLINE_JUDGE")
}

/// The file with the headers that it includes written into it, but for those in the folder `beside`.
pub(super) fn source(problem: &Problem, file: &Path, beside: &Path) -> Result<Vec<u8>, Fault> {
    let mut text = Vec::new();
    append(problem, &mut vec![file.to_owned()], beside, &mut text)?;
    if text.starts_with(b"\x7fELF") && file == beside {
        return Err(Fault::unusable(
            file.display(),
            "it is an executable, and a judge needs source text",
        ));
    }
    Ok(text)
}

/// `chain` ends with the file, after those that include it.
fn append(
    problem: &Problem,
    chain: &mut Vec<PathBuf>,
    beside: &Path,
    text: &mut Vec<u8>,
) -> Result<(), Fault> {
    let file = chain[chain.len() - 1].clone();
    let (name, refuse) = (file.to_string_lossy(), |cause: &dyn std::fmt::Display| {
        Fault::unusable(file.display(), cause)
    });
    let bytes = data::read(Input::File(&file)).map_err(|error| refuse(&error))?;
    if !is_c_or_cpp(&name) && !is_header(&file) {
        text.extend(&*bytes);
        return Ok(());
    }
    let mut closing = "";
    for line in
        bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes).split_inclusive(|&byte| byte == b'\n')
    {
        match header(problem, &file, line)
            .filter(|(_, path)| !beside.canonicalize().is_ok_and(|beside| path.starts_with(beside)))
        {
            Some((_, path)) if chain.contains(&path) => {}
            Some((written, path)) => {
                text.extend([BEGIN, written.as_bytes(), b"\n"].concat());
                chain.push(path);
                append(problem, chain, beside, text)?;
                chain.pop();
                text.extend([b"\n", END, written.as_bytes(), b"\n"].concat());
            }
            None if chain.len() > 1 && line.trim_ascii() == b"#pragma once" => {
                let guard = blake3::hash(&bytes).to_hex();
                text.extend(
                    format!(
                        "#ifndef ONCE_{guard:.16}\n#define ONCE_{guard:.16}\n",
                        guard = guard.as_str()
                    )
                    .bytes(),
                );
                closing = "\n#endif";
            }
            None => text.extend(line),
        }
        if text.len() > LARGEST_SOURCE {
            return Err(refuse(&"with its headers it is too large to export"));
        }
    }
    text.extend(closing.bytes());
    Ok(())
}

/// The name and path of the author's own header that a line includes. A package's stays within it.
fn header(problem: &Problem, file: &Path, line: &[u8]) -> Option<(String, PathBuf)> {
    let rest = str::from_utf8(line)
        .ok()?
        .trim_start()
        .strip_prefix('#')?
        .trim_start()
        .strip_prefix("include")?;
    let written = rest.trim_start().strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
    let fences = fences_around(problem, file);
    let near = folder_of(file).join(written).canonicalize().ok().filter(|path| {
        fences.is_none_or(|fences| fences.iter().any(|fence| path.starts_with(fence)))
    });
    let given = || {
        problem.building.headers.iter().find(|path| path.ends_with(written))?.canonicalize().ok()
    };
    let path = near
        .or_else(given)
        .filter(|path| path.is_file() && (is_header(written.as_ref()) || is_c_or_cpp(written)))?;
    Some((written.to_owned(), path))
}

/// The folders in which a package's file may find its headers; `None` for a file of the user's own.
fn fences_around(problem: &Problem, file: &Path) -> Option<Vec<PathBuf>> {
    let folder = problem.folder.as_ref()?;
    let copy =
        problem.building.filled_in.as_ref().and_then(|(_, copy)| copy.path().canonicalize().ok());
    let roots: Vec<_> = folder.roots().into_iter().chain(copy).collect();
    let is_the_packages = roots.iter().any(|root| !tree::leads_out(file, root));
    is_the_packages.then(|| [roots, folder.allowed.clone()].concat())
}

/// Whether a source has one of these words outside the headers that were written into it.
pub(super) fn mentions(source: &[u8], words: &[&str]) -> bool {
    let mut depth = 0;
    source.split(|&byte| byte == b'\n').any(|line| {
        depth += i32::from(line.starts_with(BEGIN)) - i32::from(line.starts_with(END));
        depth == 0 && words.iter().any(|word| memchr::memmem::find(line, word.as_bytes()).is_some())
    })
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::Arc;

    use super::*;
    use crate::files::Folder;

    #[test]
    fn a_copy_of_a_packages_program_gets_its_own_headers_and_no_others() {
        let [package, copy, elsewhere] = [(); 3].map(|()| tempfile::tempdir().unwrap());
        let folder = Arc::new(Folder::open(package.path()).unwrap());
        let places =
            [package.path(), copy.path(), &folder.overlay().unwrap().path].map(Path::to_owned);
        let mut problem = Problem::in_folder(&folder);
        problem.building.filled_in = Some((package.path().to_owned(), copy));
        let private = elsewhere.path().join("private.h");
        fs::write(&private, "int secret;\n").unwrap();
        for place in places {
            let file = place.join("a.cpp");
            fs::write(place.join("own.tpp"), "int own;\n").unwrap();
            fs::write(&file, format!("#include \"own.tpp\"\n#include \"{}\"\n", private.display()))
                .unwrap();
            let text = String::from_utf8(source(&problem, &file, &file).unwrap()).unwrap();
            assert!(text.contains("int own;") && !text.contains("int secret;"), "{text}");
        }
    }
}
