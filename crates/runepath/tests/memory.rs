//! What searches ask of the allocator, which counts their work without a clock.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use runepath::{Map, MapBuilder, Rules, Tile};

thread_local! {
    /// How many allocations this thread has made, and the bytes that it holds.
    static USE: Cell<(usize, isize)> = const { Cell::new((0, 0)) };
}

struct Counting;

// SAFETY: the system's allocator does all the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        USE.set((USE.get().0 + 1, USE.get().1 + layout.size() as isize));
        // SAFETY: the caller's promise is passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        USE.set((USE.get().0, USE.get().1 - layout.size() as isize));
        // SAFETY: the caller's promise is passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// One test, since maps hand their memory on across threads.
#[test]
fn searches_take_and_keep_no_more_than_they_need() {
    a_network_is_let_out_once();
    dropped_maps_leave_little_behind();
}

/// Each portal along the row is a better way in than the last. A hub makes a list for every few
/// exits that it lets out.
fn a_network_is_let_out_once() {
    let portals = 4000;
    let mut builder = MapBuilder::new(8 * portals, 1).unwrap();
    let network = builder.network("main").unwrap();
    builder.rules_mut().turn = 1.into();
    let tile_at = |cell: runepath::Cell| match portals.checked_sub(cell.x) {
        Some(left @ 1..) => Tile::GROUND.with_portal(network, 2 * left),
        _ => Tile::GROUND,
    };
    builder.fill(tile_at).unwrap();
    let (map, before) = (builder.build().unwrap(), USE.get().0);
    assert_eq!(map.cost((0, 0), (8 * portals - 1, 0)), Ok(Some((8 * portals - 1).into())));
    let allocations = USE.get().0 - before;
    assert!(allocations < portals as usize, "{allocations} allocations");
}

/// With a start on every cell, the queue outgrows the labels.
fn dropped_maps_leave_little_behind() {
    let (side, before) = (1300, USE.get().1);
    let rules = Rules { turn: 1.into(), ..Rules::default() };
    let map = Map::from_fn(side, side, rules, |_| Tile::GROUND).unwrap();
    let cells = (0..side * side).map(|cell| (cell % side, cell / side));
    assert_eq!(map.query().from_any(cells).field().unwrap().get((5, 5)), Some(0.into()));
    drop(map);
    let kept = USE.get().1 - before;
    assert!(kept <= 64 << 20, "{kept} bytes");
}
