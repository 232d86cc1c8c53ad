//! The bill and the pictures under each rule and each option of a query.

use runepath::{
    Cell, Cost, Hex, Map, MapBuilder, Moves, Offsets, Pricing, Query, Rules, Side, Slope, Tile,
    Turns, Wrap,
};
use runepath_draw::{Scene, Screen};

/// `#` wall, digits costs, `a` to `c` heights, `*` ice, `r` `y` keys, `R` `Y` doors, `|` a fence on
/// the east and `>` no exit to the west.
fn map(rows: &[&str], rules: Rules) -> Map {
    let mut builder = MapBuilder::new(rows[0].len() as u32, rows.len() as u32).unwrap();
    builder.rules(rules);
    for (y, row) in (0u32..).zip(rows) {
        for (x, c) in (0u32..).zip(row.chars()) {
            let mut key = || builder.key(if "rR".contains(c) { "red" } else { "yellow" }).unwrap();
            let tile = match c {
                '#' => Tile::WALL,
                '*' => Tile::GROUND.with_ice(),
                '|' => Tile::GROUND.with_fence(Side::E),
                '>' => Tile::GROUND.with_no_exit(Side::W),
                'a'..='c' => Tile::GROUND.with_height(f64::from(c as u8 - b'a' + 1)),
                'r' | 'y' => Tile::GROUND.with_key(key()),
                'R' | 'Y' => Tile::GROUND.with_door(key()),
                _ => c.to_digit(10).map_or(Tile::GROUND, |cost| Tile::GROUND.with_cost(cost)),
            };
            builder.set((x, y), tile).unwrap();
        }
    }
    builder.build().unwrap()
}

fn moving(moves: Moves) -> Rules {
    Rules { moves, ..Rules::default() }
}

/// The query's route from the first cell to the last, or the lack of one.
fn across<'a>(map: &'a Map, query: Query) -> Scene<'a> {
    let (start, goal) = (Cell::new(0, 0), Cell::new(map.width() - 1, map.height() - 1));
    let scene = Scene::new(map).starts(&[start]).goals(&[goal]).options(&query.options());
    match query.from(start).to(goal).route().unwrap() {
        Some(route) => scene.route(&route).unwrap(),
        None => scene.no_route().unwrap(),
    }
}

fn text(rows: &[&str], rules: Rules) -> String {
    let map = map(rows, rules);
    across(&map, map.query()).text(&Screen::PLAIN)
}

#[track_caller]
fn assert_shows(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "expected\n{piece}\nin\n{text}");
    }
}

#[test]
fn the_bill_names_slopes_and_means() {
    let slope = Slope { up: 3.into(), down: 1.into(), ..Slope::default() };
    assert_shows(
        &text(&[".ba"], Rules { slope, ..Rules::default() }),
        &[
            "step (1) + climb of 2 (6)",
            "step (1) + descent of 1 (1)",
            "2 slopes (7)",
            "height, 0 to 2",
        ],
    );
    let mean = text(&["144"], Rules { pricing: Pricing::Mean, ..Rules::default() });
    assert_shows(&mean, &["step at the mean of 1 and 4   2.5", "2 steps (6.5)"]);
}

#[test]
fn the_bill_names_the_angle_of_a_turn() {
    let turning = |moves, prices: &[i32]| {
        let prices: Vec<_> = prices.iter().map(|&price| Cost::from(price)).collect();
        Rules { turns: Turns::new(&prices), facing: Some(Side::W), ..moving(moves) }
    };
    let squares = text(&["..", "#."], turning(Moves::Four, &[2, 3]));
    assert_shows(&squares, &["U-turn (3)", "90° turn (2)", "facing w"]);
    let hexes = text(&["..", "#."], turning(Moves::Hex(Hex::OddR), &[2, 3, 4]));
    assert_shows(&hexes, &["U-turn (4)", "60° turn (2)"]);
}

#[test]
fn keys_match_their_doors_and_slides_are_told_from_steps() {
    assert_shows(
        &text(&[".ryYR***."], Rules::default()),
        &[
            "r→ y→ Y→ R→ *→",
            "takes key \"red\"",
            "through door \"yellow\"",
            "3 slides × 1",
            "r key \"red\"   R its door",
        ],
    );
    assert_shows(&text(&[".R.r"], Rules::default()), &["0,0 to 1,0 enters a door without its key"]);
    assert!(!text(&[".r."], Rules::default()).contains("door"));
}

#[test]
fn hexes_interlock() {
    let rows = ["...", "#.#", "..."];
    assert_shows(
        &text(&rows, moving(Moves::Hex(Hex::OddR))),
        &["0  S→  ↘   .\n1   ###  ↘  ###\n2  .   .   G\n"],
    );
    assert_shows(
        &text(&rows, moving(Moves::Hex(Hex::OddQ))),
        &["0  S↘      .\n       ↓\n1 ###     ###\n       ↘\n2  .       G\n"],
    );
}

/// Each line of the route in a picture, as its points.
fn route_lines(svg: &str) -> Vec<Vec<[f32; 2]>> {
    let path = svg.lines().find(|line| line.contains("stroke=\"#1d4ed8\"")).unwrap();
    let data = path.split('"').rev().nth(1).unwrap();
    let point =
        |text: &str| <[&str; 2]>::from(text.split_once(' ').unwrap()).map(|at| at.parse().unwrap());
    data.split('M').skip(1).map(|line| line.split('L').map(point).collect()).collect()
}

#[test]
fn a_picture_puts_cells_where_the_engine_does() {
    let hexes = [Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ, Hex::Axial].map(Moves::Hex);
    let tall = Rules { cell_size: Some([10.0, 25.0]), ..Rules::default() };
    for rules in hexes.map(moving).into_iter().chain([tall]) {
        let map = map(&["......"; 4], rules);
        let line = route_lines(&across(&map, map.query()).svg()).remove(0);
        let [across, down] = [0, 1].map(|axis| {
            let drawn = f64::from(line[line.len() - 1][axis] - line[0][axis]);
            drawn / (map.centre((5, 3))[axis] - map.centre((0, 0))[axis])
        });
        assert!((across / down - 1.0).abs() < 1e-3, "{rules:?}");
    }
}

#[test]
fn closed_sides_and_cliffs_lie_between_cells() {
    assert_shows(&text(&["|>.", "..."], Rules::default()), &["S↓│ .   .", "│ closed side"]);
    assert_shows(&text(&[".>."], Rules::default()), &["S→⇒ →   G", "⇒ one way only"]);
    let slope = Slope { max_up: 1.0, ..Slope::default() };
    assert_shows(
        &text(&[".c"], Rules { slope, ..Rules::default() }),
        &["⇐", "too steep against the arrow", "is steeper than the slope allows"],
    );
}

#[test]
fn a_route_leaves_by_one_edge_and_enters_by_the_other() {
    let map = map(&[".###."], Rules { wrap: Wrap::X, ..Rules::default() });
    let scene = across(&map, map.query());
    assert_shows(
        &scene.text(&Screen::PLAIN),
        &["S←", "step, across the edge", "left and right edges join"],
    );
    let [out, back] = &route_lines(&scene.svg())[..] else { panic!("two lines") };
    assert!(out[1][0] < out[0][0] && back[1][0] < back[0][0] && out[0][0] < back[1][0]);
}

#[test]
fn a_leap_is_a_straight_line_over_what_lies_between() {
    let knight = Moves::List(Offsets::new(&[[1, 2], [2, 1]]).unwrap());
    let map = map(&[".###", "##.#", "####", "###."], moving(knight));
    let scene = across(&map, map.query());
    assert_shows(&scene.text(&Screen::PLAIN), &["2,1  1 leap", "3,3  1 leap"]);
    assert_eq!(route_lines(&scene.svg()).concat().len(), 3);
}

#[test]
fn a_querys_cells_are_shown_and_its_extras_charged() {
    let map = map(&["....", "...."], Rules::default());
    let query = map.query().avoid([(1, 0)]).stop_at([(3, 0)]).no_end([(2, 0)]);
    let scene = across(&map, query.extra([((1, 1), Cost::Float(0.5))]));
    assert_shows(
        &scene.text(&Screen::PLAIN),
        &["Cost 4.5", "S↓ ×  ~  ■", "!→", "step (1) + extra (0.5)", "1 extra (0.5)"],
    );
    assert_shows(
        &scene.svg(),
        &["avoided", "a route that enters stops", "no route may end", "+0.5"],
    );
    assert_shows(&scene.html().unwrap(), &["Extra cost 0.5", "\"whole\":false"]);

    let blocked = across(&map, map.query().avoid([(1, 0), (1, 1)]));
    assert_shows(&blocked.text(&Screen::PLAIN), &["enters a cell that is to be avoided"]);
}

#[test]
fn a_route_over_its_budget_says_what_it_would_cost() {
    let map = map(&[".55."], Rules::default());
    let scene = Scene::new(&map).starts(&[(0, 0).into()]).goals(&[(3, 0).into()]);
    let text = scene.budget(Some(6.into())).no_route().unwrap().text(&Screen::PLAIN);
    assert_shows(&text, &["No route from 0,0 to 3,0 within a budget of 6", "route costs 11."]);
}

#[test]
fn the_first_part_of_a_route_is_not_taken_for_a_failure() {
    let map = map(&["...r."], Rules { collect: true, ..Rules::default() });
    let part = map.route((0, 0), (4, 0)).unwrap().unwrap().within(2).unwrap();
    let text = Scene::new(&map).goals(&[(4, 0).into()]).route(&part).unwrap().text(&Screen::PLAIN);
    assert!(text.starts_with("Cost 2 from 0,0 to 2,0"), "{text}");
}

#[test]
fn a_field_shows_its_territories_and_its_flow() {
    let map = map(&["....#."], Rules::default());
    let field = map.query().to_any([(3, 0), (0, 0)]).field().unwrap();
    let scene = Scene::new(&map).field(&field);
    assert_shows(&scene.text(&Screen::PLAIN), &["0 0 1 1 0 # .", "Next moves", "G  ←  →  G"]);
    assert_shows(&scene.svg(), &["next move"]);

    let scene = scene.nearest().unwrap();
    assert_shows(&scene.text(&Screen::PLAIN), &["Territories to", "0 1 1 0 0 # ."]);
    assert_shows(&scene.svg(), &["territory 0", "territory 1"]);
    let file = tempfile::Builder::new().suffix(".csv").tempfile().unwrap();
    scene.save(file.path()).unwrap();
    assert_eq!(std::fs::read_to_string(file.path()).unwrap(), "1,1,0,0,-1,-1\n");
}

#[test]
fn every_mix_of_rules_can_be_drawn_at_every_size() {
    let mut random = fastrand::Rng::with_seed(13);
    let hexes = [Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ, Hex::Axial].map(Moves::Hex);
    let sizes = [(4, 4), (6, 20), (40, 8), (90, 4), (202, 6), (4, 1100)];
    for moves in hexes.into_iter().chain([Moves::Four, Moves::Eight]) {
        for (width, height) in sizes {
            let tiles =
                if moves.sides().contains(Side::E) { "......3#*abrR|>" } else { "...3#*abrR" };
            let mut tile =
                |at| if at == 0 { '.' } else { random.choice(tiles.bytes()).unwrap().into() };
            let rows: Vec<String> =
                (0..height).map(|y| (0..width).map(|x| tile(x + y)).collect()).collect();
            let wrap = random.choice([Wrap::None, Wrap::X, Wrap::Both]).unwrap();
            let slope = Slope { up: 1.into(), max_up: 1.0, ..Slope::default() };
            let rows: Vec<_> = rows.iter().map(String::as_str).collect();
            let map = map(&rows, Rules { wrap, slope, ..moving(moves) });
            let field = map.field_to((0, 0)).unwrap();
            for scene in [across(&map, map.query()), Scene::new(&map).field(&field)] {
                let text = scene.text(&Screen::PLAIN);
                assert!(text.lines().all(|line| line.chars().count() <= 120), "{text}");
                let page = scene.html().unwrap();
                let board = &page[..page.find("<script").unwrap()];
                assert!(board.contains("<svg") && !board.contains(" NaN"));
            }
        }
    }
}
