//! The tests of a suite, and which of its two groups a question belongs to.

use scramble_solver::vet::{Equations, Herd, Label, MAX_SET_SIZE, MAX_SETS, Question};

use super::hunt::{Hunt, LONGEST_ASSURED, Target, draw_herd, draw_machines};
use super::{generate, length_of, question, searches, sets};
use crate::random::Random;
use crate::{Depths, GenerateError, PlannedTest, Request};

/// The cap on steps, and on each count, of a search that solves the `classic` group.
const CLASSIC_CAP: u32 = 30;

/// Three machines, a start and a goal.
type Row = [Herd; 5];

const SAMPLE: [[Row; 2]; 2] = [
    [
        [[0, 1, 0], [1, 1, 1], [1, 1, 0], [0, 1, 1], [3, 0, 0]],
        [[0, 1, 0], [1, 1, 1], [1, 1, 0], [1, 0, 0], [2, 0, 0]],
    ],
    [
        [[0, 3, 4], [0, 0, 5], [0, 0, 3], [2, 0, 0], [0, 0, 5]],
        [[0, 3, 4], [0, 0, 5], [0, 0, 3], [2, 0, 0], [0, 0, 4]],
    ],
];

const EDGES: [Row; 13] = [
    // One step forwards, and one backwards.
    [[0, 1, 0], [0, 0, 1], [0, 0, 2], [1, 0, 0], [0, 1, 0]],
    [[0, 1, 0], [0, 0, 1], [0, 0, 2], [0, 1, 0], [1, 0, 0]],
    // The start is the goal: with animals, and with none.
    [[0, 1, 0], [0, 0, 1], [0, 0, 2], [1, 0, 0], [1, 0, 0]],
    [[0, 1, 0], [0, 0, 1], [0, 0, 2], [0, 0, 0], [0, 0, 0]],
    // Two steps whose order matters.
    [[0, 1, 0], [0, 0, 1], [0, 0, 2], [1, 0, 0], [0, 0, 1]],
    // Machines that change nothing, and machines that only go round.
    [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0, 0], [0, 1, 0]],
    [[0, 1, 0], [0, 0, 1], [1, 0, 0], [1, 0, 0], [0, 0, 1]],
    // Nothing comes of nothing, and the last animal cannot be lost.
    [[2, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0], [1, 0, 0]],
    [[2, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0, 0], [0, 0, 0]],
    // The machine that would do it has nothing to work on.
    [[1, 1, 0], [0, 1, 0], [0, 0, 1], [0, 1, 0], [0, 2, 0]],
    // It gets something through a machine run there and back, and then through two.
    [[0, 1, 0], [0, 1, 1], [0, 0, 1], [1, 0, 0], [1, 0, 1]],
    [[0, 1, 0], [0, 0, 1], [1, 0, 1], [1, 0, 0], [2, 0, 0]],
    // The step that looks best is not.
    [[1, 0, 2], [1, 2, 0], [2, 2, 2], [0, 2, 3], [0, 2, 2]],
];

/// Six steps that must pass through a count of 29, and of 30. Found by hill climbing.
const NEARLY_CROWDED: [Row; 2] = [
    [[3, 0, 9], [9, 8, 8], [9, 4, 9], [9, 0, 0], [9, 3, 0]],
    [[5, 0, 5], [8, 9, 8], [9, 8, 9], [9, 0, 0], [8, 0, 0]],
];

/// Likewise for 31, 33 and 35, the largest count that a shortest sequence was seen to need.
const CROWDED: [Row; 3] = [
    [[9, 0, 2], [8, 9, 8], [9, 8, 0], [6, 0, 0], [5, 0, 9]],
    [[8, 0, 9], [8, 9, 8], [9, 8, 0], [9, 0, 0], [8, 0, 9]],
    [[9, 0, 5], [9, 9, 8], [9, 8, 0], [9, 0, 0], [9, 0, 9]],
];

/// 818 steps on plain machines, and 4,513, the most that a legal question takes.
const LONGEST: [Row; 2] = [
    [[0, 9, 0], [0, 0, 9], [0, 0, 2], [9, 0, 0], [0, 0, 1]],
    [[8, 9, 9], [0, 5, 9], [9, 6, 0], [0, 9, 0], [9, 0, 9]],
];

pub fn edge_cases() -> Vec<Question> {
    let mut questions = Vec::from(EDGES.map(question));
    questions.push(questions[0].labelled(Label::new(3, 2)));
    questions
}

pub fn is_classic(question: &Question) -> bool {
    let Some(length) = length_of(question) else {
        return true;
    };
    length <= CLASSIC_CAP.into()
        && searches::with_counts_up_to(CLASSIC_CAP.into(), question)
            .is_some_and(|letters| letters.len() as u64 == length)
}

pub fn tests(seed: u64) -> Result<Vec<PlannedTest<Question>>, GenerateError> {
    let mut hunt = Hunt::new(Random::stream(seed, 1), 0);
    let drawn = |depths, shape: Option<&str>, count| {
        generate::questions(&Request {
            depths,
            shape: shape.map(str::to_owned),
            size: None,
            count,
            seed,
        })
    };
    let sample = sets::numbered(SAMPLE.map(|set| set.map(question).to_vec()));
    let mut tests = vec![
        PlannedTest::sample(sample),
        PlannedTest::secret("edge-cases", one_a_set(EDGES.map(question))),
        PlannedTest::secret("numbers-out-of-order", oddly_numbered(&mut hunt)),
        PlannedTest::secret("unsolvable", drawn(None, Some(generate::UNSOLVABLE), 100)?),
        // Short answers keep the largest input within a package's size.
        PlannedTest::secret(
            "most-questions",
            drawn(Some(Depths::Between(1..=3)), None, MAX_SETS * MAX_SET_SIZE)?,
        ),
        PlannedTest::secret("counts-up-to-30", one_a_set(NEARLY_CROWDED.map(question))),
        PlannedTest::secret("counts-past-30", one_a_set(CROWDED.map(question))),
        PlannedTest::secret("longest", one_a_set(LONGEST.map(question))),
    ];
    for (least, most) in [(0, 10), (11, 29), (30, 30), (31, 31), (32, 100), (101, LONGEST_ASSURED)]
    {
        tests.push(every_length(least, most, &mut hunt));
    }
    tests.extend(special_machines(&mut hunt.random));
    Ok(tests)
}

fn one_a_set(questions: impl IntoIterator<Item = Question>) -> Vec<Question> {
    sets::numbered(questions.into_iter().map(|question| vec![question]))
}

/// A set with these lengths; if they are within the classic cap, so is the set.
fn set_of(lengths: &[u32], hunt: &mut Hunt) -> Vec<Question> {
    let targets: Vec<Target> = lengths.iter().copied().map(Target::Length).collect();
    let is_short = lengths.iter().all(|&length| length <= CLASSIC_CAP);
    std::iter::repeat_with(|| hunt.set(&targets))
        .flatten()
        .find(|set| !is_short || set.iter().all(is_classic))
        .expect("assured lengths are always found")
}

/// Each length once, or a single length several times.
fn every_length(least: u32, most: u32, hunt: &mut Hunt) -> PlannedTest<Question> {
    const SET_SIZE: usize = 4;
    let (name, mut lengths) = if least == most {
        (format!("length-{least}"), vec![least; 2 * SET_SIZE])
    } else {
        (format!("lengths-{least}-to-{most}"), (least..=most).collect())
    };
    hunt.random.shuffle(&mut lengths);
    let sets = lengths.chunks(SET_SIZE).map(|lengths| set_of(lengths, hunt));
    PlannedTest::secret(name, sets::numbered(sets))
}

/// Numbers that descend, repeat and skip, and twin sets that only their headers tell apart.
fn oddly_numbered(hunt: &mut Hunt) -> Vec<Question> {
    const LABELS: [[(u32, u32); 4]; 2] =
        [[(7, 3), (7, 2), (7, 2), (7, 40_000)], [(2, 2), (2, 1), (2, 1), (1000, 5)]];
    let mut questions = Vec::new();
    for labels in LABELS {
        let set = set_of(&[3, 0, 5, 2], hunt).into_iter().zip(labels);
        questions.extend(
            set.map(|(question, (set, number))| question.labelled(Label::new(set, number))),
        );
    }
    questions[6] = questions[6].labelled(Label { splits_set: true, ..questions[6].label() });
    questions
}

/// Classic questions on singular machines, and ones that run machines both ways.
fn special_machines(random: &mut Random) -> Vec<PlannedTest<Question>> {
    const COUNT: usize = 12;
    let mut test = |name: &str, largest_held: u32, is_wanted: fn(usize, u32) -> bool| {
        let draw = || {
            let machines = draw_machines(random.between(1, 4), random);
            let [start, goal] = [(); 2].map(|()| draw_herd(largest_held, random));
            let equations = Equations::new(machines);
            let runs = equations.shortest(start, goal).filter(|_| start != goal)?;
            let is_wanted = is_wanted(equations.balance().rank(), runs.machines_run_both_ways());
            Question::new(machines, start, goal).filter(|drawn| is_wanted && is_classic(drawn))
        };
        let questions = std::iter::repeat_with(draw).flatten().take(COUNT);
        PlannedTest::secret(name, one_a_set(questions))
    };
    vec![
        test("singular-rank-2", 9, |rank, _| rank == 2),
        test("singular-rank-1", 5, |rank, _| rank == 1),
        test("one-machine-both-ways", 3, |_, both_ways| both_ways == 1),
        test("two-machines-both-ways", 1, |_, both_ways| both_ways >= 2),
        test("singular-both-ways", 2, |rank, both_ways| rank < 3 && both_ways > 0),
    ]
}
