//! Folders that bring their own `build` and `run` scripts.

use std::path::{Path, PathBuf};

use super::binary::{self, START_LENGTH};
use super::cache::Made;
use super::files::{Files, SCRIPTS, read_start};
use super::gather::Gathered;
use super::sandbox::BuildSandbox;
use super::scope::LibraryScope;
use super::text::without_carriage_returns;
use super::{Build, BuildFailure};
use crate::run::Program;

impl Build<'_> {
    /// Builds a folder that has a `run` script, or a `build` script that makes one.
    pub(super) fn by_scripts(&self, files: Files) -> Result<Program, BuildFailure> {
        let mut gathered = Gathered { files, ..Gathered::default() };
        self.add_included_files(&mut gathered)?;
        let mut files = gathered.files;
        let wants_temporary_folders = files.want_temporary_folders();
        for name in SCRIPTS.map(Path::new) {
            if let Some(script) = files.0.get_mut(name).filter(|script| script.starts_with(b"#!")) {
                *script = without_carriage_returns(script);
            }
        }
        let is_script = |name: &&PathBuf| SCRIPTS.iter().any(|script| name.ends_with(script));
        let others: Vec<_> = files.0.keys().filter(|name| !is_script(name)).cloned().collect();
        let built =
            self.cache().get_or_build(&files.digest("scripts"), || self.run_build_script(files))?;
        let mut program = self.script_in(&built.folder, "run")?;
        program.data = self.data_among(others.iter(), &built.folder);
        program.wants_temporary_folders = wants_temporary_folders;
        program.shown_as.push((format!("{}/", built.folder.display()), String::new()));
        program.readable.push(built.folder);
        program.temporary = built.temporary;
        Ok(program)
    }

    fn run_build_script(&self, mut files: Files) -> Result<Made, BuildFailure> {
        let is_repeatable =
            files.get("build").is_none() || self.worker.runner().allowed() == Some(Vec::new());
        if files.get("build").is_some() {
            let mut sandbox = BuildSandbox::open(self, &files)?;
            let mut script = self.script_in(sandbox.folder(), "build")?;
            // It runs among its own files, so it needs no links to them.
            script.links.clear();
            sandbox.run(&script)?.map_err(BuildFailure::compile_error)?;
            files = sandbox.results()?;
        }
        if files.get("run").is_none() {
            return Err(BuildFailure::compile_error("the `build` script made no `run`"));
        }
        Ok(Made { inputs: is_repeatable.then(Vec::new), ..files.into() })
    }

    fn script_in(&self, folder: &Path, name: &str) -> Result<Program, BuildFailure> {
        let path = folder.join(name);
        let start = read_start(&path, START_LENGTH)
            .map_err(|error| BuildFailure::unreadable(&path, &error))?;
        if binary::is_elf(&start) {
            return self.native_executable(&path, &start);
        }
        self.script(&path, &start, &LibraryScope::of(self, folder)?)
    }
}
