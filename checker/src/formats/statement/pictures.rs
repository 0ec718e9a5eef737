//! The pictures that a statement shows.

use std::ops::Range;
use std::path::Path;

use pulldown_cmark::{Event, Tag};
use scramble_runner::{Input, folder_of};

use crate::files::{Files, data, tree};
use crate::problem::{Problem, plain_name};
use crate::warnings::Warnings;

/// Each extension with its media type. LaTeX tries those of the first four on a name that has none.
#[rustfmt::skip]
const KINDS: [(&str, &str); 7] = [
    ("png", "image/png"), ("jpg", "image/jpeg"), ("jpeg", "image/jpeg"), ("pdf", "application/pdf"),
    ("gif", "image/gif"), ("svg", "image/svg+xml"), ("webp", "image/webp"),
];

fn kind_of(name: &str) -> Option<usize> {
    KINDS.iter().position(|(end, _)| {
        Path::new(name).extension().is_some_and(|own| own.eq_ignore_ascii_case(end))
    })
}

pub(super) fn suits_latex(name: &str) -> bool {
    kind_of(name).is_some_and(|kind| kind < 4)
}

/// For a page that is one file.
pub(super) fn data_address(name: &str, picture: &[u8]) -> String {
    let encoded = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, picture);
    format!("data:{};base64,{encoded}", KINDS[kind_of(name).unwrap_or(0)].1)
}

/// Where a text names pictures.
pub(super) fn in_markdown(markdown: &str) -> Vec<Range<usize>> {
    let mut parser = super::parse(markdown).into_offset_iter();
    let mut places = Vec::new();
    while let Some((event, mut span)) = parser.next() {
        let Event::Start(Tag::Image { dest_url, id, .. }) = event else { continue };
        span = parser
            .reference_definitions()
            .get(&id)
            .map_or(span, |definition| definition.span.clone());
        let after_label = span.start
            + markdown[span.clone()].rfind(if id.is_empty() { "](" } else { "]:" }).unwrap_or(0);
        places.extend(
            markdown[after_label..span.end]
                .find(&*dest_url)
                .map(|start| after_label + start..after_label + start + dest_url.len()),
        );
    }
    places.sort_by_key(|place| place.start);
    places.dedup();
    places
}

pub(super) fn in_latex(latex: &str) -> Vec<Range<usize>> {
    let argument = |from: usize| {
        let start = from + latex[from..].find('{')? + 1;
        Some(start..start + latex[start..].find('}')?)
    };
    let is_comment = |at: usize| {
        latex[..at].rsplit('\n').next().is_some_and(|line| line.trim_start().starts_with('%'))
    };
    let commands = |name| latex.match_indices(name).map(|(at, _)| at).filter(|&at| !is_comment(at));
    let mut places: Vec<_> = commands("\\includegraphics")
        .filter_map(argument)
        .chain(commands("\\illustration").filter_map(|at| argument(argument(at)?.end)))
        .collect();
    places.sort_by_key(|place| place.start);
    places.dedup_by(|later, earlier| later.start < earlier.end);
    places
}

/// The text with what `rename` gives for each of those places.
pub(super) fn renamed(
    text: &str,
    places: Vec<Range<usize>>,
    mut rename: impl FnMut(&str) -> Option<String>,
) -> String {
    let (mut done, mut copied) = (String::new(), 0);
    for place in places {
        if let Some(name) = rename(&text[place.clone()]).filter(|_| place.start >= copied) {
            done.extend([&text[copied..place.start], &name]);
            copied = place.end;
        }
    }
    done + &text[copied..]
}

/// Adds a picture of the statement at `path` to the others, and gives its name among them.
/// A package's statement cannot take one from outside it.
pub(super) fn gather(
    problem: &Problem,
    path: &Path,
    written: &str,
    pictures: &mut Files,
    warnings: &Warnings,
) -> Option<String> {
    let written = written.strip_prefix("file://").unwrap_or(written).replace("%20", " ");
    if written.contains("://") || written.starts_with("data:") {
        return None;
    }
    let fence = problem
        .folder
        .as_ref()
        .map(|folder| &folder.fence)
        .filter(|fence| !tree::leads_out(path, fence));
    let names = KINDS[..4]
        .iter()
        .map(|(end, _)| format!("{written}.{end}"))
        .chain([written.clone()])
        .rev()
        .filter(|name| kind_of(name).is_some());
    let files = names.flat_map(|name| {
        ["", "additional_file"].map(|within| folder_of(path).join(within).join(&name))
    });
    let mut found = files
        .filter(|file| file.is_file() && fence.is_none_or(|fence| !tree::leads_out(file, fence)));
    let Some((file, content)) = found
        .find_map(|file| Some((file.clone(), data::read(Input::File(&file)).ok()?.into_owned())))
    else {
        warnings.warn(format!(
            "the statement's picture {written} is not found beside it, and so is not exported"
        ));
        return None;
    };
    let mut name = plain_name(&file.file_name().unwrap_or_default().to_string_lossy());
    while pictures.get(&name).is_some_and(|other| *other != content) {
        name.insert(0, '0');
    }
    pictures.insert(name.clone(), content);
    Some(name)
}
