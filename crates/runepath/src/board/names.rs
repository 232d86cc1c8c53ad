//! Names, numbered in the order in which they first appear.

use std::collections::HashMap;

use crate::types::{Error, NameKind, Owner, Result};

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    pub list: Vec<String>,
    pub owner: Owner,
    positions: HashMap<String, usize>,
}

impl Names {
    /// The position that a name has, or would be given.
    pub fn position(&self, name: &str) -> usize {
        self.find(name).unwrap_or(self.list.len())
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    /// The name at a position, unless it was handed out by another map.
    pub fn get(&self, position: usize, owner: Owner) -> Option<&str> {
        self.list.get(position).filter(|_| owner.is(self.owner)).map(String::as_str)
    }

    #[inline]
    pub fn check(&self, position: usize, owner: Owner, kind: NameKind) -> Result<()> {
        self.get(position, owner).map(drop).ok_or(Error::Unnamed(kind))
    }

    pub fn intern(&mut self, name: &str) -> usize {
        let position = self.position(name);
        if position == self.list.len() {
            self.list.push(name.to_owned());
            self.positions.insert(name.to_owned(), position);
        }
        position
    }
}
