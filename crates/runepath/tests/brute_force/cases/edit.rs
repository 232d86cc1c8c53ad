//! What can be done to a map between queries, and the same to a world.

use runepath::{Cell, Link, Map};

use super::build::tile;
use crate::oracle::{Spot, World, other_end};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    SetCost(Cell, f64),
    SetWall(Cell, bool),
    SetTile(Cell, Spot),
    AddLink(Link),
    RemoveLink(Cell, Cell),
    Copy,
    ReleaseMemory,
}

impl Edit {
    pub fn apply_to_map(&self, map: &mut Map) -> runepath::Result<()> {
        match *self {
            Self::SetCost(cell, cost) => map.set_cost(cell, cost)?,
            Self::SetWall(cell, wall) => map.set_wall(cell, wall)?,
            Self::SetTile(cell, spot) => map.set_tile(cell, tile(map, &spot))?,
            Self::AddLink(link) => map.add_link(link)?,
            Self::RemoveLink(from, to) => drop(map.remove_link(from, to)?),
            Self::Copy => *map = map.try_clone()?,
            Self::ReleaseMemory => map.release_memory(),
        }
        Ok(())
    }

    /// Says whether the rules allow it. If not, it changes nothing.
    pub fn apply_to_world(&self, world: &mut World) -> bool {
        match *self {
            Self::SetCost(cell, cost) => world.at_mut(cell).cost = Some(cost),
            Self::SetWall(cell, wall) => world.at_mut(cell).wall = wall,
            Self::SetTile(cell, spot) => {
                let is_linked = world.links.iter().any(|link| [link.from, link.to].contains(&cell));
                if is_linked && (spot.blank || spot.door.is_some()) {
                    return false;
                }
                // A tile is a wall or a blank, never both.
                *world.at_mut(cell) = Spot { blank: spot.blank && !spot.wall, ..spot };
            }
            Self::AddLink(link) if may_add(world, &link) => world.links.push(link),
            Self::AddLink(_) => return false,
            Self::RemoveLink(from, to) => world.links.retain(|it| other_end(it, from) != Some(to)),
            Self::Copy | Self::ReleaseMemory => {}
        }
        true
    }

    pub fn cells_mut(&mut self) -> Vec<&mut Cell> {
        match self {
            Self::SetCost(cell, _) | Self::SetWall(cell, _) | Self::SetTile(cell, _) => vec![cell],
            Self::AddLink(Link { from, to, .. }) | Self::RemoveLink(from, to) => vec![from, to],
            Self::Copy | Self::ReleaseMemory => Vec::new(),
        }
    }
}

fn may_add(world: &World, link: &Link) -> bool {
    let forces = |link: &Link, cell| link.forced && other_end(link, cell).is_some();
    let is_fit = |end| {
        let is_second = forces(link, end) && world.links.iter().any(|other| forces(other, end));
        world.at(end).is_ground() && world.at(end).door.is_none() && !is_second
    };
    link.from != link.to && is_fit(link.from) && is_fit(link.to)
}
