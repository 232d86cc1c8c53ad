//! The objects of an object layer.

use super::element::Element;
use super::project::Project;
use super::properties::Properties;
use super::shape::Shape;
use super::tileset::{GID_BITS, PlacedTile, Tilesets};
use crate::Result;

#[derive(Default)]
pub struct Object {
    pub name: String,
    pub class: String,
    pub shape: Shape,
    pub tile: Option<PlacedTile>,
    /// With those of its template, its class and its tile.
    pub properties: Properties,
    /// Its own and its template's alone.
    own: Properties,
    /// The template that it names, if that file is not there.
    pub lost_template: Option<String>,
}

impl Object {
    pub fn read(
        object: &Element,
        template: Option<&Self>,
        project: &Project,
        tilesets: &Tilesets,
    ) -> Result<Self> {
        let none = Self::default();
        let template = template.unwrap_or(&none);
        let gid = object.whole::<u32>("gid")?.filter(|gid| gid & GID_BITS != 0);
        let tile = gid.map(|gid| tilesets.get(gid)).or_else(|| template.tile.clone());
        let class = object.class().unwrap_or(&template.class).to_owned();
        let own = project.own(object)?.over(&template.own);
        // What a tile says overrides a class's default, as it does in the editor.
        let of_tile = tile.as_ref().map(|tile| tile.tile().properties.clone()).unwrap_or_default();
        Ok(Self {
            name: object.get("name").unwrap_or(&template.name).to_owned(),
            shape: Shape::read(object, &template.shape)?,
            properties: own.clone().over(&of_tile).over(&project.defaults(&class)?),
            class,
            tile,
            own,
            lost_template: None,
        })
    }
}
