//! A process that takes its children with it when it goes.

use std::io;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use wait4::Wait4;

use super::limits::{Allowance, MIB};
use super::meter::{Meter, Usage};

/// The most time that one look at a process may vouch for, should we be kept waiting ourselves.
const LONGEST_GLANCE: Duration = Duration::from_millis(20);

/// A running solution, in a process group or job object that is ended on drop.
pub(super) struct Running {
    child: Box<dyn ChildWrapper>,
    meter: Meter,
    /// The highest readings so far.
    peak: Usage,
    /// How much of our own memory the child's peak, as the system reports it, may include.
    inherited: u64,
    reaped: bool,
    started: Instant,
    polled: Instant,
    /// For how long it has been seen to want no core.
    asleep: Duration,
}

impl Running {
    pub fn start(command: Command, allowance: Allowance, mut meter: Meter) -> io::Result<Self> {
        let before = meter.own_memory();
        let child = contain(command, allowance).spawn()?;
        // On Unix a child begins as a copy of its parent, and its peak outlives `exec`.
        let inherited = if cfg!(unix) { before.max(meter.own_memory()) } else { 0 };
        let (started, peak, asleep) = (Instant::now(), Usage::default(), Duration::ZERO);
        Ok(Self { child, meter, peak, inherited, reaped: false, started, polled: started, asleep })
    }

    pub fn usage(&self) -> Usage {
        self.peak
    }

    /// How long it has worked or slept. Time in the queue for a core is the machine's, not its own.
    pub fn clock(&self) -> Duration {
        self.started.elapsed().min(self.asleep + self.peak.cpu)
    }

    /// Brings the usage up to date, and returns the exit status once there is one.
    pub fn poll(&mut self) -> io::Result<Option<ExitStatus>> {
        // SAFETY: the wrappers only rely on the child in their own waiting, and that is never
        // called once the child has been reaped here.
        let child = unsafe { self.child.try_inner_child_mut() }.expect("it was spawned natively");
        let Some(ended) = child.try_wait4()? else {
            self.peak = self.peak.max(self.meter.read(child.id()));
            let last_polled = std::mem::replace(&mut self.polled, Instant::now());
            if !self.meter.wants_a_core(child.id()) {
                self.asleep += (self.polled - last_polled).min(LONGEST_GLANCE);
            }
            return Ok(None);
        };
        self.reaped = true;
        // A small share of ours does no harm, and short runs have no better figure.
        let is_its_own = ended.rusage.maxrss > self.inherited || self.inherited < 16 * MIB;
        self.peak = self.peak.max(Usage {
            cpu: ended.rusage.utime + ended.rusage.stime,
            memory: if is_its_own { ended.rusage.maxrss } else { 0 },
        });
        Ok(Some(ended.status))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Killing fails only where there is nothing left to kill.
        let _ = self.child.start_kill();
        #[cfg(unix)]
        self.meter.kill_descendants();
        if !self.reaped {
            let _ = self.child.inner_mut().kill();
        }
    }
}

#[cfg(unix)]
fn contain(mut command: Command, allowance: Allowance) -> CommandWrap {
    use rustix::process::{Resource, getrlimit, setrlimit};
    use std::os::unix::process::CommandExt;

    let limits = [
        // Contests let the stack use all the memory, and deep recursion relies on it.
        // Each thread reserves as much, hence the upper bound.
        (Resource::Stack, allowance.memory.clamp(8 * MIB, 1024 * MIB)),
        (Resource::Core, 0),
        // Ends a loop that outlives us, should we be killed outright.
        (Resource::Cpu, allowance.wall.as_secs() + 2),
    ];
    let apply = move || {
        for (resource, wanted) in limits {
            let mut limit = getrlimit(resource);
            limit.current = Some(wanted.min(limit.maximum.unwrap_or(u64::MAX)));
            // These are refinements: where the system refuses one, the run is still watched.
            let _ = setrlimit(resource, limit);
        }
        // Orphans then become its children, and so stay within sight of the meter.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        Ok(())
    };
    // SAFETY: `apply` makes system calls only. It neither allocates nor takes a lock.
    unsafe { command.pre_exec(apply) };
    let mut command = CommandWrap::from(command);
    command.wrap(process_wrap::std::ProcessGroup::leader());
    command
}

#[cfg(windows)]
fn contain(command: Command, _: Allowance) -> CommandWrap {
    let mut command = CommandWrap::from(command);
    // With this, the job ends when its handle closes, even if we are killed outright.
    command.wrap(process_wrap::std::JobObject).wrap(process_wrap::std::KillOnDrop);
    command
}
