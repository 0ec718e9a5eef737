//! `testdata.yaml`, `test_group.yaml` and a test's own `.yaml`. Either version's keys are read in all.

use std::path::Path;

use serde::Deserialize;

use super::constants::Constants;
use crate::fault::Fault;
use crate::files::Folder;
use crate::formats::yaml::{self, Number, ValidatorWords, Words};
use crate::problem::{Aggregation, Grading, Setup, VerdictRule};

const LARGEST_FILLED: usize = 4 << 20;

// The words of `grader_flags`.
pub(super) const ACCEPT_IF_ANY: &str = "accept_if_any_accepted";
pub(super) const IGNORE_SAMPLE: &str = "ignore_sample";
pub(super) const VERDICT_FLAGS: [(&str, VerdictRule); 3] = [
    ("worst_error", VerdictRule::WorstFailure),
    ("first_error", VerdictRule::FirstFailure),
    ("always_accept", VerdictRule::AlwaysAccepted),
];
pub(super) const POINT_FLAGS: [(&str, Aggregation); 4] = [
    ("sum", Aggregation::Sum),
    ("avg", Aggregation::Average),
    ("min", Aggregation::Min),
    ("max", Aggregation::Max),
];

#[derive(Clone, Debug, Default, Deserialize)]
pub(super) struct Config {
    #[serde(alias = "input_validator_flags")]
    pub input_validator_args: Option<ValidatorWords>,
    #[serde(alias = "output_validator_flags")]
    pub output_validator_args: Option<Words>,
    pub args: Option<Words>,

    pub on_reject: Option<OnReject>,
    grading: Option<String>,
    pub grader_flags: Option<Words>,
    pub accept_score: Option<Number>,
    pub reject_score: Option<Number>,
    pub range: Option<Words>,

    #[serde(alias = "score")]
    pub max_score: Option<MaxScore>,
    #[serde(alias = "aggregation")]
    pub score_aggregation: Option<ScoreAggregation>,
    pub require_pass: Option<Words>,
    /// The drafts kept the last three keys under this one.
    scoring: Option<Box<Config>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum OnReject {
    Break,
    Continue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum ScoreAggregation {
    PassFail,
    Sum,
    Min,
}

/// `None` is unbounded.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "serde_json::Value")]
pub(super) struct MaxScore(pub Option<f64>);

impl TryFrom<serde_json::Value> for MaxScore {
    type Error = String;

    fn try_from(value: serde_json::Value) -> Result<Self, String> {
        if value == "unbounded" {
            return Ok(Self(None));
        }
        Number::try_from(value).map(|Number(points)| Self(Some(points)))
    }
}

impl Config {
    pub fn read(folder: &Folder, within: &Path, constants: &Constants) -> Result<Self, Fault> {
        let text = yaml::read_text(folder, within)?;
        let filled = constants.substitute(text.as_bytes(), LARGEST_FILLED);
        let filled =
            filled.ok_or_else(|| folder.unusable(within, "its constants make it too large"))?;
        Self::parse(&String::from_utf8_lossy(&filled))
            .map_err(|cause| folder.unusable(within, cause))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let mut config: Self = yaml::parse(text)?;
        super::keys::check_group(text)?;
        if config.grading.as_deref() == Some("custom") {
            return Err("custom graders are not supported".to_owned());
        }
        if let Some(scoring) = config.scoring.take() {
            config.max_score = config.max_score.or(scoring.max_score);
            config.score_aggregation = config.score_aggregation.or(scoring.score_aggregation);
            config.require_pass = config.require_pass.or(scoring.require_pass);
        }
        Ok(config)
    }

    /// Takes what it does not set from the folder above. Keys of the newer scoring are not inherited.
    pub fn under(self, above: &Self) -> Self {
        let above = above.clone();
        Self {
            input_validator_args: self.input_validator_args.or(above.input_validator_args),
            output_validator_args: self.output_validator_args.or(above.output_validator_args),
            args: self.args.or(above.args),
            on_reject: self.on_reject.or(above.on_reject),
            grader_flags: self.grader_flags.or(above.grader_flags),
            accept_score: self.accept_score.or(above.accept_score),
            reject_score: self.reject_score.or(above.reject_score),
            range: self.range.or(above.range),
            ..self
        }
    }

    /// By the legacy default grader, in which the last of conflicting flags wins.
    pub fn grading(&self) -> Grading {
        let mut grading = Grading {
            verdict: VerdictRule::WorstFailure,
            stops_at_failure: self.on_reject != Some(OnReject::Continue),
            most: self.highest_score(),
            ..Grading::default()
        };
        for flag in self.grader_flags.iter().flat_map(|flags| &flags.0) {
            grading.accepts_if_any |= flag == ACCEPT_IF_ANY;
            grading.verdict = VERDICT_FLAGS
                .iter()
                .find(|(name, _)| name == flag)
                .map_or(grading.verdict, |found| found.1);
            grading.points = POINT_FLAGS
                .iter()
                .find(|(name, _)| name == flag)
                .map_or(grading.points, |found| found.1);
        }
        grading
    }

    /// `validator_flags` are those of problem.yaml.
    pub fn setup(&self, validator_flags: &[String]) -> Setup {
        let words = |words: &Option<Words>| words.clone().unwrap_or_default().0;
        Setup {
            solution_arguments: words(&self.args),
            checker_arguments: [validator_flags, &words(&self.output_validator_args)].concat(),
            validator_arguments: self.input_validator_args.clone().unwrap_or_default().0,
            points_if_accepted: self.accept_score.map_or(1.0, |points| points.0),
            points_if_rejected: self.reject_score.map_or(0.0, |points| points.0),
            ..Setup::default()
        }
    }

    pub fn has_legacy_scoring(&self) -> bool {
        self.grader_flags.is_some() || self.accept_score.is_some() || self.range.is_some()
    }

    /// The top of the legacy `range`, if it has one.
    pub fn highest_score(&self) -> Option<f64> {
        let top = self.range.as_ref()?.0.get(1)?.parse().ok();
        top.filter(|top: &f64| top.is_finite())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{mutations, seeded};

    const WRITTEN: &str = "\
input_validator_args: {small: [--most, 007, 1.10, 0x10, -1e9, 100000000000000000000], other.py: no}
output_validator_flags: float_tolerance 1e-6
range: 0 50
scoring: {score: 30, aggregation: min}
";

    #[test]
    fn arguments_keep_their_spelling() {
        let config = Config::parse(WRITTEN).unwrap();
        let words = config.setup(&[]).validator_arguments;
        assert_eq!(
            words.of(Path::new("small.cpp")),
            ["--most", "007", "1.10", "0x10", "-1e9", "100000000000000000000"]
        );
        assert_eq!(words.of(Path::new("other.py")), ["no"]);
        assert!(words.of(Path::new("third")).is_empty());
        assert_eq!(config.highest_score(), Some(50.0));
        assert_eq!(config.max_score.unwrap().0, Some(30.0));
    }

    #[test]
    fn a_damaged_file_gives_finite_scores_or_an_error() {
        seeded(mutations(WRITTEN.as_bytes()), |bytes| {
            if let Ok(config) = Config::parse(&String::from_utf8_lossy(&bytes)) {
                let scores = [config.highest_score(), config.max_score.and_then(|most| most.0)];
                assert!(scores.into_iter().flatten().all(f64::is_finite));
            }
        });
    }
}
