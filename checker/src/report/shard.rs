//! One machine's share of a class.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Every `count`th submission or student, from the `number`th on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub number: usize,
    pub count: usize,
    /// Of the tests, the rules and all the hand-ins. Shards of one run have the same.
    pub fingerprint: String,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => {
                Ok(Self { number, count, fingerprint: String::new() })
            }
            _ => Err("write K/N with K from 1 to N, such as 2/8"),
        }
    }
}

impl Shard {
    pub fn holds(&self, index: usize) -> bool {
        index % self.count + 1 == self.number
    }

    /// The items that a shard holds; all of them without a shard.
    pub fn share_of<'a, Item>(shard: Option<&Self>, all: &'a [Item]) -> Vec<&'a Item> {
        let held = (0..all.len()).filter(|&index| shard.is_none_or(|shard| shard.holds(index)));
        held.map(|index| &all[index]).collect()
    }
}
