//! Tools for testing solutions of the three contest problems.
//!
//! | Job | Start at |
//! | --- | --- |
//! | Make inputs with their answers | [`Generator`] |
//! | Check an input against the statement | [`Statement::validate`] |
//! | Run a solution on a folder or zip of cases | [`Suite`], [`Judge`] |
//! | Find a small input on which a solution fails | [`Stress`] |
//!
//! This crate holds no solver. Every right answer is the engine's, read from the very bytes that
//! the solution is given.
//!
//! ```
//! use runepath_contest::{Generator, Problem, Statement};
//!
//! let statement = Statement::of(Problem::Runes);
//! let case = Generator::new(statement, 7).shape("far-goal")?.size(4)?.case()?;
//! assert!(statement.validate(&case.input).is_ok());
//! assert_eq!(case.answer, -1);
//! # Ok::<(), runepath_contest::Error>(())
//! ```

mod board;
mod error;
mod generate;
mod interrupt;
mod parallel;
mod run;
mod save;
mod statement;
mod stress;
mod suite;
mod validate;

pub use error::{Error, Result};
pub use generate::{Generator, Planned, Shape};
pub use interrupt::Interrupt;
pub use run::{Judge, Limits, MIB, Report, Solution, Verdict};
pub use runepath_formats::contest::Problem;
pub use save::{Overwrite, save_case, save_set};
pub use statement::{Case, Statement};
pub use stress::{Counterexample, Finding, Progress, Stress, Tried};
pub use suite::Suite;
