//! `portals`: `-1` and `0` are told apart by their masks alone, and only tolls are converted.

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::{Level, dispatch, mask8x64, prelude::*};
use runepath::Mask;

use super::bits::{BitList, after, is_digit, is_space, load, ones, squeeze};
use super::chunks::{BLOCK, Chunks, End, windows};
use super::digits::Numbers;
use crate::contest::Contest;
use crate::contest::header::Header;
use crate::contest::presets::{self, PortalsBoard};

/// The board, as the two threads share it.
struct Shared<'a> {
    unread: Range<usize>,
    /// The tolls of the unread cells.
    tolls: &'a mut [u32],
    walls: &'a mut Mask,
    portals: &'a mut Mask,
}

pub(super) fn read(level: Level, header: Header, chunks: &Chunks) -> Option<Contest> {
    let mut board = PortalsBoard::new(header.cells()).ok()?;
    let PortalsBoard { walls, portals, tolls, .. } = &mut board;
    let shared = Mutex::new(Shared { unread: 0..header.cells(), tolls, walls, portals });
    chunks.both_ends(|end| dispatch!(level, simd => read_end(simd, chunks, end, &shared)))?;
    let is_full = shared.into_inner().ok()?.unread.is_empty();
    (is_full && !board.walls.get(0)).then(|| presets::portals(header, board).ok())?
}

/// Where a block has each kind of byte.
#[derive(Clone, Copy)]
struct Masks {
    token: u64,
    minus: u64,
    zero: u64,
}

impl Masks {
    #[inline(always)]
    fn of<S: Simd>(bytes: fearless_simd::u8x64<S>) -> Self {
        Self {
            token: bytes.bitcast::<fearless_simd::i8x64<S>>().simd_gt(b' ' as i8).to_bitmask(),
            minus: bytes.simd_eq(b'-').to_bitmask(),
            zero: bytes.simd_eq(b'0').to_bitmask(),
        }
    }
}

#[inline(always)]
fn read_end<S: Simd>(simd: S, chunks: &Chunks, end: End, shared: &Mutex<Shared>) -> Option<()> {
    let (mut wall_words, mut portal_words) = (Vec::new(), Vec::new());
    let mut tolls = Numbers::<16>::new();
    chunks.each(
        end,
        #[inline(always)]
        |text| {
            let mut walls = BitList::for_text(text, &mut wall_words);
            let mut portals = BitList::for_text(text, &mut portal_words);
            let (mut valid, mut bad_minus) = (mask8x64::splat(simd, true), 0);
            let mut before = Masks::of(load(simd, text.first_chunk()?, BLOCK));
            tolls.values.clear();
            for window in windows(text) {
                let bytes = load(simd, window, 0);
                valid &= is_digit(bytes) | is_space(simd, bytes) | bytes.simd_eq(b'-');
                let here = Masks::of(bytes);
                // Each token is marked at the space that follows it.
                let in_token = after(before.token, here.token, 1);
                let ends = in_token & !here.token;
                let wall = after(before.minus, here.minus, 2);
                let ground = after(before.zero, here.zero, 1) & !after(before.token, here.token, 2);
                let portal = ends & !(wall | ground);
                if before.minus | here.minus != 0 {
                    let one = bytes.simd_eq(b'1').to_bitmask();
                    bad_minus |= here.minus & in_token
                        | after(before.minus, here.minus, 1) & !one
                        | wall & here.token;
                }
                let count = ends.count_ones() as usize;
                walls.push(squeeze(simd, wall & ends, ends), count);
                portals.push(squeeze(simd, portal, ends), count);
                tolls.take::<S, 7>(simd, window, portal);
                before = here;
            }
            let all_fit = tolls.convert(simd);
            // `00` is ground, but has been taken for a portal.
            let has_zero = tolls.values.iter().fold(false, |any, &toll| any | (toll == 0));
            (all_fit && valid.all_true() && bad_minus == 0 && !has_zero).then_some(())?;

            let (count, walls, portals) = (walls.len, walls.finish(), portals.finish());
            let layer = {
                let shared = &mut *shared.lock().ok()?;
                let cells = end.take(&mut shared.unread, count)?;
                shared.walls.insert_words(cells.start, walls);
                if !tolls.values.is_empty() {
                    shared.portals.insert_words(cells.start, portals);
                }
                match end {
                    End::Front => shared.tolls.split_off_mut(..count)?,
                    End::Back => shared.tolls.split_off_mut(shared.unread.len()..)?,
                }
            };
            scatter(&tolls.values, portals, layer)
        },
    )
}

/// Writes the tolls, in order, to the cells that are portals.
#[inline(always)]
fn scatter(mut tolls: &[u32], portals: &[u64], layer: &mut [u32]) -> Option<()> {
    if tolls.len() == layer.len() {
        layer.copy_from_slice(tolls);
        return Some(());
    }
    for (cells, &word) in layer.chunks_mut(64).zip(portals) {
        let these = tolls.split_off(..word.count_ones() as usize)?;
        ones(word).zip(these).for_each(|(bit, &toll)| cells[bit] = toll);
    }
    Some(())
}
