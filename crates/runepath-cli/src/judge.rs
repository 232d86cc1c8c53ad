//! `runepath judge`

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use runepath_contest::{Suite, Verdict};

use crate::contest::{JudgeArgs, explain, interruptible, usage};
use crate::{Outcome, Threads, console};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  runepath judge cases -- ./sol\n  \
                        runepath judge cases.zip --file-io chess -- python3 sol.py")]
pub struct Args {
    /// A folder or zip of .in files with their .out or .ans files; or one such .in file
    #[arg(value_name = "DIR")]
    cases: PathBuf,

    #[command(flatten)]
    judge: JudgeArgs,
}

pub fn run(args: &Args, threads: Threads) -> Result<Outcome> {
    let suite = Suite::open(&args.cases)?;
    let usual = suite.usual_limits()?;
    interruptible(|interrupt| {
        let judge = args.judge.get(usual, threads, interrupt)?;
        console::print(|out| writeln!(out, "Limits: {}", judge.limits))?;

        let width = suite.names().map(|name| name.chars().count()).max().unwrap_or(0);
        let mut counts = BTreeMap::<Verdict, usize>::new();
        let mut first_failure = None;
        suite.judge(&judge, |name, report| {
            let (verdict, [time, memory]) = (report.verdict, usage(report.cpu, report.memory));
            let line =
                format!("{name:width$}  {verdict:3} {time:>8} {memory:>10}  {}", report.reason);
            *counts.entry(verdict).or_default() += 1;
            if verdict != Verdict::Accepted {
                first_failure.get_or_insert((name.to_owned(), report));
            }
            console::print(|out| writeln!(out, "{}", console::printable(line.trim_end())))
        })?;

        let passed = counts.remove(&Verdict::Accepted).unwrap_or(0);
        let failed: String = counts.iter().map(|(verdict, n)| format!(", {n} {verdict}")).collect();
        console::print(|out| writeln!(out, "{passed} of {} passed{failed}", suite.names().len()))?;
        let Some((name, report)) = first_failure else { return Ok(Outcome::Done) };
        explain(&name, &report);
        Ok(Outcome::Negative)
    })
}
