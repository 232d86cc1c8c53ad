//! A case of a described problem.

use std::ops::RangeInclusive;
use std::sync::Arc;

use runepath::Terrain;
use runepath_formats::problem_file::{Block, Term};

use super::kit::{Kit, Square, nearest_unnamed, plainest};
use crate::input::board::{Board, Cut, Spot, push_line};
use crate::input::rng::Rng;
use crate::input::sketch::{Drawing, Edit, Sketch, changed, edit, rounder};

#[derive(Clone)]
pub(super) struct Instance {
    pub kit: Arc<Kit>,
    /// One for each var. Those that count or measure the board follow it: see [`Self::sync`].
    pub values: Vec<i64>,
    pub board: Board<Square>,
}

impl Instance {
    /// Gives a term's var the value that makes it `value`.
    pub fn set(&mut self, term: Term, value: usize, origin: i64) {
        if let Some(var) = term.var {
            self.values[var] = (value as i64).saturating_add(origin).saturating_sub(term.offset);
        }
    }

    /// Where a start or a goal that is given by row and column is.
    pub fn spot(&self, place: [Term; 2]) -> Spot {
        let at = |term: Term, last: usize| {
            (term.value(&self.values).saturating_sub(self.kit.problem.origin).max(0) as usize)
                .min(last)
        };
        (at(place[0], self.board.rows - 1), at(place[1], self.board.cols - 1))
    }

    pub fn move_end(&mut self, place: [Term; 2], (row, col): Spot) {
        for (term, at) in place.into_iter().zip([row, col]) {
            if term.var.is_some_and(|var| !self.kit.is_size(var)) {
                self.set(term, at, self.kit.problem.origin);
            }
        }
    }

    /// Whether a kind of cell would spoil a start or a goal that is given by row and column. A
    /// start must be ground, and solutions rely on the goal being no wall.
    pub fn spoils_end(&self, kind: Square, spot: Spot) -> bool {
        let is_here =
            |place: Option<[Term; 2]>| place.is_some_and(|place| self.spot(place) == spot);
        match self.kit.tile(kind).terrain {
            Terrain::Ground => false,
            Terrain::Blank => is_here(self.kit.problem.start),
            Terrain::Wall => is_here(self.kit.problem.start) || is_here(self.kit.problem.goal),
        }
    }

    /// How many cells each tile has.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.kit.problem.tiles.len()];
        self.board.squares.iter().for_each(|square| counts[usize::from(square.tile)] += 1);
        counts
    }

    pub fn length(&self, list: Option<u16>) -> usize {
        self.board.squares.iter().filter(|square| square.block == list).count()
    }

    /// The range of a cell's number.
    pub fn range(&self, square: Square) -> Option<RangeInclusive<i64>> {
        Some(self.kit.problem.vars[self.kit.value_var(square)?].bounds.range(&self.values))
    }

    /// Brings the other vars into their ranges.
    pub fn clamp_vars(&mut self) {
        for (at, var) in
            self.kit.problem.vars.iter().enumerate().filter(|(at, _)| !self.kit.is_size(*at))
        {
            let (least, most) = var.bounds.range(&self.values).into_inner();
            self.values[at] = self.values[at].min(most).max(least);
        }
    }

    /// Makes the vars agree with the board. Where one var must be two things, the input is invalid.
    pub fn sync(&mut self) {
        let kit = self.kit.clone();
        self.set(kit.problem.size[0], self.board.rows, 0);
        self.set(kit.problem.size[1], self.board.cols, 0);
        self.clamp_vars();
        let exact = kit
            .problem
            .tiles
            .iter()
            .map(|tile| tile.count.filter(|count| count.least == count.most));
        let counts =
            exact.zip(self.counts()).filter_map(|(count, found)| Some((count?.least, found)));
        let lengths =
            Vec::from_iter(kit.lists().map(|(block, list)| (list.count, self.length(block))));
        for (term, found) in counts.chain(lengths) {
            if term.var.is_some_and(|var| !kit.is_size(var)) {
                self.set(term, found, 0);
            }
        }
    }

    /// The fewest cells that a tile can have in any input.
    fn fewest(&self, square: Square) -> usize {
        let tile = self.kit.tile(square);
        let least = tile.count.map(|count| *count.extent(&self.kit.problem.vars).start());
        least.unwrap_or(tile.is_start.into()) as usize
    }

    fn write_list(&self, text: &mut Vec<u8>, block: u16, has_value: bool) {
        let mut listed =
            Vec::from_iter(self.board.cells().filter(|(_, square)| square.block == Some(block)));
        listed.sort_by_key(|(_, square)| square.rank);
        for ((row, col), square) in listed {
            let position = [row, col].map(|at| at as i64 + self.kit.problem.origin);
            push_line(text, position.into_iter().chain(has_value.then_some(square.number)));
        }
    }

    fn divide_numbers(&mut self, divisor: i64) {
        for at in 0..self.board.area() {
            let square = self.board.squares[at];
            if let Some(range) = self.range(square).filter(|_| self.kit.is_other(square)) {
                let number =
                    nearest_unnamed(square.number / divisor, &range, &self.kit.problem.tiles);
                self.board.squares[at].number = number.unwrap_or(square.number);
            }
        }
    }
}

impl Drawing for Instance {
    fn size(&self) -> Spot {
        self.board.size()
    }

    fn is_square(&self) -> bool {
        let [rows, cols] = self.kit.problem.size;
        rows.var.is_some() && rows.var == cols.var
    }

    fn write(&self, text: &mut Vec<u8>) {
        let rows = || self.board.squares.chunks(self.board.cols);
        for (block, at) in self.kit.problem.blocks.iter().zip(0..) {
            // Under a listed cell lies an empty one.
            let own =
                |square: &Square| if square.block == Some(at) { *square } else { self.kit.empty };
            match block {
                Block::Line(vars) => push_line(text, vars.iter().map(|&var| self.values[var])),
                Block::Numbers(_) => rows()
                    .for_each(|row| push_line(text, row.iter().map(|square| own(square).number))),
                Block::Cells(list) => self.write_list(text, at, list.value.is_some()),
                Block::Grid => rows().for_each(|row| {
                    text.extend(
                        row.iter().flat_map(|square| self.kit.tile(own(square)).name.bytes()),
                    );
                    text.push(b'\n');
                }),
            }
        }
    }

    fn cut(&self, cut: &Cut) -> Sketch {
        let (kit, values) = (self.kit.clone(), self.values.clone());
        let mut smaller = Self { kit, values, board: self.board.without(cut) };
        let last = smaller.board.last();
        for place in [self.kit.problem.start, self.kit.problem.goal].into_iter().flatten() {
            smaller.move_end(place, cut.moved(self.spot(place), last));
        }
        let mut counts = smaller.counts();
        for (spot, square) in self.board.cells().filter(|&(spot, _)| cut.takes(spot)) {
            // The last goal stays too, since a case without one asks nothing.
            let wanted = self.fewest(square).max(self.kit.tile(square).is_goal.into());
            if counts[usize::from(square.tile)] < wanted {
                let replaced = std::mem::replace(&mut smaller.board[cut.moved(spot, last)], square);
                counts[usize::from(replaced.tile)] -= 1;
                counts[usize::from(square.tile)] += 1;
            }
        }
        smaller.sync();
        for place in [self.kit.problem.start, self.kit.problem.goal].into_iter().flatten() {
            let spot = smaller.spot(place);
            if smaller.spoils_end(smaller.board[spot], spot) {
                smaller.board[spot] = self.board[self.spot(place)];
            }
        }
        smaller.sync();
        Arc::new(smaller)
    }

    fn cleared(&self, spots: &[Spot]) -> Sketch {
        let (mut counts, empty) = (self.counts(), self.kit.empty);
        changed(self, |instance| {
            for &spot in spots.iter().filter(|&&spot| !self.spoils_end(empty, spot)) {
                let square = self.board[spot];
                let count = &mut counts[usize::from(square.tile)];
                if *count > self.fewest(square) {
                    (instance.board[spot], *count) = (empty, *count - 1);
                }
            }
            instance.sync();
        })
    }

    fn shaken(&self, rng: &mut Rng) -> Sketch {
        changed(self, |instance| instance.board.shake(rng))
    }

    fn simpler(&self) -> Vec<Edit<'_>> {
        let (kit, problem) = (&self.kit, &self.kit.problem);
        let mut edits = vec![edit(self, |instance| {
            instance.board.squares.iter_mut().for_each(|square| square.rank = 0)
        })];
        edits.extend(
            [1_000_000, 1000, 10, 2]
                .map(|by| edit(self, move |instance| instance.divide_numbers(by))),
        );
        for (at, var) in problem.vars.iter().enumerate() {
            if var.is_on_line && !kit.is_size(at) && !kit.is_length(at) {
                let simplest =
                    plainest(&var.bounds.range(&self.values), &[]).unwrap_or(self.values[at]);
                let lower = rounder(self.values[at], simplest);
                edits.extend(
                    lower.map(|value| edit(self, move |instance| instance.values[at] = value)),
                );
            }
        }
        for (spot, square) in self.board.cells().filter(|&(_, square)| kit.is_other(square)) {
            let simplest = self.range(square).and_then(|range| plainest(&range, &problem.tiles));
            let lower = rounder(square.number, simplest.unwrap_or(square.number));
            let unnamed = lower
                .filter(|&number| problem.tiles.iter().all(|tile| tile.number() != Some(number)));
            edits
                .extend(unnamed.map(|number| {
                    edit(self, move |instance| instance.board[spot].number = number)
                }));
        }
        edits
    }
}
