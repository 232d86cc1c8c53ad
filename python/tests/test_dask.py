"""Searches over chunks, held to the same search on one map."""

import collections
import logging
import os
import re
import signal

import dask
import dask.array as da
import numpy as np
import pytest
import runepath
from distributed import Client, LocalCluster
from runepath import Map

KNIGHT = [(1, 2), (2, 1), (-1, 2), (-2, -1), (1, -2), (0, 3)]
LATTICES = [
    {},
    *({"moves": 8, "corners": corners} for corners in ("never", "one", "always")),
    {"moves": 8, "cell_size": (2, 3), "pricing": "mean"},
    *({"hex": layout} for layout in ("odd-r", "even-r", "odd-q", "even-q", "axial")),
    {"moves": KNIGHT},
]


@pytest.fixture(autouse=True)
def in_this_thread():
    with dask.config.set(scheduler="synchronous"):
        yield


def random_rules(rng, shape, lattice):
    sides = [] if lattice.get("moves") == KNIGHT else ["ne", "sw"] if "hex" in lattice else "nw"
    choices = [
        {"wrap": str(rng.choice(["x", "y", "both"]))},
        {"heights": rng.integers(0, 5, shape), "slope": {"up": 2, "max_down": 3}},
        {"colors": rng.integers(-1, 3, shape), "change": 2, "changes": {(0, 1): np.inf}},
        {n: {s: rng.random(shape) < 0.1 for s in sides} for n in ("no_exit", "no_entry", "fences")},
    ]
    return {**lattice, **{k: v for some in choices if rng.random() < 0.5 for k, v in some.items()}}


def assert_same_route(m, found, start, goal):
    assert (found and found.cost) == pytest.approx(m.cost(start, goal), rel=1e-9)
    if found:
        assert type(found.cost) is type(m.cost(start, goal))
        assert m.replay(found.cells).cost == pytest.approx(found.cost, rel=1e-9)
        assert found.cells[0].tolist() in np.reshape(start, (-1, 2)).tolist()
        assert found.cells[-1].tolist() in np.reshape(goal, (-1, 2)).tolist()


@pytest.mark.parametrize("seed", range(3 * len(LATTICES)))
def test_random_maps(seed):
    rng = np.random.default_rng(seed)
    shape = tuple(2 * rng.integers(4, 9, 2))
    cost = [rng.integers(0, 2, shape), rng.integers(1, 99, shape), rng.random(shape)][seed % 3]
    rules = random_rules(rng, shape, LATTICES[seed // 3]) | {"walls": rng.random(shape) < 0.2}
    m, chunked = Map(cost, **rules), da.from_array(cost, ((1, 2, shape[0] - 3), rng.integers(3, 8)))
    starts, goals = rng.choice(np.argwhere(~m.walls), (2, 2))

    for ends in ({"sources": starts}, {"to": goals, "initial": [0, 3], "budget": 200}):
        found, expected = runepath.dask.field(chunked, **ends, **rules), m.field(**ends).cost
        assert (found.chunks, found.dtype) == (chunked.chunks, expected.dtype)
        np.testing.assert_allclose(found.compute(), expected, rtol=1e-9, strict=True)
    assert_same_route(m, runepath.dask.route(chunked, starts, goals, **rules), starts, goals)


def snake(side):
    """One corridor that crosses the whole map in every other row."""
    walls = np.zeros((side, side), bool)
    walls[1::2] = True
    walls[1::4, -1] = walls[3::4, 0] = False
    return walls


@pytest.mark.parametrize("price", [0, 2**50 + 1, 0.5])
def test_a_route_that_winds_in_and_out_of_chunks(price):
    cost = np.ma.masked_array(np.full((21, 21), price), snake(21))
    m, chunked = Map(cost, walls=False), da.from_array(cost, 8)
    found = runepath.dask.field(chunked, (0, 0), walls=False).compute()
    np.testing.assert_array_equal(found, m.field((0, 0)).cost)
    route = runepath.dask.route(chunked, (0, 0), (20, 20), walls=False)
    np.testing.assert_array_equal(route.cells, m.route((0, 0), (20, 20)).cells)


def test_a_fraction_in_one_chunk_makes_every_answer_a_float():
    heights = np.zeros((4, 4))
    heights[3, 3] = 0.5
    found = runepath.dask.field(da.ones((4, 4), dtype=int, chunks=2), (0, 0), heights=heights)
    assert found.compute().dtype == found.dtype == np.float64


def test_only_chunks_whose_edges_changed_are_searched():
    reads = collections.Counter()

    def block(block_id=None):
        reads[block_id[1]] += 1
        return np.ones((5, 5), int)

    cost = da.map_blocks(block, chunks=((5,), (5,) * 6), meta=np.empty((0, 0), int))
    runepath.dask.field(cost, (2, 0))
    assert reads == dict.fromkeys(range(6), 2), "once to be checked, and once to be searched"
    reads.clear()
    assert runepath.dask.route(cost, (2, 0), (2, 7)).cost == 7
    assert [reads[chunk] for chunk in range(2, 6)] == [1] * 4


@pytest.mark.parametrize("ends", [{"sources": (20, 20)}, {"to": (20, 20)}])
@pytest.mark.parametrize("lattice", [{"moves": 8}, {"moves": KNIGHT}])
def test_news_that_stays_near_an_edge_takes_no_full_search(caplog, ends, lattice):
    cost = np.random.default_rng(0).integers(1, 10, (140, 140))
    with caplog.at_level(logging.INFO, "runepath.dask"):
        found = runepath.dask.field(da.from_array(cost, 70), **ends, **lattice).compute()
    np.testing.assert_allclose(found, Map(cost, **lattice).field(**ends).cost, rtol=1e-9)
    visits, full, _ = caplog.records[-1].args
    assert 4 <= full < visits


def test_a_map_past_the_limit_on_cells_has_its_chunks_split():
    cost = da.ones((20_000, 20_000), dtype=bool, chunks=10_000)
    raster = runepath.dask._raster.Raster(cost, {})
    assert raster.sizes[0] == (3333, 3333, 3334) * 2
    assert raster.cells("to", (19_999, 19_999)).tolist() == [400_000_000 - 1]


SPOT = np.arange(36).reshape(6, 6) == 29


@pytest.mark.parametrize(
    ("arguments", "error", "text"),
    [
        ({"turn": 1}, ValueError, "turn=, which needs a walker's memory"),
        ({"run": (1, 3)}, ValueError, "run="),
        ({"ice": SPOT}, ValueError, "ice="),
        ({"bridge": 1}, ValueError, "bridge="),
        ({"links": [((0, 0), (1, 1))]}, ValueError, "links=, which needs a jump"),
        ({"hex": "axial", "diagonal": 2}, ValueError, "`hex` cannot go with `diagonal`"),
        ({"wrap": "x", "moves": [(0, 3)]}, ValueError, "`wrap` needs at least 7"),
        ({"wrap": "z"}, ValueError, "`wrap`"),
        ({"avoid": SPOT}, TypeError, "avoid"),
        ({"cost": da.from_array(1 - 3 * SPOT, 4)}, ValueError, "(4, 5) is -2"),
        ({"walls": SPOT, "sources": SPOT}, ValueError, "start (4, 5) is a wall"),
        ({"walls": SPOT[1:]}, ValueError, "(6, 6), but its shape is (5, 6)"),
        ({"sources": (6, 0)}, IndexError, "(6, 0) is outside"),
        ({"sources": (0.5, 0)}, TypeError, "integers"),
        ({"initial": -1}, ValueError, "is -1"),
    ],
)
def test_refusals(arguments, error, text):
    with pytest.raises(error, match=re.escape(text)):
        runepath.dask.field(**{"cost": da.ones((6, 6), chunks=4), "sources": (0, 0), **arguments})


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
def test_a_cluster_survives_the_loss_of_a_worker(caplog):
    cost = da.random.default_rng(0).random((90, 90), chunks=30)
    expected = Map(cost.compute(), moves=8).field((0, 0)).cost
    workers = {"n_workers": 2, "threads_per_worker": 1}
    with (
        LocalCluster(**workers, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
        dask.config.set(scheduler=client),
        caplog.at_level(logging.INFO, "runepath.dask"),
    ):
        victims = [min(client.run(os.getpid).values())]

        def kill_after_the_third_round(_):
            if victims and len(caplog.records) >= 2:
                os.kill(victims.pop(), signal.SIGKILL)
            return True

        logging.getLogger("runepath.dask").addFilter(kill_after_the_third_round)
        try:
            found = runepath.dask.field(cost, (0, 0), moves=8).compute()
        finally:
            logging.getLogger("runepath.dask").removeFilter(kill_after_the_third_round)
    assert not victims
    np.testing.assert_allclose(found, expected, rtol=1e-9)
