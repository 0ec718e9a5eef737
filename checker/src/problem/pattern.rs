//! The globs of `submissions.yaml`: `*` within a name, and `{a,b}`.

use globset::{GlobBuilder, GlobSet};
use scramble_solver::text::quote;

const LONGEST: usize = 1000;

#[derive(Clone, Debug)]
pub(crate) struct Pattern(GlobSet);

impl Pattern {
    pub fn parse(text: &str) -> Result<Self, String> {
        let unusable = |cause: &dyn std::fmt::Display| {
            format!("the pattern {} is unusable: {cause}", quote(text))
        };
        if text.len() > LONGEST {
            return Err(unusable(&"it is too long"));
        }
        // People write `{a, b}`. The format has no other wildcards, so `?` and `[` are letters.
        let glob =
            text.trim_end_matches('/').replace(", ", ",").replace('[', "\\[").replace('?', "\\?");
        let glob = GlobBuilder::new(&glob)
            .literal_separator(true)
            .backslash_escape(true)
            .empty_alternates(true)
            .build();
        glob.and_then(|glob| GlobSet::new([glob])).map(Self).map_err(|error| unusable(error.kind()))
    }

    /// Whether it matches the path or a folder above it.
    pub fn covers(&self, path: &str) -> bool {
        let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
        ends.into_iter().any(|end| self.0.is_match(&path[..end]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn covers(pattern: &str, path: &str) -> bool {
        Pattern::parse(pattern).unwrap().covers(path)
    }

    #[test]
    fn folders_cover_their_contents_and_stars_stop_at_slashes() {
        assert!(covers("secret/*-{easy, h{a,e}rd}", "secret/a-herd/1"));
        assert!(covers("accepted/", "accepted/a.py"));
        assert!(covers("accepted/a[1].py", "accepted/a[1].py"));
        assert!(!covers("*.py", "accepted/a.py"));
        assert!(!covers("secret/1/*", "secret/1"));
        assert!(Pattern::parse("{a,b").is_err());
    }
}
