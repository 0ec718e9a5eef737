//! The keys of each table, and what to say about any other.

use super::field::{Field, Result, Table, suggestion};
use crate::text::quote;

pub(super) struct Keys {
    /// Completes "it belongs …".
    home: &'static str,
    names: &'static [&'static str],
}

pub(super) const TOP: Keys = Keys {
    home: "above the first [table]",
    names: &[
        "format",
        "title",
        "source",
        "noun",
        "plural",
        "time_limit",
        "memory_limit",
        "cells",
        "goal",
        "start",
        "colours",
        "any_colours",
        "dial",
        "blank",
        "edges",
        "rotations",
        "moves",
        "input",
        "output",
        "sample",
    ],
};

pub(super) const MOVE: Keys = Keys {
    home: "inside a move",
    names: &["cycles", "add", "slide", "pattern", "name", "wrap", "inverse", "powers"],
};

pub(super) const INPUT: Keys = Keys {
    home: "under [input]",
    names: &[
        "gives",
        "picture",
        "cases",
        "max_cases",
        "end",
        "blank_before",
        "blank_between",
        "blank_after",
        "max_depth",
    ],
};

pub(super) const OUTPUT: Keys = Keys {
    home: "under [output]",
    names: &["answer", "solved", "unsolvable", "cap", "past_cap", "separator", "ties"],
};

pub(super) const SAMPLE: Keys = Keys { home: "under [sample]", names: &["input", "output"] };

impl Keys {
    pub fn check(&self, table: &Table) -> Result<()> {
        let Some(stray) = table.fields.iter().find(|field| !self.names.contains(&field.key)) else {
            return Ok(());
        };
        let hint = match home_of(stray.key) {
            Some(home) => format!("it belongs {home}"),
            None => suggestion(stray.key, self.names, "keys here"),
        };
        Err(stray.key_error(format_args!("unknown key {}; {hint}", quote(stray.key))))
    }

    pub fn table<'a>(&self, field: &Field<'a>) -> Result<Table<'a>> {
        let table = field.table()?;
        self.check(&table)?;
        Ok(table)
    }
}

/// Where a key belongs, if it is one of the format's.
pub(super) fn home_of(key: &str) -> Option<&'static str> {
    let mut all = [TOP, INPUT, OUTPUT, MOVE].into_iter();
    all.find(|keys| keys.names.contains(&key)).map(|keys| keys.home)
}
