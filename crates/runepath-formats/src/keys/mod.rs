//! The keys of a map file, wherever they are written: TOML, Python, JavaScript or an editor's
//! properties. Each becomes a [`Value`] first, so that all have one validation and one wording.

mod entry;
mod rules;
mod toml;
mod values;

pub use entry::{Entry, Value};
pub use rules::RuleKeys;
