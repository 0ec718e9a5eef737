//! What a setter waits for: an audit, and the other commands that go through a whole package.

use std::fs;

use super::judging::{SUM, write_tests};
use crate::Result;
use crate::bench::{Bench, Call, is_installed};
use crate::table::Line;
use crate::table::Target::{Faster, Within};

/// A folder of ICPC packages. A contest is other people's work, so none is kept here.
const CONTEST: &str = "CONTEST";

/// Both tools end with an error where a package has one, so each must only reach its last line.
pub fn audit_a_contest(bench: &Bench) -> Result<Vec<Line>> {
    let Some(contest) = std::env::var_os(CONTEST) else {
        eprintln!("[audit] skipped: set {CONTEST} to a folder of ICPC packages");
        return Ok(Vec::new());
    };
    let mut packages = Vec::new();
    for entry in fs::read_dir(fs::canonicalize(contest)?)? {
        packages.extend(Some(entry?.path()).filter(|path| path.join("problem.yaml").exists()));
    }
    let on_each = |label: &str, command: &str, flags: &str| {
        let call = |path| format!("{command} {path:?} {flags} || true\n");
        bench.write(label, packages.iter().map(call).collect::<String>())?;
        Result::Ok(Call::peer("sh", label).labelled(label))
    };
    let own = on_each("scramble", concat!(env!("CARGO_BIN_EXE_scramble"), " audit"), "")?;
    let peer = match is_installed("verifyproblem") {
        true => on_each("verifyproblem", "verifyproblem", "-p config data validators submissions")?,
        false => Call::peer("verifyproblem", ""),
    };
    let [own, peer] = bench.race([own.without_cache(), peer])?;
    own.must_give(&packages.len(), |output| output.matches("\nTime limit").count())?;
    peer.must_give(&packages.len(), |output| output.matches(" tested: ").count())?;
    let work = format!("`audit`, a contest of {} problems", packages.len());
    Ok(vec![Line::new(work, &own, &peer, &[Faster(2.0)])])
}

pub fn tenfold_package(bench: &Bench) -> Result<Vec<Line>> {
    for tests in [300, 3000] {
        write_tests(bench, &format!("p{tests}/data/secret"), tests, "ans")?;
        bench.write(&format!("p{tests}/problem.yaml"), "name: Sum\n")?;
        bench.write(&format!("p{tests}/.timelimit"), "1\n")?;
        bench.write(&format!("p{tests}/input.format"), "n: 1..10; a[n]: 0..9999\n")?;
        bench.write(&format!("p{tests}/submissions/accepted/sum.c"), SUM)?;
    }
    let commands = [
        ("audit", "audit pN"),
        ("validate", "validate pN"),
        ("format", "format pN"),
        ("export", "export pN --format kattis --out outN"),
    ];
    let line = |(name, call): (&str, &str)| {
        let on = |tests: &str| Call::scramble(&call.replace('N', tests));
        let [tenfold, usual] = bench.race([on("3000"), on("300").labelled("300 tests")])?;
        Ok(Line::new(format!("`{name}`, 3,000 tests"), &tenfold, &usual, &[Within(11.0)]))
    };
    commands.into_iter().map(line).collect()
}
