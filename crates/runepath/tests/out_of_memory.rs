//! Running out of memory is an error, never an abort, and harms no later query.
//!
//! Each job runs again and again under an allocator that refuses one large request: the
//! first, then the second, and so on. The jobs are big enough that whatever grows with the map,
//! the route or the list of queries is large.

use std::alloc::{GlobalAlloc, Layout, System};
use std::fmt::Debug;
use std::process::Command;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

use runepath::{
    Bridge, Cell, Cost, Error, Hex, Kernel, Link, Map, MapBuilder, Mask, Moves, Result, Route,
    Rules, Run, Side, Tile,
};

const LARGE: usize = 16 << 10;
/// A mask of this many cells squared is large.
const SIDE: u32 = 370;
const CELLS: usize = (SIDE * SIDE) as usize;
const CORNER: Cell = Cell::new(SIDE - 2, SIDE - 2);

/// How many large requests are granted before the one that is refused.
static GRANTS: AtomicIsize = AtomicIsize::new(isize::MAX);

struct Capped;

// SAFETY: the system's allocator does all the work, and any request may fail.
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() >= LARGE && GRANTS.fetch_sub(1, Relaxed) == 0 {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller's promise is passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise is passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Capped = Capped;

/// Runs the calling test in a process of its own, since the cap holds for all threads and an abort
/// would end them all.
fn alone(test: impl FnOnce()) {
    const ALONE: &str = "RUNEPATH_TEST_ALONE";
    if std::env::var_os(ALONE).is_some() {
        return test();
    }
    let name = std::thread::current().name().unwrap().to_owned();
    let mut command = Command::new(std::env::current_exe().unwrap());
    let output = command.args([&name, "--exact", "--nocapture"]).env(ALONE, "1").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Runs `job` under each cap, on something fresh from `make`. After a refusal, the same job on the
/// same thing must succeed. `outline` is what must be the same about all its results.
fn under_every_cap<S, T, O: PartialEq + Debug>(
    name: &str,
    make: impl Fn() -> S,
    job: impl Fn(&mut S) -> Result<T>,
    outline: impl Fn(&S, T) -> O,
) {
    eprintln!("{name}");
    let mut outlines = Vec::new();
    for grants in std::iter::successors(Some(0), |grants| Some(grants + 1 + grants / 24)) {
        let mut subject = make();
        runepath::release_spare_memory();
        GRANTS.store(grants, Relaxed);
        let outcome = job(&mut subject);
        let was_refused = GRANTS.swap(isize::MAX, Relaxed) < 0;
        let result = match outcome {
            Err(Error::OutOfMemory { .. }) if was_refused => job(&mut subject),
            outcome => outcome,
        };
        outlines.push(outline(&subject, result.unwrap()));
        assert_eq!(outlines[0], outlines[outlines.len() - 1], "{name} with {grants} grants");
        if !was_refused {
            return;
        }
    }
}

fn query_under_every_cap<T: PartialEq + Debug>(
    name: &str,
    map: &Map,
    job: impl Fn(&Map) -> Result<T>,
) {
    under_every_cap(name, || map.try_clone().unwrap(), |map| job(map), |_, answer| answer);
}

fn cells() -> impl Iterator<Item = Cell> + Clone {
    (0..SIDE * SIDE).map(|index| Cell::new(index % SIDE, index / SIDE))
}

/// One corridor that winds through the top rows, so that routes are long and searches are not.
fn winding(rules: Rules, tile_at: impl Fn(Cell) -> Tile) -> Map {
    let is_open = |Cell { x, y }| match y % 2 {
        _ if y > 40 => x == CORNER.x,
        0 => true,
        _ => x == if y % 4 == 1 { SIDE - 1 } else { 0 },
    };
    Map::from_fn(SIDE, SIDE, rules, |cell| if is_open(cell) { tile_at(cell) } else { Tile::WALL })
        .unwrap()
}

/// The corridor in stripes of two colours, with a key at its start if there are keys to collect.
fn furnished(rules: Rules) -> Map {
    let (corridor, mut builder) = (winding(rules, plain), MapBuilder::new(SIDE, SIDE).unwrap());
    let colors = ["red", "blue"].map(|name| builder.color(name).unwrap());
    let key = builder.key("red").ok().filter(|_| rules.collect);
    let tile_at = |cell: Cell| Tile {
        color: Some(colors[cell.x as usize % 2]),
        key: key.filter(|_| cell == Cell::new(9, 0)),
        door: key.filter(|_| cell == Cell::new(9, 2)),
        ..corridor.tile(cell).unwrap()
    };
    builder.rules(rules).fill(tile_at).unwrap();
    builder.build().unwrap()
}

fn plain(_: Cell) -> Tile {
    Tile::GROUND
}

fn weighted(cell: Cell) -> Tile {
    Tile::GROUND.with_cost(1 + (cell.x * 7 + cell.y * 13) % 9)
}

fn outline(route: Option<Route>) -> Option<(Cost, usize)> {
    route.map(|route| (route.cost, route.moves.len()))
}

/// Routes and fields on every kernel that takes the map, and all that is read off a field.
fn search_under_every_cap(name: &str, map: &Map) {
    // The reference search tries every pair of portals.
    let is_quick =
        |&&kernel: &&Kernel| kernel != Kernel::Reference || map.network_names().is_empty();
    for &kernel in Kernel::ALL.iter().filter(is_quick) {
        let is_fit = |query: runepath::Query| query.kernel(kernel).plan().is_ok();
        if is_fit(map.query().from((0, 0)).to(CORNER)) {
            query_under_every_cap(&format!("{name}: a route by {kernel:?}"), map, |map| {
                let query = map.query().from((0, 0)).to(CORNER).kernel(kernel);
                Ok((query.cost()?, outline(query.route()?)))
            });
        }
    }
    query_under_every_cap(&format!("{name}: a field from"), map, |map| {
        let field = map.field_from((0, 0))?;
        Ok((field.nearest(map)?[CELLS / 2], outline(field.route(map, CORNER)?)))
    });
    query_under_every_cap(&format!("{name}: a field to"), map, |map| {
        let field = map.field_to(CORNER)?;
        let next = match field.flow(map) {
            Err(Error::BadQuery(_)) => None,
            flow => flow?.next((0, 0)),
        };
        Ok((next, field.nearest(map)?[0], outline(field.route(map, (0, 0))?)))
    });
}

#[test]
fn searches_over_cells() {
    alone(|| {
        let moving = |moves| Rules { moves, ..Rules::default() };
        search_under_every_cap("4 moves", &winding(Rules::default(), plain));
        search_under_every_cap("8 moves", &winding(moving(Moves::Eight), plain));
        search_under_every_cap("hexes", &winding(moving(Moves::Hex(Hex::OddR)), weighted));
        search_under_every_cap(
            "free",
            &winding(Rules { step: 0.into(), ..Rules::default() }, plain),
        );
    });
}

#[test]
fn searches_over_states() {
    alone(|| {
        let run = Run { min: 1, max: Some(SIDE) };
        let bridge = Some(Bridge { charges: Some(30), ..Bridge::default() });
        let moat = |cell: Cell| if cell.x == 9 { Tile::BLANK } else { Tile::GROUND };
        search_under_every_cap(
            "turns",
            &winding(Rules { turn: 1.into(), ..Rules::default() }, plain),
        );
        search_under_every_cap(
            "runs",
            &winding(Rules { run, ..Rules::default() }, |cell| plain(cell).with_ice()),
        );
        search_under_every_cap("keys", &furnished(Rules { collect: true, ..Rules::default() }));
        search_under_every_cap(
            "colours",
            &furnished(Rules { step: 0.into(), change: 1.into(), ..Rules::default() }),
        );
        search_under_every_cap("bridges", &winding(Rules { bridge, ..Rules::default() }, moat));
    });
}

/// The builder of a map that is walls but for its top rows, whose every cell has a portal.
fn with_portals() -> Result<MapBuilder> {
    let mut builder = MapBuilder::new(SIDE, SIDE)?;
    let networks = [builder.network("a")?, builder.network("b")?];
    builder.fill(|cell| match cell.y < 20 || cell == CORNER {
        true => Tile::GROUND.with_portal(networks[cell.x as usize % 2], 5 + cell.x * cell.y),
        false => Tile::WALL,
    })?;
    Ok(builder)
}

fn many_links() -> Vec<Link> {
    let hub =
        |cell: Cell| if cell.x.is_multiple_of(2) { CORNER } else { Cell::new(cell.x, cell.y + 1) };
    cells().take(5000).map(|cell| Link::new(cell, hub(cell)).with_cost(3).two_way()).collect()
}

#[test]
fn portals_and_links() {
    alone(|| {
        let cost = |map: &Map| map.cost((0, 0), CORNER).unwrap();
        under_every_cap(
            "building portals",
            || (),
            |()| with_portals()?.build(),
            |(), map| cost(&map),
        );
        let (map, links) = (with_portals().unwrap().build().unwrap(), many_links());
        search_under_every_cap("portals", &map);

        let edited = |map: &Map, ()| (map.links().len(), cost(map));
        let copy = || map.try_clone().unwrap();
        under_every_cap("adding links", copy, |map| map.add_links(&links), edited);
        let build = |(): &mut ()| {
            let mut builder = MapBuilder::new(SIDE, SIDE)?;
            links.iter().for_each(|&link| _ = builder.link(link));
            builder.build()
        };
        under_every_cap("building links", || (), build, |(), map| cost(&map));
        let mut map = copy();
        map.add_links(&links).unwrap();
        search_under_every_cap("links", &map);
        let mut slides = winding(Rules::default(), plain);
        let slide =
            |cell: Cell| Link::new((cell.x, 2 * cell.y), (cell.x + 1, 2 * cell.y + 2)).forced();
        let tops = cells().filter(|cell| cell.x < 300 && cell.y < 20);
        let jumps: Vec<Link> =
            tops.flat_map(|cell| [slide(cell), Link::new((0, 0), slide(cell).to)]).collect();
        slides.add_links(&jumps).unwrap();
        search_under_every_cap("free links", &slides);
        under_every_cap("a copy of links", || (), |()| slides.try_clone(), |(), map| cost(&map));
        under_every_cap("a copy", || (), |()| map.try_clone(), |(), map| cost(&map));
    });
}

#[test]
fn layers_and_masks() {
    alone(|| {
        let numbers: Vec<f64> = cells().map(|cell| f64::from(cell.x % 7) + 0.5).collect();
        let build = |(): &mut ()| {
            let mut builder = MapBuilder::new(SIDE, SIDE)?;
            let mask = |value| Mask::from_slice(&numbers, |&number| number == value);
            let (color, key) = (builder.color("red")?, builder.key("red")?);
            builder.costs(&numbers)?.heights(&numbers)?.walls(Mask::new(CELLS)?)?;
            builder.blanks(mask(6.5)?)?.ice(mask(1.5)?)?.paint(color, &mask(2.5)?)?;
            builder.keys(key, &mask(3.5)?)?.doors(key, &mask(4.5)?)?;
            builder.no_exit(Side::N, &mask(5.5)?)?.no_entry(Side::S, &mask(5.5)?)?;
            builder.build()?.try_clone()
        };
        under_every_cap("layers", || (), build, |(), map| map.cost((0, 0), (5, 5)));

        let map = winding(Rules::default(), weighted);
        query_under_every_cap("for_size", &map, |map| Ok(map.for_size(2)?.walls().count()));
        query_under_every_cap("inflated", &map, |map| Ok(map.inflated(1.5)?.walls().count()));
        query_under_every_cap("around", &map, |map| Ok(map.around((100, 100), 90)?.len()));
    });
}

#[test]
fn edits() {
    alone(|| {
        let mut builder = MapBuilder::new(SIDE, SIDE).unwrap();
        let (color, key) = (builder.color("red").unwrap(), builder.key("red").unwrap());
        let network = builder.network("a").unwrap();
        let map = builder.build().unwrap();
        let tile = Tile::GROUND.with_cost(0.5).with_color(color).with_portal(network, 300);
        let tile = tile.with_height(2.5).with_ice().with_key(key).with_fence(Side::N);
        let set_tile = |map: &mut Map| {
            let before = map.tile((1, 0));
            map.set_tile((1, 0), tile).inspect_err(|_| assert_eq!(map.tile((1, 0)), before))
        };
        let outline = |map: &Map, ()| (map.tile((1, 0)), map.cost((0, 0), (3, 0)));
        let copy = || map.try_clone().unwrap();
        under_every_cap("set_tile", copy, set_tile, outline);
        under_every_cap("set_cost", copy, |map| map.set_cost((1, 0), 1e12), outline);
        under_every_cap("a blank", copy, |map| map.set_tile((1, 0), Tile::BLANK), outline);
    });
}

#[test]
fn long_lists_in_a_query() {
    alone(|| {
        let map = winding(Rules::default(), weighted);
        let open: Vec<Cell> =
            cells().filter(|&cell| !map.walls().get((cell.y * SIDE + cell.x) as usize)).collect();
        let (most, layer) = (&open[..open.len() - 9], vec![2_u8; CELLS]);
        query_under_every_cap("starts", &map, |map| {
            map.query().from_any(most).to(CORNER).route().map(outline)
        });
        query_under_every_cap("goals", &map, |map| {
            map.query().from(CORNER).to_any(most).route().map(outline)
        });
        query_under_every_cap("sources", &map, |map| {
            let field =
                most.iter().fold(map.query(), |query, cell| query.from_at(cell, cell.x)).field()?;
            Ok(field.nearest(map)?[0])
        });
        query_under_every_cap("closest", &map, |map| {
            let walls = cells().filter(|cell| cell.y > 300 && cell.x < 99);
            map.query().from((0, 0)).to_any(walls).closest(true).route().map(outline)
        });
        query_under_every_cap("options", &map, |map| {
            let query = map.query().avoid(most).stop_at(most).no_end(most);
            let _sharer = query.clone();
            Ok(query.extra(most.iter().map(|cell| (cell, 2))).from(CORNER).field()?.iter().count())
        });
        query_under_every_cap("a layer of extras", &map, |map| {
            map.query().extra_layer(&layer).from((0, 0)).to(CORNER).route().map(outline)
        });

        let route = map.route((0, 0), CORNER).unwrap().unwrap();
        query_under_every_cap("replay", &map, |map| {
            Ok(map.replay(route.start, &route.moves)?.total)
        });
        query_under_every_cap("within", &map, |_| Ok(route.within(20_000)?.cost));
    });
}

#[test]
fn batches() {
    alone(|| {
        let near = |cell: Cell| (Cell::new(cell.x, cell.y * 2), Cell::new(cell.x / 2, cell.y * 2));
        let mut pairs: Vec<_> = cells().take(3000).map(near).collect();
        pairs.extend(cells().take(2500).map(|goal| (CORNER, Cell::new(goal.x, goal.y + 300))));
        pairs.push((Cell::new(0, 0), CORNER));
        let map = winding(Rules::default(), plain);
        query_under_every_cap("costs", &map, |map| Ok(map.batch(&pairs).run()?.pop()));
        query_under_every_cap("routes", &map, |map| {
            Ok(map.batch(&pairs).routes()?.pop().map(outline))
        });
    });
}
