//! Runs the commands that the README and the docs show, and compares what they print.
//!
//! In a block tagged `console`, a line that starts with `$ ` is a command, and the lines below it are
//! its output, where a line `…` stands for any lines. The blocks of one page share a folder. Any other
//! block whose tag line also names a file, as in `toml lights.toml`, is first saved under that name.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{Desk, Said, has, in_repository};

struct Block<'a> {
    tag: &'a str,
    lines: Vec<&'a str>,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let mut lines = page.lines();
    let mut blocks = Vec::new();
    while let Some(tag) = lines.find_map(|line| line.strip_prefix("```")) {
        blocks
            .push(Block { tag, lines: lines.by_ref().take_while(|line| *line != "```").collect() });
    }
    blocks
}

/// The words of a line, with each measured time or size blanked.
fn comparable(line: &str) -> Vec<&str> {
    let mut words: Vec<_> = line.split_whitespace().collect();
    for index in 1..words.len() {
        let unit = words[index].trim_end_matches([',', ';', ')', '.']);
        let is_peak = index > 1 && words[index - 2] == "peak";
        if ["s", "KiB", "MiB"].contains(&unit) && (words[index - 1].contains('.') || is_peak) {
            words[index - 1] = "#";
            words[index] = "unit";
        }
    }
    words
}

fn matches(shown: &[Vec<&str>], printed: &[Vec<&str>]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((line, rest)) if line == &["…"] => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        Some((line, rest)) => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

fn run(desk: &Desk, command: &str) -> Said {
    let template = desk.command([""; 0]);
    let mut shell = Command::new("sh");
    let binary = Path::new(template.get_program());
    let path = std::env::var("PATH").unwrap();
    let command = command.replace("cargo run --release --", "scramble");
    shell.args(["-c", &format!("exec 2>&1; {command}")]).current_dir(desk.path(""));
    shell.envs(template.get_envs().filter_map(|(name, value)| Some((name, value?))));
    shell
        .env("PATH", format!("{}:{path}", binary.parent().unwrap().display()))
        .env("NO_COLOR", "1");
    shell.output().unwrap().into()
}

/// What each command of a page printed, where that is not what the page shows.
fn departures(page: &str) -> Vec<String> {
    let desk = Desk::new();
    desk.copy("cases", "cases");
    let mut departures = Vec::new();
    for block in blocks(page) {
        if let Some((_, file)) = block.tag.split_once(' ') {
            desk.write(file, block.lines.join("\n") + "\n");
        }
        let exchanges = block.lines.chunk_by(|_, next| !next.starts_with("$ "));
        for exchange in exchanges.filter(|_| block.tag == "console") {
            let said = run(
                &desk,
                exchange[0].strip_prefix("$ ").expect("a console block starts with a command"),
            );
            let lines = |lines: Vec<_>| {
                lines
                    .into_iter()
                    .map(comparable)
                    .filter(|words| !words.is_empty())
                    .collect::<Vec<_>>()
            };
            let has_failed = !matches!(said.code, Some(0..=2));
            if has_failed
                || !matches(&lines(exchange[1..].to_vec()), &lines(said.stdout.lines().collect()))
            {
                departures.push(format!("{}\n{}", exchange[0], said.stdout));
            }
        }
    }
    departures
}

fn pages() -> Vec<(String, String)> {
    let docs = fs::read_dir(in_repository("docs")).unwrap();
    let names = docs.map(|page| format!("docs/{}", page.unwrap().file_name().display()));
    let names = names.chain(["README.md".to_owned()]);
    names
        .map(|name| (fs::read_to_string(in_repository(&name)).unwrap(), name))
        .map(|(text, name)| (name, text))
        .collect()
}

#[test]
fn every_command_shown_prints_what_is_shown() {
    let mut faults = Vec::new();
    for (name, page) in pages() {
        let commands = page.lines().filter(|line| line.starts_with("$ ")).collect::<String>();
        let needs = [(".cpp", "g++"), (".py", "python3")];
        if needs.iter().all(|(extension, tool)| !commands.contains(extension) || has(tool)) {
            faults.extend(
                departures(&page).into_iter().map(|departure| format!("{name}: {departure}")),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn no_block_holds_a_command_that_is_not_run() {
    for (name, page) in pages() {
        let others = blocks(&page).into_iter().filter(|block| block.tag != "console");
        for line in others.flat_map(|block| block.lines) {
            let is_call = line.starts_with("scramble ") || line.starts_with("$ ");
            assert!(!is_call, "{name}: `{line}` belongs in a console block");
        }
    }
}

#[test]
fn every_flag_that_a_page_names_exists() {
    const CARGO_FLAGS: [&str; 6] = ["--cfg", "--example", "--git", "--open", "--path", "--release"];
    fn flags(text: &str) -> impl Iterator<Item = &str> {
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-');
        words.filter(|word| {
            word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic))
        })
    }
    let completions = Desk::new().run("completions bash").exits(0).stdout;
    let known: HashSet<_> = flags(&completions).chain(CARGO_FLAGS).collect();
    for (name, page) in pages() {
        let unknown: Vec<_> = flags(&page).filter(|flag| !known.contains(flag)).collect();
        assert!(unknown.is_empty(), "{name} names {unknown:?}");
    }
}

#[test]
fn a_page_that_shows_something_else_is_noticed() {
    assert_eq!(departures("```console\n$ echo 7\n8\n$ seq 3\n1\n…\n$ seq 3\n1\n```").len(), 2);
}

#[test]
fn every_link_leads_to_a_file_or_heading_and_the_readme_lists_every_page() {
    let pages = pages();
    let readme = &pages.last().unwrap().1;
    for (name, page) in &pages {
        assert!(
            name == "README.md" || readme.contains(&format!("]({name})")),
            "the README does not list {name}"
        );
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let own = in_repository(name);
            let file = if file.is_empty() { own } else { own.with_file_name(file) };
            let has_heading = || anchors(&fs::read_to_string(&file).unwrap()).contains(heading);
            assert!(
                file.exists() && (heading.is_empty() || has_heading()),
                "{name} links to {target}"
            );
        }
    }
}

/// As GitHub makes them from the headings.
fn anchors(page: &str) -> HashSet<String> {
    let anchor = |heading: &str| {
        let dashed = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        dashed.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    page.lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}
