//! Running programs under limits. This guards against mistakes; it is no sandbox.

mod compare;
mod compile;
mod file_io;
mod helper;
mod judge;
mod language;
mod limits;
mod meter;
mod process;
mod program;
mod report;
mod scratch;
mod solution;
mod watch;

pub use compile::Compilers;
pub use helper::Helper;
pub use judge::{Comparison, Judge};
pub(crate) use language::is_source;
pub(crate) use limits::Allowance;
pub use limits::{Limits, MIB};
pub use report::{Report, Verdict};
pub use solution::Solution;
