//! Where the bytes of a contest file come from.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek};

/// The input of [`read`](super::read): a `&File`, which may be a pipe, or bytes or text in memory.
#[derive(Debug)]
pub struct Source<'a>(Origin<'a>);

#[derive(Debug)]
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
pub(super) struct Input<'a> {
    loaded: Cow<'a, [u8]>,
    /// The file, while it may hold more.
    rest: Option<&'a File>,
}

impl<'a> Input<'a> {
    pub fn new(source: Source<'a>) -> Self {
        match source.0 {
            Origin::File(file) => Self { loaded: Cow::Owned(Vec::new()), rest: Some(file) },
            Origin::Memory(bytes) => Self { loaded: Cow::Borrowed(bytes), rest: None },
        }
    }

    /// The first `limit` bytes, and whether they are all that there is.
    pub fn load(&mut self, limit: usize) -> io::Result<(&[u8], bool)> {
        if let Some(file) = self.rest.filter(|_| self.loaded.len() < limit) {
            let wanted = limit - self.loaded.len();
            if file.take(wanted as u64).read_to_end(self.loaded.to_mut())? < wanted {
                self.rest = None;
            }
        }
        let is_all = self.rest.is_none() && self.loaded.len() <= limit;
        Ok((&self.loaded[..limit.min(self.loaded.len())], is_all))
    }

    /// The bytes from `start` on, unless the input is longer than `limit`. A regular file is left
    /// where it is; a pipe has to be loaded, since an error may need any earlier line.
    pub fn body(&mut self, start: usize, limit: usize) -> io::Result<Option<Body<'_>>> {
        if let Some(mut file) = self.rest
            && let metadata = file.metadata()?
            && metadata.is_file()
        {
            let origin = file.stream_position()?.saturating_sub(self.loaded.len() as u64);
            let len = metadata.len().saturating_sub(origin);
            let body =
                |len: u64| Body::File { file, offset: origin + start as u64, len: len as usize };
            return Ok(len.checked_sub(start as u64).filter(|_| len <= limit as u64).map(body));
        }
        let (bytes, is_all) = self.load(limit)?;
        Ok(is_all.then(|| Body::Memory(&bytes[start..])))
    }
}

/// What follows the header, to be read in pieces and in any order.
#[derive(Clone, Copy)]
pub(super) enum Body<'a> {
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
