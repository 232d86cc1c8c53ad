//! The fast reader against the careful one, on each instruction set.

use fastrand::Rng;
use fearless_simd::Level;
use runepath::{Cell, Link, Tile};

use super::*;

fn levels() -> Vec<Level> {
    let (best, mut levels) = (Level::new(), vec![Level::baseline()]);
    #[cfg(feature = "_test-portable")]
    levels.push(Level::fallback());
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    levels.push(best);
    levels
}

fn contents(contest: Board) -> (Vec<Option<Tile>>, Vec<Link>, Vec<Cell>, Vec<Cell>) {
    let map = contest.builder.build().unwrap();
    let cells = (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| (x, y)));
    (
        cells.map(|cell| map.tile(cell)).collect(),
        map.links().collect(),
        contest.starts,
        contest.goals,
    )
}

fn valid_input(rng: &mut Rng, problem: Problem) -> String {
    let (rows, columns) = (rng.usize(1..12), *rng.choice(&[1, 2, 7, 31, 63, 64, 65, 130]).unwrap());
    let mut lines: Vec<Vec<String>> = Vec::new();
    let numbers = |numbers: &[usize]| numbers.iter().map(usize::to_string).collect();
    match problem {
        Problem::Runes => {
            let count = rng.usize(1..150);
            lines.extend([numbers(&[columns, count]), numbers(&[1, 1, 0])]);
            for _ in 1..count {
                let (row, column) = (rng.usize(1..=columns), rng.usize(1..=columns));
                lines.push(numbers(&[row, column, (row * 7 + column * 3) / 5 % 2]));
            }
        }
        Problem::Portals => {
            lines.push(numbers(&[rows, columns, rng.usize(..1000)]));
            let (walls, portals) = (rng.u8(..), rng.choice([0, 20, 128, 255]).unwrap());
            let mut cell = || match () {
                () if rng.u8(..255) < portals => {
                    (1 + (rng.u32(..4_000_000_000) >> rng.u32(..32))).to_string()
                }
                () if rng.u8(..) < walls => "-1".into(),
                () => "0".into(),
            };
            lines.extend((0..rows).map(|_| (0..columns).map(|_| cell()).collect()));
            lines[1][0] = "0".into();
        }
        Problem::Slides => {
            let rows = rows + usize::from(columns == 1);
            lines.push(numbers(&[rows, columns]));
            let mut tiles: Vec<u8> = (0..rows * columns).map(|_| b"#.."[rng.usize(..3)]).collect();
            b"AABBZ".iter().for_each(|&mark| tiles[rng.usize(..rows * columns)] = mark);
            let start = rng.usize(..tiles.len());
            (tiles[start], tiles[(start + 1) % (rows * columns)]) = (b'@', b'=');
            lines
                .extend(tiles.chunks(columns).map(|row| vec![String::from_utf8_lossy(row).into()]));
        }
    }
    let (space, line_break) =
        *rng.choice(&[(" ", "\n"), ("\t", "\r\n"), ("   ", " \n\n")]).unwrap();
    let lines: Vec<String> = lines.iter().map(|line| line.join(space)).collect();
    lines.join(line_break) + if rng.bool() { line_break } else { "" }
}

/// Checks that the fast reader never differs from the careful one. Says whether it answered.
fn fast_agrees(text: &str, problem: Problem) -> bool {
    let mut words = Words::new(text);
    let Ok(header) = (problem.preset().header)(&mut words) else { return false };
    if header.size.cells() > 1 << 16 {
        return false;
    }
    let careful = (problem.preset().careful)(words.clone(), header).map(contents);
    let mut answered = true;
    for (nth, level) in levels().into_iter().enumerate() {
        let body = Body::Memory(&text.as_bytes()[words.offset..]);
        match (problem.preset().fast)(&Chunks::new(level, body, 1 + (nth + text.len()) % 2), header)
        {
            Some(contest) => assert!(Ok(contents(contest)) == careful, "{level:?} on {text:?}"),
            None => answered = false,
        }
    }
    answered
}

#[test]
fn the_fast_reader_takes_every_usual_spelling() {
    let mut rng = Rng::with_seed(1);
    for problem in Problem::ALL.into_iter().cycle().take(240) {
        let text = valid_input(&mut rng, problem);
        assert!(fast_agrees(&text, problem), "gave up on {text:?}");
    }
}

#[test]
fn the_fast_reader_accepts_nothing_that_the_careful_one_reads_otherwise() {
    const DAMAGE: &[&str] = &[
        "",
        " ",
        "\n",
        "-",
        "0",
        "1",
        "2",
        "9",
        ".",
        "x",
        "#",
        "A",
        "+",
        "\0",
        "\u{a0}",
        " -1 ",
        " -2 ",
        " 00 ",
        "--",
        "4294967296",
        "100000000",
        "0000000000000000",
        "10000000000000000",
    ];
    let (mut rng, mut answered) = (Rng::with_seed(2), 0);
    for problem in Problem::ALL.into_iter().cycle().take(1500) {
        let mut text = valid_input(&mut rng, problem);
        let at = rng.usize(..text.len());
        text.replace_range(at..at + rng.usize(..2), rng.choice(DAMAGE).unwrap());
        answered += usize::from(fast_agrees(&text, problem));
    }
    assert!((75..750).contains(&answered), "{answered} damaged inputs were still valid");
}

#[test]
fn errors_give_the_place_what_was_found_and_what_was_expected() {
    for (text, line, column, message) in [
        ("", 1, 1, "found the end of the file"),
        ("2 2 1\n0 -2\n0 0\n", 2, 3, "found `-2`, expected cell r1c2"),
        ("2 2 1\n0 0\r\n1.5 0\r\n", 3, 1, "found `1.5`"),
        ("2 2 1\n0 0\n0 9223372036854775808\n", 3, 3, "from -1 to 2^63 - 1"),
        ("3 2 1\n0 0\n0\n0 0\n", 3, 2, "found 1 numbers on this line, expected 2"),
        ("3 2 1\n0 0\n0 0 7\n0 0\n", 3, 5, "found 3 numbers on this line, expected 2"),
        ("2 2 1\n0 0\n0 0\n5\n", 4, 1, "found `5`, expected the end of the file"),
        ("2 2 1\n-1 0\n0 0\n", 2, 1, "at the start"),
        ("16000 16000 1\n0 0\n", 2, 4, "found the end of the file, expected cell r1c3"),
        ("20000 20000 1\n0 0\n", 1, 1, "past the limit"),
        ("2 2\n1 1 0\n3 1 0\n", 3, 1, "from 1 to 2"),
        ("2 3\n1 1 0\n2 2 1\n1 1 1\n", 4, 1, "r1c1 yellow on line 4, expected red as on line 2"),
        ("2 1\n2 2 0\n", 2, 1, "no colour for the start"),
        ("2 3\n@.\u{a0}=\n#x#\n", 3, 2, "found `x`"),
        ("2 3\n@.\n#=#\n", 2, 3, "found 2 tiles in row 1, expected 3"),
        ("2 3\n@A=\nA#A\n", 3, 3, "third time"),
        ("1 2\n.=\n", 2, 1, "no start"),
        ("1 2\n@.\n", 2, 1, "no exit"),
    ] {
        let error = solve(text, None, 1).unwrap_err();
        assert_eq!(
            error.place.map(|place| (place.line, place.column)),
            Some((line, column)),
            "{error}"
        );
        assert!(error.message.contains(message), "{error}");
    }
}

#[test]
fn inputs_past_the_statements_are_solved() {
    for (text, answer) in [
        ("1 1 7\n0", Some(0)),
        ("1 3 9000000000000000000\n5000000000 -1 5000000001", Some(10_000_000_001)),
        ("1 2 1\n0 -1", None),
        ("2 2\n1 1 0\n1 1 0", None),
        ("1 6\n@..=@A", Some(1)),
        ("1 3\n@#=", None),
    ] {
        assert_eq!(solve(text, None, 1), Ok(answer), "{text}");
    }
    assert!(
        solve("1 3 9000000000000000000\n0 0 0", None, 1).unwrap_err().message.contains("too large")
    );
}
