//! Storing a package as a zip or a folder, with what goes beside it.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use crate::fault::Fault;
use crate::files::storing::OwnedFolder;
use crate::files::storing::is_script;
use crate::files::{Files, inside};
use crate::problem::{Bundle, short_name};
use crate::warnings::Warnings;
use scramble_runner::ByteSize;
use scramble_runner::folder_of;

/// The package and its extras are entries of `parent`, so that each is replaced by one rename.
pub struct Destination {
    parent: PathBuf,
    name: String,
    /// The name without `.zip`, if it has that ending.
    zip_stem: Option<String>,
}

impl Destination {
    /// Refuses, before any long work is done, a place that is in use for something else.
    pub fn new(given: &Path) -> Result<Self, Fault> {
        let refuse = |cause| Err(Fault::unusable(given.display(), cause));
        let is_working_folder =
            |path: &Path| std::env::current_dir().is_ok_and(|working| working.starts_with(path));
        let path = match given.canonicalize() {
            Ok(real) if is_working_folder(&real) => {
                return refuse("the working folder is in it; name a new folder or a .zip");
            }
            Ok(real) if given.is_symlink() => real,
            _ => given.to_owned(),
        };
        let Some(name) = path
            .file_name()
            .and_then(|name| name.to_str())
            .filter(|name| !name.contains(char::is_control))
        else {
            return refuse("name a folder or a .zip, in plain text");
        };
        let zip_stem =
            name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("zip"));
        let destination = Self {
            parent: folder_of(&path).to_owned(),
            name: name.to_owned(),
            zip_stem: zip_stem.map(|(stem, _)| stem.to_owned()),
        };
        let holds_files = path.read_dir().is_ok_and(|mut entries| entries.next().is_some());
        if holds_files && !destination.record().exists() {
            return refuse(
                "it holds files that scramble did not export; name a new folder or a .zip",
            );
        }
        Ok(destination)
    }

    /// Gives the folder beside the package, if the judge left anything over.
    pub fn store(
        &self,
        judge: &str,
        bundle: &Bundle,
        warnings: &Warnings,
    ) -> Result<Option<PathBuf>, Fault> {
        let extras = format!("{}-extras", self.zip_stem.as_ref().unwrap_or(&self.name));
        let mut files: Files = inside(&extras, &bundle.beside).collect();
        if self.zip_stem.is_some() {
            let path = self.parent.join(&self.name);
            let archive =
                zipped(bundle).map_err(std::io::Error::from).map_err(Fault::writing(&path))?;
            let size = ByteSize::from_bytes(archive.len() as u64);
            if let Some(cap) = bundle.largest_zip.filter(|&cap| size > cap) {
                warnings.warn(format!("the zip takes {size}, and {judge} takes at most {cap}"));
            }
            files.insert(self.name.clone(), archive);
        } else {
            let wanted = short_name(&self.name);
            if bundle.needs_plain_name && wanted != self.name {
                warnings.warn(format!(
                    "{judge} wants only lower-case letters and digits in the folder's name, as in `{wanted}`"
                ));
            }
            files.extend(inside(&self.name, &bundle.inside));
        }
        let (folder, record) = (&self.parent, &self.record());
        OwnedFolder { folder, record }.write(&files)?;
        let extras = self.parent.strip_prefix(".").unwrap_or(&self.parent).join(extras);
        Ok((!bundle.beside.is_empty()).then_some(extras))
    }

    /// Outside the package, where a judge would reject it as a stray file.
    fn record(&self) -> PathBuf {
        self.parent.join(format!(".{}.scramble-export", self.name))
    }
}

/// With nothing of the day or the machine in it.
fn zipped(bundle: &Bundle) -> ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .last_modified_time(zip::DateTime::DEFAULT)
        .system(zip::System::Unix);
    let top = bundle.folder_in_zip.as_ref().map(|folder| format!("{folder}/")).unwrap_or_default();
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in &bundle.inside {
        archive.start_file(
            format!("{top}{path}"),
            options.unix_permissions(if is_script(path, bytes) { 0o755 } else { 0o644 }),
        )?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
