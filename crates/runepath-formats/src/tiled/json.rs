//! The JSON syntax, as Tiled wrote it before and after 1.2, put into the shape of the XML.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::element::Element;
use crate::{Error, Result};

pub fn parse(text: &str, tag: &str) -> Result<Element<'static>> {
    let fault = |reason: &dyn fmt::Display| Error::new(format!("not a Tiled {tag}: {reason}"));
    match serde_json::from_str(text).map_err(|error| fault(&error))? {
        Json::Object(members) if tag == "map" && !members.iter().any(|(k, _)| k == "layers") => {
            Err(fault(&"it has no `layers`"))
        }
        Json::Object(members) => Ok(element(tag, members)),
        _ => Err(fault(&"expected an object")),
    }
}

type Members = Vec<(String, Json)>;

/// Any JSON. Unlike [`serde_json::Value`], it keeps a layer's tiles at four bytes each.
enum Json {
    Null,
    Whole(u32),
    Text(String),
    Wholes(Vec<u32>),
    List(Vec<Json>),
    Object(Members),
}

impl Json {
    /// As an attribute would have it.
    fn into_text(self) -> String {
        match self {
            Self::Null => String::new(),
            Self::Whole(number) => number.to_string(),
            Self::Text(text) => text,
            Self::Wholes(numbers) => {
                Self::List(numbers.into_iter().map(Self::Whole).collect()).into_text()
            }
            Self::List(items) => {
                format!("[{}]", Vec::from_iter(items.into_iter().map(Self::into_text)).join(", "))
            }
            // An item of a list property.
            Self::Object(mut members) => take(&mut members, "value").into_text(),
        }
    }

    fn into_members(self) -> Members {
        if let Self::Object(members) = self { members } else { Members::new() }
    }
}

fn take(members: &mut Members, key: &str) -> Json {
    let position = members.iter().position(|(name, _)| name == key);
    position.map_or(Json::Null, |position| members.remove(position).1)
}

fn element(tag: &str, members: Members) -> Element<'static> {
    let mut own = Element { tag: tag.to_owned(), ..Element::default() };
    for (key, value) in members {
        match (key.as_str(), value) {
            (_, Json::Null) => {}
            ("layers", Json::List(layers)) => own.children.extend(layers.into_iter().map(layer)),
            ("data", Json::Wholes(gids)) => own.gids = gids,
            ("data", Json::List(items)) => {
                let items: Vec<_> = items.into_iter().map(Json::into_text).collect();
                own.text = items.join(",").into();
                own.attributes.insert(0, ("encoding".into(), "csv".into()));
            }
            ("data", text) => {
                own.text = text.into_text().into();
                own.attributes.insert(0, ("encoding".into(), "base64".into()));
            }
            ("properties", list) => own.children.push(properties(list)),
            // Before 1.2, tiles and their properties stood in two objects, by id.
            ("tiles" | "tileproperties", Json::Object(tiles)) => {
                own.children.extend(tiles.into_iter().map(|(id, tile)| {
                    let mut members = match key == "tiles" {
                        true => tile.into_members(),
                        false => vec![("properties".into(), tile)],
                    };
                    members.push(("id".into(), Json::Text(id)));
                    element("tile", members)
                }));
            }
            ("polygon" | "polyline", Json::List(points)) => {
                let points = points.into_iter().map(Json::into_members).map(|mut point| {
                    ["x", "y"].map(|axis| take(&mut point, axis).into_text()).join(",")
                });
                let points = Json::Text(points.collect::<Vec<_>>().join(" "));
                own.children.push(element(&key, vec![("points".into(), points)]));
            }
            ("ellipse" | "capsule" | "point", Json::Text(flag)) => {
                own.children.extend((flag == "true").then(|| element(&key, Members::new())));
            }
            (_, Json::List(items)) => {
                let tag = key.strip_suffix('s').unwrap_or(&key);
                own.children
                    .extend(items.into_iter().map(|item| element(tag, item.into_members())));
            }
            (_, Json::Object(members)) => own.children.push(element(&key, members)),
            (_, scalar) => own.attributes.push((key, scalar.into_text())),
        }
    }
    own
}

fn layer(layer: Json) -> Element<'static> {
    let mut members = layer.into_members();
    let kind = take(&mut members, "type").into_text();
    if kind != "tilelayer" && !members.iter().any(|(key, _)| key == "data") {
        return element(&kind, members);
    }
    let is_data = |key: &str| matches!(key, "data" | "chunks" | "encoding" | "compression");
    let (data, members): (Members, Members) =
        members.into_iter().partition(|(key, _)| is_data(key));
    let mut layer = element("layer", members);
    layer.children.push(element("data", data));
    layer
}

/// A list of properties, or an object of them by name, as before 1.2 and inside a class.
fn properties(list: Json) -> Element<'static> {
    let children = match list {
        Json::List(items) => items.into_iter().map(|item| property(item.into_members())).collect(),
        other => (other.into_members().into_iter())
            .map(|(name, value)| vec![("name".into(), Json::Text(name)), ("value".into(), value)])
            .map(property)
            .collect(),
    };
    Element { tag: "properties".into(), children, ..Element::default() }
}

fn property(mut members: Members) -> Element<'static> {
    let value = take(&mut members, "value");
    members.push(match value {
        Json::Object(_) => ("properties".into(), value),
        _ => ("value".into(), Json::Text(value.into_text())),
    });
    element("property", members)
}

/// The classes of a `.tiled-project` file, each with its name and its members as properties.
pub fn classes(text: &str) -> Result<Vec<Element<'static>>> {
    let project: Json = serde_json::from_str(text)
        .map_err(|error| Error::new(format!("not a Tiled project: {error}")))?;
    let Json::List(types) = take(&mut project.into_members(), "propertyTypes") else {
        return Ok(Vec::new());
    };
    let class = |mut members: Members| {
        let (name, list) = (take(&mut members, "name"), take(&mut members, "members"));
        element("class", vec![("name".into(), name), ("properties".into(), list)])
    };
    Ok(types.into_iter().map(Json::into_members).map(class).collect())
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut wholes = Vec::new();
        let other = AnyJson(&mut wholes).deserialize(input)?;
        Ok(other.map_or_else(|| Self::Whole(wholes[0]), |other| *other))
    }
}

/// Adds a whole number to its list, and returns any other value. Handing back a [`Json`] for each of
/// a layer's tiles would take longer than parsing them.
struct AnyJson<'a>(&'a mut Vec<u32>);

fn other<E>(value: Json) -> Result<Option<Box<Json>>, E> {
    Ok(Some(Box::new(value)))
}

impl<'de> DeserializeSeed<'de> for AnyJson<'_> {
    type Value = Option<Box<Json>>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for AnyJson<'_> {
    type Value = Option<Box<Json>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        other(Json::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Self::Value, E> {
        other(Json::Text(flag.to_string()))
    }

    #[inline]
    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        let Ok(whole) = number.try_into() else { return other(Json::Text(number.to_string())) };
        self.0.push(whole);
        Ok(None)
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        other(Json::Text(number.to_string()))
    }

    fn visit_f64<E: serde::de::Error>(self, number: f64) -> Result<Self::Value, E> {
        match number as u32 {
            whole if f64::from(whole) == number => self.visit_u64(whole.into()),
            _ => other(Json::Text(format!("{number:?}"))),
        }
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        other(Json::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut wholes = Vec::new();
        let first_other = loop {
            match list.next_element_seed(AnyJson(&mut wholes))? {
                Some(None) => {}
                Some(Some(item)) => break *item,
                None if wholes.is_empty() => return other(Json::List(Vec::new())),
                None => return other(Json::Wholes(wholes)),
            }
        };
        let mut items: Vec<_> = wholes.into_iter().map(Json::Whole).chain([first_other]).collect();
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        other(Json::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let members = std::iter::from_fn(|| object.next_entry().transpose());
        other(Json::Object(members.collect::<Result<_, _>>()?))
    }
}
