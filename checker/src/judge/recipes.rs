//! Making the tests that a problem only describes. What its programs print is kept in the cache.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use scramble_runner::{Input, Limits, Source};

use super::{Answering, GENEROUS_TIME, Judge, TrustedProgram};
use crate::fault::{Fault, JuryPart};
use crate::files::data::{self, Data};
use crate::problem::{CommandLine, GeneratorCall, Recipe};

/// The name under which standard output is kept.
const PRINTED: &str = "standard output";

type Written = BTreeMap<PathBuf, Vec<u8>>;

impl Judge<'_> {
    /// Fills in the files of the problem's recipes. `observe` is told each step as it begins.
    pub fn make_tests(&self, observe: &(dyn Fn(&str) + Sync)) -> Result<(), Fault> {
        // One run of a generator may write several tests.
        let is_one_run =
            |one: &Recipe, next: &Recipe| !one.calls.is_empty() && one.calls == next.calls;
        let runs: Vec<_> = self.problem.recipes.chunk_by(is_one_run).collect();
        let unanswered = self.pool.each(runs.len(), |index| {
            observe(&format!(
                "making {}",
                self.problem.show(&Data::File(runs[index][0].input.clone()))
            ));
            self.generate(runs[index])
        })?;
        let mut by_solution: BTreeMap<&PathBuf, Vec<&Recipe>> = BTreeMap::new();
        for recipe in unanswered.into_iter().flatten() {
            recipe
                .solution
                .iter()
                .for_each(|solution| by_solution.entry(solution).or_default().push(recipe));
        }
        for (solution, recipes) in by_solution {
            let solution = self.answering_solution(solution)?;
            self.pool.each(recipes.len(), |index| {
                observe(&format!(
                    "answering {}",
                    self.problem.show(&Data::File(recipes[index].input.clone()))
                ));
                self.answer(&solution, recipes[index])
            })?;
        }
        Ok(())
    }

    /// Gives those that still lack their answer.
    fn generate<'a>(&self, recipes: &'a [Recipe]) -> Result<Vec<&'a Recipe>, Fault> {
        let Some((last, earlier)) = recipes[0].calls.split_last() else {
            return Ok(recipes.iter().collect());
        };
        let written = match earlier.iter().find_map(|call| self.written_by(call, recipes).ok()) {
            Some(written) => written,
            None => self.written_by(last, recipes)?,
        };
        let mut unanswered = Vec::new();
        for recipe in recipes {
            if data::size(Input::File(&recipe.input)) == 0 {
                let named = recipe.input_names.iter().find_map(|name| written.get(name));
                let input =
                    named.or(written.get(Path::new(PRINTED)).filter(|printed| !printed.is_empty()));
                store(
                    &recipe.input,
                    input.ok_or_else(|| {
                        JuryPart::Program.fault(&last.name, "the generator wrote no input")
                    })?,
                )?;
            }
            match (&recipe.answer, recipe.answer_name.as_ref().and_then(|name| written.get(name))) {
                (Some(path), Some(answer)) => store(path, answer)?,
                _ => unanswered.push(recipe),
            }
        }
        Ok(unanswered)
    }

    fn written_by(&self, call: &GeneratorCall, recipes: &[Recipe]) -> Result<Written, Fault> {
        let mut wanted: Vec<_> = recipes
            .iter()
            .flat_map(|recipe| recipe.input_names.iter().chain(&recipe.answer_name))
            .cloned()
            .collect();
        let config = wanted.first().map(|input| input.with_extension("yaml"));
        wanted.extend(config.clone());
        let program = self.jury.built(&call.program)?.program.identity();
        let stdin = call.stdin.as_deref().map(hash).transpose()?;
        self.pool.builder()?.remember(&format!("generated {program} {:?} {stdin:?} {wanted:?}", call.arguments), || {
            let mut run = self.run_generator(call, wanted.clone())?;
            if config.is_some_and(|config| run.files.contains_key(&config)) {
                return Err(Fault::unusable(&call.name, "a generator that writes a test's .yaml is not supported; write that in generators.yaml"));
            }
            run.files.retain(|name, _| wanted.contains(name));
            run.files.insert(PRINTED.into(), run.stdout);
            Ok(run.files)
        })
    }

    fn answering_solution(&self, path: &Path) -> Result<TrustedProgram, Fault> {
        let (problem, source) = (self.problem, Source::Path(path.to_owned()));
        let limits = problem.limits_or(GENEROUS_TIME);
        let limits = Limits {
            time: limits.time.max(GENEROUS_TIME),
            memory: limits.memory.max(problem.building.jury_limits().memory),
            ..limits
        };
        let options = self.build_options(&source, problem.building.for_the_jury())?;
        let name = CommandLine::named(problem.show(&Data::File(path.to_owned())));
        TrustedProgram::build_source(
            "solution that gives the answers",
            &name,
            &source,
            &options,
            limits,
            self.pool,
        )
    }

    fn answer(&self, solution: &TrustedProgram, recipe: &Recipe) -> Result<(), Fault> {
        let (problem, Some(answer)) = (self.problem, &recipe.answer) else { return Ok(()) };
        let test = problem.test_of(Data::File(recipe.input.clone()), None, &Default::default());
        let interactor = problem
            .judging
            .programs()
            .first()
            .copied()
            .filter(|_| problem.judging.is_interactive());
        let interactor = interactor
            .map(|source| Ok::<_, Fault>(self.jury.built(source)?.program.identity()))
            .transpose()?;
        let key = format!(
            "answer {} {} {:?} {:?} {interactor:?}",
            solution.program.identity(),
            hash(&recipe.input)?,
            test.setup.solution_arguments,
            problem.file_io
        );
        let written = self.pool.builder()?.remember::<Fault>(&key, || {
            let run = self
                .ask_reference(solution, test.input.as_input(), &test.setup, Answering::Required)
                .map_err(|fault| match fault {
                    Fault::Jury(fault) => fault
                        .part
                        .fault(
                            format_args!("{}, on {}", fault.file, problem.show(&test.input)),
                            fault.cause,
                        )
                        .into(),
                    other => other,
                })?;
            Ok([(PRINTED.into(), run.map(|run| run.stdout).unwrap_or_default())].into())
        })?;
        written.values().try_for_each(|printed| store(answer, printed))
    }
}

fn hash(file: &Path) -> Result<blake3::Hash, Fault> {
    Ok(blake3::hash(
        &data::read(Input::File(file)).map_err(|error| Fault::unusable(file.display(), error))?,
    ))
}

fn store(path: &Path, content: &[u8]) -> Result<(), Fault> {
    std::fs::write(path, content).map_err(Fault::writing(path))
}
