//! Stopping a search from outside.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::types::{Error, Result};

/// Says whether to stop.
pub(crate) type Hook<'a> = &'a (dyn Fn() -> bool + Sync);

/// Remembers a request to stop, so that a kernel can simply wind up, and its caller report it.
#[derive(Default)]
pub(crate) struct Interrupt<'a> {
    hook: Option<Hook<'a>>,
    is_raised: AtomicBool,
}

impl<'a> Interrupt<'a> {
    pub fn new(hook: Option<Hook<'a>>) -> Self {
        Self { hook, is_raised: false.into() }
    }

    /// Asks the hook, unless it has said to stop already.
    pub fn poll(&self) -> Result<()> {
        if self.result().is_ok() && self.hook.is_some_and(|stops| stops()) {
            self.is_raised.store(true, Relaxed);
        }
        self.result()
    }

    /// Polls at every so many rounds of a loop whose rounds take nanoseconds.
    #[inline(always)]
    pub fn poll_at(&self, round: usize) -> Result<()> {
        if round % (1 << 14) == (1 << 14) - 1 { self.poll() } else { Ok(()) }
    }

    /// Fails if any poll has.
    #[inline]
    pub fn result(&self) -> Result<()> {
        if self.is_raised.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }
}
