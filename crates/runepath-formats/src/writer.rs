//! A level of any format, written as a map file.

use std::collections::{BTreeMap, HashMap};

use runepath::{Cell, Cost, Map, Side, Sides, Terrain, Tile};

use crate::board::next_kind;
use crate::error::{Error, Result};
use crate::keys::{RuleKeys, Value};
use crate::level::Level;

impl Level {
    /// A map file that has this level's cells, rules, starts and goals.
    ///
    /// # Errors
    /// If the map has more different tiles than a map file can.
    pub fn to_map_file(&self) -> Result<String> {
        let map = &self.map;
        let mut symbols = Symbols::new();
        let mut lines = vec!["grid = \"\"\"".to_owned()];
        for y in 0..map.height() {
            let tiles = (0..map.width()).filter_map(|x| map.tile((x, y)));
            lines.push(tiles.map(|tile| symbols.of(tile_keys(map, &tile))).collect::<Result<_>>()?);
        }
        lines.push("\"\"\"".into());
        // A bridge may take a colour that no cell has.
        for color in map.color_names().iter().filter_map(|name| map.color(name)) {
            symbols.of(tile_keys(map, &Tile::GROUND.with_color(color)))?;
        }

        for (key, cells) in [("start", &self.starts), ("goal", &self.goals)] {
            match cells[..] {
                [] => {}
                [only] => lines.push(format!("{key} = {}", pair(only))),
                _ => {
                    lines.push(format!("{key} = {}", Value::list(cells.iter().copied().map(pair))))
                }
            }
        }
        let rules = RuleKeys::of(map.rules());
        let entries = rules.entries();
        // A table's own entry says only that it is there, which any key inside it says too.
        let has_inner =
            |key: &str| entries.iter().any(|entry| entry.key.starts_with(&format!("{key}.")));
        let leaves = entries.iter().filter(|entry| !has_inner(&entry.key));
        lines.extend(leaves.map(|entry| format!("{} = {}", entry.key, entry.value)));

        lines.push("\n[tiles]".into());
        lines.extend(symbols.own.iter().map(|(symbol, keys)| format!("\"{symbol}\" = {keys}")));
        let changes = map.changes();
        lines.extend((!changes.is_empty()).then(|| "\n[changes]".into()));
        for (from, to, cost) in changes {
            let [from, to] = [from, to].map(|color| Value::from(map.color_name(color)));
            lines.push(format!("{from}.{to} = {}", Value::from(cost)));
        }
        let is_open = |cell| map.terrain(cell) != Some(Terrain::Wall);
        for link in map.links().filter(|link| is_open(link.from) && is_open(link.to)) {
            lines.push(format!("\n[[link]]\nfrom = {}\nto = {}", pair(link.from), pair(link.to)));
            lines.extend(
                (!link.cost.is_zero()).then(|| format!("cost = {}", Value::from(link.cost))),
            );
            lines.extend(link.two_way.then(|| "two_way = true".into()));
            lines.extend(link.forced.then(|| "forced = true".into()));
        }
        Ok(lines.join("\n") + "\n")
    }
}

fn pair(cell: Cell) -> Value {
    Value::list([cell.x, cell.y].map(Cost::from))
}

/// A tile as `[tiles]` defines it.
fn tile_keys(map: &Map, tile: &Tile) -> String {
    let flag = |is_set: bool| is_set.then(|| Value::from(true));
    let sides =
        |sides: Sides| (!sides.is_empty()).then(|| Value::list(sides.iter().map(Side::name)));
    let is_wall = tile.terrain == Terrain::Wall;
    let keys = [
        ("wall", flag(is_wall)),
        ("blank", flag(tile.terrain == Terrain::Blank)),
        ("cost", tile.cost.filter(|&cost| !is_wall && cost != map.rules().step).map(Value::from)),
        ("color", tile.color.map(|color| map.color_name(color).into())),
        ("portal", tile.portal.map(|portal| map.network_name(portal.network).into())),
        ("toll", tile.portal.map(|portal| portal.toll.into())),
        ("height", (tile.height != 0.0).then(|| Cost::Float(tile.height).into())),
        ("ice", flag(tile.ice)),
        ("key", tile.key.map(|key| map.key_name(key).into())),
        ("door", tile.door.map(|key| map.key_name(key).into())),
        ("no_exit", sides(tile.no_exit)),
        ("no_entry", sides(tile.no_entry)),
    ];
    Value::table(keys.into_iter().filter_map(|(key, value)| Some((key, value?)))).to_string()
}

/// Gives each different tile a character.
struct Symbols {
    known: HashMap<String, char>,
    /// Those that are not built in.
    own: BTreeMap<char, String>,
    free: Box<dyn Iterator<Item = char>>,
}

impl Symbols {
    fn new() -> Self {
        let table = |key: &str, value: Value| Value::table([(key, value)]).to_string();
        let costs = ('0'..='9')
            .zip(0..)
            .map(|(digit, cost)| (table("cost", Cost::Int(cost).into()), digit));
        let plain =
            [(Value::Table(Vec::new()).to_string(), '.'), (table("wall", true.into()), '#')];
        let letters = ('a'..=char::MAX).filter(|letter| letter.is_alphabetic());
        Self { known: costs.chain(plain).collect(), own: BTreeMap::new(), free: Box::new(letters) }
    }

    fn of(&mut self, keys: String) -> Result<char> {
        if let Some(&symbol) = self.known.get(&keys) {
            return Ok(symbol);
        }
        next_kind(self.known.len()).map_err(Error::new)?;
        let symbol = self.free.next().expect("there are more letters than kinds of tile");
        self.own.insert(symbol, keys.clone());
        self.known.insert(keys, symbol);
        Ok(symbol)
    }
}
