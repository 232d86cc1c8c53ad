//! Names, numbered in the order in which they first appear.

use std::collections::HashMap;

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    pub list: Vec<String>,
    positions: HashMap<String, usize>,
}

impl Names {
    /// The position that a name has, or would be given.
    pub fn position(&self, name: &str) -> usize {
        self.positions.get(name).copied().unwrap_or(self.list.len())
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
