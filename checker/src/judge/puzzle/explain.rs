//! Saying which case an output gets wrong, and why.

use scramble_solver::judging::{Ruling, Words, judge_whole};
use scramble_solver::text::{quote, visible};

use super::Answers;
use super::align::{Alignment, nonblank_lines, offset_in};
use crate::judge::text::CONTEXT_LINES;
use crate::problem::{Comparison, Layout};
use crate::report::Judgement;
use crate::report::{CaseDetail, Detail, Diff, SolvedCase};
use crate::wording::{clipped, counted, grouped};
use scramble_runner::Verdict;

/// One case that an output gets wrong.
struct Miss<'o> {
    index: usize,
    expected: String,
    /// `None` if the output ends before it.
    got: Option<&'o [u8]>,
    ruling: Ruling,
}

/// What a pass over all cases found.
struct Marking<'o> {
    /// The first miss, or the first that beats the reference.
    shown: Option<Miss<'o>>,
    wrong: usize,
    unanswered: usize,
    /// The first line or token that answers nothing.
    extra: Option<&'o [u8]>,
}

impl Answers<'_> {
    /// The judgement of an output that is known to be wrong.
    pub(super) fn explain(&self, output: &[u8]) -> Judgement {
        let alignment = Alignment::of(self.answer_file().as_bytes(), output);
        let marking = self.mark(output, &alignment);
        let mut detail = Detail {
            case: marking.shown.as_ref().map(|miss| self.miss_detail(miss)),
            diff: self.diff(output, &alignment, &marking),
            remarks: self.remarks(output, &alignment, &marking),
            ..Detail::default()
        };
        let (verdict, message) = match &marking.shown {
            Some(Miss { ruling: Ruling::BeatsReference(reason), .. }) => {
                (Verdict::JudgeError, format!("the reference solver is wrong: {reason}"))
            }
            Some(miss) => {
                detail.remarks.extend(self.erratum(miss));
                (Verdict::WrongAnswer, miss.message())
            }
            None => {
                detail.case = self.describe().case;
                let extra = quote(marking.extra.unwrap_or_default());
                (Verdict::WrongAnswer, format!("extra output: {extra}"))
            }
        };
        Judgement::new(verdict, message).with_detail(detail)
    }

    pub(super) fn fault_in_answer_file(&self, answers: &[u8]) -> String {
        let alignment = Alignment::of(self.answer_file().as_bytes(), answers);
        let marking = self.mark(answers, &alignment);
        let Some(miss) = &marking.shown else {
            return format!(
                "{} answers nothing; remove it",
                quote(marking.extra.unwrap_or_default())
            );
        };
        let (title, expected) = (self.title(miss.index), short(miss.expected.as_bytes()));
        let cause = match (&miss.ruling, miss.got) {
            (_, None) => format!("the file ends before the answer to {title}"),
            (Ruling::Wrong(reason), _) => format!("the answer to {title} is wrong: {reason}"),
            (Ruling::BeatsReference(reason), _) => {
                return format!(
                    "the answer to {title} shows that the reference solver is wrong: {reason}"
                );
            }
            (_, Some(got)) => {
                let proof = self.proof(miss.index);
                format!(
                    "it answers {title} with {}, but the answer is {expected} ({proof})",
                    short(got)
                )
            }
        };
        let erratum = self.erratum(miss).map(|erratum| format!(" {erratum}")).unwrap_or_default();
        format!("{cause}.{erratum} Correct the file, or delete it to have the answers computed")
    }

    /// The input, for a run that failed before its output counted.
    pub fn describe(&self) -> Detail {
        if self.cases.len() == 1 {
            return Detail { case: Some(self.case_detail(0)), ..Detail::default() };
        }
        let holds = format!("The input holds {}.", self.holds());
        Detail { remarks: vec![holds], ..Detail::default() }
    }

    fn mark<'o>(&self, output: &'o [u8], alignment: &'o Alignment) -> Marking<'o> {
        let mut cutter = alignment.cut(output);
        let mut marking = Marking { shown: None, wrong: 0, unanswered: 0, extra: None };
        for index in 0..self.cases.len() {
            let heading_miss = self.headings[index].as_ref().and_then(|heading| {
                let got = cutter.take(heading);
                let is_right =
                    got.is_some_and(|got| Words::new(got).eq(Words::new(heading.as_bytes())));
                let ruling =
                    Ruling::Wrong(format!("the line before this answer must be `{heading}`"));
                (!is_right).then(|| Miss { index, expected: heading.clone(), got, ruling })
            });
            let expected = self.answer(index);
            let got = cutter.take(&expected);
            let solved = (&self.cases[index], &self.solutions[index]);
            let ruling =
                got.map_or(Ruling::Differs, |got| judge_whole(self.puzzle, index, solved, got));
            let answer_miss =
                (ruling != Ruling::Right).then_some(Miss { index, expected, got, ruling });
            if let Some(miss) = heading_miss.or(answer_miss) {
                marking.count(miss);
            }
        }
        marking.extra =
            nonblank_lines(output).find(|line| alignment.is_noise(line)).or(cutter.leftover());
        marking
    }

    fn remarks(&self, output: &[u8], alignment: &Alignment, marking: &Marking) -> Vec<String> {
        let all = self.holds();
        let (got_lines, expected_lines) =
            (nonblank_lines(output).count(), nonblank_lines(self.answer_file().as_bytes()).count());
        let mut remarks = Vec::new();
        if got_lines == 0 {
            return vec!["The output is empty.".to_owned()];
        }
        if matches!(alignment, Alignment::Uneven | Alignment::LinesAmongNoise(_)) {
            let has = counted(got_lines, "line", "lines");
            remarks.push(format!("The output has {has}, not {}.", grouped(expected_lines as u64)));
        }
        let is_shifted = *alignment == Alignment::Uneven && marking.wrong > 0;
        let verb = if marking.wrong == 1 { "differs" } else { "differ" };
        let differ = format!("{} of {all} {verb}", grouped(marking.wrong as u64));
        let unanswered = format!("{} of {all} got no answer", grouped(marking.unanswered as u64));
        match (marking.wrong, marking.unanswered) {
            (0, 0) => {
                remarks.push("Apart from the extra output, every answer is right.".to_owned())
            }
            _ if self.cases.len() == 1 => {}
            (0, _) => remarks.push(format!("{unanswered}.")),
            (_, 0) if !is_shifted => remarks.push(format!("{differ}.")),
            (_, 0) => remarks.push(format!("Taking its lines in order, {differ}.")),
            _ => remarks.push(format!("Taking its lines in order, {differ} and {unanswered}.")),
        }
        remarks
    }

    /// Missing or extra lines; or, where an answer is too long to compare by eye, the difference inside it.
    fn diff(&self, output: &[u8], alignment: &Alignment, marking: &Marking) -> Option<Diff> {
        const EASILY_COMPARED: usize = 12;
        nonblank_lines(output).next()?;
        let expected = self.answer_file().as_bytes();
        let by_lines = Comparison { layout: Layout::Lines, ..Comparison::default() };
        if matches!(alignment, Alignment::Lines | Alignment::Tokens) {
            let miss = marking.shown.as_ref()?;
            let got =
                miss.got.filter(|got| got.len().min(miss.expected.len()) > EASILY_COMPARED)?;
            let line = line_of(output, offset_in(output, got));
            let is_only_answer = miss.ruling == Ruling::Differs;
            return by_lines
                .diff((miss.expected.as_bytes(), line), (got, line))
                .filter(|_| is_only_answer);
        }
        let alike =
            |(expected, got): &(&[u8], &[u8])| self.fingerprint(expected) == self.fingerprint(got);
        let same_lines =
            nonblank_lines(expected).zip(nonblank_lines(output)).take_while(alike).count();
        // Other right answers differ as text too, so the diff begins just before the first wrong one.
        let rest = |text| {
            let first = nonblank_lines(text).nth(same_lines.saturating_sub(CONTEXT_LINES));
            let start = first.map_or(text.len(), |line| offset_in(text, line));
            (&text[start..], line_of(text, start))
        };
        by_lines.diff(rest(expected), rest(output))
    }

    /// Each case with its answer, the proof, and the moves drawn one by one.
    pub(crate) fn explained(&self) -> impl Iterator<Item = SolvedCase> {
        self.solutions_past_cap().into_iter().enumerate().map(|(index, solution)| SolvedCase {
            title: format!("{}: {}", self.title(index), self.short_answer(index)),
            moves: self.puzzle.explain(&self.cases[index], &solution),
            proof: self.puzzle.proof(&self.cases[index], &solution),
        })
    }

    fn miss_detail(&self, miss: &Miss) -> CaseDetail {
        let reason = match &miss.ruling {
            Ruling::Wrong(reason) | Ruling::BeatsReference(reason) => Some(reason.clone()),
            Ruling::Right | Ruling::Differs => None,
        };
        CaseDetail {
            expected: short(miss.expected.as_bytes()),
            got: Some(miss.got.map_or_else(|| "(the output has ended)".to_owned(), short)),
            reason,
            ..self.case_detail(miss.index)
        }
    }

    fn case_detail(&self, index: usize) -> CaseDetail {
        CaseDetail {
            number: index + 1,
            title: self.title(index),
            drawing: self.puzzle.draw(&self.cases[index]),
            expected: self.short_answer(index),
            got: None,
            reason: None,
            proof: self.proof(index),
        }
    }

    /// The expected answer on one line.
    fn short_answer(&self, index: usize) -> String {
        short(self.answer(index).as_bytes())
    }

    fn proof(&self, index: usize) -> String {
        let case = &self.cases[index];
        let solution = &self.solutions[index];
        // Past a cap, the true distance says more than "too far".
        let deeper = self.puzzle.depth(solution).is_none().then(|| {
            self.puzzle.solve_past_cap(std::slice::from_ref(case)).pop().and_then(Result::ok)
        });
        self.puzzle.proof(case, deeper.flatten().as_ref().unwrap_or(solution))
    }

    fn title(&self, index: usize) -> String {
        let place = match self.lines.get(index).map(|lines| (lines.start(), lines.end())) {
            Some((first, last)) if first == last => format!(" (input line {first})"),
            Some((first, last)) => format!(" (input lines {first}-{last})"),
            None => String::new(),
        };
        format!("{} {} of {}{place}", self.puzzle.info().noun, index + 1, self.cases.len())
    }

    /// The explanation, if this is a published answer known to be wrong.
    fn erratum(&self, miss: &Miss) -> Option<String> {
        let (got, identity) = (miss.got?, self.puzzle.identity(&self.cases[miss.index]));
        let erratum = self.puzzle.info().errata.iter().find(|erratum| {
            let cases = self.puzzle.parse(&erratum.input).unwrap_or_default();
            Words::new(got).eq(Words::new(erratum.published.as_bytes()))
                && cases.iter().any(|case| self.puzzle.identity(case) == identity)
        })?;
        Some(crate::wording::sentence(&erratum.explanation))
    }
}

impl<'o> Marking<'o> {
    fn count(&mut self, miss: Miss<'o>) {
        match miss.got {
            Some(_) => self.wrong += 1,
            None => self.unanswered += 1,
        }
        let beats_reference = |miss: &Miss| matches!(miss.ruling, Ruling::BeatsReference(_));
        if self.shown.as_ref().is_none_or(|shown| beats_reference(&miss) && !beats_reference(shown))
        {
            self.shown = Some(miss);
        }
    }
}

impl Miss<'_> {
    fn message(&self) -> String {
        let expected = short(self.expected.as_bytes());
        match (&self.ruling, self.got) {
            (_, None) => format!("expected {expected}, but the output has ended"),
            (Ruling::Wrong(reason), _) => reason.clone(),
            (_, Some(got)) => format!("expected {expected}, got {}", short(got)),
        }
    }
}

/// An answer on one line of bounded length.
fn short(answer: &[u8]) -> String {
    const LONGEST: usize = 60;
    let start = &answer[..answer.len().min(8 * LONGEST)];
    let lines: Vec<_> = nonblank_lines(start).map(visible).collect();
    let joined = lines.join(" / ");
    if joined.is_empty() { "(nothing)".to_owned() } else { clipped(&joined, LONGEST) }
}

fn line_of(text: &[u8], offset: usize) -> usize {
    memchr::memchr_iter(b'\n', &text[..offset]).count() + 1
}
