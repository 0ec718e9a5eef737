//! Which scoring a package uses, and the score that follows.

use std::collections::HashMap;

use super::scoring::{self, Grade, Results};
use super::{Package, Version};
use crate::fault::Fault;
use crate::outside::conditions::{SLACK, Worth};
use crate::problem::Judgement;
use crate::report::{Score, TestReport};
use scramble_runner::Verdict;

impl Package {
    /// Packages from the time of the drafts still score in the legacy way.
    fn scores_the_legacy_way(&self) -> bool {
        self.settings.version == Version::Legacy || self.data.has_legacy_scoring()
    }

    /// By test; those left out are not scored.
    pub(super) fn worths(&self) -> Result<HashMap<&str, Worth>, Fault> {
        let mut worths = HashMap::new();
        let Some(secret) = self.data.subgroup("secret").filter(|_| self.settings.is_scored) else {
            return Ok(worths);
        };
        if self.scores_the_legacy_way() {
            let worth = match (self.settings.validator_scores, self.settings.version) {
                (true, _) => Worth::Unbounded,
                (false, Version::Legacy) => Worth::Stated,
                (false, _) => Worth::AsGiven,
            };
            worths.extend(self.data.cases().iter().map(|case| (&*case.test.name, worth)));
            return Ok(worths);
        }
        for group in scoring::scored_groups(secret).into_iter().chain([secret]) {
            let unusable = |cause| self.home.unusable(format!("data/{}", group.name), cause);
            let mut required = group.config.require_pass.iter().flat_map(|names| &names.0);
            if let Some(name) =
                required.find(|name| scoring::requirable(&self.data, name).is_none())
            {
                return Err(unusable(format!("require_pass names `{name}`, which is no group")));
            }
            let worth = scoring::worth_of_each(group).map_err(unusable)?;
            for case in group.cases() {
                worths.entry(&*case.test.name).or_insert(worth);
            }
        }
        Ok(worths)
    }

    /// Each group's grade, and last that of the whole.
    pub fn grades(&self, results: &[TestReport]) -> Vec<Grade> {
        let results = Results::of(results);
        if self.settings.is_scored && !self.scores_the_legacy_way() {
            return results.current_grades(&self.data);
        }
        let mut grades = Vec::new();
        results.legacy_grades(&self.data, &mut grades);
        grades
    }

    /// `None` unless the problem is scored and the results are of all its tests.
    pub fn score(&self, results: &[TestReport]) -> Option<Score> {
        let cases = self.settings.is_scored.then(|| self.data.cases())?;
        let names = cases.iter().map(|case| &case.test.name);
        if !names.eq(results.iter().map(|result| &result.name)) {
            return None;
        }
        let grades = self.grades(results);
        let is_subtask = |grade: &&Grade| {
            grade.group.strip_prefix("secret/").is_some_and(|name| !name.contains('/'))
        };
        let groups = grades.iter().filter(is_subtask);
        if let Some(excess) = self.excess(&grades) {
            self.warnings.warn(excess);
        }
        Some(Score {
            points: grades.last()?.points,
            maximum: self.best_score().filter(|_| !self.settings.is_minimised),
            groups: groups.map(|grade| (grade.group.clone(), grade.points)).collect(),
        })
    }

    /// Whether a grader's flag can accept a group in which a test has failed.
    pub fn forgives_failures(&self) -> bool {
        const FLAGS: [&str; 3] = ["accept_if_any_accepted", "always_accept", "ignore_sample"];
        let mut groups = vec![&self.data];
        while let Some(group) = groups.pop() {
            if group
                .config
                .grader_flags
                .iter()
                .any(|flags| FLAGS.iter().any(|flag| flags.has(flag)))
            {
                return true;
            }
            groups.extend(group.subgroups());
        }
        false
    }

    /// Whether the graders accept the results of all its tests, and withhold no points.
    pub fn forgives(&self, results: &[TestReport]) -> bool {
        let has_all_points = || {
            let score = self.score(results);
            score
                .is_some_and(|score| score.maximum.is_some_and(|most| score.points >= most - SLACK))
        };
        self.forgives_failures()
            && self
                .data
                .cases()
                .iter()
                .map(|case| &case.test.name)
                .eq(results.iter().map(|result| &result.name))
            && results.iter().all(|result| result.verdict() != Verdict::JudgeError)
            && self.grades(results).last().is_some_and(|whole| whole.verdict == Verdict::Accepted)
            && (!self.settings.is_scored || has_all_points())
    }

    /// In words, a group's score that is above what the package allows.
    pub fn excess(&self, grades: &[Grade]) -> Option<String> {
        if !self.settings.is_scored {
            return None;
        }
        grades.iter().find_map(|Grade { group, points, most, .. }| {
            let most = most.filter(|most| *points > most + SLACK)?;
            Some(format!("a score in data/{group} is above the {most} that the package allows"))
        })
    }

    fn best_score(&self) -> Option<f64> {
        if !self.scores_the_legacy_way() {
            return scoring::maximum(self.data.subgroup("secret")?);
        }
        self.data.config.highest_score().or_else(|| {
            let passed = |name| TestReport::without_run(name, Judgement::accepted());
            let cases = self.data.cases().into_iter();
            let all_passed: Vec<_> = cases.map(|case| passed(&case.test.name)).collect();
            let points = self.grades(&all_passed).last()?.points;
            (!self.settings.validator_scores).then_some(points)
        })
    }
}
