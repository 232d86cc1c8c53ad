//! The rectangle of Tiled's cells that becomes the map, and what tiles and objects cover of it.

use std::cell::Cell;
use std::ops::Range;

use kurbo::{Affine, Point, Vec2};
use runepath::MapBuilder;
use rustc_hash::FxHashMap;

use super::cover::Cover;
use super::document::{Document, Layer};
use super::layout::{Node, Orientation, STEPS};
use super::object::Object;
use super::shape::Outline;
use super::tileset::{GID_BITS, PlacedTile};
use crate::{Error, Result};

/// One pass may cover each cell this often, and so many cells more. A few lines of a file can ask
/// for far more than any map needs.
const COVERINGS: u64 = 256;
const SPARE_WORK: u64 = 1 << 27;

/// The work of finding or laying a span or a side, in cells covered.
const PIECE_WORK: u64 = 8;

pub struct Grid<'a> {
    pub document: &'a Document<'a>,
    /// Tiled's coordinates of cell 0,0.
    pub origin: [i64; 2],
    pub width: u32,
    pub height: u32,
    work: Cell<u64>,
}

/// A side of a cell, which is given by its index in reading order.
pub type Fence = (usize, &'static str);

impl<'a> Grid<'a> {
    pub fn new(document: &'a Document<'a>) -> Result<Self> {
        let (origin, size) = match document.size {
            Some(size) => ([0, 0], size.map(u64::from)),
            None => bounds(document)?,
        };
        let (width, height) = MapBuilder::check_size(size[0], size[1])?;
        Ok(Self { document, origin, width, height, work: Cell::new(0) })
    }

    pub fn len(&self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The value of `hex`, where the map has one. A shift by an odd number of lines changes it.
    pub fn hex(&self) -> Option<&'static str> {
        let layout = &self.document.layout;
        let is_even = layout.shifts_even? == (layout.swap(self.origin)[1] % 2 == 0);
        let names = if layout.is_transposed { ["odd-q", "even-q"] } else { ["odd-r", "even-r"] };
        Some(names[usize::from(is_even)])
    }

    pub fn begin_pass(&self) {
        self.work.set(0);
    }

    /// Calls `lay` for each tile of a layer, with the node that it stands on and what `plan` made of
    /// its number. Tiles that `plan` makes nothing of are passed over.
    pub fn each_tile<T>(
        &self,
        layer: &Layer,
        mut plan: impl FnMut(PlacedTile) -> Result<Option<T>>,
        mut lay: impl FnMut(&T, Node) -> Result<()>,
    ) -> Result<()> {
        let (mut known, mut plans, mut last) = (FxHashMap::default(), Vec::new(), (0, 0));
        each_gid(layer, |gid, cell| {
            if gid != last.0 {
                last = (gid, *known.entry(gid).or_insert(plans.len()));
                if last.1 == plans.len() {
                    plans.push(plan(self.document.tilesets.get(gid))?);
                }
            }
            plans[last.1].as_ref().map_or(Ok(()), |plan| lay(plan, self.document.layout.node(cell)))
        })
    }

    /// Calls `lay` with the index of each cell under `cover`, once that is moved by `shift`.
    #[inline]
    pub fn each_cell(&self, cover: &Cover, shift: Node, mut lay: impl FnMut(usize)) -> Result<()> {
        let mut work = 0;
        for (v, span) in &cover.spans {
            let (first, count, stride) =
                self.clip(v + shift[1], span.start + shift[0]..span.end + shift[0]);
            (0..count).for_each(|step| lay(first + step * stride));
            work += count as u64 + 1;
        }
        // A tile that covers one cell was paid for by its place in the file.
        if work > 2 { self.spend(work) } else { Ok(()) }
    }

    /// Calls `close` with the sides under `cover`, once that is moved by `shift`. Each comes as
    /// the two cells that share it see it, where they are on the map.
    #[inline]
    pub fn each_fence(
        &self,
        cover: &Cover,
        shift: Node,
        mut close: impl FnMut([Option<Fence>; 2]),
    ) -> Result<()> {
        for &([u, v], step) in &cover.blocked {
            let Some(sides) = self.document.layout.sides()[step] else { continue };
            close([0, 1].map(|end| {
                let [du, dv] = STEPS[step].map(|offset| offset * end as i64);
                let u = u + du + shift[0];
                let (index, count, _) = self.clip(v + dv + shift[1], u..u + 1);
                (count > 0).then_some((index, sides[end]))
            }));
        }
        if cover.blocked.is_empty() {
            Ok(())
        } else {
            self.spend(cover.blocked.len() as u64 * PIECE_WORK)
        }
    }

    /// The cells of a span that are on the map: the first's index, their number, and the stride.
    #[inline]
    fn clip(&self, v: i64, span: Range<i64>) -> (usize, usize, usize) {
        let layout = &self.document.layout;
        let [first_place, first_line] = layout.swap(self.origin);
        let [length, lines] = layout.swap([self.width, self.height].map(i64::from));
        let [stride, line_stride] = layout.swap([1, self.width as usize]);
        let place = |u: i64| (u + layout.slant(v) - first_place).clamp(0, length) as usize;
        let (line, start) = (v - first_line, place(span.start));
        match (0..lines).contains(&line) {
            true => (line as usize * line_stride + start * stride, place(span.end) - start, stride),
            false => (0, 0, 0),
        }
    }

    fn spend(&self, work: u64) -> Result<()> {
        self.work.set(self.work.get() + work);
        if self.work.get() > COVERINGS * self.len() as u64 + SPARE_WORK {
            return Err(too_intricate());
        }
        Ok(())
    }

    /// What an outline on the screen covers. If it `repeats`, it belongs to a tile on node 0,0, and
    /// must serve wherever on the map that tile stands.
    pub fn cover(&self, outline: &Outline, repeats: bool) -> Result<Cover> {
        let layout = &self.document.layout;
        let [length, lines] = layout.swap([self.width, self.height].map(i64::from));
        let across = length + layout.slant(lines) + 2;
        let [u, v] = layout.node(self.origin);
        let reach = match repeats {
            true => [-across..across, -lines - 1..lines + 1],
            false => [u - across..u + across, v - 1..v + lines + 1],
        };
        let steps = layout.sides().map(|sides| sides.is_some());
        let cover = Cover::of(outline, layout.centres.inverse(), &reach, steps);
        let cover = cover.ok_or_else(too_intricate)?;
        self.spend(cover.work as u64 * PIECE_WORK).map(|()| cover)
    }

    /// From the pixels of a tile's picture to the screen, where it stands on node 0,0 of a layer.
    pub fn tile_placement(&self, tile: &PlacedTile, layer: &Layer) -> Affine {
        let layout = &self.document.layout;
        let drawn = tile.drawn(tile.size_in_layer(layout.cell), layout.cell, layout.has_hexes());
        drawn.then_translate(layout.anchor().to_vec2() + layer.offset)
    }

    /// The cells that a tile on node 0,0 stands for. Seen from above, those are the cells under its
    /// picture. In the other orientations a tall picture shows height, and it has one cell.
    pub fn tile_footprint(&self, tile: &PlacedTile, layer: &Layer) -> Result<Cover> {
        let layout = &self.document.layout;
        if layout.orientation == Orientation::Orthogonal {
            let picture = Outline::rectangle(tile.size(layout.cell));
            let cover = self.cover(&picture.moved(self.tile_placement(tile, layer)), true)?;
            if !cover.spans.is_empty() {
                return Ok(cover);
            }
        }
        Ok(Cover::node(layout.nearest(layout.centres * Point::ZERO + layer.offset)))
    }

    /// From the pixels of a tile object's picture to the screen.
    pub fn object_placement(&self, object: &Object, tile: &PlacedTile, layer: &Layer) -> Affine {
        let (layout, shape) = (&self.document.layout, &object.shape);
        let own = tile.size(layout.cell);
        let or = |given: f64, own| if given == 0.0 { own } else { given };
        let size = Vec2::new(or(shape.size.x, own.x), or(shape.size.y, own.y));
        let across = if layout.orientation == Orientation::Isometric { 0.5 } else { 0.0 };
        let held = tile.set.alignment.unwrap_or(Vec2::new(across, 1.0));
        let corner = Vec2::new(-held.x * size.x, (1.0 - held.y) * size.y);
        let drawn = tile.drawn(size, layout.cell, layout.has_hexes());
        let position = (layout.projection * shape.position).to_vec2();
        (shape.turn(layout.projection) * drawn.then_translate(position + corner))
            .then_translate(layer.offset)
    }

    /// What an object covers, and the node under its middle.
    pub fn object_footprint(&self, object: &Object, layer: &Layer) -> Result<(Cover, Node)> {
        let layout = &self.document.layout;
        let Some(tile) = &object.tile else {
            let outline =
                object.shape.outline(layout.projection).moved(Affine::translate(layer.offset));
            // A point on the corner of a cell belongs to the cell that begins there.
            let middle = layout.nearest(outline.middle() + Vec2::new(1e-6, 2e-6));
            return Ok((self.cover(&outline, false)?, middle));
        };
        let placement = self.object_placement(object, tile, layer);
        let picture = Outline::rectangle(tile.size(layout.cell)).moved(placement);
        let middle = picture.middle();
        if layout.orientation == Orientation::Orthogonal {
            return Ok((self.cover(&picture, false)?, layout.nearest(middle)));
        }
        let bottom = picture.points.iter().fold(middle.y, |bottom, corner| bottom.max(corner.y));
        let foot = layout.nearest((middle.x, middle.y.max(bottom - layout.cell.y / 2.0)).into());
        Ok((Cover::node(foot), foot))
    }
}

fn too_intricate() -> Error {
    Error::new(format!(
        "its shapes and large tiles are too intricate, or cover the map more than {COVERINGS} times"
    ))
}

/// Calls `visit` with the number and Tiled's coordinates of each tile of a layer.
fn each_gid(layer: &Layer, mut visit: impl FnMut(u32, [i64; 2]) -> Result<()>) -> Result<()> {
    for chunk in &layer.chunks {
        let [width, height] = chunk.size.map(u64::from);
        MapBuilder::check_size(width, height).map_err(|error| layer.error(error))?;
        let gids =
            chunk.data.gids((width * height) as usize).map_err(|fault| layer.error(fault))?;
        let [left, top] = chunk.corner.map(i64::from);
        for (row, y) in gids.chunks(width as usize).zip(top..) {
            for (&gid, x) in row.iter().zip(left..).filter(|(gid, _)| **gid & GID_BITS != 0) {
                visit(gid, [x, y])?;
            }
        }
    }
    Ok(())
}

/// The corner and the size of the least rectangle that holds the tiles of an infinite map.
fn bounds(document: &Document) -> Result<([i64; 2], [u64; 2])> {
    let (mut least, mut most) = ([i64::MAX; 2], [i64::MIN; 2]);
    for layer in &document.layers {
        each_gid(layer, |_, [x, y]| {
            (least, most) = ([least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]);
            Ok(())
        })?;
    }
    if least[0] > most[0] {
        return Err(Error::new("this map is infinite and has no tiles, so it has no size"));
    }
    Ok((least, [0, 1].map(|axis| most[axis].abs_diff(least[axis]) + 1)))
}
