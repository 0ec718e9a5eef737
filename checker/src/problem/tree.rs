//! A problem's tests: a tree of groups, with points, and with limits and arguments on each test.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use scramble_generator::suite::Suite;
use scramble_runner::{ByteSize, Input, Job, Limits, folder_of};

use crate::fault::Fault;
use crate::files::data::Data;

/// Finding or making tests may be slow or may fail, and some commands need none.
pub struct Tests {
    read: Box<dyn Fn() -> Result<Group, Fault> + Send + Sync>,
    tree: OnceLock<Group>,
    setups: OnceLock<HashMap<PathBuf, Arc<Setup>>>,
}

impl Tests {
    pub(crate) fn later(read: impl Fn() -> Result<Group, Fault> + Send + Sync + 'static) -> Self {
        Self { read: Box::new(read), tree: OnceLock::new(), setups: OnceLock::new() }
    }

    pub(crate) fn tree(&self) -> Result<&Group, Fault> {
        self.tree.get().map_or_else(|| (self.read)().map(|tree| self.tree.get_or_init(|| tree)), Ok)
    }

    pub(super) fn if_read(&self) -> Option<&Group> {
        self.tree.get()
    }

    /// That of the test with this input, however its folder is spelt.
    pub(super) fn setup_at(&self, input: &Path) -> Option<&Arc<Setup>> {
        let tree = self.if_read()?;
        let setups = self.setups.get_or_init(|| {
            // By its path as written too, since the folder of a generated test may not be there yet.
            let entries = |test: &Test| {
                let paths = test.input.path().map(|path| [path.to_owned(), in_real_folder(path)]);
                let setup = test.setup.clone();
                paths.into_iter().flatten().map(move |path| (path, setup.clone()))
            };
            tree.tests().into_iter().rev().flat_map(entries).collect()
        });
        setups.get(input).or_else(|| setups.get(&in_real_folder(input)))
    }
}

/// The user may write a path in another way. Only its folder is resolved, since a test that is a
/// link to another group's has arguments of its own.
pub(super) fn in_real_folder(file: &Path) -> PathBuf {
    let real = folder_of(file).canonicalize().ok().zip(file.file_name());
    real.map_or_else(|| file.to_owned(), |(folder, name)| folder.join(name))
}

impl From<Group> for Tests {
    fn from(tree: Group) -> Self {
        Self { read: Box::new(|| Ok(Group::default())), tree: tree.into(), setups: OnceLock::new() }
    }
}

impl Default for Tests {
    fn default() -> Self {
        Group::default().into()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Group {
    /// Such as `secret/small`; empty for the root.
    pub name: String,
    pub grading: Grading,
    /// In the order in which they run.
    pub members: Vec<Member>,
}

#[derive(Clone, Debug)]
pub enum Member {
    Test(Test),
    Group(Group),
}

/// How a group's verdict and points follow from those of its members.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grading {
    pub points: Aggregation,
    pub verdict: VerdictRule,
    pub accepts_if_any: bool,
    /// Whether the members after the first failure are left out.
    pub stops_at_failure: bool,
    /// Whether the group above passes over this one, as it may over the samples.
    pub is_ignored: bool,
    /// The names of groups that must pass for this one to earn points.
    pub requires: Vec<String>,
    /// The most points that the problem allows it.
    pub most: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aggregation {
    #[default]
    Sum,
    Average,
    Min,
    Max,
    AllOrNothing(f64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VerdictRule {
    #[default]
    FirstFailure,
    WorstFailure,
    AlwaysAccepted,
}

impl Group {
    /// A group for each folder in the tests' names.
    pub(crate) fn of(tests: impl IntoIterator<Item = Test>) -> Self {
        let mut root = Self::default();
        tests.into_iter().for_each(|test| root.append(test));
        root
    }

    /// The inputs alone, in the order of their names.
    pub(crate) fn of_inputs(
        inputs: impl IntoIterator<Item = (String, Cow<'static, [u8]>)>,
    ) -> Self {
        let sorted: BTreeMap<_, _> = inputs.into_iter().collect();
        Self::of(
            sorted
                .into_iter()
                .map(|(name, input)| Test::new(&name, Data::memory(&name, input), None)),
        )
    }

    pub(crate) fn of_suite(suite: Suite) -> Self {
        Self::of_inputs(
            suite.tests.into_iter().map(|test| (test.name, test.input.into_bytes().into())),
        )
    }

    fn append(&mut self, test: Test) {
        let start = self.name.len() + usize::from(!self.name.is_empty());
        let Some(end) = test.name[start..].find('/') else {
            return self.members.push(Member::Test(test));
        };
        let name = &test.name[..start + end];
        match self.members.last_mut() {
            Some(Member::Group(last)) if last.name == name => last.append(test),
            _ => {
                let mut group = Self { name: name.to_owned(), ..Self::default() };
                group.append(test);
                self.members.push(Member::Group(group));
            }
        }
    }

    pub(crate) fn subgroups(&self) -> impl Iterator<Item = &Group> {
        self.members.iter().filter_map(|member| match member {
            Member::Group(group) => Some(group),
            Member::Test(_) => None,
        })
    }

    /// Itself and those in it, at any depth.
    pub(crate) fn groups(&self) -> Vec<&Group> {
        std::iter::once(self).chain(self.subgroups().flat_map(Self::groups)).collect()
    }

    pub(crate) fn group(&self, name: &str) -> Option<&Group> {
        self.groups().into_iter().find(|group| group.name == name)
    }

    /// Of the groups in this one, those that `group` requires, and those that they require.
    pub(crate) fn required_by(&self, group: &Group) -> Vec<&Group> {
        let (mut waiting, mut found): (Vec<_>, Vec<&Group>) =
            (group.grading.requires.iter().rev().collect(), Vec::new());
        while let Some(name) = waiting.pop() {
            if let Some(required) =
                self.group(name).filter(|_| found.iter().all(|other| other.name != *name))
            {
                waiting.extend(&required.grading.requires);
                found.push(required);
            }
        }
        found
    }

    /// At any depth.
    pub(crate) fn tests(&self) -> Vec<&Test> {
        self.members.iter().flat_map(Member::tests).collect()
    }

    /// Changes each test, at any depth.
    pub(crate) fn change_tests(&mut self, change: &mut impl FnMut(&mut Test)) {
        for member in &mut self.members {
            match member {
                Member::Test(test) => change(test),
                Member::Group(group) => group.change_tests(change),
            }
        }
    }

    /// The same groups, with the next of `tests` in the place of each test.
    pub(crate) fn with_tests(&self, tests: &mut impl Iterator<Item = Test>) -> Self {
        let members = self.members.iter().filter_map(|member| match member {
            Member::Test(_) => tests.next().map(Member::Test),
            Member::Group(group) => Some(Member::Group(group.with_tests(tests))),
        });
        Self { name: self.name.clone(), grading: self.grading.clone(), members: members.collect() }
    }
}

impl Member {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Test(test) => &test.name,
            Self::Group(group) => &group.name,
        }
    }

    pub(crate) fn tests(&self) -> Vec<&Test> {
        match self {
            Self::Test(test) => vec![test],
            Self::Group(group) => group.tests(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Test {
    /// Its path among the tests, without the extension: `secret/07-depth-15`.
    pub name: String,
    pub input: Data,
    pub answer: Option<Data>,
    pub setup: Arc<Setup>,
}

impl Test {
    pub fn new(name: impl Into<String>, input: Data, answer: Option<Data>) -> Self {
        static PLAIN: OnceLock<Arc<Setup>> = OnceLock::new();
        Self { name: name.into(), input, answer, setup: PLAIN.get_or_init(Arc::default).clone() }
    }

    pub(crate) fn setup_mut(&mut self) -> &mut Setup {
        Arc::make_mut(&mut self.setup)
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &Data> {
        self.answer.iter().chain([&self.input])
    }

    /// The bytes of its input and answer.
    pub(crate) fn size(&self) -> u64 {
        self.files().map(Data::size).sum()
    }

    /// Whether it may be shown in the statement.
    pub(crate) fn is_sample(&self) -> bool {
        crate::report::is_sample(&self.name)
    }
}

/// What applies to one test besides its input and answer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub limits: GivenLimits,
    pub solution_arguments: Vec<String>,
    pub checker_arguments: Vec<String>,
    pub validator_arguments: ValidatorArguments,
    /// The subtask of the input format whose conditions it keeps.
    pub subtask: Option<String>,
    /// For the working folder, by name there and by path.
    pub files: Vec<(PathBuf, PathBuf)>,
    /// Whether a missing answer is an error, even where a reference could give one.
    pub needs_answer: bool,
    /// What it earns where the checker gives no points.
    pub points_if_accepted: f64,
    pub points_if_rejected: f64,
    pub checker_points: CheckerPoints,
}

impl Setup {
    /// Those of its parts that suit another input too.
    pub(crate) fn arguments(&self) -> Self {
        Self {
            solution_arguments: self.solution_arguments.clone(),
            checker_arguments: self.checker_arguments.clone(),
            validator_arguments: self.validator_arguments.clone(),
            ..Self::default()
        }
    }

    pub(crate) fn add_files<'a>(&'a self, job: &mut Job<'a>) {
        job.files.extend(self.files.iter().map(|(name, path)| (name.clone(), Input::File(path))));
    }

    /// Gives a solution's job the test's arguments and files.
    pub(crate) fn apply_to<'a>(&'a self, job: &mut Job<'a>) {
        job.arguments.extend(self.solution_arguments.iter().map(OsString::from));
        self.add_files(job);
    }
}

/// Whether the checker may give points on a test.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum CheckerPoints {
    /// Any, or none.
    #[default]
    Free,
    /// With the words that complete "the checker …" if it does.
    Forbidden(&'static str),
    /// Up to those for an accepted output, or a share of them.
    Bounded,
    /// Points are a percentage of those for an accepted output.
    Percent,
    Required,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ValidatorArguments {
    pub for_all: Vec<String>,
    /// By a validator's file name or stem.
    pub by_name: BTreeMap<String, Vec<String>>,
}

impl ValidatorArguments {
    pub(crate) fn of(&self, validator: &Path) -> &[String] {
        let names = [validator.file_name(), validator.file_stem()];
        names
            .into_iter()
            .find_map(|name| self.by_name.get(name?.to_str()?))
            .unwrap_or(&self.for_all)
    }
}

/// Limits, as far as somebody has stated them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GivenLimits {
    pub time: Option<Duration>,
    pub memory: Option<ByteSize>,
    pub output: Option<ByteSize>,
}

impl GivenLimits {
    /// Those that `stronger` leaves in force.
    pub(crate) fn without(self, stronger: Self) -> Self {
        Self {
            time: self.time.filter(|_| stronger.time.is_none()),
            memory: self.memory.filter(|_| stronger.memory.is_none()),
            ..self
        }
    }

    pub(crate) fn over(self, others: Limits) -> Limits {
        Limits {
            time: self.time.unwrap_or(others.time),
            memory: self.memory.unwrap_or(others.memory),
            output: self.output.unwrap_or(others.output),
        }
    }
}
