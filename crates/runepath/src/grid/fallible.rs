//! Collections that report a refusal of memory, where the standard ones would abort.

use std::collections::BinaryHeap;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::buffer::prefer_huge_pages;
use crate::types::{Error, Result};

pub(crate) trait Grow<T> {
    /// Makes room for this many more items.
    fn make_room(&mut self, more: usize) -> Result<()>;

    fn try_push(&mut self, item: T) -> Result<()>;

    fn try_extend(&mut self, items: impl IntoIterator<Item = T>) -> Result<()> {
        let mut items = items.into_iter();
        self.make_room(items.size_hint().0)?;
        items.try_for_each(|item| self.try_push(item))
    }
}

macro_rules! grow {
    ($collection:ident $(, $bound:ident)?) => {
        impl<T $(: $bound)?> Grow<T> for $collection<T> {
            #[inline(always)]
            fn make_room(&mut self, more: usize) -> Result<()> {
                let len = self.len();
                self.try_reserve(more).map_err(|_| Error::out_of_memory::<T>(len.saturating_add(more)))
            }

            #[inline(always)]
            fn try_push(&mut self, item: T) -> Result<()> {
                if self.len() == self.capacity() {
                    std::hint::cold_path();
                    self.make_room(1)?;
                }
                self.push(item);
                Ok(())
            }
        }
    };
}
grow!(Vec);
grow!(BinaryHeap, Ord);

pub(crate) fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut all = Vec::new();
    all.try_extend(items).map(|()| all)
}

pub(crate) fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut all = Vec::new();
    all.make_room(len)?;
    prefer_huge_pages(all.spare_capacity_mut());
    all.resize(len, value);
    Ok(all)
}

pub(crate) fn copy_entries<K: Copy + Eq + Hash, V: Copy>(
    map: &FxHashMap<K, V>,
) -> Result<FxHashMap<K, V>> {
    let mut copy = FxHashMap::default();
    copy.try_reserve(map.len()).map_err(|_| Error::out_of_memory::<(K, V)>(map.len()))?;
    copy.extend(map);
    Ok(copy)
}

/// Makes room for one more entry, and lends the map on.
#[inline]
pub(crate) fn reserve_entry<K: Eq + Hash, V>(
    map: &mut FxHashMap<K, V>,
) -> Result<&mut FxHashMap<K, V>> {
    let len = map.len();
    map.try_reserve(1).map(|()| map).map_err(|_| Error::out_of_memory::<(K, V)>(2 * len))
}
