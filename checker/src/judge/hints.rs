//! What to try next, for failures whose cause is often not in the algorithm.

use scramble_runner::{Ending, Program, Run};

use super::Attempt;
use crate::problem::{FileIo, Problem, output_file};
use crate::report::Block;

/// How runtimes report what containment refuses.
const SANDBOX_ERRORS: [&str; 3] =
    ["Permission denied", "Read-only file system", "Operation not permitted"];

pub(crate) fn add(attempt: &mut Attempt, program: &Program, problem: &Problem, is_sanitized: bool) {
    let (run, language) = (&attempt.run, program.language.as_str());
    let has_crashed = matches!(run.ending, Ending::Signalled(_) | Ending::Exited(1..));
    let is_refused = has_crashed && SANDBOX_ERRORS.iter().any(|words| run.stderr.contains(words));
    let fixed = [
        (
            run.stdout.starts_with("\u{feff}".as_bytes()),
            "The output starts with a byte order mark; write it in plain UTF-8.",
        ),
        (
            matches!(run.ending, Ending::Signalled(_))
                && matches!(language, "C" | "C++")
                && !is_sanitized,
            "--sanitize may name the source line of the crash.",
        ),
        (
            matches!(run.ending, Ending::Exited(1..))
                && matches!(language, "C" | "C++")
                && run.stderr.is_empty(),
            "Any exit code but 0 is a failure; declare `int main`, and have it return 0.",
        ),
        (
            is_refused && problem.building.forbids_writing_files,
            "This problem lets no file be written; problem.yaml would need `allow_file_writing: true`.",
        ),
        (
            is_refused && !problem.building.forbids_writing_files,
            "Containment may have refused it something; if you trust it, try --allow-read or --no-sandbox.",
        ),
    ];
    let fixed = fixed.into_iter().filter(|&(applies, _)| applies).map(|(_, hint)| hint.to_owned());
    let hints: Vec<_> = about_files(run, problem).into_iter().chain(fixed).collect();
    attempt.judgement.detail_mut().hints.extend(hints);
    attempt
        .judgement
        .detail_mut()
        .blocks
        .extend(Block::ends("the compiler warns", &program.warnings.join("\n")));
}

fn about_files(run: &Run, problem: &Problem) -> Option<String> {
    if !run.stdout.is_empty() || run.is_interactive {
        return None;
    }
    let has_ended_well = run.ending == Ending::Exited(0);
    let what = match (&problem.file_io, output_file(run)) {
        (Some(FileIo::Named { output, .. }), _) if has_ended_well => {
            let output = output.display();
            return Some(format!(
                "It printed nothing, and wrote nothing to `{output}`; try --file-io auto."
            ));
        }
        (Some(FileIo::Only { input, output }), _) => {
            let named = |file: &std::path::Path, stream: &str| {
                if file.as_os_str().is_empty() {
                    format!("standard {stream}")
                } else {
                    format!("`{}`", file.display())
                }
            };
            return Some(format!(
                "This problem reads {} and writes {}.",
                named(input, "input"),
                named(output, "output")
            ));
        }
        (Some(_), _) => return None,
        (None, Some(name)) => format!(", and made the file `{}`", name.display()),
        (None, None) if has_ended_well || run.stderr.to_lowercase().contains("no such file") => {
            String::new()
        }
        (None, None) => return None,
    };
    Some(format!("It printed nothing{what}. If the contest uses files, add --file-io auto."))
}
