//! Results as files for a GIS. Each function returns what the user should know of the file.

use std::io::Write;
use std::path::Path;

use pyo3::prelude::*;
use runepath_draw::replace_file;
use runepath_formats::gis::{Kind, Surface, write_route};

use crate::error::{OrRaise, os_error};
use crate::state::{State, Survey, Walk};

pub fn save_route(path: &Path, state: &State, walk: &Walk) -> PyResult<Option<String>> {
    let place = state.origin.georeference.as_ref();
    replace_file(path, |out| write_route(out, Some(&walk.route), place))
        .map_err(|error| os_error(error, path))?;
    Ok(Kind::GeoJson.note(place))
}

pub fn save_field(
    path: &Path,
    kind: Kind,
    state: &State,
    Survey { field, .. }: &Survey,
    nearest: bool,
) -> PyResult<Option<String>> {
    let place = state.origin.georeference.as_ref();
    let nearest = nearest.then(|| field.nearest(&state.map)).transpose().or_raise()?;
    let surface = Surface { field, nearest: nearest.as_deref(), place, progress: None };
    replace_file(path, |out| surface.write(kind, out)).map_err(|error| os_error(error, path))?;
    if let Some(text) = kind.prj(place) {
        let path = path.with_extension("prj");
        replace_file(&path, |out| out.write_all(text.as_bytes()))
            .map_err(|error| os_error(error, &path))?;
    }
    Ok(kind.note(place))
}
