//! Random levels, as the peer holds them and as a map.

use std::ops::Range;

use fastrand::Rng;
use runepath::{Cell, Map, MapBuilder, Rules, Tile};

/// With the border of walls.
pub const SIDE: u32 = 512;
const KEYS: u32 = 4;
const HALL: u32 = SIDE / (KEYS + 1);

#[derive(Clone, Copy, Default)]
pub struct Spot {
    /// 0 for a wall.
    pub cost: u8,
    pub ice: bool,
    /// Each is one bit, or none.
    pub key: u8,
    pub door: u8,
}

pub struct Level {
    pub spots: Vec<Spot>,
    /// The columns in which routes start, and those in which they end.
    end_columns: [Range<u32>; 2],
}

pub fn cell(index: u32) -> Cell {
    Cell::new(index % SIDE, index / SIDE)
}

impl Level {
    pub fn open() -> Self {
        let is_inside = |Cell { x, y }| x.min(y) > 0 && x.max(y) < SIDE - 1;
        let spot = |index| Spot { cost: is_inside(cell(index)).into(), ..Spot::default() };
        Self { spots: (0..SIDE * SIDE).map(spot).collect(), end_columns: [0..SIDE, 0..SIDE] }
    }

    /// 20% walls.
    pub fn scattered_walls(rng: &mut Rng) -> Self {
        Self::open().on_ground(|spot| spot.cost = u8::from(rng.u8(..5) > 0))
    }

    pub fn weighted(self, rng: &mut Rng) -> Self {
        self.on_ground(|spot| spot.cost = rng.u8(1..=9))
    }

    pub fn icy(self, rng: &mut Rng, share: f64) -> Self {
        self.on_ground(|spot| spot.ice = rng.f64() < share)
    }

    /// Five halls from west to east. The key to each lies in one of those before it.
    pub fn with_halls(mut self, rng: &mut Rng) -> Self {
        for key in 0..KEYS {
            let (x, gate) = ((key + 1) * HALL, rng.u32(10..SIDE - 20));
            for y in 1..SIDE - 1 {
                let door = Spot { cost: 1, door: 1 << key, ..Spot::default() };
                let is_gate = (gate..gate + 8).contains(&y);
                self.spots[(y * SIDE + x) as usize] = if is_gate { door } else { Spot::default() };
            }
            self.drop_key(rng, key, 0..x);
        }
        Self { end_columns: [0..HALL, KEYS * HALL + 1..SIDE], ..self }
    }

    pub fn with_scattered_doors(self, rng: &mut Rng) -> Self {
        let mut level =
            self.on_ground(|spot| spot.door = u8::from(rng.u8(..10) == 0) << rng.u32(..KEYS));
        (0..KEYS).for_each(|key| level.drop_key(rng, key, 0..SIDE));
        level
    }

    fn on_ground(mut self, change: impl FnMut(&mut Spot)) -> Self {
        self.spots.iter_mut().filter(|spot| spot.cost > 0).for_each(change);
        self
    }

    /// Clears the ground about the key, so that it is not walled in.
    fn drop_key(&mut self, rng: &mut Rng, key: u32, columns: Range<u32>) {
        let x = std::iter::repeat_with(|| rng.u32(columns.clone()))
            .find(|x| (4..HALL - 4).contains(&(x % HALL)))
            .unwrap_or_default();
        let y = rng.u32(4..SIDE - 4);
        for near in (0..25).map(|at| (y + at / 5 - 2) * SIDE + x + at % 5 - 2) {
            self.spots[near as usize].cost = 1;
        }
        self.spots[(y * SIDE + x) as usize] = Spot { cost: 1, key: 1 << key, ..Spot::default() };
    }

    /// A random start and goal, on plain ground.
    pub fn ends(&self, rng: &mut Rng) -> [u32; 2] {
        self.end_columns.clone().map(|columns| {
            loop {
                let index = rng.u32(..SIDE) * SIDE + rng.u32(columns.clone());
                if let Spot { cost: 1.., ice: false, key: 0, door: 0 } = self.spots[index as usize]
                {
                    break index;
                }
            }
        })
    }

    pub fn map(&self, rules: Rules) -> runepath::Result<Map> {
        let mut builder = MapBuilder::new(SIDE, SIDE)?;
        let keys = (0..KEYS).map(|key| builder.key(&key.to_string()));
        let keys = keys.collect::<Result<Vec<_>, _>>()?;
        let key = |bit: u8| keys.get(bit.trailing_zeros() as usize).copied();
        builder.rules(rules).fill(|Cell { x, y }| match self.spots[(y * SIDE + x) as usize] {
            Spot { cost: 0, .. } => Tile::WALL,
            spot => Tile {
                ice: spot.ice,
                key: key(spot.key),
                door: key(spot.door),
                ..Tile::GROUND.with_cost(spot.cost)
            },
        })?;
        builder.build()
    }
}
