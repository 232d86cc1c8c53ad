//! The tilesets and templates that a map leans on. Each file is read once.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::element::Element;
use super::object::Object;
use super::project::Project;
use super::syntax;
use super::tileset::{Tileset, Tilesets};
use crate::quote::listing;
use crate::{Error, Result, file};

type Cache<T> = RefCell<BTreeMap<PathBuf, Rc<T>>>;

#[derive(Default)]
pub struct Library<'a> {
    /// The map's folder.
    pub folder: Option<&'a Path>,
    pub project: Project<'a>,
    tilesets: Cache<Tileset>,
    templates: Cache<Object>,
    lost_templates: RefCell<BTreeSet<String>>,
}

impl<'a> Library<'a> {
    pub fn new(folder: Option<&'a Path>) -> Self {
        Self { folder, project: Project::new(folder), ..Self::default() }
    }

    /// The tilesets of a map or a template that lies in `folder`.
    pub fn tilesets(&self, owner: &Element, folder: Option<&Path>) -> Result<Tilesets> {
        let read = |entry: &Element| {
            // `:/` names a set that is built into the editor, and has no file.
            let tileset = match entry.get("source").filter(|source| !source.starts_with(":/")) {
                Some(source) => self.external_tileset(source, folder)?,
                None => self.tileset(entry, folder)?.into(),
            };
            Ok((entry.required("firstgid")?, tileset))
        };
        owner.all("tileset").map(read).collect::<Result<_>>().map(Tilesets::new)
    }

    fn external_tileset(&self, source: &str, folder: Option<&Path>) -> Result<Rc<Tileset>> {
        let Some(path) = file::named(folder, source) else {
            return Err(Error::new(format!(
                "cannot find the tileset `{source}`, which may say what is a wall; \
                 put it there, or embed it in the map"
            )));
        };
        let read = |text: &str, folder: Option<&Path>| {
            self.tileset(&syntax::parse(text, "tileset")?, folder)
        };
        cached(&self.tilesets, path, read)
    }

    fn tileset(&self, tileset: &Element, folder: Option<&Path>) -> Result<Tileset> {
        Tileset::read(tileset, &self.project, |shape| {
            self.object(shape, folder, None).map(|object| (object.shape, object.properties))
        })
    }

    /// Reads an object of the map, or with no `tilesets` a tile's collision shape. The template of
    /// such a shape is read without its tilesets, so no file can lead back to itself.
    pub fn object(
        &self,
        object: &Element,
        folder: Option<&Path>,
        tilesets: Option<&Tilesets>,
    ) -> Result<Object> {
        let none = Tilesets::default();
        let read_template = |text: &str, folder: Option<&Path>| {
            let root = syntax::parse(text, "template")?;
            let object = root.child("object").ok_or_else(|| root.error("it has no object"))?;
            let own = tilesets.map(|_| self.tilesets(&root, folder)).transpose()?;
            Object::read(object, None, &self.project, own.as_ref().unwrap_or(&none))
        };
        let source = object.get("template").filter(|source| !source.is_empty());
        let path = source.and_then(|source| file::named(folder, source));
        let template = path.map(|path| cached(&self.templates, path, read_template)).transpose()?;
        let lost_template = source.filter(|_| template.is_none()).map(str::to_owned);
        self.lost_templates.borrow_mut().extend(lost_template.clone());
        let tilesets = tilesets.unwrap_or(&none);
        let mut object = Object::read(object, template.as_deref(), &self.project, tilesets)?;
        object.lost_template = lost_template;
        Ok(object)
    }

    /// Phrases for what was named, could have marked walls, and was not found.
    pub fn missing(&self) -> impl Iterator<Item = String> {
        let lost = self.lost_templates.borrow();
        let templates =
            (!lost.is_empty()).then(|| format!("templates not found: {}", listing(lost.iter())));
        templates.into_iter().chain(self.project.missing())
    }
}

fn cached<T>(
    cache: &Cache<T>,
    path: PathBuf,
    read: impl FnOnce(&str, Option<&Path>) -> Result<T>,
) -> Result<Rc<T>> {
    if let Some(known) = cache.borrow().get(&path) {
        return Ok(known.clone());
    }
    let new = Rc::new(file::with_text(&path, |text| read(text, path.parent()))?);
    cache.borrow_mut().insert(path, new.clone());
    Ok(new)
}
