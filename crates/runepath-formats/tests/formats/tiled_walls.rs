//! The many ways in which Tiled marks a wall. The maps are 5 x 3 cells, at 16 pixels a cell.

use std::fs;

use runepath_formats::{Format, Level, Options, Result, load, parse};

use crate::{assert_refused, read, walls};

const COLLIDES: &str = r#"<properties><property name="collides" value="true"/></properties>"#;
const PASSES: &str = r#"<properties><property name="collides" value="false"/></properties>"#;
const BOX: &str = r#"x="32" y="0" width="16" height="32""#;
const COLUMN: &str = "0,0,1,0,0, 0,0,1,0,0, 0,0,0,0,0";
const WALLED: &str = "..#../..#../.....";

pub fn map(tileset: &str, layers: &str) -> String {
    format!(
        r#"<map width="5" height="3" tilewidth="16" tileheight="16">
        <tileset firstgid="1" {tileset}</tileset>{layers}</map>"#
    )
}

pub fn tiles(attributes: &str, csv: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{csv}</data></layer>"#)
}

pub fn collision(objects: &str) -> String {
    format!(r#"<objectgroup name="Collision">{objects}</objectgroup>"#)
}

/// A tileset whose first tile has this collision shape.
pub fn shaped(size: &str, shape: &str) -> String {
    format!(r#"{size}><tile id="0"><objectgroup><object {shape}</object></objectgroup></tile>"#)
}

/// Tile number `gid` on one cell.
pub fn one(gid: u32, (x, y): (usize, usize)) -> String {
    let gids = (0..15).map(|index| if index == y * 5 + x { gid } else { 0 }.to_string());
    gids.collect::<Vec<_>>().join(",")
}

fn choosing(text: &str, walls: &[&str], floor: &[&str]) -> Result<Level> {
    let [walls, floor] = [walls, floor].map(|names| names.iter().map(|&n| n.into()).collect());
    parse(text, &Options { format: Some(Format::Tiled), walls, floor, ..Options::default() })
}

#[track_caller]
fn assert_walled(level: Result<Level>, case: &str) {
    let level = level.unwrap_or_else(|error| panic!("{case}: {error}"));
    assert_eq!(walls(&level), WALLED, "{case}");
    assert_eq!(level.map.cost((0, 0), (4, 0)), Ok(Some(8.into())), "{case}");
}

#[test]
fn a_property_marks_whatever_has_it() {
    let object = format!("<object {BOX}/>");
    let exempt = format!(r#"<object width="16" height="16">{PASSES}</object>"#);
    let member = format!(
        r#"><tile id="0"><properties><property name="body" type="class">{COLLIDES}</property></properties></tile>"#
    );
    for text in [
        map(">", &format!("<objectgroup><object {BOX}>{COLLIDES}</object></objectgroup>")),
        map(">", &format!("<objectgroup>{COLLIDES}{object}{exempt}</objectgroup>")),
        map(">", &format!("<group>{COLLIDES}<objectgroup>{object}</objectgroup></group>")),
        map(&format!(">{COLLIDES}"), &tiles("", COLUMN)),
        map(
            &format!(r#">{COLLIDES}<tile id="1">{PASSES}</tile>"#),
            &tiles("", &COLUMN.replace('0', "2")),
        ),
        map(&member, &tiles("", COLUMN)),
        map(
            ">",
            &format!(
                r#"<objectgroup><object x="32" y="0">{COLLIDES}</object><object x="47" y="16">{COLLIDES}<point/></object></objectgroup>"#
            ),
        ),
    ] {
        assert_walled(read(Format::Tiled, &text), &text);
    }
}

#[test]
fn every_shape_covers_the_centres_in_it() {
    for object in [
        format!("{BOX}><ellipse/>"),
        format!("{BOX}><capsule/>"),
        r#"x="48" y="0" width="32" height="16" rotation="90"><ellipse/>"#.to_owned(),
        r#"x="32" y="0"><polygon points="0,0 16,0 8,40"/>"#.replace("40", "39"),
        r#"gid="1" x="32" y="32" width="16" height="32">"#.to_owned(),
        r#"gid="2147483649" x="32" y="0" width="32" height="16" rotation="90">"#.to_owned(),
    ] {
        let text = map(">", &collision(&format!("<object {object}</object>")));
        assert_walled(read(Format::Tiled, &text), &object);
    }
    let ring = r#"<object><polygon points="0,0 48,0 48,48 0,48 0,32 32,32 32,16 0,16"/></object>"#;
    let disc = r#"<object width="80" height="48"><ellipse/></object>"#;
    for (object, expected) in [(ring, "###../..#../###.."), (disc, ".###./#####/.###.")] {
        assert_eq!(walls(&read(Format::Tiled, &map(">", &collision(object))).unwrap()), expected);
    }
}

#[test]
fn a_tile_walls_the_cells_that_it_is_drawn_on() {
    let named = r#"name="Collision""#;
    let tall = r#"tilewidth="16" tileheight="32""#;
    let wide = r#"tilewidth="32" tileheight="16">"#;
    let picture =
        r#"tilewidth="64" tileheight="64"><tile id="0"><image width="16" height="32"/></tile>"#;
    let object = |place| format!(r#"<objectgroup><object gid="1" {place}/></objectgroup>"#);
    for text in [
        map(
            ">",
            &tiles(
                r#"name="Collision" offsetx="32" offsety="-16""#,
                "0,0,0,0,0, 1,0,0,0,0, 1,0,0,0,0",
            ),
        ),
        map(">", &format!(r#"<group offsetx="5">{}</group>"#, tiles(named, COLUMN))),
        map(r#"><tileoffset x="-16"/>"#, &tiles(named, "0,0,0,1,0, 0,0,0,1,0, 0,0,0,0,0")),
        map(&format!("{tall}>"), &tiles(named, &one(1, (2, 1)))),
        map(wide, &tiles(named, &one(0x2000_0001, (2, 1)))),
        map(picture, &tiles(named, &one(1, (2, 1)))),
        map(r#"tilewidth="64" tileheight="64" tilerendersize="grid">"#, &tiles(named, COLUMN)),
        map(r#"tilewidth="4" tileheight="4">"#, &tiles(named, COLUMN)),
        map(&format!("{tall}>{COLLIDES}"), &object(r#"x="32" y="32""#)),
        map(&format!(r#"{tall} objectalignment="top">{COLLIDES}"#), &object(r#"x="40""#)),
        map(">", &tiles(r#"name="Collision" x="2" width="1" height="2""#, "1,1")),
    ] {
        assert_walled(read(Format::Tiled, &text), &text);
    }
}

#[test]
fn collision_shapes_follow_their_tile() {
    let middle = shaped("", r#"x="4" y="4" width="8" height="8">"#);
    let left_half = shaped(r#"tilewidth="32" tileheight="32""#, r#"width="16" height="32">"#);
    let top_half = shaped(r#"tilewidth="32" tileheight="32""#, r#"width="32" height="16">"#);
    let stretched =
        r#"<objectgroup><object gid="1" x="16" y="48" width="48" height="64"/></objectgroup>"#;
    for text in [
        map(&middle, &tiles("", COLUMN)),
        map(&left_half, &tiles("", &one(1, (2, 1)))),
        map(&left_half, &tiles("", &one(0x8000_0001, (1, 1)))),
        map(&top_half, &tiles("", &one(0xa000_0001, (1, 1)))),
        map(&middle, stretched),
    ] {
        assert_walled(read(Format::Tiled, &text), &text);
        assert_walled(choosing(&text, &["shapes"], &[]), &text);
    }
    let exempt = map(&middle.replace("</tile>", &format!("{PASSES}</tile>")), &tiles("", COLUMN));
    assert_refused(read(Format::Tiled, &exempt), "nothing in this map is marked");
}

#[test]
fn json_says_the_same() {
    let json = |tileset: &str, layer: &str| {
        format!(
            r#"{{"width": 5.0, "height": 3, "tilewidth": 16, "tileheight": 16.0,
            "tilesets": [{{"firstgid": 1.0, {tileset}}}], "layers": [{layer}]}}"#
        )
    };
    let objects = |object: &str| {
        json(
            r#""name": """#,
            &format!(
                r#"{{"type": "objectgroup", "objects": [{{"x": 32, {object}, "properties": [{{"name": "solid", "value": true}}]}}]}}"#
            ),
        )
    };
    let column = format!(r#"{{"data": [{}]}}"#, COLUMN.replace('1', "1.0"));
    let shape = r#""objectgroup": {"objects": [{"width": 16, "height": 16, "ellipse": true}]}"#;
    let member = r#"[{"name": "body", "type": "class", "value": {"solid": true}}]"#;
    for text in [
        objects(r#""width": 16, "height": 32, "ellipse": true, "point": false"#),
        objects(r#""polygon": [{"x": 0, "y": 0}, {"x": 16.5, "y": 0}, {"x": 8, "y": 39}]"#),
        objects(r#""gid": 1, "y": 32, "width": 16, "height": 32"#),
        json(&format!(r#""tiles": [{{"id": 0, {shape}}}]"#), &column),
        json(
            &format!(r#""tiles": {{"0": {{{shape}}}}}, "tileproperties": {{"0": {{"a": 1}}}}"#),
            &column,
        ),
        json(&format!(r#""properties": {member}"#), &column),
    ] {
        assert_walled(read(Format::Tiled, &text), &text);
    }
}

#[test]
fn templates_and_classes_come_from_their_files() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("maps");
    fs::create_dir_all(folder.join("parts")).unwrap();
    let project = r#"{"propertyTypes": [
        {"name": "Rock", "type": "class", "members": [{"name": "collides", "type": "bool", "value": true}]},
        {"name": "Prop", "type": "class", "members": [{"name": "body", "type": "class", "propertyType": "Rock", "value": {}}]},
        {"name": "Loop", "type": "class", "members": [{"name": "again", "type": "class", "propertyType": "Loop", "value": {}}]}]}"#;
    for (name, text) in [
        ("../game.tiled-project", project),
        (
            "parts/tall.tx",
            r#"<template><object width="16" height="32"><ellipse/></object></template>"#,
        ),
        ("parts/small.tj", r#"{"object": {"type": "Rock", "width": 4, "height": 4}}"#),
        (
            "parts/tree.tx",
            r#"<template><tileset firstgid="7" source="trees.tsx"/><object gid="7"/></template>"#,
        ),
        (
            "parts/trees.tsx",
            r#"<tileset tilewidth="16" tileheight="32"><tile id="0" class="Prop"/></tileset>"#,
        ),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
    let loaded = |text: &str| {
        fs::write(folder.join("a.tmx"), text).unwrap();
        load(folder.join("a.tmx"), &Options::default())
    };
    let plain = |objects: &str| map(">", &format!("<objectgroup>{objects}</objectgroup>"));
    let exempt = format!(r#"<object type="Rock" width="16" height="16">{PASSES}</object>"#);
    for text in [
        map(">", &collision(r#"<object template="parts/tall.tx" x="32"/>"#)),
        plain(&format!(r#"<object template="parts/small.tj" {BOX}/>"#)),
        plain(r#"<object template="parts\tree.tx" x="32" y="32"/>"#),
        plain(&format!(r#"<object type="Rock" {BOX}/>{exempt}"#)),
        map(r#"><tile id="0" type="Rock"/>"#, &tiles("", COLUMN)),
        map(r#"class="Rock">"#, &tiles("", COLUMN)),
        map(">", &tiles(r#"class="Prop""#, COLUMN)),
    ] {
        assert_walled(loaded(&text), &text);
    }
    let lost = r#"<object template="gone.tx"/>"#;
    assert_refused(loaded(&map(">", &collision(lost))), "cannot find the template `gone.tx`");
    let level = loaded(&plain(&format!(r#"{lost}<object type="Rock" {BOX}/>"#))).unwrap();
    assert!(level.notes[0].ends_with("templates not found: `gone.tx`"), "{:?}", level.notes);
    assert_refused(loaded(&plain(r#"<object type="Loop"/>"#)), "holds itself");
}

#[test]
fn the_user_names_walls_and_floor() {
    let tileset = r#"name="Set"><tile id="1" type="Pit"><properties>
        <property name="walkable" value="false"/><property name="kind" value="Water"/></properties></tile>"#;
    let layers = tiles(r#"name="Main Floor""#, "1,1,0,1,1, 1,1,2,1,1, 1,1,1,1,1")
        + r#"<objectgroup><object name="it's $5" x="32" width="16" height="16"/></objectgroup>"#;
    let text = map(tileset, &layers);
    assert_walled(choosing(&text, &["pit", "IT'S $5"], &[]), "a class and an object");
    assert_walled(choosing(&text, &["walkable=false"], &["main floor"]), "a value and a floor");
    assert_walled(choosing(&text, &["kind = water"], &["set"]), "a value and a tileset");
    assert_refused(choosing(&text, &[], &["flor"]), "nothing in this map is named `flor`");
    for line in [
        "--walls walkable=false  # a property: 1 of the 15 cells as walls",
        "--floor \"Main Floor\"    # a layer: 14 of the 15 cells as ground",
        r"--walls 'it'\''s $5'    # objects: 1 of the 15 cells as walls",
    ] {
        assert_refused(read(Format::Tiled, &text), line);
    }
}

#[test]
fn a_small_file_cannot_ask_for_endless_work() {
    let huge =
        |layers: &str| map(">", layers).replace(r#""5" height="3""#, r#""1" height="4000000""#);
    let zigzag = format!(r#"<object><polygon points="{}"/></object>"#, "0,0 9,1e9 ".repeat(99));
    assert_refused(read(Format::Tiled, &huge(&collision(&zigzag))), "too intricate");
    let far = r#"<layer><data encoding="csv"><chunk x="-99999" y="-99999" width="1" height="1">1</chunk>
        <chunk x="99999" y="99999" width="1" height="1">1</chunk></data></layer>"#;
    let infinite = map(">", far).replace("<map", r#"<map infinite="1""#);
    assert_refused(read(Format::Tiled, &infinite), "2^28");
}
