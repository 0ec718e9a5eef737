//! A class's results on several problems.

use scramble_runner::Verdict;

use super::{Report, Shard, SubmissionReport, verdict_label};

#[derive(Clone, Debug, Default)]
pub struct Gradebook {
    pub problems: Vec<GradedProblem>,
    pub students: Vec<Student>,
    /// Each file that was not judged, and why.
    pub unplaced: Vec<(String, String)>,
    pub warnings: Vec<String>,
    pub shard: Option<Shard>,
}

#[derive(Clone, Debug)]
pub struct GradedProblem {
    pub weight: f64,
    /// Without submissions; the students have those.
    pub report: Report,
}

#[derive(Clone, Debug)]
pub struct Student {
    pub name: String,
    /// What the course's site calls them.
    pub id: Option<String>,
    /// By problem.
    pub work: Vec<HandIn>,
}

#[derive(Clone, Debug)]
pub enum HandIn {
    Nothing,
    /// The student has a file that could not be placed, and it may be for this problem.
    Unclear,
    Submitted(Box<SubmissionReport>),
}

impl HandIn {
    pub fn submission(&self) -> Option<&SubmissionReport> {
        if let Self::Submitted(submission) = self { Some(submission) } else { None }
    }

    /// Of the problem's points if it has some, and else of its tests. `None` where no mark would be fair.
    pub fn percent(&self) -> Option<f64> {
        let Self::Submitted(submission) = self else {
            return matches!(self, Self::Nothing).then_some(0.0);
        };
        let (tally, verdict) = (
            submission.tally(),
            submission.verdict().filter(|&verdict| verdict != Verdict::JudgeError)?,
        );
        let by_points = submission
            .score
            .as_ref()
            .and_then(|score| Some(score.points / score.maximum.filter(|&most| most > 0.0)?));
        let by_tests = if verdict == Verdict::Accepted {
            1.0
        } else {
            tally.passed as f64 / tally.run.max(1) as f64
        };
        Some(100.0 * by_points.unwrap_or(by_tests))
    }

    /// A verdict's code, or why there is none.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Nothing => "missing",
            Self::Unclear => "unclear",
            Self::Submitted(submission) => verdict_label(submission.verdict()),
        }
    }
}

impl Student {
    pub fn title(&self) -> String {
        self.id
            .as_ref()
            .filter(|id| **id != self.name)
            .map_or(self.name.clone(), |id| format!("{} ({id})", self.name))
    }
}

impl Gradebook {
    /// The weighted mean of the percentages, if each is known.
    pub fn total(&self, student: &Student) -> Option<f64> {
        let weighted = student
            .work
            .iter()
            .zip(&self.problems)
            .map(|(work, problem)| Some(work.percent()? * problem.weight));
        Some(
            weighted.sum::<Option<f64>>()?
                / self.problems.iter().map(|problem| problem.weight).sum::<f64>(),
        )
    }

    /// One for each problem, with all that was handed in for it.
    pub fn reports(&self) -> Vec<Report> {
        let of_problem = |(index, problem): (usize, &GradedProblem)| {
            let submissions = self.students.iter().filter_map(|student| {
                let submission = student.work[index].submission()?;
                Some(SubmissionReport {
                    name: format!("{}: {}", student.title(), submission.name),
                    ..submission.clone()
                })
            });
            Report { submissions: submissions.collect(), ..problem.report.clone() }
        };
        self.problems.iter().enumerate().map(of_problem).collect()
    }
}
