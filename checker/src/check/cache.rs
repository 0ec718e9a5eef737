//! A class's results from earlier runs, so that only what is new or changed is judged.

use std::collections::HashMap;

use scramble_runner::{Program, lock};

use super::Check;
use crate::fault::Fault;
use crate::judge::{Judge, Remembered};
use crate::report::TestReport;
use crate::wording::grouped;

#[derive(Default)]
pub(super) struct ResultCache {
    /// One for each program, as are `keys`.
    pub results: Vec<Remembered>,
    keys: Vec<String>,
    test_hashes: Vec<String>,
}

impl ResultCache {
    pub fn load(check: &Check, programs: &[&Program]) -> Result<Self, Fault> {
        let judge = check.judge;
        // A checker that does not build is reported on each test.
        let Some(Ok(jury)) = programs.first().map(|_| judge.jury_identity()) else {
            return Ok(Self::default());
        };
        let common = format!(
            "results {} {jury:?} {} {:?}",
            judge.rules(),
            judge.pool.identity(),
            (check.limits, judge.problem.given_limits, check.options.allows_prompts)
        );
        let (common, builder, test_hashes) = (
            blake3::hash(common.as_bytes()),
            judge.pool.builder()?,
            judge.test_hashes(&check.tests)?,
        );
        let keys: Vec<_> =
            programs.iter().map(|program| format!("{common} {}", program.identity())).collect();
        let of_program = |key: &String| {
            let kept = builder.recall(key).filter(|_| !check.options.rejudges);
            let mut kept: HashMap<String, TestReport> =
                kept.and_then(|kept| serde_json::from_slice(&kept).ok()).unwrap_or_default();
            test_hashes.iter().map(|hash| kept.remove(hash)).collect::<Vec<_>>()
        };
        let results: Vec<_> = keys.iter().map(of_program).collect();
        let (known, all) = (
            results.iter().flatten().flatten().count() as u64,
            (keys.len() * test_hashes.len()) as u64,
        );
        if known > 0 {
            judge.pool.warnings.remark(&format!(
                "{}: {} of {} results are those of an earlier run; --rejudge runs them again",
                judge.problem.name,
                grouped(known),
                grouped(all)
            ));
        }
        Ok(Self { results: results.into_iter().map(Remembered::new).collect(), keys, test_hashes })
    }

    pub fn store(&self, judge: &Judge) -> Result<(), Fault> {
        for (key, results) in self.keys.iter().zip(&self.results) {
            let results = lock(results);
            let known: HashMap<_, _> = self
                .test_hashes
                .iter()
                .zip(&*results)
                .filter_map(|(hash, result)| Some((hash, result.as_ref()?)))
                .collect();
            judge.pool.builder()?.keep(key, &serde_json::to_vec(&known).unwrap_or_default());
        }
        Ok(())
    }
}
