//! Changing as few cells of a drawn board as it takes to meet the counts and the lists' lengths.

use std::ops::RangeInclusive;

use super::kit::Square;
use super::sketch::Instance;
use crate::input::board::{Spot, spots};
use crate::input::rng::Rng;

/// `wanted` is the range of each tile's count.
pub(super) fn settle(instance: &mut Instance, wanted: Vec<RangeInclusive<usize>>, rng: &mut Rng) {
    let kit = instance.kit.clone();
    let (size, counts) = (instance.board.size(), instance.counts());
    let order = (0..instance.board.area() as u32).collect();
    let mut settler = Settler { instance, counts, wanted, order, rng: Rng::new(rng.bits(), 0) };

    for spot in spots(size) {
        if !settler.fits(settler.instance.board[spot], spot) {
            settler.replace(spot, &kit.kinds);
        }
    }
    for tile in 0..settler.counts.len() {
        let is_it = |square: Square| usize::from(square.tile) == tile;
        let (its, others): (Vec<_>, Vec<_>) = kit.kinds.iter().partition(|&&kind| is_it(kind));
        let (count, (least, most)) =
            (settler.counts[tile], settler.wanted[tile].clone().into_inner());
        settler.change(count.saturating_sub(most), is_it, || others.clone());
        settler.change(least.saturating_sub(count), |square| !is_it(square), || its.clone());
    }
    for (block, list) in kit.lists() {
        let length = settler.instance.length(block);
        let wanted = list.count.value(&settler.instance.values).max(0) as usize;
        let mut its = Vec::from_iter(kit.kinds.iter().copied().filter(|kind| kind.block == block));
        let unlisted =
            Vec::from_iter(kit.kinds.iter().copied().filter(|&kind| kit.list(kind).is_none()));
        settler.change(
            length.saturating_sub(wanted),
            |square| square.block == block,
            || unlisted.clone(),
        );
        let in_any_order = || {
            rng.shuffle(&mut its);
            its.clone()
        };
        settler.change(
            wanted.saturating_sub(length),
            |square| kit.list(square).is_none(),
            in_any_order,
        );
    }
}

struct Settler<'a> {
    instance: &'a mut Instance,
    counts: Vec<usize>,
    wanted: Vec<RangeInclusive<usize>>,
    /// The index of every cell, shuffled as far as it has been needed.
    order: Vec<u32>,
    rng: Rng,
}

impl Settler<'_> {
    /// Replaces so many of the cells that `from` picks, as far as their tiles can spare them.
    fn change(
        &mut self,
        mut how_many: usize,
        from: impl Fn(Square) -> bool,
        mut to: impl FnMut() -> Vec<Square>,
    ) {
        let (area, cols) = (self.order.len(), self.instance.board.cols);
        let closed = self.instance.kit.closed.map(|closed| closed.tile);
        // Walls go last, so that a maze stays one.
        for (takes_walls, at) in
            [false, true].into_iter().flat_map(|walls| (0..area).map(move |at| (walls, at)))
        {
            if how_many == 0 {
                return;
            }
            self.order.swap(at, at + self.rng.below(area - at));
            let spot = (self.order[at] as usize / cols, self.order[at] as usize % cols);
            let square = self.instance.board[spot];
            let is_spare = self.counts[usize::from(square.tile)]
                > *self.wanted[usize::from(square.tile)].start();
            let is_due = from(square) && (takes_walls || Some(square.tile) != closed);
            if is_due && is_spare && self.replace(spot, &to()) {
                how_many -= 1;
            }
        }
    }

    /// Puts the first of `kinds` that may go on a spot there, and says whether any may.
    fn replace(&mut self, spot: Spot, kinds: &[Square]) -> bool {
        let has_room = |kind: &Square| {
            self.counts[usize::from(kind.tile)] < *self.wanted[usize::from(kind.tile)].end()
        };
        let Some(&kind) = kinds.iter().find(|kind| has_room(kind) && self.fits(**kind, spot))
        else {
            return false;
        };
        let old = std::mem::replace(&mut self.instance.board[spot], kind);
        self.counts[usize::from(old.tile)] -= 1;
        self.counts[usize::from(kind.tile)] += 1;
        true
    }

    /// Whether the vars' ranges, the start and the goal allow a kind of cell on a spot.
    fn fits(&self, kind: Square, spot: Spot) -> bool {
        let Instance { kit, values, .. } = &*self.instance;
        let allows = |var: Option<usize>, number: i64| {
            var.is_none_or(|var| kit.problem.vars[var].bounds.range(values).contains(&number))
        };
        let [row, col] = kit.list(kind).map_or([None; 2], |list| list.position);
        allows(row, spot.0 as i64 + kit.problem.origin)
            && allows(col, spot.1 as i64 + kit.problem.origin)
            && (kit.is_other(kind) || allows(kit.value_var(kind), kind.number))
            && !self.instance.spoils_end(kind, spot)
    }
}
