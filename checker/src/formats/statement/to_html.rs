//! A statement as one page, with its formulas in MathML so that it needs no script.

use askama::Template;
use pulldown_cmark::Event;
use pulldown_latex::config::DisplayMode;
use pulldown_latex::{RenderConfig, Storage};

use scramble_runner::Limits;

#[derive(Template)]
#[template(path = "statement.html")]
struct Page<'a> {
    title: &'a str,
    limits: Limits,
    body: String,
}

pub(super) fn page(title: &str, limits: Limits, markdown: &str) -> String {
    let events = super::parse(markdown).map(|event| match event {
        Event::InlineMath(formula) => mathml(&formula, DisplayMode::Inline),
        Event::DisplayMath(formula) => mathml(&formula, DisplayMode::Block),
        other => other,
    });
    let mut body = String::new();
    pulldown_cmark::html::push_html(&mut body, events);
    Page { title, limits, body }.to_string()
}

/// A formula that cannot be read is shown as it was written.
fn mathml(formula: &str, display_mode: DisplayMode) -> Event<'static> {
    let storage = Storage::new();
    let parts: Vec<_> = pulldown_latex::Parser::new(formula, &storage).collect();
    let config = RenderConfig { display_mode, ..RenderConfig::default() };
    let mut markup = String::new();
    if parts.iter().all(Result::is_ok)
        && pulldown_latex::push_mathml(&mut markup, parts.into_iter(), config).is_ok()
    {
        Event::InlineHtml(markup.into())
    } else {
        Event::Code(formula.to_owned().into())
    }
}
