//! What may be handed back to the author of one submission.

use super::{
    BuildStatus, Detail, Judgement, Report, SubmissionReport, TestReport, group_of, is_sample,
};

impl Report {
    /// With nothing of the others. Of a secret test only the verdict and the figures stay, unless `shows_secrets`:
    /// a message, a hint and even the test's name can tell what it holds.
    pub fn feedback(&self, submission: &SubmissionReport, shows_secrets: bool) -> Self {
        let is_shown = |test: &str| shows_secrets || is_sample(test);
        let tests: Vec<_> = (1..)
            .zip(&self.tests)
            .map(|(number, name)| {
                if is_shown(name) {
                    name.clone()
                } else {
                    format!("{}/test {number}", group_of(name))
                }
            })
            .collect();
        let result = |(test, name): (&TestReport, &String)| {
            let advice = test.detail().map(|detail| detail.advice.clone()).unwrap_or_default();
            let judgement = match is_shown(&test.name) {
                true => test.judgement.clone(),
                false => Judgement::new(test.verdict(), "").with_detail(Detail {
                    hints: advice,
                    remarks: vec!["This test is secret.".to_owned()],
                    ..Detail::default()
                }),
            };
            TestReport { name: name.clone(), judgement, ..*test }
        };
        let status = match &submission.status {
            // The reason may name another's file.
            BuildStatus::MissingToolchain(_) | BuildStatus::Unusable(_) => BuildStatus::Unusable(
                "It could not be run; your teacher has the reason.".to_owned(),
            ),
            status => status.clone(),
        };
        let own = SubmissionReport {
            status,
            tests: submission.tests.iter().zip(&tests).map(result).collect(),
            unanswered: Vec::new(),
            again: None,
            ..submission.clone()
        };
        Self {
            problem: self.problem.clone(),
            limits: self.limits,
            tests,
            submissions: vec![own],
            ..Self::default()
        }
    }
}
