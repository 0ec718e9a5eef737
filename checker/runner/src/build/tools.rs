//! Finds compilers and runtimes, and what they need to read.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::cache::Cache;
use super::files::Files;
use crate::run::{Program, SYSTEM_PATH, sys};

/// The parts of an installation that hold programs and libraries. The rest is not opened up,
/// since an installation's top folder can be a home or `~/.local`.
#[rustfmt::skip]
const INSTALLATION_PARTS: [&str; 9] = [
    "bin", "lib", "lib64", "libexec", "include", "conf", "release", "pyvenv.cfg", "Cellar",
];
/// Version managers whose commands are links to one program; the others keep a `shims` folder.
const PROXIES: [(&str, &str); 3] =
    [("rustup", "rustup"), ("volta-shim", "volta"), ("mise", "mise")];

/// An executable that is installed on this machine.
#[derive(Clone, Debug)]
pub(super) struct Tool {
    /// Not canonical, since some programs act on the name that they were started by.
    pub path: PathBuf,
}

impl Tool {
    /// Looks on the user's PATH, unless `name` is a path.
    ///
    /// A version manager's shim is replaced by the program behind it: the shim would need the
    /// user's settings, and its time would count against every run.
    pub fn find(name: impl AsRef<Path>, cache: &Cache) -> Option<Self> {
        let name = name.as_ref();
        let candidates = if name.components().count() > 1 {
            vec![std::path::absolute(name).ok()?]
        } else {
            search_path().map(|folder| folder.join(name)).collect()
        };
        let mut found = candidates.into_iter().filter(|path| sys::is_executable(path));
        let path = found.find_map(|path| match version_manager(&path) {
            Some(manager) => {
                cache.get_or_find(&selection_key(&path), || ask(&manager, path.file_name()?))
            }
            None => Some(path),
        })?;
        Some(Self { path })
    }

    /// Changes when the tool is replaced.
    pub fn identity(&self) -> String {
        stamp(&self.path)
    }

    /// Lets a program start this tool, also by name. `more_parts` are in its installation.
    pub fn grant_to(&self, program: &mut Program, more_parts: &[String]) {
        let real = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        let mut homes: Vec<PathBuf> = [&self.path, &real]
            .into_iter()
            .filter_map(|path| installation(path.parent()?))
            .collect();
        homes.extend(homes.first().and_then(|home| base_of_virtual_environment(home)));
        let parts = homes.iter().flat_map(|home| installation_parts(home, more_parts));
        for path in parts.chain([self.path.clone()]) {
            if !program.readable.contains(&path) {
                program.readable.push(path);
            }
        }
        self.grant_user_packages(program);
        let folder =
            self.path.parent().filter(|folder| !SYSTEM_PATH.map(Path::new).contains(folder));
        // The runner puts each such entry before the PATH so far.
        program.environment.extend(folder.map(|folder| ("PATH".into(), folder.into())));
    }

    /// What `pip install --user` has added is part of the runtime, but Python looks for it in `HOME`.
    fn grant_user_packages(&self, program: &mut Program) {
        let is_python = |path: &Path| {
            let name = path.file_name().unwrap_or_default().as_encoded_bytes();
            name.starts_with(b"python") || name.starts_with(b"pypy")
        };
        let chosen = std::env::var_os("PYTHONUSERBASE").filter(|base| !base.is_empty());
        let base = chosen.map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(".local")));
        let Some(base) = base.filter(|_| is_python(&self.path)) else { return };
        let versions = crate::paths::children(&base.join("lib")).into_iter();
        program.readable.extend(versions.filter(|version| is_python(version)));
        program.environment.push(("PYTHONUSERBASE".into(), base.into()));
    }
}

pub(super) fn search_path() -> impl Iterator<Item = PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_else(|| SYSTEM_PATH.join(":").into());
    let folders: Vec<PathBuf> = std::env::split_paths(&path).collect();
    folders.into_iter().filter(|folder| folder.is_absolute())
}

/// The installation that a `bin` folder is part of, unless it is the system's own.
fn installation(bin: &Path) -> Option<PathBuf> {
    let is_own = bin.ends_with("bin") && !SYSTEM_PATH.map(Path::new).contains(&bin);
    bin.parent().filter(|_| is_own).map(Path::to_owned)
}

fn installation_parts(home: &Path, more_parts: &[String]) -> Vec<PathBuf> {
    let is_part = |name: &str| {
        // A cross-compiler, such as conda's, keeps its files under the name of its target.
        let is_target = name.starts_with(std::env::consts::ARCH) && name.contains("-linux-");
        is_target
            || INSTALLATION_PARTS.contains(&name)
            || more_parts.iter().any(|part| part == name)
    };
    let entries = fs::read_dir(home).into_iter().flatten().flatten();
    let parts = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_part));
    // A part that is a link could be a hand-in's way of naming any folder.
    let parts = parts.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
    parts.map(|entry| entry.path()).collect()
}

fn base_of_virtual_environment(home: &Path) -> Option<PathBuf> {
    let settings = super::files::read_start(&home.join("pyvenv.cfg"), 4096).ok()?;
    let settings = String::from_utf8_lossy(&settings);
    let bin = settings.lines().find_map(|line| line.strip_prefix("home = "))?;
    installation(Path::new(bin))
}

/// The command that knows which program a shim stands for, if `path` is a shim.
///
/// That command runs uncontained, so only shims on the user's own PATH are recognised.
fn version_manager(path: &Path) -> Option<PathBuf> {
    let folder = path.parent().filter(|folder| search_path().any(|known| known == *folder))?;
    let real = path.canonicalize().ok()?;
    if let Some((proxy, manager)) = PROXIES.iter().find(|(proxy, _)| real.ends_with(proxy)) {
        return (!path.ends_with(proxy)).then(|| real.with_file_name(manager));
    }
    // Older installations of rustup use hard links.
    let rustup = folder.join("rustup");
    if !path.ends_with("rustup")
        && size_and_time(path).is_some_and(|own| Some(own) == size_and_time(&rustup))
    {
        return Some(rustup);
    }
    let root = folder.parent().filter(|_| folder.ends_with("shims"))?;
    let name = root.file_name()?.to_str()?.trim_start_matches('.');
    let places = [root.join("bin")].into_iter().chain(search_path());
    places.map(|folder| folder.join(name)).find(|manager| sys::is_executable(manager))
}

/// Asks from the root folder, so that no settings file among the hand-ins has a say.
fn ask(manager: &Path, tool: &OsStr) -> Option<PathBuf> {
    let mut command = Command::new(manager);
    command.arg("which").arg(tool).current_dir("/").stdin(Stdio::null());
    let answer = String::from_utf8(command.output().ok()?.stdout).ok()?;
    Some(PathBuf::from(answer.trim_end()))
        .filter(|path| path.is_absolute() && sys::is_executable(path))
}

/// A hash of the settings by which version managers choose a version.
fn selection_key(shim: &Path) -> String {
    let home = std::env::home_dir().unwrap_or_default();
    let rustup =
        std::env::var_os("RUSTUP_HOME").map_or_else(|| home.join(".rustup"), PathBuf::from);
    let files = [
        shim.to_owned(),
        shim.with_file_name("../version"),
        rustup.join("settings.toml"),
        home.join(".tool-versions"),
        home.join(".config/mise/config.toml"),
    ];
    let selects = |name: &str| {
        name.ends_with("ENV_VERSION") || name.starts_with("ASDF_") || name == "RUSTUP_TOOLCHAIN"
    };
    let variables = std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(selects));
    let variables: Vec<_> = variables.collect();
    Files::default().digest(&format!("{:?} {variables:?}", files.map(|file| stamp(&file))))
}

pub(super) fn stamp(path: &Path) -> String {
    format!("{path:?} {:?}", size_and_time(path))
}

fn size_and_time(path: &Path) -> Option<(u64, std::time::SystemTime)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
