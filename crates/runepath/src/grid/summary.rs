//! A fact about a whole layer, such as its greatest value, that stays exact through edits.

use super::fallible::filled;
use crate::types::Result;

/// A segment tree over the facts of a layer's parts.
#[derive(Clone, Debug)]
pub(crate) struct Summary<T> {
    /// The root is at 1, and the second half are the parts.
    nodes: Vec<T>,
    join: fn(T, T) -> T,
}

impl<T: Copy + PartialEq> Summary<T> {
    /// For at least one part. The order in which `join` meets them must not matter.
    pub fn new(parts: usize, fact: impl Fn(usize) -> T, join: fn(T, T) -> T) -> Result<Self> {
        let mut nodes = filled(2 * parts, fact(0))?;
        (1..parts).for_each(|part| nodes[parts + part] = fact(part));
        (1..parts).rev().for_each(|at| nodes[at] = join(nodes[2 * at], nodes[2 * at + 1]));
        Ok(Self { nodes, join })
    }

    pub fn whole(&self) -> T {
        self.nodes[1]
    }

    pub fn update(&mut self, part: usize, mut fact: T) {
        let mut at = self.nodes.len() / 2 + part;
        while std::mem::replace(&mut self.nodes[at], fact) != fact && at > 1 {
            (fact, at) = ((self.join)(fact, self.nodes[at ^ 1]), at / 2);
        }
    }
}
