//! The labels of states, paged in as they are touched.
//!
//! A page holds the labels of a short run of cells under one memory. So a search pays for the
//! states that it comes near, however many the rules could make.

use rustc_hash::FxHashMap;

use crate::grid::{Buffer, Grow, Key, UNREACHED, collect, copy_entries, reserve_entry};
use crate::model::{Memory, State};
use crate::types::{Error, MAX_STATES, Result};

/// The cells of a page.
const PAGE: usize = 32;

/// Memories below this find their directory without hashing.
const SMALL: usize = 1 << 10;

#[derive(Clone, Copy, Default)]
struct Page {
    memory: Memory,
    /// Its first cell, divided by [`PAGE`].
    block: u32,
    /// The page of the same cells that was made before it, or 0.
    earlier: u32,
}

/// The labels themselves, which can outlive their search. Page 0 is never written.
#[derive(Clone, Default)]
pub(crate) struct Pages {
    /// Inverted, so that zero reads as unreached.
    labels: Buffer<u64>,
    pages: Vec<Page>,
    /// By block, its latest page.
    latest: FxHashMap<u32, u32>,
}

impl Pages {
    /// How many indexes there are.
    pub fn len(&self) -> usize {
        self.pages.len() * PAGE
    }

    /// Every labelled state on a cell, with its key and index.
    #[inline]
    pub fn on(&self, cell: u32) -> impl Iterator<Item = (State, Key, u32)> {
        let latest = self.latest.get(&(cell / PAGE as u32)).copied();
        let pages = std::iter::successors(latest, |&page| {
            Some(self.pages[page as usize].earlier).filter(|&page| page != 0)
        });
        pages.filter_map(move |page| self.labelled(page * PAGE as u32 + cell % PAGE as u32))
    }

    /// The first cell of each page, and its labels as they are stored.
    pub fn runs(&self) -> impl Iterator<Item = (usize, &[u64; PAGE])> {
        let firsts = self.pages.iter().map(|page| page.block as usize * PAGE);
        firsts.zip(self.labels.as_chunks().0).skip(1)
    }

    /// The memory of each page.
    pub fn memories(&self) -> impl Iterator<Item = Memory> {
        self.pages.iter().map(|page| page.memory)
    }

    /// Every labelled state, likewise.
    pub fn iter(&self) -> impl Iterator<Item = (State, Key, u32)> {
        (0..self.len() as u32).filter_map(|index| self.labelled(index))
    }

    #[inline(always)]
    fn labelled(&self, index: u32) -> Option<(State, Key, u32)> {
        let (page, key) = (self.pages[index as usize / PAGE], !self.labels[index as usize]);
        let cell = page.block * PAGE as u32 + index % PAGE as u32;
        (key != UNREACHED).then_some((State { cell, memory: page.memory }, key, index))
    }
}

/// The pages of a running search, with a directory of them for each memory.
#[derive(Default)]
pub(crate) struct StateLabels {
    pub pages: Pages,
    blocks: usize,
    /// By block, its page or 0. The first `in_use` are; the others are clear.
    directories: Vec<Buffer<u32>>,
    in_use: usize,
    /// By memory, one more than the position of its directory.
    small: Vec<u32>,
    large: FxHashMap<Memory, u32>,
}

impl StateLabels {
    /// Makes all the states of a map of so many cells unreached.
    pub fn reset(&mut self, cells: usize) -> Result<()> {
        self.unlist();
        let used = self.pages.len();
        self.pages.labels[..used].fill(0);
        self.pages.pages.clear();
        if self.pages.latest.capacity() > 4 * self.pages.latest.len() + 256 {
            self.pages.latest = FxHashMap::default();
        }
        self.pages.latest.clear();
        if self.blocks < cells.div_ceil(PAGE) {
            (self.blocks, self.directories) = (cells.div_ceil(PAGE), Vec::new());
        }
        self.small.resize(SMALL, 0);
        self.append(Page::default()).map(drop)
    }

    /// Clears the directories.
    fn unlist(&mut self) {
        if self.in_use > 0 {
            for page in &self.pages.pages[1..] {
                let directory = self.directory_of(page.memory) as usize - 1;
                self.directories[directory][page.block as usize] = 0;
            }
            self.small.fill(0);
            (self.large, self.in_use) = (FxHashMap::default(), 0);
        }
    }

    pub fn bytes(&self) -> usize {
        let by_page =
            self.pages.pages.capacity() * size_of::<Page>() + self.pages.latest.capacity() * 10;
        size_of_val(&self.pages.labels[..]) + by_page + self.directories.len() * self.blocks * 4
    }

    /// Takes the labels away. A few are copied, so that their memory can serve the next query.
    pub fn snapshot(&mut self) -> Result<Pages> {
        let Pages { labels, pages, latest } = &self.pages;
        if self.pages.len() > 1 << 16 {
            self.unlist();
            return Ok(std::mem::take(&mut self.pages));
        }
        let labels = collect(labels[..self.pages.len()].iter().copied())?.into();
        Ok(Pages { labels, pages: collect(pages.iter().copied())?, latest: copy_entries(latest)? })
    }

    #[inline(always)]
    pub fn key(&self, index: u32) -> Key {
        !self.pages.labels[index as usize]
    }

    #[inline(always)]
    pub fn memory(&self, index: u32) -> Memory {
        self.pages.pages[index as usize / PAGE].memory
    }

    /// Sets a state's label if that lowers it. Returns its index, and what the label was.
    #[inline(always)]
    pub fn lower(&mut self, state: State, key: Key) -> Result<(u32, Key)> {
        let directory =
            self.directories.get((self.directory_of(state.memory) as usize).wrapping_sub(1));
        let page = match directory.map_or(0, |pages| pages[state.cell as usize / PAGE]) {
            0 => self.page_in(state)?,
            page => page,
        };
        let index = page * PAGE as u32 + state.cell % PAGE as u32;
        let label = &mut self.pages.labels[index as usize];
        let old = std::mem::replace(label, (*label).max(!key));
        Ok((index, !old))
    }

    #[inline(always)]
    fn directory_of(&self, memory: Memory) -> u32 {
        match usize::try_from(memory).ok().and_then(|memory| self.small.get(memory)) {
            Some(&directory) => directory,
            None => self.large.get(&memory).copied().unwrap_or(0),
        }
    }

    #[inline(never)]
    fn page_in(&mut self, State { cell, memory }: State) -> Result<u32> {
        if self.directory_of(memory) == 0 {
            if self.directories.len() == self.in_use {
                self.directories.try_push(Buffer::allocate(self.blocks, true)?)?;
            }
            let listed = match memory < SMALL as Memory {
                true => &mut self.small[memory as usize],
                false => reserve_entry(&mut self.large)?.entry(memory).or_default(),
            };
            self.in_use += 1;
            *listed = self.in_use as u32;
        }
        let block = cell / PAGE as u32;
        reserve_entry(&mut self.pages.latest)?;
        let page = self.append(Page { memory, block, earlier: 0 })?;
        self.pages.pages[page as usize].earlier =
            self.pages.latest.insert(block, page).unwrap_or(0);
        let directory = self.directory_of(memory) as usize - 1;
        self.directories[directory][block as usize] = page;
        Ok(page)
    }

    fn append(&mut self, page: Page) -> Result<u32> {
        let (used, labels) = (self.pages.len(), &mut self.pages.labels);
        if used == labels.len() {
            if used >= MAX_STATES {
                return Err(Error::TooManyStates);
            }
            // Memory that is never touched costs nothing, so small buffers grow in long strides.
            let mut larger =
                Buffer::zeroed((used * if used < 1 << 22 { 8 } else { 2 }).max(1 << 10))?;
            larger[..used].copy_from_slice(labels);
            *labels = larger;
        }
        self.pages.pages.try_push(page)?;
        Ok((used / PAGE) as u32)
    }
}
