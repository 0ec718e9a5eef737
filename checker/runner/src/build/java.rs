//! Finds what a Java source must be called, which `javac` has to be told before it can be asked.

/// The public top-level type, which `javac` wants the file to be named after.
pub(super) fn public_type(source: &str) -> Option<&str> {
    types(source).into_iter().find(|found| found.is_public).map(|found| found.name)
}

/// What a judge that starts the class named like the file needs the file to be called.
pub fn java_file_stem(source: &str) -> Option<&str> {
    public_type(source)
        .or_else(|| Some(types(source).into_iter().find(|found| found.has_main)?.name))
}

struct TopLevelType<'a> {
    name: &'a str,
    is_public: bool,
    has_main: bool,
}

fn types(source: &str) -> Vec<TopLevelType<'_>> {
    let (mut depth, mut is_public, mut found) = (0_usize, false, Vec::new());
    let starts_a_name = |letter: char| letter.is_alphabetic() || "_$".contains(letter);
    for pair in tokens(source).windows(2) {
        match *pair {
            ["{", _] => depth += 1,
            ["}", _] => depth = depth.saturating_sub(1),
            ["public", _] if depth == 0 => is_public = true,
            ["class" | "interface" | "enum" | "record", name]
                if depth == 0 && name.starts_with(starts_a_name) =>
            {
                found.push(TopLevelType {
                    name,
                    is_public: std::mem::take(&mut is_public),
                    has_main: false,
                });
            }
            ["void", "main"] => found.last_mut().into_iter().for_each(|last| last.has_main = true),
            _ => {}
        }
    }
    found
}

/// Words and punctuation, without comments and literals.
fn tokens(source: &str) -> Vec<&str> {
    let in_word = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '$';
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        rest = if let Some(comment) = rest.strip_prefix("//") {
            comment.split_once(['\n', '\r']).map_or("", |(_, after)| after)
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.split_once("*/").map_or("", |(_, after)| after)
        } else if let Some(quote) =
            ["\"\"\"", "\"", "'"].into_iter().find(|quote| rest.starts_with(quote))
        {
            after_literal(&rest[quote.len()..], quote)
        } else {
            let word_length = rest.len() - rest.trim_start_matches(in_word).len();
            let (token, after) = rest.split_at(word_length.max(first.len_utf8()));
            tokens.push(token);
            after
        }
        .trim_start();
    }
    tokens
}

fn after_literal<'a>(text: &'a str, quote: &str) -> &'a str {
    let mut letters = text.chars();
    loop {
        if let Some(after) = letters.as_str().strip_prefix(quote) {
            return after;
        }
        match letters.next() {
            Some('\\') => drop(letters.next()),
            Some(_) => {}
            None => return "",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_literals_declare_nothing() {
        let source = r#"
            // public class Old { void main(
            package a . b; /* class X { */
            class First { char c = '{'; String s = "\"} void main("; Object o = First.class; }
            @SuppressWarnings({"all"}) public final class 기사 {
                record Pair(int x) {}
                static class Inner { public static void main(String[] a) {} }
            }"#;
        assert_eq!(public_type(source), Some("기사"));
    }

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn a_public_type_is_a_single_token_of_any_text(
            source in r#"(public |class |package |void main\(|//|/\*|[{}"'\\\n기a.;]){0,30}"#,
        ) {
            if let Some(name) = public_type(&source) {
                proptest::prop_assert!(source.contains(name) && !name.contains([' ', '"']));
            }
        }
    }
}
