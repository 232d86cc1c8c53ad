//! The sizes of random worlds, and the patterns of their walls.

use fastrand::Rng;
use runepath::{Cell, Hex, Moves, Rules, Wrap};

use super::mix::{Size, pick};

/// A width and a height that the rules allow. Large ones lie about the edges of words and patches.
pub fn dimensions(rng: &mut Rng, size: Size, rules: &Rules) -> [u32; 2] {
    let mut sides = match size {
        Size::Tiny => {
            let short = pick(rng, &[1, 2, 2, 3, 3, 3, 4, 4, 5, 6]);
            [short, rng.u32(short..=(50 / short).min(10))]
        }
        Size::Large => {
            let long = pick(rng, &[15, 16, 17, 24, 31, 32, 33, 47, 50, 63, 64, 65, 70, 128, 131]);
            [long, pick(rng, &[2, 7, 8, 9, 15, 16, 17, 20, 33, 49]).min(3000 / long)]
        }
    };
    rng.shuffle(&mut sides);
    for (axis, wrap) in [Wrap::X, Wrap::Y].into_iter().enumerate() {
        if rules.wrap != wrap && rules.wrap != Wrap::Both {
            continue;
        }
        let (longest, period) = match (&rules.moves, wrap) {
            (Moves::List(offsets), _) => {
                (offsets.iter().map(|offset| offset[axis].unsigned_abs()).max().unwrap(), 1)
            }
            (Moves::Hex(Hex::OddQ | Hex::EvenQ), Wrap::X) => (1, 2),
            (Moves::Hex(Hex::OddR | Hex::EvenR), Wrap::Y) => (1, 2),
            _ => (1, 1),
        };
        sides[axis] = sides[axis].max(2 * longest + 1).next_multiple_of(period);
    }
    sides
}

/// Says where the walls are.
pub fn wall_pattern(
    rng: &mut Rng,
    size: Size,
    [width, height]: [u32; 2],
) -> Box<dyn Fn(Cell) -> bool> {
    let seed = rng.u64(..);
    let noise = move |x: u32, y: u32| Rng::with_seed(seed ^ u64::from(y << 16 | x)).fork().f64();
    let (share, pitch) = (pick(rng, &[0.0, 0.05, 0.1, 0.2, 0.3]), rng.u32(3..12));
    match if size == Size::Tiny { 0 } else { rng.u8(..6) } {
        0 | 1 => Box::new(move |Cell { x, y }| noise(x, y) < share),
        // Blocks.
        2 => Box::new(move |Cell { x, y }| noise(x / pitch, y / pitch) < 0.25),
        // Rooms with gaps in their walls.
        3 => {
            Box::new(move |Cell { x, y }| (x % pitch == 1 || y % pitch == 1) && noise(x, y) > 0.25)
        }
        // One corridor that winds to and fro.
        4 => Box::new(move |Cell { x, y }| {
            x % pitch == pitch - 1 && y != (x / pitch % 2) * (height - 1) && x + 1 < width
        }),
        // A maze, in which each room opens to the north or to the west.
        _ => Box::new(move |Cell { x, y }| match (x % 2, y % 2) {
            (0, 0) => false,
            (1, 0) => y > 0 && noise(x + 1, y) < 0.45,
            (0, 1) => x > 0 && noise(x, y + 1) > 0.55,
            _ => true,
        }),
    }
}
