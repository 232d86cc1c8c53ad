//! Each problem as a choice of rules. Both readers end here.

use runepath::{Bridge, Buffer, Cell, Link, MapBuilder, Mask, Portal, Result, Rules};

use super::Contest;
use super::header::Header;

/// The colours of `runes`, in the order of their numbers.
pub(super) const COLORS: [&str; 2] = ["red", "yellow"];

/// `stones` holds the cells of each colour.
pub(super) fn runes(header: Header, stones: [Mask; 2]) -> Result<Contest> {
    let mut builder = MapBuilder::new(header.width, header.height)?;
    let bridge = Some(Bridge { cost: 2.into(), span: Some(1), charges: None });
    builder.rules(Rules { step: 0.into(), change: 1.into(), bridge, ..Rules::default() });
    for (name, cells) in COLORS.into_iter().zip(&stones) {
        let color = builder.color(name)?;
        builder.paint(color, cells)?;
    }
    let [mut blanks, yellow] = stones;
    blanks.union(&yellow);
    blanks.invert();
    builder.blanks(blanks)?;
    Ok(corner_to_corner(header, builder))
}

/// The cells of a `portals` board.
pub(super) struct PortalsBoard {
    pub walls: Mask,
    pub portals: Mask,
    pub tolls: Buffer<u32>,
    /// The portals whose tolls are too large for `tolls`.
    pub dear_portals: Vec<(usize, i64)>,
}

impl PortalsBoard {
    pub fn new(cells: usize) -> Result<Self> {
        let (walls, portals) = (Mask::new(cells)?, Mask::new(cells)?);
        Ok(Self { walls, portals, tolls: Buffer::zeroed(cells)?, dear_portals: Vec::new() })
    }
}

pub(super) fn portals(header: Header, board: PortalsBoard) -> Result<Contest> {
    let mut builder = MapBuilder::new(header.width, header.height)?;
    builder.rules_mut().step = header.number.into();
    let network = builder.network("main")?;
    builder.walls(board.walls)?.portals(network, board.portals, board.tolls)?;
    for (index, toll) in board.dear_portals {
        builder.set_portal(header.cell(index), Portal { network, toll: toll.into() })?;
    }
    Ok(corner_to_corner(header, builder))
}

/// The tiles of a `slides` maze other than walls and ground.
#[derive(Default)]
pub(super) struct Marks {
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    slides: [Vec<Cell>; 26],
}

impl Marks {
    /// Notes a tile, or says what was expected in its place.
    pub fn note(&mut self, tile: char, cell: Cell) -> std::result::Result<(), &'static str> {
        let cells = match tile {
            '@' => &mut self.starts,
            '=' => &mut self.goals,
            'A'..='Z' => Some(&mut self.slides[tile as usize - 'A' as usize])
                .filter(|ends| ends.len() < 2)
                .ok_or("each letter twice, as the ends of a slide, but this is its third time")?,
            _ => return Err("one of # . @ = or a capital letter"),
        };
        cells.push(cell);
        Ok(())
    }
}

pub(super) fn slides(header: Header, walls: Mask, marks: Marks) -> Result<Contest> {
    let mut builder = MapBuilder::new(header.width, header.height)?;
    builder.walls(walls)?;
    for ends in &marks.slides {
        if let [from, to] = ends[..] {
            builder.link(Link::new(from, to).two_way().forced());
        }
    }
    Ok(Contest { problem: header.problem, builder, starts: marks.starts, goals: marks.goals })
}

fn corner_to_corner(header: Header, builder: MapBuilder) -> Contest {
    let (starts, goals) = (vec![header.cell(0)], vec![header.cell(header.cells() - 1)]);
    Contest { problem: header.problem, builder, starts, goals }
}
