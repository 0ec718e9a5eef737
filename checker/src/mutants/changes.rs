//! The small changes that can be made to a source, each like a slip that people make.

use std::collections::HashMap;
use std::ops::Range;

use tree_sitter::{Node, Parser};

/// The nodes, in any of the grammars, whose tokens are operators.
#[rustfmt::skip]
const WITH_OPERATORS: [&str; 8] = [
    "binary_expression", "binary_operator", "boolean_operator", "comparison_operator", "range_expression",
    "assignment_expression", "compound_assignment_expr", "augmented_assignment",
];

#[rustfmt::skip]
const OPERATORS: [(&str, &str, Kind); 22] = [
    ("<", "<=", Kind::Comparison), ("<=", "<", Kind::Comparison), (">", ">=", Kind::Comparison),
    (">=", ">", Kind::Comparison), ("==", "!=", Kind::Comparison), ("!=", "==", Kind::Comparison),
    ("==", "<=", Kind::Comparison), ("..", "..=", Kind::Bound), ("..=", "..", Kind::Bound),
    ("+", "-", Kind::Operator), ("-", "+", Kind::Operator), ("*", "+", Kind::Operator),
    ("/", "*", Kind::Operator), ("//", "/", Kind::Operator), ("^", "|", Kind::Operator),
    ("+=", "=", Kind::Operator), ("-=", "+=", Kind::Operator), ("|=", "=", Kind::Operator),
    ("&&", "||", Kind::Operator), ("||", "&&", Kind::Operator), ("and", "or", Kind::Operator),
    ("or", "and", Kind::Operator),
];

const OPPOSITES: [[&str; 2]; 3] =
    [["min", "max"], ["lower_bound", "upper_bound"], ["bisect_left", "bisect_right"]];

#[rustfmt::skip]
const NARROWER: [(&str, &str); 9] = [
    ("long long", "int"), ("long long int", "int"), ("unsigned long long", "unsigned"), ("long", "int"),
    ("int64_t", "int32_t"), ("uint64_t", "uint32_t"), ("ll", "int"), ("__int128", "long long"), ("double", "float"),
];

/// Rust converts nothing by itself, so these change everywhere at once.
const NARROWER_EVERYWHERE: [(&str, &str); 4] =
    [("i64", "i32"), ("u64", "u32"), ("i128", "i64"), ("f64", "f32")];

const RESETS: [&str; 8] =
    ["clear", "memset", "fill", "assign", "sort", "sort_unstable", "reverse", "swap"];

/// Changing what these are given shows nothing about the tests.
const SKIPPED_CALLS: [&str; 7] =
    ["sync_with_stdio", "tie", "assert", "setrecursionlimit", "reserve", "stack_size", "exit"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Comparison,
    Narrowing,
    Bound,
    Dropping,
    Operator,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    kind: Kind,
    /// In order; each gets the same replacement.
    places: Vec<Range<usize>>,
    replacement: String,
}

impl Change {
    pub fn applied(&self, source: &[u8]) -> Vec<u8> {
        let mut changed = source.to_vec();
        self.places
            .iter()
            .rev()
            .for_each(|place| drop(changed.splice(place.clone(), self.replacement.bytes())));
        changed
    }

    /// From 1.
    pub fn line(&self, source: &[u8]) -> usize {
        1 + memchr::memchr_iter(b'\n', &source[..self.places[0].start]).count()
    }

    pub fn in_words(&self, source: &[u8]) -> String {
        let old = String::from_utf8_lossy(&source[self.places[0].clone()]);
        let old =
            crate::wording::clipped(&old.split_whitespace().collect::<Vec<_>>().join(" "), 40);
        match self.kind {
            Kind::Dropping if [";", "pass"].contains(&&*self.replacement) => {
                format!("without `{old}`")
            }
            _ => format!(
                "with `{}` for {}`{old}`",
                self.replacement,
                if self.places.len() > 1 { "each " } else { "" }
            ),
        }
    }
}

/// By a key of the language table.
pub(super) fn grammar(language: &str) -> Option<tree_sitter::Language> {
    Some(match language {
        "c" => tree_sitter_c::LANGUAGE.into(),
        "cpp" => tree_sitter_cpp::LANGUAGE.into(),
        "java" => tree_sitter_java::LANGUAGE.into(),
        "python3" | "pypy3" | "python2" => tree_sitter_python::LANGUAGE.into(),
        "rust" => tree_sitter_rust::LANGUAGE.into(),
        _ => return None,
    })
}

/// All changes, shuffled and with the kinds in turn, so that the first few are already varied.
pub(super) fn of(source: &[u8], grammar: &tree_sitter::Language) -> Vec<Change> {
    let mut parser = Parser::new();
    let Some(tree) = parser.set_language(grammar).ok().and_then(|()| parser.parse(source, None))
    else {
        return Vec::new();
    };
    let mut finder = Finder {
        source,
        is_python: tree.root_node().kind() == "module",
        names: HashMap::new(),
        changes: Vec::new(),
    };
    for node in nodes(tree.root_node(), |_| true).into_iter().filter(|node| node.child_count() == 0)
    {
        finder.names.entry(finder.text(node)).or_default().push(node.byte_range());
    }
    for node in nodes(tree.root_node(), |node| !finder.is_skipped(node)) {
        finder.visit(node);
    }
    let mut changes = finder.changes;
    for (wide, narrow) in NARROWER_EVERYWHERE {
        changes.extend(finder.names.get(wide).map(|places| Change {
            kind: Kind::Narrowing,
            places: places.clone(),
            replacement: narrow.to_owned(),
        }));
    }
    changes.sort_by_cached_key(|change| {
        (change.kind, *blake3::hash(format!("{change:?}").as_bytes()).as_bytes())
    });
    let mut ranked: Vec<_> = changes
        .chunk_by(|one, next| one.kind == next.kind)
        .flat_map(|kind| kind.iter().enumerate())
        .collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, change)| change.clone()).collect()
}

/// In the order of the source, and without recursion, since a source may nest deeply.
fn nodes(root: Node, is_entered: impl Fn(Node) -> bool) -> Vec<Node> {
    let (mut waiting, mut found) = (vec![root], Vec::new());
    while let Some(node) = waiting.pop() {
        found.push(node);
        let children: Vec<_> =
            node.children(&mut node.walk()).filter(|child| is_entered(*child)).collect();
        waiting.extend(children.into_iter().rev());
    }
    found
}

struct Finder<'a> {
    source: &'a [u8],
    is_python: bool,
    /// Where each token stands.
    names: HashMap<&'a str, Vec<Range<usize>>>,
    changes: Vec<Change>,
}

impl<'a> Finder<'a> {
    fn text(&self, node: Node) -> &'a str {
        node.utf8_text(self.source).unwrap_or_default()
    }

    /// The last word of what a call calls.
    fn callee(&self, call: Node) -> Option<&'a str> {
        let is_call = ["call_expression", "call", "method_invocation"].contains(&call.kind());
        let function = call
            .child_by_field_name("function")
            .or(call.child_by_field_name("name"))
            .filter(|_| is_call)?;
        self.text(function).rsplit(['.', ':', '>']).next()
    }

    /// Whether no test could notice a change here, as in a function that nothing calls.
    fn is_skipped(&self, node: Node) -> bool {
        let is_function =
            ["function_definition", "function_item", "method_declaration"].contains(&node.kind());
        let name = || {
            node.child_by_field_name("name").or_else(|| {
                node.child_by_field_name("declarator")?.child_by_field_name("declarator")
            })
        };
        let is_called = |name: &str| {
            ["main", "run", "compareTo", "compare", "cmp"].contains(&name)
                || name.starts_with("__")
                || self.names.get(name).is_none_or(|places| places.len() > 1)
        };
        let is_plain_end = node.kind() == "return_statement"
            && self.text(node) == "return 0;"
            && std::iter::successors(node.parent(), Node::parent).any(|above| {
                above
                    .child_by_field_name("declarator")
                    .is_some_and(|head| self.text(head).starts_with("main"))
            });
        is_function && name().is_some_and(|name| !is_called(self.text(name)))
            || self.callee(node).is_some_and(|name| SKIPPED_CALLS.contains(&name))
            || is_plain_end
            || ["assert_statement", "preproc_if", "attribute_item"].contains(&node.kind())
    }

    fn add(&mut self, kind: Kind, node: Node, replacement: impl Into<String>) {
        self.changes.push(Change {
            kind,
            places: vec![node.byte_range()],
            replacement: replacement.into(),
        });
    }

    fn visit(&mut self, node: Node) {
        let (text, kind) = (self.text(node), node.kind());
        if WITH_OPERATORS.contains(&kind) {
            for token in node.children(&mut node.walk()).filter(|child| !child.is_named()) {
                OPERATORS
                    .iter()
                    .filter(|swap| swap.0 == token.kind())
                    .for_each(|&(_, new, kind)| self.add(kind, token, new));
            }
            if let (Some("%"), Some(left)) = (
                node.child_by_field_name("operator").map(|token| token.kind()),
                node.child_by_field_name("left"),
            ) {
                self.add(Kind::Dropping, node, self.text(left));
            }
        }
        let last_argument = || {
            node.child_by_field_name("arguments")
                .and_then(|all| all.named_children(&mut all.walk()).take(2).last())
        };
        match kind {
            "identifier" | "field_identifier" => {
                OPPOSITES
                    .iter()
                    .filter_map(|pair| Some(pair[1 - pair.iter().position(|name| *name == text)?]))
                    .for_each(|name| self.add(Kind::Operator, node, name));
            }
            "number_literal" | "integer" | "integer_literal" | "decimal_integer_literal" => {
                self.number(node)
            }
            "sized_type_specifier"
            | "primitive_type"
            | "type_identifier"
            | "integral_type"
            | "floating_point_type" => {
                NARROWER
                    .iter()
                    .filter(|types| types.0 == text)
                    .for_each(|types| self.add(Kind::Narrowing, node, types.1));
            }
            "call" if self.callee(node) == Some("range") => {
                last_argument()
                    .into_iter()
                    .for_each(|end| self.add(Kind::Bound, end, format!("{} - 1", self.text(end))));
            }
            _ if self.may_be_dropped(node) => {
                self.add(Kind::Dropping, node, if self.is_python { "pass" } else { ";" })
            }
            _ => {}
        }
    }

    fn number(&mut self, node: Node) {
        let text = self.text(node).replace(['_', '\''], "");
        let digits = text.trim_end_matches(['l', 'L', 'u', 'U']);
        let (Ok(value), suffix) = (digits.parse::<f64>(), &text[digits.len()..]) else { return };
        let sign = if value < 0.0 { "-" } else { "" };
        if suffix.contains(['l', 'L']) && value.abs() < 2e9 {
            self.add(Kind::Narrowing, node, digits);
        }
        match value.abs() {
            _ if value.fract() != 0.0 => {}
            // An infinity, or the size of an array.
            1e10.. => self.add(Kind::Narrowing, node, format!("{sign}1000000000{suffix}")),
            1e3.. => self.add(Kind::Bound, node, format!("{}{suffix}", value as i64 / 2)),
            _ if digits.contains('.') => {}
            _ => [value + 1.0, value - 1.0]
                .into_iter()
                .filter(|&near| near >= 0.0 || value < 0.0)
                .for_each(|near| self.add(Kind::Bound, node, format!("{near}{suffix}"))),
        }
    }

    /// An assignment, a reset or a jump.
    fn may_be_dropped(&self, node: Node) -> bool {
        let Some(inner) = node.named_child(0).filter(|_| node.kind() == "expression_statement")
        else {
            return ["break_statement", "continue_statement"].contains(&node.kind());
        };
        // In Python a name's first assignment declares it.
        let is_known = |left: Node| {
            self.names
                .get(self.text(left))
                .map_or(left.kind() == "subscript", |places| places[0].start < left.start_byte())
        };
        match inner.kind() {
            "assignment" => inner.child_by_field_name("left").is_some_and(is_known),
            "assignment_expression"
            | "compound_assignment_expr"
            | "augmented_assignment"
            | "break_expression"
            | "continue_expression" => self.is_python || self.text(node).ends_with(';'),
            _ => self.callee(inner).is_some_and(|name| RESETS.contains(&name)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed(language: &str, source: &str) -> Vec<String> {
        let changes = of(source.as_bytes(), &grammar(language).unwrap());
        changes
            .iter()
            .map(|change| String::from_utf8(change.applied(source.as_bytes())).unwrap())
            .collect()
    }

    #[track_caller]
    fn makes(language: &str, source: &str, expected: &[&str]) {
        let all = changed(language, source);
        for part in expected {
            assert!(
                !source.contains(part) && all.iter().any(|mutant| mutant.contains(part)),
                "{part} is not among {all:#?}"
            );
        }
    }

    #[test]
    fn each_language_gets_each_kind_of_change() {
        let c = "int main() { long long s; for (int i = 0; i < n; i++) { s = 0; s += i % 7; } }";
        for language in ["c", "cpp"] {
            makes(
                language,
                c,
                &["i <= n", "i = 1;", "{ int s;", "{ ; s +=", "s += i;", "s = i % 7"],
            );
        }
        makes(
            "java",
            "class A { void main() { long s; if (a > b) s = Math.max(a, 1); } }",
            &["int s", "a >= b", "Math.min", "a, 2", "b) ;"],
        );
        makes(
            "python3",
            "s = 5\nfor i in range(n):\n    s = 0\n    if i < 2 and s: break\n",
            &["range(n - 1)", "    pass", "i <= 2", "or s", "s = 6"],
        );
        makes(
            "rust",
            "fn main() { let s: i64 = t as i64; for i in 0..n { v.clear(); if i < s {} } }",
            &["i32 = t as i32", "0..=n", "{ ; if", "i <= s"],
        );
    }

    #[test]
    fn templates_comments_strings_and_unused_functions_are_left_alone() {
        let source = "vector<int> v; // a < b\nint unused() { return 1 + 2; }\nint main() { cin.tie(0); cout << \"1 < 2\"; return 0; }";
        assert_eq!(changed("cpp", source), [""; 0]);
    }
}
