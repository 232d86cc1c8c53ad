//! Tiled's orientations, thin shapes, and properties as rules.

use runepath::{Cost, Map};
use runepath_formats::{Format, Options, load, parse};

use crate::tiled_walls::{collision, map, one, shaped, tiles};
use crate::{assert_refused, cost, data, read, walls};

fn oriented(attributes: &str, text: &str) -> String {
    text.replacen(r#"tilewidth="16" tileheight="16""#, attributes, 1)
}

fn without_walls(text: &str) -> runepath_formats::Result<runepath_formats::Level> {
    let walls = vec!["none".into()];
    parse(text, &Options { format: Some(Format::Tiled), walls, ..Options::default() })
}

fn properties(pairs: &[(&str, &str)]) -> String {
    let each =
        pairs.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", each.collect::<String>())
}

/// The cells one step from `cell`, in reading order.
fn neighbours(map: &Map, cell: (u32, u32)) -> Vec<(u32, u32)> {
    let field = map.query().from(cell).budget(1).field().unwrap();
    field.iter().filter(|(_, cost)| *cost == 1).map(|(cell, _)| (cell.x, cell.y)).collect()
}

const HEXES: &str = r#"orientation="hexagonal" tilewidth="20" tileheight="20" hexsidelength="10""#;
const DIAMONDS: &str = r#"orientation="staggered" tilewidth="20" tileheight="20""#;

#[test]
fn cells_have_the_neighbours_that_tiled_shows() {
    for (lattice, stagger, expected) in [
        (DIAMONDS, r#"staggeraxis="y" staggerindex="odd""#, &[(2, 0), (3, 0), (2, 2), (3, 2)][..]),
        (DIAMONDS, r#"staggeraxis="y" staggerindex="even""#, &[(1, 0), (2, 0), (1, 2), (2, 2)]),
        (DIAMONDS, r#"staggeraxis="x" staggerindex="odd""#, &[(1, 0), (3, 0), (1, 1), (3, 1)]),
        (HEXES, r#"staggeraxis="y""#, &[(2, 0), (3, 0), (1, 1), (3, 1), (2, 2), (3, 2)]),
        (
            HEXES,
            r#"staggeraxis="x" staggerindex="even""#,
            &[(2, 0), (1, 1), (3, 1), (1, 2), (2, 2), (3, 2)],
        ),
    ] {
        let level =
            without_walls(&oriented(&format!("{lattice} {stagger}"), &map(">", ""))).unwrap();
        assert_eq!(neighbours(&level.map, (2, 1)), expected, "{lattice} {stagger}");
    }
}

#[test]
fn a_staggered_map_takes_no_other_moves() {
    let text = oriented(DIAMONDS, &map(">", &properties(&[("moves", "8")])));
    assert_refused(without_walls(&text), "A staggered map");
}

#[test]
fn an_infinite_map_keeps_its_neighbours_when_shifted() {
    let chunk = r#"<layer><data encoding="csv"><chunk x="-4" y="-4" width="4" height="4">
        0,0,0,0, 0,1,0,0, 0,0,0,0, 0,0,0,1</chunk></data></layer>"#;
    let level =
        without_walls(&oriented(&format!(r#"{DIAMONDS} infinite="1""#), &map(">", chunk))).unwrap();
    assert!(level.notes[0].contains("cell 0,0 is Tiled's -3,-3"), "{:?}", level.notes);
    // Tiled's row -2 is even, so it is not shifted.
    assert_eq!(neighbours(&level.map, (1, 1)), [(0, 0), (1, 0), (0, 2), (1, 2)]);
}

#[test]
fn shapes_stand_where_each_orientation_draws_them() {
    let isometric = r#"orientation="isometric" tilewidth="32" tileheight="16""#;
    let around =
        |x: i32, y: i32| format!(r#"<object x="{}" y="{}" width="4" height="4"/>"#, x - 2, y - 2);
    let tall = r#"tilewidth="32" tileheight="64">"#;
    let on_diamond = format!(
        r#"tilewidth="32" tileheight="64"><grid orientation="isometric" width="32" height="16"/{}"#,
        shaped("", r#"x="6" y="6" width="4" height="4">"#)
    );
    for (lattice, tileset, layer) in [
        (isometric, ">", collision(&around(40, 24))),
        (isometric, tall, collision(r#"<object gid="1" x="48" y="32"/>"#)),
        (isometric, tall, tiles(r#"name="Collision""#, &one(1, (2, 1)))),
        (isometric, tall, tiles(r#"name="Collision" offsety="16""#, &one(1, (1, 0)))),
        (isometric, &on_diamond, tiles("", &one(1, (2, 1)))),
        (
            r#"orientation="oblique" skewx="8" tilewidth="16" tileheight="16""#,
            ">",
            collision(&around(40, 24)),
        ),
        (DIAMONDS, ">", collision(&around(60, 20))),
        (HEXES, ">", collision(&around(60, 25))),
        (&format!(r#"{HEXES} staggerindex="even""#), ">", collision(&around(50, 25))),
        (&format!(r#"{HEXES} staggeraxis="x""#), ">", collision(&around(40, 30))),
        (
            &format!(r#"{HEXES} staggeraxis="x" staggerindex="even""#),
            ">",
            collision(&around(40, 40)),
        ),
    ] {
        let text = oriented(lattice, &map(tileset, &layer));
        assert_eq!(walls(&read(Format::Tiled, &text).unwrap()), "...../..#../.....", "{text}");
    }
}

#[test]
fn a_thin_shape_closes_the_sides_that_it_lies_across() {
    let edge = shaped("", r#"x="14" width="2" height="16">"#);
    for text in [
        map(">", &collision(r#"<object x="31" width="2" height="32"/>"#)),
        map(">", &collision(r#"<object x="32"><polyline points="0,0 1,9 0,32"/></object>"#)),
        map(&edge, &tiles("", "0,1,0,0,0, 0,0,2147483649,0,0, 0,0,0,0,0")),
    ] {
        let level = read(Format::Tiled, &text).unwrap();
        assert!(level.notes[0].ends_with("sides closed by thin shapes: 2"), "{:?}", level.notes);
        assert_eq!(level.map.walls().count(), 0);
        for (from, to) in [((0, 0), (4, 0)), ((4, 0), (0, 0))] {
            assert_eq!(level.map.cost(from, to), Ok(Some(8.into())), "{text}");
        }
    }
    let ring = r#"<object x="53" y="18"><polyline points="0,0 14,0 14,14 0,14 0,0"/></object>"#;
    for lattice in [HEXES, DIAMONDS] {
        let level = read(Format::Tiled, &oriented(lattice, &map(">", &collision(ring)))).unwrap();
        assert_eq!(neighbours(&level.map, (2, 1)), [], "{lattice}");
    }
}

#[test]
fn properties_say_what_a_map_file_does() {
    let tiles_and_keys = [
        ("start", "true", "start = true"),
        ("goal", "true", "goal = true"),
        ("Height", "3", "height = 3"),
        ("ice", "true", "ice = true"),
        ("key", "Red", "key = 'red'"),
        ("door", "red", "door = 'red'"),
        ("no_entry", "W, s", "no_entry = ['w', 's']"),
        ("fence", "[&quot;e&quot;]", "fence = ['e']"),
        ("blank", "true", "blank = true"),
    ];
    let (mut tileset, mut legend) = (">".to_owned(), String::new());
    for (id, (name, value, key)) in tiles_and_keys.iter().enumerate() {
        tileset += &format!(r#"<tile id="{id}">{}</tile>"#, properties(&[(name, value)]));
        legend += &format!("{} = {{ {key} }}\n", id + 1);
    }
    let rules = [
        ("turn", "[1, 5]"),
        ("Facing", "s"),
        ("slope.up", "2"),
        ("bridge.cost", "1"),
        ("collect", "true"),
        ("music", "a"),
    ];
    let text = map(&tileset, &(properties(&rules) + &tiles("", "1,3,6,7,2, 4,8,9,0,0, 0,5,0,4,0")));
    let file = format!(
        "grid = '''\n13672\n489..\n.5.4.'''\nturn = [1, 5]\nfacing = 's'\ncollect = true\n\
         [slope]\nup = 2\n[bridge]\ncost = 1\n[tiles]\n{legend}"
    );
    let (tiled, file) = (without_walls(&text).unwrap(), read(Format::MapFile, &file).unwrap());
    assert_eq!(tiled.map.rules(), file.map.rules());
    let costs = |level: &runepath_formats::Level| level.map.field_to((4, 0)).unwrap().to_vec();
    assert_eq!(costs(&tiled), costs(&file));
    assert_eq!(cost(&tiled), cost(&file).filter(|cost| *cost > Cost::Int(8)));
    assert!(cost(&tiled).is_some());

    let contradiction = map(">", &properties(&[("hex", "odd-r"), ("diagonal", "2")]));
    assert_refused(without_walls(&contradiction), "`diagonal`");
    assert_refused(
        without_walls(&map(">", &properties(&[("moves", "5")]))),
        "the map's property `moves`",
    );
}

#[test]
fn sides_turn_with_their_tile_and_objects_give_keys_to_cells() {
    let one_way = format!(r#"><tile id="0">{}</tile>"#, properties(&[("no_exit", "n,e")]));
    for (gid, expected) in
        [(1, [(1, 1), (2, 2)]), (0x8000_0001, [(3, 1), (2, 2)]), (0xa000_0001, [(2, 0), (1, 1)])]
    {
        let level = without_walls(&map(&one_way, &tiles("", &one(gid, (2, 1))))).unwrap();
        assert_eq!(neighbours(&level.map, (2, 1)), expected, "{gid:x}");
    }
    let objects = format!(
        r#"<objectgroup><object x="1" y="1">{}</object><object x="66" y="2" width="3" height="3">{}</object>
        <object x="16" width="32" height="48">{}</object></objectgroup>"#,
        properties(&[("start", "true")]),
        properties(&[("goal", "true"), ("door", "true"), ("fence", "true")]),
        properties(&[("cost", "4")]),
    );
    assert_eq!(cost(&without_walls(&map(">", &objects)).unwrap()), Some(10.into()));
}

#[test]
#[ignore = "needs RUNEPATH_DATA"]
fn real_maps_of_every_kind_give_their_routes() {
    for (file, walls, size, wall_count, goal, cost) in [
        ("tiled-examples/hexagonal-mini.tmx", "none", (20, 20), 0, (19, 19), 29),
        ("tiled-examples/test_hexagonal_tile_60x60x30.tmx", "none", (20, 20), 0, (5, 19), 22),
        ("tiled-examples/isometric_grass_and_water.tmx", "none", (25, 25), 0, (24, 24), 48),
        (
            "tiled-examples/isometric_staggered_grass_and_water.tmx",
            "none",
            (25, 50),
            0,
            (24, 5),
            49,
        ),
        ("rs-tiled/tiled_base64_zlib_infinite.tmx", "Ground", (48, 48), 273, (23, 23), 80),
    ] {
        let options = Options { walls: vec![walls.into()], ..Options::default() };
        let map = load(data("tiled").join(file), &options).unwrap().map;
        assert_eq!(
            ((map.width(), map.height()), map.walls().count()),
            (size, wall_count),
            "{file}"
        );
        assert_eq!(map.cost((0, 0), goal), Ok(Some(cost.into())), "{file}");
    }
}
