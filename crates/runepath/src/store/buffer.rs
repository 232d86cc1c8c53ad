//! Zeroed memory that is cheap to touch for the first time.
//!
//! On a large map, faulting in 4 KiB pages costs as much as the search itself. A large buffer is
//! therefore aligned to a huge page and, on Linux, asks for them.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use crate::{Error, Result};

const HUGE_PAGE: usize = 2 << 20;

/// Below this, small pages fault in faster than a huge one is cleared. Above it, a buffer is
/// likely to be touched sparsely, and huge pages would take memory that is never used.
const HUGE_PAGE_SIZES: std::ops::Range<usize> = 384 << 10..1 << 30;

/// A fixed-length slice of zeroes, for readers that fill a layer in place and hand it to a
/// [`MapBuilder`](crate::MapBuilder).
#[derive(Debug)]
pub struct Buffer<T> {
    storage: Vec<T>,
    start: usize,
}

impl<T: Pod> Buffer<T> {
    /// `len` zeroes. Memory is taken from the system as it is touched.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn zeroed(len: usize) -> Result<Self> {
        let bytes = len.saturating_mul(size_of::<T>());
        let huge = cfg!(target_os = "linux") && HUGE_PAGE_SIZES.contains(&bytes);
        let rounded = if huge { bytes.next_multiple_of(HUGE_PAGE) } else { bytes };
        let room = if huge { (rounded + HUGE_PAGE) / size_of::<T>() } else { len };
        let mut storage: Vec<T> = bytemuck::allocation::try_zeroed_vec(room)
            .map_err(|()| Error::OutOfMemory { bytes })?;
        let mut start = 0;
        if huge {
            start = storage.as_ptr().addr().wrapping_neg() % HUGE_PAGE / size_of::<T>();
            ask_for_huge_pages(&mut storage[start..][..rounded / size_of::<T>()]);
        }
        storage.truncate(start + len);
        Ok(Self { storage, start })
    }
}

#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    use rustix::mm::{Advice, madvise};
    // SAFETY: the range is memory that we own, and this advice changes neither its contents nor
    // its mapping. Where it is refused, small pages serve.
    _ = unsafe { madvise(memory.as_mut_ptr().cast(), size_of_val(memory), Advice::LinuxHugepage) };
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_: &mut [T]) {}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T: Clone> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        self.to_vec().into()
    }
}

impl<T> From<Vec<T>> for Buffer<T> {
    fn from(storage: Vec<T>) -> Self {
        Self { storage, start: 0 }
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        debug_assert!(self.start <= self.storage.len());
        // SAFETY: both constructors leave `start` within `storage`, and neither changes after.
        unsafe { self.storage.get_unchecked(self.start..) }
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        debug_assert!(self.start <= self.storage.len());
        // SAFETY: as in `deref`.
        unsafe { self.storage.get_unchecked_mut(self.start..) }
    }
}
