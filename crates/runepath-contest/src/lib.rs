//! Tools for testing solutions of contest problems on grids.
//!
//! | Job | Start at |
//! | --- | --- |
//! | Name a built-in problem, or load a problem file | [`AnyProblem`] |
//! | Make inputs with their answers | [`Generator`] |
//! | Check an input against the statement | [`Statement::validate`] |
//! | Run a solution on a folder or zip of cases | [`Suite`], [`Judge`] |
//! | Run a whole class's solutions | [`Class`], [`Marking`] |
//! | Find a small input on which a solution fails | [`Stress`] |
//!
//! This crate holds no solver. Every right answer is the engine's or a reference program's, read
//! from the very bytes that the solution is given.
//!
//! ```
//! use runepath_contest::{Generator, Problem, Statement};
//!
//! let statement = Statement::of(Problem::Runes);
//! let case = Generator::new(statement.clone(), 7).shape("far-goal")?.size(4)?.one().case()?;
//! assert!(statement.validate(&case.input).is_ok());
//! assert_eq!(case.output, "-1\n");
//! # Ok::<(), runepath_contest::Error>(())
//! ```

mod class;
mod error;
mod generate;
mod in_order;
mod input;
mod interrupt;
mod marking;
mod problems;
mod run;
mod save;
mod statement;
mod stress;
mod suite;

pub use class::{Class, Student};
pub use error::{Error, Result};
pub use generate::{Case, Generator, Planned};
pub use input::shape::Shape;
pub use interrupt::Interrupt;
pub use marking::{Marking, Marks};
pub use problems::{Answer, AnyProblem};
pub use run::{Comparison, Compilers, Helper, Judge, Limits, MIB, Report, Solution, Verdict};
pub use runepath_formats::contest::Problem;
pub use save::{Overwrite, save_case, save_file, save_set};
pub use statement::Statement;
pub use stress::{Counterexample, Finding, Progress, Stress, Tried};
pub use suite::Suite;
