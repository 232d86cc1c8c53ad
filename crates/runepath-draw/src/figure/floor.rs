//! The cells' paint and the lines between them, as shapes or as a bitmap.

use runepath::{Cell, Side, Terrain};
use tiny_skia::Rect;

use super::frame::{Frame, file_block};
use super::shape::{Outline, Pen, Shape, point};
use super::signs::{ROOMY, Signs, TINY, hatched};
use super::trail;
use crate::bitmap::Bitmap;
use crate::grid::{Grid, blend};
use crate::lattice::Tiling;
use crate::paint;
use crate::palette::Palette;
use crate::scene::{Scene, Shading};

/// `block` by `block` cells make a pixel.
pub(super) fn bitmap(scene: &Scene, palette: &Palette, frame: Frame, block: u32) -> Option<Shape> {
    let is_hatched = frame.is_bitmap()
        && palette.colors.len() > 1
        && !matches!(scene.shading, Shading::Heat { .. });
    let pitch = file_block(frame.window);
    let paint = |cell: Cell| match is_hatched.then(|| scene.tile(cell).color).flatten() {
        Some(color) => hatched(palette.paint(cell), color.index(), cell.x / pitch, cell.y / pitch),
        None => palette.paint(cell),
    };
    let grid = Grid::new(frame.window, block, block);
    let mut pixel = point(frame.pitch.x * grid.across as f32, frame.pitch.y * grid.down as f32);
    let (mut columns, mut rows) = (grid.columns(), grid.rows());
    let mut pixels: Vec<_> = if frame.is_hex() {
        // Two pixels to a cell can show that its row or column is shifted by half of one.
        *if frame.lattice.tiling == Tiling::Flat { &mut pixel.y } else { &mut pixel.x } /= 2.0;
        let count = |length: f32, pixel: f32| ((length / pixel + 0.01) as u32).max(1);
        (columns, rows) = (count(frame.extent.x, pixel.x), count(frame.extent.y, pixel.y));
        let middles = (0..rows).flat_map(|y| {
            (0..columns).map(move |x| point((x as f32 + 0.5) * pixel.x, (y as f32 + 0.5) * pixel.y))
        });
        middles.map(|at| frame.cell_at(frame.corner + at).map_or(paint::PAPER, paint)).collect()
    } else {
        grid.blocks().map(|block| blend(block, paint)).collect()
    };
    if trail::is_dense(scene, frame) {
        for (_, step) in scene.moves().filter(|(_, step)| frame.window.contains(step.to)) {
            let at = frame.centre(step.to) - frame.corner;
            let (x, y) = ((at.x / pixel.x) as u32, (at.y / pixel.y) as u32);
            pixels[(y.min(rows - 1) * columns + x.min(columns - 1)) as usize] = paint::ROUTE;
        }
    }
    let (width, height) = (columns as f32 * pixel.x, rows as f32 * pixel.y);
    let area = Rect::from_xywh(frame.corner.x, frame.corner.y, width, height)?;
    Some(Shape::Image(Bitmap::new(columns, rows, pixels), area))
}

pub(super) fn shapes(palette: &Palette, frame: Frame) -> impl Iterator<Item = Shape> {
    let mut floor = Signs::new(frame);
    let painted: Vec<_> = frame.window.cells().map(|cell| (cell, palette.paint(cell))).collect();
    for run in painted.chunk_by(|a, b| !frame.is_hex() && a.0.y == b.0.y && a.1 == b.1) {
        floor.cells(frame.centre(run[0].0), run.len() as u32, run[0].1);
    }
    floor.into_shapes()
}

/// Hairlines between cells that are not walls, where cells are large enough to count; a darker one
/// between heights; and a bold one between territories.
pub(super) fn lines(scene: &Scene, frame: Frame) -> impl Iterator<Item = Shape> {
    let [mut plain, mut contours, mut borders] = [(); 3].map(|()| Outline::default());
    let is_heat = matches!(scene.shading, Shading::Heat { .. });
    let open = |cell| {
        let tile = frame.window.contains(cell).then(|| scene.tile(cell));
        Some((cell, tile.filter(|tile| tile.terrain != Terrain::Wall)?))
    };
    let sides: &[Side] = match frame.lattice.tiling {
        Tiling::Squares => &[Side::E, Side::S],
        Tiling::Pointy => &[Side::E, Side::SE, Side::SW],
        Tiling::Flat => &[Side::S, Side::SE, Side::SW],
    };
    let has_lines = frame.size() >= TINY || scene.owners.is_some();
    for (cell, here) in frame.window.cells().take_while(|_| has_lines).filter_map(open) {
        for &side in sides {
            let Some((next, there)) = scene.map.neighbor(cell, side).and_then(open) else {
                continue;
            };
            let lines = match (scene.owner(cell), scene.owner(next)) {
                (Some(this), Some(that)) if this != that => &mut borders,
                _ if frame.size() < TINY => continue,
                _ if here.height != there.height && !is_heat => &mut contours,
                _ => &mut plain,
            };
            *lines = std::mem::take(lines).line(frame.edge(cell, side));
        }
    }
    let width = if frame.size() >= ROOMY { 1.0 } else { 0.5 };
    let lines = [
        plain.stroke(Pen::solid(paint::PAPER, width)),
        contours.stroke(Pen::solid(paint::HIGHEST.mix(paint::INK, 0.2), width)),
        borders.stroke(Pen::solid(paint::INK, 2.0 * width)),
    ];
    lines.into_iter().flatten()
}

/// The board's border. Edges that join are dashed.
pub(super) fn border(scene: &Scene, frame: Frame) -> impl Iterator<Item = Shape> {
    let (map, window) = (scene.map, frame.window);
    let [mut closed, mut joined] = [(); 2].map(|()| Outline::default());
    let mut add = |ends, is_joined| {
        let lines = if is_joined { &mut joined } else { &mut closed };
        *lines = std::mem::take(lines).line(ends);
    };
    if frame.is_hex() && !frame.is_bitmap() {
        for cell in window.cells() {
            for side in map.rules().moves.sides().iter() {
                let next = map.neighbor(cell, side);
                let is_joined =
                    next.is_some_and(|to| cell.x.abs_diff(to.x).max(cell.y.abs_diff(to.y)) > 1);
                if is_joined || !next.is_some_and(|next| window.contains(next)) {
                    add(frame.edge(cell, side), is_joined);
                }
            }
        }
    } else {
        let wrap = map.rules().wrap;
        let at = |x, y| frame.corner + point(x * frame.extent.x, y * frame.extent.y);
        for far in [0.0, 1.0] {
            add([at(far, 0.0), at(far, 1.0)], wrap.x() && window.width == map.width());
            add([at(0.0, far), at(1.0, far)], wrap.y() && window.height == map.height());
        }
    }
    let lines = [closed.stroke(Pen::solid(paint::WALL, 1.0)), joined.stroke(JOINED)];
    lines.into_iter().flatten()
}

pub(super) const JOINED: Pen = Pen { paint: paint::WRAP, width: 2.5, dash: Some(5.0) };
