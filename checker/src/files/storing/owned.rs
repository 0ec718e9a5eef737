//! Writing a set of files into a folder that may hold an earlier set, and other people's files too.
//!
//! Only a file in the [`Record`] is ever replaced or removed. The new set is staged in full first. Each top-level entry then
//! changes places with the old one by renaming, so an input never stands beside a stale answer.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::record::{FOREIGN, Record, hash};
use crate::fault::{Fault, check_interrupt};
use scramble_runner::interrupt;

const STAGED: &str = ".scramble-new";
const RETIRED: &str = ".scramble-old";

pub struct OwnedFolder<'a> {
    pub folder: &'a Path,
    /// The file that holds the record, inside the folder or beside it.
    pub record: &'a Path,
}

impl OwnedFolder<'_> {
    /// Makes `files`, by their path with `/` between its parts, the folder's set.
    pub fn write(&self, files: &BTreeMap<String, Vec<u8>>) -> Result<(), Fault> {
        interrupt::install();
        super::make_folder(self.folder)?;
        // Where a folder cannot be locked, two commands at once are simply not kept apart.
        let _lock = File::open(self.folder).inspect(|folder| drop(folder.lock()));
        self.recover().map_err(Fault::writing(self.folder))?;
        let old = Record::read(self.record)?;
        self.refuse_conflicts(files, &old)?;

        let new = Record(files.iter().map(|(path, bytes)| (path.clone(), hash(bytes))).collect());
        let tops: BTreeSet<&str> =
            old.paths().chain(new.paths()).filter_map(|path| path.split('/').next()).collect();
        let staged = self.stage(files, &tops, &old).map_err(Fault::writing(self.folder));
        let swapped = staged.and_then(|()| check_interrupt()).and_then(|()| {
            Record(old.0.union(&new.0).cloned().collect()).write(self.record)?;
            self.swap(&tops).map_err(Fault::writing(self.folder))?;
            new.write(self.record)
        });
        swapped.and(self.recover().map_err(Fault::writing(self.folder)))
    }

    fn refuse_conflicts(
        &self,
        files: &BTreeMap<String, Vec<u8>>,
        old: &Record,
    ) -> Result<(), Fault> {
        for (path, bytes) in files {
            let file = self.folder.join(path);
            let mut above =
                Path::new(path).ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
            let blocked = above.find_map(|folder| {
                let folder = self.folder.join(folder);
                folder.symlink_metadata().is_ok_and(|found| !found.is_dir()).then_some(folder)
            });
            let is_same =
                || !file.is_symlink() && fs::read(&file).is_ok_and(|found| &found == bytes);
            let is_foreign =
                file.symlink_metadata().is_ok() && !old.owns(self.folder, path) && !is_same();
            if let Some(obstacle) = blocked.or(is_foreign.then(|| file.clone())) {
                let cause = format!(
                    "{FOREIGN}; move it away or choose another folder (nothing was changed)"
                );
                return Err(Fault::unusable(obstacle.display(), cause));
            }
        }
        Ok(())
    }

    /// Lays out what each top-level entry will hold: the new files, and what others keep among the old.
    fn stage(
        &self,
        files: &BTreeMap<String, Vec<u8>>,
        tops: &BTreeSet<&str>,
        old: &Record,
    ) -> io::Result<()> {
        let staged = self.folder.join(STAGED);
        let place = |path: &Path| -> io::Result<PathBuf> {
            let path = staged.join(path);
            fs::create_dir_all(scramble_runner::folder_of(&path))?;
            Ok(path)
        };
        for (path, bytes) in files {
            let file = place(Path::new(path))?;
            fs::write(&file, bytes)?;
            #[cfg(unix)]
            if super::is_script(path, bytes) {
                fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
            }
        }
        let present = tops
            .iter()
            .map(|top| self.folder.join(top))
            .filter(|top| top.symlink_metadata().is_ok());
        for entry in present.flat_map(|top| WalkDir::new(top).follow_root_links(false)) {
            let entry = entry?;
            let relative = entry.path().strip_prefix(self.folder).map_err(io::Error::other)?;
            let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
            let path = parts.join("/");
            if entry.file_type().is_dir() {
                if fs::read_dir(entry.path())?.next().is_none() {
                    fs::create_dir_all(staged.join(relative))?;
                }
            } else if !files.contains_key(&path) && !old.owns(self.folder, &path) {
                let kept = place(relative)?;
                fs::hard_link(entry.path(), &kept)
                    .or_else(|_| fs::copy(entry.path(), &kept).map(drop))?;
            }
        }
        Ok(())
    }

    fn swap(&self, tops: &BTreeSet<&str>) -> io::Result<()> {
        let (staged, retired) = (self.folder.join(STAGED), self.folder.join(RETIRED));
        fs::create_dir_all(&retired)?;
        for top in tops {
            for (from, to) in [(self.folder, retired.as_path()), (&staged, self.folder)] {
                if from.join(top).symlink_metadata().is_ok() {
                    fs::rename(from.join(top), to.join(top))?;
                }
            }
        }
        Ok(())
    }

    /// Clears the staging folders, first putting back an old entry whose successor never arrived.
    fn recover(&self) -> io::Result<()> {
        let (staged, retired) = (self.folder.join(STAGED), self.folder.join(RETIRED));
        for entry in fs::read_dir(&retired).into_iter().flatten() {
            let top = entry?.file_name();
            if staged.join(&top).symlink_metadata().is_ok() && !self.folder.join(&top).exists() {
                fs::rename(retired.join(&top), self.folder.join(&top))?;
            }
        }
        [retired, staged]
            .into_iter()
            .filter(|folder| folder.exists())
            .try_for_each(fs::remove_dir_all)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_killed_between_its_two_renames_loses_nothing() {
        let scratch = tempfile::tempdir().unwrap();
        let (folder, record) = (scratch.path(), &scratch.path().join("record"));
        let owned = OwnedFolder { folder, record };
        let set = |content: &str| BTreeMap::from([("secret/1.in".to_owned(), content.into())]);
        owned.write(&set("old")).unwrap();
        fs::write(folder.join("secret/mine.in"), "mine").unwrap();

        fs::create_dir_all(folder.join(STAGED).join("secret")).unwrap();
        fs::create_dir(folder.join(RETIRED)).unwrap();
        fs::rename(folder.join("secret"), folder.join(RETIRED).join("secret")).unwrap();

        owned.write(&set("new")).unwrap();
        assert_eq!(fs::read_to_string(folder.join("secret/mine.in")).unwrap(), "mine");
        assert_eq!(fs::read_to_string(folder.join("secret/1.in")).unwrap(), "new");
        assert!(!folder.join(RETIRED).exists() && !folder.join(STAGED).exists());
    }
}
