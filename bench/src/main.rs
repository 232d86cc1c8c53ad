//! Benchmarks of runepath. Each prints one Markdown table, and fails on any wrong answer.
//!
//! ```sh
//! cargo build --release -p runepath-cli -p runepath-bench
//! target/release/runepath-bench rules
//! ```

mod boards;
mod cliffs;
mod command;
mod games;
mod locality;
mod markdown;
mod memory;
mod movingai;
mod routes;
mod rules;
mod scaling;
mod scenarios;
mod terrains;
mod timing;

use std::ffi::OsString;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let mut args = std::env::args_os().skip(1);
    match args.next().unwrap_or_default().to_str() {
        Some("scenarios") => scenarios::run(),
        Some("routes") => routes::run(),
        Some("terrains") => terrains::run(),
        Some("rules") => rules::run(&words(args).concat()),
        Some("memory") => memory::run(&words(args).concat()),
        Some("games") => games::run(&words(args).concat()),
        Some("cliffs") => cliffs::run(&words(args).concat()),
        Some(cliffs::JOB) => cliffs::job(&words(args)),
        Some("locality") => locality::run(),
        Some("scaling") => scaling::run(),
        Some(command::LAUNCH) => command::launch(args),
        _ => bail!("name a table: see bench/run"),
    }
}

fn words(args: impl Iterator<Item = OsString>) -> Vec<String> {
    args.map(|arg| arg.to_string_lossy().into_owned()).collect()
}
