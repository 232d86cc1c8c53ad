//! Pictures and map files, which only the larger of the package's two modules holds.

use runepath_draw::{Notation, Scene, Screen};
use wasm_bindgen::prelude::*;

use crate::convert::Result;
use crate::field::Field;
use crate::map::Map;
use crate::question::Question;
use crate::record;

/// What to draw on a map, and as what. The method that draws it frees it.
#[wasm_bindgen]
pub struct Picture {
    format: String,
    title: String,
    /// The words of a route, or none of them where the question has no route.
    route: Option<Vec<u32>>,
    question: Question,
}

#[wasm_bindgen]
impl Picture {
    /// `question` gives the route's ends and options.
    #[wasm_bindgen(constructor)]
    pub fn new(format: String, title: String, route: Option<Vec<u32>>, question: Question) -> Self {
        Self { format, title, route, question }
    }

    /// Draws it on a map.
    pub fn on_map(self, map: &Map) -> Result<String> {
        self.render(self.scene(map)?)
    }

    /// Draws it over a field of that map.
    pub fn on_field(self, map: &Map, field: &Field) -> Result<String> {
        self.render(self.scene(map)?.field(&field.0))
    }
}

impl Picture {
    fn scene<'a>(&self, Map(level): &'a Map) -> Result<Scene<'a>> {
        let Question { starts, goals, .. } = &self.question;
        let notation = if level.is_contest { Notation::RowColumn } else { Notation::Xy };
        let scene = Scene::new(&level.map).title(&self.title).notation(notation);
        let scene = scene.options(&self.question.options(&level.map).options());
        let scene = scene.starts(starts).goals(goals);
        Ok(match self.route.as_deref() {
            None => scene,
            Some([]) => scene.no_route()?,
            Some(words) => scene.route(&record::read(words, &level.map))?,
        })
    }

    fn render(&self, scene: Scene) -> Result<String> {
        match self.format.as_str() {
            "svg" => Ok(scene.svg()),
            "html" => Ok(scene.html()?),
            "text" => Ok(scene.text(&Screen::PLAIN)),
            "viewer" => Ok(scene.viewer_json()?),
            other => {
                Err(JsError::new(&format!("format: found {other:?}, expected svg, html or text")))
            }
        }
    }
}

/// A map as the text of a map file.
#[wasm_bindgen]
pub fn map_file(map: &Map) -> Result<String> {
    Ok(map.0.to_map_file()?)
}
