//! Finds the classes that can be started, in what a JVM compiler has made.

use std::io::{Cursor, Read};

use cafebabe::{ClassAccessFlags, MethodAccessFlags, ParseOptions, parse_class_with_options};

use super::files::{Files, LARGEST_PROGRAM};

pub(super) struct MainClass {
    /// Such as `hw.Outer$Inner`.
    pub name: String,
    pub is_public: bool,
    /// Whether its `main` is static and takes the arguments, as every JVM wants it.
    pub is_classic: bool,
}

/// Looks in class files and jars. The error names a class that cannot be read.
pub(super) fn main_classes(built: &Files) -> Result<Vec<MainClass>, String> {
    let mut found = Vec::new();
    for (name, content) in &built.0 {
        match name.extension().and_then(|end| end.to_str()) {
            Some("class") => found.push(main_class(content)),
            Some("jar") => found.extend(classes_in_jar(content).map(|class| main_class(&class))),
            _ => {}
        }
    }
    let unread = found.iter().find_map(|class| class.as_ref().err().cloned());
    let found: Vec<_> = found.into_iter().flatten().flatten().collect();
    match unread {
        Some(error) if found.is_empty() => Err(format!("a compiled class cannot be read: {error}")),
        _ => Ok(found),
    }
}

/// Kotlin puts its own library into the jar too.
fn classes_in_jar(jar: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let mut jar = zip::ZipArchive::new(Cursor::new(jar)).ok();
    (0..jar.as_ref().map_or(0, |jar| jar.len())).filter_map(move |index| {
        let entry = jar.as_mut()?.by_index(index).ok()?;
        let name = entry.name().ok()?;
        if !name.ends_with(".class") || name.starts_with("kotlin/") {
            return None;
        }
        let mut class = Vec::new();
        entry.take(LARGEST_PROGRAM.bytes()).read_to_end(&mut class).ok().map(|_| class)
    })
}

fn main_class(bytes: &[u8]) -> Result<Option<MainClass>, String> {
    let class = parse_class_with_options(bytes, ParseOptions::default().parse_bytecode(false));
    let class = class.map_err(|error| error.to_string())?;
    let mains = class.methods.iter().filter(|method| method.name == "main");
    let kinds = mains.filter_map(|method| match &*method.descriptor.to_string() {
        "([Ljava/lang/String;)V" => Some(method.access_flags.contains(MethodAccessFlags::STATIC)),
        "()V" => Some(false),
        _ => None,
    });
    Ok(kinds.max().map(|is_classic| MainClass {
        name: class.this_class.replace('/', "."),
        is_public: class.access_flags.contains(ClassAccessFlags::PUBLIC),
        is_classic,
    }))
}
