//! The route and the cells as compressed streams of integers, which `page/data.js` unpacks.
//!
//! Integers are LEB128, and signed ones are zigzagged first. A cost is its 64 bits.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use runepath::{Cell, Field, Terrain};

use crate::grid::Grid;
use crate::numbers::bits;
use crate::scene::{Scene, is_jump, offset};

/// Cells are packed in chunks that each start afresh, so the page reads only the one it needs.
pub(super) const CHUNK: usize = 4096;

/// The flags that open a cell's record. Each from `COST` on announces what follows, in this order.
const WALL: u8 = 1;
const BLANK: u8 = 2;
/// Its own cost, where that differs from the last one given.
const COST: u8 = 4;
/// The index of its colour.
const COLOR: u8 = 8;
/// The index of its network, and its toll.
const PORTAL: u8 = 16;
/// Its cheapest cost, less the last one given.
const CHEAPEST: u8 = 32;

struct Stream {
    pending: Vec<u8>,
    packed: ZlibEncoder<Vec<u8>>,
}

impl Stream {
    fn new() -> Self {
        Self { pending: Vec::new(), packed: ZlibEncoder::new(Vec::new(), Compression::new(2)) }
    }

    fn unsigned(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.pending.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.pending.push(value as u8);
    }

    fn signed(&mut self, value: i64) {
        self.unsigned((value << 1 ^ value >> 63).cast_unsigned());
    }

    /// Compresses what is pending, and returns the place where the next integer will stand.
    fn cut(&mut self) -> u64 {
        self.packed.write_all(&self.pending).expect("memory takes any write");
        self.pending.clear();
        self.packed.total_in()
    }

    fn finish(mut self) -> Vec<u8> {
        self.cut();
        self.packed.finish().expect("memory takes any write")
    }
}

/// For each move, its direction (0 to 8 by rows, with 4 for a jump, whose x and y follow) and its cost.
pub(super) fn route(scene: &Scene) -> Vec<u8> {
    let mut stream = Stream::new();
    for (from, step) in scene.moves() {
        if is_jump(step) {
            [4, step.to.x, step.to.y].into_iter().for_each(|value| stream.unsigned(value.into()));
        } else {
            let (x, y) = offset(from, step.to);
            stream.unsigned((3 * (y + 1) + x + 1) as u64);
        }
        stream.unsigned(bits(step.cost, scene.map.is_whole()));
    }
    stream.finish()
}

/// A record for the first cell of each block of `grid`.
pub(super) struct Cells {
    pub grid: Grid,
    pub packed: Vec<u8>,
    /// Where each chunk starts in the unpacked stream.
    pub chunks: Vec<u64>,
}

/// Packs every cell if about `budget` bytes hold them, and otherwise an even sample that fits.
pub(super) fn cells(scene: &Scene, costs: Option<&Field>, budget: usize) -> Cells {
    let mut stride = 1;
    loop {
        let grid = Grid::new(scene.window, stride, stride);
        match sample(scene, costs, grid, budget) {
            Ok(cells) => return cells,
            Err(share) => stride = (f64::from(stride) / share.sqrt()).floor() as u32 + 1,
        }
    }
}

/// Fails with the share of the cells that the budget held.
fn sample(scene: &Scene, costs: Option<&Field>, grid: Grid, budget: usize) -> Result<Cells, f64> {
    /// However well they compress, a browser has to hold the records unpacked.
    const MOST_UNPACKED: u64 = 64 << 20;

    let (mut stream, mut chunks, mut last) = (Stream::new(), Vec::new(), Last::default());
    for (index, block) in grid.blocks().enumerate() {
        if index % CHUNK == 0 {
            let place = stream.cut();
            if stream.packed.get_ref().len() > budget || place > MOST_UNPACKED {
                return Err(index as f64 / f64::from(grid.columns() * grid.rows()));
            }
            chunks.push(place);
            last = Last::default();
        }
        record(&mut stream, scene, costs, block.first(), &mut last);
    }
    Ok(Cells { grid, packed: stream.finish(), chunks })
}

/// The costs last given in a chunk.
#[derive(Default)]
struct Last {
    cost: u64,
    cheapest: u64,
}

fn record(stream: &mut Stream, scene: &Scene, costs: Option<&Field>, cell: Cell, last: &mut Last) {
    let tile = scene.tile(cell);
    if tile.terrain == Terrain::Wall {
        return stream.unsigned(WALL.into());
    }
    let bits = |cost| bits(cost, scene.map.is_whole());
    let cost = bits(tile.cost.unwrap_or_default());
    let flags = stream.pending.len();
    stream.pending.push(if tile.terrain == Terrain::Blank { BLANK } else { 0 });
    if cost != std::mem::replace(&mut last.cost, cost) {
        stream.pending[flags] |= COST;
        stream.unsigned(cost);
    }
    if let Some(color) = tile.color {
        stream.pending[flags] |= COLOR;
        stream.unsigned(color.index() as u64);
    }
    if let Some(portal) = tile.portal {
        stream.pending[flags] |= PORTAL;
        stream.unsigned(portal.network.index() as u64);
        stream.unsigned(bits(portal.toll));
    }
    if let Some(cheapest) = costs.and_then(|field| field.get(cell)).map(bits) {
        stream.pending[flags] |= CHEAPEST;
        stream.signed(
            cheapest.wrapping_sub(std::mem::replace(&mut last.cheapest, cheapest)).cast_signed(),
        );
    }
}
