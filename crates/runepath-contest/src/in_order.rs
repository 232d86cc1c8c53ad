//! Work on several threads whose outcome is that of a plain loop.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use runepath::internal::workers;

use crate::interrupt::Unwanted;

/// Runs `work` for each index on up to `threads` threads. `take` sees the results in order, until
/// it returns `Some`; work still under way is then told that it is unwanted.
pub(crate) fn find_in_order<T: Send, Found: Send>(
    mut indices: Range<usize>,
    threads: usize,
    work: impl Fn(usize, Unwanted) -> T + Sync,
    take: impl FnMut(usize, T) -> Option<Found> + Send,
) -> Option<Found> {
    let (threads, is_found) = (threads.min(indices.len()), AtomicBool::new(false));
    let queue = Mutex::new((indices.start, BTreeMap::new(), take));
    let worker = |index| {
        let result = work(index, &|| is_found.load(Relaxed));
        let (due, early, take) = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
        early.insert(index, result);
        while let Some(result) = early.remove(due) {
            // `due` stays where it is, so nothing is taken after this.
            if let Some(found) = take(*due, result) {
                is_found.store(true, Relaxed);
                return Err(found);
            }
            *due += 1;
        }
        Ok(())
    };
    // With its length hidden, the work is dealt out one index at a time, and so nearly in order.
    let jobs = std::iter::from_fn(|| indices.next());
    workers::for_each(jobs, threads, || &worker, || Ok(())).err()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_and_later_work_is_called_off() {
        let mut seen = Vec::new();
        let work = |index, unwanted: Unwanted| {
            while index > 40 && !unwanted() {
                std::thread::yield_now();
            }
            index * index
        };
        let found = find_in_order(3..1000, 4, work, |index, square| {
            seen.push(index);
            (square == 1600).then_some(index)
        });
        assert_eq!(found, Some(40));
        assert_eq!(seen, (3..=40).collect::<Vec<_>>());
    }
}
