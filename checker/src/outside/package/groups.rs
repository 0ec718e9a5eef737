//! A package's `data/`: a tree of groups and tests, each with the configuration that applies to it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::config::Config;
use super::constants::Constants;
use crate::data::Data;
use crate::fault::Fault;
use crate::outside::home::Home;
use crate::problem::{Test, pairing};
use crate::tree::{self, Listed};

#[derive(Debug, Default)]
pub(super) struct Group {
    /// Its path within `data/`; empty for that folder itself.
    pub name: String,
    pub config: Arc<Config>,
    /// Whether it has a configuration file of its own.
    pub is_configured: bool,
    /// In the format's order, which is by name.
    pub members: Vec<Member>,
}

#[derive(Debug)]
pub(super) enum Member {
    Case(Case),
    Group(Group),
}

#[derive(Debug)]
pub(super) struct Case {
    pub test: Test,
    pub config: Arc<Config>,
    /// Its `.out`, which a self-test gives to the output validator.
    pub output: Option<Data>,
    /// Its `.files/`, by name in the working folder and by path.
    pub files: Vec<(PathBuf, PathBuf)>,
}

impl Member {
    pub fn name(&self) -> &str {
        match self {
            Self::Case(case) => &case.test.name,
            Self::Group(group) => &group.name,
        }
    }

    /// At any depth.
    pub fn cases(&self) -> Vec<&Case> {
        match self {
            Self::Case(case) => vec![case],
            Self::Group(group) => group.cases(),
        }
    }
}

impl Group {
    pub fn subgroups(&self) -> impl Iterator<Item = &Group> {
        self.members.iter().filter_map(|member| match member {
            Member::Group(group) => Some(group),
            Member::Case(_) => None,
        })
    }

    pub fn subgroup(&self, name: &str) -> Option<&Group> {
        self.subgroups().find(|group| group.name == name)
    }

    /// At any depth.
    pub fn cases(&self) -> Vec<&Case> {
        self.members.iter().flat_map(Member::cases).collect()
    }

    pub fn has_legacy_scoring(&self) -> bool {
        self.config.has_legacy_scoring() || self.subgroups().any(Self::has_legacy_scoring)
    }
}

pub(super) struct DataReader<'a> {
    pub home: &'a Home,
    pub constants: &'a Constants,
}

/// The files that share a stem, by extension in lower case.
type Namesakes<'a> = BTreeMap<String, &'a Listed>;

/// What lies directly in one folder.
#[derive(Default)]
struct Contents<'a> {
    files: BTreeMap<String, Namesakes<'a>>,
    folders: BTreeMap<String, Vec<&'a Listed>>,
}

impl DataReader<'_> {
    pub fn read(&self) -> Result<Group, Fault> {
        let files = self.home.list("data")?;
        self.group(Path::new(""), &files.iter().collect::<Vec<_>>(), &Config::default())
    }

    fn group(&self, folder: &Path, files: &[&Listed], above: &Config) -> Result<Group, Fault> {
        let mut contents = self.sort_out(folder, files)?;
        let named = ["test_group", "testdata"].map(|stem| contents.files.get(stem));
        let own = named.into_iter().flatten().find_map(|ends| ends.get("yaml"));
        let config = own.map(|file| self.config(file)).transpose()?;
        let config = Arc::new(config.unwrap_or_default().under(above));

        let mut members = Vec::new();
        if let Some(file) = named.into_iter().flatten().find_map(|ends| ends.get("yml")) {
            return Err(self
                .home
                .unusable(within(file), "it is read only if its name ends in .yaml"));
        }
        for (stem, ends) in &contents.files {
            if ends.contains_key("in") {
                let extra = contents.folders.remove(&format!("{stem}.files"));
                let case =
                    self.case(&folder.join(stem), ends, extra.unwrap_or_default(), &config)?;
                members.push(Member::Case(case));
            } else if let Some(answer) =
                ends.get("ans").filter(|_| !ends.contains_key("interaction"))
            {
                return Err(self.home.unusable(within(answer), pairing::STRAY));
            }
        }
        for (name, inside) in &contents.folders {
            members.push(Member::Group(self.group(&folder.join(name), inside, &config)?));
        }
        members.sort_by(|left, right| left.name().cmp(right.name()));
        Ok(Group { name: tree::slashed(folder), config, is_configured: own.is_some(), members })
    }

    fn sort_out<'a>(&self, folder: &Path, files: &[&'a Listed]) -> Result<Contents<'a>, Fault> {
        let mut contents = Contents::default();
        for &file in files {
            let mut parts = file.path.iter().skip(folder.iter().count());
            let name = crate::wording::spelled(parts.next().unwrap_or_default());
            if parts.next().is_some() {
                contents.folders.entry(name).or_default().push(file);
            } else if let Some((stem, end)) = name.rsplit_once('.') {
                let ends = contents.files.entry(stem.to_owned()).or_default();
                if let Some(twin) = ends.insert(end.to_ascii_lowercase(), file) {
                    let cause =
                        format!("the pairing is ambiguous, since there is also {name}; keep one");
                    return Err(self.home.unusable(within(twin), cause));
                }
            }
        }
        Ok(contents)
    }

    fn case(
        &self,
        name: &Path,
        ends: &Namesakes,
        extra: Vec<&Listed>,
        group: &Arc<Config>,
    ) -> Result<Case, Fault> {
        let data = |end| ends.get(end).map(|file| self.usable(file).map(Data::File)).transpose();
        let depth = name.iter().count();
        let placed =
            |file: &Listed| Ok((file.path.iter().skip(depth).collect(), self.usable(file)?));
        Ok(Case {
            test: Test {
                name: tree::slashed(name),
                input: Data::File(self.usable(ends["in"])?),
                answer: data("ans")?,
            },
            config: match ends.get("yaml") {
                Some(own) => Arc::new(self.config(own)?.under(group)),
                None => group.clone(),
            },
            output: data("out")?,
            files: extra.into_iter().map(placed).collect::<Result<_, Fault>>()?,
        })
    }

    fn config(&self, file: &Listed) -> Result<Config, Fault> {
        self.usable(file)?;
        Config::read(self.home, &within(file), self.constants)
    }

    fn usable(&self, file: &Listed) -> Result<PathBuf, Fault> {
        match file.kind.flaw() {
            Some(flaw) => Err(self.home.unusable(within(file), flaw)),
            None => Ok(self.home.folder.join(within(file))),
        }
    }
}

/// A file's path within the package.
fn within(file: &Listed) -> PathBuf {
    Path::new("data").join(&file.path)
}
