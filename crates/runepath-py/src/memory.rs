//! Lists that grow with the input. Where Rust's own would abort, these raise `MemoryError`.

use pyo3::prelude::*;
use runepath::Error;

use crate::error::exception;

pub fn reserve<T>(list: &mut Vec<T>, more: usize) -> PyResult<()> {
    let bytes = more.saturating_add(list.len()).saturating_mul(size_of::<T>());
    list.try_reserve(more).map_err(|_| exception(Error::OutOfMemory { bytes }))
}

/// Makes sure that there is room for many small blocks, which Rust can only ask for infallibly.
pub fn require(bytes: usize) -> PyResult<()> {
    reserve(std::hint::black_box(&mut Vec::<u8>::new()), bytes)
}

pub fn try_collect<T>(items: impl IntoIterator<Item = PyResult<T>>) -> PyResult<Vec<T>> {
    let (items, mut list) = (items.into_iter(), Vec::new());
    reserve(&mut list, items.size_hint().0)?;
    for item in items {
        reserve(&mut list, 1)?;
        list.push(item?);
    }
    Ok(list)
}

pub fn collect<T>(items: impl IntoIterator<Item = T>) -> PyResult<Vec<T>> {
    try_collect(items.into_iter().map(Ok))
}
