//! Benchmarks of runepath. Each prints one Markdown table, and fails on any wrong answer.
//!
//! ```sh
//! cargo build --release -p runepath-cli -p runepath-bench
//! target/release/runepath-bench rules
//! ```

mod command;
mod locality;
mod markdown;
mod movingai;
mod routes;
mod rules;
mod scaling;
mod scenarios;
mod terrains;
mod timing;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let mut args = std::env::args_os().skip(1);
    match args.next().unwrap_or_default().to_str() {
        Some("scenarios") => scenarios::run(),
        Some("routes") => routes::run(),
        Some("terrains") => terrains::run(),
        Some("rules") => rules::run(),
        Some("locality") => locality::run(),
        Some("scaling") => scaling::run(),
        Some(command::LAUNCH) => command::launch(args),
        _ => bail!("usage: runepath-bench routes|terrains|scenarios|rules|locality|scaling"),
    }
}
