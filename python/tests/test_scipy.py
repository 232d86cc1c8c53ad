"""Random maps, held to SciPy's Dijkstra over a graph that is written out edge by edge."""

import itertools
import math

import numpy as np
import pytest
import runepath
from scipy.sparse import csgraph

CORNER_SIDES = {"never": 2, "one": 1, "always": 0}


def random_map(rng):
    """The arguments of a map on which a cell is all of a walker's state."""
    shape = (int(rng.integers(2, 9)), int(rng.choice([2, 7, 65])))
    costs = [np.ones(shape, int), rng.integers(0, 10, shape), rng.random(shape) * 1e6]
    walls = rng.random(shape) < 0.3
    walls[0, :2] = False
    ground = [tuple(cell) for cell in np.argwhere(~walls)]
    ends = [rng.choice(len(ground), 2, replace=False) for _ in range(rng.integers(3))]
    return {
        "cost": costs[rng.integers(3)],
        "walls": walls,
        "moves": int(rng.choice([4, 8])),
        "corners": str(rng.choice(list(CORNER_SIDES))),
        "colors": rng.integers(-1, rng.choice([0, 3]), shape),
        "change": 2,
        "changes": {(0, 1): 5, (1, 2): math.inf},
        "portals": rng.random(shape) < rng.choice([0, 0.05]),
        "tolls": rng.integers(0, 9, shape),
        "networks": rng.integers(0, 2, shape),
        "links": [(ground[a], ground[b], int(rng.integers(9))) for a, b in ends],
    }


def edges(cost, walls, moves, corners, colors, change, changes, portals, tolls, networks, links):
    ground = {tuple(cell) for cell in np.argwhere(~walls)}
    for a, dr, dc in itertools.product(ground, (-1, 0, 1), (-1, 0, 1)):
        b, is_diagonal = (a[0] + dr, a[1] + dc), dr != 0 and dc != 0
        sides = len({(a[0], b[1]), (b[0], a[1])} & ground)
        if b in ground - {a} and (
            not is_diagonal or (moves == 8 and sides >= CORNER_SIDES[corners])
        ):
            pair = (colors[a], colors[b])
            fee = changes.get(pair, change) if min(pair) >= 0 and pair[0] != pair[1] else 0
            yield a, b, cost[b] * (math.sqrt(2) if is_diagonal else 1) + fee
    for a, b in itertools.permutations([cell for cell in ground if portals[cell]], 2):
        if networks[a] == networks[b]:
            yield a, b, tolls[a] + tolls[b]
    yield from links


def all_costs(arguments):
    """The cost between each two cells, indexed `[row, col, row, col]`."""
    shape = arguments["cost"].shape
    dense = np.full(shape * 2, np.inf)
    for a, b, cost in edges(**arguments):
        dense[a + b] = min(dense[a + b], cost)
    graph = csgraph.csgraph_from_dense(dense.reshape(math.prod(shape), -1), null_value=np.inf)
    return csgraph.dijkstra(graph).reshape(shape * 2)


@pytest.mark.parametrize("seed", range(60))
def test_every_query_agrees_with_scipy(seed):
    rng = np.random.default_rng(seed)
    arguments = random_map(rng)
    m, expected = runepath.Map(**arguments), all_costs(arguments)
    ground = np.argwhere(~arguments["walls"])
    ends = rng.choice(ground, 2)

    outward = expected[tuple(ends.T)].min(axis=0)
    inward = expected[:, :, ends[:, 0], ends[:, 1]].min(axis=2)
    for field, costs in [
        (m.field(ends), outward),
        (m.field(to=ends), inward),
        (m.field(ends, budget=12), np.where(outward <= 12, outward, np.inf)),
    ]:
        np.testing.assert_array_equal(field.reached, costs < np.inf)
        np.testing.assert_array_equal(field.cells, np.argwhere(costs < np.inf))
        np.testing.assert_allclose(field.cost[field.reached], costs[field.reached], rtol=1e-9)
        np.testing.assert_array_equal(field.costs, field.cost[field.reached])
        assert field.route(field.cells[-1]).cost == pytest.approx(field.costs[-1], rel=1e-9)

    starts, goals = rng.choice(ground, (2, 20))
    costs = np.nan_to_num(expected[(*starts.T, *goals.T)], posinf=-1)
    np.testing.assert_allclose(m.costs(starts, goals), costs, rtol=1e-9)
    for start, goal, cost in zip(starts, goals, costs, strict=True):
        route = m.route(start, goal)
        assert (route is None) == (cost == -1) == (m.cost(start, goal) is None)
        if route:
            totals = [route.cost, route.moves.cost.sum(), m.replay(route.cells).cost]
            np.testing.assert_allclose(totals, cost, rtol=1e-9)
            np.testing.assert_array_equal(route.cells[[0, -1]], [start, goal])
