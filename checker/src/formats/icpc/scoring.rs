//! A scored package's groups and points, by either version's rules.

use std::collections::HashMap;

use super::config::{Config, ScoreAggregation};
use super::settings::{Settings, Version};
use crate::problem::{Aggregation, CheckerPoints, Grading, Group, Member};

/// The configurations that folders have of their own, by group.
pub(super) type Configs = HashMap<String, Config>;

/// `root` comes graded in the legacy way. An error is a group's name and a cause.
pub(super) fn apply(
    root: &mut Group,
    configs: &Configs,
    settings: &Settings,
) -> Result<(), (String, String)> {
    // Packages from the time of the drafts still score in the legacy way.
    if settings.version == Version::Legacy || configs.values().any(Config::has_legacy_scoring) {
        let points = match (settings.validator_scores, settings.version) {
            (true, _) => CheckerPoints::Required,
            (false, Version::Legacy) => CheckerPoints::Forbidden(
                "gave a score, but problem.yaml lacks `validation: custom score`",
            ),
            (false, _) => CheckerPoints::Free,
        };
        root.change_tests(&mut |test| test.setup_mut().checker_points = points);
        return Ok(());
    }
    let names = root.groups().into_iter().map(|group| group.name.clone()).collect();
    let rules = CurrentRules { configs, names };
    root.grading = Grading::default();
    for member in &mut root.members {
        match member {
            Member::Group(secret) if secret.name == "secret" => {
                rules.grade(secret, &[])?;
                root.grading.most = secret.grading.most;
            }
            Member::Group(sample) => {
                sample.grading =
                    Grading { points: Aggregation::AllOrNothing(0.0), ..Grading::default() }
            }
            Member::Test(_) => {}
        }
    }
    Ok(())
}

struct CurrentRules<'a> {
    configs: &'a Configs,
    /// Of all groups.
    names: Vec<String>,
}

impl CurrentRules<'_> {
    /// For `secret`, or a group in it, which also requires what `secret` does.
    fn grade(&self, group: &mut Group, required_above: &[String]) -> Result<(), (String, String)> {
        let (config, is_secret) =
            (self.configs.get(&group.name).cloned().unwrap_or_default(), group.name == "secret");
        let refuse = |cause: String| (group.name.clone(), cause);
        let mut requires = required_above.to_vec();
        for name in config.require_pass.unwrap_or_default().0 {
            let full = self
                .names
                .iter()
                .find(|full| **full == name || full.strip_prefix("secret/") == Some(&name));
            requires.push(
                full.ok_or_else(|| {
                    refuse(format!("require_pass names `{name}`, which is no group"))
                })?
                .clone(),
            );
        }
        let most = config.max_score.map_or(is_secret.then_some(100.0), |most| most.0);
        let usual = if is_secret { ScoreAggregation::Sum } else { ScoreAggregation::PassFail };
        let (points, each) = match config.score_aggregation.unwrap_or(usual) {
            ScoreAggregation::PassFail => (
                Aggregation::AllOrNothing(
                    most.ok_or_else(|| refuse("a pass-fail group needs a max_score".to_owned()))?,
                ),
                most,
            ),
            ScoreAggregation::Min => (Aggregation::Min, most),
            ScoreAggregation::Sum => {
                (Aggregation::Sum, most.map(|most| most / group.tests().len().max(1) as f64))
            }
        };
        let checker_points = match (points, each) {
            (Aggregation::AllOrNothing(_), _) => {
                CheckerPoints::Forbidden("scored a test of a pass-fail group")
            }
            (_, Some(_)) => CheckerPoints::Bounded,
            (_, None) => CheckerPoints::Required,
        };
        let is_group = |inner: &Group| is_secret && self.configs.contains_key(&inner.name);
        let each = each.filter(|_| !group.subgroups().any(is_group)).unwrap_or(0.0);
        group.change_tests(&mut |test| {
            (test.setup_mut().points_if_accepted, test.setup_mut().checker_points) =
                (each, checker_points)
        });
        for member in std::mem::take(&mut group.members) {
            match member {
                Member::Group(mut inner) if is_group(&inner) => {
                    self.grade(&mut inner, &requires)?;
                    group.members.push(Member::Group(inner));
                }
                // Other folders only organise files.
                other => group.members.extend(other.tests().into_iter().cloned().map(Member::Test)),
            }
        }
        group.grading = Grading { points, requires, most, ..Grading::default() };
        Ok(())
    }
}
