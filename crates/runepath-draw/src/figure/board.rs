//! The board: its floor, the signs on it, its rulers, and what lies over them.

use runepath::{Cell, MoveKind, Terrain};
use tiny_skia::Point;

use super::frame::{Frame, RIM, RULER};
use super::shape::{Figure, Font, Shape, scaled};
use super::signs::{Corner, ROOMY, Signs, TINY, network_letter};
use super::{floor, overlay};
use crate::legend::{Entry, legend};
use crate::paint;
use crate::palette::Palette;
use crate::scene::{Scene, Shading};
use crate::words::{amount, round_step};

/// Draws a scene's board.
pub(crate) struct Board<'a> {
    pub scene: &'a Scene<'a>,
    pub palette: &'a Palette<'a>,
    pub frame: Frame,
    /// Whether tiny cells are a bitmap under their signs, which a browser redraws far faster.
    pub is_live: bool,
}

impl<'a> Board<'a> {
    pub fn new(scene: &'a Scene<'a>, palette: &'a Palette<'a>) -> Self {
        Self { scene, palette, frame: Frame::new(scene.map, scene.window), is_live: false }
    }

    /// The board with everything on it. If it is a bitmap, `block` by `block` cells make a pixel.
    pub fn figure(&self, block: u32) -> Figure {
        let Self { scene, palette, frame, is_live } = *self;
        let mut shapes = if frame.is_bitmap() || (is_live && frame.size() < TINY) {
            Vec::from_iter(floor::bitmap(scene, palette, frame, block))
        } else {
            floor::shapes(palette, frame).collect()
        };
        if !frame.is_bitmap() {
            shapes.extend(self.furnishings());
        }
        shapes.extend(floor::border(scene, frame));
        shapes.push(Shape::Group("ruler", Point::zero(), self.rulers()));
        shapes.extend(overlay::shapes(scene, frame));
        let corner = frame.corner + frame.extent;
        Figure { width: (corner.x + RIM).ceil(), height: (corner.y + RIM).ceil(), shapes }
    }

    /// The entries for what this board shows.
    pub fn legend(&self) -> Vec<(Entry, String)> {
        let mut entries = legend(self.scene, self.palette);
        entries.retain(|(entry, _)| match entry {
            Entry::Bridged | Entry::Link => !self.frame.is_bitmap(),
            Entry::Ground => !matches!(self.scene.shading, Shading::Reach(_)),
            Entry::Flow => self.frame.size() >= TINY,
            _ => true,
        });
        entries
    }

    /// All that is drawn on the floor, cell by cell.
    fn furnishings(&self) -> Vec<Shape> {
        let Self { scene, palette, frame, .. } = *self;
        let [mut planks, mut signs, mut marks] = [(); 3].map(|()| Signs::new(frame));
        for (_, step) in scene.moves().filter(|(_, step)| step.kind == MoveKind::Bridge) {
            let centre = frame.centre(step.to);
            let paint = step.color.map_or(paint::GROUND, |color| palette.bridge(color));
            planks.cells(centre, 1, paint);
            signs.bridged(centre);
            if let Some(color) = step.color {
                signs.mark(centre, color.index(), paint);
            }
        }
        let numbers = self.field_numbers();
        frame.window.cells().for_each(|cell| self.sign(&mut signs, cell, !numbers.is_empty()));
        let ends = scene.map.links().flat_map(|link| [link.from, link.to]);
        for end in ends.filter(|&end| numbers.is_empty() && frame.window.contains(end)) {
            signs.link(frame.centre(end));
        }
        for &(cell, zone) in scene.zones.iter().filter(|(cell, _)| frame.window.contains(*cell)) {
            signs.zone(frame.centre(cell), zone);
        }
        for barrier in &palette.barriers {
            let inward = -frame.towards(barrier.side);
            marks.barrier(frame.edge(barrier.cell, barrier.side), inward, barrier.kind);
        }
        for next in palette.flow.iter().filter(|_| frame.size() >= TINY) {
            let Some(offset) = next.offset else { continue };
            let span = frame.pixels(frame.lattice.span(next.from, offset));
            // A number has the middle of the cell, so the arrow moves to its side.
            let aside = if numbers.is_empty() { 0.0 } else { 0.48 * frame.size() / span.length() };
            marks.flow(frame.centre(next.from) + scaled(span, aside), span, numbers.is_empty());
        }
        let under = planks.into_shapes().chain(floor::lines(scene, frame));
        under.chain(signs.into_shapes()).chain(marks.into_shapes()).chain(numbers).collect()
    }

    /// With `has_number`, the middle of the cell is taken.
    fn sign(&self, signs: &mut Signs, cell: Cell, has_number: bool) {
        let Self { scene, palette, frame, .. } = *self;
        let (tile, centre) = (scene.tile(cell), frame.centre(cell));
        if tile.terrain == Terrain::Wall {
            return;
        }
        if let Some(portal) = tile.portal {
            let (networks, index) = (&palette.networks, portal.network.index());
            let letter = network_letter(index, networks.len()).filter(|_| !has_number);
            signs.portal(centre, networks[index].paint, letter);
        }
        if let Some(door) = tile.door {
            signs.door(centre, &palette.keys[door.index()]);
        }
        if let Some(key) = tile.key {
            signs.key(centre, &palette.keys[key.index()]);
        }
        if tile.ice && frame.size() >= TINY {
            signs.ice(centre);
        }
        if matches!(scene.shading, Shading::Heat { .. }) {
            return;
        }
        if let Some(color) = tile.color {
            signs.mark(centre, color.index(), palette.paint(cell));
        }
        if frame.size() < ROOMY {
            return;
        }
        if tile.terrain == Terrain::Blank {
            signs.blank(centre);
        }
        let price = tile.portal.map(|portal| portal.toll).or_else(|| palette.notable_cost(&tile));
        let is_raised = palette.has_relief() && tile.height != 0.0;
        let figures = [
            (Corner::LowerRight, price.map(amount)),
            (Corner::UpperRight, is_raised.then(|| format!("▲{}", amount(tile.height.into())))),
            (Corner::LowerLeft, scene.extra(cell).map(|extra| format!("+{}", amount(extra)))),
        ];
        for (corner, text) in figures {
            text.inspect(|text| signs.figure(centre, corner, text, palette.paint(cell)));
        }
    }

    /// Each cell's number in a field, if the longest can be read.
    fn field_numbers(&self) -> Vec<Shape> {
        let (Shading::Heat { field, .. }, size @ ROOMY..) =
            (&self.scene.shading, self.frame.size())
        else {
            return Vec::new();
        };
        let number = |cell| Some((cell, amount(self.scene.number(field, cell)?)));
        let numbers: Vec<_> = self.frame.window.cells().filter_map(number).collect();
        let longest = numbers.iter().map(|(_, text)| text.len()).max().unwrap_or(1);
        let room = if self.palette.flow.is_empty() { 1.45 } else { 1.1 };
        let font_size = (size * 0.4).min(size * room / longest as f32);
        let legible = numbers.iter().filter(|_| font_size >= 7.0);
        let shapes = legible.map(|(cell, text)| {
            let centre = self.frame.centre(*cell);
            Font::regular(font_size, self.palette.paint(*cell).contrast())
                .centred(text, centre.x, centre.y)
        });
        shapes.collect()
    }

    fn rulers(&self) -> Vec<Shape> {
        let Frame { window, corner, pitch, .. } = self.frame;
        let base = self.scene.notation.base();
        let ticks = |first: u32, count: u32, room: f32, size: f32| {
            let step = round_step((room / size).ceil() as u32);
            (first..first + count).filter(move |at| (at + base).is_multiple_of(step))
        };
        let column_room = RULER.width(&(window.left + window.width).to_string()) * 1.3 + 5.0;
        let room = |least: f32| if self.frame.size() < TINY { least.max(48.0) } else { least };
        let columns = ticks(window.left, window.width, room(column_room), pitch.x).map(|x| {
            let centre = self.frame.centre(Cell { x, y: window.top });
            RULER.centred(&(x + base).to_string(), centre.x, corner.y - RIM)
        });
        let rows = ticks(window.top, window.height, room(18.0), pitch.y).map(|y| {
            let centre = self.frame.centre(Cell { x: window.left, y });
            RULER.right(&(y + base).to_string(), corner.x - RIM * 0.75, centre.y)
        });
        columns.chain(rows).collect()
    }
}
