//! The sides of cells that no step may cross: closed sides, and slopes that are too steep.

use runepath::{Breach, Cell, Map, Side, Terrain, Tile};

use crate::grid::Window;

/// A side that `cell` cannot be left through.
#[derive(Clone, Copy)]
pub(crate) struct Barrier {
    pub cell: Cell,
    pub side: Side,
    pub kind: BarrierKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BarrierKind {
    pub is_cliff: bool,
    /// Whether the cell can still be entered through that side.
    pub is_one_way: bool,
}

pub(crate) fn barriers(map: &Map, window: Window) -> Vec<Barrier> {
    let slope = map.rules().slope;
    let has_cliffs = map.has_heights() && slope.max_up.min(slope.max_down).is_finite();
    if !window.has_signs() || !(has_cliffs || map.has_closed_sides()) {
        return Vec::new();
    }
    let open = |cell| Some((cell, map.tile(cell).filter(|tile| tile.terrain != Terrain::Wall)?));
    let is_closed = |from: &Tile, side: Side, to: &Tile| {
        from.no_exit.contains(side) || to.no_entry.contains(side.opposite())
    };
    let is_steep = |from: Cell, to: Cell| {
        let refusal = has_cliffs.then(|| map.replay(from, [to]).err()).flatten();
        matches!(refusal, Some(runepath::Error::IllegalMove { reason: Breach::Steep, .. }))
    };
    let mut barriers = Vec::new();
    for (cell, here) in window.cells().filter_map(open) {
        for side in map.rules().moves.sides().iter() {
            let Some((next, there)) = map.neighbor(cell, side).and_then(open) else { continue };
            let is_cliff = !is_closed(&here, side, &there);
            if !is_cliff || (here.height != there.height && is_steep(cell, next)) {
                let is_one_way =
                    !is_closed(&there, side.opposite(), &here) && !is_steep(next, cell);
                barriers.push(Barrier { cell, side, kind: BarrierKind { is_cliff, is_one_way } });
            }
        }
    }
    barriers
}
