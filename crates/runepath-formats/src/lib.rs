//! Bytes to maps.

pub mod contest;
mod error;
pub mod text;

pub use error::{Error, Place, Result};
