//! Which files and modules a source names.
//!
//! A compiler can list its dependencies only once it may read them, so what to give it is read off
//! the text. A name too many costs nothing: the toolchain takes only what it needs.

/// Lines with one of these may name a file in quotes.
const BEFORE_FILES: [&str; 7] =
    ["include", "include_str", "include_bytes", "import", "from", "require", "path"];
/// Statements that begin with one of these name modules.
const BEFORE_MODULES: [&str; 6] = ["import", "from", "mod", "uses", "$i", "$include"];

/// The names in `#include "lib.h"`, `#include <lib>`, `require('./lib')` and the like.
pub(super) fn files(source: &str) -> impl Iterator<Item = &str> {
    let lines = source.lines().filter(|line| words(line).any(|word| BEFORE_FILES.contains(&word)));
    let quoted = lines.flat_map(|line| line.split(['"', '\'', '<', '>']).skip(1).step_by(2));
    quoted.filter(|name| !name.is_empty())
}

/// The names in `import lib.io`, `mod lib;`, `uses lib` and the like.
pub(super) fn modules(source: &str) -> impl Iterator<Item = &str> {
    source.split(['\n', ';', ':']).flat_map(|statement| {
        let statement = statement.split('#').next().unwrap_or_default();
        let mut words = words(statement).skip_while(|&word| word == "pub").peekable();
        let first = words.next().unwrap_or_default().to_lowercase();
        // In `from util import check`, `check` is no module.
        let most = match first.as_str() {
            "from" if words.peek() != Some(&".") => 1,
            first if BEFORE_MODULES.contains(&first) => usize::MAX,
            _ => 0,
        };
        words.take(most)
    })
}

/// Whether the source names a file or module with this stem.
pub(super) fn names(source: &str, stem: &str) -> bool {
    let mut parts = files(source).chain(modules(source)).flat_map(|name| name.split(['/', '.']));
    parts.any(|part| part.eq_ignore_ascii_case(stem))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let in_word = |letter: char| letter.is_alphanumeric() || "_-./$".contains(letter);
    text.split(move |letter| !in_word(letter)).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_is_imported_only_where_it_is_named_as_one() {
        for line in [
            "\u{feff}import sys, util",
            "  from util import f",
            "from . import util",
            "try: import lib.util",
            "const u = require('./util.js')",
            "} from './util.js'",
            "pub mod util;",
            "Uses Math, Util;",
            "#include <lib/util>",
        ] {
            assert!(names(line, "util"), "{line}");
        }
        for line in ["util = 1", "import utility", "from other import util", "import os\nutil()"] {
            assert!(!names(line, "util"), "{line}");
        }
    }
}
