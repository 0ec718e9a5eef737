//! The named shapes of an input, each aimed at a kind of bug.

use std::str::FromStr;

use scramble_solver::text::{did_you_mean, quote};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Max,
    Random,
    Path,
    Sorted,
    Reversed,
    Equal,
    ManyCases,
    Star,
    WideRanges,
    Min,
    Large,
    FewDistinct,
    Periodic,
    ShuffledPath,
    Caterpillar,
    Broom,
    BinaryTree,
    OneCase,
    Bounds,
    Negative,
    MostlyEqual,
    Spread,
    OrganPipe,
    AntiHash,
    PowersOfTwo,
    Palindrome,
    Brackets,
    Fibonacci,
    ThueMorse,
    Abacaba,
    Grid,
    Diamonds,
    Hub,
    Cycle,
    Components,
}

/// What a shape is a shape of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Of {
    /// Numbers and letters alike.
    Values,
    Numbers,
    Indices,
    Words,
    /// Trees, and the spanning trees of graphs.
    Trees,
    Graphs,
    Cases,
}

/// Each with its name and its aim. A hunt tries them at full size in this order.
#[rustfmt::skip]
pub const SHAPES: [(Shape, &str, &str); 35] = [
    (Shape::Max, "max", "every value at its upper bound: overflow"),
    (Shape::Random, "random", "uniform values, and a random tree"),
    (Shape::Path, "path", "a path from vertex 1, in order: deep recursion"),
    (Shape::Sorted, "sorted", "ascending: plain search trees, quicksort"),
    (Shape::Reversed, "reversed", "descending"),
    (Shape::Equal, "equal", "all equal, or one letter: ties, naive matching"),
    (Shape::ManyCases, "many-cases", "the most cases, sharing the sum: clearing for each case"),
    (Shape::Star, "star", "one vertex joined to all: the square of a degree"),
    (Shape::WideRanges, "wide-ranges", "queries that span nearly everything: linear scans"),
    (Shape::Min, "min", "every value at its lower bound"),
    (Shape::Large, "large", "different values near the upper bound"),
    (Shape::FewDistinct, "few-distinct", "two or three different values"),
    (Shape::Periodic, "periodic", "a short period: borders"),
    (Shape::ShuffledPath, "shuffled-path", "a path with shuffled labels and edges: assuming parent < child"),
    (Shape::Caterpillar, "caterpillar", "a path with legs: depth times degree"),
    (Shape::Broom, "broom", "a path that ends in a star"),
    (Shape::BinaryTree, "binary-tree", "a full binary tree: small-to-large"),
    (Shape::OneCase, "one-case", "the whole sum spent on one case"),
    (Shape::Bounds, "bounds", "each bound, its neighbour, and 0"),
    (Shape::Negative, "negative", "all below zero: a best that starts at 0"),
    (Shape::MostlyEqual, "mostly-equal", "one value with a few others: open grids"),
    (Shape::Spread, "spread", "every order of magnitude"),
    (Shape::OrganPipe, "organ-pipe", "up and then down: a middle pivot"),
    (Shape::AntiHash, "anti-hash", "multiples of the primes in GCC's unordered_map"),
    (Shape::PowersOfTwo, "powers-of-two", "powers of two and their neighbours: shifts, logarithms"),
    (Shape::Palindrome, "palindrome", "the same from both ends"),
    (Shape::Brackets, "brackets", "the first two letters, balanced like brackets"),
    (Shape::Fibonacci, "fibonacci", "the Fibonacci word: borders"),
    (Shape::ThueMorse, "thue-morse", "the Thue-Morse word: hashes modulo 2^64"),
    (Shape::Abacaba, "abacaba", "abacabadabacaba…"),
    (Shape::Grid, "grid", "a long narrow grid: SPFA"),
    (Shape::Diamonds, "diamonds", "a chain of diamonds: a search without a visited set"),
    (Shape::Hub, "hub", "a vertex that is reached often and leads on to many: stale entries in Dijkstra"),
    (Shape::Cycle, "cycle", "one long cycle"),
    (Shape::Components, "components", "several components: assuming that it is connected"),
];

impl Shape {
    pub fn name(self) -> &'static str {
        SHAPES[self as usize].1
    }

    pub(super) fn of(self) -> Of {
        use Shape::*;
        match self {
            Max | Random | Sorted | Reversed | Equal | Min | FewDistinct | Periodic
            | MostlyEqual | Palindrome => Of::Values,
            Large | Bounds | Negative | Spread | OrganPipe | AntiHash | PowersOfTwo => Of::Numbers,
            WideRanges => Of::Indices,
            Brackets | Fibonacci | ThueMorse | Abacaba => Of::Words,
            Path | Star | ShuffledPath | Caterpillar | Broom | BinaryTree => Of::Trees,
            Grid | Diamonds | Hub | Cycle | Components => Of::Graphs,
            ManyCases | OneCase => Of::Cases,
        }
    }
}

impl FromStr for Shape {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        SHAPES.iter().find(|shape| shape.1 == name).map(|shape| shape.0).ok_or_else(|| {
            let near = did_you_mean(name, SHAPES.map(|shape| shape.1));
            format!(
                "an input format has no shape {}; {}",
                quote(name),
                near.as_deref().unwrap_or("`scramble list` shows them")
            )
        })
    }
}
