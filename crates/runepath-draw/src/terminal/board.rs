//! Chooses the characters of a board: cell by cell where it fits, block by block where it does not.

use std::collections::BTreeSet;

use runepath::{Cell, Cost, Field, MoveKind, Terrain};

use super::glyphs::{
    self, BLANK, EXTRA, GROUND, Glyph, JUMP, LINK, PORTAL, REACHED, WALL, arrow, faint,
};
use super::screen::Screen;
use super::sheet::{Fit, Sheet};
use crate::grid::{Window, blend, offset};
use crate::lattice::{Lattice, Tiling};
use crate::legend::{Entry, legend};
use crate::paint::{self, Rgb};
use crate::palette::{Palette, share};
use crate::scene::{Scene, Shading, Zone};
use crate::words::amount;

/// A block with some walls, but less than half.
const SOME_WALLS: char = ':';

/// The board, and for a field that has one its flow, if the screen holds an arrow for each cell.
pub(super) fn draw(scene: &Scene, palette: &Palette, screen: &Screen) -> (Sheet, Option<Sheet>) {
    let painter = Painter { scene, palette, screen, lattice: Lattice::of(scene.map) };
    let mut sheet = match scene.shading {
        Shading::Heat { field, dearest } => {
            painter.table(field).unwrap_or_else(|| painter.heat_map(field, dearest))
        }
        _ => painter.board(),
    };
    let grid = sheet.fit.grid;
    if grid.is_scaled() {
        let size = scene.notation.size(grid.across, grid.down);
        sheet.notes.push(format!("Scaled down: each character is {size} cells."));
    }
    if painter.wants_spreading() && sheet.fit.canvas.is_none() {
        sheet.notes.push("There is no room here for the cells' sides. A picture has it.".into());
    }
    (sheet, painter.flow())
}

/// What one block shows.
#[derive(Clone, Copy)]
struct Spot {
    /// What it is.
    mark: char,
    /// What happens there: an arrow, a jump's number, or that it can be reached.
    event: Option<char>,
    paint: Rgb,
    emphasis: Emphasis,
}

#[derive(Clone, Copy, PartialEq)]
enum Emphasis {
    Scenery,
    /// On the route.
    Walked,
    /// A mark that must show even when there is room for one character.
    Landmark,
}

impl Spot {
    fn scenery(mark: char, paint: Rgb) -> Self {
        Self { mark, event: None, paint, emphasis: Emphasis::Scenery }
    }

    fn glyph(self, pitch: usize) -> Glyph {
        let pair = match (self.mark, self.event) {
            (WALL, None) => [WALL; 2],
            (GROUND, Some(event)) => [event, ' '],
            (_, Some(event)) if pitch == 1 && self.emphasis != Emphasis::Landmark => [event, ' '],
            (mark, event) => [mark, event.unwrap_or(' ')],
        };
        let lead = (pitch == 3).then_some(if pair[0] == WALL { WALL } else { ' ' });
        let text: String = lead.into_iter().chain(pair).take(pitch).collect();
        match self.emphasis {
            Emphasis::Scenery
                if self.event.is_none()
                    && [WALL, GROUND, BLANK, SOME_WALLS].contains(&self.mark) =>
            {
                Glyph { ink: faint(self.paint), ..Glyph::new(text, self.paint) }
            }
            Emphasis::Scenery => Glyph::new(text, self.paint),
            _ => Glyph::bold(text, self.paint),
        }
    }
}

struct Painter<'a> {
    scene: &'a Scene<'a>,
    palette: &'a Palette<'a>,
    screen: &'a Screen,
    lattice: Lattice,
}

impl Painter<'_> {
    fn wants_spreading(&self) -> bool {
        self.lattice.tiling != Tiling::Squares || !self.palette.barriers.is_empty()
    }

    /// Cells of `pitch` characters spread apart, if they should be and the screen holds that.
    fn spread(&self, pitch: usize) -> Option<Fit> {
        let has_barriers = !self.palette.barriers.is_empty();
        let fit = || Fit::spread(self.scene.window, pitch, self.lattice, has_barriers, self.screen);
        self.wants_spreading().then(fit)?
    }

    fn best_fit(&self) -> Fit {
        self.spread(3).unwrap_or_else(|| Fit::best(self.scene.window, self.screen))
    }

    fn board(&self) -> Sheet {
        let fit = self.best_fit();
        let mut spots: Vec<_> = fit.grid.blocks().map(|block| self.scenery(block)).collect();
        if !fit.grid.is_scaled() {
            let ends = self.scene.map.links().flat_map(|link| [link.from, link.to]);
            for index in ends.filter_map(|end| fit.grid.index(end)) {
                spots[index].mark = if spots[index].mark == WALL { WALL } else { LINK };
            }
        }
        self.add_route(&mut spots, fit);
        let mut sheet = self.sheet(spots, fit, |key| match key {
            Entry::Bridged | Entry::Link | Entry::Costly => !fit.grid.is_scaled(),
            Entry::OutOfReach => false,
            _ => true,
        });
        let wall = sheet.legend.iter().position(|(glyph, _)| glyph.text.starts_with(WALL));
        if let Some(wall) = wall.filter(|_| fit.grid.is_scaled()) {
            let paint = paint::GROUND.mix(paint::WALL, 0.3);
            sheet.legend.insert(wall + 1, (Glyph::new(SOME_WALLS, paint), "some walls".into()));
        }
        sheet
    }

    /// What the query says of a cell, or else what its tile is.
    fn mark(&self, cell: Cell) -> char {
        let own = glyphs::tile(&self.scene.tile(cell), self.palette);
        let extra = self.scene.extra(cell).filter(|_| !own.is_alphabetic()).map(|_| EXTRA);
        let zone = self.scene.zones_at(cell).next().map(glyphs::zone);
        zone.or(extra).filter(|_| own != WALL).unwrap_or(own)
    }

    fn scenery(&self, block: Window) -> Spot {
        let cells = (block.width * block.height) as usize;
        let is_wall = |&cell: &Cell| self.scene.is_wall(cell);
        let walls = block.cells().filter(is_wall).count();
        let mut marks = block.cells().map(|cell| self.mark(cell));
        let mark = match walls {
            _ if cells == 1 => marks.next().unwrap_or(GROUND),
            _ if 2 * walls > cells => WALL,
            _ if 8 * walls > cells => SOME_WALLS,
            // Costs say little about a block; a colour or a portal in it says more.
            _ => {
                let rank = |mark: &char| (mark.is_alphabetic() || *mark == PORTAL, *mark == BLANK);
                marks.max_by_key(rank).filter(|mark| rank(mark) != (false, false)).unwrap_or(GROUND)
            }
        };
        let is_reached = |field: &Field| block.cells().any(|cell| field.get(cell).is_some());
        let is_reached = matches!(&self.scene.shading, Shading::Reach(field) if mark != WALL && is_reached(field));
        let paint = blend(block, |cell| self.palette.paint(cell));
        Spot { event: is_reached.then_some(REACHED), ..Spot::scenery(mark, paint) }
    }

    fn add_route(&self, spots: &mut [Spot], Fit { grid, .. }: Fit) {
        let mut entered = None;
        for step in self.scene.items() {
            let (Some(left), Some(index)) = (grid.index(step.from), grid.index(step.to)) else {
                continue;
            };
            let Some(own) = step.offset else {
                entered = None;
                continue;
            };
            if left != index {
                // Across a block, the arrow shows the whole crossing and not its last step.
                let spot = &mut spots[left];
                let (x, y) = entered
                    .filter(|_| grid.is_scaled())
                    .map_or((0, 0), |first| offset(first, step.from));
                spot.event = Some(arrow(self.lattice.span(step.from, [x + own[0], y + own[1]])));
                entered = Some(step.to);
                if spot.emphasis == Emphasis::Scenery {
                    spot.emphasis = Emphasis::Walked;
                    // A coloured cell keeps its paint: that is what the route pays for.
                    if grid.is_scaled() || !spot.mark.is_alphabetic() {
                        spot.paint = paint::ROUTE;
                    }
                }
            }
            if step.kind == MoveKind::Bridge && !grid.is_scaled() {
                let color = step.color.map(|color| color.index());
                let paint = step.color.map_or(paint::ROUTE, |color| self.palette.bridge(color));
                spots[index] = Spot {
                    mark: glyphs::bridged(color, self.palette),
                    event: None,
                    paint,
                    emphasis: Emphasis::Landmark,
                };
            }
        }
        let numbers = ('1'..='9').map(Some).chain(std::iter::repeat(None));
        for (ends, number) in self.scene.jumps().zip(numbers) {
            for index in ends.into_iter().filter_map(|end| grid.index(end)) {
                let event = number.or(spots[index].event);
                spots[index] =
                    Spot { mark: JUMP, event, paint: paint::JUMP, emphasis: Emphasis::Landmark };
            }
        }
    }

    /// Adds the starts and goals, and the legend's keys that `is_drawn` accepts.
    fn sheet(&self, mut spots: Vec<Spot>, fit: Fit, is_drawn: impl Fn(Entry) -> bool) -> Sheet {
        let scene = self.scene;
        let closest = Vec::from_iter(scene.closest());
        let pins = [
            (&closest, 'X', paint::CLOSEST),
            (&scene.goals, 'G', paint::GOAL),
            (&scene.starts, 'S', paint::START),
        ];
        for (cells, mark, paint) in pins {
            for index in cells.iter().filter_map(|&cell| fit.grid.index(cell)) {
                let under = spots[index];
                // A pin on a bridge or on another pin keeps that letter beside its own.
                let is_lettered = under.mark.is_ascii_uppercase() && under.mark != mark;
                let event = under
                    .event
                    .filter(|&event| event != REACHED)
                    .or(is_lettered.then_some(under.mark));
                spots[index] = Spot { mark, event, paint, emphasis: Emphasis::Landmark };
            }
        }
        let glyphs = spots.into_iter().map(|spot| spot.glyph(fit.pitch)).collect();
        Sheet {
            fit,
            glyphs,
            anchor: usize::from(fit.pitch == 3),
            legend: self.legend(fit, is_drawn),
            notes: Vec::new(),
        }
    }

    fn legend(&self, fit: Fit, is_drawn: impl Fn(Entry) -> bool) -> Vec<(Glyph, String)> {
        let bridges = self.scene.moves().filter(|(_, step)| step.kind == MoveKind::Bridge);
        let colors: BTreeSet<_> =
            bridges.map(|(_, step)| step.color.map(|color| color.index())).collect();
        let colors: Vec<_> = colors.into_iter().take(8).collect();
        let keys = legend(self.scene, self.palette).into_iter().filter(|&(key, _)| match key {
            Entry::Barrier(_) => fit.canvas.is_some(),
            Entry::Wrap => true,
            Entry::Flow => false,
            _ => is_drawn(key),
        });
        let entries = keys.map(|(key, label)| {
            let label = match key {
                Entry::Bridged if colors != [None] => format!("{label}, in the colour it took"),
                _ => label,
            };
            (glyphs::entry(key, self.palette, &colors), label)
        });
        entries.collect()
    }

    /// Every cost in full, if the screen holds them.
    fn table(&self, field: &Field) -> Option<Sheet> {
        let (window, screen) = (self.scene.window, self.screen);
        Fit::exact(window, 2, screen)?;
        let text =
            |cell: Cell| match (self.scene.number(field, cell), self.scene.tile(cell).terrain) {
                (Some(cost), _) => amount(cost),
                (None, Terrain::Wall) => WALL.into(),
                (None, _) => self.scene.zones_at(cell).next().map_or(GROUND, glyphs::zone).into(),
            };
        let width = window.cells().map(|cell| text(cell).chars().count()).max()?;
        let fit = self.spread(width + 1).or_else(|| Fit::exact(window, width + 1, screen))?;
        let glyphs = window.cells().map(|cell| {
            let glyph = Glyph::new(format!("{:>width$} ", text(cell)), self.palette.paint(cell));
            if field.get(cell).is_some() {
                glyph
            } else {
                Glyph { ink: faint(glyph.paint), ..glyph }
            }
        });
        let legend = self.legend(fit, |key| {
            matches!(
                key,
                Entry::Wall | Entry::OutOfReach | Entry::Zone(Zone::Avoided | Zone::NoEnd)
            )
        });
        Some(Sheet { fit, glyphs: glyphs.collect(), anchor: width - 1, legend, notes: Vec::new() })
    }

    /// Each block as a digit: the tenth of the scale that its cheapest cell lies in.
    fn heat_map(&self, field: &Field, dearest: Cost) -> Sheet {
        let band = |tenth: u32| {
            let digit = char::from_digit(tenth, 10).unwrap_or('9');
            (digit, self.palette.heat(f64::from(tenth.min(9)) / 9.0))
        };
        let fit = self.best_fit();
        let spots = fit.grid.blocks().map(|block| {
            let shares =
                block.cells().filter_map(|cell| field.get(cell)).map(|cost| share(cost, dearest));
            let owner = block.cells().find_map(|cell| self.scene.owner(cell));
            let (mark, paint) = match (owner, shares.reduce(f64::min)) {
                (Some(owner), _) => (glyphs::territory(owner), paint::of_territory(owner)),
                (_, Some(share)) => band((share * 10.0) as u32),
                _ if self.scenery(block).mark == WALL => (WALL, paint::WALL),
                _ => (GROUND, paint::OUT_OF_REACH),
            };
            Spot::scenery(mark, paint)
        });
        let mut sheet = self.sheet(spots.collect(), fit, |key| {
            matches!(
                key,
                Entry::Start | Entry::Goal | Entry::Wall | Entry::OutOfReach | Entry::Territory(_)
            )
        });
        let scale = (0..10).filter(|_| self.scene.owners.is_none()).map(|tenth| {
            let ((digit, paint), least) = (band(tenth), dearest.as_f64() * f64::from(tenth) / 10.0);
            let least = if field.is_whole() { least.ceil() } else { least };
            (Glyph::new(digit, paint), format!("≥ {}", amount(Cost::Float(least))))
        });
        sheet.legend.extend(scale);
        sheet
    }

    fn flow(&self) -> Option<Sheet> {
        let fit = self.best_fit();
        if self.palette.flow.is_empty() || fit.grid.is_scaled() {
            return None;
        }
        let floor = |cell| {
            let mark = if self.scene.is_wall(cell) { WALL } else { GROUND };
            Spot::scenery(mark, self.palette.paint(cell))
        };
        let mut spots: Vec<_> = self.scene.window.cells().map(floor).collect();
        for next in &self.palette.flow {
            let step = next.offset.map(|offset| arrow(self.lattice.span(next.from, offset)));
            spots[fit.grid.index(next.from)?].mark = step.unwrap_or(JUMP);
        }
        Some(self.sheet(spots, fit, |_| false))
    }
}
