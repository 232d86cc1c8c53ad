//! Every query, through the public API, against a brute force on random mixes of every rule.
//!
//! `oracle` is the manual written a second time. `cases` makes worlds, edits and questions, and
//! shrinks one that fails. The rest hold the engine to the oracle, one family of queries each.
//!
//! Set `RUNEPATH_ROUNDS` to try that many times more worlds.

mod cases;
mod check;
mod edits;
mod fields;
mod geometry;
mod oracle;
mod replay;
mod routes;
