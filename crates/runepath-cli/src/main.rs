//! The `runepath` command.

fn main() {}
