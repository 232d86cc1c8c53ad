//! The route and the cells as compressed streams of integers, which `page/src/data.ts` unpacks.
//!
//! Integers are LEB128, and signed ones are zigzagged first. A cost is its 64 bits. A text is its
//! place in the stream's list of phrases.

use std::collections::HashMap;
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use runepath::{Cell, Terrain};

use super::tips::{Kind, Tips};
use crate::bill::Bill;
use crate::grid::{Grid, offset};
use crate::numbers::bits;

/// Cells are packed in chunks that each start afresh, so the page reads only the one it needs.
pub(super) const CHUNK: usize = 4096;
/// Later moves of a route go without the bill's words.
const MOST_WORDED: usize = 5000;
/// Beside a sample, this many of the starts, goals and cells of the route are kept whole.
const MOST_KEPT: usize = 10_000;

/// The flags that open a cell's record. Each from `KIND` on announces what follows, in this order.
const WALL: u8 = 1;
/// What the cell is, where that differs from the last one given.
const KIND: u8 = 2;
const COST: u8 = 4;
const TOLL: u8 = 8;
/// The bits of a float.
const HEIGHT: u8 = 16;
/// Its cheapest cost, less the last one given.
const CHEAPEST: u8 = 32;
/// What the query says of it, and how the cheapest route gets there or goes on.
const WAY: u8 = 64;

pub(super) struct Packed {
    pub base64: String,
    pub phrases: Vec<String>,
}

impl Packed {
    /// About the bytes that it adds to the page.
    pub fn len(&self) -> usize {
        self.base64.len() + self.phrases.iter().map(String::len).sum::<usize>()
    }
}

struct Stream {
    pending: Vec<u8>,
    packed: ZlibEncoder<Vec<u8>>,
    phrases: HashMap<String, u64>,
    phrase_bytes: usize,
}

impl Stream {
    fn new() -> Self {
        let packed = ZlibEncoder::new(Vec::new(), Compression::new(2));
        Self { pending: Vec::new(), packed, phrases: HashMap::new(), phrase_bytes: 0 }
    }

    fn unsigned(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.pending.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.pending.push(value as u8);
    }

    fn signed(&mut self, value: i64) {
        self.unsigned(zigzag(value));
    }

    /// The place of `text` among the phrases, which gain it if it is new.
    fn phrase(&mut self, text: String) -> u64 {
        let next = self.phrases.len() as u64;
        *self.phrases.entry(text).or_insert_with_key(|text| {
            self.phrase_bytes += text.len();
            next
        })
    }

    /// Compresses what is pending, and returns the place where the next integer will stand.
    fn cut(&mut self) -> u64 {
        self.packed.write_all(&self.pending).expect("memory takes any write");
        self.pending.clear();
        self.packed.total_in()
    }

    /// About the bytes that all before the last cut will add to the page.
    fn len(&self) -> usize {
        self.packed.get_ref().len() / 3 * 4 + self.phrase_bytes
    }

    fn finish(mut self) -> Packed {
        self.cut();
        let mut phrases = Vec::from_iter(self.phrases);
        phrases.sort_unstable_by_key(|&(_, place)| place);
        Packed {
            base64: BASE64_STANDARD.encode(self.packed.finish().expect("memory takes any write")),
            phrases: phrases.into_iter().map(|(text, _)| text).collect(),
        }
    }
}

/// For each move: twice the place of its words from 1, or 0, plus 1 if no line joins its ends; how
/// far it goes in x and in y; and its cost.
pub(super) fn route(bill: &Bill, is_whole: bool) -> Packed {
    let mut stream = Stream::new();
    for (index, (from, step)) in bill.moves().enumerate() {
        let words = if index < MOST_WORDED { stream.phrase(bill.charges(index)) + 1 } else { 0 };
        stream.unsigned(2 * words + u64::from(bill.is_break(index)));
        let (x, y) = offset(from, step.to);
        [x, y].into_iter().for_each(|distance| stream.signed(distance.into()));
        stream.unsigned(bits(step.cost, is_whole));
    }
    stream.finish()
}

/// The x, y and record of each kept cell, then a record for the first cell of each block of `grid`.
pub(super) struct Cells {
    pub grid: Grid,
    pub packed: Packed,
    pub kept: usize,
    /// Where each chunk of blocks starts in the unpacked stream.
    pub chunks: Vec<u64>,
}

/// Packs every cell if about `budget` bytes hold them, and otherwise an even sample that fits.
pub(super) fn cells(tips: &Tips, budget: usize) -> Cells {
    let mut stride = 1;
    loop {
        match sample(tips, Grid::new(tips.scene.window, stride, stride), budget) {
            Ok(cells) => return cells,
            Err(share) => stride = (f64::from(stride) / share.sqrt()).floor() as u32 + 1,
        }
    }
}

/// Fails with the share of the cells that the budget held.
fn sample(tips: &Tips, grid: Grid, budget: usize) -> Result<Cells, f64> {
    /// However well they compress, a browser has to hold the records unpacked.
    const MOST_UNPACKED: u64 = 64 << 20;

    let mut records = Records {
        tips,
        has_ways: tips.has_ways(),
        stream: Stream::new(),
        kinds: HashMap::new(),
        last: Last::default(),
    };
    let kept: Vec<_> =
        tips.landmarks().take(if grid.is_scaled() { MOST_KEPT } else { 0 }).collect();
    for &cell in &kept {
        [cell.x, cell.y].into_iter().for_each(|at| records.stream.unsigned(at.into()));
        records.add(cell);
    }
    let mut chunks = Vec::new();
    for (index, block) in grid.blocks().enumerate() {
        if index % CHUNK == 0 {
            let place = records.stream.cut();
            if index > 0 && (records.stream.len() > budget || place > MOST_UNPACKED) {
                return Err(index as f64 / f64::from(grid.columns() * grid.rows()));
            }
            chunks.push(place);
            records.last = Last::default();
        }
        records.add(block.first());
    }
    Ok(Cells { grid, packed: records.stream.finish(), kept: kept.len(), chunks })
}

struct Records<'a> {
    tips: &'a Tips<'a>,
    has_ways: bool,
    stream: Stream,
    /// The phrase of each kind of cell so far.
    kinds: HashMap<Kind, u64>,
    last: Last,
}

/// What was last given in a chunk.
#[derive(Default)]
struct Last {
    kind: Option<Kind>,
    cheapest: u64,
}

impl Records<'_> {
    fn add(&mut self, cell: Cell) {
        let Self { tips, has_ways, stream, kinds, last } = self;
        let tile = tips.scene.tile(cell);
        if tile.terrain == Terrain::Wall {
            return stream.unsigned(WALL.into());
        }
        let bits = |cost| bits(cost, tips.is_whole);
        let kind = Kind::of(&tile);
        let kind = (last.kind.replace(kind) != Some(kind))
            .then(|| *kinds.entry(kind).or_insert_with(|| stream.phrase(tips.kind(&tile))));
        let cheapest = tips.cheapest(cell).map(bits).map(|cheapest| {
            let rise = cheapest.wrapping_sub(std::mem::replace(&mut last.cheapest, cheapest));
            zigzag(rise.cast_signed())
        });
        let fields = [
            (KIND, kind),
            (COST, tips.own_cost(&tile).map(bits)),
            (TOLL, tile.portal.map(|portal| bits(portal.toll))),
            (HEIGHT, tips.scene.map.has_heights().then_some(tile.height.to_bits())),
            (CHEAPEST, cheapest),
            (WAY, has_ways.then(|| tips.way(cell)).flatten().map(|way| stream.phrase(way))),
        ];
        let flags = fields.iter().map(|&(flag, value)| u64::from(flag * u8::from(value.is_some())));
        stream.unsigned(flags.sum());
        fields.iter().filter_map(|field| field.1).for_each(|value| stream.unsigned(value));
    }
}

fn zigzag(value: i64) -> u64 {
    (value << 1 ^ value >> 63).cast_unsigned()
}
