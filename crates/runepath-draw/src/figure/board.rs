//! The board: its cells and its rulers.

use runepath::{Cell, MoveKind, Terrain};
use tiny_skia::{Point, Rect};

use super::frame::{Frame, RIM, RULER, file_block};
use super::overlay;
use super::shape::{Figure, Font, Outline, Pen, Shape, point};
use super::signs::{ROOMY, Signs, TINY, hatched, network_letter};
use crate::bitmap::Bitmap;
use crate::grid::{Grid, blend};
use crate::paint;
use crate::palette::{Key, Palette};
use crate::scene::{Scene, Shading};
use crate::words::{amount, round_step};

/// Draws a scene's board.
pub(crate) struct Board<'a> {
    pub scene: &'a Scene<'a>,
    pub palette: &'a Palette<'a>,
    pub frame: Frame,
}

impl<'a> Board<'a> {
    pub fn new(scene: &'a Scene<'a>, palette: &'a Palette<'a>) -> Self {
        Self { scene, palette, frame: Frame::new(scene.window) }
    }

    /// The board with everything on it. If it is a bitmap, `block` by `block` cells make a pixel.
    pub fn figure(&self, block: u32) -> Figure {
        let (origin, extent) = (self.frame.corner, self.frame.extent);
        let mut shapes =
            if self.frame.is_bitmap() { Vec::from_iter(self.bitmap(block)) } else { self.cells() };
        let border = Outline::default().rect(origin.x, origin.y, extent.x, extent.y);
        shapes.extend(border.stroke(Pen::solid(paint::WALL, 1.0)));
        shapes.push(Shape::Group("ruler", Point::zero(), self.rulers()));
        shapes.extend(overlay::shapes(self.scene, self.frame));
        let corner = origin + extent;
        Figure { width: (corner.x + RIM).ceil(), height: (corner.y + RIM).ceil(), shapes }
    }

    /// The keys for what this board shows.
    pub fn legend(&self) -> Vec<(Key, String)> {
        let mut keys = self.palette.legend();
        keys.retain(|(key, _)| match key {
            Key::Bridged | Key::Link => !self.frame.is_bitmap(),
            Key::Ground => !matches!(self.scene.shading, Shading::Reach(_)),
            _ => true,
        });
        keys
    }

    fn bitmap(&self, block: u32) -> Option<Shape> {
        let Frame { window, corner: origin, .. } = self.frame;
        let cell = point(self.frame.across.x, self.frame.down.y);
        let grid = Grid::new(window, block, block);
        let mut pixels = Vec::with_capacity((grid.columns() * grid.rows()) as usize);
        let is_hatched =
            self.palette.colors.len() > 1 && !matches!(self.scene.shading, Shading::Heat { .. });
        let pitch = file_block(window);
        let paint = |cell: Cell| match is_hatched.then(|| self.scene.tile(cell).color).flatten() {
            Some(color) => {
                hatched(self.palette.paint(cell), color.index(), cell.x / pitch, cell.y / pitch)
            }
            None => self.palette.paint(cell),
        };
        grid.blocks().for_each(|block| pixels.push(blend(block, paint)));
        if overlay::is_dense(self.scene, self.frame) {
            let walked = self.scene.moves().filter_map(|(_, step)| grid.index(step.to));
            walked.for_each(|index| pixels[index] = paint::ROUTE);
        }
        let (across, down) = (grid.columns() * grid.across, grid.rows() * grid.down);
        let area =
            Rect::from_xywh(origin.x, origin.y, across as f32 * cell.x, down as f32 * cell.y)?;
        Some(Shape::Image(Bitmap::new(grid.columns(), grid.rows(), pixels), area))
    }

    fn cells(&self) -> Vec<Shape> {
        let Self { scene, palette, frame } = *self;
        let [mut floor, mut planks, mut signs] = [(); 3].map(|()| Signs::new(frame.size()));
        let painted: Vec<_> =
            frame.window.cells().map(|cell| (cell, palette.paint(cell))).collect();
        for run in painted.chunk_by(|a, b| a.0.y == b.0.y && a.1 == b.1) {
            floor.cells(frame.centre(run[0].0), run.len() as u32, run[0].1);
        }
        let mut shapes: Vec<_> = floor.into_shapes().collect();

        for (_, step) in scene.moves().filter(|(_, step)| step.kind == MoveKind::Bridge) {
            let centre = frame.centre(step.to);
            let paint = step.color.map_or(paint::GROUND, |color| palette.bridge(color));
            planks.cells(centre, 1, paint);
            signs.bridged(centre);
            if let Some(color) = step.color {
                signs.mark(centre, color.index(), paint);
            }
        }
        shapes.extend(planks.into_shapes());
        shapes.extend(self.grid_lines());

        let numbers = self.field_numbers();
        if numbers.is_empty() {
            painted.iter().for_each(|&(cell, paint)| self.sign(&mut signs, cell, paint));
            let ends = scene.map.links().flat_map(|link| [link.from, link.to]);
            ends.filter(|&end| frame.window.contains(end))
                .for_each(|end| signs.link(frame.centre(end)));
        } else {
            painted.iter().for_each(|&(cell, _)| self.ring(&mut signs, cell, false));
        }
        shapes.extend(signs.into_shapes().chain(numbers));
        shapes
    }

    fn sign(&self, signs: &mut Signs, cell: Cell, paint: paint::Rgb) {
        let (tile, centre) = (self.scene.tile(cell), self.frame.centre(cell));
        self.ring(signs, cell, true);
        if tile.terrain == Terrain::Wall || matches!(self.scene.shading, Shading::Heat { .. }) {
            return;
        }
        if let Some(color) = tile.color {
            signs.mark(centre, color.index(), paint);
        }
        if self.frame.size() >= ROOMY {
            if tile.terrain == Terrain::Blank {
                signs.blank(centre);
            }
            let toll = tile.portal.as_ref().map(|portal| portal.toll);
            if let Some(price) = toll.or_else(|| self.palette.notable_cost(&tile)) {
                signs.price(centre, &amount(price), paint);
            }
        }
    }

    fn ring(&self, signs: &mut Signs, cell: Cell, is_lettered: bool) {
        if let Some(portal) = self.scene.tile(cell).portal {
            let (networks, index) = (&self.palette.networks, portal.network.index());
            let letter = network_letter(index, networks.len()).filter(|_| is_lettered);
            signs.portal(self.frame.centre(cell), networks[index].paint, letter);
        }
    }

    /// Each cell's cost in a field, if the longest can be read.
    fn field_numbers(&self) -> Vec<Shape> {
        let (Shading::Heat { field, .. }, size @ ROOMY..) =
            (&self.scene.shading, self.frame.size())
        else {
            return Vec::new();
        };
        let numbers: Vec<_> = field.iter().map(|(cell, cost)| (cell, amount(cost))).collect();
        let longest = numbers.iter().map(|(_, text)| text.len()).max().unwrap_or(1);
        let font_size = (size * 0.4).min(size * 1.45 / longest as f32);
        let legible = numbers.iter().filter(|_| font_size >= 7.0);
        let shapes = legible.map(|(cell, text)| {
            let centre = self.frame.centre(*cell);
            Font::regular(font_size, self.palette.paint(*cell).contrast())
                .centred(text, centre.x, centre.y)
        });
        shapes.collect()
    }

    /// Hairlines between cells that are not both walls, where cells are large enough to count.
    fn grid_lines(&self) -> Option<Shape> {
        let (frame, half) = (self.frame, self.frame.size() / 2.0);
        let is_open =
            |cell| frame.window.contains(cell) && self.scene.tile(cell).terrain != Terrain::Wall;
        let mut lines = Outline::default();
        for cell in frame.window.cells().filter(|&cell| frame.size() >= TINY && is_open(cell)) {
            let corner = frame.centre(cell) + point(half, half);
            if is_open(Cell { x: cell.x + 1, ..cell }) {
                lines = lines.line([corner - point(0.0, 2.0 * half), corner]);
            }
            if is_open(Cell { y: cell.y + 1, ..cell }) {
                lines = lines.line([corner - point(2.0 * half, 0.0), corner]);
            }
        }
        lines.stroke(Pen::solid(paint::PAPER, if frame.size() >= ROOMY { 1.0 } else { 0.5 }))
    }

    fn rulers(&self) -> Vec<Shape> {
        let Frame { window, corner: origin, .. } = self.frame;
        let cell = point(self.frame.across.x, self.frame.down.y);
        let base = self.scene.notation.base();
        let ticks = |first: u32, count: u32, room: f32, size: f32| {
            let step = round_step((room / size).ceil() as u32);
            (first..first + count).filter(move |at| (at + base).is_multiple_of(step))
        };
        let column_room = RULER.width(&(window.left + window.width).to_string()) * 1.3 + 5.0;
        let room = |least: f32| if self.frame.size() < TINY { least.max(48.0) } else { least };
        let columns = ticks(window.left, window.width, room(column_room), cell.x).map(|x| {
            RULER.centred(
                &(x + base).to_string(),
                self.frame.centre(Cell { x, y: 0 }).x,
                origin.y - RIM,
            )
        });
        let rows = ticks(window.top, window.height, room(18.0), cell.y).map(|y| {
            RULER.right(
                &(y + base).to_string(),
                origin.x - RIM * 0.75,
                self.frame.centre(Cell { x: 0, y }).y,
            )
        });
        columns.chain(rows).collect()
    }
}
