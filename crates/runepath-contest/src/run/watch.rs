//! One run of any program, from its start to its end.

use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::limits::{Allowance, MIB, MOST_OUTPUT};
use super::meter::{Meter, Usage};
use super::process::Running;
use super::program::Program;
use super::report::Verdict;
use super::scratch::Scratch;
use crate::error::{Doing, Result};
use crate::interrupt::Stop;

pub(super) struct Run {
    /// How it failed, unless it ended well and within the limits.
    pub fault: Option<(Verdict, String)>,
    /// Its exit code, if it ended by itself.
    pub code: Option<i32>,
    pub usage: Usage,
}

/// Runs a program until it exits or passes a limit. Nothing of it is left running.
pub(super) fn run(
    program: &Program,
    scratch: &Scratch,
    allowance: Allowance,
    stop: Stop,
) -> Result<Run> {
    let command = scratch.attach(program.command())?;
    let mut running = Running::start(command, allowance, Meter::new()?)
        .map_err(|error| program.cannot_start(error))?;
    let (started, static_data) = (Instant::now(), program.static_data);
    loop {
        // Most runs take a millisecond or two, so the pauses start short.
        let pause = started.elapsed() / 8;
        std::thread::sleep(pause.clamp(Duration::from_micros(500), Duration::from_millis(10)));
        stop.check()?;

        let status = (scratch.drain_errors().and_then(|()| running.poll()))
            .doing("watch", Path::new("a program"))?;
        let usage = running.usage().max(Usage { memory: static_data, ..Usage::default() });
        let most = allowance.memory / MIB;
        let fault = if scratch.is_flooded() {
            (Verdict::OutputLimit, format!("wrote over {} MiB", MOST_OUTPUT / MIB))
        } else if static_data > allowance.memory {
            (Verdict::MemoryLimit, format!("{} MiB of static data, over {most}", static_data / MIB))
        } else if usage.memory > allowance.memory {
            (Verdict::MemoryLimit, format!("over {most} MiB"))
        } else if usage.cpu > allowance.cpu {
            (Verdict::TimeLimit, format!("over {:?} of CPU", allowance.cpu))
        } else if let Some(status) = status {
            return Ok(Run { fault: crash(status), code: status.code(), usage });
        } else if running.clock() > allowance.wall {
            (Verdict::TimeLimit, format!("still waiting after {:?}", allowance.wall))
        } else {
            continue;
        };
        return Ok(Run { fault: Some(fault), code: None, usage });
    }
}

fn crash(status: ExitStatus) -> Option<(Verdict, String)> {
    (!status.success()).then(|| (Verdict::RuntimeError, status.to_string()))
}
