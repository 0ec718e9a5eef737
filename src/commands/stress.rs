//! `scramble stress`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::formats::Beside;
use scramble_checker::judge::{Judge, Submission};
use scramble_checker::pool::Pool;
use scramble_checker::problem::{CommandLine, Flags, GivenFormat, Place, Problem, Sizes};
use scramble_checker::report::Round;
use scramble_checker::stress::{self, Origin, SavedCase};
use scramble_checker::view::terminal;
use scramble_generator::Depths;
use scramble_runner::{Source, parse_duration};

use crate::console::{self, Progress};
use crate::exit::Exit;
use crate::options::{
    self, FormatOptions, GeneratorOptions, JudgingOptions, LimitOptions, ProblemOptions,
    ReferenceOptions, RunOptions, SubmissionOptions,
};
use crate::repeat::TypedFlags;

const EXAMPLES: &str = "\
Examples:
  scramble stress sol.cpp --reference brute.cpp --input-format 'n: 1..2e5; a[n]: -1e9..1e9'
  scramble stress sol.cpp    # with input.format or gen.py, and brute.py, beside it
  scramble stress vet sol.cpp
  scramble stress knights sol.cpp --exhaustive --depth 0..8
  scramble stress vet sol.cpp --from judge.in --save small.in
  scramble stress sol.cpp --gen 'gen.py {seed} {size}' --reference brute.cpp";

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Hunt for an input on which a submission fails, and shrink it
#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = "scramble stress [OPTIONS] [PROBLEM] <SUBMISSION | -- COMMAND...>")]
pub struct Stress {
    /// The problem (a built-in, a puzzle definition, or a folder or zip), then the submission
    #[arg(value_name = "PROBLEM SUBMISSION", num_args = 0..=2)]
    paths: Vec<PathBuf>,
    /// A command to run as the submission
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Fixes the inputs that are tried [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How long to hunt [default: 10s, or no bound with --runs or --exhaustive]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time: Option<Duration>,
    /// Stop the hunt after this many runs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// How long to shrink a failure
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "30s")]
    shrink_time: Duration,
    /// Skip the hunt and shrink this input: a file, - for standard input, or the name of one of the problem's tests
    #[arg(long, value_name = "INPUT", conflicts_with_all = ["depth", "replay", "generator"])]
    from: Option<PathBuf>,
    /// Hunt only among cases of these depths: D, A..B or max
    #[arg(long, value_name = "D", conflicts_with = "generator")]
    depth: Option<Depths>,
    /// Try every state of those depths, so that a pass is a proof
    #[arg(long, requires = "depth", conflicts_with = "replay")]
    exhaustive: bool,
    /// Try only this round of the seed's hunt, as a report names it
    #[arg(long, value_name = "ROUND", requires = "seed")]
    replay: Option<Round>,
    /// Write the shrunk input to this file, and its answer beside it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// What {size} may be for --gen: N or A..B [default: 1..100]
    #[arg(long, value_name = "A..B", requires = "generator")]
    size: Option<Sizes>,
    #[command(flatten)]
    generating: GeneratorOptions,
    #[command(flatten)]
    answering: ReferenceOptions,
    #[command(flatten)]
    input_format: FormatOptions,
    #[command(flatten)]
    opening: ProblemOptions,
    #[command(flatten)]
    judging: JudgingOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    submitting: SubmissionOptions,
    #[command(flatten)]
    running: RunOptions,
}

impl Stress {
    pub fn run(self, flags: &TypedFlags) -> Result<Exit, Fault> {
        let (problem_name, submission) = self.problem_and_submission()?;
        let pool = self.running.pool()?;
        let source = submission.path().filter(|source| problem_name.is_none() && source.is_file());
        let beside = source
            .map(|source| {
                Ok::<_, Fault>(Beside {
                    source,
                    builder: pool.builder()?,
                    allowed: pool.readable(),
                })
            })
            .transpose()?;
        let (problem, was_found) = self.open(problem_name, &submission, beside.as_ref(), &pool)?;
        let destination = self
            .save
            .as_ref()
            .map(|path| SavedCase::new(path, self.from.as_deref()))
            .transpose()?;
        let origin = self.origin(&problem)?;
        let judge = Judge::new(&problem, &pool);
        let limits = judge.limits()?;

        let progress = Progress::start(None);
        progress.say(|| "building".to_owned());
        let (built, program) = judge.build(&submission, self.submitting.build())?;
        let Some(program) = program else {
            console::show(&terminal::unbuilt(&built))?;
            return Ok(Exit::of_submission(&built));
        };
        console::show(&terminal::heading(&problem.name, limits, &built))?;
        let is_bounded_otherwise = self.runs.is_some() || self.exhaustive;
        let stress = stress::Stress {
            judge: &judge,
            program: &program,
            limits,
            is_sanitized: self.submitting.sanitize,
            time: self.time.or((!is_bounded_otherwise).then_some(DEFAULT_TIME)),
            runs: self.runs,
            shrink_time: self.shrink_time,
            observe: &|status| progress.say(status),
        };
        let report = stress.hunt(&origin)?;
        drop(progress);

        let again = report.finding.as_ref().map(|finding| {
            repeating(flags, &origin, finding.round).command(
                "stress",
                problem_name,
                &submission.source,
            )
        });
        console::show(&terminal::stress(&report, &origin.to_string(), again.as_deref()))?;
        match &report.finding {
            Some(finding) => {
                if let Some(destination) = destination {
                    let names: Vec<_> = destination
                        .write(&finding.files)?
                        .iter()
                        .map(|path| path.display().to_string())
                        .collect();
                    console::inform("saved", &names.join(" and "));
                } else if let Some(beside) = beside.filter(|_| was_found && self.replay.is_none()) {
                    console::inform(
                        "kept as a test",
                        &beside.keep(&finding.files)?.display().to_string(),
                    );
                }
                Ok(Exit::of_verdict(finding.test.verdict()))
            }
            None if report.was_interrupted => Ok(Exit::Interrupted),
            None => Ok(Exit::Success),
        }
    }

    fn problem_and_submission(&self) -> Result<(Option<&Path>, Submission), Fault> {
        let (problem, source) = match (&self.paths[..], &self.command[..]) {
            ([problem @ .., submission], []) => (problem, Source::Path(submission.clone())),
            (problem @ ([] | [_]), [_, ..]) => (problem, Source::Command(self.command.clone())),
            _ => {
                return Err(Fault::Unusable(
                    "name one submission, as a path or as a command after --".to_owned(),
                ));
            }
        };
        Ok((problem.first().map(PathBuf::as_path), Submission::new(source)))
    }

    /// Also gives whether an input format, generator or reference was found beside the submission.
    fn open(
        &self,
        name: Option<&Path>,
        submission: &Submission,
        beside: Option<&Beside>,
        pool: &Pool,
    ) -> Result<(Problem, bool), Fault> {
        let mut flags = self.submitting.over(Flags {
            input_format: self.input_format.read()?,
            generator: self.generating.generator.clone(),
            sizes: self.size,
            reference: self.answering.reference.clone(),
            limits: self.limits.given(),
            ..self.judging.flags()
        });
        let mut found = Vec::new();
        if let Some(beside) = beside {
            let mut note =
                |path: Option<PathBuf>| path.inspect(|path| found.push(path.display().to_string()));
            if flags.generator.is_none() && flags.input_format.is_none() {
                flags.input_format = note(beside.input_format())
                    .map(|path| GivenFormat::of_flag(path.as_os_str()))
                    .transpose()?;
                flags.generator =
                    note(self.from.is_none().then(|| beside.program("gen")).transpose()?.flatten())
                        .map(|path| CommandLine::named(path.display().to_string()));
            }
            if flags.reference.is_none() && flags.interactor.is_none() {
                flags.reference = note(beside.program("brute")?)
                    .map(|path| CommandLine::named(path.display().to_string()));
            }
        }
        if name.is_none()
            && flags.generator.is_none()
            && flags.input_format.is_none()
            && self.from.is_none()
        {
            let cause = "name a problem and a submission, as in `scramble stress vet sol.cpp`, or say what inputs look like with --input-format or --gen, or in an input.format or gen.py beside the source";
            return Err(Fault::Unusable(cause.to_owned()));
        }
        let problem = match (name, beside.filter(|_| !found.is_empty())) {
            (Some(name), _) => {
                self.opening.read(&Place::new(name, pool.readable()), &pool.warnings)?
            }
            (None, Some(beside)) => {
                let (problem, place) = beside.problem(&pool.warnings)?.unzip();
                console::inform(
                    "found",
                    &found.iter().cloned().chain(place).collect::<Vec<_>>().join(", "),
                );
                problem.unwrap_or_else(Problem::unnamed)
            }
            (None, None) => Problem::unnamed(),
        };
        Ok((
            options::complete_with_settings(problem, name, submission, flags, pool)?,
            !found.is_empty(),
        ))
    }

    fn origin(&self, problem: &Problem) -> Result<Origin, Fault> {
        if let Some(path) = &self.from {
            let own_test = || Origin::of_test(problem, path.to_str()?);
            return options::file_or_stdin(path)
                .map(Origin::Given)
                .or_else(|missing| own_test().ok_or(missing));
        }
        Origin::require_generator(problem)?;
        Ok(match self.depth.clone() {
            Some(depths) if self.exhaustive => Origin::Exhaustive(depths),
            depths => Origin::Generated {
                seed: options::seed_or_fresh(self.seed),
                depths,
                replay: self.replay,
            },
        })
    }
}

/// The flags that lead straight to the same failure, however many jobs there are.
fn repeating(flags: &TypedFlags, origin: &Origin, round: Round) -> TypedFlags {
    let flags = flags.without(&["--jobs", "--seed", "--replay", "--time", "--runs", "--save"]);
    match origin.seed() {
        Some(seed) => flags.with("--seed", seed).with("--replay", round),
        None => flags,
    }
}
