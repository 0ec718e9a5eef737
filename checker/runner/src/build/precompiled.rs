//! Compiling `bits/stdc++.h` once for each compiler and set of flags. It is most of a build's time.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;

use super::cache::Made;
use super::files::Files;
use super::recipe::Recipe;
use super::sandbox::BuildSandbox;
use super::{Build, BuildFailure};
use crate::locking::lock;

/// The folders that this process has looked for. Each is large, and so is verified only once.
#[derive(Debug, Default)]
pub(super) struct Headers(Mutex<HashMap<String, Option<PathBuf>>>);

impl Recipe<'_> {
    /// A folder in which the compiler finds the header ready. Whatever goes wrong here only costs time.
    pub(super) fn precompiled(
        &self,
        build: &Build,
        standard: &str,
        flags: &[String],
    ) -> Option<PathBuf> {
        let header = self.language.precompiled_header.as_ref()?;
        if !self.sources.names.iter().all(|name| begins_with(&self.sources.text(name), header))
            || !build.cache().is_usable()
        {
            return None;
        }
        let tools: Vec<_> = self.tools.iter().map(|(_, tool)| tool.identity()).collect();
        let key = Files::default().digest(&format!(
            "{:?} {standard} {flags:?} {tools:?} {:?}",
            self.language, self.base.environment
        ));
        let compile = || {
            let source = Files::single("header.hpp", format!("#include <{header}>\n").into_bytes());
            let template: Vec<_> = self
                .language
                .compile
                .iter()
                .map(|word| word.replace("{sources}", "header.hpp"))
                .collect();
            let mut sandbox = BuildSandbox::open(build, &source)?;
            let is_built =
                sandbox.run(&self.command(&template, sandbox.folder(), standard, flags))?.is_ok();
            let mut results = sandbox.results()?;
            let inputs = Some(sandbox.inputs(&mut results, &source).unwrap_or_default());
            // A failure is kept too, so that it is not paid for again.
            let made = results.0.remove(&PathBuf::from("program")).filter(|_| is_built);
            let files = made.map_or_else(
                || Files::single("none", Vec::new()),
                |made| Files::single(format!("{header}.gch"), made),
            );
            Ok::<_, BuildFailure>(Made { files, notes: Vec::new(), inputs })
        };
        let find = || {
            build
                .cache()
                .get_or_build(&key, compile)
                .ok()
                .filter(|built| built.temporary.is_none())
                .map(|built| built.folder)
        };
        lock(&build.builder.headers.0).entry(key.clone()).or_insert_with(find).clone()
    }
}

/// A macro or a pragma before the header could change what it means.
fn begins_with(mut source: &str, header: &str) -> bool {
    loop {
        source = source.trim_start();
        let after_line = || {
            source
                .strip_prefix("//")?
                .split_once('\n')
                .filter(|(line, _)| !line.trim_end().ends_with('\\'))
        };
        match after_line().or_else(|| source.strip_prefix("/*")?.split_once("*/")) {
            Some((_, rest)) => source = rest,
            None => break,
        }
    }
    let line = source.lines().next().unwrap_or_default().replace([' ', '\t'], "");
    [format!("#include<{header}>"), format!("#include\"{header}\"")]
        .iter()
        .any(|include| line.starts_with(include))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_comments_may_come_before_the_header() {
        let begins =
            |before: &str| super::begins_with(&format!("{before}#include <a.h>\nint x;"), "a.h");
        assert!(["", "\n // by me\r\n/* and\n you */ "].into_iter().all(begins));
        assert!(
            !["#define int long long\n", "#pragma GCC target(\"avx2\")\n", "// \\\n", "/* "]
                .into_iter()
                .any(begins)
        );
    }
}
