//! Compile errors that are no verdict, since the program was not given all that it is made of.

use std::path::{Path, PathBuf};

use super::entry_point::IF_SEVERAL;
use super::files::read_file;
use super::languages::Language;
use super::sources::Sources;
use crate::paths::{children, folder_of};
use crate::run::Withheld;

/// How compilers refuse a folder in which each file is a program.
const SEVERAL_PROGRAMS: [&str; 6] = [
    "multiple definition of `main'",
    "duplicate symbol: main",
    "main redeclared",
    "duplicate class: ",
    "is public, should be declared in a file named",
    "conflicting overloads: public fun main",
];
/// A build tool's project file, and how the bare compiler misses what that tool would bring.
const PROJECTS: [(&str, &[&str]); 6] = [
    ("Cargo.toml", &["E0432", "E0433", "E0463"]),
    ("go.mod", &["cannot find package", "must all be in one directory"]),
    ("pom.xml", &["does not exist"]),
    ("build.gradle", &["does not exist"]),
    ("CMakeLists.txt", &["No such file"]),
    ("Makefile", &["No such file"]),
];
/// How compilers quote the character that stands for replaced bytes.
const REPLACED: [&str; 3] = ["\\ufffd", "U+FFFD", "\\u{fffd}"];
/// What compilers and linkers say just before a name that nothing defines.
const BEFORE_UNDEFINED: [&str; 5] = [
    "undefined reference to `",
    "undefined: ",
    "unresolved reference: ",
    "symbol:   class ",
    "symbol:   variable ",
];

/// Why the program at `path` is not judged, if that is what the compiler's message means.
pub(super) fn refusal(
    message: &str,
    path: &Path,
    sources: &Sources,
    language: &Language,
) -> Option<String> {
    let says = |signs: &[&str]| signs.iter().any(|sign| message.contains(sign));
    let project =
        PROJECTS.iter().find(|(file, signs)| sources.files().get(file).is_some() && says(signs));
    let looks_above = |line: &str| line.contains("error: ../") && line.contains("No such file");
    Some(if let Some(refusal) = Withheld::missed(&sources.gathered.withheld, message) {
        refusal.to_owned()
    } else if sources.own.len() > 1 && says(&SEVERAL_PROGRAMS) {
        format!("it holds several programs; {IF_SEVERAL}")
    } else if let Some(note) = sources.notes.first().filter(|_| says(&REPLACED)) {
        note.clone()
    } else if let Some((file, _)) = project {
        format!("it needs the build tool that reads its {file}; build it, and name the executable")
    } else if path.is_dir() {
        let cause = "it includes a file from outside its folder; copy that in, or name the main source instead";
        message.lines().any(looks_above).then(|| cause.to_owned())?
    } else {
        let other = defining_neighbour(message, path, language)?;
        format!(
            "it needs {}, which is compiled with it only if both are in a folder that is named as the submission",
            other.display()
        )
    })
}

/// A source beside `path` that is no program by itself, and has what the compiler misses.
fn defining_neighbour(message: &str, path: &Path, language: &Language) -> Option<PathBuf> {
    let rests = BEFORE_UNDEFINED.iter().flat_map(|words| message.split(words).skip(1));
    let names = rests.filter_map(|rest| {
        rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()
    });
    let names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
    children(folder_of(path))
        .into_iter()
        .filter(|other| !names.is_empty() && language.owns(other))
        .find(|other| {
            let text = String::from_utf8_lossy(&read_file(other).unwrap_or_default()).into_owned();
            let defines = |name: &&str| {
                other.file_stem() == Some(name.as_ref()) || text.contains(&format!(" {name}("))
            };
            other.file_name() != path.file_name()
                && !text.contains("main(")
                && names.iter().any(defines)
        })
}
