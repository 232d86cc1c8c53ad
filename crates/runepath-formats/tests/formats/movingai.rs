//! MovingAI maps.

use runepath::Cost;
use runepath_formats::{Format, Level, Result};

use crate::{assert_refused_at, read, walls};

fn map(height: u64, width: u64, rows: &str) -> Result<Level> {
    read(Format::MovingAi, &format!("type octile\nheight {height}\nwidth {width}\nmap\n{rows}"))
}

#[test]
fn moves_are_octile_and_cut_no_corners() {
    let level = map(2, 5, ".G@OT\r\nS....").unwrap();
    assert_eq!(walls(&level), "..###/.....");
    assert_eq!(level.map.cost((0, 0), (1, 1)), Ok(Some(Cost::Float(2f64.sqrt()))));
    assert_eq!(level.map.cost((1, 0), (2, 1)), Ok(Some(2.into())));
    assert!(level.starts.is_empty() && level.goals.is_empty());
    assert!(level.map.color_names().is_empty());
}

#[test]
fn water_is_entered_only_from_water() {
    let map = map(1, 4, ".WWS").unwrap().map;
    assert_eq!(map.cost((1, 0), (3, 0)), Ok(Some(2.into())));
    assert_eq!(map.cost((0, 0), (1, 0)), Ok(None));
    assert_eq!(map.cost((3, 0), (2, 0)), Ok(None));
}

#[test]
fn the_header_must_tell_the_truth() {
    assert_refused_at(map(16_000, 16_000, "..\n"), (5, 3), "found 1 rows");
    assert_refused_at(map(1, 2, "..\n..\n"), (6, 1), "`height` is 1");
    assert_refused_at(map(1, u64::MAX, "..\n"), (5, 3), "too short");
    assert_refused_at(map(1, 2, ".#\n"), (5, 2), "unknown tile '#'");
    assert_refused_at(read(Format::MovingAi, "S.G\n"), (1, 1), "--format grid");
}

#[test]
fn tiles_may_be_in_lower_case() {
    let level = map(1, 6, "gsotw.").unwrap();
    assert_eq!(walls(&level), "..##..");
    assert_eq!(level.map.cost((5, 0), (4, 0)), Ok(None));
}

#[test]
fn a_diagonal_does_not_cut_across_a_shore() {
    let cost = |rows, from: (u32, u32), to: (u32, u32)| {
        map(2, 2, rows).unwrap().map.cost(from, to).unwrap()
    };
    assert_eq!(cost(".W\nW.", (0, 0), (1, 1)), None);
    assert_eq!(cost(".W\nW.", (1, 0), (0, 1)), None);
    assert_eq!(cost(".W\n..", (0, 0), (1, 1)), Some(2.into()));
    assert_eq!(cost("WW\nWW", (0, 0), (1, 1)), Some(2f64.sqrt().into()));
}

#[test]
fn heights_at_the_corners_make_cliffs_and_ramps() {
    let map = |tiles| {
        let text = format!("type octile-corner\nheight 3\nwidth 4\nmap\n2233\n2233\n2233\n{tiles}");
        read(Format::MovingAi, &text).unwrap().map
    };
    let cliff = map("GGG?\nGGG?\n????");
    assert_eq!((cliff.width(), cliff.height(), cliff.cost((0, 0), (2, 0))), (3, 2, Ok(None)));
    let ramp = map("GGGG\nGgGG\nGGGG");
    assert_eq!(ramp.cost((1, 0), (2, 0)), Ok(Some(5.into())));
    assert_eq!(ramp.cost((2, 1), (0, 1)), Ok(Some(2.into())));
}
