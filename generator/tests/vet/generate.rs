use std::collections::HashSet;

use scramble_generator::random::Random;
use scramble_generator::vet::{Equations, Question, Vet, sets};
use scramble_generator::{Depths, GenerateError, Puzzle, Request, Scrambler, generate};

use crate::{assert_legal, length};

fn shaped(shape: &str, count: usize, seed: u64) -> Request {
    Request { shape: Some(shape.to_owned()), count, seed, ..Request::default() }
}

fn distinct<Key: Eq + std::hash::Hash>(questions: &[Question], key: fn(&Question) -> Key) -> usize {
    questions.iter().map(key).collect::<HashSet<_>>().len()
}

#[test]
fn every_length_to_200_is_found_on_varied_machines() {
    for wanted in 0..=200 {
        let questions = generate(&Vet, wanted..=wanted, 9, wanted.into()).unwrap();
        assert!(questions.iter().all(|found| length(found) == Some(wanted)));
        assert_eq!(distinct(&questions, Question::herds), 9);
        assert_eq!(distinct(&questions, Question::machines), 3);
        assert_legal(&questions);
    }
}

#[test]
fn a_full_file_is_legal_and_has_no_repeats() {
    let questions = generate(&Vet, 0..=2, 10_000, 1).unwrap();
    assert_eq!(distinct(&questions, Question::herds), 10_000);
    assert_eq!(distinct(&questions, length), 3);
    assert_legal(&questions);
}

#[test]
fn a_range_gives_each_of_its_lengths() {
    let questions = generate(&Vet, 190..=200, 100, 2).unwrap();
    let lengths: HashSet<_> = questions.iter().filter_map(length).collect();
    assert_eq!(lengths, (190..=200).collect());
}

#[test]
fn longer_questions_are_searched_for() {
    let found = generate(&Vet, 818..=818, 2, 3).unwrap();
    assert_eq!(found.iter().map(length).collect::<Vec<_>>(), [Some(818); 2]);

    let error = generate(&Vet, 4500..=4500, 1, 3).unwrap_err();
    assert!(matches!(error, GenerateError::Undecided(_)));
    assert!(error.to_string().contains("length 4500"), "{error}");

    let error = generate(&Vet, 0..=4514, 1, 3).unwrap_err();
    assert!(error.to_string().contains("from 0 to 4513"), "{error}");
}

#[test]
fn half_the_unsolvable_questions_satisfy_the_linear_system() {
    let questions = shaped("unsolvable", 200, 4).fulfil(&Vet).unwrap().cases;
    assert!(questions.iter().all(|found| length(found).is_none()));
    let is_balanced = |question: &&Question| {
        let equations = Equations::new(question.machines());
        (equations.shortest_where(question.start(), question.goal(), |_| true)).is_some()
    };
    assert_eq!(questions.iter().filter(is_balanced).count(), 100);
    assert_eq!(distinct(&questions, Question::herds), 200);
    assert_legal(&questions);
}

#[test]
fn what_does_not_apply_is_refused() {
    let refusal = |request: Request| request.fulfil(&Vet).unwrap_err().to_string();
    let plain = Request { count: 1, ..Request::default() };
    let deepest = Request { depths: Some(Depths::Deepest), ..plain.clone() };
    let sized = Request { size: Some(3), ..plain };
    let both = Request { depths: Some(Depths::exactly(3)), ..shaped("unsolvable", 1, 0) };
    assert!(refusal(deepest).starts_with("vet has no `max` depth"));
    assert!(refusal(sized).starts_with("vet questions have no size"));
    assert!(refusal(both).starts_with("unsolvable questions cannot be given a depth"));
    assert!(Vet.every_case(0..=1).is_err());
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
fn fingerprint(questions: &[Question]) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    Vet.print(questions).bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}

/// These values are a promise to users: never update them.
#[test]
fn seeds_hold_on_any_number_of_threads() {
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| {
            assert_eq!(
                Vet.print(&generate(&Vet, 7..=7, 2, 1).unwrap()),
                "1\n1 2\n6 0 0\n7 0 1\n5 4 0\n1 5 0 2 0 8 0\n2 1 0 6 0 7 2\n"
            );
            let default = Request { count: 30, ..Request::default() };
            let drawn = [
                generate(&Vet, 0..=200, 300, 2).unwrap(),
                generate(&Vet, 201..=600, 20, 3).unwrap(),
                default.fulfil(&Vet).unwrap().cases,
                shaped("unsolvable", 50, 4).fulfil(&Vet).unwrap().cases,
                shaped("random", 50, 5).fulfil(&Vet).unwrap().cases,
            ];
            assert_eq!(
                drawn.map(|questions| fingerprint(&questions)),
                [
                    16505560847694794672,
                    16941640165131195270,
                    7963505822585602867,
                    5687329248703242210,
                    722465280067998695
                ]
            );
        });
    }
}

#[test]
fn samples_are_mostly_solvable_and_start_small() {
    let mut random = Random::new(6);
    for level in 0..Vet.levels() {
        let questions = Vet.sample_many(&[level; 200], &mut random);
        assert!(questions.iter().filter_map(length).count() > 160);
        let largest = questions.iter().map(Question::largest_count).max();
        assert!(level > 4 || largest <= Some(3), "level {level}");
    }
}

#[test]
fn a_full_size_sample_shares_machines_and_so_is_legal() {
    let questions = Vet.sample_many(&[3; 10_000], &mut Random::new(7));
    assert_eq!(questions.len(), 10_000);
    assert_eq!(sets(&questions).count(), 1000);
    assert_legal(&questions);
}
