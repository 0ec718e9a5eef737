//! A statement in the markup that each judge takes. Markdown is the form between the others.

mod from_latex;
mod to_html;
mod to_latex;

use std::borrow::Cow;
use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag};
use scramble_solver::text;

use super::Package;
use crate::data;
use crate::fault::Fault;
use crate::warnings::Warnings;
use scramble_runner::Input;

pub enum Statement {
    /// The body of a `problem.en.tex`.
    Latex(String),
    /// Without a title, which each judge shows by itself.
    Markdown(String),
    Pdf(Vec<u8>),
}

#[derive(Clone, Copy)]
pub(super) enum SampleStyle {
    /// Each file under a heading.
    Headed,
    /// Blocks tagged `input1` and `output1`, which Hydro sets side by side.
    Hydro,
}

impl Statement {
    pub fn read(path: &Path) -> Result<Self, Fault> {
        let refuse = |cause: &dyn std::fmt::Display| Fault::unusable(path.display(), cause);
        let bytes = data::read(Input::File(path)).map_err(|error| refuse(&error))?;
        let text = || {
            let decoded = text::decode(&bytes).map_err(|error| refuse(&error))?;
            Ok::<_, Fault>(decoded.text.trim_end().replace("\r\n", "\n") + "\n")
        };
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("tex") if text()?.contains("\\begin{document}") => Err(refuse(
                &"it is a whole LaTeX document; keep only what stands after \\begin{document}",
            )),
            Some("tex") => Ok(Self::Latex(text()?)),
            Some("md" | "markdown") => Ok(Self::Markdown(without_title(&text()?).to_owned())),
            Some("pdf") => Ok(Self::Pdf(bytes.into_owned())),
            _ => Err(refuse(&"a statement is a .tex, .md or .pdf file")),
        }
    }

    /// Without samples, which Kattis adds.
    pub(super) fn for_kattis(&self, title: &str, warnings: &Warnings) -> Result<String, Fault> {
        let body = match self {
            Self::Latex(latex) => latex.clone(),
            Self::Markdown(markdown) => to_latex::convert(markdown, warnings),
            Self::Pdf(_) => {
                return Err(Fault::unusable(
                    "--statement",
                    "Kattis takes no PDF; give a .tex or .md file",
                ));
            }
        };
        if body.contains("\\includegraphics") {
            warn_of_pictures(warnings);
        }
        if body.contains("\\problemname") {
            return Ok(body);
        }
        let title = title.replace(char::is_control, " ");
        let escaped = scramble_generator::latex::escaped(&title);
        Ok(format!("%% plainproblemname: {title}\n\\problemname{{{escaped}}}\n\n{body}"))
    }

    /// A file's extension and content.
    pub(super) fn for_domjudge(
        &self,
        package: &Package,
        warnings: &Warnings,
    ) -> (&'static str, Vec<u8>) {
        match self.markdown(package, SampleStyle::Headed, warnings) {
            Ok(markdown) => {
                ("html", to_html::page(&package.title, package.limits, &markdown).into_bytes())
            }
            Err(pdf) => ("pdf", pdf.to_vec()),
        }
    }

    /// A file's extension and content, for a judge that takes Markdown.
    pub(super) fn with_samples(
        &self,
        package: &Package,
        style: SampleStyle,
        warnings: &Warnings,
    ) -> (&'static str, Vec<u8>) {
        match self.markdown(package, style, warnings) {
            Ok(markdown) => ("md", markdown.into_bytes()),
            Err(pdf) => ("pdf", pdf.to_vec()),
        }
    }

    /// With the samples; or else the PDF, which cannot be converted.
    fn markdown(
        &self,
        package: &Package,
        style: SampleStyle,
        warnings: &Warnings,
    ) -> Result<String, &[u8]> {
        let body = match self {
            Self::Latex(latex) => Cow::Owned(from_latex::convert(latex, warnings)),
            Self::Markdown(markdown) => Cow::Borrowed(markdown),
            Self::Pdf(pdf) => return Err(pdf),
        };
        if parse(&body).any(|event| matches!(event, Event::Start(Tag::Image { .. }))) {
            warn_of_pictures(warnings);
        }
        let mut markdown = body.into_owned();
        for (number, sample) in (1..).zip(package.samples()) {
            for (side, content) in [("input", &sample.input), ("output", &sample.answer)] {
                let content = String::from_utf8_lossy(content);
                markdown += &match style {
                    SampleStyle::Headed => {
                        format!("\n## Sample {side} {number}\n\n{}", fenced("text", &content))
                    }
                    SampleStyle::Hydro => {
                        format!("\n{}", fenced(&format!("{side}{number}"), &content))
                    }
                };
            }
        }
        Ok(markdown)
    }
}

fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES)
}

fn without_title(markdown: &str) -> &str {
    match markdown.trim_start().split_once('\n') {
        Some((first, rest)) if first.starts_with("# ") => rest.trim_start_matches('\n'),
        _ => markdown,
    }
}

fn warn_of_pictures(warnings: &Warnings) {
    warnings.warn("the statement's pictures are not exported; add them on the judge");
}

/// More backticks than stand together anywhere in `text`, and at least `fewest`.
fn backticks_round(text: &str, fewest: usize) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max();
    "`".repeat(fewest.max(longest_run.unwrap_or(0) + 1))
}

fn fenced(tag: &str, lines: &str) -> String {
    let fence = backticks_round(lines, 3);
    format!("{fence}{tag}\n{}\n{fence}\n", lines.trim_end_matches('\n'))
}
