//! DMOJ: `init.yml` beside the tests, or beside a zip of them. Limits are kept on its site.

mod cases;
mod read;
mod write;

use crate::fault::Fault;
use crate::problem::{Bundle, Format, Place, Problem};
use crate::warnings::Warnings;

const CONFIG: &str = "init.yml";
/// A key of our own, which the judge passes over. It would take `memory_limit` for a checker's.
const LIMITS: &str = "site_limits";

pub(super) struct Dmoj;

impl Format for Dmoj {
    fn name(&self) -> &'static str {
        "DMOJ"
    }

    fn read(&self, place: &Place, warnings: &Warnings) -> Result<Option<Problem>, Fault> {
        let folder = place.folder()?;
        let text = super::yaml::read_text(folder, CONFIG)?;
        let is_dmojs = ["test_cases", "archive"].iter().any(|key| text.contains(key));
        is_dmojs.then(|| read::read(folder, &text, warnings)).transpose()
    }

    fn write(&self, problem: &Problem, warnings: &Warnings) -> Result<Bundle, Fault> {
        write::write(self.name(), problem, warnings)
    }
}
