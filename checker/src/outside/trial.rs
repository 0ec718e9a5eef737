//! One test of an outside problem: judged by comparison, checker or interactor.

use std::sync::OnceLock;

use super::OutsideProblem;
use super::conditions::Conditions;
use super::damage::{self, Mended};
use super::jury::{Call, JuryProgram, Ruling, one_line};
use super::package::Version;
use crate::compare::Comparison;
use crate::data::{self, Data};
use crate::fault::{Fault, JuryFault, JuryPart};
use crate::problem::{Attempt, Entry, Judgement, Trial};
use crate::report::Block;
use crate::workshop::Station;
use scramble_runner::Verdict;
use scramble_runner::{Input, Job};

pub(super) struct OutsideTrial<'a> {
    problem: &'a OutsideProblem,
    input: Data,
    answer: Data,
    conditions: Conditions,
    /// Whether the answer is none that a setter wrote, but a reference's output or empty.
    pub is_improvised: bool,
    /// Looked at only when an output differs, so that right outputs pay nothing for it.
    mended: OnceLock<Result<Option<Mended>, String>>,
    mended_input: OnceLock<Result<Option<Mended>, String>>,
}

impl<'a> OutsideTrial<'a> {
    pub fn new(
        problem: &'a OutsideProblem,
        input: Data,
        answer: Data,
        conditions: Conditions,
    ) -> Result<Self, Fault> {
        data::open(input.as_input())
            .map_err(|error| JuryPart::Input.fault(problem.show(&input), error))?;
        let mut trial = Self {
            problem,
            input,
            answer,
            conditions,
            is_improvised: false,
            mended: OnceLock::new(),
            mended_input: OnceLock::new(),
        };
        if let Err(error) = data::open(trial.answer.as_input()) {
            return Err(trial.answer_fault(error).into());
        }
        // A program cannot be asked twice: it might fail on the first form.
        let is_read_by_program = !problem.checkers.is_empty() || problem.interactor.is_some();
        if is_read_by_program
            && damage::has_byte_order_mark(&trial.answer)
            && let Some(mended) = trial.mended_answer()?
        {
            trial.warn_of(&trial.answer, mended);
            trial.answer = mended.text.clone();
            trial.mended = OnceLock::from(Ok(None));
        }
        Ok(trial)
    }

    fn answer_fault(&self, cause: impl std::fmt::Display) -> JuryFault {
        JuryPart::Answer.fault(self.problem.show(&self.answer), cause)
    }

    fn mended_answer(&self) -> Result<Option<&Mended>, JuryFault> {
        let mended = self.mended.get_or_init(|| damage::mend(&self.answer)).as_ref();
        Ok(mended.map_err(|cause| self.answer_fault(cause))?.as_ref())
    }

    fn warn_of(&self, file: &Data, mended: &Mended) {
        let text =
            format!("{}: {}; it is read as plain text", self.problem.show(file), mended.damage[0]);
        self.problem.warnings.warn_of("damaged files", text);
    }

    /// The same test with its input as plain text, if saving has changed that. An input that a
    /// generator made is as it was meant.
    fn as_plain_text(&self) -> Result<Option<Self>, JuryFault> {
        let is_saved = self.input.path().is_some() && !self.problem.raw_input;
        let input = self
            .mended_input
            .get_or_init(|| if is_saved { damage::mend(&self.input) } else { Ok(None) });
        let input = input
            .as_ref()
            .map_err(|cause| JuryPart::Input.fault(self.problem.show(&self.input), cause))?;
        Ok(input.as_ref().map(|input| Self {
            input: input.text.clone(),
            answer: self.answer.clone(),
            conditions: self.conditions.clone(),
            mended: OnceLock::new(),
            mended_input: OnceLock::new(),
            ..*self
        }))
    }

    fn call(&self) -> Call<'_> {
        Call {
            input: self.input.as_input(),
            answer: self.answer.as_input(),
            arguments: &self.conditions.checker_arguments,
            files: &self.conditions.files,
        }
    }

    pub fn comparison(&self) -> Result<Comparison, JuryFault> {
        let own = match &self.problem.package {
            Some(package) => Comparison {
                like_kattis: package.settings.version != Version::Current,
                ..Comparison::of_kattis_flags(&self.conditions.checker_arguments)
                    .and_then(Comparison::unless_too_wide)
                    .map_err(|cause| JuryPart::Program.fault("the validator flags", cause))?
            },
            None => Comparison::default(),
        };
        Ok(self.problem.comparing.over(own))
    }

    fn compare(&self, output: Input) -> Result<Judgement, JuryFault> {
        let comparison = self.comparison()?;
        let against = |answer: &Data| {
            let judged = comparison.judge(answer.as_input(), output);
            judged.map_err(|error| self.answer_fault(error))
        };
        let mut judgement = against(&self.answer)?;
        if !judgement.is_accepted()
            && let Some(mended) = self.mended_answer()?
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
                self.problem.show(&self.answer)
            );
            judgement.detail_mut().hints.push(hint);
        }
        let ruling = Ruling { is_accepted: judgement.is_accepted(), ..Ruling::default() };
        let points = self.conditions.worth.points(&ruling);
        judgement.score = points.map_err(|cause| {
            JuryPart::Program.fault("the default validator", format_args!("it {cause}"))
        })?;
        Ok(judgement)
    }

    fn judgement_of(&self, ruling: &Ruling, judge: &JuryProgram) -> Result<Judgement, JuryFault> {
        let verdict = if ruling.is_accepted { Verdict::Accepted } else { Verdict::WrongAnswer };
        let points = self.conditions.worth.points(ruling);
        let mut judgement = Judgement::new(verdict, one_line(&ruling.said));
        judgement.score = points.map_err(|cause| judge.fault(format_args!("it {cause}")))?;
        if self.problem.package.as_ref().is_some_and(|package| package.expects_messages()) {
            judgement.detail_mut().said_in_full = Some(ruling.said.clone());
        }
        if ruling.said.trim() != judgement.message {
            judgement.detail_mut().blocks.extend(Block::ends("the jury's message", &ruling.said));
        } else if !ruling.is_accepted && judgement.message.is_empty() {
            judgement.message = format!("{} rejected it without a reason", judge.name);
        }
        Ok(judgement)
    }

    fn check(&self, output: Input, station: &mut Station) -> Result<Judgement, Fault> {
        let mut judgement = Judgement::accepted();
        for checker in &self.problem.checkers {
            let ruling = checker.check(self.call(), output, station)?;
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

    fn judge_output(&self, output: Input, station: &mut Station) -> Result<Judgement, Fault> {
        match self.problem.checkers[..] {
            [] => Ok(self.compare(output)?),
            _ => self.check(output, station),
        }
    }

    fn interact(
        &self,
        interactor: &JuryProgram,
        job: &Job,
        station: &mut Station,
    ) -> Result<Attempt, Fault> {
        let exchange = interactor.interact(job, self.call(), station)?;
        let judged = match (&exchange.ruling, exchange.solution.failure()) {
            (Err(fault), _) => Err(fault.clone().into()),
            (Ok(None), Some((verdict, reason))) => Ok(Judgement::new(verdict, reason)),
            (Ok(ruling), _) => {
                let ruling = ruling.clone().unwrap_or_default();
                self.after_interaction(&ruling, interactor, &exchange.written, station)
            }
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
        let is_idle = exchange.solution.ending == scramble_runner::Ending::WallLimit;
        if is_idle && judgement.verdict == Verdict::TimeLimitExceeded {
            let hint = "Both sides may be waiting: flush the output after each line.";
            judgement.detail_mut().hints.push(hint.to_owned());
        }
        Ok(Attempt { run: exchange.solution, judgement: self.with_input(judgement) })
    }

    /// A testlib interactor may leave the last word to a checker.
    fn after_interaction(
        &self,
        ruling: &Ruling,
        interactor: &JuryProgram,
        written: &[u8],
        station: &mut Station,
    ) -> Result<Judgement, Fault> {
        let problem = self.problem;
        if !ruling.is_accepted {
            return Ok(self.judgement_of(ruling, interactor)?);
        }
        if !problem.checkers.is_empty() {
            return self.judge_output(Input::Bytes(written), station);
        }
        let has_result = !written.trim_ascii().is_empty();
        let has_answer = Block::head("", self.answer.as_input()).is_some();
        let objection = match (problem.comparing.is_given(), has_result, has_answer) {
            (true, true, false) => {
                "there is no answer to compare its result with; judge it with --checker"
            }
            (true, _, _) => return self.judge_output(Input::Bytes(written), station),
            (false, true, true) if !self.compare(Input::Bytes(written))?.is_accepted() => {
                "its result differs from the answer; say whether that is wrong with --checker or --compare tokens"
            }
            (false, true, false) => {
                "it writes a result that nothing reads; judge that with --checker, or give `--checker /bin/true` if its exit status says all"
            }
            (false, _, _) => return Ok(self.judgement_of(ruling, interactor)?),
        };
        Err(interactor.fault(objection).into())
    }

    pub fn attempt_as_it_is(&self, entry: &Entry, station: &mut Station) -> Result<Attempt, Fault> {
        let is_interactive = self.problem.interactor.is_some();
        // Files for file I/O would show the solution what it must find out.
        let mut job = if is_interactive {
            Job::new(entry.program, Input::Bytes(b""), entry.limits)
        } else {
            entry.job(self.input())
        };
        self.conditions.apply_to(&mut job);
        match &self.problem.interactor {
            Some(interactor) => self.interact(interactor, &job, station),
            None => self.attempt_job(job, entry, station),
        }
    }

    /// Odd bytes may be the data, so the input is fed as it is. But a failure on a file that an
    /// editor or a shell has changed counts only if it recurs on the plain text.
    fn attempt_both_ways(&self, entry: &Entry, station: &mut Station) -> Result<Attempt, Fault> {
        let first = self.attempt_as_it_is(entry, station);
        let has_failed = match &first {
            Ok(attempt) => !attempt.judgement.is_accepted(),
            Err(fault) => matches!(fault, Fault::Jury(_)),
        };
        let Some(plain) = has_failed.then(|| self.as_plain_text()).transpose()?.flatten() else {
            return first;
        };
        let second = plain.attempt_as_it_is(entry, station);
        match self.mended_input.get() {
            Some(Ok(Some(mended)))
                if mended.is_certain()
                    || second.as_ref().is_ok_and(|attempt| attempt.judgement.is_accepted()) =>
            {
                self.warn_of(&self.input, mended);
                second
            }
            _ => first,
        }
    }

    fn with_input(&self, mut judgement: Judgement) -> Judgement {
        if !judgement.is_accepted() {
            judgement.detail_mut().blocks.splice(..0, self.describe().blocks);
        }
        judgement
    }
}

impl Trial for OutsideTrial<'_> {
    fn input(&self) -> Input<'_> {
        self.input.as_input()
    }

    fn answer(&self) -> Option<Input<'_>> {
        Some(self.answer.as_input())
    }

    fn judge(&self, output: Input, station: &mut Station) -> Result<Judgement, Fault> {
        if self.problem.interactor.is_some() {
            let cause = "it is interactive, so an output cannot be judged by itself; use `check`";
            return Err(Fault::unusable(&self.problem.name, cause));
        }
        Ok(self.with_input(self.judge_output(output, station)?))
    }

    fn attempt(&self, entry: &Entry, station: &mut Station) -> Result<Attempt, Fault> {
        let mut attempt = self.attempt_both_ways(entry, station)?;
        if self.is_improvised && attempt.judgement.verdict == Verdict::WrongAnswer {
            self.problem.vouch_for(self, &mut attempt.judgement, station)?;
        }
        Ok(attempt)
    }
}
