//! Finds the file or class in which a program starts.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::main_class::MainClass;
use super::sources::Sources;
use super::{BuildOptions, imports};

pub(super) const IF_SEVERAL: &str =
    "if each is a hand-in, name them all, as in folder/*; else name the one to run";

const CONVENTIONAL: [&str; 3] = ["__main__", "main", "index.js"];

impl Sources {
    /// Takes the entry point that is given, else an outermost file called `main`, else the one of
    /// the program's own files that nothing imports.
    pub fn choose_main_file(&mut self, options: &BuildOptions) -> Result<(), String> {
        let mut names = self.names.clone();
        names.sort_by_key(|name| (!self.own.contains(name), depth(name)));
        if let Some(name) = &options.entry_point {
            let found = names.iter().find(|file| is_called(file, name));
            self.main = Some(found.ok_or(format!("it has no entry point {name:?}"))?.into());
            return Ok(());
        }
        // What lies further down is a library, but for `src/main`.
        let top = names.first().map_or(1, |name| depth(name));
        let is_outermost =
            |name: &Path| depth(name) <= top || name.with_extension("") == Path::new("src/main");
        let outermost: Vec<_> = names.iter().filter(|name| is_outermost(name)).collect();
        let named = CONVENTIONAL
            .iter()
            .find_map(|name| outermost.iter().find(|file| is_called(file, name)).copied());
        let may_start = |file: &&PathBuf| is_outermost(file) || is_called(file, "main");
        let does_io = |file: &&PathBuf| {
            ["print", "input", "std", "read", "write", "console", "open"]
                .iter()
                .any(|word| self.text(file).to_lowercase().contains(word))
        };
        let mut unused: Vec<_> =
            self.own.iter().filter(may_start).filter(|file| self.is_unused(file)).collect();
        // A jury program may say all by its exit status.
        if !options.is_jurys && unused.iter().any(does_io) {
            unused.retain(|file| does_io(file) || self.imports_another(file));
        }
        let Some(main) = named.or(unused.first().copied()).or(names.first()) else {
            return Ok(());
        };
        let others = unused.iter().filter(|&&file| file != main);
        let others: Vec<_> = others.map(|file| file.display().to_string()).collect();
        let has_twin = unused.iter().any(|&file| {
            file != main && file.file_stem() == main.file_stem() && depth(file) == depth(main)
        });
        self.set_main(main.into(), named.is_some() && !has_twin, &others, options)
    }

    fn imports_another(&self, file: &Path) -> bool {
        let mut stems = self
            .own
            .iter()
            .filter(|other| *other != file)
            .filter_map(|other| other.file_stem()?.to_str());
        stems.any(|stem| imports::names(&self.text(file), stem))
    }

    /// Whether it is a program by itself: no other source imports it or its folder.
    fn is_unused(&self, file: &Path) -> bool {
        let parts = file.with_extension("");
        let mut others = self.own.iter().filter(|other| *other != file && !is_test(other));
        let is_named_in = |other: &PathBuf| {
            let text = self.text(other);
            parts.iter().any(|part| imports::names(&text, &part.to_string_lossy()))
        };
        !is_support_file(file) && !self.text(file).trim().is_empty() && !others.any(is_named_in)
    }

    /// Takes the entry point that is given, else the class that `java FILE` or a judge would start.
    pub fn choose_main_class(
        &mut self,
        mut classes: Vec<MainClass>,
        options: &BuildOptions,
    ) -> Result<(), String> {
        let short =
            |class: &MainClass| class.name.rsplit('.').next().unwrap_or_default().to_owned();
        if let Some(name) = &options.entry_point {
            let is_it =
                |class: &&MainClass| class.name == *name || short(class).eq_ignore_ascii_case(name);
            let found =
                classes.iter().find(is_it).ok_or(format!("it has no entry point {name:?}"))?;
            self.main = Some((&found.name).into());
            return Ok(());
        }
        let texts: Vec<_> = self.names.iter().map(|name| self.text(name)).collect();
        let is_main =
            |class: &MainClass| matches!(&*short(class).to_lowercase(), "main" | "mainkt");
        classes.sort_by_cached_key(|class| {
            let name = short(class);
            let is_namesake = self.names.iter().any(|file| file.file_stem() == Some(name.as_ref()));
            let place = texts.iter().find_map(|text| text.find(&format!("class {name}")));
            let is_outermost = class.is_public && !name.contains('$');
            let is_likely =
                [class.is_classic, is_outermost, is_main(class), name.ends_with("Kt"), is_namesake];
            (is_likely.map(|holds| !holds), place)
        });
        let Some((main, others)) = classes.split_first() else {
            return Ok(());
        };
        let is_unused = |class: &&MainClass| {
            let name = short(class);
            let mentions = texts.iter().filter(|text| {
                text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                    .any(|word| word == name)
            });
            self.own.len() > 1 && class.is_classic && !name.contains('$') && mentions.count() <= 1
        };
        let others: Vec<_> =
            others.iter().filter(is_unused).map(|class| class.name.clone()).collect();
        self.set_main((&main.name).into(), is_main(main), &others, options)
    }

    /// `others` could be started just as well, so the folder may hold several people's programs.
    fn set_main(
        &mut self,
        main: OsString,
        is_named: bool,
        others: &[String],
        options: &BuildOptions,
    ) -> Result<(), String> {
        let (start, all) = (main.display(), crate::messages::clipped(&others.join(", "), 200));
        match others.first() {
            None => {}
            // A checker that starts in a helper file ends well, and so accepts everything.
            Some(other) if options.is_jurys && !is_named => {
                return Err(format!(
                    "it could start in {start} or in {other}; call the right one `main`"
                ));
            }
            Some(_) if options.is_trusted && is_named => {}
            Some(_) if options.is_trusted => {
                self.notes.push(format!("nothing is called main, so the program starts in {start}"))
            }
            // Among other hand-ins a folder is one person's.
            Some(_) if is_named && options.class.is_some() => {
                self.notes.push(format!("it starts in {start}, and does not use {all}"));
            }
            Some(_) => {
                return Err(format!("it holds several programs ({start}, {all}); {IF_SEVERAL}"));
            }
        }
        self.main = Some(main);
        Ok(())
    }
}

fn is_called(file: &Path, name: &str) -> bool {
    file == Path::new(name) || file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name))
}

/// Tests import a program without being one.
fn is_test(file: &Path) -> bool {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    name == "conftest"
        || name.starts_with("test_")
        || name.ends_with("_test")
        || name.ends_with(".test")
}

/// What a project holds beside its program.
fn is_support_file(file: &Path) -> bool {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    is_test(file)
        || ["__init__", "setup"].contains(&&*name)
        || name.ends_with(".config")
        || ["src/lib.rs", "build.rs"].map(Path::new).contains(&file)
        || ["tests", "examples", "benches"].iter().any(|folder| file.starts_with(folder))
}

fn depth(name: &Path) -> usize {
    name.iter().count()
}
