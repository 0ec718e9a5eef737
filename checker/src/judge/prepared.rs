//! One test, made ready once for any number of programs to be tried on it.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use scramble_generator::erased::AnyPuzzle;
use scramble_runner::{ByteSize, Ending, Input, Job, Limits, Program, Run, Verdict};
use scramble_solver::text;

use super::jury::NextPass;
use super::{Answers, Judge};
use crate::fault::{Fault, JuryPart};
use crate::files::damage::{self, PlainText};
use crate::files::data::{self, Data};
use crate::problem::{Judging, Reference, Setup, Test};
use crate::report::{Block, Detail, Judgement};
use crate::wording::exception_in;

pub struct Prepared<'a> {
    pub(super) judge: &'a Judge<'a>,
    input: Data,
    pub(super) answer: Data,
    pub(super) setup: Arc<Setup>,
    /// The solved cases, where the problem is a puzzle.
    pub(crate) answers: Option<Answers<'a>>,
    /// How long the reference took, if the answer is its output.
    pub(crate) answered_in: Option<Duration>,
    /// Whether the setter did not write the answer, although the checker may expect that.
    answer_is_generated: bool,
    /// Whether there is no answer, so that only a crash or a passed limit can fail a program.
    pub(crate) is_unanswered: bool,
    /// By kind. They matter only once a program is fed this input, so `diff` gives none.
    warnings: Vec<(&'static str, String)>,
    /// Looked at only after a failure, so that right outputs pay nothing for them.
    pub(super) plain_answer: OnceLock<Result<Option<PlainText>, String>>,
    plain_input: OnceLock<Result<Option<PlainText>, String>>,
    pub(super) pass: Option<Pass>,
}

/// One of several runs of one program on a test.
pub(super) struct Pass {
    pub earlier: Option<NextPass>,
    pub next: OnceLock<NextPass>,
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub run: Run,
    pub judgement: Judgement,
}

impl Attempt {
    pub(crate) fn show_output(&mut self) {
        let output = Block::ends("output", &String::from_utf8_lossy(&self.run.stdout));
        let errors = Block::ends("standard error", &self.run.stderr)
            .filter(|_| self.judgement.is_accepted());
        self.judgement.detail_mut().blocks.extend(output.into_iter().chain(errors));
    }
}

/// How much is asked of the reference, on an input that has no answer file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Answering {
    Required,
    /// The input is left unanswered if the reference needs more than this time, or too much memory.
    UnlessSlow(Duration),
    /// The same, also if the reference crashes.
    IfPossible(Duration),
    Skipped,
}

impl Judge<'_> {
    pub fn prepare(&self, test: &Test) -> Result<Prepared<'_>, Fault> {
        self.prepare_as(test, Answering::Required)
    }

    pub(crate) fn prepare_as(
        &self,
        test: &Test,
        answering: Answering,
    ) -> Result<Prepared<'_>, Fault> {
        let problem = self.problem;
        problem.refuse_unread(false)?;
        if let Some(puzzle) = problem.judging.puzzle() {
            return self.prepare_cases(puzzle, test);
        }
        data::open(test.input.as_input())
            .map_err(|error| JuryPart::Input.fault(problem.show(&test.input), error))?;
        let mut prepared = Prepared::new(self, test.input.clone(), test.setup.clone());
        match &test.answer {
            Some(answer) => prepared.take_answer(answer.clone())?,
            None => prepared.make_answer(answering)?,
        }
        Ok(prepared)
    }

    /// A puzzle's input is fed in the exact layout, and its answer file is verified.
    fn prepare_cases<'a>(
        &'a self,
        puzzle: &'a AnyPuzzle,
        test: &Test,
    ) -> Result<Prepared<'a>, Fault> {
        let file = &test.input;
        let bytes = file.read().map_err(|error| JuryPart::Input.fault(file, error))?;
        let parsed = scramble_solver::parse(puzzle, &bytes)
            .map_err(|error| JuryPart::Input.fault(file, error))?;
        let breach = parsed
            .breaches
            .first()
            .map(|breach| ("inputs past the limits", format!("{file}: {breach}")));
        let answers = Answers::solve(puzzle, parsed.cases, parsed.lines)
            .map_err(|error| JuryPart::Program.fault(file, error))?;
        test.answer.iter().try_for_each(|answer| answers.verify_answer_file(answer))?;
        let mut prepared = self.prepare_solved(answers);
        let exact = prepared.input.read().unwrap_or_default();
        let fed = if self.problem.raw_input {
            "as it is"
        } else {
            "in the exact layout instead (--raw-input feeds it as it is)"
        };
        let damage = text::layout_fault(&bytes, &String::from_utf8_lossy(&exact));
        prepared.warnings.extend(breach);
        prepared.warnings.extend(
            damage.map(|fault| ("damaged inputs", format!("{file}: {fault}; it is fed {fed}"))),
        );
        if self.problem.raw_input {
            prepared.input = Data::memory(file.to_string(), bytes.into_owned());
        }
        Ok(prepared)
    }

    pub(crate) fn prepare_solved<'a>(&'a self, answers: Answers<'a>) -> Prepared<'a> {
        let input = Data::memory("the input", answers.puzzle.print(&answers.cases).into_bytes());
        Prepared {
            answers: Some(answers),
            ..Prepared::new(self, input, self.problem.other_inputs.0.clone())
        }
    }
}

impl<'a> Prepared<'a> {
    fn new(judge: &'a Judge<'a>, input: Data, setup: Arc<Setup>) -> Self {
        let (
            answers,
            answered_in,
            answer_is_generated,
            is_unanswered,
            warnings,
            plain_answer,
            plain_input,
        ) = Default::default();
        Self {
            judge,
            input,
            answer: Data::no_answer(),
            setup,
            answers,
            answered_in,
            answer_is_generated,
            is_unanswered,
            warnings,
            plain_answer,
            plain_input,
            pass: None,
        }
    }

    fn take_answer(&mut self, answer: Data) -> Result<(), Fault> {
        self.answer = answer;
        data::open(self.answer.as_input()).map_err(|error| self.answer_fault(error))?;
        // The mark is stripped at once, since a checker might crash on it.
        if !self.judge.problem.judging.programs().is_empty()
            && damage::has_byte_order_mark(&self.answer)
            && let Some(mended) = self.cleaned_answer()?
        {
            self.warn_of(&self.answer, mended);
            (self.answer, self.plain_answer) = (mended.text.clone(), OnceLock::from(Ok(None)));
        }
        Ok(())
    }

    fn make_answer(&mut self, answering: Answering) -> Result<(), Fault> {
        let Judge { problem, pool, .. } = self.judge;
        let has_own_reference = matches!(problem.reference, Some(Reference::Program(_)));
        self.answer_is_generated = problem.reference.is_some() && !self.setup.needs_answer;
        if answering == Answering::Skipped {
            self.is_unanswered = true;
        } else if problem.is_interactive_or_multi_pass() && !has_own_reference {
            if problem.judging.programs().len() > 1 {
                pool.warnings
                    .warn("where an input has no answer, the checker is given an empty one");
            }
        } else if !self.setup.needs_answer
            && let Some(reference) = self.judge.reference()?
        {
            let Some(run) = self.judge.ask_reference(
                &reference,
                self.plain_input()?,
                &self.setup,
                answering,
            )?
            else {
                self.is_unanswered = true;
                return Ok(());
            };
            if self.input.path().is_some() {
                pool.warnings.warn(format!(
                    "inputs without an answer are answered by {}",
                    reference.command
                ));
            }
            self.answer = Data::memory(format!("the answer of {}", reference.command), run.stdout);
            self.answered_in = Some(run.cpu);
        } else if self.input.path().is_some() || !matches!(problem.judging, Judging::Checkers(_)) {
            let cause = "it has no answer; put one beside it, named like 1.ans for 1.in";
            return Err(JuryPart::Input.fault(problem.show(&self.input), cause).into());
        }
        Ok(())
    }

    /// The bytes that a program is given.
    pub fn input(&self) -> Input<'_> {
        self.input.as_input()
    }

    /// The expected output, or one of the right ones.
    pub fn answer(&self) -> Input<'_> {
        self.answers.as_ref().map_or(self.answer.as_input(), |answers| {
            Input::Bytes(answers.answer_file().as_bytes())
        })
    }

    /// Shows the input, for a failure that no comparison explains.
    pub(super) fn describe(&self) -> Detail {
        let plainly = || Detail {
            blocks: Block::head("input", self.input()).into_iter().collect(),
            ..Detail::default()
        };
        self.answers.as_ref().map_or_else(plainly, Answers::describe)
    }

    pub(super) fn limits(&self, usual: Limits) -> Limits {
        self.setup.limits.without(self.judge.problem.given_limits).over(usual)
    }

    /// The same test with this input.
    fn with_input_of(&self, input: Data) -> Self {
        Self { answer: self.answer.clone(), ..Self::new(self.judge, input, self.setup.clone()) }
    }

    /// A narrow failure on time, while others may have run, is tried again alone.
    pub(crate) fn attempt_retrying_close_tle(
        &self,
        program: &Program,
        limits: Limits,
    ) -> Result<Attempt, Fault> {
        let pool = self.judge.pool;
        let mut attempt = pool.beside_others(|| self.attempt(program, limits))?;
        let was_slow = attempt.judgement.verdict == Verdict::TimeLimitExceeded;
        if was_slow && pool.jobs() > 1 && attempt.run.narrowly_failed_on_time() {
            attempt = pool.alone(|| self.attempt(program, limits))?;
            let note = "it barely failed on time beside other runs, so it was run again alone";
            attempt.judgement.note.get_or_insert_with(|| note.to_owned());
        }
        Ok(attempt)
    }

    /// Runs a program and judges it. The test's own limits win over `limits`, unless the user gave those.
    pub(crate) fn attempt(&self, program: &Program, limits: Limits) -> Result<Attempt, Fault> {
        for (kind, text) in &self.warnings {
            self.judge.pool.warnings.warn_of(kind, text);
        }
        let mut attempt = self.attempt_both_ways(program, self.limits(limits))?;
        if self.is_unanswered
            && matches!(attempt.judgement.verdict, Verdict::WrongAnswer | Verdict::JudgeError)
        {
            attempt.judgement = Judgement::accepted();
        }
        if self.answer_is_generated && attempt.judgement.verdict == Verdict::WrongAnswer {
            self.confirm(&mut attempt.judgement)?;
        }
        Ok(attempt)
    }

    /// An answer file may hold data for the checker, and the checker may be wrong. So where the
    /// answer is generated, WA counts only if the reference passes.
    fn confirm(&self, rejection: &mut Judgement) -> Result<(), Fault> {
        let (problem, Some(reference)) = (self.judge.problem, self.judge.reference()?) else {
            return Ok(());
        };
        if let Some(jury) = problem.judging.programs().last() {
            let own = match problem.is_interactive_or_multi_pass() {
                true => self.attempt_once(&reference.program, reference.limits)?.judgement,
                false => self.judge_output(self.answer())?,
            };
            if own.verdict == Verdict::WrongAnswer {
                let cause = format!(
                    "it is rejected on this input too ({}), so either it or {} is wrong, or that needs an answer file in a format of its own",
                    own.message, jury.name
                );
                return Err(JuryPart::Program.fault(&reference.command, cause).into());
            }
        }
        if matches!(problem.reference, Some(Reference::BestSolution)) {
            rejection.detail_mut().remarks.push(format!("The reference is {}.", reference.command));
        }
        Ok(())
    }

    /// The input with what an editor did to it undone, such as a byte order mark. One that a generator made is as it was meant.
    pub(crate) fn cleaned_input(&self) -> Result<Option<&PlainText>, Fault> {
        let problem = self.judge.problem;
        let is_saved = self.input.path().is_some() && !problem.raw_input;
        let mended = self
            .plain_input
            .get_or_init(|| if is_saved { damage::mend(&self.input) } else { Ok(None) });
        Ok(mended
            .as_ref()
            .map_err(|cause| JuryPart::Input.fault(problem.show(&self.input), cause))?
            .as_ref())
    }

    /// The input as it was surely meant.
    pub(crate) fn plain_input(&self) -> Result<Input<'_>, Fault> {
        Ok(self
            .cleaned_input()?
            .filter(|mended| mended.is_certain())
            .map_or(self.input(), |mended| mended.text.as_input()))
    }

    pub(crate) fn plain_answer(&self) -> Result<Input<'_>, Fault> {
        Ok(self
            .cleaned_answer()?
            .filter(|mended| mended.is_certain())
            .map_or(self.answer(), |mended| mended.text.as_input()))
    }

    /// Odd bytes may be the data, so the input is fed as it is. But a failure on a file that an
    /// editor or a shell has changed counts only if it recurs on the plain text.
    fn attempt_both_ways(&self, program: &Program, limits: Limits) -> Result<Attempt, Fault> {
        let passes = |attempt: &Result<Attempt, _>| {
            attempt.as_ref().is_ok_and(|attempt| attempt.judgement.is_accepted())
        };
        let first = self.attempt_once(program, limits);
        if passes(&first) || matches!(first, Err(Fault::Harness(_) | Fault::Unusable(_))) {
            return first;
        }
        let Some(mended) = self.cleaned_input()? else {
            return first;
        };
        let plain = self.with_input_of(mended.text.clone());
        let second = plain.attempt_once(program, limits);
        if !mended.is_certain() && !passes(&second) {
            return first;
        }
        self.warn_of(&self.input, mended);
        second
    }

    /// The last pass decides, and the figures are the highest of any. Each starts in an empty folder.
    fn attempt_once(&self, program: &Program, limits: Limits) -> Result<Attempt, Fault> {
        let Some(most) = self.judge.problem.most_passes else {
            return self.run_and_judge(program, limits);
        };
        let (mut input, mut earlier, mut peak) =
            (self.input.clone(), None, (Duration::ZERO, ByteSize::default()));
        for number in 1..=most {
            let pass = Self {
                answer: self.answer.clone(),
                pass: Some(Pass { earlier, next: OnceLock::new() }),
                ..Self::new(self.judge, input, self.setup.clone())
            };
            let mut attempt = pass.run_and_judge(program, limits)?;
            peak = (peak.0.max(attempt.run.cpu), peak.1.max(attempt.run.memory));
            (attempt.run.cpu, attempt.run.memory) = peak;
            if !attempt.judgement.is_accepted() {
                attempt.judgement.message.insert_str(0, &format!("pass {number}: "));
                return Ok(attempt);
            }
            let Some(mut next) = pass.pass.and_then(|pass| pass.next.into_inner()) else {
                return Ok(attempt);
            };
            (input, earlier) = (
                Data::memory("the next pass's input", std::mem::take(&mut next.input)),
                Some(next),
            );
        }
        Err(JuryPart::Program
            .fault(
                "the output validator",
                format_args!(
                    "it asks for more than {most} passes; raise `limits.validation_passes`"
                ),
            )
            .into())
    }

    fn run_and_judge(&self, program: &Program, limits: Limits) -> Result<Attempt, Fault> {
        let mut job = Job::new(program, self.input(), limits);
        job.may_write = !self.judge.problem.building.forbids_writing_files;
        self.setup.apply_to(&mut job);
        if let Judging::Interactor(interactor, outcome) = &self.judge.problem.judging {
            let (run, judgement) =
                self.interact(interactor, outcome, &Job { stdin: Input::Bytes(b""), ..job })?;
            return Ok(Attempt { run, judgement });
        }
        let run = self.judge.run_with_files(job)?;
        if run.ending == Ending::OutputLimit && data::size(self.answer()) > limits.output.bytes() {
            let cause = format!(
                "it is itself over the output limit of {}; raise that with --output-limit",
                limits.output
            );
            return Err(self.answer_fault(cause).into());
        }
        let mut judgement = match run.failure() {
            Some((verdict, reason)) => Judgement::new(verdict, reason).with_detail(self.describe()),
            None => self.judge_output(Input::Bytes(&run.stdout))?,
        };
        // An exception in a thread leaves the exit code at 0, and the output short.
        let has_lost_a_thread = run.stderr.contains("Exception in thread ");
        if judgement.verdict == Verdict::WrongAnswer && has_lost_a_thread && run.lacked_memory {
            judgement = Judgement::new(Verdict::MemoryLimitExceeded, run.memory_reason())
                .with_detail(self.describe());
        } else if matches!(judgement.verdict, Verdict::RunTimeError | Verdict::WrongAnswer)
            && let Some(exception) = exception_in(&run.stderr)
        {
            judgement.message += &format!(" ({exception})");
        }
        Ok(Attempt { run, judgement })
    }
}
