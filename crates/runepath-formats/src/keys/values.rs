//! What each rule's key may be set to, and the way back from rules to keys.

use runepath::{
    Bridge, Corners, Cost, Hex, Moves, Offsets, Pricing, Rules, Side, Sides, Turns, Wrap,
};

use super::{Entry, Value};
use crate::Result;

const WRAPS: [(&str, Wrap); 4] =
    [("x", Wrap::X), ("y", Wrap::Y), ("both", Wrap::Both), ("none", Wrap::None)];
const PRICINGS: [(&str, Pricing); 2] = [("enter", Pricing::Enter), ("mean", Pricing::Mean)];

/// Sets the rule that a dotted key names.
pub fn apply(entry: &Entry, rules: &mut Rules) -> Result<()> {
    fn bridge(rules: &mut Rules) -> &mut Bridge {
        rules.bridge.get_or_insert_default()
    }
    match entry.key.as_str() {
        "step" => rules.step = entry.cost()?,
        // Six moves only restate `hex`.
        "moves" if entry.count() == Some(6) => {}
        "moves" => rules.moves = entry.moves()?,
        "hex" => rules.moves = Moves::Hex(entry.choice(&Hex::ALL.map(|hex| (hex.name(), hex)))?),
        "wrap" => rules.wrap = entry.choice(&WRAPS)?,
        "diagonal" => rules.diagonal = entry.cost()?,
        "corners" => {
            let all = [Corners::Never, Corners::One, Corners::Always];
            rules.corners = entry.choice(&all.map(|corners| (corners.name(), corners)))?;
        }
        "cell_size" => rules.cell_size = Some(entry.cell_size()?),
        "pricing" => rules.pricing = entry.choice(&PRICINGS)?,
        "slope.up" => rules.slope.up = entry.cost()?,
        "slope.down" => rules.slope.down = entry.cost()?,
        "slope.max_up" => rules.slope.max_up = entry.most_height()?,
        "slope.max_down" => rules.slope.max_down = entry.most_height()?,
        "change" => rules.change = entry.cost_or_inf()?,
        "turn" => (rules.turn, rules.turns) = entry.turn()?,
        "facing" => rules.facing = Some(entry.side()?),
        "run.min" => {
            let least = entry.count().filter(|&least| least > 0);
            rules.run.min = least.ok_or_else(|| entry.expected("a whole number, 1 or more"))?;
        }
        "run.max" => rules.run.max = entry.limit()?,
        // Even an empty table allows bridging.
        "bridge" => _ = bridge(rules),
        "bridge.cost" => bridge(rules).cost = entry.cost()?,
        "bridge.span" => bridge(rules).span = entry.limit()?,
        "bridge.charges" => bridge(rules).charges = entry.limit()?,
        "collect" => rules.collect = entry.flag()?,
        _ => {}
    }
    Ok(())
}

/// Every rule that has a value, under its dotted key.
pub fn spell(rules: &Rules) -> Vec<Entry> {
    fn name<T: PartialEq>(choices: &[(&str, T)], chosen: T) -> Option<Value> {
        choices.iter().find(|(_, choice)| *choice == chosen).map(|&(name, _)| name.into())
    }
    let limit = |limit: Option<u32>| limit.map_or(Cost::INFINITY.into(), Value::from);
    let turns = rules.turns.map(|turns| Value::list(turns.as_slice().iter().copied()));
    let Rules { slope, run, bridge, .. } = *rules;
    let values = [
        ("step", Some(rules.step.into())),
        match rules.moves {
            Moves::Hex(hex) => ("hex", Some(hex.name().into())),
            Moves::List(offsets) => ("moves", Some(Value::list(offsets.iter().map(Value::list)))),
            moves => ("moves", Some(u32::from(moves.count()).into())),
        },
        ("wrap", name(&WRAPS, rules.wrap)),
        ("diagonal", Some(rules.diagonal.into())),
        ("corners", Some(rules.corners.name().into())),
        ("cell_size", rules.cell_size.map(Value::list)),
        ("pricing", name(&PRICINGS, rules.pricing)),
        ("slope.up", Some(slope.up.into())),
        ("slope.down", Some(slope.down.into())),
        ("slope.max_up", Some(slope.max_up.into())),
        ("slope.max_down", Some(slope.max_down.into())),
        ("change", Some(rules.change.into())),
        ("turn", turns.or(Some(rules.turn.into()))),
        ("facing", rules.facing.map(|side| side.name().into())),
        ("run.min", Some(run.min.into())),
        ("run.max", Some(limit(run.max))),
        ("bridge.cost", bridge.map(|bridge| bridge.cost.into())),
        ("bridge.span", bridge.map(|bridge| limit(bridge.span))),
        ("bridge.charges", bridge.map(|bridge| limit(bridge.charges))),
        ("collect", Some(rules.collect.into())),
    ];
    values.into_iter().filter_map(|(key, value)| Some(Entry::new(key, value?))).collect()
}

impl Entry {
    /// One of a few words, in any letter case.
    pub(crate) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.text().unwrap_or_default().trim();
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|&(_, choice)| choice).ok_or_else(|| {
            let mut names = Vec::from_iter(choices.iter().map(|(name, _)| format!("{name:?}")));
            let last = names.pop().unwrap_or_default();
            self.expected(&format!("{} or {last}", names.join(", ")))
        })
    }

    fn side(&self) -> Result<Side> {
        self.choice(&Side::ALL.map(|side| (side.name(), side)))
    }

    /// A list of sides, or one alone.
    pub(crate) fn sides(&self) -> Result<Sides> {
        self.items().unwrap_or_else(|| vec![self.clone()]).iter().map(Self::side).collect()
    }

    fn moves(&self) -> Result<Moves> {
        let Some(items) = self.items() else {
            return match self.count() {
                Some(4) => Ok(Moves::Four),
                Some(8) => Ok(Moves::Eight),
                _ => Err(self.expected("4 or 8, or a list of offsets such as [[1, 2], [2, 1]]")),
            };
        };
        let mut offsets = Vec::new();
        for item in &items {
            let offset = item.offset().ok_or_else(|| item.expected("an offset as [dx, dy]"))?;
            offsets.push(offset);
            if Offsets::new(&offsets).is_none() {
                return Err(item.expected(match offset {
                    _ if offsets.len() > Offsets::MAX => "no more than 32 offsets",
                    [0, 0] => "an offset that leads to another cell",
                    _ if Offsets::new(&[offset]).is_none() => "an offset of at most 32767 each way",
                    _ => "each offset only once",
                }));
            }
        }
        Offsets::new(&offsets).map(Moves::List).ok_or_else(|| self.expected("at least one offset"))
    }

    fn offset(&self) -> Option<[i32; 2]> {
        let whole = |item: &Self| item.number().ok()?.as_i64()?.try_into().ok();
        let [dx, dy] = &self.items()?[..] else { return None };
        Some([whole(dx)?, whole(dy)?])
    }

    fn cell_size(&self) -> Result<[f64; 2]> {
        let length = |entry: &Self| {
            let length =
                entry.number().ok().map(Cost::as_f64).filter(|&n| n > 0.0 && n.is_finite());
            length.ok_or_else(|| entry.expected("a length above 0, or a pair of them"))
        };
        match self.items().as_deref() {
            Some([width, height]) => Ok([length(width)?, length(height)?]),
            _ => length(self).map(|side| [side; 2]),
        }
    }

    fn most_height(&self) -> Result<f64> {
        let most = Some(self.number()?.as_f64()).filter(|&most| most >= 0.0);
        most.ok_or_else(|| self.expected("a difference in height, 0 or more, or `inf`"))
    }

    fn turn(&self) -> Result<(Cost, Option<Turns>)> {
        let Some(items) = self.items() else { return Ok((self.cost_or_inf()?, None)) };
        let costs = items.iter().map(Self::cost_or_inf).collect::<Result<Vec<_>>>()?;
        let expected = "a cost for each angle: two with 4 moves, three on hexes, four with 8 moves";
        Ok((Cost::ZERO, Some(Turns::new(&costs).ok_or_else(|| self.expected(expected))?)))
    }
}
