//! A statement in the markup that each judge takes. Markdown is the form between the others.

mod from_latex;
mod pictures;
mod to_html;
mod to_latex;

use pulldown_cmark::{Options, Parser};
use scramble_runner::Limits;
use scramble_solver::text;

use crate::fault::Fault;
use crate::files::Files;
use crate::files::data::Data;
use crate::problem::Problem;
use crate::warnings::Warnings;

pub(super) struct Statement {
    pub title: String,
    body: Body,
    /// By the names that the body has for them.
    pub pictures: Files,
}

enum Body {
    /// That of a `problem.en.tex`.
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
    pub fn of(problem: &Problem, warnings: &Warnings) -> Result<Self, Fault> {
        let (title, body) = problem.statement.as_ref().map(|file| read(file, &problem.show(file))).transpose()?.unwrap_or_else(|| {
            warnings.warn("the statement holds only the title and the samples; give yours with --statement");
            (None, Body::Markdown(String::new()))
        });
        let (mut found, path) =
            (Files::new(), problem.statement.as_ref().map(Data::to_string).unwrap_or_default());
        let gather =
            |written: &str| pictures::gather(problem, path.as_ref(), written, &mut found, warnings);
        let body = match body {
            Body::Latex(latex) => {
                Body::Latex(pictures::renamed(&latex, pictures::in_latex(&latex), gather))
            }
            Body::Markdown(markdown) => Body::Markdown(pictures::renamed(
                &markdown,
                pictures::in_markdown(&markdown),
                gather,
            )),
            pdf => pdf,
        };
        Ok(Self {
            pictures: found,
            title: problem.about.title.clone().or(title).unwrap_or_else(|| problem.name.clone()),
            body,
        })
    }

    /// Without samples, which Kattis adds.
    pub fn for_kattis(&self, warnings: &Warnings) -> Result<String, Fault> {
        let body = match &self.body {
            Body::Latex(latex) => latex.clone(),
            Body::Markdown(markdown) => to_latex::convert(markdown, &self.pictures, warnings),
            Body::Pdf(_) => {
                return Err(Fault::unusable(
                    "--statement",
                    "Kattis takes no PDF; give a .tex or .md file",
                ));
            }
        };
        if body.contains("\\problemname") {
            return Ok(body);
        }
        let title = self.title.replace(char::is_control, " ");
        let escaped = scramble_generator::latex::escaped(&title);
        Ok(format!("%% plainproblemname: {title}\n\\problemname{{{escaped}}}\n\n{body}"))
    }

    fn with_addresses(&self, markdown: &str, address: fn(&str, &[u8]) -> String) -> String {
        pictures::renamed(markdown, pictures::in_markdown(markdown), |name| {
            Some(address(name, self.pictures.get(name)?))
        })
    }

    /// A file's extension and content.
    pub fn for_domjudge(
        &self,
        problem: &Problem,
        warnings: &Warnings,
    ) -> Result<(&'static str, Vec<u8>), Fault> {
        Ok(match self.with_samples(problem, SampleStyle::Headed, warnings)? {
            ("md", markdown) => {
                let limits = problem.limits.over(Limits::default());
                let markdown = self
                    .with_addresses(&String::from_utf8_lossy(&markdown), pictures::data_address);
                ("html", to_html::page(&self.title, limits, &markdown).into_bytes())
            }
            pdf => pdf,
        })
    }

    /// A file's extension and content: Markdown, or a PDF as it is.
    pub fn with_samples(
        &self,
        problem: &Problem,
        style: SampleStyle,
        warnings: &Warnings,
    ) -> Result<(&'static str, Vec<u8>), Fault> {
        let mut markdown = match &self.body {
            Body::Latex(latex) => from_latex::convert(latex, warnings),
            Body::Markdown(markdown) => markdown.clone(),
            Body::Pdf(pdf) => return Ok(("pdf", pdf.clone())),
        };
        for name in self.pictures.keys().filter(|name| name.ends_with(".pdf")) {
            warnings.warn(format!("a web page cannot show the picture {name}; save it as PNG"));
        }
        if matches!(style, SampleStyle::Hydro) {
            markdown = self.with_addresses(&markdown, |name, _| format!("file://{name}"));
        }
        // An interactor's input is its secret.
        let wants_samples =
            !markdown.contains("```input1") && !problem.is_interactive_or_multi_pass();
        let samples = problem
            .tests
            .tree()?
            .tests()
            .into_iter()
            .filter(|test| wants_samples && test.is_sample());
        for (number, sample) in (1..).zip(samples) {
            for (side, file) in [("input", &sample.input)]
                .into_iter()
                .chain(sample.answer.iter().map(|answer| ("output", answer)))
            {
                let content = file.read().map_err(|error| Fault::unusable(file, error))?;
                let content = String::from_utf8_lossy(&content);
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
        Ok(("md", markdown.into_bytes()))
    }
}

/// With the title that it gives itself, if any.
fn read(file: &Data, name: &str) -> Result<(Option<String>, Body), Fault> {
    let refuse = |cause: &dyn std::fmt::Display| Fault::unusable(name, cause);
    let bytes = file.read().map_err(|error| refuse(&error))?;
    let text = || {
        Ok::<_, Fault>(
            text::decode(&bytes)
                .map_err(|error| refuse(&error))?
                .text
                .trim_end()
                .replace("\r\n", "\n")
                + "\n",
        )
    };
    match &*name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase() {
        "tex" if text()?.contains("\\begin{document}") => Err(refuse(
            &"it is a whole LaTeX document; keep only what stands after \\begin{document}",
        )),
        "tex" => {
            let latex = text()?;
            let title =
                latex.split_once("\\problemname{").and_then(|(_, rest)| rest.split_once('}'));
            Ok((
                title
                    .map(|(title, _)| title.to_owned())
                    .filter(|title| !title.contains(['\\', '$'])),
                Body::Latex(latex),
            ))
        }
        "md" | "markdown" => {
            let markdown = text()?;
            Ok(
                match markdown
                    .trim_start()
                    .strip_prefix("# ")
                    .and_then(|rest| rest.split_once('\n'))
                {
                    Some((title, rest)) => (
                        Some(title.trim().to_owned()),
                        Body::Markdown(rest.trim_start_matches('\n').to_owned()),
                    ),
                    None => (None, Body::Markdown(markdown)),
                },
            )
        }
        "pdf" => Ok((None, Body::Pdf(bytes.into_owned()))),
        _ => Err(refuse(&"a statement is a .tex, .md or .pdf file")),
    }
}

fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_MATH | Options::ENABLE_TABLES)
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
