//! Every output, through the public interface.

use std::fs;

use runepath::{Bridge, Cell, Cost, Link, Map, MapBuilder, Moves, Tile};
use runepath_draw::{Error, Notation, Scene, Screen};

const COLOR: Screen = Screen { color: true, ..Screen::PLAIN };

/// `#` wall, `_` blank, digits costs, `r` and `y` colours, `P` a portal with a toll of its column.
fn builder(rows: &[&str], [red, yellow, network]: [&str; 3]) -> MapBuilder {
    let mut builder = MapBuilder::new(rows[0].len() as u32, rows.len() as u32).unwrap();
    let (red, yellow) = (builder.color(red).unwrap(), builder.color(yellow).unwrap());
    let network = builder.network(network).unwrap();
    for (y, row) in (0u32..).zip(rows) {
        for (x, c) in (0u32..).zip(row.chars()) {
            let tile = match c {
                '#' => Tile::WALL,
                '_' => Tile::BLANK,
                'r' => Tile::GROUND.with_color(red),
                'y' => Tile::GROUND.with_color(yellow),
                'P' => Tile::GROUND.with_portal(network, x),
                _ => c.to_digit(10).map_or(Tile::GROUND, |cost| Tile::GROUND.with_cost(cost)),
            };
            builder.set((x, y), tile).unwrap();
        }
    }
    builder.rules_mut().change = 1.into();
    builder.rules_mut().bridge = Some(Bridge { cost: 2.into(), span: Some(1), charges: None });
    builder
}

fn plain(rows: &[&str]) -> MapBuilder {
    builder(rows, ["red", "yellow", "gate"])
}

fn far_corner(map: &Map) -> Cell {
    (map.width() - 1, map.height() - 1).into()
}

/// The route from the first cell to the last, or the lack of one.
fn across(map: &Map) -> Scene<'_> {
    let scene = Scene::new(map).starts(&[(0, 0).into()]).goals(&[far_corner(map)]);
    match map.route((0, 0), far_corner(map)).unwrap() {
        Some(route) => scene.route(&route).unwrap(),
        None => scene.no_route().unwrap(),
    }
}

fn random_map(random: &mut fastrand::Rng, width: usize, height: usize) -> Map {
    let mut tile =
        |at| if at == 0 { '.' } else { char::from(random.choice(*b"....1379rrryy__#").unwrap()) };
    let rows: Vec<String> =
        (0..height).map(|y| (0..width).map(|x| tile(x + y)).collect()).collect();
    let mut builder = plain(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    builder.rules_mut().turn = random.u32(0..2).into();
    builder.rules_mut().diagonal = 2.into();
    builder.rules_mut().moves = if random.bool() { Moves::Four } else { Moves::Eight };
    builder.build().unwrap()
}

fn pixels(png: &[u8]) -> Vec<[u8; 3]> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes.as_chunks().0.to_vec()
}

#[test]
fn the_bill_names_every_charge() {
    let mut builder = plain(&["...ry_y#..", "######P#P#", "##########", "#########."]);
    builder.rules_mut().turn = 4.into();
    builder.link(Link::new((9, 0), (9, 3)).with_cost(7).forced());
    let map = builder.build().unwrap();
    let expected = r#"Cost 41 from r1c1 to r4c10, in 11 moves

   1  2  3  4  5  6  7  8  9 10
1  S→ →  →  r→ y→ Y→ y↓### →  @2
2 ################## @1### @1###
3 ##############################
4 ########################### G2

S start   G goal   → route   @ ends of a jump   Y bridged blank, in the colour it took   # wall   . ground, cost 1
_ blank   ◊ link   r red   y yellow   ○ portal "gate"

To     Pays for                                             Cost  Total
r1c4   3 steps × 1                                             3      3
r1c5   step (1) + colour change red → yellow (1)               2      5
r1c6   step (1) + bridge as yellow (2)                         3      8
r1c7   1 step                                                  1      9
r2c7   step (1) + turn (4)                                     5     14
r2c9   jump 1 by portal "gate": toll in (6) + toll out (8)    14     28
r1c9   1 step                                                  1     29
r1c10  step (1) + turn (4)                                     5     34
r4c10  jump 2 by forced link                                   7     41
-----------------------------------------------------------------------
All    9 steps (9) + 1 bridge (2) + 1 colour change (1) +            41
       2 turns (8) + 1 portal jump (14) + 1 link (7)
"#;
    assert_eq!(across(&map).notation(Notation::RowColumn).text(&Screen::PLAIN), expected);
}

#[test]
fn bills_add_up_at_any_length_and_text_fits_the_screen() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..60 {
        let (width, height) = (random.usize(2..130), random.usize(1..70));
        let map = random_map(&mut random, width, height);
        let screen = Screen { columns: random.u16(60..130), rows: random.u16(5..70), color: false };
        let text = across(&map).text(&screen);
        assert!(text.lines().all(|line| line.chars().count() <= screen.columns.into()), "{text}");
        let sections: Vec<_> = text.split("\n\n").collect();
        assert!(sections[1].lines().count() <= screen.rows.into(), "{text}");

        let Some(bill) = sections.get(3) else { continue };
        let lines = bill.lines().skip(1).take_while(|line| !line.starts_with('-'));
        let lines: Vec<_> = lines.filter(|line| !line.starts_with(' ')).collect();
        assert!(lines.len() <= 40, "{text}");
        let mut sum = 0;
        for line in lines {
            let mut numbers =
                line.split_whitespace().rev().map(|word| word.parse::<i64>().unwrap());
            let (total, cost) = (numbers.next().unwrap(), numbers.next().unwrap());
            sum += cost;
            assert_eq!(total, sum, "{text}");
        }
        let query = map.query().from((0, 0)).to(far_corner(&map)).closest(true);
        assert_eq!(query.route().unwrap().unwrap().cost, sum, "{text}");
    }
}

#[test]
fn no_route_shows_the_reach_and_the_closest_approach() {
    let map = plain(&["...#..", "r..#.."]).build().unwrap();
    let text = across(&map).text(&Screen::PLAIN);
    assert!(text.starts_with("No route from 0,0 to 5,1: the closest approach is 2,1, at cost 3\n"));
    let board: String = text.lines().skip(3).take(2).collect();
    assert_eq!(['+', 'X', '.'].map(|c| board.matches(c).count()), [2, 1, 3], "{text}");
}

#[test]
fn no_route_says_why() {
    let why = |rows: &[&str]| across(&plain(rows).build().unwrap()).text(&Screen::PLAIN);
    assert!(why(&["..#"]).contains("There is a wall on the goal."));
    assert!(why(&[".__#."]).contains("Walls cut the goal off."));
    assert!(
        why(&[".__P#P."]).contains("The step from 1,0 to 2,0 "),
        "a portal leads on from there"
    );
}

#[test]
fn a_field_is_a_table_where_it_fits_and_a_heat_map_where_not() {
    let map = plain(&[".9#.", "5.#."]).build().unwrap();
    let field = map.field_from((0, 0)).unwrap();
    let text = Scene::new(&map).field(&field).text(&Screen::PLAIN);
    assert!(text.contains("0 0 9 # .\n1 5 6 # .\n"), "{text}");

    let map = Map::from_costs(201, 1, &[1; 201]).unwrap();
    let field = map.field_to((200, 0)).unwrap();
    let text = Scene::new(&map).field(&field).text(&Screen::PLAIN);
    assert!(text.contains("99988") && text.contains("000G") && text.contains("9 ≥ 180"), "{text}");
}

#[test]
fn a_small_field_on_a_large_map_is_shown_close_up() {
    let map = MapBuilder::new(500, 500).unwrap().build().unwrap();
    let field = map.query().from((300, 200)).budget(2).field().unwrap();
    let text = Scene::new(&map).field(&field).text(&Screen::PLAIN);
    assert!(text.contains("200 . 2 1 0 1 2 .\n") && text.contains("297,197 to 303,203"), "{text}");
}

#[test]
fn names_stay_text() {
    let name = "\u{1b}[2J<x a=\"&\">\u{202e}";
    let map = builder(&["r_yP#P"], [name, "yellow", name]).build().unwrap();
    let scene = across(&map).title(name);
    assert!(scene.text(&Screen::PLAIN).contains(r#"\u{1b}[2J<x a="&">\u{202e}"#));
    assert!(!scene.text(&COLOR).contains("\u{1b}[2J"));
    for file in [scene.svg(), scene.html().unwrap()] {
        assert!(file.contains("&lt;x a=&quot;&amp;&quot;&gt;"));
        assert!(!file.contains("<x") && !file.contains(['\u{1b}', '\u{202e}']));
    }
}

#[test]
fn a_colour_keeps_its_initial_from_one_that_has_none_free() {
    let map = builder(&["ry."], ["green", "red", "gate"]).build().unwrap();
    let text = Scene::new(&map).text(&Screen::PLAIN);
    assert!(text.contains("e green   r red"), "{text}");
}

#[test]
fn colour_adds_nothing_but_escape_codes() {
    let map = random_map(&mut fastrand::Rng::with_seed(1), 20, 10);
    let [coloured, plain] = [COLOR, Screen::PLAIN].map(|screen| across(&map).text(&screen));
    let stripped = anstream::adapter::strip_str(&coloured).to_string();
    assert_ne!(coloured, stripped);
    assert!(stripped.lines().map(str::trim_end).eq(plain.lines()));
}

#[test]
fn the_route_shows_on_boards_of_any_shape() {
    const ROUTE: [u8; 3] = [0x1d, 0x4e, 0xd8];
    for (width, height) in [(3, 2), (201, 201), (70_000, 1), (1, 3000)] {
        let map = MapBuilder::new(width, height).unwrap().build().unwrap();
        let scene = across(&map);
        let painted = pixels(&scene.png()).iter().filter(|&&pixel| pixel == ROUTE).count();
        assert!(painted > 500, "{width} x {height}: {painted} pixels");
        let smallest = scene.text(&Screen { columns: 0, rows: 0, color: false });
        assert!(smallest.contains('S') && scene.html().unwrap().contains("<svg"));
    }
}

#[test]
fn saves_by_extension() {
    let folder = tempfile::tempdir().unwrap();
    let map = Map::from_costs(3, 1, &[1.0, 0.5, Cost::INFINITY.as_f64()]).unwrap();
    let field = map.field_from((0, 0)).unwrap();
    let scene = Scene::new(&map).field(&field);
    let saved = |name: &str| {
        scene.save(folder.path().join(name)).unwrap();
        fs::read(folder.path().join(name)).unwrap()
    };
    assert_eq!(saved("a.svg"), scene.svg().as_bytes());
    assert_eq!(saved("a.PNG"), scene.png());
    assert_eq!(saved("a.html"), scene.html().unwrap().as_bytes());
    assert_eq!(saved("a.csv"), b"0.0,0.5,\n");
    let npy = saved("a.npy");
    assert!(npy[10..].starts_with(b"{'descr': '<f8', 'fortran_order': False, 'shape': (1, 3)}"));
    assert_eq!(npy[128..], [0.0, 0.5, f64::INFINITY].map(f64::to_le_bytes).concat());

    let bare = Scene::new(&map);
    assert!(matches!(bare.save(folder.path().join("b.csv")), Err(Error::Extension { .. })));
    assert!(matches!(bare.save(folder.path().join("none/b.svg")), Err(Error::Write { .. })));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 5);
}

#[cfg(unix)]
#[test]
fn saving_writes_through_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link.svg"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    Scene::new(&plain(&["."]).build().unwrap()).save(&link).unwrap();
    assert!(link.is_symlink() && fs::read(&file).unwrap().starts_with(b"<svg"));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_route_that_an_edit_has_broken_is_refused() {
    let mut map = plain(&["..."]).build().unwrap();
    let route = map.route((0, 0), (2, 0)).unwrap().unwrap();
    map.set_wall((1, 0), true).unwrap();
    assert!(matches!(Scene::new(&map).route(&route), Err(Error::Engine(_))));
}

#[test]
fn a_size_has_its_sides_in_the_order_of_a_cell() {
    let map = plain(&["...", "..."]).build().unwrap();
    let text = |notation| Scene::new(&map).notation(notation).text(&Screen::PLAIN);
    assert!(text(Notation::Xy).starts_with("3 × 2 cells"));
    assert!(text(Notation::Index).starts_with("2 × 3 cells"));
}
