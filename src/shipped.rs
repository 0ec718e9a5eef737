//! The packages in `cases/`, embedded so that the binary needs no checkout.

use include_dir::{Dir, include_dir};
use scramble_checker::formats::Shipped;

static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/cases");

/// The files of the folder of `cases/` with this name.
pub fn package(name: &str) -> Shipped {
    let mut files = Shipped::new();
    let mut folders: Vec<_> = CASES.get_dir(name).into_iter().collect();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            let parts: Vec<_> =
                file.path().iter().skip(1).map(|part| part.to_string_lossy()).collect();
            files.push((parts.join("/"), file.contents()));
        }
    }
    files.sort();
    files
}
