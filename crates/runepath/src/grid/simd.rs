//! The instruction set that vector code runs on.

use fearless_simd::Level;

/// The best that this CPU has, found at run time.
#[cfg(not(test))]
#[inline]
pub(crate) fn level() -> Level {
    Level::new()
}

/// Asks for memory that will soon be needed. Any address will do.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has this instruction, and it reads nothing and cannot fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T1);
    }
    let _ = address;
}

#[cfg(test)]
thread_local!(static LEVEL: std::cell::Cell<Level> = std::cell::Cell::new(Level::new()));

#[cfg(test)]
pub(crate) fn level() -> Level {
    LEVEL.get()
}

/// Runs a test on the portable instruction set and on each that this CPU has.
#[cfg(test)]
pub(crate) fn on_each_level(mut test: impl FnMut(u64)) {
    let (best, mut levels) = (Level::new(), vec![Level::baseline()]);
    #[cfg(feature = "_test-portable")]
    levels.push(Level::fallback());
    #[cfg(target_arch = "x86_64")]
    {
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
        levels.extend(best.as_avx512().and(best.as_avx2()).map(Level::Avx2));
    }
    for (seed, level) in (0..).zip(levels.into_iter().chain([best])) {
        LEVEL.set(level);
        test(seed);
    }
}
