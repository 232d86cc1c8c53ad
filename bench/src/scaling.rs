//! Loading, writing JSON and drawing, through the command, at two sizes ten times apart in cells.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::command::runepath;
use crate::markdown::{duration, header, ratio, row, size};
use crate::timing::interleave;

const SIDES: [usize; 2] = [632, 2000];

/// The length of the route that shows a map to have been read to its end.
const LAST_STEPS: usize = 20;

type Writer = fn(&Level) -> String;

/// Each format's name, its file's name, and how a level is written in it.
const FORMATS: [(&str, &str, Writer); 8] = [
    ("map file", "level.toml", |level| format!("grid = '''\n{}'''\n", level.text("#", "."))),
    ("plain grid", PLAIN, |level| level.text("#", ".")),
    ("MovingAI", "level.map", |level| {
        format!("type octile\nheight {0}\nwidth {0}\nmap\n{1}", level.side, level.text("@", "."))
    }),
    ("Tiled XML", "level.tmx", Level::tiled_xml),
    ("Tiled JSON", "level.tmj", Level::tiled_json),
    ("`runes`", "runes.in", Level::runes),
    ("`portals`", "portals.in", |level| {
        format!("{0} {0} 1\n{1}", level.side, level.text("-1 ", "0 "))
    }),
    ("`slides`", "slides.in", Level::slides),
];

const PLAIN: &str = "level.txt";

/// Each kind of picture, its file, and a mark that the file must hold.
const PICTURES: [(&str, &str, &[u8]); 3] =
    [("SVG", "out.svg", b"</svg>"), ("PNG", "out.png", b"IEND"), ("HTML", "out.html", b"</html>")];

const STDOUT: &str = "stdout";

/// A square with 25% walls but a clear first column and last row, so that its answers are known.
struct Level {
    side: usize,
    is_wall: Vec<bool>,
}

pub fn run() -> Result<()> {
    let folders = [tempfile::tempdir()?, tempfile::tempdir()?];
    let folders = [folders[0].path(), folders[1].path()];
    for (side, folder) in SIDES.into_iter().zip(folders) {
        let level = Level::new(side);
        for (_, file, write) in FORMATS {
            fs::write(folder.join(file), write(&level))?;
        }
    }
    let [small, large] = SIDES.map(|side| format!("{side}x{side}"));
    header(&["Job", &small, &large, "Growth", "Peak memory", "Growth", "Output"]);

    for (format, file, _) in FORMATS {
        let args = |side| {
            format!("route {file} --json --from r{side}c{} --to r{side}c{side}", side - LAST_STEPS)
        };
        let check = |_, output: &[u8]| has_cost(output, "/cost", LAST_STEPS);
        measure(&format!("load {format}"), folders, STDOUT, args, check)?;
    }

    let route = |side| format!("route {PLAIN} --from r1c1 --to r{side}c{side}");
    let field = |_| format!("field {PLAIN} --from r1c1");
    let as_json = |args: String| args + " --json";
    measure(
        "route as JSON",
        folders,
        STDOUT,
        |side| as_json(route(side)),
        |side, output| has_cost(output, "/cost", 2 * (side - 1)),
    )?;
    measure(
        "field as JSON",
        folders,
        STDOUT,
        |side| as_json(field(side)),
        |side, output| has_cost(output, &format!("/cost/{0}/{0}", side - 1), 2 * (side - 1)),
    )?;
    measure("route as text", folders, STDOUT, route, |side, output| {
        holds(output, (2 * (side - 1)).to_string().as_bytes())
    })?;
    for (job, args) in [("route", &route as &dyn Fn(usize) -> String), ("field", &field)] {
        for (kind, file, mark) in PICTURES {
            let args = |side| format!("{} --out {file}", args(side));
            measure(&format!("{job} as {kind}"), folders, file, args, |_, output| {
                holds(output, mark)
            })?;
        }
    }
    Ok(())
}

/// Prints the row of one job. Both `args` and `check` are given the level's side.
fn measure(
    job: &str,
    folders: [&Path; 2],
    output: &str,
    args: impl Fn(usize) -> String,
    check: impl Fn(usize, &[u8]) -> Result<()>,
) -> Result<()> {
    let run = |index: usize, peak_bytes: &mut u64| {
        let (side, folder) = (SIDES[index], folders[index]);
        let args = args(side);
        let usage = runepath(&args.split(' ').collect::<Vec<_>>(), folder, &folder.join(STDOUT))?;
        check(side, &fs::read(folder.join(output))?).map_err(|error| error.context(args))?;
        *peak_bytes = usage.peak_bytes.max(*peak_bytes);
        Ok(usage.seconds)
    };
    let (mut small_peak, mut large_peak) = (0, 0);
    let [small, large] =
        interleave(5, [&mut || run(0, &mut small_peak), &mut || run(1, &mut large_peak)])?;
    let memory_growth = ratio(large_peak as f64 / small_peak as f64);
    let written = size(fs::metadata(folders[1].join(output))?.len());
    row(
        job,
        &[
            duration(small),
            duration(large),
            ratio(large / small),
            size(large_peak),
            memory_growth,
            written,
        ],
    );
    Ok(())
}

fn has_cost(json: &[u8], pointer: &str, cost: usize) -> Result<()> {
    let json: Value = serde_json::from_slice(json)?;
    ensure!(
        json.pointer(pointer).and_then(Value::as_f64) == Some(cost as f64),
        "{pointer} is not {cost}"
    );
    Ok(())
}

fn holds(output: &[u8], mark: &[u8]) -> Result<()> {
    ensure!(
        output.windows(mark.len()).any(|bytes| bytes == mark),
        "no {} in the output",
        mark.escape_ascii()
    );
    Ok(())
}

impl Level {
    fn new(side: usize) -> Self {
        let mut rng = fastrand::Rng::with_seed(1);
        let is_wall = |index| index % side > 0 && index / side < side - 1 && rng.u8(..4) == 0;
        Self { side, is_wall: (0..side * side).map(is_wall).collect() }
    }

    fn text(&self, wall: &str, ground: &str) -> String {
        let tiles = |row: &[bool]| {
            row.iter().map(|&is_wall| if is_wall { wall } else { ground }).collect::<String>()
        };
        self.is_wall.chunks(self.side).map(|row| tiles(row) + "\n").collect()
    }

    fn slides(&self) -> String {
        let mut grid = self.text("#", ".");
        grid.replace_range(..1, "@");
        grid.replace_range(grid.len() - 2.., "=\n");
        format!("{0} {0}\n{grid}", self.side)
    }

    /// Walls become blanks. Colours alternate by column, so that a step along a row costs 1.
    fn runes(&self) -> String {
        let ground = (0..self.is_wall.len()).filter(|&index| !self.is_wall[index]);
        let line = |index| {
            format!(
                "{} {} {}\n",
                index / self.side + 1,
                index % self.side + 1,
                index % self.side % 2
            )
        };
        format!(
            "{} {}\n{}",
            self.side,
            ground.clone().count(),
            ground.map(line).collect::<String>()
        )
    }

    fn tiled_xml(&self) -> String {
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="walls" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
<layer id="1" name="Collision" width="{side}" height="{side}"><data encoding="csv">
{tiles}
</data></layer>
</map>
"#,
            side = self.side,
            tiles = self.text("1,", "0,").trim_end_matches([',', '\n']),
        )
    }

    fn tiled_json(&self) -> String {
        let tiles: Vec<u8> = self.is_wall.iter().map(|&is_wall| is_wall.into()).collect();
        let layer = json!({"type": "tilelayer", "name": "Collision", "width": self.side, "height": self.side, "data": tiles});
        json!({
            "type": "map", "orientation": "orthogonal", "width": self.side, "height": self.side,
            "tilewidth": 16, "tileheight": 16, "layers": [layer],
            "tilesets": [{"firstgid": 1, "name": "walls", "tilecount": 1}],
        })
        .to_string()
    }
}
