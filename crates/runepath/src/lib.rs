//! Exact, very fast cheapest routes on tile grids with rules: walls, costs, colour changes,
//! turns, bridges over blanks, toll portals and teleport links.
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
//! - **Ask** for a [`Route`] or a [`Field`] through a [`Query`], or for many costs in a [`Batch`].
//! - **Edit** between queries: [`Map::set_cost`], [`Map::set_wall`], [`Map::add_link`].
//! - **Check** anyone's route, and itemise its cost, with [`Map::replay`].
//!
//! Cells are `(x, y)` from the top left. A cost is paid on entering a cell; zero is an ordinary
//! cost. Where every cost is whole, answers are exact integers up to 2^63 - 1, and past that an
//! error. Otherwise they are floats, within a relative 1e-9 on routes of up to 2^23 moves.

mod batch;
mod bill;
mod cell;
mod closest;
mod cost;
mod error;
mod field;
mod key;
mod map;
mod prepared;
mod query;
mod replay;
mod route;
mod rules;
mod search;
mod simd;
mod store;
#[doc(hidden)]
pub mod threads;
mod tile;
mod trace;
mod walk;

pub use batch::Batch;
pub use bill::{Bill, Item};
pub use cell::Cell;
pub use cost::Cost;
pub use error::{Error, LinkFault, Result};
pub use field::Field;
pub use map::{Map, MapBuilder, Number};
pub use query::Query;
pub use replay::Claim;
pub use route::{Move, MoveKind, Route};
pub use rules::{Bridge, Corners, Moves, Rules};
pub use search::Kernel;
pub use store::{Buffer, Mask};
pub use tile::{Color, Link, Network, Portal, Terrain, Tile};

/// The most cells that a map can have.
pub const MAX_CELLS: usize = 1 << 28;

/// The most search states that a map can have: (ground + blanks x colours x span) x headings x
/// (charges + 1), where a rule that is absent, infinite or cannot bind counts as 1.
pub const MAX_STATES: usize = 1 << 30;

/// The most colours that a map can name.
pub const MAX_COLORS: usize = u16::MAX as usize;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
