//! What every problem draws, writes and checks its inputs with.

pub(crate) mod board;
pub(crate) mod corridors;
pub(crate) mod rng;
pub(crate) mod scanner;
pub(crate) mod shape;
pub(crate) mod sketch;
