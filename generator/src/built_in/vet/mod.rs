//! Generating, shrinking and planning questions of Mad Veterinarian.

mod generate;
mod hunt;
mod mistakes;
mod plan;
mod sample;
mod searches;
mod sets;
mod simpler;

use std::ops::RangeInclusive;

use scramble_solver::vet::{Equations, Herd, Question, Solution, Vet};

use crate::mistake::Mistake;
use crate::random::Random;
use crate::{Candidates, GenerateError, Generated, PlannedTest, Request, Scrambler};

impl Scrambler for Vet {
    fn generate(&self, request: &Request) -> Result<Generated<Question>, GenerateError> {
        Ok(Generated { cases: generate::questions(request)?, warnings: Vec::new() })
    }

    fn shapes(&self) -> &[(&'static str, &'static str)] {
        generate::SHAPES
    }

    fn deepest_tested(&self) -> Option<u32> {
        Some(hunt::LONGEST_ASSURED)
    }

    fn edge_cases(&self) -> Vec<Question> {
        plan::edge_cases()
    }

    fn levels(&self) -> u32 {
        sample::LEVELS
    }

    fn sample(&self, level: u32, random: &mut Random) -> Question {
        sample::first(level, random)
    }

    fn sample_many(&self, levels: &[u32], random: &mut Random) -> Vec<Question> {
        sample::many(levels, random)
    }

    fn arrange(&self, questions: Vec<Question>) -> Vec<Question> {
        sets::arranged(questions)
    }

    fn simpler(&self, question: &Question) -> Candidates<'_, Question> {
        simpler::than(*question)
    }

    fn every_case(
        &self,
        _depths: RangeInclusive<u32>,
    ) -> Result<(u64, Candidates<'_, Question>), GenerateError> {
        Err(GenerateError::Impossible(
            "vet has too many questions to try them all: a billion sets of machines, each with a \
             million pairs of herds; stress it at random instead"
                .to_owned(),
        ))
    }

    fn mistakes(&self) -> Vec<Mistake<Question, Solution>> {
        mistakes::all()
    }

    fn plan(&self, seed: u64) -> Result<Vec<PlannedTest<Question>>, GenerateError> {
        plan::tests(seed)
    }

    fn group_of(&self, questions: &[Question]) -> Option<&'static str> {
        let is_classic = questions.iter().all(plan::is_classic);
        Some(if is_classic { "classic" } else { "exact" })
    }
}

/// The question with these three machines, start and goal; `None` if a machine gives nothing.
fn try_question([first, second, third, start, goal]: [Herd; 5]) -> Option<Question> {
    Question::new([first, second, third], start, goal)
}

fn question(herds: [Herd; 5]) -> Question {
    try_question(herds).expect("every machine gives something")
}

/// Another question about the same machines.
fn with_herds(like: &Question, start: Herd, goal: Herd) -> Question {
    let [first, second, third] = like.machines();
    question([first, second, third, start, goal]).labelled(like.label())
}

/// The true length, or `None` for NO SOLUTION.
fn length_of(question: &Question) -> Option<u64> {
    let runs = Equations::new(question.machines()).shortest(question.start(), question.goal());
    runs.map(|runs| runs.length())
}
