//! Which files a program may open, and the rules that keep it to them.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::new_root::NewRoot;
use super::{check, ruleset};
use crate::run::access::{Grant, grant};
use crate::run::layers::{Containment, Layer};
use crate::run::protocol::{Readable, Visibility};

/// Enough for a generator, a reference, a checker and a submission that take turns.
const FENCES_KEPT: usize = 8;

/// Where systems keep programs and libraries. `src` is left out, since people work there.
const PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
const PREFIX_PARTS: [&str; 8] =
    ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"];
#[rustfmt::skip]
const SYSTEM_PATHS: [&str; 10] = [
    "/nix/store", "/proc", "/sys/devices/system/cpu", "/sys/kernel/mm/transparent_hugepage",
    "/dev/zero", "/dev/random", "/dev/urandom",
    "/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf", "/etc/crypto-policies",
];
/// How the names in `/etc` that runtimes need begin. The rest may hold secrets that root can read.
#[rustfmt::skip]
const SETTINGS: [&str; 11] = [
    "ld.so.", "ld-musl", "alternatives", "localtime", "locale.alias",
    "java", "python", "pypy", "perl", "fpc", "mono",
];

pub(super) enum FileRules {
    Landlock(OwnedFd),
    NewRoot(NewRoot),
}

impl FileRules {
    /// Confines the calling process for good. It does not allocate.
    pub fn enter(&self) -> io::Result<()> {
        match self {
            Self::Landlock(ruleset) => {
                let ruleset = ruleset.as_raw_fd();
                // SAFETY: the call takes a descriptor and flags, and touches no memory.
                check(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset, 0) })
                    .map(drop)
            }
            Self::NewRoot(root) => root.enter(),
        }
    }
}

/// Makes file rules, and keeps the latest, since making them costs as much as running a program.
pub(super) struct FileRuleCache {
    scratch: PathBuf,
    by_landlock: bool,
    visibility: Visibility,
    recent: VecDeque<Kept>,
}

struct Kept {
    readable: Readable,
    /// A rule holds for a file and not for its name, so a replaced file needs a new one.
    inodes: Vec<Option<u64>>,
    rules: FileRules,
}

impl FileRuleCache {
    /// Gives `None` if no layer in use can isolate files.
    pub fn new(scratch: &Path, containment: &Containment) -> Option<Self> {
        containment.isolates_files().then(|| Self {
            scratch: scratch.to_owned(),
            by_landlock: containment.has(Layer::Landlock),
            visibility: Visibility::default(),
            recent: VecDeque::new(),
        })
    }

    pub fn show(&mut self, visibility: Visibility) {
        self.visibility = visibility;
        self.recent.clear();
    }

    pub fn around(&mut self, readable: &Readable) -> io::Result<&FileRules> {
        let paths = readable.unless_hidden.iter().chain(&readable.always);
        let inodes: Vec<_> = paths.map(|path| Some(fs::metadata(path).ok()?.ino())).collect();
        let fits = |kept: &Kept| kept.inodes == inodes && kept.readable == *readable;
        let found = self.recent.iter().position(fits);
        let kept = match found.and_then(|index| self.recent.remove(index)) {
            Some(kept) => kept,
            None => Kept { rules: self.create(readable)?, readable: readable.clone(), inodes },
        };
        self.recent.truncate(FENCES_KEPT - 1);
        self.recent.push_front(kept);
        Ok(&self.recent[0].rules)
    }

    fn create(&self, readable: &Readable) -> io::Result<FileRules> {
        let wanted = self.visibility.allowed.iter().chain(&readable.unless_hidden);
        let mut names: Vec<PathBuf> = system_paths().chain(wanted.map(PathBuf::from)).collect();
        let mut grants = Vec::new();
        for path in names.iter().flat_map(fs::canonicalize) {
            grant(&path, &self.visibility.hidden, &mut grants);
        }
        grants.extend(readable.always.iter().flat_map(fs::canonicalize).map(Grant::Read));
        let mut writable = vec![Path::new("/dev/null")];
        match readable.may_write {
            true => writable.insert(0, &self.scratch),
            false => grants.push(Grant::Read(self.scratch.clone())),
        }
        if self.by_landlock {
            return ruleset::create(&grants, &writable).map(FileRules::Landlock);
        }
        names.extend(readable.always.iter().map(PathBuf::from));
        NewRoot::create(&grants, &writable, &names).map(FileRules::NewRoot)
    }
}

fn system_paths() -> impl Iterator<Item = PathBuf> {
    let parts = PREFIXES
        .into_iter()
        .flat_map(|prefix| PREFIX_PARTS.map(|part| Path::new(prefix).join(part)));
    let is_needed = |name: OsString| {
        let name = name.to_string_lossy();
        SETTINGS.iter().any(|start| name.starts_with(start))
    };
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten();
    let settings = settings.filter(move |entry| is_needed(entry.file_name()));
    parts.chain(SYSTEM_PATHS.map(PathBuf::from)).chain(settings.map(|entry| entry.path()))
}
