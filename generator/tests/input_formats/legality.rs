//! Whatever is generated or shrunk is legal, by validators that are written by hand and share no code with the reader.

use std::collections::HashSet;
use std::sync::Arc;

use scramble_generator::input_format::{Plan, Progress, Shape};
use scramble_generator::random::Random;

use crate::format;

struct Lines<'a>(std::str::SplitInclusive<'a, char>);

impl<'a> Lines<'a> {
    fn text(&mut self) -> Option<&'a str> {
        self.0.next()?.strip_suffix('\n')
    }

    fn numbers(&mut self) -> Option<Vec<i128>> {
        let line = self.text()?;
        let numbers: Vec<i128> =
            line.split_whitespace().map(|token| token.parse().ok()).collect::<Option<_>>()?;
        (numbers.iter().map(i128::to_string).collect::<Vec<_>>().join(" ") == line)
            .then_some(numbers)
    }

    fn row<const N: usize>(&mut self) -> Option<[i128; N]> {
        self.numbers()?.try_into().ok()
    }

    fn array(&mut self, length: i128, low: i128, high: i128) -> Option<Vec<i128>> {
        self.numbers().filter(|all| {
            all.len() as i128 == length && all.iter().all(|value| (low..=high).contains(value))
        })
    }

    /// With their weights, if `N` is 3.
    fn edges<const N: usize>(
        &mut self,
        count: i128,
        low: i128,
        high: i128,
    ) -> Option<Vec<[i128; N]>> {
        (0..count)
            .map(|_| {
                self.row::<N>()
                    .filter(|edge| edge[..2].iter().all(|end| (low..=high).contains(end)))
            })
            .collect()
    }
}

fn must(condition: bool) -> Option<()> {
    condition.then_some(())
}

fn reached<const N: usize>(edges: &[[i128; N]], from: i128, is_directed: bool) -> HashSet<i128> {
    let mut seen = HashSet::from([from]);
    loop {
        let before = seen.len();
        for edge in edges {
            if seen.contains(&edge[0]) || !is_directed && seen.contains(&edge[1]) {
                seen.extend(&edge[..2]);
            }
        }
        if seen.len() == before {
            return seen;
        }
    }
}

fn all_differ<Item: std::hash::Hash + Eq>(mut items: impl Iterator<Item = Item>) -> bool {
    let mut seen = HashSet::new();
    items.all(|item| seen.insert(item))
}

type Validator = fn(&mut Lines) -> Option<()>;

const CASES: [(&str, Validator); 14] = [
    ("t: 1..50; repeat t { n: 1..80, k: 0..n; a[n]: -1e18..1e18 }; sum n <= 100", |input| {
        let ([t], mut sum) = (input.row()?, 0);
        for _ in 0..t {
            let [n, k] = input.row()?;
            sum += n;
            must((1..=80).contains(&n) && (0..=n).contains(&k))?;
            input.array(n, -10_i128.pow(18), 10_i128.pow(18))?;
        }
        must((1..=50).contains(&t) && sum <= 100)
    }),
    ("n: 0..60, k: 1..40; a[n]: 1..k sorted distinct; b[n]: -1 | 1", |input| {
        let [n, k] = input.row()?;
        must(
            n <= 60
                && (1..=40).contains(&k)
                && input.array(n, 1, k)?.is_sorted_by(|one, next| one < next),
        )?;
        must(!input.array(n, -1, 1)?.contains(&0))
    }),
    (
        "n: 1..60; p[n]: permutation; where p[i] != i for i in 1..n; up[i in 2..n]: 1..i-1",
        |input| {
            let [n] = input.row()?;
            let p = input.array(n, 1, n)?;
            must(
                (1..=60).contains(&n)
                    && all_differ(p.iter())
                    && (1..).zip(p).all(|(place, value)| place != value),
            )?;
            must((2..).zip(input.array(n - 1, 1, n)?).all(|(place, parent)| parent < place))
        },
    ),
    (
        "n q: 1..50; repeat q { either { 1, i: 1..n, x: 0..9 } or { 2, l r: 1..n; where l < r } }",
        |input| {
            let [n, q] = input.row()?;
            for _ in 0..q {
                let [kind, a, b] = input.row()?;
                must(
                    (1..=n).contains(&a)
                        && (kind == 1 && (0..=9).contains(&b) || kind == 2 && a < b && b <= n),
                )?;
            }
            must((1..=50).contains(&n) && (1..=50).contains(&q))
        },
    ),
    ("n: 1..70; tree n from 0, w: 1..9; where u < v", |input| {
        let [n] = input.row()?;
        let edges = input.edges::<3>(n - 1, 0, n - 1)?;
        must(
            n <= 70
                && reached(&edges, 0, false).len() as i128 == n
                && edges.iter().all(|[u, v, w]| u < v && (1..=9).contains(w)),
        )
    }),
    ("n: 2..30, m: 0..200; graph n m simple connected; s t: 1..n; where s != t", |input| {
        let [n, m] = input.row()?;
        let (edges, [s, t]) = (input.edges::<2>(m, 1, n)?, input.edges(1, 1, n)?[0]);
        must(
            all_differ(edges.iter().map(|[u, v]| (u.min(v), u.max(v))))
                && edges.iter().all(|[u, v]| u != v),
        )?;
        must(
            (2..=30).contains(&n)
                && m <= 200
                && s != t
                && reached(&edges, 1, false).len() as i128 == n,
        )
    }),
    ("n: 1..25, m: 0..60, r: 1..n; graph n m directed acyclic reachable r", |input| {
        let [n, m, r] = input.row()?;
        let edges = input.edges::<2>(m, 1, n)?;
        must(
            n <= 25
                && (0..=60).contains(&m)
                && (1..=n).contains(&r)
                && reached(&edges, r, true).len() as i128 == n,
        )?;
        must(edges.iter().all(|&[u, v]| !reached(&edges, v, true).contains(&u)))
    }),
    (
        "h w: 1..20; where h*w <= 90; repeat h { row[w]: \".#SE\" }; count \"S\" in row == 1; count \"E\" in row >= 2",
        |input| {
            let [h, w] = input.row()?;
            let rows = (0..h)
                .map(|_| input.text().filter(|row| row.len() as i128 == w))
                .collect::<Option<String>>()?;
            must(
                h.max(w) <= 20
                    && h * w <= 90
                    && rows.chars().all(|cell| ".#SE".contains(cell))
                    && rows.matches('S').count() == 1
                    && rows.matches('E').count() >= 2,
            )
        },
    ),
    ("repeat 1..40 { a b: 0..6; distinct a, b; sorted a } until \"0 0\"", |input| {
        let mut rows = vec![input.array(2, 0, 6)?];
        while *rows.last()? != [0, 0] {
            rows.push(input.array(2, 0, 6)?);
        }
        rows.pop();
        must(
            (1..=40).contains(&rows.len())
                && all_differ(rows.iter())
                && rows.is_sorted_by_key(|row| row[0]),
        )
    }),
    ("n: 1..40; repeat n { s[1..30]: \"a-c\"; distinct s }; sum len(s) <= 70", |input| {
        let [n] = input.row()?;
        let words = (0..n).map(|_| input.text()).collect::<Option<Vec<_>>>()?;
        must(words.iter().all(|word| {
            (1..=30).contains(&word.len()) && word.chars().all(|letter| "abc".contains(letter))
        }))?;
        must((1..=40).contains(&n) && all_differ(words.iter()) && words.concat().len() <= 70)
    }),
    (
        "n: 1..50, s: 1..1e9; a[n]: 1..1e9; sum a == s; b[n]: 1..1e9; where b[i] >= a[i] for i in 1..n",
        |input| {
            let [n, s] = input.row()?;
            let (a, b) = (input.array(n, 1, s)?, input.array(n, 1, 1_000_000_000)?);
            must(
                (1..=50).contains(&n)
                    && s <= 1_000_000_000
                    && a.iter().sum::<i128>() == s
                    && a.iter().zip(&b).all(|(a, b)| a <= b),
            )
        },
    ),
    (
        "k: 0..5; a[2^k]: 0..1e30; where a % 3 != 0; n: 1..1e18; where n % 2 == 0 and n != 4",
        |input| {
            let [k] = input.row().filter(|[k]| (0..=5).contains(k))?;
            must(input.array(1 << k, 0, 10_i128.pow(30))?.iter().all(|value| value % 3 != 0))?;
            must(input.array(1, 1, 10_i128.pow(18)).is_some_and(|n| n[0] % 2 == 0 && n[0] != 4))
        },
    ),
    ("n: 1..20; repeat n { k: 0..n, to[k]: 1..n distinct }; sum k <= 30", |input| {
        let [n] = input.row()?;
        let rows = (0..n)
            .map(|_| input.numbers().filter(|row| !row.is_empty()))
            .collect::<Option<Vec<_>>>()?;
        must(rows.iter().all(|row| {
            row[0] == row.len() as i128 - 1
                && all_differ(row[1..].iter())
                && row[1..].iter().all(|to| (1..=n).contains(to))
        }))?;
        must((1..=20).contains(&n) && rows.iter().map(|row| row[0]).sum::<i128>() <= 30)
    }),
    ("n: 1..40, m: 0..40; graph n m acyclic; x: real -1..2.5 digits 2; blank", |input| {
        let [n, m] = input.row()?;
        let (edges, x) = (input.edges::<2>(m, 1, n)?, input.text()?);
        must((0..edges.len()).all(|edge| {
            !reached(&edges[..edge], edges[edge][0], false).contains(&edges[edge][1])
        }))?;
        let value: f64 = x.parse().ok()?;
        let is_plain = (0..=2).any(|digits| format!("{:.digits$}", value + 0.0) == x);
        must(
            (1..=40).contains(&n)
                && m >= 0
                && (-1.0..=2.5).contains(&value)
                && is_plain
                && input.text()?.is_empty(),
        )
    }),
];

fn is_legal(validator: Validator, text: &[u8]) -> bool {
    let mut lines = Lines(str::from_utf8(text).unwrap().split_inclusive('\n'));
    validator(&mut lines).is_some() && lines.0.next().is_none()
}

fn plans(shapes: Vec<Shape>) -> impl Iterator<Item = Plan> {
    let named = shapes
        .into_iter()
        .flat_map(|shape| [1, 7, u64::MAX].map(|size| Plan::full(size, size, Some(shape))));
    named.chain(
        (0..60).flat_map(|seed| [Plan::small(seed, seed % 9), Plan::full(seed, 3 * seed, None)]),
    )
}

#[test]
fn all_that_is_generated_is_legal_and_varied() {
    for (text, validator) in CASES {
        let (format, mut different) = (format(text), HashSet::new());
        for plan in plans(format.shapes()) {
            let input =
                format.generate(plan).unwrap_or_else(|error| panic!("{error}\n{plan:?}")).text;
            assert!(is_legal(validator, &input), "{text}\n{plan:?}\n{}", input.escape_ascii());
            assert_eq!(format.validate(&input), Ok(()));
            assert_eq!(format.generate(plan).unwrap().text, input);
            different.insert(input);
        }
        assert!(different.len() > 80, "{text}: {}", different.len());
    }
}

#[test]
fn all_that_is_shrunk_is_legal_and_shrinking_ends_small() {
    for (text, validator) in CASES {
        let (format, mut random) = (Arc::new(format(text)), Random::new(1));
        for seed in 0..12 {
            let (mut input, mut progress) = (
                format.generate(Plan::full(seed, 4 + seed, None)).unwrap().text,
                Progress::default(),
            );
            // A few steps by chance, and then always the first.
            for step in 0.. {
                let simpler: Vec<_> =
                    format.simpler(&input, progress).take(if step < 4 { 300 } else { 1 }).collect();
                for candidate in &simpler {
                    assert!(
                        is_legal(validator, &candidate.text),
                        "{text}\n{}",
                        candidate.text.escape_ascii()
                    );
                }
                if simpler.is_empty() {
                    break;
                }
                assert!(step < 2000, "{text} never ends");
                let chosen = random.pick(&simpler).clone();
                (input, progress) = (chosen.text, chosen.progress);
            }
            assert!(
                input.split(u8::is_ascii_whitespace).count() <= 14,
                "{text}\n{}",
                input.escape_ascii()
            );
        }
    }
}

#[test]
fn the_reader_agrees_with_the_validators_on_damaged_inputs() {
    let mut random = Random::new(2);
    for (text, validator) in CASES {
        let (format, mut legal) = (format(text), 0);
        for seed in 0..1500 {
            let mut input = format.generate(Plan::small(seed, 4)).unwrap().text;
            let (place, byte) = (random.index(input.len()), *random.pick(b"0011223459 \n-.Sa"));
            match random.index(4) {
                0 => drop(input.remove(place)),
                1 => input.insert(place, byte),
                _ => input[place] = byte,
            }
            let expected = is_legal(validator, &input);
            assert_eq!(
                format.validate(&input).is_ok(),
                expected,
                "{text}\n{}",
                input.escape_ascii()
            );
            legal += usize::from(expected);
        }
        assert!((20..1200).contains(&legal), "{text}: {legal}");
    }
}
