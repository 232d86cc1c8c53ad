//! Bytes to maps.
