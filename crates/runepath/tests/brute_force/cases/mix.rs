//! Which rules a random case has, and with what numbers.

use std::f64::consts::SQRT_2;

use fastrand::Rng;
use runepath::{
    Bridge, Corners, Cost, Hex, Moves, Offsets, Pricing, Rules, Run, Side, Slope, Turns, Wrap,
};

use crate::oracle::compass;

/// How many keys and portal networks every map names.
pub const KEYS: usize = 5;
pub const NETWORKS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    /// Up to 50 cells, with any number of rules.
    Tiny,
    /// Up to 3,000 cells with few rules, for the kernels that work on words and patches of cells.
    Large,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    Costs,
    Colors,
    Blanks,
    Portals,
    Links,
    Wrap,
    ClosedSides,
    Mean,
    CellSize,
    Heights,
    Turns,
    Runs,
    Ice,
    Keys,
    Avoid,
    StopAt,
    NoEnd,
    Extra,
    Initial,
}

const RULES: [Rule; 19] = {
    use Rule::*;
    [
        Costs,
        Colors,
        Blanks,
        Portals,
        Links,
        Wrap,
        ClosedSides,
        Mean,
        CellSize,
        Heights,
        Turns,
        Runs,
        Ice,
        Keys,
        Avoid,
        StopAt,
        NoEnd,
        Extra,
        Initial,
    ]
};

/// The prices of one case come from one of these. They straddle the widths of layers and labels.
const PRICE_LISTS: [&[f64]; 10] = [
    &[1.0],
    &[1.0, 2.0, 3.0],
    &[1.0, 2.0, 3.0, 5.0, 9.0],
    &[0.0, 1.0],
    &[0.0, 0.0, 1.0, 2.0, 7.0],
    &[1.0, 40.0, 255.0, 256.0, 1000.0],
    &[1.0, 3.0, 65_536.0, 1e9, 5e9],
    &[0.0, 0.25, 0.5, 1.0, 2.5],
    &[0.1, 0.2, 0.3, 0.7, 1.0],
    &[0.001, 1.0, 3.3, 1000.0],
];

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

#[derive(Clone)]
pub struct Mix {
    rules: Vec<Rule>,
    prices: &'static [f64],
    /// Free steps over a few colours, as in a rune puzzle. That has a kernel of its own, which
    /// chance alone would seldom reach.
    pub is_like_runes: bool,
    /// Four moves at one cost with free links or one network, which has one too.
    pub is_like_a_maze: bool,
}

impl Mix {
    pub fn random(rng: &mut Rng, size: Size) -> Self {
        let count = match size {
            Size::Tiny => pick(rng, &[0, 1, 1, 2, 2, 3, 3, 4, 5, 7, 10, 16]),
            Size::Large => pick(rng, &[0, 0, 1, 1, 1, 2, 2, 3]),
        };
        let mut rules: Vec<Rule> = (0..count).map(|_| pick(rng, &RULES)).collect();
        let (is_like_runes, is_like_a_maze) = match rng.u8(..16) {
            0 => (true, false),
            1 | 2 => (false, true),
            _ => (false, false),
        };
        if is_like_runes || is_like_a_maze {
            rules.truncate(rng.usize(..3) / 2);
        }
        if is_like_runes {
            rules.extend(&[Rule::Colors, Rule::Blanks][..rng.usize(1..=2)]);
        } else if is_like_a_maze {
            rules.push(pick(rng, &[Rule::Links, Rule::Portals]));
        } else if rng.u8(..3) == 0 {
            rules.push(Rule::Costs);
        }
        Self { rules, prices: pick(rng, &PRICE_LISTS), is_like_runes, is_like_a_maze }
    }

    /// A mix with one more rule and other prices, for an edit that brings something new.
    pub fn widened(&self, rng: &mut Rng) -> Self {
        let rules = [&self.rules[..], &[pick(rng, &RULES)]].concat();
        Self { rules, prices: pick(rng, &PRICE_LISTS), ..*self }
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.rules.contains(&rule)
    }

    pub fn price(&self, rng: &mut Rng) -> f64 {
        pick(rng, self.prices)
    }

    pub fn price_or_ban(&self, rng: &mut Rng) -> f64 {
        if rng.u8(..6) == 0 { f64::INFINITY } else { self.price(rng) }
    }

    /// An `extra` or an initial value. No few of its fractions add up to a whole.
    pub fn surcharge(&self, rng: &mut Rng) -> f64 {
        self.price(rng).ceil() + if rng.u8(..12) == 0 { 0.13 } else { 0.0 }
    }

    pub fn map_rules(&self, rng: &mut Rng) -> Rules {
        let mut rules = Rules { step: self.price(rng).into(), ..Rules::default() };
        if self.is_like_runes {
            rules.step = Cost::ZERO;
        } else if !self.is_like_a_maze {
            rules.moves = random_moves(rng);
        }
        let is_square = matches!(rules.moves, Moves::Four | Moves::Eight);
        if self.has(Rule::CellSize) && is_square {
            rules.cell_size = Some([(); 2].map(|()| pick(rng, &[1.0, 2.0, 0.5, 3.0, 30.0, 0.3])));
        } else if rules.moves == Moves::Eight {
            let lengths = [SQRT_2, SQRT_2, SQRT_2, SQRT_2, 1.0, 1.0, 2.0, 1.5, 3.0, 0.5, 0.0];
            rules.diagonal = pick(rng, &lengths).into();
        }
        if rules.moves == Moves::Eight {
            rules.corners = pick(rng, &[Corners::Never, Corners::One, Corners::Always]);
        }
        if self.has(Rule::Wrap) {
            rules.wrap = pick(rng, &[Wrap::X, Wrap::Y, Wrap::Both]);
        }
        if self.has(Rule::Mean) {
            rules.pricing = Pricing::Mean;
        }
        if self.has(Rule::Colors) {
            rules.change = self.price_or_ban(rng).into();
        }
        if self.has(Rule::Heights) || rng.u8(..16) == 0 {
            let [up, down] = [(); 2].map(|()| pick(rng, &[0.0, 0.0, 1.0, 2.0, 5.0, 0.5]).into());
            let limits = [f64::INFINITY, f64::INFINITY, f64::INFINITY, 0.0, 1.0, 1.5, 2.0, 4.0];
            let [max_up, max_down] = [(); 2].map(|()| pick(rng, &limits));
            rules.slope = Slope { up, down, max_up, max_down };
        }
        if rng.u8(..8) < if self.has(Rule::Blanks) { 7 } else { 1 } {
            rules.bridge = Some(self.bridge(rng));
        }
        self.add_memory(rng, &mut rules);
        rules
    }

    fn bridge(&self, rng: &mut Rng) -> Bridge {
        let cost = self.price(rng).into();
        if self.is_like_runes {
            return Bridge { cost, ..Bridge::default() };
        }
        let span = (rng.u8(..4) > 0).then(|| pick(rng, &[1, 1, 1, 1, 2, 2, 3, 0, 8]));
        let charges = rng.bool().then(|| pick(rng, &[0, 1, 1, 2, 2, 4, 8]));
        Bridge { cost, span, charges }
    }

    fn add_memory(&self, rng: &mut Rng, rules: &mut Rules) {
        let angles = compass(&rules.moves).len() / 2;
        if self.has(Rule::Turns) && angles > 0 && rng.bool() {
            let prices: Vec<Cost> = (0..angles).map(|_| self.price_or_ban(rng).into()).collect();
            rules.turns = Turns::new(&prices);
        } else if self.has(Rule::Turns) {
            rules.turn = self.price_or_ban(rng).into();
        }
        rules.facing = self.facing(rng, &rules.moves);
        if self.has(Rule::Runs) {
            let min = pick(rng, &[1, 1, 2, 2, 3]);
            rules.run =
                Run { min, max: pick(rng, &[None, Some(min), Some(min + 1), Some(4), Some(8)]) };
        }
        rules.collect = rng.u8(..16) < if self.has(Rule::Keys) { 6 } else { 1 };
    }

    pub fn facing(&self, rng: &mut Rng, moves: &Moves) -> Option<Side> {
        let odds = if self.has(Rule::Turns) || self.has(Rule::Runs) { 3 } else { 16 };
        rng.choice(compass(moves)).copied().filter(|_| rng.u8(..odds) == 0)
    }
}

fn random_moves(rng: &mut Rng) -> Moves {
    const KNIGHT: &[[i32; 2]] =
        &[[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
    let list = |offsets: &[[i32; 2]]| Moves::List(Offsets::new(offsets).unwrap());
    match rng.u8(..20) {
        0..6 => Moves::Four,
        6..12 => Moves::Eight,
        12..16 => {
            Moves::Hex(pick(rng, &[Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ, Hex::Axial]))
        }
        16 => list(KNIGHT),
        17 => list(pick(rng, &[&[[1, 0], [0, 1]][..], &[[1, 1], [1, -1], [-1, 1], [-1, -1]]])),
        _ => {
            let reach = rng.i32(1..=3);
            let square = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| [x, y]));
            let mut offsets: Vec<_> = square.filter(|&offset| offset != [0, 0]).collect();
            rng.shuffle(&mut offsets);
            offsets.truncate(pick(rng, &[2, 3, 4, 5, 6, 8, 9, 17, 32]));
            list(&offsets)
        }
    }
}
