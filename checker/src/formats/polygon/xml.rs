//! Finding things in `problem.xml`, and the files that it names.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use scramble_solver::text::quote;

use crate::fault::Fault;
use crate::files::Folder;
use crate::problem::{JuryProgram, Protocol};

pub(super) const FILE: &str = "problem.xml";

#[derive(Clone, Copy)]
pub(super) struct Element<'a>(pub roxmltree::Node<'a, 'a>);

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.0.tag_name().name()
    }

    pub fn get(self, attribute: &str) -> Option<&'a str> {
        self.0.attribute(attribute)
    }

    /// Those at a path such as `tests/test` or `assets/*`.
    pub fn all(self, path: &str) -> Vec<Self> {
        path.split('/').fold(vec![self], |parents, name| {
            let children = parents
                .into_iter()
                .flat_map(|parent| parent.0.children())
                .filter(|node| node.is_element());
            children.map(Self).filter(|child| name == "*" || child.name() == name).collect()
        })
    }

    pub fn text(self, path: &str) -> Option<&'a str> {
        self.all(path).first()?.0.text().map(str::trim)
    }
}

pub(super) struct Package<'a> {
    pub folder: &'a Folder,
    pub overlay: Arc<Folder>,
    pub root: Element<'a>,
}

impl Package<'_> {
    pub fn unusable(&self, element: Element, cause: impl Display) -> Fault {
        let line = element.0.document().text_pos_at(element.0.range().start).row;
        self.folder.unusable(FILE, format_args!("line {line}: {cause}"))
    }

    pub fn judging(&self) -> Result<Element<'_>, Fault> {
        let first = self.root.all("judging").into_iter().next();
        first.ok_or_else(|| self.unusable(self.root, "there is no `judging` directly in it"))
    }

    /// An attribute, or the text of a child.
    pub fn number<Number: FromStr>(
        &self,
        element: Element,
        name: &str,
    ) -> Result<Option<Number>, Fault> {
        let parse = |text: &str| {
            let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
            text.parse().ok().filter(|_| is_plain).ok_or_else(|| {
                self.unusable(
                    element,
                    format_args!("`{name}` is {}, which is no number", quote(text)),
                )
            })
        };
        element.get(name).or(element.text(name)).map(parse).transpose()
    }

    /// The file at an element's `path`, if it is there.
    pub fn find(&self, element: Element) -> Result<Option<PathBuf>, Fault> {
        Ok(self.folder.find(element.get("path").unwrap_or_default())?.filter(|path| path.is_file()))
    }

    pub fn file(&self, element: Element) -> Result<PathBuf, Fault> {
        let missing = || {
            self.unusable(
                element,
                format_args!(
                    "it names {}, which the package lacks",
                    quote(element.get("path").unwrap_or_default())
                ),
            )
        };
        self.find(element)?.ok_or_else(missing)
    }

    /// That of the element's `source`. Its `binary` is for Windows.
    pub fn program(&self, element: Element) -> Result<JuryProgram, Fault> {
        let source = element
            .all("source")
            .pop()
            .ok_or_else(|| self.unusable(element, "it has no `source`"))?;
        if element.get("type").is_some_and(|kind| kind != "testlib") {
            return Err(self.unusable(element, "only the `type` testlib is supported"));
        }
        // The extension tells the others.
        let language = source.get("type").and_then(|kind| match kind {
            _ if kind.contains("pypy3") => Some("pypy3"),
            "python.2" | "python.pypy2" => Some("python2"),
            _ => None,
        });
        Ok(JuryProgram {
            language: language.map(str::to_owned),
            ..JuryProgram::in_folder(self.folder, self.file(source)?, Protocol::Testlib)
        })
    }
}

/// The language of source types such as `cpp.*` and `java11`.
pub(super) fn language(kind: &str) -> String {
    match kind.split(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap_or_default() {
        "python" | "pythonx" => "python3".to_owned(),
        other => other.to_owned(),
    }
}
