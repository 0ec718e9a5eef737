//! How much time, memory and output a run may use, and how people write those amounts.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

const LONGEST_TIME: Duration = Duration::from_secs(30 * 24 * 3600);
const LARGEST_SIZE: ByteSize = ByteSize::from_mib(1024 * 1024);

/// The limits of one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// User plus system CPU time, over all of the program's threads and processes.
    pub time: Duration,
    /// Resident memory, over all of the program's processes.
    pub memory: ByteSize,
    /// Standard output; files that the program writes may take as much again.
    pub output: ByteSize,
}

impl Limits {
    /// The wall-clock limit, which stops a program that sleeps or blocks.
    pub fn wall(&self) -> Duration {
        let margin = self.time.max(Duration::from_secs(1));
        self.time.saturating_add(margin)
    }
}

impl Default for Limits {
    /// For a problem that states none: 2 s, 256 MiB of memory and 64 MiB of output.
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            memory: ByteSize::from_mib(256),
            output: ByteSize::from_mib(64),
        }
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, {}", Seconds(self.time), self.memory)
    }
}

/// A number of bytes. It parses from `256M`, `1GiB`, `512k` or a bare number of MiB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ByteSize(u64);

impl ByteSize {
    pub const fn from_bytes(bytes: u64) -> Self {
        Self(bytes)
    }

    pub const fn from_kib(kib: u64) -> Self {
        Self(kib.saturating_mul(1 << 10))
    }

    pub const fn from_mib(mib: u64) -> Self {
        Self(mib.saturating_mul(1 << 20))
    }

    pub const fn bytes(self) -> u64 {
        self.0
    }

    /// Whole KiB, rounded up.
    pub const fn kib(self) -> u64 {
        self.0.div_ceil(1 << 10)
    }

    /// Whole MiB, rounded up.
    pub const fn mib(self) -> u64 {
        self.0.div_ceil(1 << 20)
    }
}

impl std::ops::Add for ByteSize {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl fmt::Display for ByteSize {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = [(1 << 30, "GiB"), (1 << 20, "MiB"), (1 << 10, "KiB")];
        let fitting = units.into_iter().find(|&(size, _)| self.0 >= size);
        let (size, unit) = fitting.unwrap_or((1, "B"));
        let tenths = (self.0 as f64 / size as f64 * 10.0).round();
        formatter.pad(&format!("{} {unit}", tenths / 10.0))
    }
}

impl FromStr for ByteSize {
    type Err = LimitError;

    /// Every unit is a power of 1024, as on judges, however it is spelt.
    fn from_str(text: &str) -> Result<Self, LimitError> {
        let unreadable = || LimitError::NotASize(text.to_owned());
        let (number, unit) = split_unit(text).ok_or_else(unreadable)?;
        let scale = match unit.as_str() {
            "b" => 1,
            "k" | "kb" | "kib" => 1 << 10,
            "" | "m" | "mb" | "mib" => 1 << 20,
            "g" | "gb" | "gib" => 1 << 30,
            _ => return Err(unreadable()),
        };
        let size = Self((number * f64::from(scale)).round() as u64);
        if size.0 == 0 || size > LARGEST_SIZE {
            return Err(LimitError::SizeOutOfRange(text.to_owned()));
        }
        Ok(size)
    }
}

/// Reads `2s`, `1500ms`, `10m`, `1h` or a bare number of seconds.
pub fn parse_duration(text: &str) -> Result<Duration, LimitError> {
    let unreadable = || LimitError::NotATime(text.to_owned());
    let (number, unit) = split_unit(text).ok_or_else(unreadable)?;
    let seconds = match unit.as_str() {
        "ms" => number / 1000.0,
        "" | "s" | "sec" => number,
        "m" | "min" => number * 60.0,
        "h" => number * 3600.0,
        _ => return Err(unreadable()),
    };
    Duration::try_from_secs_f64(seconds)
        .ok()
        .filter(|time| (Duration::from_millis(1)..=LONGEST_TIME).contains(time))
        .ok_or_else(|| LimitError::TimeOutOfRange(text.to_owned()))
}

fn split_unit(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let unit = text.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    let number = text[..text.len() - unit.len()].parse().ok()?;
    Some((number, unit.trim_start().to_ascii_lowercase()))
}

/// Shows a time limit as people write it: `2 s`, `0.25 s`.
#[derive(Clone, Copy, Debug)]
pub struct Seconds(pub Duration);

impl fmt::Display for Seconds {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let milliseconds = (self.0.as_secs_f64() * 1000.0).round();
        formatter.pad(&format!("{} s", milliseconds / 1000.0))
    }
}

/// A time or a size that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LimitError {
    #[error("{0:?} is not a time; write it like 2s, 1500ms or 1.5")]
    NotATime(String),
    #[error("{0:?} is out of range; a time is between 1 ms and 30 days")]
    TimeOutOfRange(String),
    #[error("{0:?} is not a size; write it like 256M, 1GiB or 512k")]
    NotASize(String),
    #[error("{0:?} is out of range; a size is between 1 B and 1024 GiB, and a bare number is MiB")]
    SizeOutOfRange(String),
}
