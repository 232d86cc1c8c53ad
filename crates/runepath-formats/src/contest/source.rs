//! Where the bytes of a contest file come from.

use std::fs::File;
use std::io::{self, Read, Seek};

use runepath::internal::Buffer;

use crate::Result;

/// The first numbers of a file have to lie within this many bytes.
pub(crate) const HEAD: usize = 16 << 10;
/// The most that is set aside for a pipe on the word of those numbers.
const MOST_RESERVED: usize = 64 << 20;

/// How long a file may be that needs so many bytes, so that endless input is refused. No layout
/// comes near it.
pub(crate) fn longest_input(least_bytes: usize) -> usize {
    least_bytes.saturating_mul(128).saturating_add(16 << 20)
}

/// The input of [`read`](super::read): a `&File`, which may be a pipe, or bytes or text in memory.
#[derive(Debug)]
pub struct Source<'a>(Origin<'a>);

#[derive(Clone, Copy, Debug)]
enum Origin<'a> {
    File(&'a File),
    Memory(&'a [u8]),
}

impl<'a> From<&'a File> for Source<'a> {
    fn from(file: &'a File) -> Self {
        Self(Origin::File(file))
    }
}

impl<'a> From<&'a [u8]> for Source<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self(Origin::Memory(bytes))
    }
}

impl<'a> From<&'a str> for Source<'a> {
    fn from(text: &'a str) -> Self {
        text.as_bytes().into()
    }
}

/// An input, and as much of its beginning as has been brought into memory.
pub(crate) struct Input<'a> {
    source: Origin<'a>,
    /// Of a file, the first `len` bytes are loaded.
    buffer: Buffer<u8>,
    len: usize,
    has_ended: bool,
}

impl<'a> Input<'a> {
    pub fn new(Source(source): Source<'a>) -> Self {
        Self { source, buffer: Buffer::default(), len: 0, has_ended: false }
    }

    /// The first `limit` bytes, and whether they are all that there is. Room is first made for
    /// `likely` of them, which costs nothing until it is used.
    pub fn load(&mut self, limit: usize, likely: usize) -> Result<(&[u8], bool)> {
        let mut file = match self.source {
            Origin::File(file) => file,
            Origin::Memory(bytes) => {
                return Ok((&bytes[..limit.min(bytes.len())], bytes.len() <= limit));
            }
        };
        while !self.has_ended && self.len < limit {
            if self.len == self.buffer.len() {
                let mut larger =
                    Buffer::zeroed(likely.min(MOST_RESERVED).max(2 * self.len).min(limit))?;
                larger[..self.len].copy_from_slice(&self.buffer);
                self.buffer = larger;
            }
            match file.read(&mut self.buffer[self.len..]) {
                Ok(count) => (self.len, self.has_ended) = (self.len + count, count == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok((&self.buffer[..self.len], self.has_ended))
    }

    /// The bytes from `start` on, unless the input is longer than `limit`. A regular file is left
    /// where it is; a pipe has to be loaded, since an error may need any earlier line.
    pub fn body(&mut self, start: usize, limit: usize, likely: usize) -> Result<Option<Body<'_>>> {
        if let (Origin::File(mut file), false) = (self.source, self.has_ended)
            && let metadata = file.metadata()?
            && metadata.is_file()
        {
            let origin = file.stream_position()?.saturating_sub(self.len as u64);
            let len = metadata.len().saturating_sub(origin);
            let body =
                |len: u64| Body::File { file, offset: origin + start as u64, len: len as usize };
            return Ok(len.checked_sub(start as u64).filter(|_| len <= limit as u64).map(body));
        }
        #[cfg(target_os = "linux")]
        if let (Origin::File(pipe), false) = (self.source, self.has_ended) {
            // With more room in the pipe, its two ends wait for each other less often.
            _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
        }
        let (bytes, is_all) = self.load(limit, likely)?;
        Ok(is_all.then(|| Body::Memory(&bytes[start..])))
    }
}

/// What follows the header, to be read in pieces and in any order.
#[derive(Clone, Copy)]
pub(crate) enum Body<'a> {
    /// Read with `pread` into a small buffer: that touches few fresh pages, and unlike a memory
    /// map it survives the file being cut short.
    File {
        file: &'a File,
        offset: u64,
        len: usize,
    },
    Memory(&'a [u8]),
}

impl Body<'_> {
    pub fn len(self) -> usize {
        match self {
            Self::File { len, .. } => len,
            Self::Memory(bytes) => bytes.len(),
        }
    }

    /// Fills `out` with the bytes from `start` on, which must lie within the body.
    pub fn read(self, start: usize, out: &mut [u8]) -> io::Result<()> {
        match self {
            Self::File { file, offset, .. } => read_exact_at(file, out, offset + start as u64)?,
            Self::Memory(bytes) => out.copy_from_slice(&bytes[start..][..out.len()]),
        }
        Ok(())
    }
}

#[cfg(unix)]
fn read_exact_at(file: &File, out: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, out, offset)
}

/// Elsewhere a read at an offset moves the cursor, so reads take turns and put it back.
#[cfg(not(unix))]
fn read_exact_at(mut file: &File, out: &mut [u8], offset: u64) -> io::Result<()> {
    static TURN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let (_turn, cursor) = (TURN.lock(), file.stream_position()?);
    file.seek(io::SeekFrom::Start(offset))?;
    let result = file.read_exact(out);
    file.seek(io::SeekFrom::Start(cursor)).and(result)
}
