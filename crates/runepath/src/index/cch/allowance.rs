//! The bounds on one preparation: its work, its memory and the caller's patience.

/// The most memory that the graph and the tables may take together.
pub(crate) const MOST_BYTES: u64 = 1 << 30;

/// The caller is asked whether to go on after about a millisecond's work.
const POLL_EVERY: u64 = 1 << 20;

/// Preparation stopped: it would not pay, would not fit, or was cancelled.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct GaveUp;

/// Where the system refuses memory, plain searches may still find enough.
impl From<crate::types::Error> for GaveUp {
    fn from(_: crate::types::Error) -> Self {
        Self
    }
}

/// What a preparation may still spend.
///
/// Work is counted, never timed, so that the same batch takes the same way on every run. A unit
/// is roughly a nanosecond.
pub(crate) struct Allowance<'a> {
    work: u64,
    bytes: u64,
    unpolled: u64,
    go_on: &'a mut dyn FnMut() -> bool,
}

impl<'a> Allowance<'a> {
    /// Allows `work` units, for as long as `go_on` returns true.
    pub(crate) fn new(work: u64, go_on: &'a mut dyn FnMut() -> bool) -> Self {
        Self { work, bytes: MOST_BYTES, unpolled: 0, go_on }
    }

    /// Checks that `work` units are left, without using them.
    pub(crate) fn foresee(&self, work: u64) -> Result<(), GaveUp> {
        if work <= self.work { Ok(()) } else { Err(GaveUp) }
    }

    /// Uses up `work` units.
    pub(crate) fn spend(&mut self, work: u64) -> Result<(), GaveUp> {
        self.work = self.work.checked_sub(work).ok_or(GaveUp)?;
        self.pass(work)
    }

    /// For work that has a limit of its own: only asks, now and then, whether to go on.
    pub(crate) fn pass(&mut self, work: u64) -> Result<(), GaveUp> {
        self.unpolled += work;
        if self.unpolled >= POLL_EVERY {
            self.unpolled = 0;
            if !(self.go_on)() {
                return Err(GaveUp);
            }
        }
        Ok(())
    }

    /// Sets memory aside for `count` values of `T`.
    pub(crate) fn reserve<T>(&mut self, count: usize) -> Result<(), GaveUp> {
        let bytes = (count as u64).saturating_mul(size_of::<T>() as u64);
        self.bytes = self.bytes.checked_sub(bytes).ok_or(GaveUp)?;
        Ok(())
    }
}
