//! What a contestant and a teacher wait for: an edit's verdict, and a class's marks.

use std::fs;

use super::judging::{SUM, write_tests};
use crate::Result;
use crate::bench::{Bench, Call, is_installed};
use crate::table::Line;
use crate::table::Target::{Faster, Proportional};

const SOLUTION: &str = include_str!("../programs/sum.cpp");

/// Each run first changes the source, so that no build is found in the cache.
pub fn edit_to_verdict(bench: &Bench) -> Result<Vec<Line>> {
    bench.write("sum.cpp", SOLUTION)?;
    write_tests(bench, "test", 3, "out")?;
    let after_an_edit = |label: &str, commands: &str| {
        let edit = r#"echo "int edit$$;" >> sum.cpp"#;
        Call::peer("sh", &format!("-c '{edit} && {commands}'")).labelled(label)
    };
    // The header is precompiled once, on the first day of use.
    bench.ask("check sum.cpp")?;
    let own = after_an_edit("scramble", concat!(env!("CARGO_BIN_EXE_scramble"), " check sum.cpp"));
    let usual = match is_installed("oj") {
        true => after_an_edit("`g++ -O2` and `oj test`", "g++ -O2 sum.cpp && oj test"),
        false => Call::peer("oj", ""),
    };
    let [own, usual] = bench.race([own, usual])?;
    let work = "from an edit of a C++ source to its verdict on 3 tests";
    Ok(vec![Line::new(work, &own, &usual, &[Faster(2.0)])])
}

/// Every hand-in differs and every run starts with no cache, so that each is built and judged.
pub fn tenfold_students(bench: &Bench) -> Result<Vec<Line>> {
    const PROBLEMS: [&str; 3] = ["sum", "total", "add"];
    for problem in PROBLEMS {
        write_tests(bench, &format!("problems/{problem}"), 10, "ans")?;
    }
    for students in [30, 300] {
        for (student, problem) in (0..students).flat_map(|one| PROBLEMS.map(|name| (one, name))) {
            let source = format!("{SUM}\nint {problem}_of_student_{student};\n");
            bench.write(&format!("class-{students}/student-{student}/{problem}.c"), source)?;
        }
    }
    let grade = |students: usize| {
        let grade = format!("grade problems class-{students} --csv marks-{students}.csv");
        Call::scramble(&grade).without_cache().labelled(&format!("{students} students"))
    };
    let [tenfold, usual] = bench.race([grade(300), grade(30)])?;
    let rows = fs::read_to_string(bench.path("marks-300.csv"))?.lines().count() - 1;
    if rows != 300 {
        return Err(format!("the marks have {rows} rows for 300 students").into());
    }
    Ok(vec![Line::new("`grade`, 300 students by 3 problems", &tenfold, &usual, &[Proportional])])
}
