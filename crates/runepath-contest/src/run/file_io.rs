//! How a solution takes its input and gives its answer.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::scratch::{self, Scratch};
use crate::error::{Error, Result};

/// Each name is a link to make for every run.
const MOST_NAMES: usize = 24;

#[derive(Clone, Debug)]
pub(super) enum Io {
    Standard,
    /// `NAME.in` and `NAME.out`.
    Files(String),
    /// Whichever it uses: the input is on standard input, and under each of these names too.
    Either(Vec<String>),
}

impl Io {
    pub fn named(name: Option<&str>) -> Result<Self> {
        let Some(name) = name.map(|name| name.strip_suffix(".in").unwrap_or(name)) else {
            return Ok(Self::Standard);
        };
        if Path::new(name).file_name() != Some(name.as_ref()) {
            return Err(Error::Request(format!(
                "--file-io takes a name like `chess`, not `{name}`"
            )));
        }
        Ok(Self::Files(name.to_owned()))
    }

    /// Serves the files that these texts of a program mention, and `STEM.in` for each of `stems`.
    pub fn either(texts: &[String], stems: &[String]) -> Self {
        let mut names = Vec::from_iter(stems.iter().map(|stem| format!("{stem}.in")));
        for text in texts {
            // A literal ends at a quote in a source, and at a NUL once compiled.
            let literals = || text.split(['"', '\'', '\0']).filter(|literal| is_name(literal));
            names.extend(literals().filter(|name| is_input(name)).map(str::to_owned));
            if ["\".in\"", "'.in'", "%s.in", "}.in"].iter().any(|ending| text.contains(ending)) {
                names.extend(literals().map(|stem| format!("{stem}.in")));
            }
        }
        let mut distinct = Vec::new();
        for name in names.into_iter().filter(|name| is_name(name)) {
            if distinct.len() < MOST_NAMES && !distinct.contains(&name) {
                distinct.push(name);
            }
        }
        Self::Either(distinct)
    }

    /// The files that belong in the scratch folder, wherever else they may exist.
    pub fn own_files(&self) -> Vec<String> {
        match self {
            Self::Files(name) => vec![format!("{name}.in"), format!("{name}.out")],
            Self::Standard | Self::Either(_) => Vec::new(),
        }
    }

    pub fn give(&self, scratch: &mut Scratch, input: &[u8]) -> Result<()> {
        match self {
            Self::Standard => scratch.give(input, &[""; 0], true),
            Self::Files(name) => scratch.give(input, &[format!("{name}.in")], false),
            Self::Either(names) => scratch.give(input, names, true),
        }
    }

    /// The answer, or else why there is none.
    pub fn answer(&self, scratch: &Scratch) -> Result<String, String> {
        let made = if matches!(self, Self::Standard) { Vec::new() } else { scratch.made() };
        let beside = |input: &str| {
            let name = Path::new(input).with_extension("out");
            made.iter().find(|file| file.ends_with(&name)).map(|file| scratch::read(file))
        };
        match self {
            Self::Standard => Ok(scratch.output()),
            Self::Files(name) => {
                beside(&format!("{name}.in")).ok_or_else(|| format!("wrote no {name}.out"))
            }
            Self::Either(names) => {
                let is_output = |file: &&PathBuf| !is_input(&file_name(file));
                let paired = names.iter().filter_map(|name| beside(name));
                let others = made.iter().filter(is_output).map(|file| scratch::read(file));
                let mut answers = paired.chain([scratch.output()]).chain(others);
                Ok(answers.find(|answer| !answer.trim_ascii().is_empty()).unwrap_or_default())
            }
        }
    }

    /// The `chess` of a `chess.out` that a solution left, or of a `chess.in` that it missed.
    pub fn wanted(&self, scratch: &Scratch, errors: &str) -> Option<String> {
        let mut words = errors.split(|c: char| !is_in_name(c));
        let missed =
            words.find_map(|word| word.strip_suffix(".in")).filter(|&name| name != "System");
        let mut made = scratch.made().into_iter().map(|file| file_name(&file));
        let left = made.find_map(|name| name.strip_suffix(".out").map(str::to_owned));
        left.or(missed.map(str::to_owned)).filter(|name| match self {
            Self::Standard => !name.is_empty(),
            Self::Files(given) => !name.is_empty() && name != given,
            Self::Either(_) => false,
        })
    }
}

fn file_name(file: &Path) -> String {
    file.file_name().map(OsStr::to_string_lossy).unwrap_or_default().into_owned()
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "._-".contains(c)
}

fn is_name(text: &str) -> bool {
    (1..=60).contains(&text.len()) && !text.starts_with('.') && text.chars().all(is_in_name)
}

fn is_input(name: &str) -> bool {
    match name.to_lowercase().rsplit_once('.') {
        Some((_, "in" | "inp")) => true,
        Some((stem, "txt" | "dat")) => {
            stem.starts_with("in") || stem.ends_with("in") || stem == "data"
        }
        _ => false,
    }
}
