//! The built-in problems, each a choice of rules and a way to write the cells.

pub(super) mod portals;
pub(super) mod runes;
pub(super) mod slides;
