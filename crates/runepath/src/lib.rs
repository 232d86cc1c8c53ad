//! Exact, very fast cheapest routes on tile grids with rules: squares, hexes and leaps; walls,
//! thin walls, costs and slopes; colours, turns, runs, ice, keys and bridges; portals and links.
//!
//! ```
//! use runepath::{Link, Map, Rules, Tile};
//!
//! let rows = ["S.~#...",
//!             "..~#..G"];
//! let mut map = Map::from_fn(7, 2, Rules::default(), |cell| {
//!     match rows[cell.y as usize].as_bytes()[cell.x as usize] {
//!         b'#' => Tile::WALL,
//!         b'~' => Tile::GROUND.with_cost(5),
//!         _ => Tile::GROUND,
//!     }
//! })?;
//! assert_eq!(map.route((0, 0), (6, 1))?, None);
//!
//! map.add_link(Link::new((0, 1), (4, 1)).with_cost(3))?;
//! let route = map.route((0, 0), (6, 1))?.expect("the link leads past the wall");
//! assert_eq!(route.cost, 6);
//! assert_eq!(map.replay(route.start, &route.moves)?.total, 6);
//! # Ok::<(), runepath::Error>(())
//! ```
//!
//! - **Build** a [`Map`] with [`Map::from_costs`], [`Map::from_fn`] or a [`MapBuilder`].
//! - **Ask** for a [`Route`] or a [`Field`] through a [`Query`], or for many in a [`Batch`].
//! - **Edit** between queries: [`Map::set_cost`], [`Map::set_wall`], [`Map::set_tile`],
//!   [`Map::add_link`].
//! - **Check** anyone's route, and itemise its cost, with [`Map::replay`].
//!
//! Cells are `(x, y)` from the top left. A cost is paid on entering a cell; zero is an ordinary
//! cost. Where every cost is whole, answers are exact integers up to 2^63 - 1, and past that an
//! error. Otherwise they are floats, within a relative 1e-9 on routes of up to 2^23 moves.
//!
//! The feature `serde` makes the plain data types serialisable.

// Each of these imports only from those above it.
mod types;

mod workers;

mod grid;

mod board;

mod model;

mod search;

mod kernel;

mod index;

mod map;

mod query;

#[cfg(test)]
mod tests;

pub use board::Number;
pub use grid::Mask;
pub use map::{Map, MapBuilder};
pub use query::{Batch, Bill, Claim, Field, Flow, Item, Options, Query};
pub use search::scratch::release_spare_memory;
pub use types::{
    Attribute, Breach, Bridge, Cell, Color, Corners, Cost, CostKind, DoorKey, Error, Hex, Kernel,
    Link, LinkFault, MAX_CELLS, MAX_COLORS, MAX_KEYS, MAX_STATES, Move, MoveKind, Moves, NameKind,
    Network, Obstacle, Offsets, Portal, Pricing, QueryFault, Result, Route, Rule, RuleFault, Rules,
    Run, Side, Sides, Slope, Terrain, Tile, TileFault, Turns, Wrap,
};

/// What runepath's own crates share. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::grid::{Buffer, insert_words};

    pub mod workers {
        pub use crate::workers::*;
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/games.md")]
struct Games;
