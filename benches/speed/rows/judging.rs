//! Running other people's programs: `check` and `stress`.

use std::fs;
use std::io::Write;
use std::time::Duration;

use crate::Result;
use crate::bench::{Bench, Call};
use crate::table::Line;
use crate::table::Target::{Faster, Proportional, Seconds, Within};

pub const SUM: &str = include_str!("../programs/sum.c");
const GENERATOR: &str = include_str!("../programs/generate.c");

/// Writes tiny tests for `sum`, and gives their answers in order.
pub fn write_tests(
    bench: &Bench,
    folder: &str,
    count: usize,
    answer_ending: &str,
) -> Result<String> {
    let mut answers = String::new();
    for test in 0..count {
        let answer = format!("{}\n", test + 7);
        bench.write(&format!("{folder}/{test:05}.in"), format!("2\n{test} 7\n"))?;
        bench.write(&format!("{folder}/{test:05}.{answer_ending}"), &answer)?;
        answers += &answer;
    }
    Ok(answers)
}

/// `check` exits with 0 only if every output was right, so it needs no further proof.
pub fn check(bench: &Bench) -> Result<Vec<Line>> {
    bench.compile("sum", SUM)?;
    bench.compile("spawn", include_str!("../programs/spawn.c"))?;
    let answers = write_tests(bench, "tests", 1000, "ans")?;
    let [one_job, two_jobs, bare] = bench.race([
        Call::scramble("check tests sum --jobs 1").labelled("1 job"),
        Call::scramble("check tests sum --jobs 2"),
        Call::peer(&bench.path("spawn").to_string_lossy(), "./sum tests 1000")
            .labelled("a bare `posix_spawn` loop"),
    ])?;
    bare.must_give(&answers, str::to_owned)?;
    Ok(vec![
        Line::new("`check`, 1,000 tiny tests, contained, 1 job", &one_job, &bare, &[Within(1.25)]),
        Line::new("`check`, the same with 2 jobs", &two_jobs, &one_job, &[Faster(1.7)]),
    ])
}

/// The peers too exit with 0 only if all is right. Two of them compile the source, in a moment.
pub fn check_beside_peers(bench: &Bench) -> Result<Vec<Line>> {
    const MODERN: &str =
        "problem_format_version: 2025-09\nname: Sum\nuuid: 3f1e2d4c-0000-4000-8000-000000000001\n";
    bench.compile("sum", SUM)?;
    write_tests(bench, "tests", 1000, "out")?;
    for (package, settings) in [("legacy", "name: Sum\n"), ("modern", MODERN)] {
        write_tests(bench, &format!("{package}/data/secret"), 1000, "ans")?;
        bench.write(&format!("{package}/problem.yaml"), settings)?;
        bench.write(&format!("{package}/submissions/accepted/sum.c"), SUM)?;
    }
    bench.write("modern/statement/problem.en.tex", "\\problemname{}\n")?;
    let [own, peers @ ..] = bench.race([
        Call::scramble("check tests sum --jobs 1"),
        Call::peer("oj", "test --command ./sum --directory tests"),
        Call::peer("verifyproblem", "legacy -p submissions -t 2").labelled("problemtools"),
        Call::peer("bt", "run --no-generate --no-bar --jobs 1")
            .labelled("BAPCtools")
            .in_folder("modern"),
    ])?;
    let line = |peer| Line::new("`check`, 1,000 tiny tests, 1 job", &own, peer, &[]);
    Ok(peers.iter().map(line).collect())
}

/// `oj` hunts until it finds a failure, so it is stopped, and its rounds are counted. It gets long
/// enough for its start-up to matter little.
pub fn stress(bench: &Bench) -> Result<Vec<Line>> {
    const ROUNDS: f64 = 1000.0;
    bench.compile("sum", SUM)?;
    bench.compile("reference", SUM)?;
    bench.compile("generate", GENERATOR)?;
    let hunt = "generate-input --jobs 2 --hack-expected ./reference --hack-actual ./sum ./generate";
    let stress = |end: &str| {
        let programs = format!("sum{end} --gen generate{end} --reference reference{end}");
        Call::scramble(&format!("stress {programs} --jobs 2 --seed 1 --runs {ROUNDS}"))
    };
    let [from_sources, prebuilt, by_format, mut peer] = bench.race([
        stress(".c"),
        stress(""),
        Call::scramble(&format!("stress sum.c --input-format 'n: 1..10; a[n]: 0..999' --reference reference.c --jobs 2 --seed 1 --runs {ROUNDS}")),
        Call::peer("oj", hunt).stopped_after(Duration::from_secs(15)),
    ])?;
    peer.must_give(&false, |log| log.contains("[FAILURE]"))?;
    peer.scale(ROUNDS / peer.output.matches("-th attempt\n").count() as f64);
    let work = "`stress`, 1,000 rounds of a C generator, reference and submission, 2 jobs";
    Ok(vec![
        Line::new(work, &from_sources, &peer, &[Faster(2.0)]),
        Line::new(
            "the same, given oj's dynamically linked executables",
            &prebuilt,
            &peer,
            &[Faster(2.0)],
        ),
        Line::new(
            "the same with an input format, in place of the generator",
            &by_format,
            &peer,
            &[Faster(3.0)],
        ),
    ])
}

pub fn start_up(bench: &Bench) -> Result<Vec<Line>> {
    let [own, peer] = bench.race([Call::scramble("list"), Call::peer("oj", "--version")])?;
    Ok(vec![Line::new("start-up (`list`)", &own, &peer, &[Seconds(0.005)])])
}

pub fn tenfold_tests(bench: &Bench) -> Result<Vec<Line>> {
    bench.compile("sum", SUM)?;
    write_tests(bench, "usual", 1000, "ans")?;
    write_tests(bench, "tenfold", 10_000, "ans")?;
    let [tenfold, usual] = bench.race([
        Call::scramble("check tenfold sum"),
        Call::scramble("check usual sum").labelled("1,000 tests"),
    ])?;
    Ok(vec![Line::new("`check`, 10,000 tests", &tenfold, &usual, &[Proportional])])
}

pub fn tenfold_hand_ins(bench: &Bench) -> Result<Vec<Line>> {
    bench.compile("sum", SUM)?;
    write_tests(bench, "tests", 30, "ans")?;
    let hand_ins: Vec<_> = (0..300).map(|student| format!("student-{student}")).collect();
    // Each file differs and no result is kept, so that every hand-in really runs.
    for hand_in in &hand_ins {
        fs::copy(bench.path("sum"), bench.path(hand_in))?;
        fs::File::options()
            .append(true)
            .open(bench.path(hand_in))?
            .write_all(hand_in.as_bytes())?;
    }
    let check = |hand_ins: &[String]| {
        Call::scramble(&format!("check tests {}", hand_ins.join(" "))).without_cache()
    };
    let [tenfold, usual] =
        bench.race([check(&hand_ins), check(&hand_ins[..30]).labelled("30 hand-ins")])?;
    Ok(vec![Line::new("`check`, 300 hand-ins on 30 tests", &tenfold, &usual, &[Proportional])])
}
