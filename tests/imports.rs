//! Imports point one way: no circle among the modules that lie side by side, at any depth.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};

const CRATES: [&str; 5] = [".", "solver", "generator", "checker", "checker/runner"];

/// A module or an item, from its crate's root.
type Name = Vec<String>;

/// The paths that one file uses, as written.
#[derive(Default)]
struct Uses {
    imported: Vec<Name>,
    inline: Vec<Name>,
}

impl Uses {
    fn add(&mut self, tree: &syn::UseTree, prefix: &[String]) {
        let with = |part: &syn::Ident| [prefix, &[part.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add(&path.tree, &with(&path.ident)),
            syn::UseTree::Name(name) => self.imported.push(with(&name.ident)),
            syn::UseTree::Rename(name) => self.imported.push(with(&name.ident)),
            syn::UseTree::Glob(_) => self.imported.push(prefix.to_vec()),
            syn::UseTree::Group(group) => {
                group.items.iter().for_each(|tree| self.add(tree, prefix))
            }
        }
    }
}

impl Visit<'_> for Uses {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add(&item.tree, &[]);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.inline.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// The only inline modules are tests.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

struct Crate(BTreeMap<Name, Uses>);

impl Crate {
    fn of(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let modules = files.into_iter().map(|(path, source)| {
            let parts = path.trim_end_matches(".rs").split('/');
            let name =
                parts.filter(|part| !["mod", "lib", "main"].contains(part)).map(String::from);
            let mut uses = Uses::default();
            uses.visit_file(&syn::parse_file(&source).unwrap());
            (name.collect(), uses)
        });
        Self(
            modules
                .filter(|(name, _): &(Name, _)| name.last().is_none_or(|last| last != "tests"))
                .collect(),
        )
    }

    fn read(folder: &str) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join("src");
        let paths =
            walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
        Self::of(paths.filter(|path| path.extension() == Some("rs".as_ref())).map(|path| {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            (name, fs::read_to_string(path).unwrap())
        }))
    }

    /// The module that defines what `path` means in `from`, through any re-exports.
    fn resolve(&self, from: &[String], path: &[String]) -> Option<Name> {
        let mut module = from.to_vec();
        for (index, part) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(part)].concat();
            match part.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if index == 0 => return None,
                _ => {
                    let import =
                        self.0[&module].imported.iter().find(|import| import.last() == Some(part));
                    return import
                        .map_or(Some(module.clone()), |import| self.resolve(&module, import));
                }
            }
        }
        Some(module)
    }

    /// Each import between two neighbours, or between anything in them.
    fn imports(&self) -> BTreeSet<(String, String)> {
        let mut imports = BTreeSet::new();
        for (from, uses) in &self.0 {
            let paths =
                uses.imported.iter().chain(uses.inline.iter().filter(|path| path.len() > 1));
            for to in paths.filter_map(|path| self.resolve(from, path)) {
                if let Some(fork) = from.iter().zip(&to).position(|(left, right)| left != right) {
                    imports.insert((from[..=fork].join("::"), to[..=fork].join("::")));
                }
            }
        }
        imports
    }

    /// The imports that lie on a circle.
    fn circles(&self) -> Vec<String> {
        let imports = self.imports();
        let leads_back = |(from, to): &&(String, String)| {
            let (mut reached, mut waiting) = (BTreeSet::new(), vec![to]);
            while let Some(next) = waiting.pop() {
                let onward = imports.iter().filter(|import| import.0 == *next);
                waiting.extend(
                    onward.map(|import| &import.1).filter(|&module| reached.insert(module)),
                );
            }
            reached.contains(from)
        };
        imports.iter().filter(leads_back).map(|(from, to)| format!("{from} -> {to}")).collect()
    }
}

#[test]
fn no_crate_has_a_circle() {
    let circles = CRATES.map(|folder| (folder, Crate::read(folder).circles()));
    assert!(circles.iter().all(|(_, imports)| imports.is_empty()), "{circles:#?}");
}

#[test]
fn a_circle_is_found_through_a_re_export() {
    let files = [
        ("lib.rs", "pub use a::A;"),
        ("a/mod.rs", "pub use inner::A;"),
        ("a/inner.rs", "fn f() { crate::b::g() }"),
        ("b.rs", "use crate::{A, c};"),
        ("c.rs", ""),
    ];
    let found =
        Crate::of(files.map(|(path, source)| (path.to_owned(), source.to_owned()))).circles();
    assert_eq!(found, ["a -> b", "b -> a"]);
}
