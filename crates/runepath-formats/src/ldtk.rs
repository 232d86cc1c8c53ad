//! Levels made with the LDtk editor.

use std::path::Path;

use runepath::MapBuilder;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::draft::Draft;
use crate::marks::{self, Markable, Marked, folded};
use crate::quote::{excerpt, listing};
use crate::{Error, Options, Result, file};

/// The names of values that are walls, or else of layers whose every value is one.
const WALL_NAMES: [&str; 5] = ["wall", "walls", "solid", "collision", "collisions"];

/// Reads one level of a project, whose separate level files are found from `folder`.
pub fn read(text: &str, folder: Option<&Path>, options: &Options) -> Result<Draft> {
    let Project { defs, levels, worlds } = parse(text, "project")?;
    let levels = levels.into_iter().chain(worlds.into_iter().flat_map(|world| world.levels));
    let mut level = choose(levels.collect(), options.level.as_deref())?;
    if let (None, Some(source)) = (&level.layer_instances, &level.external_rel_path) {
        let path = file::named(folder, source)
            .ok_or_else(|| Error::new(format!("cannot find `{source}`, which holds this level")))?;
        level = file::with_text(&path, |text| parse(text, "level"))?;
    }
    let layers = level.layer_instances.unwrap_or_default().into_iter();
    let layers = layers.filter(|layer| layer.kind == "IntGrid").map(|layer| layer.defined(&defs));
    let mut level_map = IntGrids { layers: layers.collect::<Result<_>>()?, cells: None };

    let wall_names = marks::wall_names(options);
    let [width, height] = level_map.choose_cells(wall_names.as_deref(), &options.floor)?;
    let marked = level_map.mark(wall_names.as_deref())?;
    let (walls, phrase) = marks::walls(&level_map, options, marked, false)?;
    let mut draft = Draft::new(MapBuilder::new(width, height)?);
    draft.builder.walls(walls)?;
    draft.assumptions = vec![format!("level {}", excerpt(&level.identifier)), phrase];
    Ok(draft)
}

fn parse<T: DeserializeOwned>(text: &str, what: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| Error::new(format!("not an LDtk {what}: {error}")))
}

fn choose(mut levels: Vec<Level>, name: Option<&str>) -> Result<Level> {
    let is_it = |level: &Level| name.is_none_or(|name| folded(name) == folded(&level.identifier));
    match (levels.iter().position(is_it), name) {
        (Some(position), _) => Ok(levels.swap_remove(position)),
        (None, None) => Err(Error::new("this project has no levels")),
        (None, Some(name)) => {
            let known = listing(levels.iter().map(|level| &level.identifier));
            Err(Error::new(format!("no level is named {}; there are {known}", excerpt(name))))
        }
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Project {
    defs: Definitions,
    #[serde(default)]
    levels: Vec<Level>,
    /// Holds the levels where a project has several worlds.
    #[serde(default)]
    worlds: Vec<World>,
}

#[derive(Deserialize)]
struct World {
    levels: Vec<Level>,
}

#[derive(Deserialize)]
struct Definitions {
    layers: Vec<LayerDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerDefinition {
    uid: i64,
    int_grid_values: Vec<ValueDefinition>,
    int_grid_values_groups: Vec<ValueDefinition>,
}

/// A value, or a group of values.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ValueDefinition {
    identifier: Option<String>,
    /// Before 0.8, a value was known by its position.
    value: Option<u32>,
    uid: i64,
    group_uid: i64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    identifier: String,
    layer_instances: Option<Vec<Layer>>,
    external_rel_path: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: u32,
    #[serde(rename = "__cHei")]
    height: u32,
    #[serde(rename = "__gridSize")]
    cell_size: u32,
    #[serde(rename = "__pxTotalOffsetX")]
    offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY")]
    offset_y: i32,
    layer_def_uid: i64,
    /// In reading order, with 0 for an empty cell.
    int_grid_csv: Option<Vec<u32>>,
    /// Before 0.8: only the cells that are not empty, with values counted from 0.
    int_grid: Vec<OldCell>,
    /// Each name with a value that bears it.
    #[serde(skip)]
    names: Vec<(String, u32)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OldCell {
    coord_id: usize,
    v: u32,
}

impl Layer {
    /// Checks it, and names its values.
    fn defined(mut self, defs: &Definitions) -> Result<Self> {
        let fault = |fault: String| Error::new(format!("layer {}: {fault}", excerpt(&self.name)));
        let size = MapBuilder::check_size(self.width.into(), self.height.into());
        size.map_err(|error| fault(error.to_string()))?;
        let cells = self.width as usize * self.height as usize;
        let found = match &self.int_grid_csv {
            Some(values) => Some(values.len()).filter(|&found| found != cells),
            None => self.int_grid.iter().map(|cell| cell.coord_id).find(|&index| index >= cells),
        };
        if let Some(found) = found {
            return Err(fault(format!("it holds {found} values for {cells} cells")));
        }
        for layer in defs.layers.iter().filter(|layer| layer.uid == self.layer_def_uid).take(1) {
            for (own, position) in layer.int_grid_values.iter().zip(1..) {
                let group = layer.int_grid_values_groups.iter().find(|g| g.uid == own.group_uid);
                let names =
                    [Some(own), group].into_iter().flatten().flat_map(|d| d.identifier.clone());
                let value = own.value.unwrap_or(position);
                self.names.extend(names.chain([value.to_string()]).map(|name| (name, value)));
            }
        }
        Ok(self)
    }

    /// The index and the value of each cell that is not empty.
    fn values(&self) -> impl Iterator<Item = (usize, u32)> {
        let old = self.int_grid.iter().filter(|_| self.int_grid_csv.is_none());
        let new = self.int_grid_csv.iter().flatten().copied().enumerate();
        new.filter(|&(_, value)| value != 0).chain(old.map(|c| (c.coord_id, c.v.saturating_add(1))))
    }

    /// Layers that agree on this have the same cells.
    fn geometry(&self) -> ([u32; 3], [i32; 2]) {
        ([self.width, self.height, self.cell_size], [self.offset_x, self.offset_y])
    }
}

/// The IntGrid layers of a level.
struct IntGrids {
    layers: Vec<Layer>,
    /// The layer whose cells are the map's, once the user's names have settled it.
    cells: Option<usize>,
}

/// A layer's position, a name, and the value that it names there, or `None` for all of them.
type Choice<'a> = (usize, &'a str, Option<u32>);

impl IntGrids {
    fn choices(&self, names: Option<&[String]>) -> Vec<Choice<'_>> {
        let wanted: Vec<_> = match names {
            Some(names) => names.iter().map(|name| folded(name)).collect(),
            None => WALL_NAMES.map(folded).into(),
        };
        let mut choices = Vec::new();
        for (position, layer) in self.layers.iter().enumerate() {
            let before = choices.len();
            let values = layer.names.iter().filter(|(name, _)| wanted.contains(&folded(name)));
            choices.extend(values.map(|(name, value)| (position, name.as_str(), Some(*value))));
            // A layer `Collisions` with the values `walls` and `ladder` has one kind of wall.
            if wanted.contains(&folded(&layer.name)) && (names.is_some() || choices.len() == before)
            {
                choices.push((position, &layer.name, None));
            }
        }
        choices
    }

    /// Settles on the cells of the layers that these names are found in, and gives their size.
    fn choose_cells(&mut self, walls: Option<&[String]>, floor: &[String]) -> Result<[u32; 2]> {
        let choices = [self.choices(walls), self.choices(Some(floor))].concat();
        let cells = choices.first().map(|choice| choice.0);
        let Some(first) = self.layers.get(cells.unwrap_or(0)) else {
            return Err(Error::new("this level has no IntGrid layer, which is what marks walls"));
        };
        let mut layers = choices.iter().map(|choice| &self.layers[choice.0]);
        if let Some(other) = layers.find(|other| other.geometry() != first.geometry()) {
            let (first, other) = (excerpt(&first.name), excerpt(&other.name));
            return Err(Error::new(format!(
                "the layers {first} and {other} have different grids; name one with `--walls`"
            )));
        }
        let size = [first.width, first.height];
        self.cells = cells;
        Ok(size)
    }
}

impl Markable for IntGrids {
    fn mark(&self, names: Option<&[String]>) -> Result<Marked> {
        let choices = self.choices(names);
        let cells = choices.first().map(|choice| choice.0).or(self.cells).unwrap_or(0);
        let first = &self.layers[cells];
        let mut marked = Marked::new(first.width as usize * first.height as usize)?;
        for in_layer in choices.chunk_by(|a, b| a.0 == b.0) {
            let layer = &self.layers[in_layer[0].0];
            if layer.geometry() != first.geometry() {
                continue;
            }
            for (_, name, value) in in_layer {
                let source = format!("the layer {}", excerpt(&layer.name));
                let part = value.map(|_| format!("{} in ", excerpt(name))).unwrap_or_default();
                marked.credit(name, part + &source);
            }
            let wanted: std::collections::BTreeSet<_> =
                in_layer.iter().map(|choice| choice.2).collect();
            let all = wanted.contains(&None);
            let chosen = layer.values().filter(|(_, value)| all || wanted.contains(&Some(*value)));
            chosen.for_each(|(index, _)| marked.cells.set(index, true));
        }
        Ok(marked)
    }

    fn names(&self) -> Vec<(String, &'static str)> {
        let mut names = Vec::new();
        for layer in &self.layers {
            // The first name of a value is its own, if it has one.
            let values = layer.names.chunk_by(|a, b| a.1 == b.1);
            names.extend(values.map(|names| (names[0].0.clone(), "a value")));
            names.push((layer.name.clone(), "a layer"));
        }
        names
    }
}
