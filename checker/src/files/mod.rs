//! Reading and writing other people's files with care.

mod archive;
pub(crate) mod damage;
pub mod data;
mod folder;
pub mod storing;
pub(crate) mod tree;

use std::collections::BTreeMap;

pub(crate) use archive::temporary_folder;
pub use folder::Folder;

/// Contents by path, with `/` between its parts.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The same files, one folder down.
pub(crate) fn inside<'a>(
    folder: &'a str,
    files: &'a Files,
) -> impl Iterator<Item = (String, Vec<u8>)> + 'a {
    files.iter().map(move |(path, bytes)| (format!("{folder}/{path}"), bytes.clone()))
}
