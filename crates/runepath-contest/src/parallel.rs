//! Work on several threads whose outcome is that of a plain loop.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use crate::interrupt::Unwanted;

/// Runs `work` for each index on up to `threads` threads. `take` sees the results in order, on the
/// calling thread, until it returns `Some`; work still under way is then told that it is unwanted.
pub(crate) fn find_in_order<T: Send, Found>(
    indices: Range<usize>,
    threads: usize,
    work: impl Fn(usize, Unwanted) -> T + Sync,
    mut take: impl FnMut(usize, T) -> Option<Found>,
) -> Option<Found> {
    let next = AtomicUsize::new(indices.start);
    let end = AtomicUsize::new(indices.end);
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..threads.max(1).min(indices.len()) {
            let (sender, next, end, work) = (sender.clone(), &next, &end, &work);
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Relaxed);
                    let unwanted = || index >= end.load(Relaxed);
                    if unwanted() || sender.send((index, work(index, &unwanted))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);

        let mut early = BTreeMap::new();
        let mut due = indices.start;
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                if let Some(found) = take(due, result) {
                    end.store(0, Relaxed);
                    return Some(found);
                }
                due += 1;
            }
        }
        None
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_and_later_work_is_called_off() {
        let mut seen = Vec::new();
        let work = |index, unwanted: Unwanted| {
            while index > 40 && !unwanted() {
                thread::yield_now();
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
