//! LDtk projects.

use runepath_formats::{Format, Level, Options, Result, load, parse};

use crate::{assert_refused, data, read, repository, walls};

fn cave() -> String {
    std::fs::read_to_string(repository().join("examples/cave.ldtk")).unwrap()
}

fn choosing(text: &str, walls: &[&str], floor: &[&str]) -> Result<Level> {
    let [walls, floor] = [walls, floor].map(|names| names.iter().map(|&n| n.into()).collect());
    parse(text, &Options { format: Some(Format::Ldtk), walls, floor, ..Options::default() })
}

#[test]
fn values_are_walls_by_their_name_or_else_their_layers() {
    let (one, both) = ("..#../...../.....", "..#../..#../.....");
    let in_collisions = cave().replace("Terrain", "Collisions");
    for (text, names, expected) in [
        (cave(), &[][..], one),
        (in_collisions.clone(), &[], one),
        (in_collisions.replace("\"walls\"", "null"), &[], both),
        (cave(), &["Walls", "LAVA"], both),
        (cave(), &["hazards", "1"], both),
        (cave(), &["terrain"], both),
        (cave(), &["none"], "...../...../....."),
    ] {
        assert_eq!(walls(&choosing(&text, names, &[]).unwrap()), expected, "{names:?}");
    }
    assert_eq!(walls(&choosing(&cave(), &[], &["lava"]).unwrap()), "#####/##.##/#####");
    let unnamed = cave().replace("\"walls\"", "\"rock\"");
    assert_refused(read(Format::Ldtk, &unnamed), "--walls rock     # a value: 1 of the 15 cells");
}

#[test]
fn old_projects_and_worlds_are_read() {
    let old = r#"{"defs": {"layers": [{"uid": 1, "intGridValues": [{"identifier": "a"}, {"identifier": "solid"}]}]},
        "levels": [], "worlds": [{"levels": [{"identifier": "A", "layerInstances": [{"__type": "IntGrid",
        "__cWid": 3, "__cHei": 1, "layerDefUid": 1, "intGrid": [{"coordId": 0, "v": 0}, {"coordId": 2, "v": 1}]}]}]}]}"#;
    assert_eq!(walls(&read(Format::Ldtk, old).unwrap()), "..#");
}

#[test]
fn what_cannot_be_read_is_refused() {
    let coarse = r#""layerInstances": [{"__identifier": "Solid", "__type": "IntGrid", "__cWid": 1, "__cHei": 1, "intGridCsv": [1]}, {"#;
    for (text, words) in [
        (cave().replace("\"__cWid\": 5", "\"__cWid\": 50000000"), "15 values for 150000000 cells"),
        (cave().replace("\"__cWid\": 5", "\"__cWid\": 500000000"), "2^28"),
        (cave().replace("\"__type\": \"IntGrid\"", "\"__type\": \"Tiles\""), "no IntGrid layer"),
        (cave().replace("\"layerInstances\": [{", coarse), "`Solid` and `Terrain` have different"),
        (
            cave().replace("\"layerInstances\"", "\"externalRelPath\": \"a.ldtkl\", \"b\""),
            "`a.ldtkl`",
        ),
        ("[]".to_owned(), "not an LDtk project"),
    ] {
        assert_refused(read(Format::Ldtk, &text), words);
    }
    let options = Options { level: Some("Hall".into()), ..Options::default() };
    assert_refused(load(repository().join("examples/cave.ldtk"), &options), "there are `Cave`");
}

#[test]
#[ignore = "needs RUNEPATH_DATA"]
fn real_levels_give_their_walls_and_routes() {
    for (file, level, size, wall_count, start, goal, cost) in [
        ("Typical_TopDown_example.ldtk", None, (32, 16), 200, (7, 9), (31, 9), 38),
        ("AutoLayers_1_basic.ldtk", None, (37, 26), 484, (3, 10), (31, 25), 43),
        ("SeparateLevelFiles.ldtk", Some("World_Level_2"), (15, 15), 13, (8, 7), (0, 7), 20),
    ] {
        let options = Options { level: level.map(Into::into), ..Options::default() };
        let map = load(data("ldtk").join(file), &options).unwrap().map;
        assert_eq!(
            ((map.width(), map.height()), map.walls().count()),
            (size, wall_count),
            "{file}"
        );
        assert_eq!(map.cost(start, goal), Ok(Some(cost.into())), "{file}");
    }
}
