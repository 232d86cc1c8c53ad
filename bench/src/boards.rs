//! Random maps that are the same on every run, whatever their size.

use runepath::{Cell, Map, Result, Rules, Tile};

/// A number below `bound` that depends only on the cell and the salt.
pub fn noise(cell: Cell, salt: u64, bound: u32) -> u32 {
    // The finaliser of SplitMix64.
    let mut bits = (u64::from(cell.y) << 32 | u64::from(cell.x))
        .wrapping_add((salt + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    ((bits ^ bits >> 31) % u64::from(bound)) as u32
}

/// Ground that costs 1 to 9.
pub fn weighted(cell: Cell) -> Tile {
    Tile::GROUND.with_cost(1 + noise(cell, 0, 9))
}

/// Lone pillars on a fifth of the cells, which cut nothing off.
pub fn pillared(cell: Cell) -> Tile {
    let is_pillar = cell.x % 2 == 1 && cell.y % 2 == 1 && noise(cell, 1, 5) > 0;
    if is_pillar { Tile::WALL } else { Tile::GROUND }
}

pub fn square(side: u32, rules: Rules, tile_at: impl FnMut(Cell) -> Tile) -> Result<Map> {
    Map::from_fn(side, side, rules, tile_at)
}
