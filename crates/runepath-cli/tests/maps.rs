//! `runepath route`, `field` and `batch`

mod common;

use std::fs;

use common::{data, files, pipe, repository, run, runepath};
use serde_json::{Value, json};

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn every_example_has_a_route_whose_moves_add_up() {
    let examples = repository().join("examples");
    let maps = [files(&examples, "toml"), files(&examples, "in")].concat();
    for map in maps.iter().filter(|path| !path.ends_with("cart.toml")) {
        let route = parsed(run(runepath("route --json").arg(map)).exits(0));
        let moves = route["moves"].as_array().unwrap();
        let sum: f64 = moves.iter().map(|step| step["cost"].as_f64().unwrap()).sum();
        assert_eq!(route["cost"].as_f64(), Some(sum), "{}", map.display());
    }
}

#[test]
fn a_route_names_each_kind_of_move() {
    let map = r#"grid = "S_P#P#G"
        tiles = { _ = { blank = true }, P = { portal = "a", toll = 2, color = "\"red\"" } }
        bridge = { cost = 5 }
        link = [{ from = [4, 0], to = [6, 0], cost = 3 }]"#;
    let expected = json!({"cost": 14, "reached": true, "start": {"x": 0, "y": 0}, "moves": [
        {"kind": "bridge", "x": 1, "y": 0, "cost": 6, "color": "\"red\""},
        {"kind": "step", "x": 2, "y": 0, "cost": 1},
        {"kind": "portal", "x": 4, "y": 0, "cost": 4},
        {"kind": "link", "x": 6, "y": 0, "cost": 3},
    ]});
    assert_eq!(parsed(pipe(map, &mut runepath("route - --format toml --json")).exits(0)), expected);
}

#[test]
fn no_route_is_a_negative_result() {
    let route = |command| parsed(pipe("S.#G", &mut runepath(command)).exits(1));
    let start = json!({"x": 0, "y": 0});
    let none = json!({"cost": null, "reached": false, "start": start, "moves": []});
    assert_eq!(route("route - --json"), none);
    let step = json!({"kind": "step", "x": 1, "y": 0, "cost": 1});
    let partial = json!({"cost": 1, "reached": false, "start": start, "moves": [step]});
    assert_eq!(route("route - --json --closest"), partial);
}

#[test]
fn starts_and_goals_repeat() {
    let command = "route - --json --from 0,0 --from R1C6 --to 3,0 --to 9,0";
    let route = parsed(pipe("S........G", &mut runepath(command)).exits(0));
    assert_eq!((&route["cost"], &route["start"]["x"]), (&json!(2), &json!(5)));
}

#[test]
fn bad_cells_are_refused_in_the_users_terms() {
    for (command, words) in [
        ("route examples/maze.txt --from 0,0", "the start 0,0 is a wall"),
        ("route examples/maze.txt --to 15,0", "outside the map, which runs from 0,0 to 14,6"),
        ("route examples/maze.txt --to -1,0", "counted from 0"),
        ("route examples/maze.txt --to r0c1", "count from 1"),
        ("route examples/garden.tmx", "no start"),
        (
            "route examples/runes.in --to 3,4",
            "r3c4 for row 3 and column 4, counted from 1, or r5c4",
        ),
        ("route examples/runes.in --from r1c3", "the start r1c3 is a blank"),
        ("field examples/maze.txt --from 1,1 --to 1,2", "cannot be used with"),
        ("field examples/maze.txt --budget -1", "0 or more"),
        ("field examples/maze.txt --budget nan", "0 or more"),
    ] {
        run(&mut runepath(command)).refuses(words);
    }
}

#[test]
fn an_unknown_output_format_is_refused_before_the_map_is_read() {
    run(&mut runepath("route missing.toml --out route.csv")).refuses(".svg, .png or .html");
    run(&mut runepath("field missing.toml --out field.gif")).refuses(".csv or .npy");
}

#[test]
fn fields_run_both_ways() {
    let costs = |command| parsed(pipe("S5#\n2G#", &mut runepath(command)).exits(0))["cost"].take();
    assert_eq!(costs("field - --json"), json!([[0, 5, null], [2, 3, null]]));
    assert_eq!(costs("field - --json --budget 2.5"), json!([[0, null, null], [2, null, null]]));
    assert_eq!(costs("field - --json --to"), json!([[3, 1, null], [1, 0, null]]));
    assert_eq!(costs("field - --json --to 0,0 --to 1,0"), json!([[0, 0, null], [1, 3, null]]));
}

#[test]
fn a_field_takes_a_list_of_cells() {
    let costs = |command| parsed(pipe("....", &mut runepath(command)).exits(0))["cost"].take();
    for command in ["field - --json --from 0,0 3,0", "field --to 0,0 - --json --to 0,0 3,0"] {
        assert_eq!(costs(command), json!([[0, 1, 1, 0]]));
    }
    run(&mut runepath("field examples/maze.txt 1,1")).refuses("--from");
}

#[test]
fn a_whole_cost_is_an_integer_on_any_map() {
    let field = |map| pipe(map, &mut runepath("field - --format toml --json"));
    assert!(field("grid = 'S..'\nstep = 0.5").exits(0).contains("[0,0.5,1]"));
    let huge = field("grid = 'S.'\nstep = 1e30\nchange = 0.5");
    assert_eq!(parsed(huge.exits(0))["cost"], json!([[0, 1e30]]));
}

#[test]
fn no_route_is_shown_even_where_the_closest_approach_overflows() {
    let map = format!("grid = 'S..#G'\nstep = {}", i64::MAX);
    let ran = pipe(map, &mut runepath("route - --format toml"));
    assert!(ran.exits(1).starts_with("No route from 0,0 to 4,0"), "{ran:?}");
}

#[test]
fn a_batch_is_checked_before_it_is_answered() {
    let batch = |queries| pipe(queries, &mut runepath("batch - --map examples/maze.txt"));
    assert_eq!(batch("1 1 1 1\n1 1 0 0\n1 1 2 1\n").exits(0), "0\n-1\n1\n");
    assert_eq!(batch("").exits(0), "");
    assert!(batch("# none\n").err.contains("holds no queries"));
    batch("1 1 2 1\n0 0 1 1\n").refuses("standard input:2:1: the start 0,0 is a wall");
    run(&mut runepath("batch examples/maze-queries.txt")).refuses("--map");
}

#[test]
fn a_scenario_finds_its_maps_and_checks_its_lengths() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let batch = || run(runepath("batch").arg(folder.path().join("both.scen")));
    let scenario = "version 1\n0 old/a.map 3 1 0 0 2 0 2\n0 C:\\b.map 3 1 0 0 1 0 1\n\
                    0 a.map 3 1 0 0 0 0 0\n";
    write("both.scen", scenario);
    write("a.map", "type octile\nheight 1\nwidth 3\nmap\n...\n");
    batch().refuses("cannot find the map `C:\\b.map`");
    write("b.map", "type octile\nheight 1\nwidth 3\nmap\n..@\n");
    assert_eq!(batch().exits(0), "2\n1\n0\n");

    write("both.scen", &scenario.replace("1 0 1\n", "1 0 1.02\n"));
    let ran = batch();
    assert_eq!(ran.exits(1), "2\n1\n0\n");
    assert!(ran.err.contains("both.scen:3: the cost is 1, but 1.02 is listed"), "{ran:?}");
}

#[test]
fn a_scenario_may_list_pairs_with_no_route_and_stretch_its_map() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.map"), "type octile\nheight 1\nwidth 4\nmap\n..@.\n").unwrap();
    let scenario = "version 1\n0 a.map 4 1 2 0 0 0 0\n0 a.map 4 1 0 0 3 0 0\n\
                    0 a.map 8 2 0 0 3 0 3\n0 a.map 8 2 0 0 4 1 0\n";
    let ran = pipe(scenario, runepath("batch -").current_dir(&folder));
    assert_eq!(ran.exits(0), "-1\n-1\n3\n-1\n");
    assert!(ran.err.contains("stretched from 4x1 to the scenario's 8x2"), "{ran:?}");
}

#[test]
#[ignore = "needs RUNEPATH_DATA"]
fn every_movingai_scenario_has_its_published_length() {
    let mut checked = 0;
    for scenario in files(&data("movingai"), "scen") {
        let ran = run(runepath("batch").arg(&scenario));
        let text = fs::read_to_string(&scenario).unwrap();
        for (line, cost) in text.lines().skip(1).zip(ran.exits(0).lines()) {
            let listed: f64 = line.split_whitespace().last().unwrap().parse().unwrap();
            assert!((cost.parse::<f64>().unwrap() - listed).abs() <= 0.01, "{line}: {cost}");
            checked += 1;
        }
    }
    assert_eq!(checked, 16_159);
}

#[test]
fn a_missing_goal_is_asked_for_in_a_form_that_the_map_takes() {
    pipe("S.\n", &mut runepath("route -")).refuses("--to X,Y");
    pipe("1 2\n@.\n", &mut runepath("route -")).refuses("no exit");
}
