//! Turning a file, as an editor, a shell or a browser saved it, into plain text.

use std::borrow::Cow;
use std::fmt;

use encoding_rs::{Encoding, UTF_8};

use super::{InputError, Place};

/// Something that saving or pasting did to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Damage {
    Utf16,
    ByteOrderMark,
    CarriageReturn,
    OddSpace(char),
    ZeroWidth(char),
    EndOfFileMark,
}

impl fmt::Display for Damage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Utf16 => write!(out, "the file is UTF-16, as a PowerShell redirect writes it"),
            Self::ByteOrderMark => write!(out, "the file starts with a byte order mark (BOM)"),
            Self::CarriageReturn => write!(out, "a line ends in CR or CRLF, not LF"),
            Self::OddSpace(space) => {
                write!(out, "a no-break or wide space (U+{:04X})", u32::from(space))
            }
            Self::ZeroWidth(mark) => {
                write!(out, "an invisible character (U+{:04X})", u32::from(mark))
            }
            Self::EndOfFileMark => write!(out, "the file ends in Ctrl-Z"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Decoded<'a> {
    /// The text with LF line ends and plain spaces; lines keep their numbers.
    pub text: Cow<'a, str>,
    /// Where each kind of damage first occurs, in the file's order.
    pub damage: Vec<(Damage, Place)>,
}

pub fn decode(bytes: &[u8]) -> Result<Decoded<'_>, InputError> {
    let mut damage = Vec::new();
    let (text, encoding, is_replaced) = UTF_8.decode(without_final_ctrl_z(bytes));
    if is_replaced {
        let place = Place::of(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        let cause = match bytes.utf8_chunks().next().filter(|_| encoding == UTF_8) {
            Some(chunk) => format!("byte 0x{:02X} is not UTF-8", chunk.invalid()[0]),
            None => "the file starts as UTF-16 and breaks off".to_owned(),
        };
        return Err(place.error(format!("{cause}; save the file as UTF-8 text")));
    }
    if let Some(offset) = text.find('\0') {
        let cause = "a NUL byte is no text; if the file is UTF-16, save it as UTF-8";
        return Err(Place::of(&text, offset).error(cause));
    }
    let mark = Encoding::for_bom(bytes)
        .map(|_| if encoding == UTF_8 { Damage::ByteOrderMark } else { Damage::Utf16 });
    damage.extend(mark.map(|mark| (mark, Place::START)));
    let is_clean = text.is_ascii() && !text.contains('\r') && !text.contains(CTRL_Z);
    let text = if is_clean { text } else { Cow::Owned(mend(&text, &mut damage)) };
    Ok(Decoded { text, damage })
}

const CTRL_Z: char = '\u{1a}';
const BOM: char = '\u{feff}';

/// `copy` appends one byte of Ctrl-Z, also to UTF-16.
fn without_final_ctrl_z(bytes: &[u8]) -> &[u8] {
    let is_utf16 = Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8);
    bytes
        .strip_suffix(&[CTRL_Z as u8])
        .filter(|rest| is_utf16 && rest.len() % 2 == 0)
        .unwrap_or(bytes)
}

fn mend(text: &str, damage: &mut Vec<(Damage, Place)>) -> String {
    let content_end = text.trim_end_matches([CTRL_Z, '\r', '\n']).len();
    let mut mended = String::with_capacity(text.len());
    for (offset, character) in text.char_indices() {
        let (found, replacement) = match character {
            '\r' => {
                // A file converted twice has CR CR LF.
                let ends_line = !text[offset + 1..].starts_with('\n')
                    && !text[offset + 1..].starts_with("\r\n");
                (Damage::CarriageReturn, ends_line.then_some('\n'))
            }
            CTRL_Z if offset >= content_end => (Damage::EndOfFileMark, None),
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => {
                (Damage::OddSpace(character), Some(' '))
            }
            '\u{200b}' | '\u{2060}' | BOM => (Damage::ZeroWidth(character), None),
            _ => {
                mended.push(character);
                continue;
            }
        };
        if damage.iter().all(|&(known, _)| known != found) {
            damage.push((found, Place::of(&mended, mended.len())));
        }
        mended.extend(replacement);
    }
    mended
}
