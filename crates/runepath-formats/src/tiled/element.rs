//! A file of Tiled's as a tree in the shape of its XML, whichever syntax it was saved in.

use std::borrow::Cow;
use std::fmt::Display;

use crate::quote::excerpt;
use crate::{Error, Result};

/// Groups may be nested this deep. Real maps use two or three levels.
pub const MAX_GROUP_DEPTH: usize = 32;

#[derive(Default)]
pub struct Element<'a> {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Self>,
    pub text: Cow<'a, str>,
    /// The tiles of a layer that lists them one by one.
    pub gids: Vec<u32>,
    /// The text of its file, and where it begins there.
    pub place: Option<(&'a str, usize)>,
}

impl<'a> Element<'a> {
    pub fn all<'s>(&'s self, tag: &'s str) -> impl Iterator<Item = &'s Element<'a>> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// The class of a tile or an object. All versions of Tiled but 1.9 call it the type.
    pub fn class(&self) -> Option<&str> {
        ["class", "type"].into_iter().find_map(|name| self.get(name).filter(|c| !c.is_empty()))
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>> {
        self.convert(name, Some)
    }

    /// A whole number, which may be written as `3.0`.
    pub fn whole<T: TryFrom<i64>>(&self, name: &str) -> Result<Option<T>> {
        self.convert(name, |number| T::try_from(number as i64).ok().filter(|_| number % 1.0 == 0.0))
    }

    /// Two numbers that are 0 by default.
    pub fn pair(&self, x: &str, y: &str) -> Result<(f64, f64)> {
        Ok((self.number(x)?.unwrap_or(0.0), self.number(y)?.unwrap_or(0.0)))
    }

    pub fn required<T: TryFrom<i64>>(&self, name: &str) -> Result<T> {
        self.whole(name)?.ok_or_else(|| self.error(format!("the {} has no `{name}`", self.tag)))
    }

    fn convert<T>(&self, name: &str, check: impl Fn(f64) -> Option<T>) -> Result<Option<T>> {
        let Some(text) = self.get(name) else { return Ok(None) };
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        number.and_then(check).map(Some).ok_or_else(|| self.invalid(name))
    }

    pub fn invalid(&self, name: &str) -> Error {
        let found = excerpt(self.get(name).unwrap_or_default());
        self.error(format!("{found} is not a valid `{name}` for the {}", self.tag))
    }

    pub fn error(&self, message: impl Display) -> Error {
        match self.place {
            Some((text, offset)) => Error::at_offset(text, offset, message),
            None => Error::new(message),
        }
    }
}
