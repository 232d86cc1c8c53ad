//! The blocks of an input that give cells. As for the built-in problems, the fast readers take the
//! usual spelling, and the careful one all else.

use std::ops::RangeInclusive;

use fearless_simd::Level;
use runepath::{Mask, Terrain};

use super::model::{Block, List, ProblemFile, Spelling};
use super::planes::Planes;
use crate::Result;
use crate::contest::fast::{self, Chunks, Table};
use crate::contest::layout::{blame_uneven_line, read_rows, read_spaced_rows};
use crate::contest::size::Size;
use crate::contest::source::{Body, HEAD};
use crate::contest::words::Words;

/// The fewest bytes for which a fast reader is worth setting up.
const WORTH_FAST: usize = 1024;
pub(super) const ANY: RangeInclusive<i64> = i64::MIN..=i64::MAX;

pub(super) struct BlockReader<'a> {
    pub problem: &'a ProblemFile,
    pub spelling: Spelling,
    pub threads: usize,
}

impl BlockReader<'_> {
    /// `sample` is the beginning of `body`.
    pub fn fast(
        &self,
        block: &Block,
        size: Size,
        values: &[i64],
        body: Body,
        sample: &str,
    ) -> Option<Planes> {
        (body.len() >= WORTH_FAST).then_some(())?;
        let chunks = Chunks::new(Level::new(), body, self.threads);
        let mut planes = Planes::new(size, self.problem.tiles.len());
        match block {
            Block::Grid if self.spelling.character(' ').is_none() => {
                let [(first, marked), (second, rest)] = self.commonest(sample)?;
                let (plane, marks) = fast::tiles(&chunks, size, [first, second])?;
                planes.masks[marked] = Some(plane);
                for (index, byte) in marks {
                    let tile = self.spelling.character(byte.into()).filter(|_| byte.is_ascii())?;
                    planes.put(index, tile).ok()?;
                }
                planes.fill(rest).ok()?;
            }
            Block::Numbers(_) => self.sort(fast::numbers(&chunks, size.cells())?, &mut planes)?,
            Block::Cells(List { count, value: Some(_), .. }) if self.problem.origin == 1 => {
                let tiles = [0, 1].map(|number| self.named(number));
                let (tiles, count) = ([tiles[0]?, tiles[1]?], count.value(values).try_into().ok()?);
                for (tile, plane) in tiles.into_iter().zip(fast::triples(&chunks, size, count)?) {
                    planes.masks[tile] = Some(plane);
                }
            }
            _ => return None,
        }
        Some(planes)
    }

    fn named(&self, number: i64) -> Option<usize> {
        Some(self.spelling.number(number)).filter(|&tile| Some(tile) != self.problem.other)
    }

    /// The two characters that are likely to make up most of a grid, with their tiles. A wall
    /// counts as common, since a maze may begin with open ground.
    fn commonest(&self, sample: &str) -> Option<[(u8, usize); 2]> {
        let mut counts = [0_usize; 256];
        sample.bytes().take(HEAD).for_each(|byte| counts[usize::from(byte)] += 1);
        let tile = |byte: u8| Some((byte, self.spelling.character(byte.into())?));
        let mut known = Vec::from_iter((b'!'..=b'~').filter_map(tile));
        known.sort_by_key(|&(byte, tile)| {
            let tile = &self.problem.tiles[tile];
            let is_usual = tile.is_plain || tile.terrain == Terrain::Wall;
            counts[usize::from(byte)] + if is_usual { HEAD / 64 } else { 0 }
        });
        known.last_chunk().copied()
    }

    /// Sorts a table's cells by tile.
    fn sort(&self, table: Table, planes: &mut Planes) -> Option<()> {
        let (Table { minus_ones, positives, values }, other) = (table, self.problem.other?);
        let has_positives = positives.ones().next().is_some();
        for (tile, named) in self.problem.tiles.iter().enumerate() {
            planes.masks[tile] = match named.number().map(u32::try_from) {
                Some(Ok(0)) => {
                    let mut zeros = positives.clone();
                    zeros.union(&minus_ones);
                    zeros.invert();
                    Some(zeros)
                }
                Some(Ok(number)) if has_positives => {
                    Some(Mask::from_slice(&values, |&value| value == number).ok()?)
                }
                _ => None,
            };
        }
        match self.named(-1) {
            Some(tile) => planes.masks[tile] = Some(minus_ones),
            None => minus_ones.ones().next().is_none().then_some(())?,
        }
        planes.numbers = Some(values);
        planes.fill(other).ok()
    }

    /// Lays the block over `planes`.
    pub fn careful(
        &self,
        block: &Block,
        mut planes: Planes,
        values: &[i64],
        words: &mut Words,
    ) -> Result<Planes> {
        let (size, body) = (planes.size, words.clone());
        let uneven = |per_line, lines| move |error| blame_uneven_line(error, body, per_line, lines);
        match block {
            Block::Line(_) => {}
            Block::Grid => self.grid(&mut planes, words)?,
            Block::Numbers(_) => (0..size.cells())
                .try_for_each(|index| {
                    let what = || format!("cell {}", size.cell(index).row_column());
                    let (tile, number) = self.value(words, values, what)?;
                    self.put(&mut planes, index, tile, number)
                })
                .map_err(uneven(size.width as usize, size.height as usize))?,
            Block::Cells(list) => {
                let count = list.count.value(values);
                let read = self.list(list, count, &mut planes, values, words);
                read.map_err(uneven(2 + usize::from(list.value.is_some()), count as usize))?;
            }
        }
        Ok(planes)
    }

    fn grid(&self, planes: &mut Planes, words: &mut Words) -> Result<()> {
        let (size, mut outcome) = (planes.size, Ok(()));
        let mut put = |index, character| {
            let tile =
                self.spelling.character(character).ok_or_else(|| self.spelling.characters())?;
            if let Err(error) = planes.put(index, tile) {
                outcome = Err(error);
            }
            Ok::<_, String>(())
        };
        match self.spelling.character(' ') {
            Some(_) => read_spaced_rows(words, size, &mut put)?,
            None => read_rows(words, size, &mut put)?,
        }
        outcome
    }

    fn list(
        &self,
        list: &List,
        count: i64,
        planes: &mut Planes,
        values: &[i64],
        words: &mut Words,
    ) -> Result<()> {
        let (size, origin) = (planes.size, self.problem.origin);
        if count < 0 {
            return Err(words
                .error(words.offset, format!("found {count} cells to list, expected 0 or more")));
        }
        let mut is_listed = Mask::new(size.cells())?;
        for nth in 1..=count {
            let start = words.clone();
            let what = |part: &str| format!("the {part} of listed cell {nth} of {count}");
            let mut next = |side: u32, part| {
                let last = origin.saturating_add(i64::from(side) - 1);
                words.number(origin..=last, || what(part)).map(|at| (at - origin) as usize)
            };
            let index =
                next(size.height, "row")? * size.width as usize + next(size.width, "column")?;
            let (tile, number) = match self.problem.listed.filter(|_| list.value.is_none()) {
                Some(tile) => (tile, 0),
                None => self.value(words, values, || what("value"))?,
            };
            let is_other = Some(tile) == self.problem.other;
            if is_listed.get(index)
                && (planes.tile(index) != Some(tile) || is_other && planes.number(index) != number)
            {
                let message = "found this cell listed again, expected the value that it had before";
                return Err(start.error(start.peek().offset, message));
            }
            is_listed.set(index, true);
            planes.clear(index);
            self.put(planes, index, tile, number)?;
        }
        Ok(())
    }

    /// A cell's tile and number.
    fn value(
        &self,
        words: &mut Words,
        values: &[i64],
        what: impl Fn() -> String,
    ) -> Result<(usize, i64)> {
        let start = words.clone();
        let number = words.number(ANY, what)?;
        let tile = self.spelling.number(number);
        // Outside its var's range a number may still mean something, but a cost cannot be negative.
        let is_in_range = |var: usize| self.problem.vars[var].extent.contains(&number);
        if number < 0
            && Some(tile) == self.problem.other
            && !self.problem.blocks.iter().filter_map(Block::value).any(is_in_range)
            && self.problem.definition(tile, values, number).is_err()
        {
            return Err(
                start.unexpected(start.peek(), "a number that names a tile, or is 0 or more")
            );
        }
        Ok((tile, number))
    }

    fn put(&self, planes: &mut Planes, index: usize, tile: usize, number: i64) -> Result<()> {
        if Some(tile) == self.problem.other {
            planes.put_number(index, number)?;
        }
        planes.put(index, tile)
    }
}
