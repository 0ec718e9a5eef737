//! A package that has `generators.yaml` in place of its tests.

use super::{CURRENT, echoing, verdicts};
use crate::support::Desk;

fn package(generators: &str) -> Desk {
    let desk = echoing();
    desk.write("p/problem.yaml", format!("{CURRENT}limits: {{time_limit: 2}}"))
        .write("p/generators/generators.yaml", generators);
    desk.script("p/submissions/accepted/cat.sh", "cat").script("p/generators/say.sh", "echo $1");
    desk
}

#[test]
fn tests_are_generated_copied_written_and_included() {
    let desk = package(
        "solution: /submissions/accepted/cat.sh
data:
  sample:
    data:
      a: {in: 1}
  secret:
    include: [sample]
    data:
    - copied: {copy: manual/x}
    - '': {generate: 'say.sh {count}', count: 3..=4}
    - both: files.sh {name}",
    );
    desk.write("p/generators/manual/x.in", "2\n")
        .script("p/generators/files.sh", "echo 5 > $1.in; echo 6 > $1.ans");
    assert_eq!(
        verdicts(&desk.run("check p not3.sh --json")),
        "sample/a:AC secret/1-copied:AC secret/2-3:WA secret/3-4:AC secret/4-both:WA secret/a:AC"
    );
    assert!(!desk.path("p/data").exists());
}

#[test]
fn seeds_are_those_of_bapctools() {
    let desk = package(
        "random_salt: abc\ndata: {secret: {data: {t: {generate: 'say.sh {seed:1}', count: 2}}}}",
    );
    desk.run("export p --format domjudge --out d").exits(0);
    // The last 31 bits of `sha512sum` on `abcsay.sh {seed:1}` and `abc:1say.sh {seed:1}`.
    assert_eq!(
        [desk.read("d/data/secret/t-1.ans"), desk.read("d/data/secret/t-2.in")],
        ["289055634\n", "324937356\n"]
    );
}

#[test]
fn a_mistake_names_its_test() {
    for (test, cause) in [
        ("{generate: say.sh 1, cuont: 2}", "did you mean `count`"),
        ("gone.py", "there is no generators/gone.py"),
        ("{copy: ../../x}", "leads outside"),
    ] {
        package(&format!("data: {{secret: {{data: {{t: {test}}}}}}}"))
            .run("check p right.sh")
            .exits(2)
            .complains(cause);
    }
}

#[test]
fn no_test_takes_the_place_of_another() {
    for (secret, name) in [
        ("{include: [sample], data: {a: {in: 2}}}", "secret/a"),
        ("{data: {g: {data: {a: {in: 2}}}, h: {include: [sample, g]}}}", "secret/h/a"),
        ("{data: {t: {generate: say.sh 1, count: 2}, t-1: {in: 2}}}", "secret/t-1"),
    ] {
        package(&format!("data:\n  sample: {{data: {{a: {{in: 1}}}}}}\n  secret: {secret}"))
            .run("check p right.sh")
            .exits(2)
            .complains(&format!("two different tests would be data/{name};"));
    }
    package("data:\n  sample: {data: {a: {in: 1}}}\n  secret: {data: {g: {include: [sample]}, h: {include: [sample, g]}}}")
.run("check p right.sh").exits(0);
}

#[test]
fn a_pipe_in_a_package_is_not_waited_for() {
    for (pipe, code) in
        [("p/data/secret/x.in", 2), ("p/generators/a.in", 2), ("p/submissions/other/x", 0)]
    {
        let desk = package("data: {secret: {data: {t: {copy: a, in: 1}}}}");
        std::fs::create_dir_all(desk.path(pipe).parent().unwrap()).unwrap();
        assert!(
            std::process::Command::new("mkfifo").arg(desk.path(pipe)).status().unwrap().success()
        );
        desk.run("check p right.sh").exits(code);
    }
}
