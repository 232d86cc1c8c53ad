//! A file in cache-sized chunks, taken from both ends.
//!
//! A thread that began in the middle would not know which cell its first number is. One that
//! works back from the end does, since the header gives the total. So two threads never wait for
//! each other, and they meet wherever their speeds take them.

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::Level;

use crate::contest::source::Body;

pub(super) const BLOCK: usize = 64;

/// Small in tests, so that small inputs cross many chunk edges and use both threads.
const CHUNK: usize = if cfg!(test) { 2 * BLOCK } else { 64 << 10 };
const FEWEST_TO_SHARE: usize = if cfg!(test) { 2 } else { 6 };

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Front,
    Back,
}

impl End {
    /// Takes `count` from this end of a range, if it has as many.
    pub fn take(self, range: &mut Range<usize>, count: usize) -> Option<Range<usize>> {
        let rest = range.len().checked_sub(count)?;
        let cut = range.start + if self == Self::Front { count } else { rest };
        let (front, back) = (range.start..cut, cut..range.end);
        Some(if self == Self::Front { (front, *range = back).0 } else { (back, *range = front).0 })
    }
}

/// The text that a fast reader works through, once.
pub(crate) struct Chunks<'a> {
    pub(super) level: Level,
    pub(super) body: Body<'a>,
    waiting: Mutex<Range<usize>>,
    shared: bool,
}

impl<'a> Chunks<'a> {
    pub fn new(level: Level, body: Body<'a>, threads: usize) -> Self {
        // The last chunk reaches past the body, so that a space ends its last token.
        let count = body.len() / CHUNK + 1;
        Self {
            level,
            body,
            waiting: Mutex::new(0..count),
            shared: threads > 1 && count >= FEWEST_TO_SHARE,
        }
    }

    /// Runs `work` for the front and, if the file is large enough to share, for the back.
    pub(super) fn both_ends<T: Send>(
        &self,
        work: impl Fn(End) -> Option<T> + Sync,
    ) -> Option<(T, Option<T>)> {
        let work = |end| {
            work(end).or_else(|| self.waiting.lock().map(|mut all| *all = 0..0).ok().and(None))
        };
        if !self.shared {
            return Some((work(End::Front)?, None));
        }
        let [front, back] =
            runepath::internal::workers::both(true, || work(End::Front), || work(End::Back));
        Some((front?, Some(back?)))
    }

    /// Visits chunks from one end until none is left. Each is whole blocks, between a block of the
    /// text before it and a spare one. All outside the body reads as spaces.
    #[inline(always)]
    pub(super) fn each(&self, end: End, mut visit: impl FnMut(&[u8]) -> Option<()>) -> Option<()> {
        let len = self.body.len();
        let mut buffer = vec![b' '; (len + 1).next_multiple_of(BLOCK).min(CHUNK) + 2 * BLOCK];
        loop {
            let Some(chunk) = end.take(&mut *self.waiting.lock().ok()?, 1) else { return Some(()) };
            let start = chunk.start * CHUNK;
            let (lead, size) = (start.min(BLOCK), (len - start).min(CHUNK));
            let text = &mut buffer[..(size + 1).next_multiple_of(BLOCK).min(CHUNK) + 2 * BLOCK];
            text[..BLOCK - lead].fill(b' ');
            text[BLOCK + size..].fill(b' ');
            self.body.read(start - lead, &mut text[BLOCK - lead..BLOCK + size]).ok()?;
            visit(text)?;
        }
    }
}

/// The blocks of a chunk, each as a window with a block of text on either side.
#[inline(always)]
pub(super) fn windows(text: &[u8]) -> impl Iterator<Item = &[u8; 3 * BLOCK]> {
    (0..text.len() / BLOCK).map_while(|block| text[block * BLOCK..].first_chunk())
}
