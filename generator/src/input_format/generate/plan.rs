//! What kind of input to make, and which kinds are worth making for a format.

use super::shapes::{Of, SHAPES, Shape};
use crate::input_format::needs::MOST_VALUES;
use crate::input_format::state::State;
use crate::input_format::syntax::{Id, InputFormat, Interval, Kind, Variable};
use crate::random::Random;

/// What kind of input to make. With the format, it fixes the bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Plan {
    pub seed: u64,
    /// The cap on counts and lengths, as far as their lower bounds allow.
    pub size: u64,
    /// Whether they are at that cap, and not anywhere below it.
    pub is_full: bool,
    /// Whether, even so, some fall short by chance, so that no two are always equal.
    pub is_uneven: bool,
    /// The cap on a count of test cases, if it is not `size`.
    pub cases: Option<u64>,
    /// How far a value may be from the simplest one in its range.
    pub magnitude: u128,
    /// Without one, each array and each graph gets a shape by chance.
    pub shape: Option<Shape>,
    pub pin: Option<Pin>,
}

impl Plan {
    /// At this size, with values from their whole ranges.
    pub fn full(seed: u64, size: u64, shape: Option<Shape>) -> Self {
        Self {
            seed,
            size,
            is_full: true,
            is_uneven: false,
            cases: None,
            magnitude: u128::MAX,
            shape,
            pin: None,
        }
    }

    /// Up to this size, with values so narrow that ties are common.
    pub fn small(seed: u64, size: u64) -> Self {
        let magnitude = *Random::stream(seed, 1).pick(&[1, 2, 2, 3, 3, 5, 5, 10, 10, 30, 100]);
        Self {
            seed,
            size,
            is_full: false,
            is_uneven: false,
            cases: Some(size.min(3)),
            magnitude,
            shape: None,
            pin: None,
        }
    }
}

/// One name that is held at a place in its range, whatever the size and the shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pin {
    pub(in crate::input_format) id: Id,
    pub(in crate::input_format) end: End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::input_format) enum End {
    Low,
    High,
    /// Near the root of the upper bound, where a graph is dense and blocks are as many as long.
    Root,
    /// Where a pattern fits into a text most often.
    Half,
    /// A short pattern, or a few vertices with many edges.
    Few,
}

impl Pin {
    pub(super) fn value(self, (low, high): Interval) -> i128 {
        match self.end {
            End::Low => low,
            End::High => high,
            End::Half => (high / 2).max(low),
            End::Few => 3.clamp(low, high),
            End::Root => (high.max(0).isqrt() * 3 / 2).clamp(low, high),
        }
    }
}

impl InputFormat {
    /// The shapes that make a difference to this format.
    pub fn shapes(&self) -> Vec<Shape> {
        let values = || {
            self.variables.iter().filter(|variable| {
                !variable.is_size() && !matches!(variable.kind, Kind::Hidden | Kind::Index)
            })
        };
        let graphs = || self.repeats.iter().filter_map(|repeat| repeat.graph.as_ref());
        let many = || {
            self.variables.iter().enumerate().filter(|&(id, variable)| {
                let is_repeated = variable.length.is_some()
                    || self.repeats.iter().any(|repeat| repeat.inner.contains(&id));
                is_repeated
                    && !self.is_edge_end(id)
                    && values().any(|value| std::ptr::eq(value, variable))
            })
        };
        let fits = |shape: &Shape| match (shape, shape.of()) {
            (Shape::Random | Shape::Max | Shape::Min, _) => true,
            (Shape::Negative, _) => values().any(|value| value.uses.widest.0 < 0),
            (Shape::Bounds | Shape::Large | Shape::Spread | Shape::PowersOfTwo, _) => {
                values().any(|value| value.choices.is_empty() && !value.uses.is_index)
            }
            (Shape::AntiHash, _) => many().any(|(_, value)| value.uses.widest.1 > 10_000_000),
            (Shape::Components, _) => {
                graphs().any(|graph| !graph.connected && graph.reachable.is_none())
            }
            (_, Of::Values) => many().next().is_some(),
            (_, Of::Numbers) => many().any(|(_, value)| value.choices.is_empty()),
            (_, Of::Indices) => {
                many().filter(|(_, value)| value.uses.is_index && value.length.is_none()).count()
                    > 1
            }
            (_, Of::Words) => values().any(|value| value.is_word() && value.choices.len() > 1),
            (_, Of::Trees) => graphs().next().is_some(),
            (_, Of::Graphs) => graphs().any(|graph| !graph.is_tree),
            (_, Of::Cases) => self.variables.iter().any(|variable| variable.uses.counts_cases),
        };
        SHAPES.iter().map(|shape| shape.0).filter(fits).collect()
    }

    /// The size from which on a cap changes nothing.
    pub fn largest_size(&self) -> u64 {
        let counts = self.variables.iter().flat_map(|variable| &variable.uses.counts);
        counts
            .map(|count| State::new(self).estimate_before(count, 0).1)
            .fold(1, i128::max)
            .min(MOST_VALUES) as u64
    }

    /// The same for a magnitude.
    pub fn largest_magnitude(&self) -> u128 {
        let numbers = self.variables.iter().filter(|variable| {
            !variable.is_size()
                && variable.choices.is_empty()
                && matches!(variable.kind, Kind::Number { .. })
        });
        numbers
            .map(|variable| {
                variable.uses.widest.0.unsigned_abs().max(variable.uses.widest.1.unsigned_abs())
            })
            .fold(1, u128::max)
    }

    /// Names and plans for judge data, the most valuable first.
    pub fn planned_tests(&self, seed: u64) -> Vec<(String, Plan)> {
        const SMALL: u64 = 9;
        let (largest, shapes) = (self.largest_size(), self.shapes());
        let full = |shape| Plan::full(0, largest, Some(shape));
        let sizes: Vec<_> = self
            .parameters()
            .filter(|&id| self.variables[id].is_size() && !self.variables[id].uses.counts_cases)
            .collect();
        // Cases cost nothing, and each is another chance to go wrong.
        let small = |size, magnitude, shape| Plan {
            cases: shapes.contains(&Shape::ManyCases).then_some(200),
            is_uneven: sizes.len() > 1,
            magnitude,
            ..Plan::full(0, size, shape)
        };
        let mixed = |size, magnitude| small(size, magnitude, None);
        let named = |name: &str, plan| (name.to_owned(), plan);
        let at_full_size = shapes
            .iter()
            .filter(|_| largest > SMALL)
            .map(|&shape| (format!("full-{}", shape.name()), full(shape)));
        let at_small_size = shapes.iter().map(|&shape| {
            let is_about_size = matches!(
                shape,
                Shape::Max
                    | Shape::Min
                    | Shape::Large
                    | Shape::Bounds
                    | Shape::Spread
                    | Shape::AntiHash
                    | Shape::PowersOfTwo
            );
            let plan = small(SMALL, if is_about_size { u128::MAX } else { 9 }, Some(shape));
            (format!("small-{}", shape.name()), plan)
        });
        let random = [
            (SMALL, 3),
            (40, 10),
            (4, 2),
            (1000, 100),
            (SMALL, u128::MAX),
            (20, 2),
            (200, u128::MAX),
            (3, 5),
            (100, 5),
            (6, 10),
            (5000, 1000),
            (15, 20),
        ];
        let random = random.map(|(size, magnitude)| named("mixed", mixed(size, magnitude)));
        let least = |size, shape| Plan::full(0, size, Some(shape));
        let smallest =
            [named("smallest", least(0, Shape::Min)), named("smallest-max", least(0, Shape::Max))];
        let pinned = self.parameters().flat_map(|id| {
            let variable = &self.variables[id];
            let has_middle = variable.uses.widest.1 > 1000 && !variable.uses.counts_cases;
            let ends = [End::High, End::Low].into_iter().chain(has_middle.then_some(End::Root));
            ends.map(move |end| Pin { id, end })
        });
        // With one size alone, its ends are the smallest and the full inputs.
        let is_alone = matches!(self.parameters().collect::<Vec<_>>()[..], [id] if self.variables[id].is_size());
        let pinned =
            pinned.filter(|pin| !(is_alone || pin.end == End::High && self.is_free_size(pin.id)));
        let pinned =
            pinned.map(|pin| (self.name_of(pin), Plan { pin: Some(pin), ..full(Shape::Random) }));
        let last_word = sizes
            .iter()
            .skip(1)
            .rfind(|&&id| self.variables.get(id + 1).is_some_and(Variable::is_word));
        let halved = last_word.into_iter().flat_map(|&id| {
            [Shape::Equal, Shape::Periodic, Shape::MostlyEqual].map(|shape| {
                (
                    format!("half-{}", shape.name()),
                    Plan { pin: Some(Pin { id, end: End::Half }), ..full(shape) },
                )
            })
        });
        let few = sizes.iter().filter(|_| sizes.len() > 1).flat_map(|&id| {
            [1, 2].map(|magnitude| {
                let pin = Pin { id, end: End::Few };
                (
                    self.name_of(pin),
                    Plan {
                        pin: Some(pin),
                        is_uneven: false,
                        ..small(100, magnitude, Some(Shape::Random))
                    },
                )
            })
        });
        let bounds: Vec<_> = smallest
            .into_iter()
            .chain(pinned)
            .chain(halved)
            .chain([
                named("size-1", least(1, Shape::Random)),
                named("size-2", least(2, Shape::Random)),
            ])
            .collect();
        let mut kinds = [
            at_full_size.collect(),
            random.into_iter().chain(few).collect(),
            bounds,
            at_small_size.collect(),
        ]
        .map(Vec::into_iter);
        let mut all = Vec::new();
        while kinds.iter().any(|kind| kind.len() > 0) {
            all.extend(kinds.iter_mut().filter_map(Iterator::next));
        }
        for ((_, plan), number) in all.iter_mut().zip(0..) {
            plan.seed = Random::stream(seed, number).next_u64();
        }
        all
    }

    /// One of an endless mix, mostly tiny, for a hunt in which nothing depends on timing.
    pub fn plan_of_round(&self, seed: u64, round: u64) -> Plan {
        let (mut random, largest) = (Random::stream(!seed, round), self.largest_size());
        let (seed, shape) =
            (random.next_u64(), Some(*random.pick(&self.shapes())).filter(|_| random.one_in(2)));
        let (small, wide) = (
            Plan::small(seed, 2 + random.below(8)),
            *random.pick(&[u128::MAX, u128::MAX, 1 << 31, 1 << 16, 1000]),
        );
        let magnitude = if random.one_in(2) { wide } else { small.magnitude };
        match round % 60 {
            59 => Plan {
                magnitude,
                cases: shape.is_none().then_some(largest),
                ..Plan::full(seed, largest, shape)
            },
            29 => Plan {
                magnitude,
                cases: Some(2),
                ..Plan::full(seed, 1000 << random.below(4), shape)
            },
            turn if turn % 6 == 3 => Plan {
                magnitude,
                is_uneven: true,
                cases: Some(10),
                ..Plan::full(seed, 10 << random.below(5), shape)
            },
            turn if turn % 6 == 1 => Plan { magnitude: wide, shape, cases: Some(30), ..small },
            _ => Plan { cases: Some(30), ..small },
        }
    }

    /// The numbers that an input, or one of its cases, has one of.
    fn parameters(&self) -> impl Iterator<Item = Id> {
        let is_of_cases = |inner: std::ops::Range<Id>| {
            self.variables[inner]
                .iter()
                .any(|variable| variable.is_size() && variable.kind != Kind::Hidden)
        };
        (0..self.variables.len()).filter(move |&id| {
            let variable = &self.variables[id];
            let mut around = self.repeats.iter().filter(|repeat| repeat.inner.contains(&id));
            variable.has_range()
                && variable.length.is_none()
                && around.all(|repeat| is_of_cases(repeat.inner.clone()))
        })
    }

    /// Whether it is at its upper bound in an input of full size anyway.
    fn is_free_size(&self, id: Id) -> bool {
        self.variables[id].is_size()
            && self.variables[id].uses.budgets.is_empty()
            && !self.variables[id].uses.counts_cases
    }

    /// Such as `k-max`.
    pub(in crate::input_format) fn name_of(&self, Pin { id, end }: Pin) -> String {
        let name = self.variables[id]
            .name
            .trim_start_matches("the ")
            .replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
        format!("{name}-{}", ["min", "max", "root", "half", "few"][end as usize])
    }
}
