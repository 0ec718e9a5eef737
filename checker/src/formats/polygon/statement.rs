//! The statement's parts as the body of an ICPC statement.

use super::xml::{Element, Package};
use crate::fault::Fault;
use crate::files::data::Data;
use crate::formats::yaml;
use crate::problem::Problem;

#[rustfmt::skip]
const SECTIONS: [(&str, &str); 6] = [
    ("legend", ""), ("input", "Input"), ("output", "Output"), ("interaction", "Interaction"), ("scoring", "Scoring"), ("notes", "Notes"),
];
/// Polygon's own commands, and LaTeX's for them.
const COMMANDS: [(&str, &str); 4] =
    [("\\t{", "\\texttt{"), ("\\tt{", "\\texttt{"), ("\\bf{", "\\textbf{"), ("\\it{", "\\textit{")];

/// English if there is one.
pub(super) fn read(package: &Package, problem: &mut Problem) -> Result<(), Fault> {
    let in_english = |elements: &[Element<'_>]| {
        elements.iter().position(|element| element.get("language") == Some("english")).unwrap_or(0)
    };
    let names = package.root.all("names/name");
    let name = names.get(in_english(&names));
    problem.about.title = name.and_then(|name| name.get("value")).map(str::to_owned);
    let parts = format!(
        "statement-sections/{}",
        name.and_then(|name| name.get("language")).unwrap_or("english")
    );
    let mut latex = String::new();
    for (file, title) in SECTIONS {
        let text = yaml::read_text(package.folder, format!("{parts}/{file}.tex"))?;
        if !text.trim().is_empty() {
            latex.extend((!title.is_empty()).then(|| format!("\\section*{{{title}}}\n\n")));
            latex += &COMMANDS.iter().fold(format!("{}\n\n", text.trim()), |text, (own, usual)| {
                text.replace(own, usual)
            });
        }
    }
    let mut pdfs = package.root.all("statements/statement");
    pdfs.retain(|statement| statement.get("type") == Some("application/pdf"));
    problem.statement = match pdfs.get(in_english(&pdfs)) {
        // Pictures are sought beside this name.
        _ if !latex.is_empty() => Some(Data::memory(
            package.folder.path.join(parts).join("legend.tex").to_string_lossy(),
            latex.into_bytes(),
        )),
        Some(&pdf) => package.find(pdf)?.map(Data::File),
        None => None,
    };
    Ok(())
}
