//! Searches over cells alone, for kernels that need one to guide their own.

use super::{cells, sweep};
use crate::grid::Arithmetic;
use crate::model::Model;
use crate::search::hubs::Hubs;
use crate::search::scratch::Scratch;
use crate::search::task::{Found, Task};
use crate::types::Result;

/// Whether [`search`] can serve a model.
pub(super) fn serves<A: Arithmetic>(model: &Model<A>) -> bool {
    model.features.is_within(cells::SUPPORTS)
}

/// Leaves every label up to that of the first goal exact.
pub(super) fn search<A: Arithmetic>(
    model: &Model<A>,
    task: &Task,
    scratch: &mut Scratch,
) -> Result<Found> {
    scratch.hubs = Hubs::default();
    let is_wide = model.features.is_within(sweep::SUPPORTS)
        && sweep::fits(model, task)
        && sweep::pays(model, task);
    let search = if is_wide { sweep::search } else { cells::search };
    let found = search(model, task, None, scratch);
    model.interrupt.result().and(found)
}
