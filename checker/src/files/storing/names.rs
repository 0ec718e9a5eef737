//! Names of files, from names that anybody chose.

use std::collections::HashSet;

/// Each name as a path component that no other has.
pub fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let component = |name: &String| {
        let mut component = flat(name);
        while !taken.insert(component.to_lowercase()) {
            component.push('_');
        }
        component
    };
    names.map(component).collect()
}

/// A name as one harmless path component.
fn flat(name: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || "._-+ ".contains(letter);
    let name = name.trim_start_matches(['.', '/', '-']);
    let flat: String =
        name.chars().map(|letter| if is_safe(letter) { letter } else { '-' }).collect();
    let start = flat.ceil_char_boundary(flat.len().saturating_sub(200));
    if flat.is_empty() { "unnamed".to_owned() } else { flat[start..].to_owned() }
}
