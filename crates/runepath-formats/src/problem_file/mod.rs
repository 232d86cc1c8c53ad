//! Problem files: a contest's grid problem, described in TOML.
//!
//! ```
//! use runepath_formats::problem_file::ProblemFile;
//!
//! let problem = ProblemFile::parse(
//!     r#"
//!     input = ["n m", "numbers n m v"]
//!     start = { row = 1, col = 1 }
//!     goal = { row = "n", col = "m" }
//!     vars = { n = [1, 9], m = [1, 9], v = [0, 99] }
//!     "#,
//!     None,
//! )?;
//! let costs = problem.solve("2 2\n0 7\n3 1\n", 1)?;
//! assert_eq!(problem.output(&costs), "4\n");
//! # Ok::<(), runepath_formats::Error>(())
//! ```

mod blocks;
mod cells;
mod model;
mod parse;
mod planes;
mod read;
mod solve;
mod template;
mod tiles;
mod vars;

pub use model::{Block, Cases, List, ProblemFile, Spelling, Tile, unnamed};
pub use vars::{Bounds, Term, Var};
