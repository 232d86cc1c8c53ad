//! Levels written as map files.

use runepath_formats::{Format, Level, Options, load, parse};

use crate::{files_in, read, repository};

#[track_caller]
fn assert_survives(level: &Level) {
    let text = level.to_map_file().unwrap();
    let again = read(Format::MapFile, &text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let costs = |level: &Level| level.map.query().from_any(&level.starts).field().unwrap().to_vec();
    assert_eq!((&again.starts, &again.goals), (&level.starts, &level.goals), "{text}");
    assert_eq!(again.map.rules(), level.map.rules(), "{text}");
    assert_eq!(costs(&again), costs(level), "{text}");
}

#[test]
fn every_example_and_case_keeps_its_costs() {
    let files = ["examples", "tests/cases"].map(|folder| files_in(&repository().join(folder)));
    let levels = files.iter().flatten().filter_map(|path| load(path, &Options::default()).ok());
    assert!(levels.inspect(assert_survives).count() > 20);
}

#[test]
fn odd_names_and_colours_on_no_cell_are_kept() {
    let tiles = "a = { color = \"\\u200b\\\"\" }\nb = { color = \"x.y\" }";
    let text = format!("grid = 'SaG'\n[tiles]\n{tiles}\n[changes]\n'x.y'.z = inf\n[bridge]");
    assert_survives(&read(Format::MapFile, &text).unwrap());
    let only_red = parse("2 1\n1 1 0\n", &Options::default()).unwrap();
    assert!(only_red.to_map_file().unwrap().contains("yellow"));
}
