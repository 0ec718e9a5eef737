//! Things the user should know that stop nothing.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use scramble_runner::lock;

/// More than this many of one kind would bury the results.
const MOST_OF_A_KIND: usize = 3;

/// Passes each warning on as it arises, once, and keeps them for the report. Clones share their state.
#[derive(Clone)]
pub struct Warnings {
    show: Arc<dyn Fn(&str) + Send + Sync>,
    given: Arc<Mutex<Given>>,
}

#[derive(Default)]
struct Given {
    texts: Vec<String>,
    of_kind: HashMap<&'static str, usize>,
}

impl Warnings {
    pub fn new(show: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { show: Arc::new(show), given: Arc::default() }
    }

    pub fn warn(&self, text: impl Into<String>) {
        self.give(None, text.into());
    }

    /// For a warning that may arise for every file. `kind` completes "more …": "damaged files".
    pub fn warn_of(&self, kind: &'static str, text: impl Into<String>) {
        self.give(Some(kind), text.into());
    }

    /// For what is worth knowing now, and has no place in a report.
    pub fn remark(&self, text: &str) {
        (self.show)(text);
    }

    pub fn all(&self) -> Vec<String> {
        lock(&self.given).texts.clone()
    }

    fn give(&self, kind: Option<&'static str>, mut text: String) {
        let mut given = lock(&self.given);
        if given.texts.contains(&text) {
            return;
        }
        if let Some(kind) = kind {
            let earlier = given.of_kind.entry(kind).and_modify(|count| *count += 1).or_insert(0);
            match *earlier {
                ..MOST_OF_A_KIND => {}
                MOST_OF_A_KIND => text = format!("there are more {kind}, which are not listed"),
                _ => return,
            }
        }
        (self.show)(&text);
        given.texts.push(text);
    }
}

impl Default for Warnings {
    fn default() -> Self {
        Self::new(|_| {})
    }
}
