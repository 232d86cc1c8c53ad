//! The legend: a key for each kind of thing that a scene shows.

use runepath::{Cost, MoveKind};

use crate::barriers::BarrierKind;
use crate::paint::{self, Rgb};
use crate::palette::{Named, Palette};
use crate::scene::{Scene, Shading, Zone};
use crate::words::{amount, portal_label};

/// The legend lists this many colours, and as many networks and territories.
const LISTED: usize = 16;

/// One entry of the legend. Colours, networks and keys go by their index in the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Start,
    Facing,
    Goal,
    Closest,
    Route,
    Jump,
    Wrap,
    Flow,
    Bridged,
    Reached,
    OutOfReach,
    Wall,
    Ground,
    Costly,
    Heights,
    Ice,
    Blank,
    Barrier(BarrierKind),
    Zone(Zone),
    Extra,
    Color(usize),
    Portal(usize),
    Key(usize),
    Door(usize),
    Territory(usize),
    Link,
}

impl Entry {
    /// The paint of the cells that it stands for, or that its sign is drawn on.
    pub fn backdrop(self, palette: &Palette) -> Rgb {
        match self {
            Self::Wall => paint::WALL,
            Self::Blank => paint::BLANK,
            Self::Ground => palette.ground_paint(palette.usual_cost()),
            Self::Costly => paint::DEAREST_GROUND,
            Self::Heights => paint::GROUND.mix(paint::HIGHEST, paint::RELIEF),
            Self::Ice => paint::ICE,
            Self::Reached => paint::GROUND.mix(paint::REACHED, 0.75),
            Self::OutOfReach => paint::OUT_OF_REACH,
            Self::Zone(zone) => zone.tint(paint::GROUND),
            Self::Extra => paint::with_extra(paint::GROUND),
            Self::Color(color) => palette.colors[color].paint,
            Self::Portal(network) => palette.portal_paint(network),
            Self::Key(key) | Self::Door(key) => palette.key_paint(key),
            Self::Territory(owner) => paint::of_territory(owner),
            _ => paint::GROUND,
        }
    }
}

/// The entries for what the scene holds, each with its label.
pub(crate) fn legend(scene: &Scene, palette: &Palette) -> Vec<(Entry, String)> {
    let is_heat = matches!(scene.shading, Shading::Heat { .. });
    let is_reach = matches!(scene.shading, Shading::Reach(_));
    let (least, most) = palette.ground.unwrap_or((Cost::ZERO, Cost::ZERO));
    let has_ground = !is_heat && palette.ground.is_some();
    let cost_range = format!("ground by cost, {} to {}", amount(least), amount(most));
    let ground = format!("ground, cost {}", amount(palette.usual_cost()));
    let [lowest, highest] = palette.heights.map(|height| amount(height.into()));
    let facing = scene.facing().filter(|_| !scene.starts.is_empty());
    let wrap = match scene.map.rules().wrap {
        wrap if wrap.x() && wrap.y() => "opposite edges join",
        wrap if wrap.x() => "the left and right edges join",
        wrap if wrap.y() => "the top and bottom edges join",
        _ => "",
    };
    let has_bridges = scene.moves().any(|(_, step)| step.kind == MoveKind::Bridge);
    let is_field = is_heat && scene.bill.is_none();
    let fixed = [
        (!scene.starts.is_empty(), Entry::Start, if is_field { "source" } else { "start" }),
        (
            facing.is_some(),
            Entry::Facing,
            &format!("facing {}", facing.map_or("", |side| side.name())),
        ),
        (!scene.goals.is_empty(), Entry::Goal, if is_field { "target" } else { "goal" }),
        (scene.closest().is_some(), Entry::Closest, "closest approach"),
        (scene.moves().next().is_some(), Entry::Route, "route"),
        (scene.jumps().next().is_some(), Entry::Jump, "ends of a jump"),
        (!wrap.is_empty(), Entry::Wrap, wrap),
        (!palette.flow.is_empty(), Entry::Flow, "next move"),
        (has_bridges, Entry::Bridged, "bridged blank"),
        (is_reach, Entry::Reached, "within reach"),
        (is_reach || has_gaps(scene), Entry::OutOfReach, &scene.unreached()),
        (palette.has_walls, Entry::Wall, "wall"),
        (has_ground && (least..=most).contains(&palette.usual_cost()), Entry::Ground, &ground),
        (has_ground && least != most, Entry::Costly, &cost_range),
        (
            !is_heat && palette.has_relief(),
            Entry::Heights,
            &format!("height, {lowest} to {highest}"),
        ),
        (palette.has_ice, Entry::Ice, "ice"),
        (!is_heat && palette.has_blanks, Entry::Blank, "blank"),
        (scene.map.links().len() > 0, Entry::Link, "link"),
        (!is_heat && scene.options.has_extra(), Entry::Extra, "extra cost"),
    ];
    let fixed = fixed.into_iter().filter(|(is_shown, ..)| *is_shown);
    let mut entries: Vec<_> = fixed.map(|(_, entry, label)| (entry, label.to_owned())).collect();

    for (is_cliff, is_one_way, label) in [
        (false, false, "closed side"),
        (false, true, "one way only"),
        (true, false, "too steep"),
        (true, true, "too steep against the arrow"),
    ] {
        let kind = BarrierKind { is_cliff, is_one_way };
        if palette.barriers.iter().any(|barrier| barrier.kind == kind) {
            entries.push((Entry::Barrier(kind), label.into()));
        }
    }
    let zones =
        Zone::ALL.into_iter().filter(|zone| scene.zones.iter().any(|(_, held)| held == zone));
    entries.extend(zones.map(|zone| (Entry::Zone(zone), zone.label().into())));
    let colors = listed(&palette.colors).filter(|_| !is_heat);
    entries.extend(colors.map(|(index, name)| (Entry::Color(index), name.to_owned())));
    let networks = listed(&palette.networks);
    entries.extend(networks.map(|(index, name)| (Entry::Portal(index), portal_label(name))));
    for (index, name) in listed(&palette.keys) {
        entries.push((Entry::Key(index), format!("key \"{name}\"")));
        entries.extend(palette.has_door[index].then(|| (Entry::Door(index), "its door".into())));
    }
    let owners = scene.owners.iter().flatten().max().map_or(0, |&last| (last + 1) as usize);
    let owners = 0..owners.min(LISTED);
    entries.extend(owners.map(|owner| (Entry::Territory(owner), format!("territory {owner}"))));
    entries
}

/// Whether a heat map has cells, other than walls, without a cost.
fn has_gaps(scene: &Scene) -> bool {
    let Shading::Heat { field, .. } = scene.shading else { return false };
    let is_gap = |cell| field.get(cell).is_none() && !scene.is_wall(cell);
    scene.window.cells().any(is_gap)
}

fn listed(all: &[Named]) -> impl Iterator<Item = (usize, &str)> {
    let shown = all.iter().enumerate().filter(|(_, named)| named.is_shown);
    shown.map(|(index, named)| (index, named.name.as_str())).take(LISTED)
}
