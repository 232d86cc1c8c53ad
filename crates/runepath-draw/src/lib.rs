//! Shows runepath's maps, routes and fields to people.
//!
//! A [`Scene`] says what to show. It can then be drawn as terminal text, SVG, PNG or an
//! interactive page, all with the same colours, legend and bill.
//!
//! ```
//! use runepath::Map;
//! use runepath_draw::{Scene, Screen};
//!
//! let map = Map::from_costs(4, 1, &[1, 1, 1, 5])?;
//! let route = map.route((0, 0), (3, 0))?.expect("nothing is in the way");
//! let scene = Scene::new(&map).title("corridor").route(&route)?;
//!
//! assert!(scene.text(&Screen::PLAIN).contains("2 steps × 1"));
//! assert!(scene.svg().starts_with("<svg"));
//! # Ok::<(), runepath_draw::Error>(())
//! ```

mod barriers;
mod bill;
mod bitmap;
mod caption;
mod error;
mod figure;
mod grid;
mod html;
mod lattice;
mod legend;
mod numbers;
mod obstacle;
mod paint;
mod palette;
mod save;
mod scene;
mod terminal;
mod words;

pub use error::Error;
pub use save::{Format, replace_file};
pub use scene::Scene;
pub use terminal::Screen;
pub use words::{Notation, printable};
