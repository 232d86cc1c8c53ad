//! An edited map is the map that would have been built afresh.

use runepath::{Cost, Map, Moves, Pricing, Query, Route};

use crate::cases::{Size, Trial, build, for_cases, tile};
use crate::oracle::{Spot, World};

/// A route with its colours as numbers, since those of two maps are never equal.
fn outline(route: Option<Route>) -> String {
    let outline = |route: Route| {
        let moves = route.moves.iter();
        let moves = moves.map(|it| (it.kind, it.to, it.cost, it.color.map(|color| color.index())));
        (route.start, route.cost, moves.collect::<Vec<_>>())
    };
    format!("{:?}", route.map(outline))
}

fn is_as_built_afresh(trial: &Trial) -> bool {
    let (edited, fresh) = (&trial.map, build(&trial.world, trial.case.by_layers).unwrap());
    let answers = |map: &Map| {
        let route = trial.with_starts(trial.query_on(map)).to_any(trial.goals());
        let fields =
            [trial.with_starts(trial.query_on(map)), trial.with_targets(trial.query_on(map))];
        let costs = |query: &Query| (query.plan().unwrap(), query.field().unwrap().to_vec());
        (
            (map.is_whole(), map.has_heights(), map.has_ice(), map.has_closed_sides()),
            (route.plan().unwrap(), route.cost().unwrap(), outline(route.route().unwrap())),
            fields.each_ref().map(costs),
        )
    };
    let (edited, fresh) = (answers(edited), answers(&fresh));
    assert_eq!(edited.0, fresh.0);
    assert_eq!(edited.1, fresh.1);
    assert_eq!(edited.2, fresh.2);
    !trial.case.edits.is_empty()
}

#[test]
fn leave_the_costs_routes_and_kernels_of_a_fresh_map() {
    for_cases(5000, Size::Tiny, is_as_built_afresh);
    for_cases(300, Size::Large, is_as_built_afresh);
}

#[test]
fn leave_the_tiles_and_links_that_were_given() {
    for_cases(2000, Size::Tiny, |Trial { world, map, .. }| {
        let priced = |mut tile: runepath::Tile| {
            tile.cost.get_or_insert(world.rules.step);
            tile
        };
        for (cell, &spot) in world.cells().zip(&world.spots) {
            let beneath = tile(map, &Spot { wall: false, ..spot });
            assert_eq!(map.tile_beneath(cell).map(priced), Some(priced(beneath)), "{cell}");
            assert_eq!(map.terrain(cell), Some(tile(map, &spot).terrain), "{cell}");
        }
        assert_eq!(map.links().collect::<Vec<_>>(), world.links);
        true
    });
}

/// Whether any number is a fraction, among the rules and these spots.
fn has_fractions<'a>(world: &World, spots: impl Iterator<Item = &'a Spot>) -> bool {
    let rules = &world.rules;
    let mut costs = vec![rules.step, rules.change, rules.turn, rules.slope.up, rules.slope.down];
    costs.extend(rules.turns.iter().flat_map(|turns| turns.as_slice()));
    costs.extend(rules.bridge.map(|bridge| bridge.cost));
    costs.extend((rules.moves == Moves::Eight).then_some(rules.diagonal));
    costs.extend(world.links.iter().map(|link| link.cost));
    let of_spots = spots.flat_map(|it| [it.cost, it.portal.map(|it| it.1), Some(it.height)]);
    let mut numbers = (costs.into_iter().map(Cost::as_f64))
        .chain(world.changes.values().copied())
        .chain(of_spots.flatten());
    rules.pricing == Pricing::Mean
        || rules.cell_size.is_some()
        || numbers.any(|number| number.is_finite() && number.fract() != 0.0)
}

#[test]
fn leave_a_map_whole_just_when_its_numbers_are() {
    for_cases(3000, Size::Tiny, |Trial { world, map, .. }| {
        // The rules do not say whether what a wall hides counts.
        match map.is_whole() {
            true => assert!(!has_fractions(world, world.visible())),
            false => assert!(has_fractions(world, world.spots.iter())),
        }
        map.is_whole()
    });
}
