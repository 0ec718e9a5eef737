//! File rules where there is no Landlock: a root folder that holds only what a program may see.
//!
//! It is made of bind mounts, which are read-only because the supervisor's own mounts are.

use std::ffi::CString;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use super::c_string;
use super::isolate::{drop_capabilities, mount, set_read_only};
use crate::run::access::Grant;

/// A folder that always exists and that nothing needs. The roots are built on top of it.
const SITE: &str = "/proc/fs";
const MOST_LINKS_IN_A_ROW: u32 = 8;
const STREAM_LINKS: [(&str, &str); 4] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
];

pub(super) struct NewRoot {
    folder: PathBuf,
    c_folder: CString,
}

impl NewRoot {
    /// Call this once before making any root.
    pub fn prepare_site() -> io::Result<()> {
        let site = c_string(SITE.as_ref())?;
        mount(c"tmpfs", &site, 0)?;
        // Otherwise each root would hold all the others under its own `/proc`.
        mount(c"none", &site, libc::MS_UNBINDABLE)
    }

    /// `names` are the paths by which the granted files are known, which may pass through links.
    pub fn create(grants: &[Grant], writable: &[&Path], names: &[PathBuf]) -> io::Result<Self> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let folder = Path::new(SITE).join(MADE.fetch_add(1, Ordering::Relaxed).to_string());
        fs::create_dir(&folder)?;
        let root = Self { c_folder: c_string(folder.as_os_str())?, folder };
        mount(c"tmpfs", &root.c_folder, 0)?;
        for grant in grants {
            match grant {
                Grant::Read(path) => root.bind(path)?,
                Grant::List(path) => root.outline(path)?,
            }
        }
        writable.iter().try_for_each(|path| root.bind(path))?;
        for name in names {
            root.copy_links_along(name, MOST_LINKS_IN_A_ROW);
        }
        for (name, target) in STREAM_LINKS {
            root.add_link(Path::new(name), Path::new(target));
        }
        set_read_only(&root.c_folder, true, 0)?;
        Ok(root)
    }

    /// Without capabilities, a process can neither leave its root nor change what is mounted.
    pub fn enter(&self) -> io::Result<()> {
        rustix::process::chroot(self.c_folder.as_c_str())?;
        drop_capabilities()
    }

    fn place(&self, path: &Path) -> PathBuf {
        self.folder.join(path.strip_prefix("/").unwrap_or(path))
    }

    fn bind(&self, path: &Path) -> io::Result<()> {
        let place = self.place(path);
        if path.is_dir() {
            fs::create_dir_all(&place)?;
        } else if !place.exists() {
            fs::create_dir_all(place.parent().unwrap_or(&self.folder))?;
            File::create(&place)?;
        }
        let (source, target) = (c_string(path.as_os_str())?, c_string(place.as_os_str())?);
        mount(&source, &target, libc::MS_BIND | libc::MS_REC)
    }

    /// A folder with nothing in it but its links.
    fn outline(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(self.place(folder))?;
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if let Ok(target) = fs::read_link(entry.path()) {
                self.add_link(&entry.path(), &target);
            }
        }
        Ok(())
    }

    /// Repeats the links that lead from `name` to the real file, as from `/bin` to `/usr/bin`.
    fn copy_links_along(&self, name: &Path, links_left: u32) {
        for step in name.ancestors().filter(|_| links_left > 0) {
            let folder = step.parent().and_then(|folder| folder.canonicalize().ok());
            if let (Ok(target), Some(folder), Some(link)) =
                (fs::read_link(step), folder, step.file_name())
            {
                self.add_link(&folder.join(link), &target);
                self.copy_links_along(&folder.join(target), links_left - 1);
            }
        }
    }

    /// Failing is harmless: the link is there already, in a folder that was bound whole.
    fn add_link(&self, name: &Path, target: &Path) {
        let place = self.place(name);
        let _ = fs::create_dir_all(place.parent().unwrap_or(&self.folder));
        let _ = symlink(target, place);
    }
}

impl Drop for NewRoot {
    fn drop(&mut self) {
        // SAFETY: the string outlives the call.
        unsafe { libc::umount2(self.c_folder.as_ptr(), libc::MNT_DETACH) };
        let _ = fs::remove_dir(&self.folder);
    }
}
