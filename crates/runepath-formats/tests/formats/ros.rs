//! ROS occupancy maps.

use std::fs;

use runepath_formats::{Level, Options, Result, load};

use crate::{assert_refused, assert_refused_at, data, walls};

const YAML: &str = "image: 'a b.pgm'  # beside this file
resolution: 0.5
origin: [-2.0, 1, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
";

fn loaded(yaml: &str) -> Result<Level> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a b.pgm"), "P2 3 2 255\n254 205 0\n10 254 254\n").unwrap();
    fs::write(folder.path().join("map.yaml"), yaml).unwrap();
    load(folder.path().join("map.yaml"), &Options::default())
}

#[test]
fn only_free_pixels_are_ground() {
    let in_block = YAML.replace(" [-2.0, 1, 0.0]", "\n- -2\n- 1\n- 0\nextra: {a: [b]}");
    for (yaml, expected) in [
        (YAML.to_owned(), ".##/#.."),
        (in_block.replace('\n', "\r\n"), ".##/#.."),
        (YAML.replace("negate: 0", "negate: true"), "##./.##"),
        (YAML.replace("0.196", "0.25"), "..#/#.."),
        (YAML.to_owned() + "mode: raw", "##./.##"),
    ] {
        let level = loaded(&yaml).unwrap();
        assert_eq!(walls(&level), expected, "{yaml}");
        assert_eq!(level.notes[0].contains("(205)"), expected == "..#/#..");
    }
    assert_eq!(loaded(YAML).unwrap().map.cost((1, 1), (2, 1)), Ok(Some(0.5.into())));
}

#[test]
fn the_origin_is_the_bottom_left_corner() {
    for (yaw, expected) in [("0.0]", [-0.75, 1.75]), ("1.5707963267948966]", [-2.75, 2.25])] {
        let place = loaded(&YAML.replace("0.0]", yaw)).unwrap().georeference.unwrap();
        let [x, y] = place.center((2, 0).into());
        assert!((x - expected[0]).hypot(y - expected[1]) < 1e-9, "{x}, {y}");
    }
}

#[test]
fn what_cannot_be_read_is_refused() {
    assert_refused_at(loaded(&YAML.replace("0.5", "-1")), (2, 1), "expected a number above 0");
    assert_refused_at(loaded(&YAML.replace(", 0.0", "")), (3, 1), "expected [x, y, yaw]");
    assert_refused(loaded(&YAML.replace("negate", "negated")), "it has no `negate`");
    assert_refused(loaded(&YAML.replace("a b", "c")), "cannot find `c.pgm`");
    assert_refused(loaded("image: [a"), "not valid YAML");
}

#[test]
#[ignore = "needs RUNEPATH_DATA"]
fn a_real_map_gives_its_cells_and_routes() {
    let level = load(data("ros").join("map.yaml"), &Options::default()).unwrap();
    assert_eq!(level.georeference.unwrap().cell_at([-1.98, -0.48]), Some((160, 193).into()));
    let inflated = level.map.inflated(0.22).unwrap();
    for (map, free, cost) in [(level.map, 7939, 4.214214), (inflated, 5339, 4.302082)] {
        assert_eq!(384 * 384 - map.walls().count(), free);
        assert!((map.cost((160, 193), (236, 173)).unwrap().unwrap().as_f64() - cost).abs() < 1e-6);
    }
}
