//! What `export` has written.

use super::paragraph;
use crate::report::Exported;
use crate::wording::counted;

pub fn exported(Exported { path, judge, tests, limits, extras, steps, .. }: &Exported) -> String {
    let mut lines = vec![format!(
        "{}: a {judge} package of {}; {limits}",
        path.display(),
        counted(*tests, "test", "tests")
    )];
    lines.extend(
        extras.iter().map(|extras| format!("{}: what {judge} has no room for", extras.display())),
    );
    lines.iter().chain(steps).map(|line| paragraph("", line)).collect()
}
