//! Hydro: `problem.yaml`, a statement in Markdown, and a flat `testdata/` with its `config.yaml`.
//! That folder is also read by itself.

mod read;
mod write;

use crate::fault::Fault;
use crate::problem::{Bundle, Format, Place, Problem};
use crate::warnings::Warnings;

pub(super) struct Hydro;

impl Format for Hydro {
    fn name(&self) -> &'static str {
        "Hydro"
    }

    fn read(&self, place: &Place, warnings: &Warnings) -> Result<Option<Problem>, Fault> {
        read::read(place.folder()?, warnings)
    }

    fn write(&self, problem: &Problem, warnings: &Warnings) -> Result<Bundle, Fault> {
        write::write(self.name(), problem, warnings)
    }
}
