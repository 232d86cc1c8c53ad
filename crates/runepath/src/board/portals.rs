//! Portals, their networks and their tolls.

use std::sync::OnceLock;

use super::names::Names;
use crate::grid::{Grow, Layer, Mask, Price, collect, filled, made_once};
use crate::types::{NameKind, Network, Portal, Result};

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
        self.count > 0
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

    #[inline(always)]
    pub fn get(&self, cell: u32) -> Option<Portal> {
        let network = || Network(self.network(cell), self.names.owner);
        self.contains(cell).then(|| Portal { network: network(), toll: self.toll(cell).cost() })
    }

    #[inline(always)]
    pub fn check(&self, network: Network) -> Result<u32> {
        self.names.check(network.index(), network.1, NameKind::Network).map(|()| network.0)
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self {
            names: self.names.clone(),
            cells: self.cells.try_clone()?,
            count: self.count,
            networks: self.networks.try_clone()?,
            tolls: self.tolls.try_clone()?,
            by_toll: OnceLock::new(),
            toll_floor: OnceLock::new(),
        })
    }

    /// Takes the memory that writing a cell's network and toll needs.
    #[inline(always)]
    pub fn admit(&mut self, portal: Option<(u32, Price)>, len: usize) -> Result<()> {
        let Some((network, toll)) = portal else { return Ok(()) };
        self.networks.admit(network.into(), len)?;
        self.tolls.admit(toll.0, len)?;
        self.cells.admit(true, len)
    }

    #[inline(always)]
    pub fn write(&mut self, cell: usize, portal: Option<(u32, Price)>) {
        if portal.is_some() || self.cells.get(cell) {
            let (network, toll) = portal.unwrap_or_default();
            self.cells.set(cell, portal.is_some());
            self.networks.write(cell, network.into());
            self.tolls.write(cell, toll.0);
            (self.by_toll, self.toll_floor) = Default::default();
        }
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
    pub fn members(&self, network: u32) -> Result<&[u32]> {
        let networks = made_once(&self.by_toll, || {
            let mut networks = filled(self.names.list.len(), Vec::new())?;
            for cell in self.cells.ones().map(|cell| cell as u32) {
                networks[self.network(cell) as usize].try_push(cell)?;
            }
            networks.iter_mut().try_for_each(|members| self.sort_by_toll(members))?;
            Ok(networks)
        })?;
        Ok(&networks[network as usize])
    }

    fn sort_by_toll(&self, members: &mut [u32]) -> Result<()> {
        if let Layer::Wide(_) = self.tolls {
            members.sort_unstable_by_key(|&cell| (self.toll(cell).order(), cell));
            return Ok(());
        }
        let mut packed =
            collect(members.iter().map(|&cell| self.toll(cell).0 << 32 | u64::from(cell)))?;
        packed.sort_unstable();
        members.iter_mut().zip(packed).for_each(|(cell, packed)| *cell = packed as u32);
        Ok(())
    }
}
