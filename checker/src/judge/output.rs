//! Judging what a program printed or said: by a puzzle's rules, a comparison, a checker or an interactor.

use scramble_runner::{Ending, Input, Job, Run, Verdict};

use super::Prepared;
use super::jury::{Call, Ruling, one_line};
use crate::fault::{Fault, JuryFault, JuryPart};
use crate::files::damage::{self, PlainText};
use crate::files::data::{self, Data};
use crate::problem::{Comparing, Comparison, Judging, JuryProgram, Outcome};
use crate::report::{Block, Judgement};

impl Prepared<'_> {
    pub fn judge_output(&self, output: Input) -> Result<Judgement, Fault> {
        if self.judge.problem.most_passes.is_some() && self.pass.is_none() {
            return Err(Fault::unusable(
                &self.judge.problem.name,
                "it has several passes, so an output cannot be judged by itself; use `check`",
            ));
        }
        if self.is_unanswered {
            return Ok(Judgement::accepted());
        }
        if let Some(answers) = &self.answers {
            return Ok(answers.judge(
                &data::read(output).map_err(|error| Fault::unusable("the output", error))?,
            ));
        }
        Ok(self.with_input(self.judge_by(&self.judge.problem.judging, output)?))
    }

    fn judge_by(&self, judging: &Judging, output: Input) -> Result<Judgement, Fault> {
        match judging {
            Judging::Compare(comparing) => Ok(self.compare(comparing, output)?),
            Judging::Checkers(checkers) => self.check(checkers, output),
            _ => {
                let cause =
                    "it is interactive, so an output cannot be judged by itself; use `check`";
                Err(Fault::unusable(&self.judge.problem.name, cause))
            }
        }
    }

    fn with_input(&self, mut judgement: Judgement) -> Judgement {
        if !judgement.is_accepted() {
            judgement.detail_mut().blocks.splice(..0, self.describe().blocks);
        }
        judgement
    }

    pub(super) fn answer_fault(&self, cause: impl std::fmt::Display) -> JuryFault {
        JuryPart::Answer.fault(self.judge.problem.show(&self.answer), cause)
    }

    /// The answer as plain text, if saving has changed it.
    pub(crate) fn cleaned_answer(&self) -> Result<Option<&PlainText>, JuryFault> {
        let mended = self.plain_answer.get_or_init(|| damage::mend(&self.answer)).as_ref();
        Ok(mended.map_err(|cause| self.answer_fault(cause))?.as_ref())
    }

    pub(super) fn warn_of(&self, file: &Data, mended: &PlainText) {
        let text = format!(
            "{}: {}; it is read as plain text",
            self.judge.problem.show(file),
            mended.damage[0]
        );
        self.judge.pool.warnings.warn_of("damaged files", text);
    }

    fn call(&self) -> Call<'_> {
        Call {
            input: self.input(),
            answer: self.answer(),
            setup: &self.setup,
            earlier: self.pass.as_ref().and_then(|pass| pass.earlier.as_ref()),
        }
    }

    pub(crate) fn comparison(&self, comparing: &Comparing) -> Result<Comparison, JuryFault> {
        comparing
            .with(&self.setup.checker_arguments)
            .map_err(|cause| JuryPart::Program.fault("the validator flags", cause))
    }

    fn compare(&self, comparing: &Comparing, output: Input) -> Result<Judgement, JuryFault> {
        let comparison = self.comparison(comparing)?;
        let against = |answer: &Data| {
            let judged = comparison.judge(answer.as_input(), output);
            judged.map_err(|error| self.answer_fault(error))
        };
        let mut judgement = against(&self.answer)?;
        if !judgement.is_accepted()
            && let Some(mended) = self.cleaned_answer()?
        {
            // An odd space may be the data, and then the first judgement names the real difference.
            let second = against(&mended.text)?;
            if second.is_accepted() || mended.is_certain() {
                if second.verdict != judgement.verdict || second.message != judgement.message {
                    self.warn_of(&self.answer, mended);
                }
                judgement = second;
            }
        }
        if !judgement.is_accepted() && self.answer.path().is_some() && self.answer.size() == 0 {
            let hint = format!(
                "{} is empty; if it should not be, the test is at fault.",
                self.judge.problem.show(&self.answer)
            );
            judgement.detail_mut().hints.push(hint);
        }
        let ruling = Ruling { is_accepted: judgement.is_accepted(), ..Ruling::default() };
        let points = ruling.points_on(&self.setup);
        judgement.score = points.map_err(|cause| {
            JuryPart::Program.fault("the default validator", format_args!("it {cause}"))
        })?;
        Ok(judgement)
    }

    fn judgement_of(&self, ruling: &Ruling, judge: &JuryProgram) -> Result<Judgement, JuryFault> {
        if let Some(next) = &ruling.next_pass {
            let cause = "it asks for another pass, but problem.yaml lacks `type: multi-pass`";
            self.pass
                .as_ref()
                .ok_or_else(|| JuryPart::Program.fault(&judge.name, cause))?
                .next
                .get_or_init(|| next.clone());
            return Ok(Judgement::accepted());
        }
        let verdict = if ruling.is_accepted { Verdict::Accepted } else { Verdict::WrongAnswer };
        let points = ruling.points_on(&self.setup);
        let mut judgement = Judgement::new(verdict, one_line(&ruling.said));
        judgement.score = points
            .map_err(|cause| JuryPart::Program.fault(&judge.name, format_args!("it {cause}")))?;
        if self
            .judge
            .problem
            .solutions
            .iter()
            .flat_map(|solution| &solution.expected)
            .any(|expected| expected.message.is_some())
        {
            judgement.detail_mut().said_in_full = Some(ruling.said.clone());
        }
        if ruling.said.trim() != judgement.message {
            judgement.detail_mut().blocks.extend(Block::ends("the jury's message", &ruling.said));
        } else if !ruling.is_accepted && judgement.message.is_empty() {
            judgement.message = format!("{} rejected it without a reason", judge.name);
        }
        Ok(judgement)
    }

    fn check(&self, checkers: &[JuryProgram], output: Input) -> Result<Judgement, Fault> {
        let mut judgement = Judgement::accepted();
        for checker in checkers {
            let ruling = self.judge.jury.built(checker)?.check(self.call(), output)?;
            let earlier_points = judgement.score;
            judgement = self.judgement_of(&ruling, checker)?;
            if !ruling.is_accepted {
                let shown = [
                    Block::head("output", output),
                    Block::head("the jury's answer", self.answer.as_input()),
                ];
                judgement.detail_mut().blocks.extend(shown.into_iter().flatten());
                break;
            }
            judgement.score = judgement.score.or(earlier_points);
        }
        Ok(judgement)
    }

    pub(super) fn interact(
        &self,
        interactor: &JuryProgram,
        outcome: &Outcome,
        job: &Job,
    ) -> Result<(Run, Judgement), Fault> {
        let exchange = self.judge.jury.built(interactor)?.interact(job, self.call())?;
        let judged = match (&exchange.ruling, exchange.solution.failure()) {
            (Err(fault), _) => Err(fault.clone().into()),
            (Ok(None), Some((verdict, reason))) => Ok(Judgement::new(verdict, reason)),
            (Ok(Some(ruling)), _) if ruling.is_accepted => {
                self.judge_result(ruling, interactor, outcome, &exchange.written)
            }
            (Ok(ruling), _) => self
                .judgement_of(&ruling.clone().unwrap_or_default(), interactor)
                .map_err(Fault::from),
        };
        // As a verdict, so that the transcript is shown with it.
        let mut judgement = match judged {
            Err(Fault::Jury(fault)) => Judgement::new(Verdict::JudgeError, fault.to_string()),
            judged => judged?,
        };
        if !judgement.is_accepted() {
            let title = "transcript (< from the interactor, > from the solution)";
            judgement.detail_mut().blocks.extend(Block::ends(title, &exchange.transcript));
        }
        let is_idle = exchange.solution.ending == Ending::WallLimit;
        if is_idle && judgement.verdict == Verdict::TimeLimitExceeded {
            let hint = "Both sides may be waiting: flush the output after each line.";
            judgement.detail_mut().hints.push(hint.to_owned());
        }
        Ok((exchange.solution, self.with_input(judgement)))
    }

    /// A testlib interactor that accepts may leave the last word to a checker.
    fn judge_result(
        &self,
        ruling: &Ruling,
        interactor: &JuryProgram,
        outcome: &Outcome,
        written: &[u8],
    ) -> Result<Judgement, Fault> {
        let (result, has_result) = (Input::Bytes(written), !written.trim_ascii().is_empty());
        let has_answer = Block::head("", self.answer()).is_some();
        let objection = match outcome {
            Outcome::JudgedBy(judging)
                if has_result && !has_answer && judging.programs().is_empty() =>
            {
                "there is no answer to compare its result with; judge it with --checker"
            }
            Outcome::JudgedBy(judging) => return self.judge_by(judging, result),
            Outcome::Undecided if has_result && !has_answer => {
                "it writes a result that nothing reads; judge that with --checker, or give `--checker /bin/true` if its exit status says all"
            }
            Outcome::Undecided
                if has_result && !self.compare(&Comparing::default(), result)?.is_accepted() =>
            {
                "its result differs from the answer; say whether that is wrong with --checker or --compare tokens"
            }
            Outcome::Undecided | Outcome::Ignored => {
                return Ok(self.judgement_of(ruling, interactor)?);
            }
        };
        Err(JuryPart::Program.fault(&interactor.name, objection).into())
    }
}
