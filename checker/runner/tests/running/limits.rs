//! Limits and verdicts as people write and read them.

use std::time::Duration;

use scramble_runner::Verdict;
use scramble_runner::{ByteSize, Limits, Seconds, parse_duration};

use crate::support::assert_has;

#[test]
fn times_are_read_and_shown() {
    for (text, milliseconds) in [
        ("2s", 2000),
        ("1500ms", 1500),
        ("1.5", 1500),
        (" 0.1 S", 100),
        ("2m", 120_000),
        ("1ms", 1),
    ] {
        let time = parse_duration(text).unwrap();
        assert_eq!(time, Duration::from_millis(milliseconds));
        assert_eq!(parse_duration(&Seconds(time).to_string()), Ok(time));
    }
    for text in ["", "s", "-1", "1,5", "nan", "1e3", "2 parsecs", "1.2.3", "２"] {
        assert_has(parse_duration(text).unwrap_err(), "write it like 2s");
    }
    for text in ["0", "0.0001", &"9".repeat(400)] {
        assert_has(parse_duration(text).unwrap_err(), "out of range");
    }
}

#[test]
fn sizes_are_read_and_shown() {
    for (text, shown) in [
        ("256M", "256 MiB"),
        ("256", "256 MiB"),
        ("1GiB", "1 GiB"),
        ("1536 kb", "1.5 MiB"),
        ("9b", "9 B"),
    ] {
        let size: ByteSize = text.parse().unwrap();
        assert_eq!(size.to_string(), shown);
        assert_eq!(shown.parse(), Ok(size));
    }
    assert_has("much".parse::<ByteSize>().unwrap_err(), "write it like 256M");
    assert_has("268435456".parse::<ByteSize>().unwrap_err(), "a bare number is MiB");
    assert_eq!(Limits::default().to_string(), "2 s, 256 MiB");
}

#[test]
fn verdicts_are_stored_as_they_are_shown_and_sort_by_severity() {
    let codes = ["AC", "WA", "OLE", "TLE", "MLE", "RTE", "CE", "JE"];
    let verdicts = codes.map(|code| serde_json::from_value::<Verdict>(code.into()).unwrap());
    assert_eq!(verdicts.map(|verdict| verdict.to_string()), codes);
    assert!(verdicts.is_sorted());
}
