//! Portals, their networks and their tolls.

use std::sync::OnceLock;

use super::names::Names;
use crate::key::Price;
use crate::store::Layer;
use crate::{Error, Mask, Network, Portal, Result};

#[derive(Clone, Debug, Default)]
pub(crate) struct Portals {
    pub names: Names,
    /// Where the portals are, hidden ones too. Empty until the first is placed.
    pub cells: Mask,
    pub count: usize,
    pub networks: Layer,
    pub tolls: Layer,
    by_toll: OnceLock<Vec<Vec<u32>>>,
    toll_floor: OnceLock<Price>,
}

impl Portals {
    #[inline(always)]
    pub fn any(&self) -> bool {
        !self.cells.is_empty()
    }

    #[inline(always)]
    pub fn contains(&self, cell: u32) -> bool {
        self.cells.get(cell as usize)
    }

    #[inline(always)]
    pub fn network(&self, cell: u32) -> u32 {
        self.networks.get(cell as usize) as u32
    }

    #[inline(always)]
    pub fn toll(&self, cell: u32) -> Price {
        Price(self.tolls.get(cell as usize))
    }

    pub fn get(&self, cell: u32) -> Option<Portal> {
        self.contains(cell)
            .then(|| Portal { network: Network(self.network(cell)), toll: self.toll(cell).cost() })
    }

    pub fn check(&self, network: Network) -> Result<u64> {
        let known = network.index() < self.names.list.len();
        if known { Ok(network.0.into()) } else { Err(Error::Unnamed("portal network")) }
    }

    pub fn place(&mut self, cell: usize, network: Network, toll: Price, len: usize) -> Result<()> {
        self.networks.set(cell, self.check(network)?, len)?;
        self.tolls.set(cell, toll.0, len)?;
        if !self.any() {
            self.cells = Mask::new(len)?;
        }
        self.cells.set(cell, true);
        Ok(())
    }

    pub fn remove(&mut self, cell: usize) -> Result<()> {
        if self.cells.get(cell) {
            self.cells.set(cell, false);
            self.tolls.set(cell, 0, self.cells.len())?;
        }
        Ok(())
    }

    /// No toll is less. Among many portals the least is near zero, and not worth finding.
    pub fn toll_floor(&self) -> Price {
        *self.toll_floor.get_or_init(|| {
            let are_few = self.count <= self.cells.len() / 64 + 64;
            let tolls = are_few.then(|| self.cells.ones().map(|cell| self.toll(cell as u32)));
            tolls.and_then(|tolls| tolls.min_by_key(|toll| toll.order())).unwrap_or_default()
        })
    }

    /// The portals of a network, hidden ones too, lowest toll first.
    pub fn members(&self, network: u32) -> &[u32] {
        let networks = self.by_toll.get_or_init(|| {
            let mut networks = vec![Vec::new(); self.names.list.len()];
            for cell in self.cells.ones().map(|cell| cell as u32) {
                networks[self.network(cell) as usize].push(cell);
            }
            networks.iter_mut().for_each(|members| self.sort_by_toll(members));
            networks
        });
        &networks[network as usize]
    }

    fn sort_by_toll(&self, members: &mut [u32]) {
        if let Layer::Wide(_) = self.tolls {
            return members.sort_by_cached_key(|&cell| self.toll(cell).order());
        }
        let mut packed: Vec<u64> =
            members.iter().map(|&cell| self.toll(cell).0 << 32 | u64::from(cell)).collect();
        packed.sort_unstable();
        members.iter_mut().zip(packed).for_each(|(cell, packed)| *cell = packed as u32);
    }
}
