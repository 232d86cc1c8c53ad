//! What is refused, and that a refusal changes nothing.

use std::assert_matches;

use runepath::{Bridge, Cost, Error, Kernel, Link, LinkFault, Map, MapBuilder, Rules, Tile};

#[test]
fn totals_are_exact_up_to_the_largest_integer_and_then_an_error() {
    for costs in [[1, i64::MAX - 1, 1, 1], [1, i64::MAX / 2, i64::MAX / 2 + 1, i64::MAX]] {
        let map = Map::from_costs(4, 1, &costs).unwrap();
        for kernel in [Kernel::Cells, Kernel::States, Kernel::Reference] {
            let query = map.query().from((0, 0)).kernel(kernel);
            assert_eq!(query.clone().to((2, 0)).cost(), Ok(Some(Cost::Int(i64::MAX))));
            assert_eq!(query.clone().to((3, 0)).route(), Err(Error::Overflow));
            assert_eq!(query.field().unwrap_err(), Error::Overflow);
            assert_eq!(query.budget(i64::MAX).field().unwrap().iter().count(), 3);
        }
    }
}

#[test]
fn uniform_and_float_totals_overflow_cleanly_too() {
    for step in [Cost::Int(i64::MAX / 3), Cost::Float(f64::MAX / 3.5)] {
        let mut builder = MapBuilder::new(9, 9).unwrap();
        builder.floats(matches!(step, Cost::Float(_))).rules_mut().step = step;
        let map = builder.build().unwrap();
        assert!(map.route((0, 0), (2, 1)).unwrap().is_some());
        assert_eq!(map.cost((0, 0), (2, 2)), Err(Error::Overflow));
        assert_eq!(map.field_from((0, 0)).unwrap_err(), Error::Overflow);
    }
}

#[test]
fn sizes_past_the_limit_are_refused() {
    assert_matches!(MapBuilder::new(1 << 14, (1 << 14) + 1), Err(Error::TooManyCells { .. }));
    assert_matches!(MapBuilder::new(u32::MAX, u32::MAX), Err(Error::TooManyCells { .. }));
    assert_matches!(MapBuilder::new(0, 5), Err(Error::EmptyMap));
}

#[test]
fn only_the_states_that_a_query_touches_count() {
    for limit in [50_000, u32::MAX] {
        let bridge = Some(Bridge { span: Some(limit), charges: Some(limit), ..Bridge::default() });
        let tile = |cell: runepath::Cell| if cell.x == 0 { Tile::GROUND } else { Tile::BLANK };
        let map = Map::from_fn(300, 300, Rules { bridge, ..Rules::default() }, tile).unwrap();
        assert_eq!(map.cost((0, 0), (299, 299)), Ok(Some(598.into())));
    }
}

#[test]
fn links_are_added_all_or_not_at_all() {
    let mut map = Map::from_costs(5, 1, &[1; 5]).unwrap();
    let kept = Link::new((0, 0), (4, 0)).with_cost(3);
    map.add_link(kept).unwrap();
    let field = map.field_from((0, 0)).unwrap();

    let refused = map.add_links(&[kept.with_cost(0.5).two_way(), Link::new((1, 0), (1, 0))]);
    assert_matches!(refused, Err(Error::BadLink { fault: LinkFault::ToItself, .. }));
    assert_eq!(map.links().collect::<Vec<_>>(), [kept]);
    assert_matches!(map.cost((4, 0), (0, 0)), Ok(Some(Cost::Int(4))));
    assert_eq!(field.route(&map, (4, 0)).unwrap().unwrap().cost, 3);

    map.set_cost((1, 0), 2).unwrap();
    assert_eq!(field.route(&map, (4, 0)), Err(Error::StaleField));
}

/// There are 2^16 sets of keys, which a search of each would take minutes over.
#[test]
fn a_field_with_the_most_keys_gives_each_door_the_way_by_its_key() {
    let mut builder = MapBuilder::new(64, 64).unwrap();
    let places = |nth: u32| [(4 * nth + 1, 40), (62 - 4 * nth, 7)];
    for nth in 0..16 {
        let ([lying, locked], key) = (places(nth), builder.key(&nth.to_string()).unwrap());
        builder.set(lying, Tile::GROUND.with_key(key)).unwrap();
        builder.set(locked, Tile::GROUND.with_door(key)).unwrap();
    }
    let field = builder.build().unwrap().field_from((0, 40)).unwrap();
    for [(key_x, _), door @ (door_x, _)] in (0..16).map(places) {
        assert_eq!(field.get(door), Some((key_x + key_x.abs_diff(door_x) + 33).into()));
    }
    assert_eq!(field.get((63, 63)), Some((63 + 23).into()));
}
