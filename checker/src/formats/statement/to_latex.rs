//! Markdown as the LaTeX of a Kattis statement.

use pulldown_cmark::{Event, HeadingLevel, Tag};
use scramble_generator::latex::escaped;

use crate::files::Files;
use crate::warnings::Warnings;

pub(super) fn convert(markdown: &str, pictures: &Files, warnings: &Warnings) -> String {
    let mut writer = Writer::default();
    for event in super::parse(markdown) {
        match event {
            Event::Start(Tag::Image { ref dest_url, .. })
                if pictures.contains_key(&**dest_url) && super::pictures::suits_latex(dest_url) =>
            {
                writer.latex += &format!("\\includegraphics[width=0.6\\textwidth]{{{dest_url}}} ");
            }
            Event::Start(Tag::Image { ref dest_url, .. }) => warnings.warn(format!(
                "LaTeX shows only PNG, JPEG and PDF files, so the picture {dest_url} is left out"
            )),
            Event::Html(_) | Event::InlineHtml(_) => {
                warnings.warn("the statement's HTML has no form in LaTeX, and is kept as text");
            }
            _ => {}
        }
        writer.write(event);
    }
    writer.latex.trim().to_owned() + "\n"
}

#[derive(Default)]
struct Writer {
    latex: String,
    /// What ends each open element, innermost last.
    closers: Vec<&'static str>,
    is_verbatim: bool,
    cells_in_row: usize,
}

impl Writer {
    fn write(&mut self, event: Event) {
        let latex = match event {
            Event::Start(tag) => self.open(&tag),
            Event::End(_) => {
                self.is_verbatim = false;
                self.closers.pop().unwrap_or_default().to_owned()
            }
            Event::Text(text) if self.is_verbatim => text.into_string(),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => escaped(&text),
            // LaTeX would close up a run of spaces, and make a dash of two hyphens.
            Event::Code(code) => format!(
                "\\texttt{{{}}}",
                escaped(&code).replace("  ", " \\ ").replace("--", "-{}-")
            ),
            Event::InlineMath(formula) => format!("${formula}$"),
            Event::DisplayMath(formula) => format!("\\[{formula}\\]"),
            Event::SoftBreak => "\n".to_owned(),
            Event::HardBreak => "\\\\{}\n".to_owned(),
            Event::Rule | Event::FootnoteReference(_) | Event::TaskListMarker(_) => String::new(),
        };
        self.latex += &latex;
    }

    fn open(&mut self, tag: &Tag) -> String {
        let (opener, closer) = match tag {
            Tag::Paragraph | Tag::HtmlBlock => ("", "\n\n"),
            Tag::Heading { level, .. } if *level <= HeadingLevel::H2 => ("\\section*{", "}\n\n"),
            Tag::Heading { .. } => ("\\subsection*{", "}\n\n"),
            Tag::BlockQuote(_) => ("\\begin{quote}\n", "\\end{quote}\n\n"),
            Tag::CodeBlock(_) => ("\\begin{verbatim}\n", "\\end{verbatim}\n\n"),
            Tag::List(None) => ("\\begin{itemize}\n", "\\end{itemize}\n\n"),
            Tag::List(Some(_)) => ("\\begin{enumerate}\n", "\\end{enumerate}\n\n"),
            // The braces keep a bracket that follows from being read as the item's label.
            Tag::Item => ("\\item{} ", "\n"),
            Tag::Emphasis => ("\\emph{", "}"),
            Tag::Strong => ("\\textbf{", "}"),
            Tag::Table(_) => ("\\begin{tabular}", "\\end{tabular}\n\n"),
            Tag::TableHead => ("", " \\\\ \\hline\n"),
            Tag::TableRow => ("{}", " \\\\\n"),
            Tag::TableCell if self.cells_in_row > 0 => (" & ", ""),
            _ => ("", ""),
        };
        self.closers.push(closer);
        match tag {
            Tag::CodeBlock(_) => self.is_verbatim = true,
            Tag::Table(columns) => return format!("{opener}{{{}}}\n", "l".repeat(columns.len())),
            Tag::TableHead | Tag::TableRow => self.cells_in_row = 0,
            Tag::TableCell => self.cells_in_row += 1,
            _ => {}
        }
        opener.to_owned()
    }
}
