//! POSIX extended expressions, which take the longest match.

use regex_automata::meta::Regex;
use regex_automata::util::syntax;
use regex_automata::{Anchored, Input, MatchKind};

pub(super) struct Pattern(Regex);

impl Pattern {
    pub fn new(posix: &[u8]) -> Result<Self, String> {
        let syntax = syntax::Config::new().unicode(false).utf8(false).dot_matches_new_line(true);
        let config = Regex::config()
            .match_kind(MatchKind::All)
            .utf8_empty(false)
            .nfa_size_limit(Some(256 << 20));
        let built = Regex::builder().syntax(syntax).configure(config).build(&translated(posix));
        built.map(Self).map_err(|_| {
            format!(
                "{} is no regular expression, or too large",
                scramble_solver::text::quote(posix)
            )
        })
    }

    /// How many bytes match at the start.
    pub fn length_in(&self, text: &[u8]) -> Option<usize> {
        Some(self.0.search_half(&Input::new(text).anchored(Anchored::Yes))?.offset())
    }
}

/// In POSIX a backslash only makes the next character plain, and within brackets it is plain itself.
fn translated(mut posix: &[u8]) -> String {
    let (mut pattern, mut class_length) = (String::new(), None);
    while let [first, rest @ ..] = posix {
        let plain = |byte: u8| format!("\\x{byte:02x}");
        let named_class =
            posix.starts_with(b"[:").then(|| memchr::memmem::find(posix, b":]")).flatten();
        let (piece, taken, length) = match (first, rest.first(), class_length, named_class) {
            (b'\\', Some(&next), None, _) => (plain(next), 2, None),
            (b'[', Some(b'^'), None, _) => ("[^".to_owned(), 2, Some(0)),
            (b'[', _, None, _) => ("[".to_owned(), 1, Some(0)),
            (b']', _, Some(1..), _) => ("]".to_owned(), 1, None),
            (_, _, Some(_), Some(end)) => {
                (String::from_utf8_lossy(&posix[..end + 2]).into_owned(), end + 2, Some(1))
            }
            (b'-', next, Some(1..), _) if next != Some(&b']') => ("-".to_owned(), 1, Some(1)),
            (&byte, _, Some(_), _) => (plain(byte), 1, Some(1)),
            (&byte, ..) if byte.is_ascii_graphic() => (char::from(byte).to_string(), 1, None),
            (&byte, ..) => (plain(byte), 1, None),
        };
        pattern += &piece;
        (posix, class_length) = (&posix[taken..], length);
    }
    pattern
}
