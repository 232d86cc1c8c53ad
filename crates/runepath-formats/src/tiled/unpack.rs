//! A layer's data as one tile number per cell.

use std::borrow::Cow;
use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::quote::excerpt;

/// Tiles stay packed until their turn, so that one layer at a time is expanded.
pub enum Data<'a> {
    Gids(Vec<u32>),
    Csv(Cow<'a, str>),
    Base64 { text: Cow<'a, str>, compression: String },
}

impl Data<'_> {
    /// Exactly `cells` tile numbers, or what is wrong. Memory follows what the data really holds,
    /// and compressed data is never expanded past that many.
    pub fn gids(&self, cells: usize) -> Result<Cow<'_, [u32]>, String> {
        let gids: Cow<[u32]> = match self {
            Self::Gids(gids) => gids.into(),
            Self::Csv(text) => csv(text)?.into(),
            Self::Base64 { text, compression } => {
                let packed = STANDARD
                    .decode(text.split_ascii_whitespace().collect::<String>())
                    .map_err(|error| format!("its base64 is damaged: {error}"))?;
                let fault =
                    |error| format!("its {} data cannot be read: {error}", excerpt(compression));
                expand(&packed, compression, cells + 1).map_err(fault)?.into()
            }
        };
        match gids.len() {
            count if count > cells => Err(format!("it holds more tiles than its {cells} cells")),
            count if count < cells => Err(format!("it holds {count} tiles for {cells} cells")),
            _ => Ok(gids),
        }
    }
}

fn csv(text: &str) -> Result<Vec<u32>, String> {
    let is_gap = |c: char| c == ',' || c.is_ascii_whitespace();
    let invalid = |at: usize| {
        let start = text[..at].rfind(is_gap).map_or(0, |gap| gap + 1);
        let field = text[start..].split(is_gap).next().unwrap_or_default();
        format!("found {}, expected a tile number", excerpt(field))
    };
    let (mut gids, mut number) = (Vec::new(), None::<u32>);
    for (at, byte) in text.bytes().enumerate() {
        if byte.is_ascii_digit() {
            let longer = u64::from(number.unwrap_or(0)) * 10 + u64::from(byte - b'0');
            number = Some(longer.try_into().map_err(|_| invalid(at))?);
        } else if !is_gap(byte.into()) {
            return Err(invalid(at));
        } else if let Some(gid) = number.take() {
            gids.push(gid);
        }
    }
    gids.extend(number);
    Ok(gids)
}

/// At most `limit` little-endian numbers.
fn expand(packed: &[u8], compression: &str, limit: usize) -> io::Result<Vec<u32>> {
    const CHUNK: u64 = 1 << 16;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
        _ => return Err(io::Error::other("expected zlib, gzip or zstd")),
    };
    let mut reader = reader.take(4 * limit as u64);
    let (mut gids, mut chunk) = (Vec::new(), Vec::new());
    while reader.by_ref().take(CHUNK).read_to_end(&mut chunk)? > 0 {
        let (words, rest) = chunk.as_chunks();
        if !rest.is_empty() {
            return Err(io::Error::other("it ends in the middle of a tile"));
        }
        gids.try_reserve(words.len())?;
        gids.extend(words.iter().map(|&word| u32::from_le_bytes(word)));
        chunk.clear();
    }
    Ok(gids)
}
