//! Repeating a command whenever one of its files is saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use notify::{EventKind, RecursiveMode, Watcher};
use scramble_checker::fault::Fault;
use scramble_checker::pool::Pool;
use scramble_checker::settings;
use scramble_runner::{folder_of, interrupt};

use crate::console;
use crate::exit::Exit;

/// An editor may save in several steps.
const SETTLING: Duration = Duration::from_millis(30);
/// Of the files that tests are kept in. Reports and saved failures must not start another round.
const TEST_ENDS: [&str; 6] = ["in", "ans", "out", "txt", "prob", "json"];

/// Until Ctrl-C. The first of `paths` is the submission; files in `ignored` are the command's own.
pub fn watch(
    paths: &[&Path],
    ignored: Option<&Path>,
    pool: &Pool,
    mut round: impl FnMut() -> Result<Exit, Fault>,
) -> Result<Exit, Fault> {
    let (builder, (sender, events)) = (pool.builder()?, mpsc::channel());
    let unusable = |error: notify::Error| Fault::unusable("--watch", error);
    let mut watcher = notify::recommended_watcher(sender).map_err(unusable)?;
    let real: Vec<PathBuf> = paths.iter().flat_map(|path| path.canonicalize()).collect();
    let own = real.first().map(|source| folder_of(source)).ok_or_else(|| {
        Fault::unusable("--watch", "name a submission that is a file or a folder")
    })?;
    let tests = ["test", "tests", "samples", ".cph"].map(|name| own.join(name));
    for path in real.iter().chain(&tests).filter(|path| path.exists()) {
        // Editors replace a file, so it is its folder that is watched.
        let (path, mode) = if path.is_dir() {
            (&**path, RecursiveMode::Recursive)
        } else {
            (folder_of(path), RecursiveMode::NonRecursive)
        };
        watcher.watch(path, mode).map_err(unusable)?;
    }
    let matters = |path: &PathBuf| {
        let is_a_tests =
            path.extension().is_some_and(|end| TEST_ENDS.iter().any(|known| end == *known))
                && path.parent() != Some(own)
                || path.extension().is_some_and(|end| end == "in" || end == "ans");
        (real.contains(path)
            || builder.is_code(path)
            || is_a_tests
            || path.ends_with(settings::FILE))
            && ignored
                .and_then(|folder| folder.canonicalize().ok())
                .is_none_or(|folder| !path.starts_with(folder))
    };
    loop {
        let exit = round().unwrap_or_else(|fault| {
            console::error(&fault.to_string());
            Exit::of_fault(&fault)
        });
        console::inform("watching", "save to run again; Ctrl-C ends");
        let mut is_changed = false;
        loop {
            match events.recv_timeout(SETTLING) {
                _ if interrupt::requested() => return Ok(exit),
                Ok(event) => {
                    is_changed |= event.is_ok_and(|event| {
                        !matches!(event.kind, EventKind::Access(_))
                            && event.paths.iter().any(matters)
                    })
                }
                Err(RecvTimeoutError::Timeout) if is_changed => break,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(exit),
            }
        }
        console::show_aside("\n");
    }
}
