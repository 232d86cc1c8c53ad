//! What maps, routes and fields have in common: they can be drawn.

use std::path::PathBuf;

use pyo3::PyClass;
use pyo3::prelude::*;
use runepath_draw::{Notation, Scene, Screen};

use crate::error::{OrRaise, StaleError};
use crate::field::PyField;
use crate::map::PyMap;
use crate::route::PyRoute;
use crate::shared::State;

/// The base of `Map`, `Route` and `Field`, which show themselves as pictures in a notebook.
///
/// A route or a field is drawn on its map, so only until that is edited.
#[pyclass(module = "runepath", frozen, subclass)]
pub struct Picture;

impl Picture {
    pub fn extended<T: PyClass<BaseType = Self>>(subject: T) -> PyClassInitializer<T> {
        PyClassInitializer::from(Self).add_subclass(subject)
    }
}

#[pymethods]
impl Picture {
    /// Writes what the command's `--out` does: `.png`, `.svg` or an interactive `.html` page, or
    /// a field's numbers as `.csv` or `.npy`. The file appears whole or not at all.
    fn save(slf: &Bound<'_, Self>, path: PathBuf) -> PyResult<()> {
        draw(slf, None, |scene| scene.save(&path))?.or_raise()
    }

    /// The picture as plain text: the board, its legend, and a route's bill.
    ///
    ///     >>> "2 steps" in runepath.Map([[1, 1, 1]]).route((0, 0), (0, 2)).text()
    ///     True
    fn text(slf: &Bound<'_, Self>) -> PyResult<String> {
        draw(slf, Some(Notation::Index), |scene| scene.text(&Screen::PLAIN))
    }

    fn _repr_svg_(slf: &Bound<'_, Self>) -> PyResult<Option<String>> {
        display(slf, |scene| scene.svg())
    }

    fn _repr_png_(slf: &Bound<'_, Self>) -> PyResult<Option<Vec<u8>>> {
        display(slf, |scene| scene.png())
    }
}

/// Given `None`, as it is after an edit, a notebook shows the `repr` instead.
fn display<T: Send>(picture: &Bound<Picture>, render: fn(&Scene) -> T) -> PyResult<Option<T>> {
    match draw(picture, Some(Notation::Index), render) {
        Err(error) if error.is_instance_of::<StaleError>(picture.py()) => Ok(None),
        other => other.map(Some),
    }
}

/// Without a `notation`, cells are written as the command writes them.
fn draw<T: Send>(
    picture: &Bound<Picture>,
    notation: Option<Notation>,
    render: impl Send + FnOnce(&Scene) -> T,
) -> PyResult<T> {
    let py = picture.py();
    if let Ok(route) = picture.cast::<PyRoute>() {
        let PyRoute { shared, walk, starts, goals, .. } = route.get();
        shared.query(py, |state| {
            let scene = backdrop(state, walk.edition, notation)?.starts(starts).goals(goals);
            Ok(render(&scene.route(&walk.route).or_raise()?))
        })
    } else if let Ok(field) = picture.cast::<PyField>() {
        let PyField { shared, field, edition, ends, .. } = field.get();
        shared.query(py, |state| {
            let scene = backdrop(state, *edition, notation)?;
            let scene = if field.is_towards() { scene.goals(ends) } else { scene.starts(ends) };
            Ok(render(&scene.field(field)))
        })
    } else {
        picture.cast::<PyMap>()?.get().shared.query(py, |state| {
            let scene = backdrop(state, state.edition, notation)?;
            Ok(render(&scene.starts(&state.origin.starts).goals(&state.origin.goals)))
        })
    }
}

fn backdrop(state: &State, edition: u64, notation: Option<Notation>) -> PyResult<Scene<'_>> {
    if edition != state.edition {
        return Err(StaleError::new_err("this cannot be drawn: its map has since been edited"));
    }
    let own = if state.origin.is_contest { Notation::RowColumn } else { Notation::Xy };
    Ok(Scene::new(&state.map).title(&state.origin.title).notation(notation.unwrap_or(own)))
}
