//! Watching the time and memory of a running process and its descendants.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::error::{Error, Result};

/// Listing every process takes milliseconds, so descendants are looked for only this often.
const SEARCH_INTERVAL: Duration = Duration::from_millis(100);

/// CPU time and resident bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub cpu: Duration,
    pub memory: u64,
}

impl Usage {
    pub fn max(self, other: Self) -> Self {
        Self { cpu: self.cpu.max(other.cpu), memory: self.memory.max(other.memory) }
    }
}

pub(super) struct Meter {
    system: System,
    descendants: Vec<Pid>,
    searched: Instant,
    /// The CPU time of every member of the family that has been seen, those that are gone too.
    milliseconds: HashMap<Pid, u64>,
}

impl Meter {
    pub fn new() -> Result<Self> {
        let system = System::new()
            .map_err(|error| Error::Request(format!("cannot watch processes here: {error}")))?;
        Ok(Self {
            system,
            descendants: Vec::new(),
            searched: Instant::now(),
            milliseconds: HashMap::new(),
        })
    }

    /// The resident bytes of this very process.
    pub fn own_memory(&mut self) -> u64 {
        self.refresh(&[Pid::from_u32(std::process::id())])
    }

    /// What `root` and its descendants use now, together.
    pub fn read(&mut self, root: u32) -> Usage {
        let root = Pid::from_u32(root);
        if self.searched.elapsed() >= SEARCH_INTERVAL {
            self.search(root);
        }
        let family = [&[root], &self.descendants[..]].concat();
        let memory = self.refresh(&family);
        for process in family.iter().filter_map(|&pid| self.system.process(pid)) {
            self.milliseconds.insert(process.pid(), process.accumulated_cpu_time());
        }
        Usage { cpu: Duration::from_millis(self.milliseconds.values().sum()), memory }
    }

    /// Whether a thread of the family is running or ready to. Only Linux tells.
    pub fn wants_a_core(&self, root: u32) -> bool {
        let threads = |pid: u32| fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten();
        let family = std::iter::once(root).chain(self.descendants.iter().map(|pid| pid.as_u32()));
        family.flat_map(threads).flatten().any(|thread| {
            // The state follows the name, which is in brackets and may hold any byte.
            let stat = fs::read(thread.path().join("stat")).unwrap_or_default();
            stat.rsplit(|&byte| byte == b')').next().is_some_and(|rest| rest.starts_with(b" R"))
        })
    }

    /// Ends the descendants that were seen, since one may have left its process group.
    #[cfg(unix)]
    pub fn kill_descendants(&self) {
        for process in self.descendants.iter().filter_map(|&pid| self.system.process(pid)) {
            process.kill();
        }
    }

    /// Reads these processes afresh, and returns their resident bytes.
    fn refresh(&mut self, pids: &[Pid]) -> u64 {
        let figures = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu();
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(pids), true, figures);
        pids.iter().filter_map(|&pid| self.system.process(pid)).map(Process::memory).sum()
    }

    fn search(&mut self, root: Pid) {
        let parents_only = ProcessRefreshKind::nothing().without_tasks();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, parents_only);
        self.searched = Instant::now();

        // Windows keeps the number of a parent that is gone, and may have given it to `root` since.
        let born = self.system.process(root).map_or(u64::MAX, Process::start_time);
        let mut family = HashSet::from([root]);
        loop {
            let known = family.len();
            for (&pid, process) in self.system.processes() {
                let is_child = process.parent().is_some_and(|parent| family.contains(&parent));
                if is_child && process.start_time() >= born {
                    family.insert(pid);
                }
            }
            if family.len() == known {
                break;
            }
        }
        self.descendants = family.into_iter().filter(|&pid| pid != root).collect();
    }
}
