//! A batch of costs that Ctrl-C can interrupt.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use runepath::{Cell, Cost};

use crate::error::OrRaise;
use crate::object::Object;
use crate::output;
use crate::shared::Shared;

/// Checking takes the GIL, which a busy Python thread gives up only after 5 ms.
const SIGNAL_PERIOD: Duration = Duration::from_millis(50);

pub fn costs<'py>(
    py: Python<'py>,
    shared: &Shared,
    pairs: &[(Cell, Cell)],
    threads: usize,
) -> PyResult<Object<'py>> {
    let (costs, whole) = shared.query(py, |state| {
        let (mut checked, mut signal) = (Instant::now(), Ok(()));
        let costs = state.map.batch(pairs).threads(threads).run_with(|_| {
            if signal.is_ok() && checked.elapsed() >= SIGNAL_PERIOD {
                (signal, checked) = (Python::attach(|py| py.check_signals()), Instant::now());
            }
            if signal.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        signal?;
        Ok((costs.or_raise()?, state.map.is_whole()))
    })?;
    output::costs(py, costs.len(), whole, costs.iter().map(|cost| cost.unwrap_or(Cost::Int(-1))))
}
