//! `grade`: a class's hand-ins on several problems.

mod download;
mod placing;
mod sheet;

use std::path::Path;

pub use placing::NamePattern;
use placing::{Placed, Placer};
use scramble_runner::{BuildOptions, Source};
pub use sheet::Sheet;

use crate::check::{Check, CheckOptions, Event};
use crate::fault::Fault;
use crate::files::Folder;
use crate::judge::{Judge, Submission, hash_of_path};
use crate::pool::Pool;
use crate::problem::Problem;
use crate::report::{Gradebook, GradedProblem, HandIn, Report, Shard, Student};
use crate::wording::did_you_mean;

pub struct Grade<'a> {
    pub pool: &'a Pool,
    pub problems: &'a [Problem],
    /// Each by a problem's name.
    pub patterns: &'a [(String, NamePattern)],
    pub weights: &'a [(String, f64)],
    pub options: CheckOptions,
    pub build: BuildOptions,
    pub shard: Option<Shard>,
}

pub enum Step<'a> {
    /// With how many builds and runs it takes.
    Problem(&'a str, usize),
    Done,
}

impl Grade<'_> {
    pub fn run(&self, handins: &Path, observe: &(dyn Fn(Step) + Sync)) -> Result<Gradebook, Fault> {
        let names: Vec<_> = self.problems.iter().map(|problem| problem.name.as_str()).collect();
        if let Some(name) = self
            .patterns
            .iter()
            .map(|(name, _)| name)
            .chain(self.weights.iter().map(|(name, _)| name))
            .find(|name| !names.contains(&name.as_str()))
        {
            return Err(Fault::Unusable(format!(
                "`{name}` is none of the problems, which are {}{}",
                names.join(", "),
                did_you_mean(name, names.clone())
            )));
        }
        self.pool.hide([handins])?;
        let folder = Folder::open(handins)?;
        let download::Download { students, unplaced } = download::read(&folder, names.len() == 1)?;
        let mut gradebook =
            Gradebook { unplaced, shard: self.shard.clone(), ..Gradebook::default() };
        let placer = Placer {
            problems: &names,
            patterns: self.patterns,
            builder: self.pool.builder()?,
            stage: &*folder.overlay()?,
        };
        let (mut placed, mut fingerprint) = (Vec::new(), blake3::Hasher::new());
        for (index, student) in students.iter().enumerate() {
            let own = placer.place(index, student, &mut gradebook.unplaced)?;
            if self.shard.as_ref().is_none_or(|shard| shard.holds(index)) {
                let work = own
                    .iter()
                    .map(|placed| {
                        if matches!(placed, Placed::Unclear) {
                            HandIn::Unclear
                        } else {
                            HandIn::Nothing
                        }
                    })
                    .collect();
                gradebook.students.push(Student {
                    name: student.name.clone(),
                    id: student.id.clone(),
                    work,
                });
                placed.push(own);
            }
        }
        // Making a check hides its tests, so all are made before any hand-in is built or run.
        let judges: Vec<_> =
            self.problems.iter().map(|problem| Judge::new(problem, self.pool)).collect();
        let checks = judges.iter().map(|judge| {
            let tests = judge.problem.tests_or(Vec::new(), &self.pool.warnings)?;
            Check::new(judge, tests, CheckOptions { is_class: true, ..self.options.clone() })
        });
        let checks: Vec<_> = checks.collect::<Result<_, _>>()?;
        for (index, (problem, check)) in self.problems.iter().zip(&checks).enumerate() {
            let handed = placed.iter().enumerate().filter_map(|(student, own)| match &own[index] {
                Placed::Program { name, path } => Some((
                    student,
                    Submission { name: name.clone(), source: Source::Path(path.clone()) },
                )),
                _ => None,
            });
            let (students, submissions): (Vec<_>, Vec<_>) = handed.unzip();
            observe(Step::Problem(&problem.name, submissions.len() * (check.tests.len() + 1)));
            let mut report =
                check.run(&submissions, self.build.clone(), &|_: Event| observe(Step::Done))?;
            for (student, submission) in students.into_iter().zip(report.submissions.drain(..)) {
                gradebook.students[student].work[index] = HandIn::Submitted(submission.into());
            }
            let weight = self
                .weights
                .iter()
                .rfind(|(name, _)| *name == problem.name)
                .map_or(1.0, |&(_, weight)| weight);
            if self.shard.is_some() {
                fingerprint
                    .update(format!("{} {weight}", check.fingerprint(&self.build)?).as_bytes());
            }
            gradebook
                .problems
                .push(GradedProblem { weight, report: Report { warnings: Vec::new(), ..report } });
        }
        if let Some(shard) = &mut gradebook.shard {
            shard.fingerprint = fingerprint
                .update(hash_of_path(handins).as_bytes())
                .update(format!("{:?}", gradebook.unplaced).as_bytes())
                .finalize()
                .to_string();
        }
        Ok(Gradebook { warnings: self.pool.warnings.all(), ..gradebook })
    }
}
