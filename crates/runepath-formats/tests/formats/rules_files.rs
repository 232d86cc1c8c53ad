//! `--rules` over each format.

use runepath_formats::{Format, Level, Options, Result, parse};

use crate::{assert_refused_at, cost, tiled, walls};

fn overlaid(format: Format, text: &str, rules: &str) -> Result<Level> {
    let file = tempfile::Builder::new().prefix("rules").tempfile().unwrap();
    std::fs::write(&file, rules).unwrap();
    let rules = Some(file.path().to_owned());
    parse(text, &Options { format: Some(format), rules, ..Options::default() })
}

#[test]
fn a_map_file_is_overlaid_key_by_key() {
    let map = "grid = 'Sx__G#.'\nstep = 5\ngoal = [9, 9]\n\
               tiles = { x = { color = 'old' }, _ = { blank = true } }\n\
               bridge = { cost = 10 }\nlink = [{ from = [4, 0], to = [0, 0] }]";
    let rules = "step = 1\ngoal = [6, 0]\ntiles.x = { cost = 3 }\nbridge.span = 2\n\
                 link = [{ from = [4, 0], to = [6, 0] }]";
    let level = overlaid(Format::MapFile, map, rules).unwrap();
    assert_eq!(cost(&level), Some((3 + 11 + 11 + 1).into()));
    assert_eq!(level.map.links().len(), 2);
    assert!(level.map.color_names().is_empty());
}

#[test]
fn tiles_settle_a_grid_of_numbers() {
    let rules = "[tiles]\n0 = {}\n1 = { wall = true }";
    for text in ["010\n000\n", "0 1 0\n0 0 0\n", "0, 1, 0\r\n0, 0, 0\r\n"] {
        assert_eq!(walls(&overlaid(Format::Grid, text, rules).unwrap()), ".#./...");
    }
}

#[test]
fn contest_files_take_rules() {
    let total = |text, rules| cost(&overlaid(Format::Contest, text, rules).unwrap());
    let runes = "3 2\n1 1 0\n3 3 0\n";
    assert_eq!(total(runes, ""), None);
    assert_eq!(total(runes, "bridge.span = 3"), Some(6.into()));
    assert_eq!(total("2 2 7\n0 0\n0 0\n", "step = 2\nturn = 1"), Some(5.into()));
    assert_eq!(total("2 4\n@.#=\n####\n", "tiles.'#' = { cost = 4 }"), Some(6.into()));
}

#[test]
fn invisible_characters_do_not_shift_the_tiles_of_a_maze() {
    let maze = "1 4\n\u{200b}@.#=\n\u{1a}";
    let level = overlaid(Format::Contest, maze, "tiles.'#' = { cost = 4 }").unwrap();
    assert_eq!((walls(&level).as_str(), cost(&level)), ("....", Some(6.into())));
}

#[test]
fn movingai_and_tiled_take_rules() {
    let map = "type octile\nheight 2\nwidth 2\nmap\n.T\nSG\n";
    let rules = "start = [0, 0]\ngoal = [1, 1]\nmoves = 4\ntiles.S = { cost = 3 }";
    assert_eq!(cost(&overlaid(Format::MovingAi, map, rules).unwrap()), Some(4.into()));

    let map = tiled::tmx(&tiled::layer("Ground", "1,2,1,1,1,1"));
    let level = overlaid(Format::Tiled, &map, "start = [0, 0]\ngoal = [2, 0]\nstep = 3").unwrap();
    assert_eq!(cost(&level), Some(12.into()));
}

#[test]
fn colours_over_tiled_match_in_any_letter_case() {
    let map = tiled::tmx(&tiled::layer("Ground", "5,2,1,1,1,1"));
    let level = overlaid(Format::Tiled, &map, "changes.RED.Blue = 1").unwrap();
    assert_eq!(level.map.color_names(), ["red", "blue"]);
}

#[test]
fn each_mistake_is_blamed_on_its_own_file() {
    let blames_rules =
        |text, rules| overlaid(Format::Grid, text, rules).unwrap_err().file.is_some();
    assert!(blames_rules("S#G", "turn = -1"));
    assert!(blames_rules("S#G", "start = [1, 0]"));
    assert!(!blames_rules("S?G", "turn = 1"));
    assert_refused_at(overlaid(Format::Grid, "SG", "grid = 'SG'"), (1, 8), "cannot have a `grid`");
}
