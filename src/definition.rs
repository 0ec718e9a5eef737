//! Opening a puzzle definition.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use clap::Args;
use scramble_checker::data::Data;
use scramble_checker::fault::Fault;
use scramble_checker::wording::grouped;
use scramble_generator::definition::{self, Budget, Definition};
use scramble_generator::erased::{AnyPuzzle, erase};
use scramble_runner::ByteSize;

use crate::console::Progress;

#[derive(Args, Default)]
pub struct DefinitionOptions {
    /// The memory budget for solving a puzzle definition [default: 1G]
    #[arg(long, value_name = "SIZE")]
    table_memory: Option<ByteSize>,
}

pub fn is_definition(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml")) && !path.is_dir()
}

impl DefinitionOptions {
    pub fn open(&self, path: &Path) -> Result<Arc<AnyPuzzle>, Fault> {
        let file = Data::File(path.to_owned());
        let bytes = file.read().map_err(|error| Fault::unusable(&file, error))?;
        let bar = Mutex::new(None);
        let show = move |step| show(step, &mut bar.lock().unwrap_or_else(PoisonError::into_inner));
        let budget = Budget {
            memory: self.table_memory.map_or(Budget::default().memory, ByteSize::bytes),
            progress: Some(Arc::new(show)),
        };
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let definition = Definition::load(&name, &bytes, budget)
            .map_err(|error| Fault::unusable(&file, error))?;
        Ok(erase(definition))
    }
}

fn show(step: definition::Progress, bar: &mut Option<Progress>) {
    match step {
        definition::Progress::Idle => *bar = None,
        definition::Progress::Searching { depth, positions, at_most } => {
            let bar = bar.get_or_insert_with(|| Progress::start(at_most));
            bar.reach(positions);
            bar.say(|| format!("searching: depth {depth}, {} positions", grouped(positions)));
        }
    }
}
