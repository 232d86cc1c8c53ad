//! Tiled maps. Those written here are 3 cells wide and 2 high, at 10 pixels a cell.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use runepath_formats::{Format, Level, Options, Result, load, parse};

use crate::{assert_refused, data, read, walls};

/// Tile number 1 is plain, 2 collides, 3 and 4 have costs, and 5 is a coloured portal.
const TILES: &str = r#"
<tile id="0"><properties><property name="collides" value="false"/></properties></tile>
<tile id="1"><properties><property name="Collides" value="True"/></properties></tile>
<tile id="2"><properties><property name="cost" value="5"/><property name="deep" value="true"/></properties></tile>
<tile id="3"><properties><property name="MOVECOST" value="0.5"/></properties></tile>
<tile id="4"><properties><property name="color" value="red"/><property name="portal" value="a"/>
<property name="toll" value="2"/></properties></tile>"#;

pub fn tmx(layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="10">
        <tileset firstgid="1">{TILES}</tileset>{layers}</map>"#
    )
}

pub fn layer(name: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}" visible="0"><data encoding="csv">{csv}</data></layer>"#)
}

pub fn json(tileset: &str, layers: &str) -> String {
    format!(
        r#"{{"width": 3, "height": 2, "tilewidth": 10, "tileheight": 10,
        "tilesets": [{{"firstgid": 1, {tileset}}}], "layers": [{layers}]}}"#
    )
}

fn base64(compression: &str, bytes: &[u8]) -> String {
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(
            bytes,
            &mut packed,
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => packed.extend(bytes),
    }
    base64::engine::general_purpose::STANDARD.encode(packed)
}

pub fn packed(compression: &str, gids: &[u32]) -> String {
    let text =
        base64(compression, &gids.iter().flat_map(|gid| gid.to_le_bytes()).collect::<Vec<_>>());
    tmx(&format!(
        r#"<layer name="a"><data encoding="base64" compression="{compression}"> {text} </data></layer>"#
    ))
}

fn with_walls(text: &str, name: &str) -> Result<Level> {
    let walls = vec![name.to_owned()];
    parse(text, &Options { format: Some(Format::Tiled), walls, ..Options::default() })
}

#[track_caller]
fn walls_of(text: &str) -> String {
    walls(&read(Format::Tiled, text).unwrap())
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let flipped = 0xa000_0002;
    for compression in ["", "zlib", "gzip", "zstd"] {
        assert_eq!(walls_of(&packed(compression, &[1, 2, 0, 0, 0, flipped])), ".#./..#");
    }
    assert_eq!(walls_of(&tmx(&layer("a", &format!("1,2,0,\n0,0,{flipped}")))), ".#./..#");
    let elements = r#"<tile gid="1"/><tile gid="2"/><tile/><tile/><tile/><tile gid="2"/>"#;
    assert_eq!(walls_of(&tmx(&format!("<layer><data>{elements}</data></layer>"))), ".#./..#");
}

#[test]
fn old_and_new_json_agree() {
    let old = r#""tileproperties": {"1": {"solid": "true"}}, "tiles": {"1": {"terrain": [0]}}"#;
    let new = r#""tiles": [{"id": 1, "properties": [{"name": "solid", "value": true}]}]"#;
    let bytes = [1u32, 2, 0, 0, 0, 2].map(u32::to_le_bytes).concat();
    let packed = format!(r#"{{"data": "{}", "compression": "zlib"}}"#, base64("zlib", &bytes));
    assert_eq!(walls_of(&json(old, r#"{"data": [1, 2, 0, 0, 0, 2]}"#)), ".#./..#");
    assert_eq!(walls_of(&json(new, &packed)), ".#./..#");
}

#[test]
fn layers_and_groups_mark_walls() {
    let solid = r#"<properties><property name="solid" value="true"/></properties>"#;
    let layers = [
        layer("COLLISIONS", "1,0,0,0,0,0"),
        format!("<group>{solid}<group>{}</group></group>", layer("rocks", "0,0,1,0,0,0")),
        layer("grass", "3,3,3,3,3,3"),
    ];
    let level = read(Format::Tiled, &tmx(&layers.concat())).unwrap();
    assert_eq!(walls(&level), "#.#/...");
    assert!(level.notes[0].contains("2 cells") && level.notes[0].contains("`COLLISIONS`"));
}

#[test]
fn rectangles_cover_the_cells_whose_centre_they_hold() {
    for (object, expected) in [
        (r#"x="5" y="5" width="20" height="10""#, "##./..."),
        (r#"x="16" y="-90" width="1e99" height="1e99""#, "..#/..#"),
        (r#"x="20" y="0" width="20" height="10" rotation="90""#, ".#./.#."),
        (r#"x="30" y="20" width="20" height="10" rotation="180""#, ".../.##"),
        (r#"x="2" y="-2" width="99" height="6" rotation="45""#, "#../.#."),
    ] {
        let others = r#"<object x="5" y="15"><point/></object>"#;
        let layer =
            format!(r#"<objectgroup name="Obstacles"><object {object}/>{others}</objectgroup>"#);
        assert_eq!(walls_of(&tmx(&layer)), expected, "{object}");
    }
    let moved = r#"{"type": "group", "offsetx": 10, "layers": [{"type": "objectgroup",
        "name": "collision", "offsety": 10, "objects": [{"width": 10, "height": 10}]}]}"#;
    assert_eq!(walls_of(&json(r#""name": "t""#, moved)), ".../.#.");
}

#[test]
fn the_topmost_tile_that_has_a_property_wins() {
    let layers = layer("low", "3,3,3,4,0,2") + &layer("high", "4,1,5,3,0,3");
    let map = read(Format::Tiled, &tmx(&layers)).unwrap().map;
    let cost = |x, y| map.tile((x, y)).unwrap().cost.unwrap_or(map.rules().step).as_f64();
    assert_eq!([cost(0, 0), cost(1, 0), cost(2, 0), cost(0, 1), cost(1, 1)], [0.5, 5., 5., 5., 1.]);
    let portal = map.tile((2, 0)).unwrap();
    assert_eq!((portal.color, portal.portal.unwrap().toll), (map.color("red"), 2.into()));
}

#[test]
fn the_user_chooses_where_nothing_is_marked() {
    let text = tmx(&(layer("Lake", "3,1,1,1,1,1") + &layer("Fence", "0,0,0,0,1,1")));
    let advice = "Give one or more of these:
  --walls Fence  # a layer: 2 of the 6 cells as walls
  --walls deep   # a property: 1 of the 6 cells as walls
  --walls none   # no walls";
    assert_refused(read(Format::Tiled, &text), advice);
    assert_refused(with_walls(&text, "hedge"), &format!("is named `hedge`\n{advice}"));
    assert_eq!(walls(&with_walls(&text, "fence").unwrap()), ".../.##");
    assert_eq!(walls(&with_walls(&text, "DEEP").unwrap()), "#../...");
    assert_eq!(walls(&with_walls(&tmx(&layer("a", "2,2,2,2,2,2")), "none").unwrap()), ".../...");
}

#[test]
fn an_external_tileset_is_found_from_the_map() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.TMJ");
    std::fs::write(&path, json(r#""source": "my tiles.tsx""#, r#"{"data": [2,1,1,1,1,1]}"#))
        .unwrap();
    assert_refused(load(&path, &Options::default()), "cannot find the tileset `my tiles.tsx`");
    std::fs::write(folder.path().join("my tiles.tsx"), format!("<tileset>{TILES}</tileset>"))
        .unwrap();
    assert_eq!(walls(&load(&path, &Options::default()).unwrap()), "#../...");
}

#[test]
fn what_cannot_be_read_is_refused() {
    let good = tmx(&layer("a", "2,3,1,1,1,1"));
    for (text, words) in [
        (good.replace("orthogonal", "round"), "`round` is not a valid `orientation`"),
        (tmx("").replace("<map ", "<map infinite=\"1\" "), "has no tiles"),
        (good.replace("width=\"3\"", "width=\"3.5\""), "`3.5` is not a valid `width`"),
        (good.replace("\"5\"", "\"-5\""), "tile 2: `cost`: found `-5`"),
        (good.replace("width=\"3\"", "width=\"400000000\""), "2^28"),
        (good.replace("width=\"3\"", "width=\"100000000\""), "6 tiles for 200000000 cells"),
        (format!("<!DOCTYPE map [<!ENTITY a \"b\">]>{good}"), "not valid XML"),
        (tmx(&layer("a", "1,x")), "layer `a`: found `x`"),
        (tmx(&("<group>".repeat(50_000) + &"</group>".repeat(50_000))), "nested"),
        (json(r#""name": "t""#, &r#"{"layers": ["#.repeat(50_000)), "recursion limit"),
        ("[1, 2]".to_owned(), "not a Tiled map"),
    ] {
        assert_refused(read(Format::Tiled, &text), words);
    }
    for compression in ["zlib", "gzip", "zstd"] {
        assert_refused(read(Format::Tiled, &packed(compression, &[2; 100_000])), "more tiles than");
    }
}

#[test]
#[ignore = "needs RUNEPATH_DATA"]
fn real_maps_give_their_walls_and_routes() {
    let easystar = [((1, 1), (18, 18), Some(35)), ((1, 18), (18, 18), Some(26))];
    let dungeon = [((1, 26), (41, 16), Some(68)), ((8, 8), (22, 20), None)];
    let city = [((4, 5), (4, 95), Some(110)), ((23, 6), (99, 99), None)];
    for (file, wall_count, routes) in [
        ("easystar-tutorial/map.tmx", 189, &easystar[..]),
        ("easystar-tutorial/map.json", 189, &easystar),
        ("ourcade-dungeon/dungeon-01.json", 182, &dungeon),
        ("navmesh-demo/map.tmx", 120, &[((0, 9), (29, 9), Some(35))]),
        ("navmesh-demo/map.json", 120, &[((0, 9), (29, 9), Some(35))]),
        ("onut-sample/sample.tmx", 754, &[((13, 27), (6, 12), Some(44))]),
        ("kidscancode-level1/level1.tmx", 95, &[((49, 29), (16, 12), Some(72))]),
        ("excalibur-city/example-city-external-tsx.tmx", 851, &city),
        ("excalibur-city/example-city-gzip.tmx", 851, &city),
        ("excalibur-city/example-city-zstd.tmx", 851, &city),
    ] {
        let map = load(data("tiled").join(file), &Options::default()).unwrap().map;
        assert_eq!(map.walls().count(), wall_count, "{file}");
        for &(start, goal, cost) in routes {
            assert_eq!(map.cost(start, goal), Ok(cost.map(Into::into)), "{file}");
        }
    }
}
