//! How many mutants of an accepted solution the tests kill, and which of the others they should.

use std::time::Duration;

use scramble_runner::Limits;

use super::Auditor;
use crate::fault::Fault;
use crate::mutants::Mutants;
use crate::report::{MutantCounts, Section, Severity};
use crate::stress::KillerHunt;
use crate::wording::{counted, grouped};

const TITLE: &str = "Mutants";
const HUNTING_TIME: Duration = Duration::from_secs(12);

impl Auditor<'_> {
    pub(super) fn mutants(
        &self,
        most: usize,
        limits: Limits,
    ) -> Result<(Vec<Section>, MutantCounts), Fault> {
        match self.try_mutants(most, limits) {
            Err(Fault::Jury(fault)) => Ok((
                vec![Section::new(TITLE, vec![Severity::Error.finding(fault.to_string())])],
                MutantCounts::default(),
            )),
            result => result,
        }
    }

    fn try_mutants(
        &self,
        most: usize,
        limits: Limits,
    ) -> Result<(Vec<Section>, MutantCounts), Fault> {
        let (judge, observe) = (self.judge, self.observe);
        judge.hide(self.tests)?;
        let mutants = Mutants::build(judge, most, observe)?;
        let survivors = mutants.survivors(judge, self.tests, limits, observe)?;
        let counts = MutantCounts {
            total: mutants.all.len(),
            killed: mutants.all.len() - survivors.len(),
            survived: survivors.len(),
        };
        let summary = format!(
            "the tests kill {} of {} of {}",
            counts.killed,
            counted(counts.total, "mutant", "mutants"),
            mutants.name
        );
        let mut findings = vec![
            if counts.total == 0 { Severity::Warning } else { Severity::Fine }.finding(summary),
        ];
        let Some(given) = &judge.problem.input_format else {
            findings.extend(survivors.iter().map(|mutant| {
                Severity::Warning
                    .finding(format!("{} survives", mutants.describe(mutant)))
                    .showing(mutants.changed_line(mutant))
            }));
            findings.extend((!survivors.is_empty()).then(|| {
                Severity::Warning
                    .finding("some may be right; with --input-format they are hunted, which tells")
            }));
            return Ok((vec![Section::new(TITLE, findings)], counts));
        };
        let hunt = KillerHunt { judge, given, limits, seed: 0, time: HUNTING_TIME, observe };
        let (killers, tried) =
            hunt.run(&survivors.iter().map(|mutant| &mutant.program).collect::<Vec<_>>())?;
        let mut others = Vec::new();
        for (mutant, killer) in survivors.into_iter().zip(killers) {
            let what = mutants.describe(mutant);
            match killer {
                Some(killer) => findings.push(
                    Severity::Error
                        .finding(format!("{what} is wrong, and passes every test"))
                        .showing(mutants.changed_line(mutant))
                        .showing(killer.shown()),
                ),
                None => others.push(Severity::Fine.finding(what)),
            }
        }
        let title = format!(
            "Probably equivalent: these mutants also pass {} generated inputs",
            grouped(tried as u64)
        );
        let others = (!others.is_empty()).then(|| Section::new(title, others));
        Ok(([Section::new(TITLE, findings)].into_iter().chain(others).collect(), counts))
    }
}
