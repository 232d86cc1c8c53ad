//! Making a failing case smaller for as long as it fails.

use runepath::{Cell, Moves, Rules, Sides};

use super::case::Case;
use crate::oracle::Spot;

const RULE_RESETS: [fn(&mut Rules, Rules); 14] = [
    |rules, plain| rules.step = plain.step,
    |rules, _| rules.moves = Moves::Four,
    |rules, plain| rules.diagonal = plain.diagonal,
    |rules, plain| rules.corners = plain.corners,
    |rules, plain| rules.change = plain.change,
    |rules, plain| (rules.turn, rules.turns) = (plain.turn, None),
    |rules, _| rules.bridge = None,
    |rules, plain| rules.wrap = plain.wrap,
    |rules, plain| rules.pricing = plain.pricing,
    |rules, _| rules.cell_size = None,
    |rules, plain| rules.slope = plain.slope,
    |rules, _| rules.facing = None,
    |rules, plain| rules.run = plain.run,
    |rules, _| rules.collect = false,
];

const SPOT_RESETS: [fn(&mut Spot); 11] = [
    |spot| spot.wall = false,
    |spot| spot.blank = false,
    |spot| spot.cost = None,
    |spot| spot.color = None,
    |spot| spot.portal = None,
    |spot| spot.height = 0.0,
    |spot| spot.ice = false,
    |spot| spot.key = None,
    |spot| spot.door = None,
    |spot| spot.no_exit = Sides::NONE,
    |spot| spot.no_entry = Sides::NONE,
];

struct Shrinker<F> {
    case: Case,
    fails: F,
}

pub fn shrink(case: Case, fails: impl Fn(&Case) -> bool) -> Case {
    let mut shrinker = Shrinker { case, fails };
    loop {
        let before = shrinker.case.clone();
        shrinker.pass();
        if shrinker.case == before {
            return before;
        }
    }
}

impl<F: Fn(&Case) -> bool> Shrinker<F> {
    /// Keeps a change if the case still fails, and says whether it did.
    fn attempt(&mut self, change: impl FnOnce(&mut Case)) -> bool {
        let mut changed = self.case.clone();
        change(&mut changed);
        let is_kept = changed != self.case && (self.fails)(&changed);
        if is_kept {
            self.case = changed;
        }
        is_kept
    }

    fn pass(&mut self) {
        self.thin(|case| &mut case.edits);
        self.thin(|case| &mut case.starts);
        self.thin(|case| &mut case.goals);
        self.thin(|case| &mut case.world.links);
        self.thin(|case| &mut case.options.avoid);
        self.thin(|case| &mut case.options.stop_at);
        self.thin(|case| &mut case.options.no_end);
        self.thin(|case| &mut case.options.extra);
        self.attempt(|case| case.options.facing = None);
        self.attempt(|case| case.by_layers = false);
        self.attempt(|case| case.world.changes.clear());
        self.attempt(|case| {
            case.starts.iter_mut().chain(&mut case.goals).for_each(|end| end.1 = 0.0)
        });
        for reset in RULE_RESETS {
            self.attempt(|case| reset(&mut case.world.rules, Rules::default()));
        }
        for by in [16, 2, 1] {
            for margins in [[by, 0, 0, 0], [0, by, 0, 0], [0, 0, by, 0], [0, 0, 0, by]] {
                while self.attempt(|case| crop(case, margins)) {}
            }
        }
        let cells = self.case.world.spots.len();
        // A cell at a time would take too long on a world that has stayed large.
        for length in [cells, 64, 8, 1].into_iter().filter(|length| cells / length <= 300) {
            for first in (0..cells).step_by(length) {
                for reset in SPOT_RESETS {
                    self.attempt(|case| {
                        case.world.spots[first..].iter_mut().take(length).for_each(reset)
                    });
                }
            }
        }
    }

    fn thin<T>(&mut self, list: fn(&mut Case) -> &mut Vec<T>) {
        for length in [256, 16, 1] {
            for first in (0..list(&mut self.case).len()).step_by(length).rev() {
                self.attempt(|case| {
                    let end = list(case).len().min(first + length);
                    list(case).drain(first..end);
                });
            }
        }
    }
}

/// Cuts margins off the world, with all that lies in them.
fn crop(case: &mut Case, [left, top, right, bottom]: [u32; 4]) {
    let Case { world, edits, starts, goals, options, .. } = case;
    let width = world.width.saturating_sub(left + right);
    let height = world.height.saturating_sub(top + bottom);
    if width == 0 || height == 0 {
        return;
    }
    let keep = |cell: &mut Cell| {
        *cell = Cell::new(cell.x.wrapping_sub(left), cell.y.wrapping_sub(top));
        cell.x < width && cell.y < height
    };
    let kept = world.cells().filter(|&cell| keep(&mut { cell }));
    world.spots = kept.map(|cell| *world.at(cell)).collect();
    (world.width, world.height) = (width, height);
    world.links.retain_mut(|link| keep(&mut link.from) && keep(&mut link.to));
    edits.retain_mut(|edit| edit.cells_mut().into_iter().all(keep));
    for priced in [starts, goals, &mut options.extra] {
        priced.retain_mut(|(cell, _)| keep(cell));
    }
    for cells in [&mut options.avoid, &mut options.stop_at, &mut options.no_end] {
        cells.retain_mut(keep);
    }
}
