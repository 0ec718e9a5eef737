//! A stabiliser chain: a group of permutations of any size, held in a few small tables.

use super::rules::ANY;

/// For each point, the point whose value it takes.
pub type Permutation = Vec<u16>;

/// `second`, applied to what `first` has arranged.
pub(super) fn compose<Value: Copy>(first: &[Value], second: &[u16]) -> Vec<Value> {
    second.iter().map(|&point| first[usize::from(point)]).collect()
}

pub(super) fn invert(permutation: &[u16]) -> Permutation {
    let mut inverse = vec![0; permutation.len()];
    for (point, &source) in permutation.iter().enumerate() {
        inverse[usize::from(source)] = point as u16;
    }
    inverse
}

/// Every member of the group is one choice from each level, applied in turn.
#[derive(Debug)]
pub struct Chain {
    pub levels: Vec<Level>,
    /// For each point, the least point that the group can bring there.
    pub orbits: Vec<u16>,
}

#[derive(Debug)]
pub struct Level {
    pub choices: Vec<Permutation>,
    /// The points that no later level moves.
    pub settled: Vec<u16>,
}

impl Chain {
    /// How many choices `can_arrange` may try before it gives up.
    pub const MOST_TRIES: u32 = 200_000;

    /// `None` if it is too large to build. The points come in blocks of `block`, and a member that
    /// fixes the first of a block must fix it all.
    pub(super) fn new(points: usize, block: usize, generators: &[Permutation]) -> Option<Self> {
        let identity: Permutation = (0..points as u16).collect();
        let mut builder = Builder::new(&identity, block);
        for generator in generators {
            builder.add(0, generator.clone())?;
        }
        let moving = builder.cosets.into_iter().map(|cosets| {
            cosets.into_iter().flatten().map(|(choice, _)| choice).collect::<Vec<_>>()
        });
        let choices = std::iter::once(vec![identity.clone()])
            .chain(moving.filter(|choices| choices.len() > 1));
        let settled = Vec::new();
        let mut levels: Vec<Level> =
            choices.map(|choices| Level { choices, settled: settled.clone() }).collect();
        for &point in &identity {
            let moves = |level: &Level| {
                level.choices.iter().any(|choice| choice[usize::from(point)] != point)
            };
            let last = levels.iter().rposition(moves).unwrap_or(0);
            levels[last].settled.push(point);
        }
        let orbits = orbits(identity, generators);
        Some(Self { levels, orbits })
    }

    /// Whether a member of the group makes `values` fit `pattern`; `None` once `tries_left` is spent.
    pub(super) fn can_arrange(
        &self,
        values: &[u8],
        pattern: &[u8],
        tries_left: &mut u32,
    ) -> Option<bool> {
        let kinds = values.iter().max().map_or(0, |&most| usize::from(most) + 1);
        let mut search = Search {
            chain: self,
            pattern,
            kinds,
            spare: vec![0; values.len() * kinds],
            tries_left,
        };
        for (point, &value) in values.iter().enumerate() {
            *search.spare(point, value) += 1;
        }
        for (point, &wanted) in pattern.iter().enumerate().filter(|&(_, &wanted)| wanted != ANY) {
            if usize::from(wanted) >= kinds || *search.spare(point, wanted) == 0 {
                return Some(false);
            }
            *search.spare(point, wanted) -= 1;
        }
        search.descend(&self.levels, values)
    }
}

fn orbits(mut least: Vec<u16>, generators: &[Permutation]) -> Vec<u16> {
    loop {
        let before = least.clone();
        for generator in generators {
            for (point, &source) in generator.iter().enumerate() {
                least[point] = least[point].min(least[usize::from(source)]);
            }
        }
        if least == before {
            return least;
        }
    }
}

/// Backtracking through the levels. With pieces that all differ it never has to turn back far.
struct Search<'a> {
    chain: &'a Chain,
    pattern: &'a [u8],
    kinds: usize,
    /// By orbit and value: how many the pattern does not need, and its open points may take.
    spare: Vec<i32>,
    tries_left: &'a mut u32,
}

impl Search<'_> {
    fn spare(&mut self, point: usize, value: u8) -> &mut i32 {
        &mut self.spare[usize::from(self.chain.orbits[point]) * self.kinds + usize::from(value)]
    }

    fn descend(&mut self, levels: &[Level], values: &[u8]) -> Option<bool> {
        let Some((level, deeper)) = levels.split_first() else {
            return Some(true);
        };
        for choice in &level.choices {
            *self.tries_left = self.tries_left.checked_sub(1)?;
            let settled = level.settled.iter().map(|&point| usize::from(point));
            let settled = settled.map(|point| (point, values[usize::from(choice[point])]));
            let pattern = self.pattern;
            if !settled.clone().all(|(point, value)| [ANY, value].contains(&pattern[point])) {
                continue;
            }
            let open = settled.filter(|&(point, _)| pattern[point] == ANY);
            open.clone().for_each(|(point, value)| *self.spare(point, value) -= 1);
            let is_affordable = open.clone().all(|(point, value)| *self.spare(point, value) >= 0);
            if is_affordable && self.descend(deeper, &compose(values, choice))? {
                return Some(true);
            }
            open.for_each(|(point, value)| *self.spare(point, value) += 1);
        }
        Some(false)
    }
}

/// The Schreier–Sims method, with the first point of each block in the base: level `k` fixes the
/// blocks before `k`.
struct Builder {
    generators: Vec<Vec<Permutation>>,
    /// By level and point: a member that brings that point to the level's, and its inverse.
    cosets: Vec<Vec<Option<(Permutation, Permutation)>>>,
    block: usize,
    work_left: usize,
    /// In points of the members that are kept.
    room_left: usize,
}

impl Builder {
    fn new(identity: &Permutation, block: usize) -> Self {
        const MOST_WORK: usize = 300_000_000;
        const MOST_ROOM: usize = 1 << 23;
        let levels = identity.len() / block;
        let mut cosets = vec![vec![None; identity.len()]; levels];
        for (level, cosets) in cosets.iter_mut().enumerate() {
            cosets[level * block] = Some((identity.clone(), identity.clone()));
        }
        let generators = vec![Vec::new(); levels];
        Self { generators, cosets, block, work_left: MOST_WORK, room_left: MOST_ROOM }
    }

    fn add(&mut self, level: usize, generator: Permutation) -> Option<()> {
        if self.contains(level, generator.clone())? {
            return Some(());
        }
        let known = self.cosets[level].iter().flatten();
        let mut waiting: Vec<_> = known.map(|(choice, _)| compose(&generator, choice)).collect();
        self.generators[level].push(generator);
        while let Some(member) = waiting.pop() {
            self.work_left = self.work_left.checked_sub(member.len())?;
            let point = usize::from(member[level * self.block]);
            if let Some((_, inverse)) = &self.cosets[level][point] {
                self.add(level + 1, compose(inverse, &member))?;
            } else {
                waiting.extend(
                    self.generators[level].iter().map(|generator| compose(generator, &member)),
                );
                self.room_left = self.room_left.checked_sub(member.len())?;
                let inverse = invert(&member);
                self.cosets[level][point] = Some((member, inverse));
            }
        }
        Some(())
    }

    fn contains(&mut self, from_level: usize, mut member: Permutation) -> Option<bool> {
        for level in from_level..self.cosets.len() {
            let base = level * self.block;
            let point = usize::from(member[base]);
            if point == base {
                continue;
            }
            let Some((_, inverse)) = &self.cosets[level][point] else {
                return Some(false);
            };
            self.work_left = self.work_left.checked_sub(member.len())?;
            for source in &mut member[base..] {
                *source = inverse[usize::from(*source)];
            }
        }
        Some(true)
    }
}
