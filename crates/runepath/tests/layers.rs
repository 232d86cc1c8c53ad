//! The engine's folders import in one direction.

use std::fs;
use std::path::Path;

const LAYERS: [&str; 10] =
    ["types", "workers", "grid", "board", "model", "search", "kernel", "index", "map", "query"];

/// The code of a module and all below it, without comments or tests.
fn code_of(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code_of(&entry.unwrap().path())).collect();
    }
    let is_test = path.iter().any(|part| part == "tests" || part == "tests.rs");
    let text = if is_test {
        String::new()
    } else {
        fs::read_to_string(path.with_extension("rs")).unwrap()
    };
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    code.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

#[test]
fn each_folder_imports_only_from_those_above_it() {
    for (nth, layer) in LAYERS.iter().enumerate() {
        let code = code_of(&Path::new("src").join(layer));
        assert!(!code.is_empty(), "{layer} has no code");
        for path in code.split("crate::").skip(1) {
            let module = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            assert!(LAYERS[..=nth].contains(&module), "{layer} imports crate::{module}");
        }
    }
}
