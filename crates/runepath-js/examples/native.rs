//! The native side of `bench/run javascript`: times the routes that `js/bench/routes.ts` sends.
//!
//! Standard input has whole numbers: 1 to prepare or 0, the width, the height, a 1 for each wall and
//! a 0 for each other cell, and then `x1 y1 x2 y2` for each route. It prints the microseconds for a
//! route, and the moves of all of them.

use std::error::Error;
use std::time::Instant;

use runepath::{MapBuilder, Mask};

/// As in `routes.ts`.
const ROUNDS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let numbers = text.split_whitespace().map(str::parse).collect::<Result<Vec<u32>, _>>()?;
    let [prepare, width, height, ref rest @ ..] = numbers[..] else {
        return Err("no header".into());
    };
    let (walls, queries) = rest.split_at((width * height) as usize);
    let (queries, mut least, mut moves) = (queries.as_chunks().0, f64::INFINITY, 0);
    for _ in 0..ROUNDS {
        let mut builder = MapBuilder::new(width, height)?;
        builder.walls(Mask::from_slice(walls, |&wall| wall == 1)?)?;
        let mut map = builder.build()?;
        if prepare == 1 {
            map.prepare()?;
        }
        let began = Instant::now();
        moves = 0;
        for &[x1, y1, x2, y2] in queries {
            let route = map.route((x1, y1), (x2, y2))?;
            moves += route.map_or(0, |route| route.cells().collect::<Vec<_>>().len() - 1);
        }
        least = least.min(began.elapsed().as_secs_f64());
    }
    println!("{} {moves}", least * 1e6 / queries.len() as f64);
    Ok(())
}
