//! What a walker may do next, what that pays, and where a route may end.

use runepath::{Cell, Corners, MoveKind, Moves, Pricing, Side};

use super::lattice::compass;
use super::world::{Options, World, other_end};

/// All that the rules can ask about a walker's past. What no rule asks stays at its default, so
/// that there are only so many walkers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Walker {
    pub cell: Cell,
    pub has_moved: bool,
    heading: Option<usize>,
    /// The steps of the current run; 0 if none has begun.
    run: u32,
    stepped_onto_ice: bool,
    underfoot: Option<usize>,
    blanks_in_a_row: u32,
    blanks_in_all: u32,
    /// One bit for each.
    keys: u16,
}

impl Walker {
    /// Whether a route that led from this walker to `later` went in a circle.
    pub fn recurs_as(self, later: Self) -> bool {
        Self { has_moved: true, ..self } == later
    }
}

/// What each rule charges for a move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Charges {
    pub entry: f64,
    pub change: f64,
    pub turn: f64,
    pub bridge: f64,
    pub slope: f64,
    pub extra: f64,
    pub jump: f64,
}

/// One move.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub kind: MoveKind,
    pub to: Cell,
    /// The colour that a bridge gives its blank.
    pub color: Option<usize>,
    pub charges: Charges,
    /// The key that it gains.
    pub key: Option<usize>,
    pub slid: bool,
}

impl Leg {
    pub fn cost(&self) -> f64 {
        let Charges { entry, change, turn, bridge, slope, extra, jump } = self.charges;
        entry + change + turn + bridge + slope + extra + jump
    }
}

/// Something that a walker may choose to do: a move, and the forced link that it sets off.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub leg: Leg,
    pub forced: Option<Leg>,
    pub then: Walker,
}

impl Choice {
    pub fn legs(&self) -> impl Iterator<Item = Leg> + use<> {
        std::iter::once(self.leg).chain(self.forced)
    }

    pub fn cost(&self) -> f64 {
        self.leg.cost() + self.forced.map_or(0.0, |leg| leg.cost())
    }
}

/// The rules of one world under one query's options.
pub struct Rulebook<'a> {
    pub world: &'a World,
    options: &'a Options,
    /// For each cell.
    pub extra: Vec<f64>,
    keys_on_the_map: u16,
    has_doors: bool,
    minds_heading: bool,
}

fn bit(key: Option<usize>) -> u16 {
    key.map_or(0, |key| 1 << key)
}

impl<'a> Rulebook<'a> {
    pub fn new(world: &'a World, options: &'a Options) -> Self {
        let mut extra = vec![0.0; world.spots.len()];
        for &(cell, cost) in &options.extra {
            extra[world.index(cell)] += cost;
        }
        let rules = &world.rules;
        let has_runs = rules.run.min > 1 || rules.run.max.is_some();
        Self {
            world,
            options,
            extra,
            keys_on_the_map: world.visible().fold(0, |keys, spot| keys | bit(spot.key)),
            has_doors: world.visible().any(|spot| spot.door.is_some()),
            minds_heading: has_runs || rules.turns.is_some() || !rules.turn.is_zero(),
        }
    }

    /// Whether what a walker may do, or pays, can depend on anything but its cell.
    pub fn may_need_memory(&self) -> bool {
        self.minds_heading
            || self.has_doors
            || self.keys_on_the_map != 0
            || self.world.visible().any(|spot| spot.ice || spot.blank)
    }

    pub fn start(&self, cell: Cell) -> Walker {
        let facing = self.options.facing.or(self.world.rules.facing).filter(|_| self.minds_heading);
        let heading = compass(&self.world.rules.moves).iter().position(|&it| Some(it) == facing);
        Walker { has_moved: false, heading, ..self.arrive(Walker::default(), cell) }
    }

    pub fn may_end(&self, walker: Walker) -> bool {
        self.may_pause(walker) && (!self.world.rules.collect || walker.keys == self.keys_on_the_map)
    }

    /// Whether a route may end with this walker, `collect` aside.
    pub fn may_pause(&self, walker: Walker) -> bool {
        let is_barred = walker.has_moved && self.options.no_end.contains(&walker.cell);
        !is_barred && !self.is_mid_run(walker) && self.slide(walker).is_none()
    }

    pub fn choices(&self, walker: Walker) -> Vec<Choice> {
        let mut choices = Vec::new();
        if let Some(slide) = self.slide(walker) {
            choices.push(Choice { leg: Leg { slid: true, ..slide.leg }, ..slide });
        } else if !self.is_stopped(walker) {
            for direction in 0..self.world.directions() {
                self.add_steps(walker, direction, &mut choices);
            }
            if !self.is_mid_run(walker) {
                self.add_optional_jumps(walker, &mut choices);
            }
        }
        choices
    }

    fn is_stopped(&self, walker: Walker) -> bool {
        walker.has_moved && self.options.stop_at.contains(&walker.cell)
    }

    fn is_mid_run(&self, walker: Walker) -> bool {
        (1..self.world.rules.run.min).contains(&walker.run)
    }

    /// The step that ice forces.
    fn slide(&self, walker: Walker) -> Option<Choice> {
        let heading = walker.heading.filter(|_| walker.stepped_onto_ice)?;
        let mut onward = Vec::new();
        self.add_steps(walker, heading, &mut onward);
        onward.pop().filter(|step| step.leg.kind == MoveKind::Step && !self.is_stopped(walker))
    }

    /// A walker at rest on `cell`, with only what lasts for a whole route and the key found there.
    fn arrive(&self, walker: Walker, cell: Cell) -> Walker {
        let spot = self.world.at(cell);
        Walker {
            cell,
            has_moved: true,
            underfoot: spot.color,
            blanks_in_all: walker.blanks_in_all,
            keys: walker.keys | bit(spot.key),
            ..Walker::default()
        }
    }

    fn may_enter(&self, walker: Walker, cell: Cell) -> bool {
        let spot = self.world.at(cell);
        !spot.wall && bit(spot.door) & !walker.keys == 0 && !self.options.avoid.contains(&cell)
    }

    fn leg(&self, walker: Walker, kind: MoveKind, to: Cell, charges: Charges) -> Leg {
        let key = self.world.at(to).key.filter(|&key| walker.keys & bit(Some(key)) == 0);
        Leg { kind, to, color: None, charges, key, slid: false }
    }

    fn jump(&self, walker: Walker, kind: MoveKind, (to, jump): (Cell, f64)) -> Option<Choice> {
        let leg = self.leg(walker, kind, to, Charges { jump, ..Charges::default() });
        let then = self.arrive(walker, to);
        self.may_enter(walker, to).then_some(Choice { leg, forced: None, then })
    }

    fn add_optional_jumps(&self, walker: Walker, choices: &mut Vec<Choice>) {
        let links = self.links_from(walker.cell, false);
        choices.extend(links.filter_map(|link| self.jump(walker, MoveKind::Link, link)));
        let Some((network, toll)) = self.world.at(walker.cell).portal else { return };
        for to in self.world.cells().filter(|&to| to != walker.cell) {
            if let Some((_, other)) = self.world.at(to).portal.filter(|it| it.0 == network) {
                choices.extend(self.jump(walker, MoveKind::Portal, (to, toll + other)));
            }
        }
    }

    /// Where the links that no wall suspends lead, and their costs.
    fn links_from(&self, from: Cell, forced: bool) -> impl Iterator<Item = (Cell, f64)> {
        self.world.links.iter().filter(move |link| link.forced == forced).filter_map(move |link| {
            let to = other_end(link, from).filter(|&to| !self.world.at(to).wall)?;
            Some((to, link.cost.as_f64()))
        })
    }

    /// Adds the step, or the bridges of each colour, in one direction.
    fn add_steps(&self, walker: Walker, direction: usize, choices: &mut Vec<Choice>) {
        let Some((then, charges)) = self.step(walker, direction) else { return };
        let mut add = |kind, underfoot, color| {
            let charges = Charges { change: self.change(walker.underfoot, underfoot), ..charges };
            let leg = Leg { color, ..self.leg(walker, kind, then.cell, charges) };
            let choice = match self.links_from(then.cell, true).next() {
                Some(link) => (self.jump(then, MoveKind::Link, link)).map(|jump| Choice {
                    leg,
                    forced: Some(jump.leg),
                    then: jump.then,
                }),
                None => Some(Choice { leg, forced: None, then: Walker { underfoot, ..then } }),
            };
            choices.extend(choice.filter(|choice| choice.cost().is_finite()));
        };
        match (self.world.at(then.cell).blank, self.world.colors) {
            (false, _) => add(MoveKind::Step, then.underfoot, None),
            (true, 0) => add(MoveKind::Bridge, None, None),
            (true, colors) => (0..colors).for_each(|it| add(MoveKind::Bridge, Some(it), Some(it))),
        }
    }

    /// A step or bridge, but for colours and forced links. An infinite charge forbids it.
    fn step(&self, walker: Walker, direction: usize) -> Option<(Walker, Charges)> {
        let (world, rules, from) = (self.world, &self.world.rules, walker.cell);
        let to = world.neighbor(from, direction)?;
        if !self.may_enter(walker, to) || !self.may_pass(from, direction, to) {
            return None;
        }
        let spot = world.at(to);
        let mut then = self.arrive(walker, to);
        then.stepped_onto_ice = spot.ice;
        then.heading = (self.minds_heading || spot.ice).then_some(direction);
        then.run = self.run_after(walker, direction)?;

        let mut charges = Charges {
            entry: self.entry(from, to) * world.length(world.offset(from, direction)),
            turn: walker.heading.map_or(0.0, |heading| self.turn(heading, direction)),
            slope: self.slope(spot.height - world.at(from).height),
            extra: self.extra[world.index(to)],
            ..Charges::default()
        };
        if spot.blank {
            let bridge = rules.bridge?;
            let count = |so_far: u32, limit: Option<u32>| match limit {
                Some(limit) => (so_far < limit).then_some(so_far + 1),
                None => Some(0),
            };
            then.blanks_in_a_row = count(walker.blanks_in_a_row, bridge.span)?;
            then.blanks_in_all = count(walker.blanks_in_all, bridge.charges)?;
            charges.bridge = bridge.cost.as_f64();
        }
        Some((then, charges))
    }

    fn run_after(&self, walker: Walker, direction: usize) -> Option<u32> {
        let (limits, goes_on) = (self.world.rules.run, walker.heading == Some(direction));
        if !goes_on && self.is_mid_run(walker) {
            return None;
        }
        let run = if goes_on { walker.run + 1 } else { 1 };
        match limits.max {
            Some(max) => (run <= max).then_some(run),
            None if limits.min > 1 => Some(run.min(limits.min)),
            None => Some(0),
        }
    }

    /// Whether closed sides and corners let a step through.
    fn may_pass(&self, from: Cell, direction: usize, to: Cell) -> bool {
        let moves = &self.world.rules.moves;
        let Some(&side) = compass(moves).get(direction) else { return true };
        if *moves != Moves::Eight || direction.is_multiple_of(2) {
            return self.is_clear(from, side, to);
        }
        let [left, right] = [direction - 1, (direction + 1) % 8];
        let ways = [(left, right), (right, left)].map(|(first, second)| {
            let by = self.world.neighbor(from, first).unwrap();
            let clear = self.is_clear(from, compass(moves)[first], by)
                && self.is_clear(by, compass(moves)[second], to);
            (clear, clear && self.world.at(by).is_ground() && self.world.at(by).door.is_none())
        });
        match self.world.rules.corners {
            Corners::Never => ways.iter().all(|&(_, open)| open),
            Corners::One => ways.iter().any(|&(_, open)| open),
            Corners::Always => ways.iter().any(|&(clear, _)| clear),
        }
    }

    fn is_clear(&self, from: Cell, side: Side, to: Cell) -> bool {
        let (left, entered) = (self.world.at(from), self.world.at(to));
        (left.wall || !left.no_exit.contains(side))
            && (entered.wall || !entered.no_entry.contains(side.opposite()))
    }

    fn entry(&self, from: Cell, to: Cell) -> f64 {
        let cost = |cell| self.world.at(cell).cost.unwrap_or(self.world.rules.step.as_f64());
        match self.world.rules.pricing {
            Pricing::Mean => (cost(from) + cost(to)) / 2.0,
            _ => cost(to),
        }
    }

    fn turn(&self, heading: usize, direction: usize) -> f64 {
        let apart = heading.abs_diff(direction);
        match (apart.min(self.world.directions() - apart), &self.world.rules.turns) {
            (0, _) => 0.0,
            (angle, Some(table)) => table.as_slice()[angle - 1].as_f64(),
            (_, None) => self.world.rules.turn.as_f64(),
        }
    }

    fn slope(&self, rise: f64) -> f64 {
        let slope = &self.world.rules.slope;
        let (price, most) =
            if rise > 0.0 { (slope.up, slope.max_up) } else { (slope.down, slope.max_down) };
        if rise.abs() > most { f64::INFINITY } else { rise.abs() * price.as_f64() }
    }

    fn change(&self, from: Option<usize>, to: Option<usize>) -> f64 {
        let Some(pair) = from.zip(to).filter(|(from, to)| from != to) else { return 0.0 };
        self.world.changes.get(&pair).copied().unwrap_or(self.world.rules.change.as_f64())
    }
}
