//! Source text as editors save it.

use encoding_rs::{Encoding, UTF_8};

/// Ctrl-Z, with which some old editors end a file.
const END_OF_FILE_MARK: u8 = 0x1a;

/// Makes a source readable for its compiler. Gives the first line on which bytes were replaced.
///
/// A compiler that takes any bytes gets them as they are, so that strings print as on a judge.
pub(super) fn normalise(
    source: &mut Vec<u8>,
    needs_utf8: bool,
    stated: Option<&'static Encoding>,
) -> Option<usize> {
    let mut replaced_on = None;
    if Encoding::for_bom(source).is_some() || needs_utf8 && !declares_its_encoding(source) {
        let (text, _, is_replaced) = stated.unwrap_or(UTF_8).decode(source);
        let line = || text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
        replaced_on = is_replaced.then(line).flatten().map(|index| index + 1);
        *source = text.into_owned().into_bytes();
    }
    if let Some(before_mark) = source.trim_ascii_end().strip_suffix(&[END_OF_FILE_MARK]) {
        source.truncate(before_mark.len());
    }
    replaced_on
}

/// Python decodes a file itself when one of the first two lines names an encoding.
fn declares_its_encoding(source: &[u8]) -> bool {
    let lines = source.split(|&byte| byte == b'\n').take(2);
    lines.map(String::from_utf8_lossy).any(|line| {
        let line = line.to_lowercase();
        line.starts_with('#')
            && (line.contains("coding:") || line.contains("coding="))
            && !line.contains("utf")
    })
}

/// The encoding that the user names with `--encoding`.
pub fn parse_encoding(name: &str) -> Result<&'static Encoding, String> {
    // Windows calls its code pages so, and the Encoding Standard knows only some by these names.
    let label = match name.to_lowercase().as_str() {
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "latin-1" => "latin1",
        _ => name,
    };
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        "write a name such as windows-1252, windows-1251, gbk, euc-kr or shift_jis".to_owned()
    })
}

/// With LF for each CRLF.
pub fn without_carriage_returns(text: &[u8]) -> Vec<u8> {
    let lines = text.split(|&byte| byte == b'\n');
    let lines: Vec<_> = lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect();
    lines.join(&b'\n')
}
