//! The languages whose source files can be given as they are.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Language {
    Cpp,
    C,
    Java,
    Python,
    Rust,
}

impl Language {
    pub fn of_ending(ending: &str) -> Option<Self> {
        Some(match ending.to_ascii_lowercase().as_str() {
            "cpp" | "cc" | "cxx" => Self::Cpp,
            "c" => Self::C,
            "java" => Self::Java,
            "py" => Self::Python,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    pub fn of(file: &Path) -> Option<Self> {
        Self::of_ending(file.extension()?.to_str()?)
    }

    /// The compiler or interpreter and its flags, as `make` would take them from the environment.
    pub fn usual_command(self) -> String {
        let var = |name, default: &str| std::env::var(name).unwrap_or_else(|_| default.into());
        match self {
            Self::Cpp => var("CXX", "g++") + " " + &var("CXXFLAGS", "-O2 -DONLINE_JUDGE"),
            Self::C => var("CC", "gcc") + " " + &var("CFLAGS", "-O2 -DONLINE_JUDGE"),
            Self::Java => "javac".into(),
            Self::Python => if cfg!(windows) { "python" } else { "python3" }.into(),
            Self::Rust => "rustc -O --edition 2021".into(),
        }
    }
}

/// Whether a file's ending is that of a language that can be compiled here.
pub(crate) fn is_source(file: &Path) -> bool {
    Language::of(file).is_some()
}
