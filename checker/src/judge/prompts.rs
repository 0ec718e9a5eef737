//! Beginners' programs, which print prompts and wait for a last Enter.

use std::sync::LazyLock;

use regex::Regex;
use regex::bytes;
use scramble_runner::{Input, Job, Limits, Program, Verdict};
use scramble_solver::text::quote;

use super::{Attempt, Prepared};
use crate::fault::Fault;
use crate::files::data;

/// How runtimes say that a program read past the end.
const EOF_ERRORS: [&str; 4] =
    ["EOFError", "NoSuchElementException", "ReadAfterEOF", "EOF has already been reached"];
const MOST_PROMPTS: usize = 50;

fn compiled(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is a constant")
}

static LITERAL: LazyLock<Regex> =
    LazyLock::new(|| compiled(r#""((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'"#));
static PROMPTING_CALL: LazyLock<Regex> =
    LazyLock::new(|| compiled(r"(input|question|prompt)\s*\(\s*f?$"));
static READING_CALL: LazyLock<Regex> = LazyLock::new(|| {
    compiled(r"(?i)input\s*\(|scanf?|cin\b|getline|f?gets|getch|\.next\w*\s*\(|read")
});
static LOOKS_LIKE_A_PROMPT: LazyLock<Regex> =
    LazyLock::new(|| compiled(r"(?i)([:?>=：？]|\.\.\.)(\s|\\n)*$|\b(enter|press|type|input)\b"));
/// Placeholders, escapes and spaces: the parts of a literal that are not printed as written.
static VARYING: LazyLock<Regex> = LazyLock::new(|| compiled(r"\{[^}]*\}|%l*[dius]|\\[nt]|\s+"));

/// The string literals that a source asks with, or prints just before it reads, each with a pattern for it.
fn prompts(source: &str) -> Vec<(&str, String)> {
    let mut found = Vec::new();
    for literal in LITERAL.captures_iter(source) {
        let (whole, text) = (
            literal.get_match(),
            literal.get(1).or(literal.get(2)).map_or("", |text| text.as_str()),
        );
        let line = source[..whole.start()].rsplit('\n').next().unwrap_or_default();
        let mut statements = source[whole.end()..]
            .split([';', '\n'])
            .skip(1)
            .filter(|statement| !statement.trim().is_empty());
        // A declaration or a loop's head may stand between.
        let is_before_a_read = statements
            .by_ref()
            .take(5)
            .take_while(|statement| {
                !LITERAL.is_match(statement) || READING_CALL.is_match(statement)
            })
            .any(|statement| READING_CALL.is_match(statement));
        let prints_no_more = source[whole.end()..].split([';', '\n']).next().is_some_and(|rest| {
            rest.replace("endl", "")
                .replace("std", "")
                .replace("flush", "")
                .replace("end", "")
                .chars()
                .all(|letter| !letter.is_alphanumeric())
        }) || text.contains('%');
        if text.contains(char::is_alphabetic) && PROMPTING_CALL.is_match(line)
            || is_before_a_read && prints_no_more && LOOKS_LIKE_A_PROMPT.is_match(text)
            || PROMPTING_CALL.is_match(line) && LOOKS_LIKE_A_PROMPT.is_match(text)
        {
            found.push((text, pattern(text)));
        }
    }
    found.sort_by_key(|(text, _)| std::cmp::Reverse(text.len()));
    found.truncate(MOST_PROMPTS);
    found
}

fn pattern(literal: &str) -> String {
    let plain = |text: &str| regex::escape(&text.replace('\\', ""));
    let (mut pattern, mut copied) = (String::new(), 0);
    for part in VARYING.find_iter(literal) {
        pattern += &(plain(&literal[copied..part.start()])
            + if part.as_str().starts_with(['{', '%']) { r"\S+?" } else { r"\s*" });
        copied = part.end();
    }
    pattern + &plain(&literal[copied..])
}

impl Prepared<'_> {
    /// Adds a hint if a run fails only because it prompts or waits for Enter. With `forgives`, it is
    /// judged without those instead.
    pub(crate) fn detect_prompts(
        &self,
        attempt: &mut Attempt,
        program: &Program,
        limits: Limits,
        forgives: bool,
    ) -> Result<(), Fault> {
        let waits = attempt.judgement.verdict == Verdict::RunTimeError
            && EOF_ERRORS.iter().any(|sign| attempt.run.stderr.contains(sign));
        if self.judge.problem.is_interactive_or_multi_pass()
            || !waits && attempt.judgement.verdict != Verdict::WrongAnswer
        {
            return Ok(());
        }
        let (prompts, mut causes) = (prompts(&program.text), Vec::new());
        if prompts.is_empty() && !waits {
            return Ok(());
        }
        let mut run = attempt.run.clone();
        if waits {
            let mut input = data::read(self.plain_input()?).unwrap_or_default().into_owned();
            input.extend(if input.ends_with(b"\n") { &b"\n"[..] } else { b"\n\n" });
            let mut job = Job::new(program, Input::Bytes(&input), self.limits(limits));
            self.setup.apply_to(&mut job);
            run = self.judge.pool.beside_others(|| self.judge.run_with_files(job))?;
            causes.push("waits for a last Enter".to_owned());
        }
        // What the answer holds too is output, however it looks.
        let answer = data::read(self.answer()).unwrap_or_default();
        let patterns = prompts
            .iter()
            .filter_map(|(text, pattern)| Some((text, bytes::Regex::new(pattern).ok()?)));
        let printed: Vec<_> = patterns
            .filter(|(_, pattern)| pattern.is_match(&run.stdout) && !pattern.is_match(&answer))
            .collect();
        for (_, pattern) in &printed {
            run.stdout = pattern.replace_all(&run.stdout, b"").into_owned();
        }
        causes.splice(
            ..0,
            printed
                .first()
                .map(|(text, _)| format!("prints prompts such as {}", quote(text.trim()))),
        );
        if causes.is_empty() || run.failure().is_some() {
            return Ok(());
        }
        let (mut judgement, causes) =
            (self.judge_output(Input::Bytes(&run.stdout))?, causes.join(" and "));
        if forgives {
            judgement.note.get_or_insert(format!("it {causes}, which is forgiven"));
            *attempt = Attempt { run, judgement };
        } else if judgement.is_accepted() {
            let advice = format!(
                "It is right, but {causes}, which a judge does not allow; --allow-prompts forgives that."
            );
            attempt.judgement.detail_mut().hints.push(advice.clone());
            attempt.judgement.detail_mut().advice.push(advice);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_is_what_is_printed_for_a_read() {
        for (source, expected) in [
            ("n = int(input('n? '))\nprint('Result:', n)", &["n? "][..]),
            (
                "cout << \"Enter n: \" << endl;\nint n;\ncin >> n;\ncout << \"Sum: \" << n;",
                &["Enter n: "],
            ),
            ("printf(\"a[%d] = \", i); scanf(\"%d\", a + i);", &["a[%d] = "]),
            ("System.out.println(\"YES\");\nx = in.nextInt();", &[]),
            ("print('Sum:', total)\nline = input()", &[]),
        ] {
            assert_eq!(
                prompts(source).iter().map(|(text, _)| *text).collect::<Vec<_>>(),
                expected,
                "{source}"
            );
        }
    }
}
