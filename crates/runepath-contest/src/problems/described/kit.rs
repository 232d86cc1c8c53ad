//! The pieces that a described problem's boards are made of.

use std::ops::RangeInclusive;
use std::sync::Arc;

use runepath::Terrain;
use runepath_formats::problem_file::{Block, List, ProblemFile, Tile, unnamed};

/// The longest side that is drawn, whatever the file allows.
const LONGEST_SIDE: i64 = 4096;

/// One cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Square {
    pub tile: u16,
    /// The block that gives it, or none for the fill.
    pub block: Option<u16>,
    /// Listed cells come by rank, then by position: some solutions depend on the order.
    pub rank: u16,
    /// What a block of numbers writes.
    pub number: i64,
}

pub(super) struct Kit {
    pub problem: Arc<ProblemFile>,
    /// The rows, and the columns, that a board may have.
    pub sides: [RangeInclusive<usize>; 2],
    /// Each tile in each block that can give it, the plainest first.
    pub kinds: Vec<Square>,
    /// The plainest cell that needs no line of its own.
    pub empty: Square,
    /// The plainest cell that can be stood on.
    pub ground: Square,
    /// What a maze's walls are made of, if anything will do.
    pub closed: Option<Square>,
}

impl Kit {
    pub fn new(problem: Arc<ProblemFile>) -> Self {
        let square = |tile: usize, block: Option<usize>| {
            let value = block.and_then(|block| problem.blocks[block].value());
            let plainest =
                value.and_then(|var| plainest(&problem.vars[var].extent, &problem.tiles));
            let number = problem.tiles[tile].number().or(plainest).unwrap_or(0);
            Square { tile: tile as u16, block: block.map(|block| block as u16), rank: 0, number }
        };
        let mut kinds = Vec::from_iter(problem.fill.map(|tile| square(tile, None)));
        for (at, block) in problem.blocks.iter().enumerate() {
            let tiles = (0..problem.tiles.len()).filter(|&tile| problem.can_write(block, tile));
            kinds.extend(tiles.map(|tile| square(tile, Some(at))));
        }
        let tile = |kind: &Square| &problem.tiles[usize::from(kind.tile)];
        let is_scarce = |kind: &Square| {
            tile(kind).is_start
                || tile(kind).is_goal
                || tile(kind).count.is_some_and(|count| *count.extent(&problem.vars).end() < 9)
        };
        kinds.sort_by_key(|kind| {
            (
                is_scarce(kind),
                tile(kind).terrain != Terrain::Ground,
                !tile(kind).is_plain,
                problem.other != Some(kind.tile.into()),
            )
        });

        let is_listed = |kind: &&Square| {
            kind.block.is_some_and(|block| !problem.blocks[usize::from(block)].is_whole_board())
        };
        let of = |terrain| kinds.iter().copied().find(|kind| tile(kind).terrain == terrain);
        let side = |axis: usize| {
            let (least, most) = problem.size[axis].extent(&problem.vars).into_inner();
            // The board must reach the start and the goal.
            let ends = [problem.start, problem.goal].into_iter().flatten();
            let reach = ends
                .map(|end| end[axis].extent(&problem.vars).start().saturating_sub(problem.origin));
            let least = least.max(reach.fold(0, i64::max).saturating_add(1).min(most));
            least as usize..=most.min(LONGEST_SIDE).max(least) as usize
        };
        Self {
            sides: [0, 1].map(side),
            empty: *kinds
                .iter()
                .find(|kind| !is_listed(kind))
                .expect("a block or the fill gives each cell"),
            ground: of(Terrain::Ground).unwrap_or(kinds[0]),
            closed: of(Terrain::Wall).or(of(Terrain::Blank)),
            kinds,
            problem,
        }
    }

    pub fn tile(&self, square: Square) -> &Tile {
        &self.problem.tiles[usize::from(square.tile)]
    }

    /// The list that a cell is on.
    pub fn list(&self, square: Square) -> Option<&List> {
        match &self.problem.blocks[usize::from(square.block?)] {
            Block::Cells(list) => Some(list),
            _ => None,
        }
    }

    /// Each list, as the `block` of its cells names it.
    pub fn lists(&self) -> impl Iterator<Item = (Option<u16>, &List)> {
        self.problem.blocks.iter().zip(0..).filter_map(|(block, at)| match block {
            Block::Cells(list) => Some((Some(at), list)),
            _ => None,
        })
    }

    /// The var that bounds a cell's number.
    pub fn value_var(&self, square: Square) -> Option<usize> {
        self.problem.blocks[usize::from(square.block?)].value()
    }

    /// Whether a cell's number is its own, and not its tile's name.
    pub fn is_other(&self, square: Square) -> bool {
        self.problem.other == Some(square.tile.into())
    }

    pub fn is_size(&self, var: usize) -> bool {
        self.problem.size.iter().any(|side| side.var == Some(var))
    }

    pub fn is_length(&self, var: usize) -> bool {
        self.lists().any(|(_, list)| list.count.var == Some(var))
    }
}

/// The number of a range that is nearest to 0 and names no tile.
pub(super) fn plainest(range: &RangeInclusive<i64>, tiles: &[Tile]) -> Option<i64> {
    nearest_unnamed(0, range, tiles)
}

/// A number of a range that names no tile: `wanted`, or else one near it.
pub(super) fn nearest_unnamed(
    wanted: i64,
    range: &RangeInclusive<i64>,
    tiles: &[Tile],
) -> Option<i64> {
    let wanted = wanted.min(*range.end()).max(*range.start());
    unnamed((wanted..=*range.end()).chain((*range.start()..wanted).rev()), tiles)
}
