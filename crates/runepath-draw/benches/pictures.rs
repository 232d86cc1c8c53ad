//! The time and size of every picture of a 2000 by 2000 board: `cargo bench -p runepath-draw`.

use std::time::Instant;

use fastrand::Rng;
use runepath::{Cell, Map, MapBuilder, Network, Tile};
use runepath_draw::{Error, Scene, Screen};

const SIDE: u32 = 2000;

type Shape = fn(Cell, Network, &mut Rng) -> Tile;

/// Each is the worst of its kind: noise does not compress, and the snake has two million moves.
const SHAPES: [(&str, Shape); 4] = [
    ("walls", |_, _, random| if random.u8(..4) == 0 { Tile::WALL } else { Tile::GROUND }),
    ("costs", |_, _, random| Tile::GROUND.with_cost(random.u8(1..10))),
    ("tolls", |_, network, random| Tile::GROUND.with_portal(network, random.u32(1..1_000_000_000))),
    ("snake", |Cell { x, y }, _, random| {
        let gap = if y % 4 == 1 { SIDE - 1 } else { 0 };
        if y % 2 == 1 && x != gap { Tile::WALL } else { Tile::GROUND.with_cost(random.u8(1..10)) }
    }),
];

fn board(shape: Shape) -> Result<Map, runepath::Error> {
    let (mut builder, mut random) = (MapBuilder::new(SIDE, SIDE)?, Rng::with_seed(1));
    let network = builder.network("main")?;
    for cell in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| Cell { x, y })) {
        let is_near_an_end = !(8..2 * SIDE - 8).contains(&(cell.x + cell.y));
        let tile = if is_near_an_end { Tile::GROUND } else { shape(cell, network, &mut random) };
        builder.set(cell, tile)?;
    }
    builder.build()
}

fn main() -> Result<(), Error> {
    type Draw = fn(&Scene) -> Result<usize, Error>;
    let formats: [(&str, Draw); 4] = [
        ("text", |scene| Ok(scene.text(&Screen::PLAIN).len())),
        ("svg", |scene| Ok(scene.svg().len())),
        ("png", |scene| Ok(scene.png().len())),
        ("html", |scene| Ok(scene.html()?.len())),
    ];
    println!("board  shows  format  seconds    MB");
    for (name, shape) in SHAPES {
        let map = board(shape)?;
        let route = map.route((0, 0), (SIDE - 1, SIDE - 1))?.expect("every shape has a route");
        let field = map.field_from((0, 0))?;
        for shows in ["route", "field"] {
            for (format, draw) in formats {
                let began = Instant::now();
                let bare = Scene::new(&map);
                let scene = if shows == "route" { bare.route(&route)? } else { bare.field(&field) };
                let megabytes = draw(&scene)? as f64 / 1e6;
                let seconds = began.elapsed().as_secs_f64();
                println!("{name}  {shows}  {format:6}  {seconds:7.2}  {megabytes:4.2}");
            }
        }
    }
    Ok(())
}
