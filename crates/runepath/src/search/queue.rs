//! A ring of buckets, with a heap for whatever lies beyond it.
//!
//! A bucket comes out whole and in no order within itself, which lets kernels work through it
//! without branching on each item.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::{Grow, collect};
use crate::types::Result;

pub(super) struct Queue<T> {
    ring: Vec<Vec<T>>,
    /// One less than the number of buckets in use.
    mask: u64,
    current: u64,
    in_ring: usize,
    beyond: BinaryHeap<Reverse<(u64, T)>>,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { ring: Vec::new(), mask: 0, current: 0, in_ring: 0, beyond: BinaryHeap::new() }
    }
}

impl<T: Copy + Ord> Queue<T> {
    /// Empties the queue and gives it at least this many buckets.
    pub fn reset(&mut self, buckets: usize) {
        let buckets = buckets.next_power_of_two();
        if self.in_ring > 0 {
            self.ring.iter_mut().for_each(Vec::clear);
        }
        if self.ring.len() < buckets {
            self.ring.resize_with(buckets, || Vec::with_capacity(32));
        }
        self.beyond.clear();
        (self.mask, self.current, self.in_ring) = (buckets as u64 - 1, 0, 0);
    }

    pub fn bytes(&self) -> usize {
        let items = self.ring.iter().map(Vec::capacity).sum::<usize>() + self.beyond.capacity();
        items * size_of::<(u64, T)>()
    }

    /// The bucket that came out last.
    pub fn current(&self) -> u64 {
        self.current
    }

    /// Adds items. One for a bucket that has already gone by joins the current one.
    #[inline(always)]
    pub fn extend(&mut self, items: &[T], mut bucket_of: impl FnMut(&T) -> u64) -> Result<()> {
        let (ring, mask, current) =
            (&mut self.ring[..=self.mask as usize], self.mask, self.current);
        self.in_ring += items.len();
        for item in items {
            let bucket = bucket_of(item).max(current);
            if bucket - current <= mask {
                ring[(bucket & mask) as usize].try_push(*item)?;
            } else {
                self.in_ring -= 1;
                push_beyond(&mut self.beyond, bucket, *item)?;
            }
        }
        Ok(())
    }

    /// Replaces `batch` with the first bucket, unless there is none up to `last`.
    #[inline(always)]
    pub fn pop(&mut self, last: u64, batch: &mut Vec<T>) -> Result<bool> {
        let far = self.beyond.peek().map_or(u64::MAX, |Reverse((bucket, _))| *bucket);
        let mut first = if self.in_ring > 0 { self.current } else { far };
        while first < far && self.ring[(first & self.mask) as usize].is_empty() {
            first += 1;
        }
        if first > last || (self.in_ring == 0 && self.beyond.is_empty()) {
            return Ok(false);
        }
        self.current = first;
        batch.clear();
        std::mem::swap(batch, &mut self.ring[(first & self.mask) as usize]);
        self.in_ring -= batch.len();
        while let Some(&Reverse((bucket, item))) = self.beyond.peek()
            && bucket == first
        {
            batch.try_push(item)?;
            self.beyond.pop();
        }
        Ok(true)
    }

    /// Moves what has joined the current bucket since it came out to the end of `batch`.
    pub fn pop_again(&mut self, batch: &mut Vec<T>) -> Result<()> {
        let bucket = &mut self.ring[(self.current & self.mask) as usize];
        batch.make_room(bucket.len())?;
        self.in_ring -= bucket.len();
        batch.append(bucket);
        Ok(())
    }

    /// Takes out every item.
    pub fn drain(&mut self) -> Result<Vec<T>> {
        let near = self.ring.iter_mut().flat_map(|bucket| bucket.drain(..));
        collect(near.chain(self.beyond.drain().map(|Reverse((_, item))| item)))
    }
}

#[inline(never)]
fn push_beyond<T: Ord>(
    beyond: &mut BinaryHeap<Reverse<(u64, T)>>,
    bucket: u64,
    item: T,
) -> Result<()> {
    beyond.try_push(Reverse((bucket, item)))
}
