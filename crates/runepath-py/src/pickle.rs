//! The parts of a pickle that `Map` has no public attribute or argument for. The format itself is
//! in `runepath/_pickle.py`.

use pyo3::prelude::*;
use runepath::Cost;
use runepath_formats::{Crs, GeoKeys, Georeference};

use crate::error::OrRaise;
use crate::layers::fits_int64;
use crate::object::Object;
use crate::shared::Shared;
use crate::state::{Origin, State};
use crate::{cells, memory, output, scalar};

#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
struct Place {
    transform: [f64; 6],
    epsg: Option<u32>,
    in_degrees: bool,
    wkt: Option<String>,
    geo_keys: Option<(Vec<u16>, Vec<f64>, String)>,
}

impl Place {
    fn of(georeference: &Georeference) -> Self {
        let Crs { epsg, in_degrees, wkt, geo_keys } = georeference.crs.clone();
        let geo_keys = geo_keys.map(|keys| (keys.directory, keys.doubles, keys.text));
        Self { transform: georeference.transform(), epsg, in_degrees, wkt, geo_keys }
    }

    fn restore(self) -> PyResult<Georeference> {
        let Self { transform, epsg, in_degrees, wkt, geo_keys } = self;
        let mut georeference = Georeference::new(transform).or_raise()?;
        let geo_keys =
            geo_keys.map(|(directory, doubles, text)| GeoKeys { directory, doubles, text });
        georeference.crs = Crs { epsg, in_degrees, wkt, geo_keys };
        Ok(georeference)
    }
}

#[derive(IntoPyObject)]
pub struct Unlisted<'py> {
    title: String,
    is_contest: bool,
    budget: Option<Object<'py>>,
    georeference: Option<Place>,
    rounding: f64,
    /// The layers that most maps lack, and this one has.
    rare_layers: Vec<&'static str>,
    /// The cells whose whole costs a float64 layer would round, and those costs.
    large_costs: (Object<'py>, Object<'py>),
}

pub fn unlisted<'py>(py: Python<'py>, shared: &Shared) -> PyResult<Unlisted<'py>> {
    let large = shared.query(py, |state| {
        let large = |cell| {
            let cost = state.map.tile_beneath(cell)?.cost?.as_i64()?;
            (cost > 1 << f64::MANTISSA_DIGITS).then_some((cell, Cost::Int(cost)))
        };
        // Any other map's layer is exact, or is meant to be rounded.
        let is_mixed = !shared.floats && !fits_int64(&state.map, |tile| tile.cost);
        let cells = is_mixed.then(|| shared.shape.all()).into_iter().flatten();
        memory::collect(cells.filter_map(large))
    })?;
    let large_costs = (
        output::cells(py, large.len(), large.iter().map(|large| large.0))?,
        output::costs(py, large.len(), true, large.iter().map(|large| large.1))?,
    );
    let State { map, origin, .. } = &*shared.snapshot(py)?;
    let rare_layers = [("heights", map.has_heights()), ("ice", map.has_ice())];
    Ok(Unlisted {
        title: origin.title.clone(),
        is_contest: origin.is_contest,
        budget: origin.budget.map(|budget| scalar::number(py, budget)).transpose()?,
        georeference: origin.georeference.as_ref().map(Place::of),
        rounding: map.precision(),
        rare_layers: rare_layers
            .into_iter()
            .filter_map(|(name, has)| has.then_some(name))
            .collect(),
        large_costs,
    })
}

/// Restores what the map's file said about it.
pub fn set_origin(shared: &Shared, state: &Object) -> PyResult<()> {
    let place: Option<Place> = state.get_item("georeference")?.extract()?;
    let budget: Option<Object> = state.get_item("budget")?.extract()?;
    let origin = Origin {
        budget: budget.map(|budget| scalar::cost("budget", &budget)).transpose()?,
        georeference: place.map(Place::restore).transpose()?,
        title: state.get_item("title")?.extract()?,
        is_contest: state.get_item("is_contest")?.extract()?,
        starts: cells::many(shared.shape, "starts", &state.get_item("starts")?)?,
        goals: cells::many(shared.shape, "goals", &state.get_item("goals")?)?,
        notes: state.get_item("notes")?.extract()?,
    };
    shared.set_origin(state.py(), origin)
}
