//! Each format has a validator and a bug, and the input must shrink to the least that shows the bug.

use std::collections::HashSet;

use scramble_generator::random::Random;
use scramble_generator::shrink::{Descent, Probe, minimise};

use super::*;

type Rows = Vec<Vec<i64>>;

/// Strict about whitespace, as validators are.
fn rows(text: &str) -> Option<Rows> {
    let row = |line: &str| line.split(' ').map(|word| word.parse().ok()).collect();
    text.strip_suffix('\n')?.split('\n').map(row).collect()
}

fn text(rows: &Rows) -> String {
    let line = |row: &Vec<i64>| row.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n";
    rows.iter().map(line).collect()
}

fn drawn(random: &mut Random, count: usize, most: u32) -> Vec<i64> {
    (0..count).map(|_| random.between(1, most).into()).collect()
}

/// `fails` gives `None` for an illegal input.
#[track_caller]
fn shrunk(input: &str, most_tries: usize, fails: impl Fn(&str) -> Option<bool>) -> String {
    assert_eq!(fails(input), Some(true));
    let start = (input.as_bytes().to_vec(), Place::Start, None);
    let tree = Descent::new(start, |(text, place, _)| {
        Box::new(edits(text, *place).map(|edit| (edit.text, edit.place, edit.guess)))
    });
    let mut tries = 0;
    let (least, ..) = minimise(tree, |(text, _, guess)| {
        tries += 1;
        let outcome = fails(str::from_utf8(text).unwrap());
        guess.iter().for_each(|guess| guess.record(outcome.is_some()));
        if outcome == Some(true) { Probe::Fails } else { Probe::Passes }
    });
    assert!(tries <= most_tries, "{tries} tries");
    String::from_utf8(least).unwrap()
}

#[test]
fn an_array_shrinks_to_the_least_overflow() {
    let input = text(&vec![vec![1000], drawn(&mut Random::new(1), 1000, 1_000_000_000)]);
    let least = shrunk(&input, 900, |text| {
        let [count, items] = &rows(text)?[..] else {
            return None;
        };
        let is_legal = *count == [items.len() as i64]
            && items.iter().all(|item| (1..=1_000_000_000).contains(item));
        is_legal.then(|| items.iter().sum::<i64>() > i32::MAX.into())
    });
    assert_eq!(rows(&least).unwrap()[1].iter().sum::<i64>(), 1 << 31, "{least}");
}

#[test]
fn parallel_arrays_lose_the_same_items_and_equal_numbers_fall_together() {
    let least = shrunk("5 9\n3 800 4 6 2\n7 800 5 1 9\n", 150, |text| {
        let [head, left, right] = &rows(text)?[..] else {
            return None;
        };
        let is_legal = head.len() == 2 && head[0] == left.len() as i64 && left.len() == right.len();
        is_legal.then(|| left.iter().zip(right).any(|(left, right)| left == right && *left > 9))
    });
    assert_eq!(least, "1 0\n10\n10\n");
}

#[test]
fn test_cases_of_different_lengths_are_deleted_whole() {
    let mut random = Random::new(2);
    let mut input = vec![vec![20]];
    for case in 0..20 {
        let edges = random.between(1, 9);
        input.push(vec![9, edges.into()]);
        input.extend((0..edges).map(|_| if case == 7 { vec![4, 4] } else { vec![2, 5] }));
    }
    let least = shrunk(&text(&input), 200, |text| {
        let mut rows = rows(text)?.into_iter();
        let [cases] = rows.next()?[..] else {
            return None;
        };
        let mut has_loop = false;
        for _ in 0..cases {
            let [vertices, edges] = rows.next()?[..] else {
                return None;
            };
            for _ in 0..edges {
                let [from, to] = rows.next()?[..] else {
                    return None;
                };
                (from.min(to) >= 1 && from.max(to) <= vertices).then_some(())?;
                has_loop |= from == to;
            }
        }
        rows.next().is_none().then_some(has_loop)
    });
    assert_eq!(least, "1\n1 1\n1 1\n");
}

#[test]
fn a_permutation_stays_one() {
    let mut items: Vec<i64> = (1..=40).collect();
    Random::new(3).shuffle(&mut items);
    let least = shrunk(&text(&vec![vec![40], items]), 150, |text| {
        let [count, items] = &rows(text)?[..] else {
            return None;
        };
        let is_legal =
            *count == [items.len() as i64] && (1..=count[0]).all(|label| items.contains(&label));
        is_legal.then(|| items.windows(3).any(|three| three[0] > three[1] && three[1] > three[2]))
    });
    assert_eq!(least, "3\n3 2 1\n");
}

#[test]
fn a_tree_stays_one() {
    let mut random = Random::new(4);
    let edges = (2..=30).map(|child| vec![random.between(1, child - 1).into(), child.into()]);
    let input: Rows = std::iter::once(vec![30]).chain(edges).collect();
    let least = shrunk(&text(&input), 400, |text| {
        let rows = rows(text)?;
        let (count, edges) = rows.split_first()?;
        let is_edge = |(edge, child): (&Vec<i64>, i64)| {
            edge.len() == 2 && edge[1] == child && (1..child).contains(&edge[0])
        };
        let is_legal = *count == [rows.len() as i64] && edges.iter().zip(2..).all(is_edge);
        let degree = |vertex| edges.iter().filter(|edge| edge.contains(&vertex)).count();
        is_legal.then(|| (1..=count[0]).any(|vertex| degree(vertex) > 2))
    });
    assert!(least.starts_with("4\n"), "{least}");
}

/// Whether the edges make a connected graph on `1..=count`, with no loop or double edge.
fn is_simple_and_connected(count: i64, edges: &[Vec<i64>]) -> bool {
    let pairs: HashSet<_> =
        edges.iter().map(|edge| (edge[0].min(edge[1]), edge[0].max(edge[1]))).collect();
    let mut reached = HashSet::from([1]);
    for &(low, high) in pairs.iter().cycle().take(pairs.len().pow(2)) {
        if reached.contains(&low) || reached.contains(&high) {
            reached.extend([low, high]);
        }
    }
    pairs.len() == edges.len()
        && pairs.iter().all(|&(low, high)| 1 <= low && low < high && high <= count)
        && reached.len() as i64 == count
}

fn shuffled_tree(random: &mut Random, count: usize) -> Rows {
    let mut labels: Vec<i64> = (1..=count as i64).collect();
    random.shuffle(&mut labels);
    (1..count).map(|child| vec![labels[child], labels[random.index(child)]]).collect()
}

#[test]
fn a_tree_loses_vertices_with_their_values() {
    let random = &mut Random::new(5);
    let input = [vec![vec![60], drawn(random, 60, 1000)], shuffled_tree(random, 60)].concat();
    let least = shrunk(&text(&input), 1000, |text| {
        let [head, values, edges @ ..] = &rows(text)?[..] else {
            return None;
        };
        let is_legal = *head == [values.len() as i64]
            && edges.len() + 1 == values.len()
            && edges.iter().all(|edge| edge.len() == 2)
            && is_simple_and_connected(head[0], edges);
        is_legal.then(|| {
            edges.iter().any(|edge| edge.iter().all(|&end| values[end as usize - 1] > 500))
        })
    });
    assert!(least.starts_with("2\n501 501\n"), "{least}");
}

#[test]
fn a_weighted_graph_stays_connected() {
    let random = &mut Random::new(6);
    let mut edges = shuffled_tree(random, 30);
    while edges.len() < 50 {
        edges.push(drawn(random, 2, 30));
        edges.truncate(edges.len() - usize::from(!is_simple_and_connected(30, &edges)));
    }
    edges.iter_mut().for_each(|edge| edge.extend(drawn(random, 1, 1000)));
    let least = shrunk(&text(&[vec![vec![30, 50]], edges].concat()), 1000, |text| {
        let rows = rows(text)?;
        let (head, edges) = rows.split_first()?;
        let is_legal = head[1..] == [edges.len() as i64]
            && edges.iter().all(|edge| edge.len() == 3)
            && is_simple_and_connected(head[0], edges);
        is_legal.then(|| head[1] >= head[0])
    });
    assert!(least.starts_with("3 3\n"), "{least}");
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let grid = |text: &str, is_square: bool| {
        let (head, body) = text.split_once('\n')?;
        let head = rows(&format!("{head}\n"))?.remove(0);
        let (height, width) = (head[0] as usize, head[head.len() - 1] as usize);
        let is_legal = head.len() == 2 - usize::from(is_square)
            && body.lines().count() == height
            && body.lines().all(|row| row.chars().count() == width);
        is_legal.then(|| body.contains("#é"))
    };
    let validator = |is_square| move |text: &str| grid(text, is_square);
    assert_eq!(shrunk("3 5\n.....\n..#é.\n#....\n", 150, validator(false)), "1 2\n#é\n");
    assert_eq!(shrunk("4\n....\n.#é.\n....\n....\n", 150, validator(true)), "2\n#é\n..\n");
}

#[test]
fn lines_without_a_count_go_and_decimals_keep_their_form() {
    let least = shrunk("ask 3.50\nadd -27.25\nask 0.10\n", 150, |text| {
        let value = |line: &str| {
            let (_, number) = line.split_once(' ').filter(|(verb, _)| verb.len() == 3)?;
            number.parse::<f64>().ok().filter(|value| format!("{value:.2}") == number)
        };
        let values: Vec<_> = text.lines().map(value).collect::<Option<_>>()?;
        Some(values.iter().any(|&value| value < -0.5))
    });
    assert_eq!(least, "add -0.51\n");
}

#[test]
fn every_edit_of_any_text_is_simpler() {
    let fragments = ["0", "1", "2", "3", "-1", "1.5", "ab", " ", " ", "\n", "\n", "\r\n", "é"];
    let weight = |text: &[u8]| (text.len(), text.to_vec());
    for seed in 0..2000 {
        let mut random = Random::new(seed);
        let input: String = (0..random.below(16)).map(|_| *random.pick(&fragments)).collect();
        for edit in edits(input.as_bytes(), Place::Start) {
            let edited = String::from_utf8(edit.text).unwrap();
            assert!(
                weight(edited.as_bytes()) < weight(input.as_bytes()),
                "{input:?} to {edited:?}"
            );
        }
    }
}
