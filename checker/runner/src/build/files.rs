//! A small tree of files in memory: a program's sources, or what a compiler made of them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::limits::ByteSize;

/// The most that one program may take, before or after it is built.
pub(super) const LARGEST_PROGRAM: ByteSize = ByteSize::from_mib(256);
pub(super) const MOST_FILES: usize = 10_000;
/// What a folder may bring to build and start itself.
pub(super) const SCRIPTS: [&str; 2] = ["build", "run"];
/// What marks a folder as a virtual environment, or as the work of CMake or Cargo.
const TOOL_MARKS: [&str; 5] =
    ["pyvenv.cfg", "CMakeCache.txt", "CMakeFiles", "cmake.check_cache", "CACHEDIR.TAG"];

/// Contents by relative name.
#[derive(Clone, Debug, Default)]
pub(super) struct Files(pub BTreeMap<PathBuf, Vec<u8>>);

impl Files {
    /// Reads a folder's files, except dot files and those that `wanted` refuses.
    ///
    /// `wanted` is given canonical paths, so it sees where a link leads. A link to a folder is
    /// never followed.
    pub fn read_folder(folder: &Path, wanted: impl Fn(&Path) -> bool) -> io::Result<Self> {
        Self::read_except(folder, |_| false, wanted)
    }

    /// The same, less what an editor's project holds besides the program, unless a script may use it.
    pub fn read_project(folder: &Path, wanted: impl Fn(&Path) -> bool) -> io::Result<Self> {
        let is_scripted = SCRIPTS.iter().any(|name| folder.join(name).is_file());
        let is_marked = |inner: &Path| TOOL_MARKS.iter().any(|mark| inner.join(mark).exists());
        Self::read_except(folder, |inner| !is_scripted && is_marked(inner), wanted)
    }

    fn read_except(
        folder: &Path,
        is_skipped: impl Fn(&Path) -> bool,
        wanted: impl Fn(&Path) -> bool,
    ) -> io::Result<Self> {
        let is_entered = |entry: &walkdir::DirEntry| {
            let is_clutter = crate::paths::is_clutter(entry.file_name());
            !(is_clutter || entry.file_type().is_dir() && is_skipped(entry.path()))
        };
        let folder = folder.canonicalize()?;
        let entries = WalkDir::new(&folder).min_depth(1).into_iter();
        let (mut files, mut size) = (Self::default(), 0);
        for entry in entries.filter_entry(is_entered) {
            let entry = entry.map_err(io::Error::other)?;
            let target = entry.path().canonicalize().ok();
            let Some(target) = target.filter(|target| target.is_file() && wanted(target)) else {
                continue;
            };
            let content = read_file(&target)?;
            size += content.len() as u64;
            if size > LARGEST_PROGRAM.bytes() || files.0.len() == MOST_FILES {
                let reason =
                    format!("a program is at most {LARGEST_PROGRAM} in {MOST_FILES} files");
                return Err(io::Error::other(reason));
            }
            let name = entry.path().strip_prefix(&folder).map_err(io::Error::other)?;
            files.0.insert(name.to_owned(), content);
        }
        Ok(files)
    }

    /// Reads a folder without letting a link lead out of it.
    pub fn read_within(folder: &Path) -> io::Result<Self> {
        let top = folder.canonicalize()?;
        Self::read_folder(folder, |target| target.starts_with(&top))
    }

    pub fn single(name: impl Into<PathBuf>, content: Vec<u8>) -> Self {
        Self(BTreeMap::from([(name.into(), content)]))
    }

    pub fn get(&self, name: impl AsRef<Path>) -> Option<&[u8]> {
        self.0.get(name.as_ref()).map(Vec::as_slice)
    }

    /// Gives the name that it then has, which is the old one if the new one is taken.
    pub fn rename(&mut self, from: &Path, to: PathBuf) -> PathBuf {
        if !self.0.contains_key(&to)
            && let Some(content) = self.0.remove(from)
        {
            self.0.insert(to.clone(), content);
            return to;
        }
        from.to_owned()
    }

    /// Every file gets its run bit, which zips and other systems lose.
    pub fn write_to(&self, folder: &Path) -> io::Result<()> {
        for (name, content) in &self.0 {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(&path, content)?;
            crate::paths::make_private(&path)?;
        }
        Ok(())
    }

    /// Whether any file holds one of these texts.
    fn mention(&self, texts: &[&str]) -> bool {
        let holds = |content, text: &str| memchr::memmem::find(content, text.as_bytes()).is_some();
        self.0.values().any(|content| texts.iter().any(|text| holds(content, text)))
    }

    /// Whether a program made of these may use `/tmp` or `/dev/shm`. A false alarm only slows it a little.
    pub fn want_temporary_folders(&self) -> bool {
        self.mention(&[
            "/tmp",
            "/dev/shm",
            "tmpfile",
            "tmpnam",
            "sem_open",
            "shm_open",
            "multiprocessing",
            "ProcessPool",
        ])
    }

    pub fn size(&self) -> u64 {
        self.0.values().map(|content| content.len() as u64).sum()
    }

    /// A hash of the names, the contents and `context`.
    pub fn digest(&self, context: &str) -> String {
        let mut hasher = blake3::Hasher::new();
        let files = self
            .0
            .iter()
            .flat_map(|(name, content)| [name.as_os_str().as_encoded_bytes(), content]);
        for part in files.chain([context.as_bytes()]) {
            hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
        }
        hasher.finalize().to_hex()[..32].to_owned()
    }
}

pub(super) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let content = read_start(path, LARGEST_PROGRAM.bytes() + 1)?;
    if content.len() as u64 > LARGEST_PROGRAM.bytes() {
        return Err(io::Error::other(format!("a program is at most {LARGEST_PROGRAM}")));
    }
    Ok(content)
}

/// Refuses pipes and devices, which could block or never end.
pub(super) fn read_start(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut content = Vec::with_capacity(metadata.len().min(most) as usize);
    File::open(path)?.take(most).read_to_end(&mut content)?;
    Ok(content)
}
