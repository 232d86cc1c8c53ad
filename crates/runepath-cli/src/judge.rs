//! `runepath judge`

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use runepath_contest::Verdict;

use crate::contest::{SolutionArgs, SuiteArgs, explain, interruptible, usage};
use crate::{Outcome, Threads, console};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  runepath judge cases -- sol.cpp\n  \
                        runepath judge cases.zip --file-io chess -- python3 sol.py")]
pub struct Args {
    #[command(flatten)]
    suite: SuiteArgs,

    #[command(flatten)]
    solution: SolutionArgs,
}

pub fn run(args: &Args, threads: Threads) -> Result<Outcome> {
    let (suite, statement) = args.suite.get()?;
    interruptible(|interrupt| {
        let conditions = args.solution.judge.for_suite(&suite, statement.as_ref(), &interrupt)?;
        let judge = args.solution.get(conditions, threads, interrupt)?;

        let width = suite.names().map(|name| name.chars().count()).max().unwrap_or(0);
        let mut counts = BTreeMap::<Verdict, usize>::new();
        let mut first_failure = None;
        suite.judge(&[judge], |_, name, report| {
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
        Ok(if counts.contains_key(&Verdict::NotJudged) {
            Outcome::BadInput
        } else {
            Outcome::Negative
        })
    })
}
