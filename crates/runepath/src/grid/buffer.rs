//! Zeroed memory that is cheap to touch for the first time.
//!
//! On a large map, faulting in 4 KiB pages costs as much as the search itself. A large buffer is
//! therefore aligned to a huge page and, on Linux, asks for them.

use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::OnceLock;

use bytemuck::Pod;

use crate::types::{Error, Result};

const HUGE_PAGE: usize = 2 << 20;

/// Below this, small pages fault in faster than a huge one is cleared. Above it, a buffer is
/// likely to be touched sparsely, and huge pages would take memory that is never used.
const HUGE_PAGE_SIZES: std::ops::Range<usize> = 384 << 10..1 << 30;

/// A fixed-length slice of zeroes, for readers that fill a layer in place and hand it to a
/// [`MapBuilder`](crate::MapBuilder).
pub struct Buffer<T> {
    /// Owns the items, and is never touched again.
    _storage: Vec<T>,
    /// Kept ready, since kernels index buffers in their innermost loops.
    items: NonNull<[T]>,
}

// SAFETY: a buffer is a `Vec<T>` and a pointer into it that is used as a borrow of it would be.
unsafe impl<T: Send> Send for Buffer<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Buffer<T> {}

impl<T> Buffer<T> {
    fn new(mut storage: Vec<T>, start: usize) -> Self {
        Self { items: NonNull::from(&mut storage[start..]), _storage: storage }
    }
}

impl<T: Pod> Buffer<T> {
    /// `len` zeroes. Memory is taken from the system as it is touched.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn zeroed(len: usize) -> Result<Self> {
        Self::allocate(len, false)
    }

    /// For a layer of each new map. Where the allocator reuses memory, it clears all that it hands
    /// out, and below a huge page most of that would be padding.
    pub(crate) fn for_filling(len: usize) -> Result<Self> {
        Self::allocate(len, len.saturating_mul(size_of::<T>()) < HUGE_PAGE)
    }

    pub(crate) fn try_clone(&self) -> Result<Self> {
        let mut copy = Self::for_filling(self.len())?;
        copy.copy_from_slice(self);
        Ok(copy)
    }

    /// Huge pages are a waste for a buffer that will be touched only here and there.
    pub(crate) fn allocate(len: usize, small_pages: bool) -> Result<Self> {
        let bytes = len.saturating_mul(size_of::<T>());
        let huge = cfg!(target_os = "linux") && HUGE_PAGE_SIZES.contains(&bytes) && !small_pages;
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
        Ok(Self::new(storage, start))
    }
}

/// What a slot holds, made first if it is empty. Threads that race each make their own, so that
/// none waits for long and a process can fork meanwhile.
#[inline]
pub(crate) fn made_once<T>(slot: &OnceLock<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match slot.get() {
        Some(made) => Ok(made),
        None => make().map(|made| slot.get_or_init(|| made)),
    }
}

/// Asks for huge pages for as much of some memory as they fit in.
pub(super) fn prefer_huge_pages<T>(memory: &mut [MaybeUninit<T>]) {
    let skipped = memory.as_ptr().align_offset(HUGE_PAGE);
    if size_of::<T>().is_power_of_two()
        && size_of_val(memory) > 2 * HUGE_PAGE
        && skipped < memory.len()
    {
        ask_for_huge_pages(&mut memory[skipped..]);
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
        Self::new(storage, 0)
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `items` lies within the storage, whose allocation stays put when the buffer moves.
        unsafe { self.items.as_ref() }
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`; and nothing else borrows the buffer.
        unsafe { self.items.as_mut() }
    }
}

impl<T: std::fmt::Debug> std::fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (**self).fmt(f)
    }
}
