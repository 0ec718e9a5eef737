//! `audit`: is a problem's data sound, and which wrong solutions pass it?

mod answers;
mod corruptions;
mod duplicates;
mod expectations;
mod inputs;
mod mutants;
mod puzzle;
mod reach;
mod submissions;
mod survivors;
mod time_limit;
mod validator_tests;

use std::cmp::Reverse;
use std::collections::HashSet;

use scramble_runner::HarnessError;

use crate::fault::Fault;
use crate::judge::Judge;
use crate::problem::Test;
use crate::report::{Audit, Finding, Section, Severity};
use crate::wording::counted;

/// More findings than this in one section would bury the other sections.
const MOST_LISTED: usize = 10;

struct Auditor<'a> {
    judge: &'a Judge<'a>,
    tests: &'a [Test],
    observe: &'a (dyn Fn(&str) + Sync),
}

/// Each section is there if the problem has the parts for it. `observe` is told each step as it begins.
pub fn audit(
    judge: &Judge,
    tests: &[Test],
    mutants: Option<usize>,
    observe: &(dyn Fn(&str) + Sync),
) -> Result<Audit, Fault> {
    let (auditor, problem) = (Auditor { judge, tests, observe }, judge.problem);
    problem.refuse_unread(false)?;
    let mut audit = Audit {
        title: format!("{}: {}", problem.name, counted(tests.len(), "test", "tests")),
        ..Audit::default()
    };
    match auditor.fill(&mut audit, mutants) {
        Err(Fault::Harness(HarnessError::Interrupted)) => {
            audit.title += " (interrupted)";
            Ok(Audit { was_interrupted: true, ..audit })
        }
        result => result.map(|()| audit),
    }
}

impl Auditor<'_> {
    fn fill(&self, audit: &mut Audit, mutants: Option<usize>) -> Result<(), Fault> {
        let problem = self.judge.problem;
        audit
            .sections
            .extend((!problem.flaws.is_empty()).then(|| section("Package", problem.flaws.clone())));
        let (inputs, legal) = self.inputs()?;
        audit.sections.push(inputs);
        audit.sections.extend(self.strictness(&legal)?);
        audit.sections.extend(self.reach()?);
        if let Some(puzzle) = problem.judging.puzzle() {
            let (cases, of_cases) = self.cases(puzzle)?;
            audit.title += &format!(", {cases}");
            audit.sections.extend(of_cases);
        } else {
            audit.sections.extend([self.answers()?, duplicates::of_files(self.tests)]);
        }
        audit.sections.extend(self.validator_tests()?);
        if let Some(margins) = problem.margins {
            self.submissions(margins, audit)?;
        }
        if let Some(most) = mutants {
            let limits = audit
                .solutions
                .as_ref()
                .map_or_else(|| self.judge.limits(), |report| Ok(report.limits))?;
            let (sections, counts) = self.mutants(most, limits)?;
            audit.sections.extend(sections);
            audit.mutants = Some(counts);
        }
        Ok(())
    }

    /// What `look` finds in each item. A fault of the jury's is a finding too.
    fn each<Item: Sync>(
        &self,
        step: &str,
        items: &[Item],
        look: impl Fn(&Item) -> Result<Option<Finding>, Fault> + Sync,
    ) -> Result<Vec<Option<Finding>>, Fault> {
        (self.observe)(step);
        self.judge.pool.each(items.len(), |index| match look(&items[index]) {
            Err(Fault::Jury(fault)) => Ok(Some(Severity::Error.finding(fault.to_string()))),
            found => found,
        })
    }

    /// The tests in which `each` found nothing.
    fn sound_tests(&self, found: &[Option<Finding>]) -> Vec<&Test> {
        let sound = self.tests.iter().zip(found).filter(|(_, finding)| finding.is_none());
        sound.map(|(test, _)| test).collect()
    }
}

/// The gravest findings first, each once, and not too many.
fn section(title: &str, findings: impl IntoIterator<Item = Finding>) -> Section {
    let mut seen = HashSet::new();
    let mut findings: Vec<_> =
        findings.into_iter().filter(|finding| seen.insert(finding.text.clone())).collect();
    findings.sort_by_key(|finding| Reverse(finding.severity));
    if findings.len() > MOST_LISTED + 1 {
        let rest = findings.split_off(MOST_LISTED);
        findings.push(rest[0].severity.finding(format!("and {} more", rest.len())));
    }
    Section::new(title, findings)
}
