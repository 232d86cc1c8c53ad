//! Bytes to maps.

mod error;
pub mod text;

pub use error::{Error, Place, Result};
