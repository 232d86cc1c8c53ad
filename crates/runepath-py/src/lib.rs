//! The native module of the `runepath` Python package. It converts arguments, releases the GIL and
//! calls the engine. Comments on what Python can see are its docstrings, and their examples are
//! run as tests.

mod array;
mod cells;
mod construct;
mod edit;
mod error;
mod field;
mod files;
mod gis;
mod interrupt;
mod keywords;
mod layers;
mod map;
mod memory;
mod object;
mod output;
mod pickle;
mod picture;
mod question;
mod records;
mod route;
mod rules;
mod scalar;
mod shape;
mod shared;
mod state;

/// The native part of runepath. Import the package instead.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        field::PyField,
        files::{load, parse, solve},
        map::PyMap,
        picture::Picture,
        route::PyRoute,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
