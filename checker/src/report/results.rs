//! What `check` or `grade` found, and putting the shards of one run together.

use super::{Gradebook, Report, Shard};

pub enum Results {
    Check(Report),
    Grade(Gradebook),
}

impl Results {
    fn shard(&self) -> Option<&Shard> {
        match self {
            Self::Check(report) => report.shard.as_ref(),
            Self::Grade(gradebook) => gradebook.shard.as_ref(),
        }
    }

    /// All the shards of one run, or one whole result, each with its file's name. There is at least one.
    pub fn merge(mut parts: Vec<(String, Self)>) -> Result<Self, String> {
        if parts.len() == 1 && parts[0].1.shard().is_none() {
            return Ok(parts.remove(0).1);
        }
        parts.sort_by_key(|(_, part)| part.shard().map(|shard| shard.number));
        let shards = parts.iter().map(|(file, part)| {
            Ok((
                file,
                part.shard().ok_or_else(|| {
                    format!("{file}: it is no shard, so it cannot be merged with others")
                })?,
            ))
        });
        let shards: Vec<_> = shards.collect::<Result<_, String>>()?;
        for pair in shards.windows(2) {
            let ((one, its), (next, theirs)) = (pair[0], pair[1]);
            if (its.count, &its.fingerprint) != (theirs.count, &theirs.fingerprint) {
                return Err(format!(
                    "{one} and {next} are of different runs: their number of shards, tests, limits, flags or hand-ins differ; judge them again with one call and a stated time limit"
                ));
            }
            if its.number == theirs.number {
                return Err(format!(
                    "{one} and {next} are both shard {}/{}; name it once",
                    its.number, its.count
                ));
            }
        }
        let count = shards[0].1.count;
        if let Some(missing) = (1..=count)
            .find(|&number| shards.get(number - 1).is_none_or(|(_, shard)| shard.number != number))
        {
            return Err(format!("shard {missing}/{count} is missing; name its file too"));
        }
        let (mut reports, mut gradebooks) = (Vec::new(), Vec::new());
        for (_, part) in parts {
            match part {
                Self::Check(report) => reports.push(report),
                Self::Grade(gradebook) => gradebooks.push(gradebook),
            }
        }
        Ok(match (reports.first().cloned(), gradebooks.first().cloned()) {
            (Some(first), None) => Self::Check(Report {
                warnings: each_once(reports.iter().map(|report| &report.warnings)),
                submissions: in_turn(reports.into_iter().map(|report| report.submissions)),
                shard: None,
                ..first
            }),
            (None, Some(first)) => Self::Grade(Gradebook {
                warnings: each_once(gradebooks.iter().map(|gradebook| &gradebook.warnings)),
                students: in_turn(gradebooks.into_iter().map(|gradebook| gradebook.students)),
                shard: None,
                ..first
            }),
            _ => return Err("results of `check` and of `grade` cannot be merged".to_owned()),
        })
    }
}

fn in_turn<Item>(shares: impl Iterator<Item = Vec<Item>>) -> Vec<Item> {
    let mut all: Vec<_> = shares.flat_map(|share| share.into_iter().enumerate()).collect();
    all.sort_by_key(|&(round, _)| round);
    all.into_iter().map(|(_, item)| item).collect()
}

fn each_once<'a>(lists: impl Iterator<Item = &'a Vec<String>>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    lists.flatten().filter(|text| seen.insert(*text)).cloned().collect()
}
