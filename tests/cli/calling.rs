//! The command line itself, and surroundings that go wrong.

use std::fs::File;
use std::process::Stdio;

use crate::support::{Desk, Said};

#[test]
fn every_command_has_help_with_an_example() {
    let desk = Desk::new();
    let help = desk.run("--help").exits(0).stdout;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert_eq!(commands.len(), 18, "{commands:?}");
    for command in commands {
        let help = desk.run(&format!("{command} --help")).exits(0).stdout;
        let examples = help.split("\nExample").nth(1).unwrap_or_default();
        assert!(examples.contains(&format!("scramble {command}")), "{help}");
    }
}

#[test]
fn version_and_completions_are_printed() {
    let desk = Desk::new();
    desk.run("--version").exits(0).prints(concat!("scramble ", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        desk.run(&format!("completions {shell}")).exits(0).prints("time-limit");
    }
}

#[test]
fn a_mistyped_problem_gets_a_suggestion() {
    let desk = Desk::new();
    desk.run("solve knigths").exits(2).complains("did you mean `knights`?");
    desk.run("check Kostka sol.cpp").exits(2).complains("did you mean `kostka`?");
    desk.run("gen sudoku").exits(2).complains("scramble list");
}

#[test]
fn a_name_wins_over_a_folder_and_a_folder_says_what_it_lacks() {
    let desk = Desk::new();
    desk.write("dice/1.in", "1\n");
    desk.run("gen dice --seed 1").exits(0);
    desk.run("census ./dice").exits(2).complains("it has no exact solver");
}

#[test]
fn colour_is_for_terminals_and_no_color_wins() {
    let desk = Desk::new();
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = desk.command(["list"]);
        command
            .env_remove("NO_COLOR")
            .envs(variables.iter().copied())
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    for (call, code) in
        [("gen dice --size 10000 --seed 1", 0), ("list", 0), ("check dice -- echo 0", 1)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let said = Said::from(desk.command(call.split(' ')).stdout(writer).output().unwrap());
        assert_eq!(said.exits(code).stderr, "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_and_no_panic() {
    let desk = Desk::new();
    let full = Stdio::from(File::options().write(true).open("/dev/full").unwrap());
    let said =
        Said::from(desk.command(["gen", "dice", "--seed", "1"]).stdout(full).output().unwrap());
    said.exits(3).complains("could not write to standard output: No space left");
    desk.run("gen dice --seed 1 --answer /dev/full").exits(3).complains("No space left");
    desk.run("gen dice --seed 1 --answer nowhere/a.ans")
        .exits(2)
        .complains("there is no folder nowhere");
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let desk = Desk::new();
    File::create(desk.path("huge.in")).unwrap().set_len(1 << 30).unwrap();
    desk.run("solve knights huge.in").exits(2).complains("larger than the limit of 256 MiB");
}
