//! A case as a person can read it.

use std::fmt::{self, Display, Formatter};

use runepath::{Rules, Sides};

use super::case::Case;
use crate::oracle::{Options, Spot};

/// All that a spot has besides its terrain.
fn details(spot: &Spot) -> Vec<String> {
    let sides = |name, sides: Sides| {
        let names: Vec<&str> = sides.iter().map(|side| side.name()).collect();
        (!names.is_empty()).then(|| format!("{name} {}", names.join("+")))
    };
    let details = [
        (spot.wall && spot.blank).then(|| "hidden blank".to_owned()),
        spot.cost.map(|cost| format!("cost {cost}")),
        spot.color.map(|color| format!("colour {color}")),
        spot.portal.map(|(network, toll)| format!("portal {network} toll {toll}")),
        (spot.height != 0.0).then(|| format!("height {}", spot.height)),
        spot.ice.then(|| "ice".to_owned()),
        spot.key.map(|key| format!("key {key}")),
        spot.door.map(|key| format!("door {key}")),
        sides("no_exit", spot.no_exit),
        sides("no_entry", spot.no_entry),
    ];
    details.into_iter().flatten().collect()
}

/// The rules that differ from their defaults.
fn unusual(rules: &Rules) -> Vec<String> {
    macro_rules! among {
        ($($rule:ident)*) => {
            [$((rules.$rule != Rules::default().$rule).then(|| format!("{} {:?}", stringify!($rule), rules.$rule))),*]
        };
    }
    let rules = among!(step moves diagonal corners change turn turns bridge wrap pricing cell_size slope facing run collect);
    rules.into_iter().flatten().collect()
}

impl Display for Case {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let world = &self.world;
        writeln!(f, "{}x{} {}", world.width, world.height, unusual(&world.rules).join(", "))?;
        for row in world.spots.chunks(world.width as usize) {
            let glyph = |spot: &Spot| match spot {
                Spot { wall: true, .. } => '#',
                Spot { blank: true, .. } => '_',
                _ if details(spot).is_empty() => '.',
                _ => '*',
            };
            writeln!(f, "  {}", row.iter().map(glyph).collect::<String>())?;
        }
        for (cell, details) in world.cells().zip(world.spots.iter().map(details)) {
            if !details.is_empty() {
                writeln!(f, "{cell}: {}", details.join(", "))?;
            }
        }
        if world.colors > 0 {
            writeln!(f, "{} colours, changes {:?}", world.colors, world.changes)?;
        }
        world.links.iter().try_for_each(|link| writeln!(f, "{link:?}"))?;
        self.edits.iter().try_for_each(|edit| writeln!(f, "then {edit:?}"))?;
        if self.options != Options::default() {
            writeln!(f, "{:?}", self.options)?;
        }
        write!(f, "starts {:?}\ngoals {:?}\nby layers: {}", self.starts, self.goals, self.by_layers)
    }
}
