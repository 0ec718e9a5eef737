//! Cases and whole inputs that occur more than once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use scramble_solver::Info;

use crate::files::data;
use crate::judge::Answers;
use crate::problem::Test;
use crate::report::group_of;
use crate::report::{Finding, Section, Severity};
use crate::wording::counted;

const MOST_EXAMPLES: usize = 3;

#[derive(Default)]
pub(super) struct Duplicates {
    tests: Vec<String>,
    /// By a group and the hash of what an input asks: the test that first did.
    inputs: HashMap<(String, blake3::Hash), usize>,
    /// By a case's hash: that test, and the case's number in it.
    cases: HashMap<blake3::Hash, (usize, usize)>,
    repeated_inputs: Vec<Finding>,
    repeated_cases: usize,
    examples: Vec<String>,
}

/// Groups share tests on purpose, so only repeats within one count.
pub(super) fn of_files(tests: &[Test]) -> Section {
    let mut duplicates = Duplicates::default();
    for test in tests {
        let hash = data::open(test.input.as_input())
            .and_then(|file| Ok(blake3::Hasher::new().update_reader(file)?.finalize()));
        if let Ok(hash) = hash {
            duplicates.add_input(&test.name, group_of(&test.name), hash, "has the same input");
        }
    }
    super::section("Duplicates", duplicates.repeated_inputs).or_fine("none within a group")
}

impl Duplicates {
    /// Gives the test's number, unless it repeats an earlier one.
    fn add_input(
        &mut self,
        name: &str,
        group: &str,
        hash: blake3::Hash,
        repeats: &str,
    ) -> Option<usize> {
        let test = self.tests.len();
        self.tests.push(name.to_owned());
        let first = *self.inputs.entry((group.to_owned(), hash)).or_insert(test);
        let repeat =
            || Severity::Warning.finding(format!("{name} {repeats} as {}", self.tests[first]));
        self.repeated_inputs.extend((first != test).then(repeat));
        (first == test).then_some(test)
    }

    pub(super) fn add_cases(&mut self, name: &str, answers: &Answers) {
        let hashes: Vec<_> = answers
            .cases
            .iter()
            .map(|case| blake3::hash(answers.puzzle.identity(case).as_bytes()))
            .collect();
        let whole: Vec<u8> = hashes.iter().flat_map(blake3::Hash::as_bytes).copied().collect();
        let Some(test) = self.add_input(name, "", blake3::hash(&whole), "asks the same") else {
            return;
        };
        let noun = &answers.puzzle.info().noun;
        for (number, hash) in (1..).zip(hashes) {
            match self.cases.entry(hash) {
                Entry::Vacant(unseen) => drop(unseen.insert((test, number))),
                Entry::Occupied(seen) => {
                    self.repeated_cases += 1;
                    let (first_test, first_number) = *seen.get();
                    if self.examples.len() < MOST_EXAMPLES {
                        let first = format!("{noun} {first_number} of {}", self.tests[first_test]);
                        self.examples.push(format!("{noun} {number} of {name} is {first}"));
                    }
                }
            }
        }
    }

    pub(super) fn section(self, info: &Info) -> Section {
        let mut findings = self.repeated_inputs;
        if self.repeated_cases > 0 {
            let (one, many) = (format!("{} repeats", info.noun), format!("{} repeat", info.plural));
            let more = if self.repeated_cases > MOST_EXAMPLES { "; …" } else { "" };
            let (repeat, examples) =
                (counted(self.repeated_cases, &one, &many), self.examples.join("; "));
            findings.push(
                Severity::Warning.finding(format!("{repeat} an earlier one: {examples}{more}")),
            );
        }
        Section::new("Duplicates", findings).or_fine("none")
    }
}
