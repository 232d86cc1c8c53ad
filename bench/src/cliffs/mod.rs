//! Pairs of nearly equal jobs. The second of each should take about the time and memory of the first.
//!
//! Each job is the first query of a process of its own, so that its peak memory can be told apart.
//! `runepath-bench cliffs WORD` runs only the pairs with that word in their names.

mod limits;
mod oddities;
mod probe;
mod questions;

use std::env::current_exe;
use std::io::read_to_string;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::markdown::{duration, header, ratio, row, size};
use probe::{PATIENCE, Probe};

/// The first argument that makes this program run one [`job`].
pub const JOB: &str = "cliff";

struct Pair {
    name: &'static str,
    /// The right answer of each job.
    answers: [f64; 2],
    /// Does the first job, or the second.
    job: fn(bool, &mut Probe) -> runepath::Result<f64>,
}

fn pairs() -> impl Iterator<Item = &'static Pair> {
    [limits::PAIRS, oddities::PAIRS, questions::PAIRS].into_iter().flatten()
}

pub fn run(word: &str) -> Result<()> {
    header(&["First job; second job", "Time", "Second", "Ratio", "Memory", "Second", "Ratio"]);
    for (number, pair) in pairs().enumerate().filter(|(_, pair)| pair.name.contains(word)) {
        let mut samples = [Vec::new(), Vec::new()];
        // A job that has fallen off a cliff is not worth timing again.
        while samples[0].len() < 3 && samples[1].iter().all(|&(seconds, _)| seconds < 0.5) {
            for (side, samples) in samples.iter_mut().enumerate() {
                samples.push(measure(number, side, pair.answers[side]).context(pair.name)?);
            }
        }
        let [(first, first_bytes), (second, second_bytes)] = samples.map(|mut samples| {
            samples.sort_by(|a, b| a.0.total_cmp(&b.0));
            samples[samples.len() / 2]
        });
        let time = |seconds| match seconds < PATIENCE {
            true => duration(seconds),
            false => format!("over {}", duration(PATIENCE)),
        };
        let times = [time(first), time(second), ratio(second / first)];
        let growth = ratio(second_bytes as f64 / first_bytes as f64);
        row(pair.name, &[times, [size(first_bytes), size(second_bytes), growth]].concat());
    }
    Ok(())
}

/// The seconds and the peak bytes of one job.
fn measure(number: usize, side: usize, expected: f64) -> Result<(f64, u64)> {
    let args = [JOB.to_owned(), number.to_string(), side.to_string()];
    let mut child = Command::new(current_exe()?).args(args).stdout(Stdio::piped()).spawn()?;
    let output = read_to_string(child.stdout.take().context("no output")?)?;
    let end = child.wait4()?;
    ensure!(end.status.success(), "{}", end.status);
    let (seconds, answer): (f64, Option<f64>) = serde_json::from_str(&output)?;
    let is_right = answer.is_none_or(|answer| (answer - expected).abs() <= 1e-9 * expected.abs());
    ensure!(is_right, "job {} answered {answer:?}, not {expected}", side + 1);
    Ok((seconds, end.rusage.maxrss))
}

/// Takes a pair's number and 0 or 1, and prints that job's seconds and its answer, if it gave one
/// in time. With a third argument the reference search answers: that is where the answers of the
/// pairs come from, but for a few that are too much for it.
pub fn job(args: &[String]) -> Result<()> {
    let [number, side, rest @ ..] = args else { anyhow::bail!("expected a pair and a side") };
    let pair = pairs().nth(number.parse()?).context("no such pair")?;
    let mut probe = Probe { by_reference: !rest.is_empty(), seconds: 0.0 };
    let answer = match (pair.job)(side == "1", &mut probe) {
        Err(runepath::Error::Cancelled) => None,
        answer => Some(answer?),
    };
    println!("{}", serde_json::to_string(&(probe.seconds, answer))?);
    Ok(())
}
