//! What maps, routes and fields have in common: they can be drawn.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::PyClass;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use runepath_draw::{Notation, Scene, Screen};
use runepath_formats::gis::Kind;

use crate::error::{OrRaise, StaleError};
use crate::gis;
use crate::shared::Shared;
use crate::state::{Survey, Walk};

/// What is drawn on the map.
pub enum Subject {
    Map,
    Route(Arc<Walk>),
    Field(Arc<Survey>),
}

/// The base of `Map`, `Route` and `Field`, which show themselves as pictures in a notebook.
///
/// A route or a field is drawn on its map, so only until that is edited.
#[pyclass(module = "runepath", frozen, subclass)]
pub struct Picture {
    shared: Arc<Shared>,
    subject: Subject,
}

impl Picture {
    pub fn extended<T: PyClass<BaseType = Self>>(
        shared: &Arc<Shared>,
        subject: Subject,
        subclass: T,
    ) -> PyClassInitializer<T> {
        PyClassInitializer::from(Self { shared: shared.clone(), subject }).add_subclass(subclass)
    }

    /// Given `None`, as it is after an edit, a notebook shows the `repr` instead.
    fn display<T: Send>(&self, py: Python<'_>, render: fn(Scene) -> T) -> PyResult<Option<T>> {
        match self.draw(py, Some(Notation::Index), render) {
            Err(error) if error.is_instance_of::<StaleError>(py) => Ok(None),
            other => other.map(Some),
        }
    }

    /// Without a `notation`, cells are written as the command writes them.
    fn draw<T: Send>(
        &self,
        py: Python<'_>,
        notation: Option<Notation>,
        render: impl Send + FnOnce(Scene) -> T,
    ) -> PyResult<T> {
        self.shared.query(py, |state| {
            let origin = &state.origin;
            let own = if origin.is_contest { Notation::RowColumn } else { Notation::Xy };
            let backdrop = |edition| {
                let scene = Scene::new(state.map_as_of(edition)?).title(&origin.title);
                PyResult::Ok(scene.notation(notation.unwrap_or(own)))
            };
            Ok(render(match &self.subject {
                Subject::Map => {
                    backdrop(state.edition)?.starts(&origin.starts).goals(&origin.goals)
                }
                Subject::Route(walk) => (backdrop(walk.edition)?)
                    .starts(&walk.question.starts)
                    .goals(&walk.question.goals)
                    .options(&walk.question.options_with_budget(&state.map))
                    .route(&walk.route)
                    .or_raise()?,
                Subject::Field(survey) => (backdrop(survey.edition)?)
                    .starts(&survey.question.starts)
                    .goals(&survey.question.goals)
                    .field(&survey.field),
            }))
        })
    }
}

#[pymethods]
impl Picture {
    /// Writes what the command's `--out` does: `.png`, `.svg` or an interactive `.html` page, a
    /// route's line as `.geojson`, or a field's numbers as `.csv`, `.npy`, `.tif` or `.asc`. The
    /// file appears whole or not at all.
    ///
    /// With `nearest`, a field shows its territories in place of its costs.
    #[pyo3(signature = (path, *, nearest=false))]
    fn save(&self, py: Python<'_>, path: PathBuf, nearest: bool) -> PyResult<()> {
        let is_field = matches!(self.subject, Subject::Field(_));
        if nearest && !is_field {
            return Err(PyValueError::new_err("only a field has nearest sources"));
        }
        let note = match (&self.subject, Kind::of(&path, is_field)) {
            (Subject::Route(walk), Some(_)) => {
                self.shared.query(py, |state| gis::save_route(&path, state, walk))?
            }
            (Subject::Field(survey), Some(kind)) => self
                .shared
                .query(py, |state| gis::save_field(&path, kind, state, survey, nearest))?,
            _ => {
                let save =
                    |scene: Scene| if nearest { scene.nearest()? } else { scene }.save(&path);
                return self.draw(py, None, save)?.or_raise();
            }
        };
        note.map_or(Ok(()), |note| py.import("warnings")?.call_method1("warn", (note,)).map(drop))
    }

    /// The picture as plain text: the board, its legend, and a route's bill.
    ///
    ///     >>> "2 steps" in runepath.Map([[1, 1, 1]]).route((0, 0), (0, 2)).text()
    ///     True
    fn text(&self, py: Python<'_>) -> PyResult<String> {
        self.draw(py, Some(Notation::Index), |scene| scene.text(&Screen::PLAIN))
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.display(py, |scene| scene.svg())
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Option<Vec<u8>>> {
        self.display(py, |scene| scene.png())
    }
}
