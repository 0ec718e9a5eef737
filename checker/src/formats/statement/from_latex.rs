//! The simple LaTeX of a statement as Markdown. What it does not know is kept as text, with a warning.

use super::{backticks_round, fenced};
use crate::warnings::Warnings;

/// What stands for a plain character, or for nothing that Markdown shows. Longer spellings come first.
const LIGATURES: [(&str, &str); 5] =
    [("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("~", "\u{a0}")];
const SYMBOLS: [(&str, &str); 15] = [
    ("textbackslash", "\\"),
    ("textasciitilde", "~"),
    ("textasciicircum", "^"),
    ("textless", "<"),
    ("textgreater", ">"),
    ("textbar", "|"),
    ("textquotesingle", "'"),
    ("textquotedbl", "\""),
    ("textasciigrave", "`"),
    ("ldots", "…"),
    ("dots", "…"),
    ("noindent", ""),
    ("smallskip", ""),
    ("medskip", ""),
    ("bigskip", ""),
];
/// Each way to open a formula, what closes it, and Markdown's mark for it.
const FORMULAS: [(&str, &str, &str); 4] =
    [("$$", "$$", "$$"), ("\\[", "\\]", "$$"), ("$", "$", "$"), ("\\(", "\\)", "$")];
/// Deeper lists are set at this depth, which LaTeX does not allow anyway.
const DEEPEST_LIST: usize = 6;

pub(super) fn convert(latex: &str, warnings: &Warnings) -> String {
    let mut converter = Converter {
        rest: latex,
        warnings,
        markdown: String::new(),
        paragraph: String::new(),
        groups: Vec::new(),
        code_start: None,
        lists: Vec::new(),
        opens_item: false,
    };
    while !converter.rest.is_empty() {
        converter.step();
    }
    converter.end_paragraph();
    converter.markdown.trim_end().to_owned() + "\n"
}

/// What an open brace stands for.
enum Group {
    Plain,
    /// Text between two of these marks.
    Marked(&'static str),
    Code,
    Heading,
    /// The problem's name, which each judge shows by itself.
    Title,
}

struct Converter<'a> {
    rest: &'a str,
    warnings: &'a Warnings,
    markdown: String,
    paragraph: String,
    groups: Vec<Group>,
    /// Where in the paragraph the open `\texttt` began.
    code_start: Option<usize>,
    /// The item marker of each open list.
    lists: Vec<&'static str>,
    /// Whether the next block is the first of an item.
    opens_item: bool,
}

impl<'a> Converter<'a> {
    fn step(&mut self) {
        let starts = |opener: &str| self.rest.starts_with(opener);
        if let Some(&(opener, closer, mark)) = FORMULAS.iter().find(|formula| starts(formula.0)) {
            self.take(opener);
            let formula = self.take_until(closer).split_whitespace().collect::<Vec<_>>().join(" ");
            self.paragraph += &format!("{mark}{formula}{mark}");
        } else if let Some(&(spelling, glyph)) = LIGATURES
            .iter()
            .find(|ligature| starts(ligature.0))
            .filter(|_| self.code_start.is_none())
        {
            self.take(spelling);
            self.write(glyph);
        } else {
            match self.take_character() {
                "\\" => self.command(),
                "%" => drop(self.take_until("\n")),
                "{" => self.groups.push(Group::Plain),
                "}" => self.close_group(),
                "~" => self.write(" "),
                "\n" if self.rest.trim_start_matches([' ', '\t']).starts_with('\n') => {
                    self.end_paragraph()
                }
                " " | "\t" | "\n" if self.paragraph.is_empty() || self.paragraph.ends_with(' ') => {
                }
                " " | "\t" | "\n" => self.write(" "),
                character => self.write(character),
            }
        }
    }

    fn command(&mut self) {
        let name = self.take_while(|character| character.is_ascii_alphabetic());
        if let Some((_, glyph)) = SYMBOLS.iter().find(|symbol| symbol.0 == name) {
            self.take_while(|character| character == ' ');
            return self.write(glyph);
        }
        match name {
            "" => self.symbol(),
            "begin" => self.begin(),
            "end" => self.end(),
            "item" => {
                self.end_paragraph();
                self.opens_item = true;
            }
            "par" => self.end_paragraph(),
            "includegraphics" | "illustration" => {
                let _size =
                    if name == "illustration" { self.take_argument() } else { self.take_options() };
                let file = self.take_argument();
                self.end_paragraph();
                self.add_block(&format!("![]({})", file.replace(' ', "%20")));
            }
            "centering" | "caption" => {}
            "label" => drop(self.take_argument()),
            "verb" => {
                let delimiter = self.take_character();
                let code = self.take_until(delimiter);
                self.paragraph += &code_span(code);
            }
            "problemname" => self.open_block(Group::Title, ""),
            "section" => self.open_block(Group::Heading, "## "),
            "subsection" => self.open_block(Group::Heading, "### "),
            "texttt" | "emph" | "textit" | "textbf" if self.code_start.is_some() => {}
            "texttt" if self.take("{") => {
                self.code_start = Some(self.paragraph.len());
                self.groups.push(Group::Code);
            }
            "emph" | "textit" if self.take("{") => self.open_marked("*"),
            "textbf" if self.take("{") => self.open_marked("**"),
            _ => self.keep(&format!("\\{name}")),
        }
    }

    /// After a backslash that no letter follows.
    fn symbol(&mut self) {
        match self.take_character() {
            "\\" => self.end_paragraph(),
            " " | "\n" | "," | ";" => self.write(" "),
            "-" | "/" | "@" => {}
            special @ ("#" | "$" | "%" | "&" | "_" | "{" | "}") => self.write(special),
            blank @ ("^" | "~") if self.take("{}") => self.write(blank),
            accent => self.keep(&format!("\\{accent}")),
        }
    }

    fn begin(&mut self) {
        let environment = self.take_argument();
        self.end_paragraph();
        match environment {
            "itemize" => self.lists.push("-   "),
            "enumerate" => self.lists.push("1.  "),
            "center" | "quote" => {}
            "figure" => drop(self.take_options()),
            _ => {
                let content = self.take_until(&format!("\\end{{{environment}}}"));
                if environment != "verbatim" {
                    self.warn(&format!("\\begin{{{environment}}}"));
                }
                self.add_block(&fenced("text", content.strip_prefix('\n').unwrap_or(content)));
            }
        }
    }

    fn end(&mut self) {
        self.end_paragraph();
        if matches!(self.take_argument(), "itemize" | "enumerate") {
            self.lists.pop();
        }
    }

    fn open_block(&mut self, group: Group, lead: &str) {
        self.end_paragraph();
        self.take("*");
        self.take("{");
        self.paragraph += lead;
        self.groups.push(group);
    }

    fn open_marked(&mut self, mark: &'static str) {
        self.paragraph += mark;
        self.groups.push(Group::Marked(mark));
    }

    fn close_group(&mut self) {
        match self.groups.pop() {
            None | Some(Group::Plain) => {}
            Some(Group::Marked(mark)) => self.paragraph += mark,
            Some(Group::Code) => self.close_code(),
            Some(Group::Heading) => self.end_paragraph(),
            Some(Group::Title) => {
                self.close_code();
                self.paragraph.clear();
            }
        }
    }

    fn close_code(&mut self) {
        if let Some(start) = self.code_start.take() {
            let code = self.paragraph.split_off(start);
            self.paragraph += &code_span(&code);
        }
    }

    /// Adds text that Markdown must not take for markup.
    fn write(&mut self, text: &str) {
        for character in text.chars() {
            let is_at_start = self.paragraph.bytes().all(|byte| byte.is_ascii_digit());
            let is_markup =
                "\\`*_[]<>#$|&~".contains(character) || (is_at_start && "-+.)".contains(character));
            if is_markup && self.code_start.is_none() {
                self.paragraph.push('\\');
            }
            self.paragraph.push(character);
        }
    }

    fn keep(&mut self, command: &str) {
        self.warn(command);
        self.write(command);
        if self.rest.starts_with('{') {
            let argument = self.take_argument();
            self.write(&format!("{{{argument}}}"));
        }
    }

    fn warn(&self, command: &str) {
        let text =
            format!("the statement's {command} has no form in Markdown, and is kept as text");
        self.warnings.warn_of("LaTeX commands kept as text", text);
    }

    fn end_paragraph(&mut self) {
        self.close_code();
        let paragraph = std::mem::take(&mut self.paragraph);
        if !paragraph.trim().is_empty() {
            self.add_block(paragraph.trim());
        }
    }

    fn add_block(&mut self, block: &str) {
        const INDENT: &str = "    ";
        let indent = INDENT.repeat(self.lists.len().min(DEEPEST_LIST));
        let mut indented = textwrap::indent(block.trim_end(), &indent);
        if let Some(marker) = self.lists.last().filter(|_| self.opens_item) {
            indented.replace_range(indent.len() - INDENT.len()..indent.len(), marker);
        }
        self.opens_item = false;
        self.markdown += &(indented + "\n\n");
    }

    fn take(&mut self, expected: &str) -> bool {
        self.rest.strip_prefix(expected).map(|rest| self.rest = rest).is_some()
    }

    fn take_bytes(&mut self, count: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(count);
        self.rest = rest;
        taken
    }

    fn take_character(&mut self) -> &'a str {
        self.take_bytes(self.rest.ceil_char_boundary(1))
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        self.take_bytes(self.rest.len() - self.rest.trim_start_matches(belongs).len())
    }

    /// What stands before `closer`, which is taken too; or all that is left.
    fn take_until(&mut self, closer: &str) -> &'a str {
        let (taken, rest) = self.rest.split_once(closer).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    fn take_options(&mut self) -> &'a str {
        if self.take("[") { self.take_until("]") } else { "" }
    }

    fn take_argument(&mut self) -> &'a str {
        if self.take("{") { self.take_until("}") } else { "" }
    }
}

fn code_span(code: &str) -> String {
    let marks = backticks_round(code, 1);
    let padding = if code.starts_with('`') || code.ends_with('`') { " " } else { "" };
    format!("{marks}{padding}{code}{padding}{marks}")
}
