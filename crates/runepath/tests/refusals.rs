//! Bad rules, tiles and queries are refused by name, and a refusal changes nothing.

use std::assert_matches;

use runepath::{
    Cell, Corners, Cost, Error, Hex, Link, LinkFault, MAX_KEYS, Map, MapBuilder, Moves, Offsets,
    Rules, Run, Side, Slope, Tile, TileFault, Turns, Wrap,
};

fn hexes(layout: Hex) -> Rules {
    Rules { moves: Moves::Hex(layout), ..Rules::default() }
}

fn leaps() -> Rules {
    Rules { moves: Moves::List(Offsets::new(&[[2, 1], [0, -1]]).unwrap()), ..Rules::default() }
}

fn build(width: u32, height: u32, rules: Rules) -> runepath::Result<Map> {
    Map::from_fn(width, height, rules, |_| Tile::GROUND)
}

#[test]
fn contradictions_name_both_keys() {
    let (hexes, eight) = (hexes(Hex::OddR), Rules { moves: Moves::Eight, ..Rules::default() });
    let (diagonal, corners, cell_size) = (Cost::Int(2), Corners::One, Some([2.0, 3.0]));
    let turns = Turns::new(&[1.into(), 2.into()]);
    for (rules, keys) in [
        (Rules { diagonal, ..hexes }, ["hex", "diagonal"]),
        (Rules { corners, ..hexes }, ["hex", "corners"]),
        (Rules { cell_size, ..hexes }, ["hex", "cell_size"]),
        (Rules { diagonal, ..leaps() }, ["moves", "diagonal"]),
        (Rules { corners, ..leaps() }, ["moves", "corners"]),
        (Rules { cell_size, ..leaps() }, ["moves", "cell_size"]),
        (Rules { facing: Some(Side::N), ..leaps() }, ["moves", "facing"]),
        (Rules { turns, ..leaps() }, ["moves", "turn"]),
        (Rules { diagonal, cell_size, ..eight }, ["cell_size", "diagonal"]),
    ] {
        let error = build(6, 6, rules).unwrap_err();
        let Error::BadRules(fault) = &error else { panic!("{error:?}") };
        let named = [Some(fault.rules().0.key()), fault.rules().1.map(|rule| rule.key())];
        for key in keys {
            assert!(
                named.contains(&Some(key)) && error.to_string().contains(key),
                "{key}: {error}"
            );
        }
    }
}

#[test]
fn a_rule_with_an_impossible_value_is_named() {
    let plain = Rules::default();
    for (rules, key) in [
        (Rules { turns: Turns::new(&[Cost::ZERO; 3]), ..plain }, "turn"),
        (Rules { turns: Turns::new(&[Cost::ZERO; 4]), ..hexes(Hex::Axial) }, "turn"),
        (Rules { turns: Turns::new(&[Cost::ZERO, (-1).into()]), ..plain }, "turn"),
        (Rules { facing: Some(Side::NE), ..plain }, "facing"),
        (Rules { facing: Some(Side::N), ..hexes(Hex::OddR) }, "facing"),
        (Rules { cell_size: Some([0.0, 1.0]), ..plain }, "cell_size"),
        (Rules { cell_size: Some([1.0, f64::NAN]), ..plain }, "cell_size"),
        (Rules { run: Run { min: 3, max: Some(2) }, ..plain }, "run"),
        (Rules { run: Run { min: 1, max: Some(0) }, ..plain }, "run"),
        (Rules { slope: Slope { up: (-1).into(), ..plain.slope }, ..plain }, "slope"),
        (Rules { slope: Slope { max_down: f64::NAN, ..plain.slope }, ..plain }, "slope"),
    ] {
        let error = build(6, 6, rules).unwrap_err();
        assert!(error.to_string().contains(key), "{key}: {error}");
    }
}

#[test]
fn a_wrap_must_be_long_enough_and_keep_hexes_in_step() {
    for (rules, wrap, refused, accepted) in [
        (Rules::default(), Wrap::X, (2, 9), (3, 1)),
        (Rules::default(), Wrap::Both, (3, 2), (3, 3)),
        (leaps(), Wrap::X, (4, 9), (5, 1)),
        (leaps(), Wrap::Y, (9, 2), (1, 3)),
        (hexes(Hex::OddR), Wrap::Both, (4, 5), (5, 4)),
        (hexes(Hex::EvenQ), Wrap::Both, (5, 4), (4, 5)),
        (hexes(Hex::Axial), Wrap::Both, (2, 3), (3, 3)),
    ] {
        let build = |(width, height)| build(width, height, Rules { wrap, ..rules });
        let error = build(refused).unwrap_err();
        assert!(
            matches!(error, Error::BadRules(_)) && error.to_string().contains("wrap"),
            "{error}"
        );
        build(accepted).unwrap();
    }
}

#[test]
fn a_side_must_be_one_that_the_moves_have() {
    let eight = Rules { moves: Moves::Eight, ..Rules::default() };
    for (rules, side, fault) in [
        (eight, Side::NE, TileFault::NoSuchSide(Side::NE)),
        (hexes(Hex::OddR), Side::N, TileFault::NoSuchSide(Side::N)),
        (hexes(Hex::OddQ), Side::E, TileFault::NoSuchSide(Side::E)),
        (leaps(), Side::N, TileFault::SidesWithMoveList),
    ] {
        let (cell, tile) = (Cell::new(1, 2), Tile::GROUND.with_no_entry(side));
        let built = Map::from_fn(3, 3, rules, |at| if at == cell { tile } else { Tile::GROUND });
        assert_eq!(built.err(), Some(Error::BadTile { cell, fault }));
        let edited = build(3, 3, rules).unwrap().set_tile(cell, tile);
        assert_eq!(edited, Err(Error::BadTile { cell, fault }));
    }
}

/// A builder of three cells that names one of each thing, and a tile with each.
fn furnished() -> (MapBuilder, [Tile; 4]) {
    let mut builder = MapBuilder::new(3, 1).unwrap();
    let (color, key) = (builder.color("red").unwrap(), builder.key("red").unwrap());
    let (ground, network) = (Tile::GROUND, builder.network("a").unwrap());
    let tiles = [
        ground.with_color(color),
        ground.with_portal(network, 1),
        ground.with_key(key),
        ground.with_door(key),
    ];
    (builder, tiles)
}

#[test]
fn names_belong_to_their_map_and_its_copies() {
    let ((mut builder, own), (_, foreign)) = (furnished(), furnished());
    let (own_color, foreign_color) = (own[0].color.unwrap(), foreign[0].color.unwrap());
    assert_matches!(builder.change(own_color, foreign_color, 1), Err(Error::Unnamed(_)));
    assert_matches!(builder.set_color((0, 0), foreign_color), Err(Error::Unnamed(_)));
    for tile in foreign {
        assert_matches!(builder.set((0, 0), tile), Err(Error::Unnamed(_)), "{tile:?}");
    }
    let mut copy = builder.build().unwrap().try_clone().unwrap();
    for (own, foreign) in own.into_iter().zip(foreign) {
        assert_matches!(copy.set_tile((0, 0), foreign), Err(Error::Unnamed(_)), "{foreign:?}");
        copy.set_tile((0, 0), own).unwrap();
    }
}

#[test]
fn a_refused_tile_changes_nothing() {
    let ((mut builder, [colored, portal, key, door]), (_, foreign)) = (furnished(), furnished());
    let kept = Tile { color: colored.color, ..Tile::GROUND.with_cost(4).with_height(1.0) };
    builder.set((1, 0), kept).unwrap();
    // Each has something good, which must not be written before the bad is seen.
    let good = Tile { key: key.key, ..portal.with_cost(0.5).with_ice().with_fence(Side::E) };
    let blank = Tile::BLANK.with_cost(0.5).with_height(7.0);
    let bad_tiles = [
        good.with_cost(-1),
        good.with_height(f64::NAN),
        good.with_portal(portal.portal.unwrap().network, f64::INFINITY),
        Tile { door: door.door, ..good },
        Tile { color: foreign[0].color, ..good },
        Tile { portal: foreign[1].portal, ..good },
        Tile { key: foreign[2].key, ..good },
        Tile { color: colored.color, ..blank },
        Tile { portal: portal.portal, ..blank },
        Tile { key: key.key, ..blank },
        Tile { door: door.door, ..blank },
        blank.with_ice(),
    ];
    for tile in bad_tiles {
        assert!(builder.set((1, 0), tile).is_err(), "{tile:?}");
    }
    let mut map = builder.build().unwrap();
    let field = map.field_from((0, 0)).unwrap();
    for tile in bad_tiles {
        assert!(map.set_tile((1, 0), tile).is_err(), "{tile:?}");
    }
    assert_eq!(map.tile((1, 0)), Some(kept));
    assert!(map.is_whole() && !map.has_ice() && !map.has_closed_sides());
    assert_eq!(field.route(&map, (2, 0)).unwrap().unwrap().cost, 5);
}

#[test]
fn a_door_is_never_the_end_of_a_link() {
    let (mut builder, [.., door]) = furnished();
    builder.set((2, 0), door).unwrap().link(Link::new((0, 0), (1, 0)));
    let mut map = builder.build().unwrap();
    let fault = |outcome| match outcome {
        Err(Error::BadLink { fault, .. }) => Some(fault),
        _ => None,
    };
    assert_eq!(
        fault(map.add_link(Link::new((0, 0), (2, 0)))),
        Some(LinkFault::Door(Cell::new(2, 0)))
    );
    assert_eq!(fault(map.set_tile((1, 0), door)), Some(LinkFault::Door(Cell::new(1, 0))));
}

#[test]
fn a_map_names_only_so_many_keys() {
    let mut builder = MapBuilder::new(1, 1).unwrap();
    (0..MAX_KEYS).for_each(|name| _ = builder.key(&name.to_string()).unwrap());
    assert_eq!(builder.key("one more"), Err(Error::TooManyKeys));
    assert_eq!(builder.key("0").map(|key| key.index()), Ok(0));
}

#[test]
fn a_bad_option_is_reported_when_the_query_runs() {
    let map = build(3, 3, Rules::default()).unwrap();
    let query = || map.query().from((0, 0)).to((2, 2));
    for outside in
        [query().avoid([(3, 0)]), query().stop_at([(-1, 0)]), query().no_end([(0, 1_i64 << 32)])]
    {
        assert_matches!(outside.route(), Err(Error::Outside { .. }));
    }
    for bad in [-1.0, f64::NAN] {
        let layer = [0.0, 0.0, 0.0, 0.0, bad, 0.0, 0.0, 0.0, 0.0];
        let costly = [
            query().extra([((1, 1), bad)]),
            query().extra_layer(&layer),
            query().from_at((1, 1), bad),
        ];
        for query in costly {
            assert_matches!(query.cost(), Err(Error::BadCost { .. }));
        }
        assert_matches!(map.inflated(bad), Err(Error::BadCost { .. }));
    }
    assert_matches!(query().extra_layer(&[1; 8]).cost(), Err(Error::WrongSize { .. }));
    assert!(query().facing(Side::NE).cost().unwrap_err().to_string().contains("facing"));
    assert_matches!(query().to_at((1, 1), 2).route(), Err(Error::BadQuery(_)));
}
