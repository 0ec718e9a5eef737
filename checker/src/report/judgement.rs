//! The verdict on one output, with its reasons.

use scramble_runner::Verdict;

use super::Detail;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Judgement {
    pub verdict: Verdict,
    /// One line: "expected 0, got 2". Empty where there is nothing to say.
    pub message: String,
    /// The points that a checker gave.
    pub score: Option<f64>,
    /// Worth knowing even when the verdict is AC.
    pub note: Option<String>,
    pub detail: Option<Box<Detail>>,
}

impl Judgement {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), score: None, note: None, detail: None }
    }

    pub fn accepted() -> Self {
        Self::new(Verdict::Accepted, "")
    }

    pub fn with_detail(self, detail: Detail) -> Self {
        Self { detail: Some(Box::new(detail)), ..self }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The message, unless it is empty or the case's expected and given answers say the same.
    pub fn message_to_show(&self) -> Option<&str> {
        let case = self.detail.as_ref().and_then(|detail| detail.case.as_ref());
        let has_answers = case.is_some_and(|case| case.got.is_some());
        (!has_answers && !self.message.is_empty()).then_some(&self.message)
    }

    pub fn detail_mut(&mut self) -> &mut Detail {
        self.detail.get_or_insert_default()
    }
}
