//! Damaged files are read or refused, and never cause a panic. `fuzz/` does this at length.

use fastrand::Rng;
use runepath_formats::gis::Kind;
use runepath_formats::queries::Queries;
use runepath_formats::{Error, Format, Options, parse, parse_bytes};

use crate::{rasters, repository, tiled};

const ROUNDS: u64 = 1500;
const SPLINTERS: [&str; 16] = [
    "\n",
    "\r",
    " ",
    "\"",
    "\\",
    "-",
    "0",
    "9",
    "1e999",
    "99999999999",
    "inf",
    "é",
    "\u{a0}",
    "[",
    "<",
    "#",
];

fn mutate(text: &str, rng: &mut Rng) -> String {
    let mut chars: Vec<_> = text.chars().collect();
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=chars.len());
        let end = chars.len().min(start + rng.usize(..4));
        let new = match rng.u8(..3) {
            0 => Vec::new(),
            1 => chars[rng.usize(..=start)..start].iter().copied().take(12).collect(),
            _ => SPLINTERS[rng.usize(..SPLINTERS.len())].chars().collect(),
        };
        chars.splice(start..end, new);
    }
    chars.into_iter().collect()
}

/// An error's place must lie in the text, and the damage must leave some files readable.
fn survives(sample: &str, parse: impl Fn(&str) -> Option<Error>) {
    assert_eq!(parse(sample), None);
    let mut refused = 0;
    for seed in 0..ROUNDS {
        let text = mutate(sample, &mut Rng::with_seed(seed));
        let Some(error) = parse(&text) else { continue };
        refused += 1;
        if let Some(place) = error.place {
            let lines = text.replace("\r\n", "\n");
            let line = lines.split(['\n', '\r']).nth(place.line - 1).unwrap_or_default();
            assert!(place.column <= line.chars().count() + 1, "{error} in {text:?}");
        }
    }
    assert!(0 < refused && refused < ROUNDS, "{refused} refused");
}

fn example(name: &str) -> String {
    std::fs::read_to_string(repository().join("examples").join(name)).unwrap()
}

#[test]
fn maps_survive_damage() {
    let json_layers = r#"{"name": "collision", "data": [1, 2, 0, 0, 0, 2]},
        {"type": "objectgroup", "name": "obstacles", "objects": [{"x": 1, "width": 9, "height": 9}]}"#;
    for (format, sample) in [
        (Format::MapFile, example("dungeon.toml")),
        (Format::MapFile, example("island.toml")),
        (Format::MapFile, example("ledges.toml")),
        (Format::MapFile, example("vault.toml")),
        (Format::MapFile, example("globe.toml")),
        (Format::Numbers, "Costs;;\n1;2,5;\"3\"\n\n4;5;6\n".to_owned()),
        (Format::Asc, rasters::ASC.to_owned()),
        (
            Format::MovingAi,
            "type octile-corner\nheight 2\nwidth 3\nmap\n122\n122\ngW.\n...\n".to_owned(),
        ),
        (Format::Grid, example("maze.txt")),
        (Format::MovingAi, "type octile\nheight 2\nwidth 3\nmap\n.@W\nST.\n".to_owned()),
        (Format::Tiled, example("garden.tmx")),
        (Format::Tiled, example("../fuzz/seeds/shapes.tmx")),
        (Format::Ldtk, example("cave.ldtk")),
        (Format::Tiled, tiled::packed("zstd", &[1, 2, 3, 4, 5, 0])),
        (Format::Tiled, tiled::json(r#""tileproperties": {"0": {"cost": 2}}"#, json_layers)),
    ] {
        let walls = Vec::from_iter((format == Format::Numbers).then(|| "none".to_owned()));
        let options = Options { format: Some(format), walls, ..Options::default() };
        survives(&sample, |text| parse(text, &options).err());
    }
}

#[test]
fn binary_files_survive_damage() {
    for sample in [rasters::saved(Kind::GeoTiff), rasters::npy("<i2", "(2, 2)", &[1; 8])] {
        let is_read = |seed| {
            let (mut rng, mut bytes) = (Rng::with_seed(seed), sample.clone());
            (0..rng.usize(1..4)).for_each(|_| bytes[rng.usize(..sample.len())] = rng.u8(..));
            parse_bytes(&bytes, &Options::default()).is_ok()
        };
        let read = (0..ROUNDS).filter(|&seed| is_read(seed)).count() as u64;
        assert!(0 < read && read < ROUNDS, "{read} read");
    }
}

#[test]
fn queries_survive_damage() {
    for sample in [&example("maze-queries.txt"), "version 1\n0\ta.map\t9\t8\t0\t1\t2\t3\t2.8\n"] {
        survives(sample, |text| Queries::parse(text).err());
    }
}
