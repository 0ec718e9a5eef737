//! The bounds and shapes of the input format that no test reaches.

use super::{Auditor, section};
use crate::fault::Fault;
use crate::report::{Section, Severity};

impl Auditor<'_> {
    pub(super) fn reach(&self) -> Result<Option<Section>, Fault> {
        let Some(given) = &self.judge.problem.input_format else { return Ok(None) };
        (self.observe)("looking for the bounds and shapes");
        let mut groups = self.judge.problem.secret_groups();
        if self.tests.iter().all(|test| test.setup.subtask.is_none()) {
            groups = vec![Default::default()];
        }
        let mut findings = Vec::new();
        for (_, setup) in groups {
            let tests: Vec<_> =
                self.tests.iter().filter(|test| test.setup.subtask == setup.subtask).collect();
            let place = setup
                .subtask
                .as_ref()
                .map(|name| format!("in the subtask {name}, "))
                .unwrap_or_default();
            if tests.is_empty() {
                findings.push(
                    Severity::Error.finding(format!("{place}there is no test; `suite` makes some")),
                );
                continue;
            }
            let gaps = self.judge.gaps(given.of(&setup), &tests)?;
            let shapes: Vec<_> = gaps
                .iter()
                .filter(|gap| gap.bound.is_none())
                .map(|gap| gap.name.as_str())
                .collect();
            let shapes = (!shapes.is_empty())
                .then(|| format!("no large test has the shape {}", shapes.join(", ")));
            let texts = shapes.into_iter().chain(gaps.iter().filter_map(|gap| gap.bound.clone()));
            findings.extend(texts.map(|text| Severity::Warning.finding(format!("{place}{text}"))));
        }
        Ok(Some(
            section("Bounds and shapes", findings).or_fine(
                "the tests reach each bound of the format, and each shape that can be told",
            ),
        ))
    }
}
