//! Tells from a file's first bytes whether it is a binary, and whether it can run here.

use std::env::consts::{ARCH, OS};
use std::path::Path;

use crate::limits::ByteSize;

/// Enough for a binary's headers and its loader's name, and for any wrapper script.
pub(super) const START_LENGTH: u64 = 16 * 1024;

const ELF: &[u8] = b"\x7fELF";
const OTHER_FORMATS: [(&[u8], &str); 5] = [
    (b"MZ", "a Windows program"),
    (b"\xcf\xfa\xed\xfe", "a macOS program"),
    (b"\xce\xfa\xed\xfe", "a macOS program"),
    (b"\xca\xfe\xba\xbe", "a macOS program or a compiled Java class"),
    (b"PK\x03\x04", "a zip or jar archive"),
];
const MACHINES: [(u64, &str); 5] =
    [(3, "x86"), (40, "arm"), (62, "x86_64"), (183, "aarch64"), (243, "riscv64")];
const LOADED_SEGMENT: u64 = 1;
const LOADER_SEGMENT: u64 = 3;

pub(super) fn is_elf(start: &[u8]) -> bool {
    start.starts_with(ELF)
}

/// What a file is, if it is a program or archive that this system cannot run.
pub(super) fn foreign_format(start: &[u8]) -> Option<&'static str> {
    // Text can begin with "MZ" too, but has no zero bytes.
    let mut formats = OTHER_FORMATS.into_iter().filter(|_| start.contains(&0));
    formats.find_map(|(magic, format)| start.starts_with(magic).then_some(format))
}

/// Checks that an ELF file can run here, and returns the size of its code and static data.
pub(super) fn inspect_elf(start: &[u8], file_length: u64) -> Result<ByteSize, String> {
    let number = |offset: u64, length: u64| {
        let bytes = slice(start, offset, length).ok_or_else(damaged)?;
        Ok::<_, String>(bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    };
    let machine = number(18, 2)?;
    let machine = MACHINES.iter().find(|&&(code, _)| code == machine);
    let machine = machine.map_or("another processor", |(_, name)| name);
    let is_64_bit = number(4, 1)? == 2;
    if machine != ARCH || !is_64_bit {
        let bits = if is_64_bit { 64 } else { 32 };
        return Err(format!(
            "it is a {bits}-bit program for {machine}, and this is {OS} on {ARCH}; \
             hand in its source"
        ));
    }
    let (table, entry_size, entries) = (number(32, 8)?, number(54, 2)?, number(56, 2)?);
    if entries == 0 || number(24, 8)? == 0 {
        return Err("it is an object file or a library, not a program; link it first".to_owned());
    }
    let mut size = ByteSize::default();
    for entry in (0..entries).map(|index| table.saturating_add(index * entry_size)) {
        let kind = number(entry, 4)?;
        let (offset, stored, loaded) =
            (number(entry + 8, 8)?, number(entry + 32, 8)?, number(entry + 40, 8)?);
        if stored > 0 && offset.saturating_add(stored) > file_length {
            return Err(damaged());
        }
        match (kind, slice(start, offset, stored)) {
            (LOADED_SEGMENT, _) => size = size + ByteSize::from_bytes(loaded),
            (LOADER_SEGMENT, Some(name)) => check_loader(name)?,
            _ => {}
        }
    }
    Ok(size)
}

fn check_loader(name: &[u8]) -> Result<(), String> {
    let name = String::from_utf8_lossy(name);
    let name = name.trim_end_matches('\0');
    if Path::new(name).exists() {
        return Ok(());
    }
    Err(format!(
        "it was built for another Linux system, and needs the loader {name:?}; hand in its source"
    ))
}

fn slice(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}

fn damaged() -> String {
    "it is a damaged or incomplete executable".to_owned()
}
