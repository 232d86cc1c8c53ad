//! What a run may use.

use std::fmt;
use std::time::Duration;

/// The bytes in a mebibyte.
pub const MIB: u64 = 1 << 20;
pub(super) const MOST_OUTPUT: u64 = 16 * MIB;

/// What a solution may use in one run. Displays every limit in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Resident memory or static data, in bytes.
    pub memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(1), memory: 256 * MIB }
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Allowance { cpu, wall, memory } = (*self).into();
        let [cpu, wall] = [cpu, wall].map(|time| time.as_millis() as f64 / 1e3);
        let [memory, output] = [memory, MOST_OUTPUT].map(|bytes| bytes / MIB);
        write!(f, "{cpu} s of CPU ({wall} s by the clock), {memory} MiB, {output} MiB of output")
    }
}

/// [`Limits`] with the wall-clock backstop that stops a solution which waits for ever.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
}

impl From<Limits> for Allowance {
    fn from(Limits { time, memory }: Limits) -> Self {
        Self {
            cpu: time,
            wall: time.saturating_mul(2).saturating_add(Duration::from_secs(1)),
            memory,
        }
    }
}
