//! Test files that saving or pasting has changed.

use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use scramble_solver::text::{self, Damage};

use super::Folder;
use crate::fault::Fault;
use crate::files::data::{self, Data};

/// Damage that is anywhere is nearly always in this much of the start.
const INSPECTED: usize = 64 << 10;

/// The first sign of damage near the start of a file, with its place.
pub(crate) fn first_sign(file: &Data) -> std::io::Result<Option<String>> {
    let start = start_of(file, INSPECTED)?;
    // The cut may have split a character, and an older encoding is no damage.
    let text = encoding_rs::UTF_8.decode(&start).0;
    let decoded = text::decode(&start).or_else(|_| text::decode(text.as_bytes()));
    let first = decoded.ok().and_then(|decoded| decoded.damage.first().copied());
    Ok(first.map(|(damage, place)| place.error(damage.to_string()).to_string()))
}

fn start_of(file: &Data, most: usize) -> std::io::Result<Vec<u8>> {
    let mut start = Vec::new();
    data::open(file.as_input())?.take(most as u64).read_to_end(&mut start)?;
    Ok(start)
}

/// A file as plain text, and what had been done to it.
pub(crate) struct PlainText {
    pub text: Data,
    pub damage: Vec<Damage>,
}

impl PlainText {
    /// Whether what was changed can hardly have been the data, as an odd space may be.
    pub fn is_certain(&self) -> bool {
        !self
            .damage
            .iter()
            .any(|damage| matches!(damage, Damage::OddSpace(_) | Damage::ZeroWidth(_)))
    }
}

/// `None` for a file that is clean, or no text at all.
pub(crate) fn mend(file: &Data) -> Result<Option<PlainText>, String> {
    let Some(bytes) = (!is_plain_ascii(file).unwrap_or(false)).then(|| file.read().ok()).flatten()
    else {
        return Ok(None);
    };
    let mended = |bytes: &[u8], damage| PlainText {
        text: Data::memory(file.to_string(), bytes.to_vec()),
        damage,
    };
    let is_printable = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let is_half_nul =
        bytes.chunks(2).all(|pair| pair.contains(&0) && pair.iter().any(is_printable));
    match (text::decode(&bytes), Encoding::for_bom(&bytes)) {
        (_, None) if is_half_nul => {
            Err("every other byte is NUL, as in UTF-16; save it as UTF-8".to_owned())
        }
        (Ok(decoded), _) => {
            let damage: Vec<_> = decoded.damage.iter().map(|&(damage, _)| damage).collect();
            Ok((!damage.is_empty()).then(|| mended(decoded.text.as_bytes(), damage)))
        }
        (Err(_), Some((encoding, length))) if encoding == encoding_rs::UTF_8 => {
            Ok(Some(mended(&bytes[length..], vec![Damage::ByteOrderMark])))
        }
        (Err(error), Some(_)) => Err(error.to_string()),
        (Err(_), None) => Ok(None),
    }
}

/// Whether there is surely nothing to mend. It streams, so that a large clean file is never held.
fn is_plain_ascii(file: &Data) -> std::io::Result<bool> {
    const CTRL_Z: u8 = 0x1a;
    let (mut stream, mut block) = (data::open(file.as_input())?, vec![0; INSPECTED]);
    loop {
        let length = stream.read(&mut block)?;
        let bytes = &block[..length];
        if length == 0 || !bytes.is_ascii() || memchr::memchr3(0, CTRL_Z, b'\r', bytes).is_some() {
            return Ok(length == 0);
        }
    }
}

pub(crate) fn has_byte_order_mark(file: &Data) -> bool {
    start_of(file, 3).is_ok_and(|start| Encoding::for_bom(&start).is_some())
}

/// For judges that turn CRLF into LF: the file itself, or a copy at `within` in the overlay.
pub(crate) fn with_unix_line_ends(
    path: PathBuf,
    within: &Path,
    overlay: &Folder,
) -> Result<PathBuf, Fault> {
    let file = Data::File(path.clone());
    let bytes = file
        .read()
        .map_err(|error| Fault::unusable(overlay.shown.join(within).display(), error))?;
    if memchr::memmem::find(&bytes, b"\r\n").is_none() {
        return Ok(path);
    }
    overlay.put(within, scramble_runner::without_carriage_returns(&bytes))
}
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_that_may_be_damaged_is_held() {
        let ending_in =
            |end: &str| Data::memory("1.ans", ("1\n".repeat(INSPECTED) + end).into_bytes());
        assert!(is_plain_ascii(&ending_in("2\n")).unwrap());
        for end in ["\u{a0}", "\u{1a}", "\r\n"] {
            assert!(mend(&ending_in(end)).unwrap().is_some(), "{end:?}");
        }
        assert!(mend(&Data::memory("1.ans", &b"1\x002\x00"[..])).is_err());
    }
}
