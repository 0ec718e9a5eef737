//! What `check` shows while the tests run: a list for one submission, a bar for many.

use std::collections::BTreeMap;
use std::sync::Mutex;

use scramble_checker::check::{self, Event};
use scramble_checker::report::BuildStatus;
use scramble_checker::view::terminal;
use scramble_runner::lock;

use crate::console::{self, Progress};

pub struct Live<'a> {
    check: &'a check::Check<'a>,
    problem: &'a str,
    progress: Progress,
    list: Option<Mutex<OrderedLines>>,
    name_width: usize,
    shows_output: bool,
}

/// Lines that wait for those of earlier tests.
#[derive(Default)]
struct OrderedLines {
    next: usize,
    waiting: BTreeMap<usize, Option<(String, bool)>>,
    has_failed: bool,
}

impl<'a> Live<'a> {
    pub fn new(
        check: &'a check::Check<'a>,
        problem: &'a str,
        submissions: usize,
        is_listed: bool,
        shows_output: bool,
    ) -> Self {
        let progress = Progress::start(Some((submissions * (check.tests.len() + 1)) as u64));
        progress.say(|| "building".to_owned());
        let name_width = terminal::widest(check.tests.iter().map(|test| test.name.as_str()));
        Self {
            check,
            problem,
            progress,
            list: is_listed.then(Mutex::default),
            name_width,
            shows_output,
        }
    }

    /// Write errors are ignored here: printing the outcome will meet and report them.
    pub fn show(&self, event: Event) {
        self.progress.advance();
        match event {
            Event::Built(submission) if submission.status != BuildStatus::Ran => {
                self.check.tests.iter().for_each(|_| self.progress.advance());
            }
            Event::Built(submission) if self.list.is_some() => {
                let _ =
                    console::show(&terminal::heading(self.problem, self.check.limits, submission));
            }
            Event::Built(_) => {}
            Event::Judged(index, result) => {
                self.progress.say(|| self.check.tests[index].name.clone());
                let Some(list) = &self.list else { return };
                let line = result.map(|result| {
                    let is_accepted = result.judgement.is_accepted();
                    let shown = if is_accepted && self.shows_output {
                        terminal::shown_output(result)
                    } else {
                        String::new()
                    };
                    (terminal::test_line(result, self.name_width) + &shown, is_accepted)
                });
                let mut list = lock(list);
                let _ = console::show(&list.add(index, line, self.check.options.fail_fast));
            }
        }
    }
}

impl OrderedLines {
    /// Takes a test's line and whether it passed, and gives the lines that are now due.
    fn add(&mut self, index: usize, line: Option<(String, bool)>, fail_fast: bool) -> String {
        self.waiting.insert(index, line);
        let mut due = String::new();
        while let Some(line) = self.waiting.remove(&self.next) {
            self.next += 1;
            if let Some((text, passed)) = line.filter(|_| !(fail_fast && self.has_failed)) {
                due += &text;
                self.has_failed |= !passed;
            }
        }
        due
    }
}
