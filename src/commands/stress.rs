//! `scramble stress`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use scramble_checker::check::SavedCase;
use scramble_checker::fault::Fault;
use scramble_checker::outside::OutsideProblem;
use scramble_checker::problem::Problem;
use scramble_checker::storing;
use scramble_checker::stress::own::OwnHunt;
use scramble_checker::stress::{self, Counterexample, Origin, Round};
use scramble_checker::submission::Submission;
use scramble_checker::view::terminal;
use scramble_checker::warnings::Warnings;
use scramble_generator::Depths;
use scramble_runner::Source;
use scramble_runner::parse_duration;

use crate::console::{self, Progress};
use crate::exit::Exit;
use crate::options::{self, LimitOptions, RunOptions, SubmissionOptions};
use crate::own_programs::OwnPrograms;
use crate::problem::{self, ProblemOptions};
use crate::repeat::Flags;

const EXAMPLES: &str = "\
Examples:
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
    #[arg(long, value_name = "INPUT", conflicts_with_all = ["depth", "replay"])]
    from: Option<PathBuf>,
    /// Hunt only among cases of these depths: D, A..B or max
    #[arg(long, value_name = "D")]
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
    #[command(flatten)]
    own: OwnPrograms,
    #[command(flatten)]
    opening: ProblemOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    submitting: SubmissionOptions,
    #[command(flatten)]
    running: RunOptions,
}

impl Stress {
    pub fn run(self, flags: &Flags) -> Result<Exit, Fault> {
        let (problem_name, submission) = self.problem_and_submission()?;
        let warnings = problem::warnings();
        let problem = self.open(problem_name, &warnings)?;
        let destination = self.destination()?;
        let origin = self.origin(&*problem)?;
        let workshop = self.running.workshop(&warnings)?;
        let terms = self.submitting.terms(self.limits.resolve(&*problem, &workshop)?);

        let progress = Progress::start(None);
        progress.say(|| "building".to_owned());
        let (built, contender) = submission.build(&*problem, &terms, &mut workshop.station())?;
        let Some(contender) = contender else {
            console::show(&terminal::unbuilt(&built))?;
            return Ok(Exit::of_submission(&built));
        };
        console::show(&terminal::heading(problem.name(), terms.limits, &built))?;
        let is_bounded_otherwise = self.runs.is_some() || self.exhaustive;
        let stress = stress::Stress {
            workshop: &workshop,
            contender: &contender,
            terms: &terms,
            time: self.time.or((!is_bounded_otherwise).then_some(DEFAULT_TIME)),
            runs: self.runs,
            shrink_time: self.shrink_time,
            observe: &|status| progress.say(status),
        };
        let (reference, jury) = (self.own.reference.as_ref(), &self.opening.outside.options());
        let report = origin.hunt(&OwnHunt { problem: &*problem, reference, jury }, &stress)?;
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
                save(destination, finding).map(|()| Exit::of_verdict(finding.test.verdict()))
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

    /// The problem, or a bare one if none is named. Either way, inputs must come from somewhere.
    fn open(&self, name: Option<&Path>, warnings: &Warnings) -> Result<Box<dyn Problem>, Fault> {
        let has_inputs = self.own.has_generator() || self.from.is_some();
        let problem = match name {
            Some(name) => self.opening.open(name, warnings)?,
            None if has_inputs => {
                Box::new(OutsideProblem::bare(&self.opening.outside.options(), warnings)?)
            }
            None => {
                return Err(Fault::Unusable(
                    "name a problem and a submission, as in `scramble stress vet sol.cpp`, or your own programs with --gen and --reference".to_owned(),
                ));
            }
        };
        if problem.puzzle().is_none() && !has_inputs {
            let cause =
                "it has no generator; name one with --gen, or an input to shrink with --from";
            return Err(Fault::unusable(problem.name(), cause));
        }
        Ok(problem)
    }

    fn origin(&self, problem: &dyn Problem) -> Result<Origin<'_>, Fault> {
        let Some(path) = &self.from else {
            if let Some(depths) = self.depth.clone().filter(|_| self.exhaustive) {
                return Ok(Origin::Exhaustive(depths));
            }
            let (seed, replay) = (options::seed_or_fresh(self.seed), self.replay);
            let drawn = || Origin::Drawn { seed, depths: self.depth.clone(), replay };
            return Ok(self.own.generating(seed, replay).map_or_else(drawn, Origin::Generated));
        };
        let own_test = || {
            let tests = problem.tests(&[]).ok()?;
            Some(tests.into_iter().find(|test| Path::new(&test.name) == path)?.input)
        };
        options::file_or_stdin(path).or_else(|missing| own_test().ok_or(missing)).map(Origin::Given)
    }

    fn destination(&self) -> Result<Option<SavedCase>, Fault> {
        let Some(path) = &self.save else { return Ok(None) };
        if self.from.as_ref().is_some_and(|from| storing::is_same_file(from, path)) {
            return Err(Fault::unusable(path.display(), "--from and --save need a file each"));
        }
        SavedCase::new(path).map(Some)
    }
}

fn save(destination: Option<SavedCase>, finding: &Counterexample) -> Result<(), Fault> {
    if let Some(destination) = destination {
        let written = destination.write(&finding.files.input, finding.files.answer.as_deref())?;
        let names: Vec<_> = written.iter().map(|path| path.display().to_string()).collect();
        console::inform("saved", &names.join(" and "));
    }
    Ok(())
}

/// The flags that lead straight to the same failure, however many jobs there are.
fn repeating(flags: &Flags, origin: &Origin, round: Round) -> Flags {
    let flags = flags.without(&["--jobs", "--seed", "--replay", "--time", "--runs", "--save"]);
    match origin.seed() {
        Some(seed) => flags.with("--seed", seed).with("--replay", round),
        None => flags,
    }
}
