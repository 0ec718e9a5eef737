//! Inputs as people save them, and inputs mangled at random.

use proptest::prelude::*;
use scramble_generator::random::Random;
use scramble_generator::registry;

use crate::every_puzzle::drawn;
use crate::seeded;

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

/// Each way of saving `clean`, with words that strict reading must use for it.
fn as_people_save(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = clean.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    let stripped: String = clean.lines().map(|line| format!("{}\n", line.trim_end())).collect();
    vec![
        ("CRLF", crlf.clone().into()),
        ("CRLF", clean.replace('\n', "\r").into()),
        ("CRLF", clean.replace('\n', "\r\r\n").into()),
        ("byte order mark", marked.clone().into()),
        ("UTF-16", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16", utf16(&marked, u16::to_be_bytes)),
        ("a tab", clean.replace(' ', "\t").into()),
        ("U+00A0", clean.replace(' ', "\u{a0}").into()),
        ("U+3000", clean.replace(' ', "\u{3000}").into()),
        ("U+200B", clean.replacen('\n', "\u{200b}\n", 1).into()),
        ("blank line", clean.replace('\n', "\n\n").into()),
        ("blank line", format!("\n{clean}").into()),
        ("after the last line", format!("{clean}\n\n").into()),
        ("no newline", clean.strip_suffix('\n').unwrap().into()),
        ("space at the end", clean.replacen('\n', " \n", 1).into()),
        ("stripped", stripped.into()),
        ("Ctrl-Z", format!("{clean}\u{1a}").into()),
    ]
}

fn mangled(clean: &str, random: &mut Random) -> Vec<u8> {
    const ODD: [&[u8]; 10] = [
        b"\0",
        b"\xff",
        b"-1",
        b"99999999999999999999",
        b"\r",
        b"\n",
        b" ",
        b"*",
        "é".as_bytes(),
        b"9999999",
    ];
    let mut bytes = clean.as_bytes().to_vec();
    for _ in 0..random.between(1, 4) {
        let (at, other) = (random.index(bytes.len() + 1), random.index(bytes.len() + 1));
        match random.below(5) {
            0 => bytes.truncate(at),
            1 => drop(bytes.splice(at..at, random.pick(&ODD).iter().copied())),
            2 => drop(bytes.drain(at..bytes.len().min(at + 3))),
            _ if at.max(other) < bytes.len() => bytes.swap(at, other),
            _ => bytes.push(b'0' + random.below(10) as u8),
        }
    }
    bytes
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_saved_file_reads_as_the_clean_one_and_strict_reading_names_the_damage(seed: u64) {
        for puzzle in registry::built_ins() {
            let cases = drawn(&*puzzle, seed, 4);
            let clean = puzzle.print(&cases);
            for (damage, saved) in as_people_save(&clean).into_iter().filter(|(_, saved)| saved != clean.as_bytes()) {
                let read = scramble_solver::parse(&*puzzle, &saved).map(|parsed| parsed.cases);
                prop_assert_eq!(read, Ok(cases.clone()), "{} with {}", puzzle.info().name, damage);
                let refusal = scramble_solver::validate(&*puzzle, &saved).unwrap_err();
                prop_assert!(refusal.cause().contains(damage), "{}: {} for {}", puzzle.info().name, refusal, damage);
            }
        }
    }

    #[test]
    fn a_mangled_input_is_read_or_refused_with_its_place(seed: u64) {
        let mut random = Random::new(seed);
        for puzzle in registry::built_ins() {
            let clean = puzzle.print(&drawn(&*puzzle, seed, 2));
            for _ in 0..60 {
                let bytes = mangled(&clean, &mut random);
                match scramble_solver::validate(&*puzzle, &bytes) {
                    Ok(cases) => prop_assert_eq!(puzzle.print(&cases).into_bytes(), bytes),
                    Err(error) => {
                        let lines = bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() + 1;
                        prop_assert!((1..=lines).contains(&error.line()), "{}", error);
                        prop_assert!(!error.cause().contains(char::is_control), "{:?}", error);
                    }
                }
            }
        }
    }
}
