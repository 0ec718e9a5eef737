//! `scramble grade`

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Mutex;

use clap::Args;
use scramble_checker::fault::Fault;
use scramble_checker::formats;
use scramble_checker::grade::{self, NamePattern, Step};
use scramble_checker::problem::Flags;
use scramble_checker::report::Results;
use scramble_checker::view::terminal;
use scramble_runner::lock;

use crate::console::Progress;
use crate::exit::Exit;
use crate::options::{
    ClassOptions, JudgingOptions, LimitOptions, ProblemOptions, ReportOptions, RunOptions,
    SheetOptions, SubmissionOptions,
};

const EXAMPLES: &str = "\
Examples:
  scramble grade problems/ download.zip --csv marks.csv --feedback pages/
  scramble grade problems/ students/ --match 'sum=Q1' --weight sum=2 --sheet exported.csv --csv import.csv";

/// Mark a class's hand-ins on several problems
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Grade {
    /// A folder of problems, or one problem
    problems: PathBuf,
    /// A download from Moodle, Canvas or Blackboard, or a folder with a folder for each student
    handins: PathBuf,
    /// Another name for a problem's files, such as 'sum=Q1*'; may be repeated
    #[arg(long = "match", value_name = "PROBLEM=PATTERN", value_parser = for_a_problem::<NamePattern>)]
    patterns: Vec<(String, NamePattern)>,
    /// How much a problem counts [default: 1]; may be repeated
    #[arg(long = "weight", value_name = "PROBLEM=W", value_parser = weight)]
    weights: Vec<(String, f64)>,
    #[command(flatten)]
    opening: ProblemOptions,
    #[command(flatten)]
    reports: ReportOptions,
    #[command(flatten)]
    sheet: SheetOptions,
    #[command(flatten)]
    class: ClassOptions,
    #[command(flatten)]
    judging: JudgingOptions,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    submitting: SubmissionOptions,
    #[command(flatten)]
    running: RunOptions,
}

fn for_a_problem<Value: FromStr<Err: ToString>>(text: &str) -> Result<(String, Value), String> {
    let (problem, value) =
        text.split_once('=').ok_or("write a problem's name, `=` and the value")?;
    Ok((problem.to_owned(), value.parse().map_err(|error: Value::Err| error.to_string())?))
}

fn weight(text: &str) -> Result<(String, f64), String> {
    Some(for_a_problem(text)?)
        .filter(|(_, weight): &(_, f64)| (1e-6..1e9).contains(weight))
        .ok_or_else(|| "a weight is a number above 0".to_owned())
}

impl Grade {
    pub fn run(self) -> Result<Exit, Fault> {
        if self.class.shard.is_some() && self.sheet.sheet.is_some() {
            return Err(Fault::unusable(
                "--sheet",
                "a shard has only some of the class; give the sheet to `report`",
            ));
        }
        let (pool, reports) = (self.running.pool()?, self.reports.open(&self.sheet)?);
        let flags =
            self.submitting.over(Flags { limits: self.limits.given(), ..self.judging.flags() });
        let is_handins =
            |path: &PathBuf| scramble_checker::files::storing::is_same_file(path, &self.handins);
        let problems = formats::problems_in(&self.problems)
            .into_iter()
            .filter(|path| !is_handins(path))
            .map(|path| self.opening.open(&path, flags.clone(), &pool))
            .collect::<Result<Vec<_>, _>>()?;
        if problems.is_empty() {
            return Err(Fault::unusable(self.problems.display(), "it holds no problem"));
        }
        let grade = grade::Grade {
            pool: &pool,
            problems: &problems,
            patterns: &self.patterns,
            weights: &self.weights,
            options: self.class.options(),
            build: self.submitting.build(),
            shard: self.class.shard.clone(),
        };
        let progress = Mutex::new(None);
        let gradebook = grade.run(&self.handins, &|step| match (step, &mut *lock(&progress)) {
            (Step::Problem(name, steps), bar) => {
                *bar = None;
                bar.insert(Progress::start(Some(steps as u64))).say(|| name.to_owned());
            }
            (Step::Done, bar) => bar.iter().for_each(Progress::advance),
        });
        drop(progress);
        let mut results = Results::Grade(gradebook?);
        reports.write(&mut results, terminal::results)?;
        Ok(Exit::of_results(&results))
    }
}
