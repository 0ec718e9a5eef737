//! Inputs that are plain text, and making them simpler: through an input format, given or read off
//! the inputs, and then by asking the generator for a smaller one.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock};

use scramble_generator::Candidates;
use scramble_generator::input_format::{Bounds, InputFormat, Progress, Shape, infer, tidied};
use scramble_runner::{Input, Verdict, lock};

use super::ceiling::TIME_TO_ANSWER;
use super::generator::GeneratorRuns;
use super::{Failure, Inputs, Shrinker, Stress};
use crate::fault::Fault;
use crate::files::damage;
use crate::files::data::{self, Data};
use crate::judge::{Answering, Attempt, Judge, Prepared, with_excerpt};
use crate::problem::{CheckerPoints, GeneratorArguments, Setup, Test};
use crate::report::{Block, Counterexample, Coverage, Round};
use crate::wording::{counted, grouped};

/// How many seeds the generator is asked at each smaller size. Where the input can be edited, that does more.
const SEEDS_A_SIZE: u64 = 40;
const SEEDS_A_SIZE_AFTER_EDITING: u64 = 6;
/// How many of the problem's smallest tests a format is read off.
const TESTS_READ: usize = 10;

#[derive(Clone, Debug)]
pub(super) struct TextInput {
    making: Making,
    /// Set when it is first tried, since that may take running programs; `None` if it is of no use.
    legal_text: Arc<OnceLock<Option<Arc<[u8]>>>>,
    answering: Answering,
}

#[derive(Clone, Debug)]
enum Making {
    /// With the shape that was asked of the input format, if it is from there.
    Found(Option<Shape>),
    /// By the generator in a round of the hunt, or else later, unless that gives more bytes than `longest`.
    Generated { arguments: GeneratorArguments, round: Option<Round>, longest: usize },
    /// Through one of the shrinker's formats.
    Edited { text: Arc<[u8]>, format: usize, progress: Progress },
}

impl TextInput {
    fn legal(making: Making, text: Vec<u8>, answering: Answering) -> Self {
        Self { making, legal_text: Arc::new(Some(text.into()).into()), answering }
    }

    pub fn of_format(text: Vec<u8>, shape: Option<Shape>, answering: Answering) -> Self {
        Self::legal(Making::Found(shape), text, answering)
    }

    pub fn illegal() -> Self {
        Self {
            making: Making::Found(None),
            legal_text: Arc::new(OnceLock::from(None)),
            answering: Answering::Skipped,
        }
    }

    /// Every input that has failed has one.
    fn text(&self) -> &[u8] {
        self.legal_text.get().and_then(Option::as_deref).unwrap_or_default()
    }

    fn arguments(&self) -> Option<GeneratorArguments> {
        if let Making::Generated { arguments, .. } = self.making { Some(arguments) } else { None }
    }
}

impl Hash for TextInput {
    fn hash<State: Hasher>(&self, state: &mut State) {
        match &self.making {
            Making::Generated { arguments, .. } => arguments.hash(state),
            Making::Edited { text, .. } => text.hash(state),
            Making::Found(_) => self.text().hash(state),
        }
    }
}

/// A generator program's inputs, and whether their outputs can be judged.
pub(super) struct GeneratedText<'a>(pub &'a GeneratorRuns<'a>, pub bool);

impl Inputs<TextInput> for GeneratedText<'_> {
    fn next(&self) -> Result<Option<(Round, TextInput)>, Fault> {
        Ok(self.0.next_text()?.map(|(round, arguments, text)| {
            let making = Making::Generated { arguments, round: Some(round), longest: text.len() };
            (
                round,
                TextInput::legal(
                    making,
                    text,
                    if self.1 { self.0.answering(round) } else { Answering::Skipped },
                ),
            )
        }))
    }

    fn passed(&self, round: Round, test: &Prepared, _attempt: &Attempt) {
        self.0.count(round, test);
    }

    fn coverage(&self) -> Coverage {
        Coverage { is_unjudged: !self.1, ..self.0.covered() }
    }
}

/// One input, until it is taken.
pub(super) struct GivenText(Mutex<Option<TextInput>>, bool);

impl GivenText {
    /// What applies to a test applies to what is made from it, but for its points.
    pub fn new<'a>(
        judge: &'a Judge<'a>,
        Test { input, setup: own, .. }: &Test,
        is_judged: bool,
    ) -> Result<(Self, TextShrinker<'a>), Fault> {
        let setup =
            Setup { needs_answer: false, checker_points: CheckerPoints::Free, ..Setup::clone(own) };
        let plain = damage::mend(input)
            .map_err(|cause| Fault::unusable(input, cause))?
            .filter(|plain| plain.is_certain())
            .map(|plain| plain.text);
        let text = plain
            .as_ref()
            .unwrap_or(input)
            .read()
            .map_err(|error| Fault::unusable(input, error))?;
        let text = judge.tidied_if_needed(text.into_owned());
        if let Some(reason) = judge.objection(Input::Bytes(&text), &setup)? {
            return Err(Fault::unusable(input, format_args!("it is not legal: {reason}")));
        }
        let given = TextInput::legal(
            Making::Found(None),
            text,
            if is_judged { Answering::Required } else { Answering::Skipped },
        );
        Ok((Self(Mutex::new(Some(given)), is_judged), TextShrinker::new(judge, None, setup.into())))
    }
}

impl Inputs<TextInput> for GivenText {
    fn next(&self) -> Result<Option<(Round, TextInput)>, Fault> {
        Ok(lock(&self.0).take().map(|input| (Round { start: 0, size: 0 }, input)))
    }

    fn passed(&self, _round: Round, _test: &Prepared, _attempt: &Attempt) {}

    fn coverage(&self) -> Coverage {
        Coverage {
            summary: "the given input".to_owned(),
            is_unjudged: !self.1,
            ..Coverage::default()
        }
    }
}

pub(super) struct TextShrinker<'a> {
    judge: &'a Judge<'a>,
    generator: Option<&'a GeneratorRuns<'a>>,
    setup: Arc<Setup>,
    /// The failing input as it was found, and the formats that it can be edited through, the closest first.
    found: OnceLock<(TextInput, Vec<Arc<InputFormat>>)>,
}

impl<'a> TextShrinker<'a> {
    pub fn new(
        judge: &'a Judge<'a>,
        generator: Option<&'a GeneratorRuns<'a>>,
        setup: Arc<Setup>,
    ) -> Self {
        Self { judge, generator, setup, found: OnceLock::new() }
    }

    /// An edit that nothing vouches for might be illegal, and the failure on it no bug. So without
    /// a validator, only a format that the problem's own tests bear out will do.
    fn formats(&self, found: &[u8]) -> Vec<Arc<InputFormat>> {
        if let Some(given) = &self.judge.problem.input_format {
            return vec![given.of(&self.setup).clone()];
        }
        let mut tests =
            self.judge.problem.tests.tree().map(|tree| tree.tests()).unwrap_or_default();
        tests.sort_by_cached_key(|test| test.input.size());
        let tests = tests
            .iter()
            .take(TESTS_READ)
            .filter(|test| test.input.size() < 1 << 20)
            .filter_map(|test| Some(tidied(&test.input.read().ok()?)));
        let inputs: Vec<_> = tests.chain([tidied(found)]).collect();
        let (all, own) = (
            &inputs.iter().map(Vec::as_slice).collect::<Vec<_>>()[..],
            &[&inputs[inputs.len() - 1][..]][..],
        );
        let ways = match self.judge.validators() {
            0 if inputs.len() == 1 => Vec::new(),
            0 => vec![(all, Bounds::Close)],
            _ => vec![
                (all, Bounds::Open),
                (own, Bounds::Open),
                (own, Bounds::Counts),
                (own, Bounds::None),
            ],
        };
        let mut formats: Vec<_> = ways
            .into_iter()
            .filter_map(|(inputs, bounds)| infer(inputs, bounds).map(Arc::new))
            .collect();
        formats
            .retain(|format| self.judge.validators() > 0 || !format.text().contains("until eof"));
        formats.dedup_by(|one, other| one.text() == other.text());
        formats
    }

    fn make(&self, making: &Making) -> Result<Option<Arc<[u8]>>, Fault> {
        let text = match (making, self.generator) {
            (Making::Edited { text, .. }, _) => text.clone(),
            (Making::Generated { arguments, longest, .. }, Some(generator)) => {
                match generator.generate(*arguments)? {
                    text if text.len() <= *longest => text.into(),
                    _ => return Ok(None),
                }
            }
            _ => return Ok(None),
        };
        Ok(self.judge.objection(Input::Bytes(&text), &self.setup)?.is_none().then_some(text))
    }

    fn load(&self, input: &TextInput, answering: Answering) -> Result<Prepared<'a>, Fault> {
        let test = Test::new("the input", Data::memory("the input", input.text().to_vec()), None);
        let prepared =
            self.judge.prepare_as(&Test { setup: self.setup.clone(), ..test }, answering)?;
        if let Some(reference) = self.judge.reference()? {
            if let (Some(generator), Making::Generated { round: Some(round), .. }) =
                (self.generator, &input.making)
            {
                generator.answered(*round, &prepared, &reference);
            }
            if prepared.answered_in.is_some()
                && matches!(prepared.answer(), Input::Bytes(answer) if answer.trim_ascii().is_empty())
                && self.found.get().is_none()
                && self.judge.problem.input_format.is_none()
            {
                self.judge.pool.warnings.warn(format!(
                    "{}: the reference printed nothing; if it writes a file, add --file-io",
                    reference.command
                ));
            }
        }
        Ok(prepared)
    }

    /// Smaller sizes, first with the seed that failed; and shorter inputs of the same size.
    fn generated_again(
        &self,
        input: &TextInput,
        found: &TextInput,
        is_edited: bool,
    ) -> Vec<Making> {
        let Some((generator, failed)) = self.generator.zip(input.arguments().or(found.arguments()))
        else {
            return Vec::new();
        };
        let seeds = if is_edited { SEEDS_A_SIZE_AFTER_EDITING } else { SEEDS_A_SIZE };
        let seeds = std::iter::once(failed.seed)
            .chain((0..seeds).map(|number| generator.spare_seed(number)));
        let length = input.text().len();
        let sizes = generator.sizes.map_or(vec![failed.size], |sizes| {
            sizes.up_to(if is_edited { failed.size.min(length as u64) } else { failed.size })
        });
        let all =
            seeds.flat_map(|seed| sizes.iter().map(move |&size| GeneratorArguments { seed, size }));
        let making = |arguments: GeneratorArguments| {
            let longest =
                length.checked_sub((is_edited || arguments.size == failed.size).into())?;
            Some(Making::Generated { arguments, round: None, longest })
        };
        all.filter_map(making).collect()
    }
}

impl Shrinker for TextShrinker<'_> {
    type Input = TextInput;

    fn prepare(&self, input: &TextInput) -> Result<Option<Prepared<'_>>, Fault> {
        if input.legal_text.get().is_none() {
            let text = self.make(&input.making)?;
            input.legal_text.get_or_init(|| text);
        }
        if input.legal_text.get() == Some(&None) {
            return Ok(None);
        }
        self.load(input, input.answering).map(Some).map_err(|fault| self.explain(fault, input))
    }

    fn explain(&self, fault: Fault, input: &TextInput) -> Fault {
        match (fault, self.generator.zip(input.arguments())) {
            (fault, Some((generator, arguments))) => {
                generator.with_input(fault, arguments, input.text())
            }
            (Fault::Jury(fault), None) => {
                with_excerpt(fault, Block::head("the input", Input::Bytes(input.text()))).into()
            }
            (fault, None) => fault,
        }
    }

    fn begin(&self, found: &mut Failure<TextInput>) {
        // A crash or a passed limit needs no answer, unless an interactor reads that.
        let needs_answer = found.attempt.judgement.verdict == Verdict::WrongAnswer
            || self.judge.problem.is_interactive_or_multi_pass();
        found.input.answering = match found.input.answering {
            Answering::Skipped => Answering::Skipped,
            _ if !needs_answer => Answering::Skipped,
            Answering::IfPossible(time) => Answering::IfPossible(2 * time),
            _ => Answering::Required,
        };
        self.found.get_or_init(|| (found.input.clone(), self.formats(found.input.text())));
    }

    fn simpler(&self, input: &TextInput) -> Candidates<'_, TextInput> {
        let Some((found, formats)) = self.found.get() else { return Box::new(std::iter::empty()) };
        let (answering, is_given) = (input.answering, self.judge.problem.input_format.is_some());
        let tidy =
            |text: &[u8]| -> Arc<[u8]> { if is_given { text.into() } else { tidied(text).into() } };
        let (text, making) = (tidy(input.text()), input.making.clone());
        let (current, first) = (text.clone(), tidy(found.text()));
        let edits = formats.iter().enumerate().flat_map(move |(index, format)| {
            let resumed = if let Making::Edited { format, progress, .. } = making
                && format == index
            {
                progress
            } else {
                Progress::default()
            };
            format.simpler(&text, resumed).map(move |edit| Making::Edited {
                text: edit.text.into(),
                format: index,
                progress: edit.progress,
            })
        });
        let others = formats.iter().take(1).flat_map(move |format| {
            if is_given {
                format.smaller_draws(&current)
            } else {
                format.selections(&first, &current)
            }
        });
        let others = others.map(|text| Making::Edited {
            text: text.into(),
            format: 0,
            progress: Progress::default(),
        });
        let all =
            edits.chain(others).chain(self.generated_again(input, found, !formats.is_empty()));
        Box::new(all.map(move |making| TextInput { making, legal_text: Arc::default(), answering }))
    }

    fn measure(&self, input: &TextInput) -> String {
        let lines = input.text().split_inclusive(|&byte| byte == b'\n').count();
        let size = format!(
            "{} of {}",
            counted(lines, "line", "lines"),
            counted(input.text().len(), "byte", "bytes")
        );
        match (&input.making, self.generator.and_then(|generator| generator.sizes)) {
            (Making::Generated { arguments, .. }, Some(_)) => {
                format!("size {}, {size}", grouped(arguments.size))
            }
            (Making::Found(Some(shape)), _) => format!("{size} in the shape `{}`", shape.name()),
            _ => size,
        }
    }

    fn conclude(
        &self,
        shrunk: &Failure<TextInput>,
        finding: &mut Counterexample,
        _stress: &Stress,
    ) -> Result<(), Fault> {
        let (problem, input) = (self.judge.problem, &shrunk.input);
        if let Some((given, values)) = problem
            .input_format
            .as_ref()
            .and_then(|given| Some((given, given.format.read(input.text()).ok()?)))
        {
            let blocks = &mut finding.test.judgement.detail_mut().blocks;
            blocks.insert(
                blocks.len().min(1),
                Block { title: "by name".to_owned(), lines: given.format.describe(&values) },
            );
        }
        if let Some((generator, arguments)) = self.generator.zip(input.arguments()) {
            finding.remarks.push(format!(
                "The input is from `{}`.",
                generator.generator.command.filled(arguments)
            ));
        }
        match (self.judge.validators(), &input.making) {
            (0, Making::Edited { .. }) => {
                let remark = "It was shrunk within a format read off the tests, so see that the statement allows it; --input-format makes sure.";
                finding.remarks.push(remark.to_owned());
            }
            (0, _) => finding.remarks.push("With --validator or --input-format to keep it legal, lines and numbers are shrunk too.".to_owned()),
            _ => {}
        }
        if finding.files.answer.is_none() && self.judge.reference()?.is_some() {
            let test = self.load(input, Answering::IfPossible(TIME_TO_ANSWER))?;
            finding.files.answer =
                data::read(test.answer()).ok().filter(|_| !test.is_unanswered).map(Vec::from);
        }
        Ok(())
    }
}
