//! The `.tiled-project` file, which holds the default properties of classes.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::element::Element;
use super::json;
use super::properties::{Classes, Properties};
use crate::quote::listing;
use crate::{Error, Result, file};

/// It is looked for only once a class is named.
#[derive(Default)]
pub struct Project<'a> {
    /// The map's folder.
    folder: Option<&'a Path>,
    /// `None` where there is no project.
    classes: OnceCell<Result<Option<Classes>>>,
    defaults: RefCell<BTreeMap<String, Properties>>,
}

impl<'a> Project<'a> {
    pub fn new(folder: Option<&'a Path>) -> Self {
        Self { folder, ..Self::default() }
    }

    /// The properties that `owner` has itself.
    pub fn own(&self, owner: &Element) -> Result<Properties> {
        let mut properties = owner.all("properties").flat_map(|list| list.all("property"));
        let needs_classes = properties.any(|property| property.get("type") == Some("class"));
        let classes = if needs_classes { self.classes()? } else { None };
        Properties::read(owner, classes.unwrap_or(&Classes::new()))
    }

    /// The properties that come with a class.
    pub fn defaults(&self, class: &str) -> Result<Properties> {
        if class.is_empty() {
            return Ok(Properties::default());
        }
        if let Some(known) = self.defaults.borrow().get(class) {
            return Ok(known.clone());
        }
        let members = self.classes()?.and_then(|classes| classes.get(class));
        let defaults = members.map(|members| self.own(members)).transpose()?.unwrap_or_default();
        self.defaults.borrow_mut().insert(class.to_owned(), defaults.clone());
        Ok(defaults)
    }

    /// The properties of a map, a tileset or a layer.
    pub fn properties(&self, owner: &Element) -> Result<Properties> {
        Ok(self.own(owner)?.over(&self.defaults(owner.get("class").unwrap_or_default())?))
    }

    /// A phrase for the user, if classes were named and there is no project.
    pub fn missing(&self) -> Option<String> {
        let classes = self.defaults.borrow();
        (!classes.is_empty() && matches!(self.classes(), Ok(None)))
            .then(|| format!("classes with no .tiled-project: {}", listing(classes.keys())))
    }

    /// From the map's folder, or the nearest one above it that has a project.
    fn classes(&self) -> Result<Option<&Classes>> {
        let read = || {
            let folder = self.folder.and_then(|folder| folder.join(".").canonicalize().ok());
            let mut projects = folder.iter().flat_map(|folder| folder.ancestors()).map(projects_in);
            let Some(paths) = projects.find(|paths| !paths.is_empty()) else { return Ok(None) };
            let mut classes = Classes::new();
            for path in paths {
                for class in file::with_text(&path, json::classes)? {
                    classes.entry(class.get("name").unwrap_or_default().into()).or_insert(class);
                }
            }
            Ok(Some(classes))
        };
        self.classes.get_or_init(read).as_ref().map(Option::as_ref).map_err(Error::clone)
    }
}

fn projects_in(folder: &Path) -> BTreeSet<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_project = |path: &Path| path.extension().is_some_and(|end| end == "tiled-project");
    paths.filter(|path| is_project(path) && path.is_file()).collect()
}
