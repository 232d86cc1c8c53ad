//! The options of one query, larger walkers, and files for a GIS.

mod common;

use std::fs;

use common::{pipe, run, runepath};
use serde_json::{Value, json};

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// The `cost` of a command's JSON, on a map file in a pipe.
fn cost(map: &str, command: &str) -> Value {
    let ran = pipe(map, runepath(command).args(["-", "--format", "toml", "--json"]));
    assert!(matches!(ran.code, Some(0 | 1)), "{ran:?}");
    parsed(&ran.out)["cost"].take()
}

const YARD: &str = "grid = \"S.G\\n...\"\nturn = 10";

#[test]
fn cells_can_be_avoided_or_priced_for_one_route() {
    for (options, expected) in [
        ("", json!(2)),
        ("--avoid 1,0", json!(24)),
        ("--avoid 1,0 --avoid r2c2", json!(null)),
        ("--avoid 0,0 --stop-at 0,0 --stop-at 2,0", json!(2)),
        ("--stop-at 1,0", json!(24)),
        ("--no-end 1,0", json!(2)),
        ("--no-end 2,0", json!(null)),
        ("--extra 1,0=2 --extra 1,0=0.5", json!(4.5)),
        ("--facing n", json!(12)),
        ("--facing n --facing E", json!(2)),
        ("--budget 2", json!(2)),
        ("--budget 1.5", json!(null)),
        ("--budget 1 --closest", json!(1)),
    ] {
        assert_eq!(cost(YARD, &format!("route {options}")), expected, "{options}");
    }
}

#[test]
fn a_field_takes_the_same_options_and_initial_costs() {
    let row = "grid = '.....#.'";
    for (options, expected) in [
        ("--from 0,0 --stop-at 2,0 --no-end 1,0", json!([[0, null, 2, null, null, null, null]])),
        ("--from 0,0=3 --from 4,0", json!([[3, 3, 2, 1, 0, null, null]])),
        ("--to 0,0=0.5 --budget 2", json!([[0.5, 1.5, null, null, null, null, null]])),
        ("--nearest --from 4,0=3 --from 0,0", json!([[1, 1, 1, 1, 0, -1, -1]])),
    ] {
        assert_eq!(cost(row, &format!("field {options}")), expected, "{options}");
    }
}

#[test]
fn nearest_takes_the_place_of_the_cost_in_every_file() {
    let folder = tempfile::tempdir().unwrap();
    for (name, ending) in [("a.csv", "1,1,-1,0\n"), ("a.asc", "NODATA_value -1\n1 1 -1 0\n")] {
        let out = folder.path().join(name);
        pipe("..#.", runepath("field - --nearest --from 3,0 0,0 --out").arg(&out)).exits(0);
        let saved = fs::read_to_string(out).unwrap();
        assert!(saved.ends_with(ending), "{saved}");
    }
}

#[test]
fn bad_options_are_refused_in_the_users_terms() {
    for (options, words) in [
        ("route --avoid 99,0", "--avoid 99,0 is outside the map"),
        ("route --extra 1,1", "a cell and a cost"),
        ("route --extra 1,1=-2", "0 or more"),
        ("route --facing up", "expected n, ne"),
        ("route --facing ne", "`facing` is `ne`"),
        ("route --to @1,1", "not georeferenced"),
        ("route --radius -1", "the radius"),
        ("route --walker-size 0", "--walker-size"),
        ("field --from 1,1=inf", "a finite cost"),
        ("field --out a.geojson", ".tif or .asc"),
    ] {
        run(runepath(options).arg("examples/maze.txt")).refuses(words);
    }
}

#[test]
fn a_larger_walker_needs_a_wider_gap() {
    let map = "grid = \".......\\n.S...G.\\n...#...\\n.......\\n.......\\n.......\"";
    let costs =
        ["", "--walker-size 2", "--radius 1"].map(|size| cost(map, &format!("route {size}")));
    assert_eq!(costs, [4, 6, 6]);
}

#[test]
fn a_batch_prints_the_routes_that_route_gives() {
    let options = "--json --extra 2,1=3 --avoid 13,4";
    let batch = run(runepath("batch examples/maze-queries.txt --map examples/maze.txt")
        .args(options.split(' ')));
    let queries =
        fs::read_to_string(common::repository().join("examples/maze-queries.txt")).unwrap();
    let routes = queries.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let [x1, y1, x2, y2] = line.split_whitespace().take(4).collect::<Vec<_>>()[..] else {
            panic!()
        };
        parsed(
            &run(&mut runepath(&format!(
                "route examples/maze.txt --from {x1},{y1} --to {x2},{y2} {options}"
            )))
            .out,
        )
    });
    assert_eq!(Vec::from_iter(batch.exits(0).lines().map(parsed)), Vec::from_iter(routes));
}

#[test]
fn a_line_without_a_known_system_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("route.geojson");
    let raster = "ncols 2\nnrows 1\nxllcorner -20\nyllcorner 0\ncellsize 10\n1 3\n";
    let ran = pipe(raster, runepath("route - --from @-11,1 --to 1,0 --json --out").arg(&out));
    assert_eq!(parsed(ran.exits(0))["cost"], 20);
    assert!(ran.err.contains("no EPSG code"), "{ran:?}");
    let saved = parsed(&fs::read_to_string(out).unwrap());
    assert_eq!(saved["features"][0]["geometry"]["coordinates"], json!([[-15.0, 5.0], [-5.0, 5.0]]));
    assert_eq!(saved.get("crs"), None);
}
