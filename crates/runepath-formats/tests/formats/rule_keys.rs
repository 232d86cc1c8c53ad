//! The keys for where a step can go, what it pays and what the walker remembers.

use runepath::{Cost, Hex, Moves, Pricing, Rules, Run, Side, Sides, Slope, Tile, Turns, Wrap};
use runepath_formats::{Format, Level, Result, RuleKeys};

use crate::{assert_refused_at, cost, read};

/// A map file whose own text begins on line 2.
fn with_grid(rest: &str) -> Result<Level> {
    read(Format::MapFile, &format!("grid = \"S.a.\\n....\\n..bG\"\n{rest}\n{TILES}"))
}

const TILES: &str = "[tiles.a]\n[tiles.b]";

fn with_tiles(rules: &str, tiles: &str) -> Result<Level> {
    read(Format::MapFile, &format!("grid = 'SabG'\n{rules}\n[tiles]\n{tiles}"))
}

#[test]
fn every_rule_is_read() {
    let text = "hex = 'Odd-R'\nmoves = 6\nwrap = 'x'\npricing = 'mean'\nturn = [1, 2, inf]\n\
                facing = 'NE'\ncollect = true\nrun = { min = 2, max = 3 }\n\
                slope = { up = 2, down = 0.5, max_up = 3, max_down = inf }";
    let expected = Rules {
        moves: Moves::Hex(Hex::OddR),
        wrap: Wrap::X,
        pricing: Pricing::Mean,
        turns: Turns::new(&[1.into(), 2.into(), Cost::INFINITY]),
        facing: Some(Side::NE),
        collect: true,
        run: Run { min: 2, max: Some(3) },
        slope: Slope { up: 2.into(), down: 0.5.into(), max_up: 3.0, max_down: f64::INFINITY },
        ..Rules::default()
    };
    assert_eq!(*with_grid(text).unwrap().map.rules(), expected);
    assert_eq!(RuleKeys::of(&expected).rules(), Ok(expected));
}

#[test]
fn rules_come_back_from_their_keys() {
    assert!(RuleKeys::of(&Rules::default()).is_empty());
    for text in [
        "moves = [[1, 2], [-2, 1]]\nturn = inf",
        "moves = 8\ncell_size = [3, 4.5]\ncorners = 'one'\nwrap = 'both'",
        "step = 0.1\nchange = inf\ndiagonal = 2\n[bridge]",
    ] {
        let rules = *with_grid(text).unwrap().map.rules();
        let mut keys = RuleKeys::default();
        for entry in RuleKeys::of(&rules).entries() {
            keys.set(&entry.key, entry.value.clone()).unwrap();
        }
        assert_eq!(keys.rules(), Ok(rules), "{text}");
    }
}

#[test]
fn every_key_of_a_tile_is_read() {
    let tiles = "a = { height = -1.5, ice = true, key = 'red', fence = ['n'], no_exit = 'w' }\n\
                 b = { door = 'red', no_entry = ['e', 'S'] }";
    let level = with_tiles("", tiles).unwrap();
    let red = level.map.key("red").unwrap();
    let a =
        Tile::GROUND.with_cost(1).with_height(-1.5).with_ice().with_key(red).with_fence(Side::N);
    let b = Tile::GROUND.with_cost(1).with_door(red).with_no_entry(Sides::from([Side::E, Side::S]));
    assert_eq!(
        [(1, 0), (2, 0)].map(|cell| level.map.tile(cell)),
        [Some(a.with_no_exit(Side::W)), Some(b)]
    );
    assert_eq!(cost(&level), Some(3.into()));
}

#[test]
fn contradictions_name_both_keys_and_point_at_one() {
    for (text, place, words) in [
        ("hex = 'axial'\ndiagonal = 1.4142135623730951", (3, 1), "`hex` cannot go with `diagonal`"),
        ("corners = 'never'\nhex = 'axial'", (3, 1), "`hex` cannot go with `corners`"),
        ("hex = 'axial'\ncell_size = 1", (3, 1), "`hex` cannot go with `cell_size`"),
        ("moves = 4\nhex = 'axial'", (3, 1), "`hex` cannot go with `moves`"),
        ("moves = [[1, 0]]\nfacing = 'e'", (3, 1), "`moves` cannot go with `facing`"),
        ("moves = [[1, 0]]\nturn = [1, 2]", (3, 1), "`moves` cannot go with a list for `turn`"),
        ("cell_size = 2\ndiagonal = 3", (3, 1), "`cell_size` cannot go with `diagonal`"),
        ("turn = [1, 2]\nmoves = 8", (2, 1), "4 angles"),
        ("hex = 'odd-q'\nfacing = 'e'", (3, 1), "`facing` is `e`"),
        ("wrap = 'x'\nmoves = [[2, 1]]", (2, 1), "at least 5 cells"),
        ("hex = 'odd-r'\nwrap = 'y'", (3, 1), "an even number"),
        ("run = { min = 3, max = 2 }", (2, 1), "`run.max`"),
    ] {
        assert_refused_at(with_grid(text), place, words);
    }
    let link = "link = [{ from = [0, 0], to = [2, 0] }]";
    for (rules, tile, place, words) in [
        ("", "fence = ['ne']", (5, 7), "the sides are `n`, `e`, `s`, `w`"),
        ("hex = 'odd-r'", "no_exit = ['n']", (5, 7), "`no_exit` closes `n`, but with this `hex`"),
        ("moves = [[1, 0]]", "fence = 'n'", (5, 7), "`moves` cannot go with `fence`"),
        ("", "door = 'a', portal = 'p'", (5, 7), "`portal` cannot have `door`"),
        ("", "key = 'a', blank = true", (5, 7), "a blank cannot have `key`"),
        ("", "ice = true, wall = true", (5, 7), "a wall cannot have `ice`"),
        ("", "height = inf", (5, 16), "a finite number"),
        ("", "fence = ['n', 'up']", (5, 21), "found `'up'`"),
        (link, "door = 'a'", (2, 31), "a `door` cannot be the end of a `link`"),
    ] {
        assert_refused_at(with_tiles(rules, &format!("a = {{}}\nb = {{ {tile} }}")), place, words);
    }
}

#[test]
fn bad_values_are_pointed_at() {
    for (text, column, words) in [
        ("hex = true", 7, "\"odd-r\", \"even-r\""),
        ("wrap = 'z'", 8, "\"both\""),
        ("moves = []", 9, "at least one"),
        ("moves = [[1, 0], [0, 0]]", 18, "another cell"),
        ("moves = [[1, 0], [1, 0]]", 18, "only once"),
        ("moves = [[1, 0.5]]", 10, "[dx, dy]"),
        ("cell_size = [1, 0]", 17, "above 0"),
        ("turn = [1]", 8, "each angle"),
        ("turn = [1, -2]", 12, "0 or more"),
        ("run.min = 0", 11, "1 or more"),
        ("slope.max_up = nan", 16, "0 or more"),
        ("slope.upp = 1", 7, "unknown key `upp`"),
    ] {
        assert_refused_at(with_grid(text), (2, column), words);
    }
}

#[test]
fn a_seventeenth_key_is_pointed_at() {
    let tiles: String = ('a'..='q').map(|name| format!("{name}.key = '{name}'\n")).collect();
    let text = format!("grid = '{}'\n[tiles]\n{tiles}", String::from_iter('a'..='q'));
    assert_refused_at(read(Format::MapFile, &text), (19, 9), "at most 16 keys");
}
