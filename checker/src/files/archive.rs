//! Unpacking a stranger's zip: nothing lands outside its folder, and its size is capped.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Component, Path, PathBuf};

use scramble_runner::{ByteSize, interrupt};
use tempfile::TempDir;
use zip::ZipArchive;

use crate::fault::{Fault, check_interrupt};
use crate::files::tree::{DEEPEST, MOST_ENTRIES, has_extension, stays_inside};
use crate::wording::grouped;

const LARGEST_UNPACKED: ByteSize = ByteSize::from_mib(2048);
const LONGEST_LINK: u64 = 4096;

pub(super) fn unpack(zip: &Path) -> Result<TempDir, Fault> {
    let unusable = |cause| Fault::unusable(zip.display(), cause);
    if !zip.is_file() {
        return Err(unusable(io::Error::other("it is no folder or zip")));
    }
    let mut file = File::open(zip).map_err(unusable)?;
    let is_named_so = has_extension(zip, "zip");
    let mut mark = [0; 2];
    if !is_named_so && (file.read_exact(&mut mark).is_err() || mark != *b"PK") {
        let cause = "it is no folder, puzzle definition (.toml, .tws) or zip; the problem comes first and the submission after it, as in `scramble check tests/ sol.cpp`";
        return Err(unusable(io::Error::other(cause)));
    }
    let folder = temporary_folder()?;
    let unpacked = unpack_into(BufReader::new(file), folder.path(), LARGEST_UNPACKED);
    check_interrupt()?;
    match unpacked {
        Ok(()) => Ok(folder),
        Err(error) if error.kind() == io::ErrorKind::StorageFull => {
            Err(Fault::writing(folder.path())(error))
        }
        Err(error) => Err(unusable(error)),
    }
}

pub(crate) fn temporary_folder() -> Result<TempDir, Fault> {
    // So that Ctrl-C leaves no folder behind.
    scramble_runner::interrupt::install();
    let folder = tempfile::Builder::new().prefix("scramble-problem-").tempdir();
    folder.map_err(Fault::writing(&tempfile::env::temp_dir()))
}

fn unpack_into(zip: impl Read + Seek, folder: &Path, most: ByteSize) -> io::Result<()> {
    let mut archive = ZipArchive::new(zip)
        .map_err(|error| io::Error::other(format!("it is no readable zip ({error})")))?;
    check_declared_size(&mut archive, most)?;
    let mut links = Vec::new();
    for index in (0..archive.len()).take_while(|_| !interrupt::requested()) {
        let mut entry = archive.by_index(index)?;
        let name = entry.name()?.replace('\\', "/");
        let about = |error: io::Error| io::Error::new(error.kind(), format!("{name}: {error}"));
        let Some(within) = place_of(&name).map_err(about)? else {
            continue;
        };
        let (path, size) = (folder.join(&within), entry.size());
        if name.ends_with('/') {
            fs::create_dir_all(&path).map_err(about)?;
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(about)?;
        if entry.is_symlink() {
            let target = io::read_to_string(entry.take(LONGEST_LINK)).map_err(about)?;
            links.push((within, target));
        } else {
            write_file(&mut entry, size, &path).map_err(about)?;
        }
    }
    // Last, so that nothing is ever written through one.
    for (within, target) in links {
        make_link(folder, &within, Path::new(&target))
            .map_err(|error| io::Error::other(format!("{}: {error}", within.display())))?;
    }
    Ok(())
}

fn check_declared_size(
    archive: &mut ZipArchive<impl Read + Seek>,
    most: ByteSize,
) -> io::Result<()> {
    let mut total = ByteSize::default();
    for index in 0..archive.len().min(MOST_ENTRIES) {
        total = total + ByteSize::from_bytes(archive.by_index_raw(index)?.size());
    }
    if total > most || archive.len() > MOST_ENTRIES {
        let files = grouped(MOST_ENTRIES as u64);
        return Err(io::Error::other(format!(
            "it unpacks to more than {most} or {files} files; if you trust it, unpack it and name the folder"
        )));
    }
    if archive.has_duplicate_names() {
        return Err(io::Error::other("it holds two files of the same name"));
    }
    Ok(())
}

/// Where an entry goes; `None` for one that is not wanted.
fn place_of(name: &str) -> io::Result<Option<PathBuf>> {
    let mut place = PathBuf::new();
    for part in Path::new(name).components() {
        match part {
            Component::Normal(part) if part == "__MACOSX" => return Ok(None),
            Component::Normal(part) => place.push(part),
            Component::CurDir => {}
            _ => return Err(io::Error::other("this name leads outside the zip")),
        }
    }
    match place.iter().count() {
        0 => Ok(None),
        1..=DEEPEST => Ok(Some(place)),
        _ => Err(io::Error::other(format!("it is nested more than {DEEPEST} deep"))),
    }
}

/// Holding each file to its declared size holds the whole to the cap.
fn write_file(content: impl Read, declared: u64, path: &Path) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    // Any file may be a program, and zips made on Windows keep no run bits.
    scramble_runner::make_private(path)?;
    if io::copy(&mut content.take(declared + 1), &mut file)? > declared {
        return Err(io::Error::other("it is larger than the zip says"));
    }
    Ok(())
}

/// This refuses what plainly leads outside; a chain of links that does is refused when it is read.
fn make_link(folder: &Path, within: &Path, target: &Path) -> io::Result<()> {
    if !stays_inside(&scramble_runner::folder_of(within).join(target)) {
        return Err(io::Error::other(
            "it is a link that leads outside the problem; put a copy of its target there instead",
        ));
    }
    scramble_runner::link(target, &folder.join(within))
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;
    use crate::testing::zips::zip_of;
    use crate::testing::{mutations, seeded};

    /// Unpacks into a folder of its own, and checks that nothing appeared beside that.
    fn try_unpacking(zip: &[u8]) -> Result<(), String> {
        let outer = tempfile::tempdir().unwrap();
        let inner = outer.path().join("inner");
        fs::create_dir(&inner).unwrap();
        let outcome = unpack_into(Cursor::new(zip), &inner, ByteSize::from_kib(1));
        assert_eq!(fs::read_dir(outer.path()).unwrap().count(), 1);
        outcome.map_err(|error| error.to_string())
    }

    #[test]
    fn nothing_is_written_outside() {
        for (entries, cause) in [
            (&[("../evil", "x")][..], "leads outside"),
            (&[("a\\..\\..\\evil", "x")], "leads outside"),
            (&[("up", "->..")], "leads outside"),
            (&[("up", "->."), ("up/evil", "x")], "exists"),
            (&[("a/b", "x"), ("a/./b", "y")], "exists"),
        ] {
            let error = try_unpacking(&zip_of(entries)).unwrap_err();
            assert!(error.contains(cause), "{entries:?}: {error}");
        }
    }

    #[test]
    fn the_size_is_capped_even_if_the_zip_lies() {
        let mut zip = zip_of(&[("big", &"0".repeat(0x1234))]);
        assert!(try_unpacking(&zip).unwrap_err().contains("more than 1 KiB"));
        let sizes = memchr::memmem::find_iter(&zip, &[0x34, 0x12, 0, 0]);
        for place in sizes.collect::<Vec<_>>() {
            zip[place + 1] = 0;
        }
        assert!(try_unpacking(&zip).unwrap_err().starts_with("big: "));
    }

    #[test]
    fn a_damaged_zip_stays_in_its_folder() {
        let zip = zip_of(&[("a/1.in", "1 2\n"), ("a/1.ans", "3\n"), ("a/2.in", "->1.in")]);
        try_unpacking(&zip).unwrap();
        seeded(mutations(&zip), |zip| drop(try_unpacking(&zip)));
    }
}
