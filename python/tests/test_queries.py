"""The options of one query, and what can be read off its answer."""

import pickle

import numpy as np
import pytest
import runepath
from runepath import Map

A, B = (0, 0), (0, 3)


@pytest.fixture
def m():
    return Map(np.ones((2, 4), int))


@pytest.mark.parametrize(
    ("options", "cost"),
    [
        ({"avoid": (0, 1)}, 5),
        ({"avoid": {(0, 1), (1, 2)}}, None),
        ({"avoid": {"orc": (0, 1)}.values()}, 5),
        ({"avoid": [A], "stop_at": [A, B], "no_end": None}, 3),
        ({"stop_at": np.eye(2, 4, 1, bool)}, None),
        ({"no_end": [(0, 1)]}, 3),
        ({"no_end": [B]}, None),
        ({"extra": {(0, 1): 1}}, 4),
        ({"extra": {(0, 1): 0.5}}, 3.5),
        ({"extra": np.full((2, 4), 2, np.uint8)}, 9),
        ({"budget": 2}, None),
    ],
)
def test_every_query_takes_every_option(m, options, cost):
    route, (batched,) = m.route(A, B, **options), m.routes([A], [B], **options)
    found = [
        m.cost(A, B, **options),
        route and route.cost,
        batched and batched.cost,
        m.field(A, **options).get(B),
        m.field(to=B, **options).get(A),
    ]
    assert [(each, type(each)) for each in found] == [(cost, type(cost))] * 5
    assert m.costs(A, B, **options).tolist() == [cost or -1]
    assert m.cost(A, B) == 3
    if route:
        assert m.replay(route, **options).cost == m.field(A, **options).route(B).moves.cost.sum()
        assert route.text()
        m.set_wall(B, True)
        assert route.moves.cost.sum() == batched.moves.cost.sum() == cost


def test_facing_for_one_query():
    m = Map(np.ones((1, 4), int), turn=[5, 7], facing="e")
    assert [m.cost(A, B, facing=facing) for facing in (None, "n", "W")] == [3, 8, 10]


def test_replay_holds_a_route_to_the_options(m):
    with pytest.raises(ValueError, match=r"move 2 to \(0, 2\)"):
        m.replay(m.route(A, B), avoid=(0, 2))
    with pytest.raises(TypeError, match="unexpected keyword argument 'avoids'"):
        m.route(A, B, avoids=[])


def test_empty_lists_reach_nothing(m):
    assert m.route([], B) is m.route(A, []) is m.cost([], []) is None
    assert not m.field([]).reached.any()
    assert m.field([], initial=[]).nearest.max() == m.field(to=[]).flow.max() == -1
    assert m.routes([], []) == []


def test_initial_values_and_nearest(m):
    for field in (m.field([B, A], initial=[0, 2]), m.field(to=[B, A], initial=np.array([0, 2]))):
        assert field.cost[0].tolist() == [2, 2, 1, 0]
        assert field.nearest[0].tolist() == [1, 0, 0, 0]
    assert m.field(A, initial=0.5, budget=1.5).costs.tolist() == [0.5, 1.5, 1.5]


@pytest.mark.parametrize("shape", [(1, 300), (300, 1), (23, 49), (7, 641)])
def test_flow_is_next_for_every_cell_and_arrives(shape):
    cost = np.random.default_rng(0).integers(0, 4, shape)
    field = Map(cost, walls=False).field(to=A)
    for cell in np.ndindex(shape):
        ahead = field.next(cell)
        assert tuple(field.flow[cell]) == (ahead or (-1, -1))
        assert cell == A or field.cost[cell] == field.cost[ahead] + cost[ahead]


@pytest.mark.parametrize(
    "rules", [{"wrap": "both"}, {"moves": [(-2, 1), (3, 0), (0, -1)]}, {"links": [((8, 6), A)]}]
)
def test_flow_leads_to_cells_that_are_far_away(rules):
    field = Map(np.ones((9, 7)), walls=np.eye(9, 7, -3), **rules).field(to=A)
    assert (abs(field.flow[..., 0] - np.arange(9)[:, None]) > 1)[field.flow[..., 0] >= 0].any()
    for cell in np.ndindex(field.shape):
        assert tuple(field.flow[cell]) == (field.next(cell) or (-1, -1))


def test_a_fractional_extra_gives_floats_even_where_there_is_no_route(m):
    assert m.costs(A, B, extra={A: 0.5}, budget=0).dtype == np.float64


def test_what_needs_the_map_is_kept_or_stale_after_an_edit(m):
    field = m.field(to=A)
    flow = field.flow
    m.set_cost(B, 2)
    assert field.flow is flow
    for read in (lambda: field.nearest, lambda: field.next(B)):
        with pytest.raises(runepath.StaleError):
            read()


def test_within_outlives_its_route_and_an_edit(m):
    part = m.route(A, B, no_end=(0, 2), extra={(0, 1): 0.5}).within(3)
    m.set_wall((0, 1), True)
    assert (part.end, part.cost, part.moves.extra.tolist()) == ((0, 1), 1.5, [0.5])
    assert part.within(0).cells.tolist() == [[0, 0]]


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
def test_a_budget_allows_for_the_rounding_of_the_costs_own_type(dtype):
    row, free, end = np.full((1, 7), 1.2, dtype), np.zeros((1, 7)), (0, 5)
    assert row[:, :5].sum(dtype=float) > 6 * (1 + 1e-8)
    edited = Map(free)
    edited.set_cost(free == 0, row.ravel())
    for m, options in [
        (Map(row), {}),
        (pickle.loads(pickle.dumps(Map(row))), {}),
        (Map(free == 0, step=row[A]), {}),
        (Map(free), {"extra": row}),
        (edited, {}),
    ]:
        assert m.field(A, budget=6, **options).cells[-1].tolist() == [0, 5]
        assert m.route(A, (0, 6), **options).within(6).end == end
        assert m.cost(A, end, budget=6, **options)
        assert m.cost(A, end, budget=5.98, **options) is None


def test_a_budget_allows_for_no_more_than_that():
    assert Map(np.full((1, 3), 1.00000001)).cost(A, (0, 2), budget=2) is None
    assert Map(np.full((1, 3), 1001, np.float16)).cost(A, (0, 2), budget=2001) is None


def test_around_and_larger_walkers():
    ground = np.ones((5, 7), bool)
    assert len(Map(ground, hex="odd-r").around((2, 3), 2)) == 19
    ground[2, 3] = False
    m = Map(ground, cell_size=(2, 1))
    assert np.argwhere(m.inflated(1.5).walls).tolist() == [[2, 2], [2, 3], [2, 4]]
    assert m.for_size(2).walls[1:3, 2:4].all()
    assert m.walls.sum() == 1


def test_a_prepared_map_gives_the_same_costs_through_edits_and_pickles():
    rng = np.random.default_rng(0)
    plain = Map(rng.random((90, 110)) < 0.8, moves=8)
    starts, goals = rng.choice(np.argwhere(~plain.walls[:40]), (2, 50))
    prepared = plain.copy()
    prepared.prepare()
    assert pickle.loads(pickle.dumps(prepared)).prepared == prepared.prepared
    assert not plain.prepared
    for wall in (False, True):
        for m in (plain, prepared):
            m.set_wall([(41, col) for col in range(100)], wall)
        np.testing.assert_allclose(prepared.costs(starts, goals), plain.costs(starts, goals))
    field = plain.field(starts[0])
    plain.prepare()
    assert field.route(starts[0]).cost == 0
