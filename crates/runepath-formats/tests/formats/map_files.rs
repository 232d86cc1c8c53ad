//! Map files.

use std::assert_matches;

use runepath::{Bridge, Corners, Cost, Link, Moves, Rules, Terrain};
use runepath_formats::{Format, Level, Result, RuleKeys, Value};

use crate::{assert_refused, assert_refused_at, cost, read};

/// A map file whose own text begins on line 2.
fn with_grid(rest: &str) -> Result<Level> {
    read(Format::MapFile, &format!("grid = 'S.#.G'\n{rest}"))
}

#[test]
fn every_key_is_read() {
    let level = read(
        Format::MapFile,
        r#"grid = """
S.ry_🌲P
..#P..G
"""
step = 2
moves = 8
diagonal = 1.5
corners = "One"
change = inf
turn = 0x10
start = [[1, 0], [0, 1]]
goal = [5, 1]
[tiles]
r = { color = "red" }
y = { color = "yellow", cost = 3 }
u = { color = "unused" }
_ = { blank = true }
"🌲" = { wall = true }
P = { portal = "main", toll = 1_000 }
[changes]
red.green = 5
[bridge]
cost = 2
span = inf
charges = 3
[[link]]
from = [0, 1]
to = [4, 1]
cost = 7
two_way = true
forced = true
"#,
    )
    .unwrap();
    let map = &level.map;
    let rules = Rules {
        step: 2.into(),
        moves: Moves::Eight,
        diagonal: 1.5.into(),
        corners: Corners::One,
        change: Cost::INFINITY,
        turn: 16.into(),
        bridge: Some(Bridge { cost: 2.into(), span: None, charges: Some(3) }),
        ..Rules::default()
    };
    assert_eq!(*map.rules(), rules);
    assert_eq!(level.starts, [(1, 0).into(), (0, 1).into()]);
    assert_eq!(level.goals, [(5, 1).into()]);
    assert_eq!(map.color_names(), ["red", "yellow", "unused", "green"]);
    assert_eq!(map.changes(), [(map.color("red").unwrap(), map.color("green").unwrap(), 5.into())]);
    assert_eq!(map.tile((3, 0)).unwrap().cost, Some(3.into()));
    assert_eq!(map.terrain((4, 0)), Some(Terrain::Blank));
    assert_eq!(map.terrain((5, 0)), Some(Terrain::Wall));
    assert_eq!(map.tile((6, 0)).unwrap().portal.unwrap().toll, 1000);
    let link = Link::new((0, 1), (4, 1)).with_cost(7).two_way().forced();
    assert_eq!(map.links().collect::<Vec<_>>(), [link]);
}

#[test]
fn a_tile_replaces_the_built_in_one_whole() {
    let level = with_grid("start = [1, 0]\n[tiles]\n'#' = { cost = 5 }\nG = {}").unwrap();
    assert_eq!(level.goals, []);
    assert_eq!(level.map.cost((1, 0), (4, 0)), Ok(Some(7.into())));
}

#[test]
fn pasted_spaces_are_spaces_unless_they_are_tiles() {
    let total = |text| cost(&read(Format::MapFile, text).unwrap());
    assert_eq!(total("grid\u{a0}=\u{3000}'S\u{a0}G'"), Some(2.into()));
    assert_eq!(total("grid = 'S\u{3000} G'\ntiles.'\u{3000}'.cost = 5"), Some(7.into()));
}

#[test]
fn an_empty_bridge_table_allows_bridging() {
    let blank = "[tiles]\n'#' = { blank = true }\n";
    assert_eq!(cost(&with_grid(blank).unwrap()), None);
    assert_eq!(cost(&with_grid(&format!("{blank}[bridge]")).unwrap()), Some(4.into()));
}

#[test]
fn step_prices_the_cells_without_a_cost_however_few_they_are() {
    let text = "grid = 'S12.34xy5G#'\nstep = 100\ntiles = { x.cost = 0.1, y.cost = 16777217 }";
    let mut level = read(Format::MapFile, text).unwrap();
    assert!((cost(&level).unwrap().as_f64() - 16_777_432.1).abs() < 1e-6);
    level.map.set_wall((10, 0), false).unwrap();
    assert_eq!(level.map.cost((9, 0), (10, 0)), Ok(Some(100.into())));
}

#[test]
fn whole_floats_keep_a_map_exact() {
    let level = with_grid("step = 2.0\n[tiles]\n'#' = { cost = 9007199254740993 }").unwrap();
    assert_matches!(cost(&level), Some(Cost::Int(9007199254740999)));
}

#[test]
fn mistakes_are_pointed_at() {
    for (text, place, words) in [
        ("stepp = 1", (2, 1), "unknown key `stepp`"),
        ("step = -1", (2, 8), "found `-1`, expected a cost of 0 or more"),
        ("step = nan", (2, 8), "found `nan`"),
        ("step = inf", (2, 8), "a finite cost"),
        ("step = '1'", (2, 8), "expected a number"),
        ("step = 9223372036854775808", (2, 8), "64 bits"),
        ("change = 1e999", (2, 10), "64 bits"),
        ("change = -inf", (2, 10), "0 or more"),
        ("step = ", (2, 8), "not valid TOML"),
        ("moves = 6", (2, 9), "4 or 8"),
        ("corners = true", (2, 11), "\"never\""),
        ("start = [2, 0]", (2, 9), "the start 2,0 is a wall"),
        ("goal = [0, 1]", (2, 8), "outside the map"),
        ("goal = [-1, 0]", (2, 8), "[x, y]"),
        ("[tiles]\nab = {}", (3, 1), "not one character"),
        ("[tiles]\nturn = 1", (3, 1), "move it above"),
        ("[tiles]\na = { colour = 'red' }", (3, 7), "unknown key `colour`"),
        ("[tiles]\na = { wall = true, cost = 1 }", (3, 20), "a wall cannot have `cost`"),
        ("[tiles]\na = { color = 'x', blank = true }", (3, 7), "a blank cannot have `color`"),
        ("[tiles]\na = { blank = true, start = true }", (3, 21), "a blank cannot have `start`"),
        ("[tiles]\na = { toll = 1 }", (3, 7), "without `portal`"),
        ("[changes]\nred = 1", (3, 7), "two colours"),
        ("[bridge]\nspan = 1.5", (3, 8), "whole number"),
        ("[link]\nfrom = [0, 0]", (2, 1), "[[link]]"),
        ("[[link]]\nfrom = [0, 0]", (2, 1), "both `from` and `to`"),
        ("[[link]]\nfrom = [0, 0]\nto = [2, 0]", (4, 6), "2,0 is a wall"),
        ("[[link]]\nfrom = [9, 0]\nto = [1, 0]", (3, 8), "outside the map"),
        ("[[link]]\nfrom = [1, 0]\nto = [1, 0]", (3, 8), "to itself"),
    ] {
        assert_refused_at(with_grid(text), place, words);
    }
    let forced = "[[link]]\nfrom = [1, 0]\nto = [3, 0]\nforced = true\n";
    assert_refused_at(with_grid(&forced.repeat(2)), (7, 8), "second forced link");
    assert_refused(read(Format::MapFile, "step = 1"), "no `grid`");
}

#[test]
fn a_fault_in_the_grid_is_found_in_the_file() {
    for (text, place) in [
        ("# a\ngrid = \"\"\"\nS..\n.?G\n\"\"\"", (4, 2)),
        ("# a\r\ngrid = '''\r\n\r\nS..\r\n.?G\r\n'''", (5, 2)),
        (r#"grid = "S\u002E.\n.?G""#, (1, 20)),
        ("grid = \"\"\"S.\\\n   ?G\"\"\"", (2, 4)),
    ] {
        assert_refused_at(read(Format::MapFile, text), place, "unknown tile '?'");
    }
}

#[test]
fn deep_nesting_is_refused() {
    assert_refused(with_grid(&format!("start = {}", "[".repeat(100_000))), "not valid TOML");
}

#[test]
fn a_change_to_a_colour_that_no_tile_has_is_told_of() {
    let tiles = "tiles = { r.color = 'red', b.color = 'blue', g.color = 'green' }";
    let notes = |changes| with_grid(&format!("{tiles}\n[changes]\n{changes}")).unwrap().notes;
    let note = "note: [changes] names the colour `bleu`, which no tile has; the nearest is `blue`";
    assert_eq!(notes("red.bleu = inf\nbleu.red = 2"), [note]);
    assert_eq!(notes("red.blue = inf"), [""; 0]);
}

#[test]
fn keys_are_the_same_from_any_source() {
    let written = with_grid("moves = 8\nbridge = { span = inf, cost = 2 }").unwrap();
    let (mut typed, mut decoded) = (RuleKeys::default(), RuleKeys::default());
    for (key, text) in [("moves", " 8"), ("bridge.span", "inf"), ("bridge", "{ cost = 2 }")] {
        typed.set(key, Value::from_property(text)).unwrap();
    }
    let bridge: Value = serde_json::from_str(r#"{"cost": 2, "charges": null}"#).unwrap();
    decoded.set("bridge", bridge).unwrap().set("moves", 8).unwrap();
    decoded.set("bridge.span", f64::INFINITY).unwrap();
    for keys in [&typed, &decoded] {
        assert_eq!(keys.rules().as_ref(), Ok(written.map.rules()));
    }
    let error = typed.set("corners", Value::from_property("some")).unwrap_err();
    assert_eq!(error.message, with_grid("corners = \"some\"").unwrap_err().message);
}
