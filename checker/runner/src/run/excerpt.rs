//! The start and the end of a stream of any length, in bounded memory.

/// Enough for a sanitizer's report at the end, or the first errors of a compiler at the start.
const KEPT_AT_EACH_END: usize = 16 * 1024;

#[derive(Debug, Default)]
pub(super) struct Excerpt {
    head: Vec<u8>,
    tail: Vec<u8>,
    length: u64,
}

impl Excerpt {
    pub fn push(&mut self, bytes: &[u8]) {
        self.length += bytes.len() as u64;
        let room = KEPT_AT_EACH_END - self.head.len();
        let (head, tail) = bytes.split_at(room.min(bytes.len()));
        self.head.extend_from_slice(head);
        self.tail.extend_from_slice(last_part(tail));
        if self.tail.len() > 2 * KEPT_AT_EACH_END {
            self.tail.drain(..self.tail.len() - KEPT_AT_EACH_END);
        }
    }

    pub fn into_text(mut self) -> String {
        let tail = last_part(&self.tail);
        let left_out = self.length - (self.head.len() + tail.len()) as u64;
        if left_out > 0 {
            let notice = format!("\n[... {left_out} bytes left out ...]\n");
            self.head.extend_from_slice(notice.as_bytes());
        }
        self.head.extend_from_slice(tail);
        String::from_utf8_lossy(&self.head).into_owned()
    }
}

fn last_part(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.len().saturating_sub(KEPT_AT_EACH_END)..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_both_ends_however_the_stream_is_cut() {
        let kept = KEPT_AT_EACH_END;
        for length in [0, 1, kept, 2 * kept, 2 * kept + 1, 9 * kept + 5] {
            let stream: String = (0..).flat_map(digits).take(length).collect();
            let expected = match length.checked_sub(2 * kept) {
                None | Some(0) => stream.clone(),
                Some(cut) => {
                    let (head, tail) = (&stream[..kept], &stream[length - kept..]);
                    format!("{head}\n[... {cut} bytes left out ...]\n{tail}")
                }
            };
            for chunk in [1, 1000, kept, 3 * kept + 1] {
                let mut excerpt = Excerpt::default();
                for piece in stream.as_bytes().chunks(chunk) {
                    excerpt.push(piece);
                }
                assert!(excerpt.into_text() == expected, "{length} by {chunk}");
            }
        }
    }

    fn digits(number: u32) -> Vec<char> {
        number.to_string().chars().collect()
    }
}
