//! Splitting a program's output into tokens.

/// The whitespace of C's `isspace`, which contest judges split on.
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The tokens of a program's output, which may be any bytes.
#[derive(Clone, Debug)]
pub struct Words<'a> {
    rest: &'a [u8],
}

impl<'a> Words<'a> {
    pub fn new(output: &'a [u8]) -> Self {
        Self { rest: output }
    }

    /// Takes the tokens of `expected`, and says whether all were there.
    pub fn take_text(&mut self, expected: &str) -> bool {
        Words::new(expected.as_bytes()).all(|word| self.next() == Some(word))
    }

    /// What has not been taken yet.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let start = self.rest.iter().position(|&byte| !is_blank(byte))?;
        let word = &self.rest[start..];
        let length = word.iter().position(|&byte| is_blank(byte));
        let (word, rest) = word.split_at(length.unwrap_or(word.len()));
        self.rest = rest;
        Some(word)
    }
}
