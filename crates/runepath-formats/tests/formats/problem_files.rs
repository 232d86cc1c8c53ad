//! Problem files: their keys, their mistakes and their inputs. `/` stands for a line break.

use fastrand::Rng;
use runepath_formats::problem_file::ProblemFile;

const SIZE: &str = "vars.n = [1, 9]/vars.m = [1, 9]";
const CORNERS: &str = r#"start = { row = 1, col = 1 }/goal = { row = "n", col = "m" }"#;
const MAZE: &str = r##"map.tiles = { "." = {}, "#" = { wall = true }, S = { start = true }, G = { goal = true }, 5 = { cost = 5 }, s = { start = true, cost = 9 } }"##;

fn problem(parts: &[&str]) -> runepath_formats::Result<ProblemFile> {
    ProblemFile::parse(&parts.join("/").replace('/', "\n"), None)
}

fn answer(problem: &ProblemFile, input: &str) -> String {
    match problem.solve(input.replace('/', "\n").as_str(), 2) {
        Ok(costs) => problem.output(&costs).trim_end().replace('\n', "/"),
        Err(error) => error.to_string(),
    }
}

fn maze(keys: &str) -> ProblemFile {
    problem(&[r#"input = ["n m", "grid n m"]"#, keys, SIZE, MAZE]).unwrap()
}

fn table(keys: &str) -> ProblemFile {
    problem(&[r#"input = ["n m", "numbers n m v"]"#, CORNERS, SIZE, "vars.v = [0, 9]", keys])
        .unwrap()
}

#[test]
fn each_key_gives_its_answer() {
    let diagonal = "map.moves = 8/map.diagonal = 1.5";
    for (problem, input, expected) in [
        (maze(""), "2 2/S#/.G", "2"),
        (maze(""), "1 2/S.", "-1"),
        (
            maze(r#"cases = "count"/answer = "{case}: {cost}"/no_route = "{case}: no""#),
            "2/1 2/SG/1 3/S#G",
            "1: 1/2: no",
        ),
        (maze(r#"cases = "zeros""#), "1 2/SG/1 3/S5G/0 0/anything", "1/6"),
        (maze(r#"cases = "zeros""#), "1 2/SG/0", "1"),
        (maze(r#"cases = "eof""#), "1 2/SG//1 3/S.G/", "1/2"),
        (maze(r#"goal = "border""#), "3 4/####/#S../####", "2"),
        (maze(r#"budget = "m""#), "1 4/S.5G", "-1"),
        (maze("budget = 7"), "1 4/S.5G", "7"),
        (maze("count_start = true"), "1 6/sG...S", "5"),
        (maze("count_start = true/budget = 1"), "1 2/SG", "-1"),
        (maze(r#"map.step = "m""#), "1 3/S.G", "6"),
        (maze(diagonal), "2 2/S./.G", "1.500000"),
        (maze(diagonal), "1 2/SG", "1.000000"),
        (table(""), "2 2/9 3/2 1", "3"),
        (table("count_start = true"), "2 2/9 3/2 1", "12"),
        (table("map.tiles.2 = { wall = true }"), "2 2/9 3/2 1", "4"),
        (table("map.tiles.2 = {}"), "1 3/0 2 5000000000", "5000000001"),
        (table(r#"map.tiles.other = { cost = "v+1", color = "v" }"#), "1 3/0 2 5", "9"),
    ] {
        assert_eq!(answer(&problem, input), expected, "{input}");
    }
}

#[test]
fn a_name_is_a_var_only_where_a_number_belongs() {
    let tiles = r#"map.tiles = { S = { start = true }, G = { goal = true }, "." = {}, k = { key = "m" }, D = { door = "m", cost = "m" }, v = { no_exit = ["n", "e"] } }"#;
    let keys = r#"map.facing = "n"/map.turn = ["n", 0]/map.run.max = "m""#;
    let rooms = problem(&[r#"input = ["n m", "grid n m"]"#, SIZE, keys, tiles]).unwrap();
    assert_eq!(answer(&rooms, "1 4/kSDG"), "8");
    assert_eq!(answer(&rooms, "1 3/SvG"), "-1");

    let hills = table(r#"map.slope.up = 10/map.tiles = { 7 = {}, other = { height = "v" } }"#);
    assert_eq!(answer(&hills, "1 4/1 3 7 2"), "43");
}

#[test]
fn listed_cells_lie_over_the_fill_or_the_grid() {
    let keys = r#"size = [2, "m"]/origin = 0/start = { row = 0, col = 0 }/goal = { row = 0, col = "m-1" }/vars = { m = [1, 9], k = [0, 9], v = [0, 9] }"#;
    let walls =
        problem(&[r#"input = ["m k", "cells k r c"]"#, keys, "map.tiles.listed = { wall = true }"]);
    assert_eq!(answer(&walls.unwrap(), "3 2/0 1/0 1"), "4");

    let tolls = problem(&[r#"input = ["m k", "grid 2 m", "cells k r c v"]"#, keys, MAZE]).unwrap();
    assert_eq!(answer(&tolls, "3 1/.#./.../0 1 2"), "3");
    assert!(
        answer(&tolls, "3 2/.#./.../0 1 2/0 1 3")
            .starts_with("line 5, column 1: found this cell listed again")
    );
}

#[test]
fn layout_and_ranges_are_forgiven() {
    for input in ["\u{feff}2\t2\r/S #\r/\r/. G\r/", "2/2/S#/.G", "1 12/#########S.G"] {
        assert_eq!(answer(&maze(""), input), "2", "{input}");
    }
    let utf16 = Vec::from_iter("\u{feff}1 2\r\nSG".encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(maze("").solve(&utf16[..], 1), Ok(vec![Some(1.into())]));

    let spaced = MAZE.replace(r#"".""#, r#"" ""#);
    let spaced = problem(&[r#"input = ["n m", "grid n m"]"#, SIZE, &spaced]).unwrap();
    assert_eq!(answer(&spaced, "3 3/S#G/ #//"), "6");
}

#[test]
fn a_fault_in_an_input_has_its_place() {
    for (problem, input, expected) in [
        (maze(""), "1 2/Sx", "line 2, column 2: found `x`, expected one of the tiles"),
        (maze(""), "1 2/.G", "line 1, column 1: found no start"),
        (maze(""), "1 2/SG/SG", "line 3, column 1: found `SG`, expected the end"),
        (maze(r#"cases = "count""#), "2/1 2/SG", "line 3, column 3: found the end of the file"),
        (table(""), "2 2/1 2/3 -4", "line 3, column 3: found `-4`"),
        (table(""), "2 2/1/3 4", "line 2, column 2: found 1 numbers"),
        (table(""), "99999 99999/1", "line 1, column 1: "),
        (
            table("map.tiles.0 = { wall = true }"),
            "1 2/0 1",
            "line 1, column 1: the start r1c1 is a wall",
        ),
    ] {
        let found = answer(&problem, input);
        assert!(found.starts_with(expected), "{input}: {found}");
    }
}

#[test]
fn a_mistake_in_the_file_has_its_place() {
    let grid = r#"input = ["n m", "grid n m"]"#;
    for (input, keys, line, words) in [
        (r#"input = ["n m q", "grid n m"]"#, "", 1, "unknown var `q`"),
        (r#"input = ["n m", "grid n"]"#, "", 1, "`grid ROWS COLUMNS`"),
        (r#"input = ["n", "grid n m", "m"]"#, "", 1, "`m`, which comes later"),
        (r#"input = ["n m", "cells n r c"]"#, "", 1, "no size"),
        (r#"input = ["n m", "cells n r c"]"#, r#"size = ["n", "m"]"#, 1, "no tile `listed`"),
        (r#"input = ["n m", "numbers n m v"]"#, "vars.v = [-1, 9]", 1, "can be -1"),
        (grid, "inptu = 1", 4, "unknown key `inptu`"),
        (grid, "vars.k = [5, 2]", 4, "the least is the greater"),
        (grid, r#"vars.k = [1, "z"]"#, 4, "unknown var `z`"),
        (grid, r#"map.step = "w""#, 4, "unknown var `w`"),
        (grid, r#"vars.w = [1, 2]/map.step = "w""#, 5, "on no line"),
        (grid, r#"map.step = "n-2""#, 4, "can be -1"),
        (grid, r#"vars.k = ["n", "n-1"]"#, 4, "the least is the greater"),
        (grid, r#"map.hex = "axial"/map.corners = "one""#, 5, "`hex`"),
        (grid, "map.stpe = 1", 4, "unknown key `stpe`"),
        (grid, "count.X = 1", 4, "no tile `X`"),
        (grid, "count.S = 82", 4, "the largest board has 81"),
        (grid, "count.S = 41/count.G = [41, 50]", 5, "cannot be met"),
        (grid, r#"answer = "{cots}""#, 4, "`{cots}`"),
        (grid, r#"start = { row = 0, col = 1 }"#, 4, "outside every board"),
        (grid, r#"cases = "many""#, 4, "\"zeros\""),
    ] {
        let error = problem(&[input, SIZE, keys, MAZE]).unwrap_err();
        assert_eq!(error.place.map(|place| place.line), Some(line), "{error}");
        assert!(error.message.contains(words), "{error}");
    }
    let fenced = problem(&[grid, SIZE, r#"map.hex = "axial"/map.tiles.f.fence = ["n"]"#]);
    crate::assert_refused_at(fenced, (5, 13), "`fence` closes `n`");
    let aimless = problem(&[grid, SIZE, r#"map.tiles."." = {}"#]).unwrap();
    assert!(answer(&aimless, "1 1/.").contains("has no start"));
}

/// A no-break space after a block's first word sends all of it to the careful reader.
#[test]
fn large_blocks_read_alike_fast_and_carefully() {
    let mut rng = Rng::with_seed(3);
    let lists = r#"input = ["n m", "cells 900 r c v"]/size = ["n", "m"]/map.tiles = { 0 = { cost = 0 }, 1 = { cost = 7 } }"#;
    let lists = problem(&[lists, CORNERS, SIZE, "vars.v = [0, 1]"]).unwrap();
    let portals = r#"map.tiles = { -1 = { wall = true }, 0 = {}, 3 = { cost = 3 }, other = { portal = "p", toll = "v" } }"#;
    let cases: [(_, &[&str], _); 6] = [
        (maze(r#"start = { row = 1, col = 1 }"#), &[".", ".", ".", ".", "#", "5"], ""),
        (maze(r#"cases = "eof"/start = { row = 1, col = 1 }"#), &["5", "5", "5", ".", "#"], ""),
        (table(""), &["0", "1", "7", "123456"], " "),
        (
            table("map.tiles = { -1 = { wall = true }, 1 = { cost = 50 } }"),
            &["-1", "0", "1", "9", "9"],
            " ",
        ),
        (table(portals), &["-1", "0", "0", "0", "3", "40"], " "),
        (lists, &[], " "),
    ];
    let mut with_route = 0;
    for (problem, cells, gap) in cases.iter().cycle().take(60) {
        let mut rows = Vec::from_iter(
            (0..40).map(|_| Vec::from_iter((0..70).filter_map(|_| rng.choice(*cells).copied()))),
        );
        let body = if cells.is_empty() {
            let triple = |_| (rng.usize(1..=40), rng.usize(1..=70));
            Vec::from_iter(
                (0..900).map(triple).map(|(r, c)| format!("{r} {c} {}", (r + c / 3) % 2)),
            )
            .join("/")
        } else {
            (rows[0][0], rows[39][69]) = if gap.is_empty() { (".", "G") } else { ("0", "0") };
            Vec::from_iter(rows.iter().map(|row| row.join(gap))).join("/")
        };
        let fast = answer(problem, &format!("40 70/{body}/"));
        assert_eq!(fast, answer(problem, &format!("40 70/{}/", body.replacen('/', "\u{a0}/", 1))));
        with_route += usize::from(fast.parse::<u64>().is_ok());
    }
    assert!(with_route > 40, "{with_route}");
}
