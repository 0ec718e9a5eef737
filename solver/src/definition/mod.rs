//! Puzzles described in a file.
//!
//! `format` reads it into [`Rules`] and the judge's wording. `reach` proves what can be solved
//! at all, and `engine` finds the fewest moves.

mod chain;
mod engine;
mod format;
mod input;
mod judge;
mod ksolve;
mod output;
mod picture;
mod puzzle;
mod reach;
mod rules;
mod step;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

pub use chain::Chain;
pub use engine::{
    Budget, Engine, Layer, MAX_DEPTH, Outcome, Progress, Resources, Storage, TableStore,
};
pub use input::{Cases, Gives, InputFormat};
pub use ksolve::{Notation, Set};
pub use output::{OutputFormat, Slot, Template, Ties};
pub use picture::{Board, Part};
pub use reach::Reachability;
pub use rules::{ANY, Grip, Move, Pattern, Position, Rules, Stock};
pub use step::Step;

use crate::text::{self, Place};
use crate::{Info, InputError, Undecided};

/// The position that the input gives; or the start and then the target, where it gives both.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Case(pub Vec<u8>);

/// Moves are numbered as in [`Rules::moves`].
pub type Solution = Outcome<Vec<u8>>;

#[derive(Clone, Debug)]
pub struct Sample {
    pub input: String,
    pub output: Option<String>,
    /// Where the definition gives it.
    pub line: usize,
}

/// All that a definition says beside its rules.
struct Wording {
    info: Info,
    board: Board,
    input: InputFormat,
    output: OutputFormat,
    sample: Option<Sample>,
}

pub struct Definition {
    rules: Rules,
    wording: Arc<Wording>,
    resources: Arc<Resources>,
    /// For variants of the rules, which must not take memory from the true ones.
    spare_resources: Arc<Resources>,
    engine: Engine,
    /// For targets, by the cell of their blank, with the colours renamed.
    shared_engines: Vec<OnceLock<Engine>>,
    reach: OnceLock<Option<Reachability>>,
    tested_depth: OnceLock<u32>,
    farthest: OnceLock<(Option<Box<Definition>>, bool)>,
}

impl Definition {
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a definition in any encoding that an input may have. It builds no table.
    pub fn load(name: &str, bytes: &[u8], budget: Budget) -> Result<Self, InputError> {
        Self::load_with(format::read, name, bytes, budget)
    }

    /// The same for a `.tws` file of ksolve or twsearch.
    pub fn load_tws(name: &str, bytes: &[u8], budget: Budget) -> Result<Self, InputError> {
        Self::load_with(format::tws::read, name, bytes, budget)
    }

    fn load_with(
        read: impl Fn(&str, &str) -> Result<(Rules, Wording), InputError>,
        name: &str,
        bytes: &[u8],
        budget: Budget,
    ) -> Result<Self, InputError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(
                Place::START.error("a definition is at most 1 MiB; is this the right file?")
            );
        }
        let (rules, wording) = read(name, &text::decode(bytes)?.text)?;
        let (resources, spare) = (Resources::new(&budget, 7), Resources::new(&budget, 1));
        Ok(Self::new(rules, Arc::new(wording), resources, spare))
    }

    /// The same problem as a program with other ideas of its rules sees it.
    pub fn variant(&self, rules: Rules) -> Self {
        let spare = || Arc::clone(&self.spare_resources);
        Self::new(rules, Arc::clone(&self.wording), spare(), spare())
    }

    fn new(
        rules: Rules,
        wording: Arc<Wording>,
        resources: Arc<Resources>,
        spare_resources: Arc<Resources>,
    ) -> Self {
        let towards_fixed_end = match wording.input.gives {
            Gives::Target => rules.reversed(),
            Gives::Start | Gives::Both => rules.clone(),
        };
        Self {
            engine: Engine::new(towards_fixed_end, Storage::Fastest, &resources),
            shared_engines: (0..rules.cells).map(|_| OnceLock::new()).collect(),
            rules,
            wording,
            resources,
            spare_resources,
            reach: OnceLock::new(),
            tested_depth: OnceLock::new(),
            farthest: OnceLock::new(),
        }
    }

    /// Where a case gives both ends, some targets may lie farther from their starts than `goal`
    /// does. This is the same problem with the farthest as its goal, and whether all were tried.
    pub fn with_farthest_goal(&self) -> (&Self, bool) {
        let (farther, is_sure) = self.farthest.get_or_init(|| {
            let are_all_alike = self.rules.blank.is_none() && !matches!(&self.rules.stock, Stock::Counted(counts) if counts.iter().any(|&count| count > 1));
            match self.input().gives == Gives::Both && !are_all_alike {
                true => self.engine.is_small().then(|| self.find_farthest_goal().ok()).flatten().unwrap_or((None, false)),
                false => (None, true),
            }
        });
        (farther.as_deref().unwrap_or(self), *is_sure)
    }

    /// Tries each position as the goal, the deepest first, until the searches have met two million.
    fn find_farthest_goal(&self) -> Result<(Option<Box<Self>>, bool), Undecided> {
        let sizes = self.engine.layer_sizes(u32::MAX)?;
        let (mut tries, mut best, mut deepest) =
            (2_000_000 / (sizes.iter().sum::<u64>() + 500), None, sizes.len());
        for depth in (1..sizes.len()).rev() {
            let layer = self.engine.layer(depth as u32)?;
            for rank in 0..layer.size() {
                let Some(left) = tries.checked_sub(1) else { return Ok((best, false)) };
                let rules = self.rules.with_goals(vec![layer.position(rank)]);
                let other = Self::new(
                    rules,
                    self.wording.clone(),
                    self.resources.clone(),
                    self.spare_resources.clone(),
                );
                other.farthest.get_or_init(|| (None, false));
                let depths = other.engine.layer_sizes(u32::MAX)?.len();
                if depths > deepest {
                    (best, deepest) = (Some(Box::new(other)), depths);
                }
                tries = left;
            }
        }
        Ok((best, true))
    }

    /// Where the generator keeps how deep its tests go, which is costly to find.
    pub fn tested_depth(&self) -> &OnceLock<u32> {
        &self.tested_depth
    }

    /// Where the input gives the target, the one "goal" is the fixed start.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn board(&self) -> &Board {
        &self.wording.board
    }

    pub fn input(&self) -> &InputFormat {
        &self.wording.input
    }

    pub fn output(&self) -> &OutputFormat {
        &self.wording.output
    }

    pub fn sample_text(&self) -> Option<&Sample> {
        self.wording.sample.as_ref()
    }

    /// Measures from a position to the definition's fixed end. Where that is the start, the
    /// engine's moves run backwards.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn reach(&self) -> Option<&Reachability> {
        self.reach.get_or_init(|| Reachability::new(&self.rules)).as_ref()
    }

    pub fn start<'a>(&'a self, case: &'a Case) -> &'a [u8] {
        match self.input().gives {
            Gives::Target => &self.rules.goals[0],
            Gives::Start | Gives::Both => &case.0[..self.rules.cells],
        }
    }

    /// The rules with this case's goals.
    pub fn rules_for(&self, case: &Case) -> Cow<'_, Rules> {
        if self.input().gives == Gives::Start {
            return Cow::Borrowed(&self.rules);
        }
        let target = &case.0[case.0.len() - self.rules.cells..];
        Cow::Owned(self.rules.with_goals(vec![target.to_vec()]))
    }

    pub fn solve_within(&self, case: &Case, limit: u32) -> Result<Solution, Undecided> {
        if self.connects(case) == Some(false) {
            return Ok(Outcome::Unsolvable);
        }
        self.solve_from(self.start(case), case, limit)
    }

    /// Searches from `start` to the case's goals.
    pub fn solve_from(&self, start: &[u8], case: &Case, limit: u32) -> Result<Solution, Undecided> {
        let are_all_different = matches!(&self.rules.stock, Stock::Counted(counts) if counts.iter().all(|&count| count == 1));
        if self.input().gives == Gives::Start || !are_all_different || self.engine.is_small() {
            return self.with_engine(case, |engine| engine.shortest(start, limit));
        }
        // Renamed, all targets with the blank on one cell are the same, so they can share tables.
        let (target, mut goal) =
            (&case.0[case.0.len() - start.len()..], self.rules.goals[0].clone());
        let cell_of_blank = |position: &[u8]| {
            position.iter().position(|&colour| Some(colour) == self.rules.blank).unwrap_or(0)
        };
        goal.swap(cell_of_blank(target), cell_of_blank(&self.rules.goals[0]));
        let mut names = vec![0; goal.len()];
        target.iter().zip(&goal).for_each(|(&colour, &name)| names[usize::from(colour)] = name);
        let engine =
            || Engine::new(self.rules.with_goals(vec![goal]), Storage::Hashed, &self.resources);
        let renamed: Position = start.iter().map(|&colour| names[usize::from(colour)]).collect();
        self.shared_engines[cell_of_blank(target)].get_or_init(engine).shortest(&renamed, limit)
    }

    fn with_engine<Out>(&self, case: &Case, work: impl FnOnce(&Engine) -> Out) -> Out {
        match self.rules_for(case) {
            Cow::Borrowed(_) => work(&self.engine),
            Cow::Owned(rules) => work(&Engine::new(rules, Storage::Hashed, &self.resources)),
        }
    }

    pub fn is_solvable(&self, case: &Case) -> Result<bool, Undecided> {
        match self.connects(case) {
            Some(connects) => Ok(connects),
            None => Ok(self.solve_within(case, u32::MAX)? != Outcome::Unsolvable),
        }
    }

    /// Whether the case can be solved, if that is known without a search.
    pub fn connects(&self, case: &Case) -> Option<bool> {
        let start = self.start(case);
        let by_algebra = self.with_engine(case, |engine| engine.is_solvable_by_algebra(start));
        by_algebra.or_else(|| self.reach()?.connects(start, &self.rules_for(case).goals))
    }
}

fn counted_moves(count: usize) -> String {
    match count {
        1 => "1 move".to_owned(),
        _ => format!("{count} moves"),
    }
}
