//! Large tables that are costly to compute, kept in the user's cache.
//!
//! A file ends in a hash of its key and its content. Whatever goes wrong here only costs a rebuild.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::SystemTime;

use super::cache::{Cache, age, discard, is_entry_name, write_whole};
use crate::limits::ByteSize;
use crate::paths::children;

const MOST_SIZE: ByteSize = ByteSize::from_mib(2048);

/// Tables by key.
#[derive(Debug)]
pub struct TableCache {
    folder: Option<PathBuf>,
}

impl TableCache {
    /// In the same place as the builds.
    pub fn of_user() -> Self {
        Self { folder: Cache::of_user().folder("tables") }
    }

    /// Exactly what was kept, or nothing.
    pub fn recall(&self, key: &str) -> Option<Vec<u8>> {
        let path = self.path(key)?;
        let mut table = super::files::read_file(&path).ok()?;
        let hash = table.split_off(table.len().checked_sub(blake3::OUT_LEN)?);
        (hash == checksum(key, &table)).then_some(())?;
        let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
        Some(table)
    }

    /// It makes room by removing the tables that were used longest ago.
    pub fn keep(&self, key: &str, table: &[u8]) {
        let (Some(folder), Some(path)) = (&self.folder, self.path(key)) else { return };
        let mut others = children(folder);
        others
            .retain(|path| is_entry_name(&path.file_name().unwrap_or_default().to_string_lossy()));
        others.sort_by_cached_key(|path| age(path));
        let mut total = table.len() as u64;
        for other in others {
            total += fs::metadata(&other).map_or(0, |metadata| metadata.len());
            if total > MOST_SIZE.bytes() {
                discard(&other);
            }
        }
        let _ = write_whole(&path, &[table, &checksum(key, table)]);
    }

    fn path(&self, key: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(&blake3::hash(key.as_bytes()).to_hex()[..32]))
    }
}

fn checksum(key: &str, table: &[u8]) -> [u8; blake3::OUT_LEN] {
    let key = blake3::hash(key.as_bytes());
    blake3::keyed_hash(key.as_bytes(), table).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_or_misplaced_table_is_never_recalled() {
        let folder = tempfile::tempdir().unwrap();
        let cache = TableCache { folder: Some(folder.path().to_owned()) };
        cache.keep("one", b"table");
        assert_eq!(cache.recall("one").unwrap(), b"table");
        let [one, other] = ["one", "other"].map(|key| cache.path(key).unwrap());
        let whole = fs::read(&one).unwrap();
        fs::write(other, &whole).unwrap();
        assert_eq!(cache.recall("other"), None);
        for damaged in [&whole[1..], &whole[..3], &[b"T", &whole[1..]].concat()] {
            fs::write(&one, damaged).unwrap();
            assert_eq!(cache.recall("one"), None);
        }
    }
}
