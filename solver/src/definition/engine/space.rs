//! The states of one machine, and the choice among the ways to find a distance there.
//!
//! A search from the case meets a ball round the goals that all cases share. The ball gains a layer
//! whenever the searches have spent as much as that layer costs. So one shallow case builds next to
//! nothing, and many deep ones end up with the full table. Where there is no room for that table,
//! each further depth is ruled out by this search or by IDA*, whichever promises to cost less.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, RwLock, RwLockReadGuard};

use rustc_hash::FxHashSet;

use super::ball::{Ball, MOST_GOAL_STATES, Storage};
use super::budget::{NO_PANIC, OutOfRoom, Progress, Resources};
use super::deep::{Deep, Deepened, Deepening};
use super::dials::Dials;
use super::machine::Machine;
use super::wave::Wave;
use crate::Undecided;

/// No search goes deeper.
pub const MAX_DEPTH: u32 = 10_000;

const LARGE_SEARCH: usize = 20_000;
/// IDA* is set up once a layer costs this many nodes.
const WORTH_PATTERNS: u64 = 100_000;
/// Only meeting in the middle notices that a large puzzle's states run out, so it always gets one
/// part in this many of a case's work.
const LEAST_SHARE: u64 = 64;

pub(super) struct Space {
    pub machine: Machine,
    storage: Storage,
    resources: Arc<Resources>,
    ball: OnceLock<RwLock<Ball>>,
    /// States that searches have expanded since the ball last grew.
    spent: AtomicU64,
    dials: OnceLock<Option<Dials>>,
    deep: OnceLock<Deep>,
}

pub(super) enum Found {
    Solved(Shortest),
    /// No solution is within the limit; there may be a longer one.
    Nothing,
    Unsolvable,
}

pub(super) enum Shortest {
    /// A search whose last layer touches the ball.
    Meeting { wave: Wave, distance: u32 },
    /// The first in the order of the steps.
    Steps(Vec<u16>),
}

impl Shortest {
    pub fn distance(&self) -> u32 {
        match self {
            Self::Meeting { distance, .. } => *distance,
            Self::Steps(steps) => steps.len() as u32,
        }
    }
}

impl Space {
    pub fn new(machine: Machine, storage: Storage, resources: &Arc<Resources>) -> Self {
        Self {
            machine,
            storage,
            resources: Arc::clone(resources),
            ball: OnceLock::new(),
            spent: AtomicU64::new(0),
            dials: OnceLock::new(),
            deep: OnceLock::new(),
        }
    }

    pub fn ball(&self) -> RwLockReadGuard<'_, Ball> {
        self.lock().read().expect(NO_PANIC)
    }

    /// How many states lie at `depth`; `None` if it gave up, with more than `most` within it.
    pub fn layer_size(&self, depth: u32, most: u64) -> Result<Option<u64>, OutOfRoom> {
        loop {
            let ball = self.ball();
            let radius = ball.radius();
            match &*ball {
                // Unless the budget is to blame, which must not pass for a fact about the puzzle.
                Ball::Unlisted if self.machine.goal_states() > most.max(MOST_GOAL_STATES) => {
                    return Ok(None);
                }
                Ball::Unlisted => return Err(OutOfRoom),
                _ if depth <= radius => return Ok(Some(ball.layer_size(depth))),
                _ if ball.is_complete() => return Ok(Some(0)),
                Ball::Hashed(wave) if wave.len() as u64 > most => return Ok(None),
                _ => drop(ball),
            }
            self.grow_ball(radius, most)?;
        }
    }

    pub fn dials(&self) -> Option<&Dials> {
        self.dials.get_or_init(|| Dials::new(&self.machine)).as_ref()
    }

    /// Finds the distance if it is within `limit`, and sometimes if it is greater.
    pub fn search(&self, start: &[u8], limit: u32) -> Result<Found, Undecided> {
        let Some(dials) = self.dials().filter(|_| self.storage != Storage::Patterns) else {
            return self.deepen(start, limit);
        };
        let by_algebra = || {
            Ok(match dials.fewest(start, limit, &self.resources)? {
                Some(steps) => Found::Solved(Shortest::Steps(steps)),
                None => Found::Nothing,
            })
        };
        if !dials.is_solvable(start) {
            Ok(Found::Unsolvable)
        } else if dials.is_quick() {
            by_algebra().map_err(|OutOfRoom| {
                self.resources.exhausted("try every solution of the equations")
            })
        } else {
            self.deepen(start, limit)
                .or_else(|undecided| by_algebra().map_err(|OutOfRoom| undecided))
        }
    }

    fn deepen(&self, start: &[u8], limit: u32) -> Result<Found, Undecided> {
        let mut wave = Wave::new(start.len(), &self.resources.searches);
        wave.insert(start).map_err(|_| self.resources.exhausted("search"))?;
        wave.close_layer();
        let (mut turn, mut rounds) = (None, Deepening::default());
        let (mut can_meet, mut can_deepen, mut compared) = (true, true, None);
        loop {
            let frontier = wave.layer(wave.radius());
            let ball = self.ball();
            let (radius, growth) = (ball.radius(), ball.cost_of_growth());
            if compared.replace((wave.radius(), radius)) != compared {
                let depth_of = |number| ball.depth(&self.machine, wave.state(number));
                if let Some(rest) = frontier.clone().filter_map(depth_of).min() {
                    let distance = wave.radius() + rest;
                    return Ok(Found::Solved(Shortest::Meeting { wave, distance }));
                }
                if frontier.is_empty() || ball.is_complete() {
                    return Ok(Found::Unsolvable);
                }
            }
            can_deepen &= !matches!(*ball, Ball::Table(_)) && rounds.length <= MAX_DEPTH;
            let met = wave.radius() + radius;
            let grows_ball = growth <= self.spent.load(Relaxed) + frontier.len() as u64;
            let cost = self.machine.cost_of_hashing(if grows_ball {
                growth
            } else {
                frontier.len() as u64
            });
            let is_time_to_deepen =
                can_deepen && (!can_meet || self.prefers_rounds(&ball, &wave, cost, &rounds));
            drop(ball);
            let ruled_out = met.max(rounds.length.saturating_sub(1));
            if ruled_out >= limit {
                return Ok(Found::Nothing);
            }
            if met >= MAX_DEPTH {
                return Err(too_deep());
            }
            let undecided = || {
                self.resources
                    .exhausted(format!("search past depth {ruled_out}, where no solution lies,"))
            };
            if is_time_to_deepen {
                let deep = self.deep.get_or_init(|| Deep::new(&self.machine, &self.resources));
                match deep.deepen(&self.machine, &self.resources, start, &mut rounds) {
                    _ if self.resources.is_stopped() => return Err(undecided()),
                    Ok(Deepened::Solved(steps)) => {
                        return Ok(Found::Solved(Shortest::Steps(steps)));
                    }
                    Ok(Deepened::Unsolvable) => return Ok(Found::Unsolvable),
                    Ok(Deepened::NotYet) => {}
                    Err(OutOfRoom) => can_deepen = false,
                }
            } else if !can_meet || self.resources.is_stopped() {
                return Err(undecided());
            } else if turn.is_none() && wave.len() > LARGE_SEARCH {
                turn = Some(self.resources.large_search.lock().expect(NO_PANIC));
            } else {
                let grown = if grows_ball {
                    self.grow_ball(radius, u64::MAX).or_else(|_| self.grow_wave(&mut wave))
                } else {
                    self.grow_wave(&mut wave).or_else(|_| self.grow_ball(radius, u64::MAX))
                };
                can_meet = grown.is_ok();
                self.deep.get().inspect(|deep| deep.charge(cost));
            }
        }
    }

    /// Whether the next round of IDA* should come before the next layer, which has this `cost`.
    fn prefers_rounds(&self, ball: &Ball, wave: &Wave, cost: u64, rounds: &Deepening) -> bool {
        if self.storage == Storage::Patterns {
            return rounds.spent < WORTH_PATTERNS;
        }
        if self.deep.get().is_none() && cost < WORTH_PATTERNS
            || cost.saturating_mul(LEAST_SHARE) < rounds.spent
        {
            return false;
        }
        let ratio = |size: &dyn Fn(u32) -> u64, last: u32| {
            size(last) as f64 / size(last.saturating_sub(1)) as f64
        };
        let of_ball = ratio(&|depth| ball.layer_size(depth), ball.radius());
        let of_wave = ratio(&|depth| wave.layer(depth).len() as u64, wave.radius());
        // To get as deep as that round, the two sides must share the layers that are missing.
        let missing = f64::from(rounds.length.saturating_sub(wave.radius() + ball.radius()));
        let sides = ball.layer_size(ball.radius()) as f64 * wave.layer(wave.radius()).len() as f64;
        let widest = (sides * of_ball.max(of_wave).max(1.0).powf(missing - 1.0)).sqrt();
        let meeting = cost.max(self.machine.cost_of_hashing(widest as u64));
        // Its work also pays for better tables, which make later rounds cheaper.
        rounds.cost() / 4 <= meeting
    }

    /// A test of whether a state, reached from the start in so many moves, lies on a shortest path.
    pub fn shortest_paths<'a>(
        &'a self,
        wave: &'a Wave,
        distance: u32,
    ) -> impl Fn(&[u8], u32) -> bool + 'a {
        let ball = self.ball();
        let in_ball = move |state: &[u8], taken: u32| {
            ball.depth(&self.machine, state) == Some(distance - taken)
        };
        let touches = |&number: &usize| in_ball(wave.state(number), wave.radius());
        let mut layer: Vec<usize> = wave.layer(wave.radius()).filter(touches).collect();
        let mut on_path = FxHashSet::default();
        for depth in (0..wave.radius()).rev() {
            let states = layer.iter().map(|&number| wave.state(number));
            let before = states.flat_map(|state| {
                self.machine.backward.iter().filter_map(|step| step.apply(state))
            });
            layer = before
                .filter_map(|state| wave.number(&state))
                .filter(|number| wave.layer(depth).contains(number) && on_path.insert(*number))
                .collect();
        }
        move |state, taken| {
            if taken >= wave.radius() {
                return in_ball(state, taken);
            }
            let is_marked =
                |number| wave.layer(taken).contains(&number) && on_path.contains(&number);
            wave.number(state).is_some_and(is_marked)
        }
    }

    fn lock(&self) -> &RwLock<Ball> {
        let start = || RwLock::new(Ball::new(&self.machine, self.storage, &self.resources));
        self.ball.get_or_init(start)
    }

    /// Does nothing if another thread has grown it past `radius` meanwhile.
    fn grow_ball(&self, radius: u32, most: u64) -> Result<(), OutOfRoom> {
        let mut ball = self.lock().write().expect(NO_PANIC);
        if ball.radius() == radius {
            ball.grow(&self.machine, most, &self.resources)?;
            self.spent.store(0, Relaxed);
        }
        Ok(())
    }

    fn grow_wave(&self, wave: &mut Wave) -> Result<(), OutOfRoom> {
        let frontier = wave.layer(wave.radius()).len() as u64;
        self.spent.fetch_add(frontier, Relaxed);
        let progress = Progress::Searching {
            depth: wave.radius() + 1,
            positions: wave.len() as u64,
            at_most: None,
        };
        let grow = || wave.grow(&self.machine.forward, u64::MAX);
        self.resources.reporting(self.machine.cost_of_hashing(frontier), progress, grow)
    }
}

pub(super) fn too_deep() -> Undecided {
    Undecided::new(format!("searches stop at a depth of {MAX_DEPTH} moves"))
}
