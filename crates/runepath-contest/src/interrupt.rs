//! Stopping a job from outside, as on Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result};

/// Tells a piece of work that its result will not be looked at, so that it may give up.
pub(crate) type Unwanted<'a> = &'a dyn Fn() -> bool;

/// A flag shared by its clones. Once it is raised, jobs that watch it end their processes, remove
/// their scratch files and return [`Error::Interrupted`].
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// Raises the flag, for good.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.alone().check()
    }

    pub(crate) fn alone(&self) -> Stop<'_> {
        self.or(&|| false)
    }

    pub(crate) fn or<'a>(&'a self, unwanted: Unwanted<'a>) -> Stop<'a> {
        Stop { interrupt: self, unwanted }
    }
}

/// Every reason to end one run early.
#[derive(Clone, Copy)]
pub(crate) struct Stop<'a> {
    interrupt: &'a Interrupt,
    unwanted: Unwanted<'a>,
}

impl Stop<'_> {
    pub fn check(self) -> Result<()> {
        let is_due = self.interrupt.0.load(Ordering::Relaxed) || (self.unwanted)();
        if is_due { Err(Error::Interrupted) } else { Ok(()) }
    }
}
