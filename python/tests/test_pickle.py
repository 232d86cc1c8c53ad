import copy
import pickle
import runpy
from pathlib import Path

import numpy as np
import pytest
import runepath
from distributed import Client, LocalCluster
from runepath import Bridge, Link, Map
from runepath._pickle import restore

LAYERS = ("entry_costs", "walls", "blanks", "colors", "portals", "tolls", "networks")
LAYERS += ("heights", "ice", "keys", "doors")
DETAILS = ("rules", "links", "color_names", "network_names", "floats", "starts", "goals", "notes")
DETAILS += ("key_names", "prepared", "geotransform", "epsg")


def every_feature():
    """The map stored in version-1.pickle. Its walls hide a cost, a blank, a portal and a link."""
    m = Map(
        [[1, 2, 3, 4], [5, 6, 7, 300], [0, 1, 1, 1]],
        walls=False,
        blanks=[[0, 1, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]],
        colors=[[0, -1, 1, 1], [0, -1, -1, 0], [-1, -1, 1, 1]],
        color_names=["red", 7, "unused"],
        portals=[[1, 0, 0, 0], [0, 0, 0, 1], [1, 0, 0, 1]],
        tolls=2,
        networks=[[0, 0, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0]],
        network_names=["high", "low"],
        links=[Link((0, 2), (1, 3), 1, two_way=True, forced=True), Link((2, 0), (0, 3), 9)],
        moves=8,
        diagonal=2,
        corners="one",
        change=3,
        changes={("red", 7): 1, (7, "red"): np.inf},
        turn=1,
        bridge=Bridge(2, span=None, charges=1),
    )
    m.set_wall([(1, 1), (1, 3)], True)
    return m


def every_later_feature():
    """The map stored in version-2.pickle. Its walls hide a key, ice, a height and a fence."""
    cells = np.arange(24).reshape(4, 6)
    m = Map(
        np.full((4, 6), 1.2, np.float32),
        heights=cells % 5 - 2.5,
        ice=cells % 7 == 3,
        keys=np.select([cells == 1, cells == 10], [0, 1], -1),
        doors=np.select([cells == 8, cells == 22], [0, 2], -1),
        key_names=["red", 7, "lost"],
        no_exit={"ne": cells == 13},
        no_entry={"w": cells == 14},
        fences={"se": cells == 10},
        hex="even-r",
        wrap="both",
        pricing="mean",
        slope={"up": 2, "max_down": 3.5},
        turn=[0, 1, np.inf],
        facing="e",
        run=(1, 3),
        collect=True,
    )
    m.set_wall((1, 4), True)
    return m


def assert_same(found, expected):
    for name in LAYERS:
        np.testing.assert_array_equal(getattr(found, name), getattr(expected, name), strict=True)
    for name in DETAILS:
        assert getattr(found, name) == getattr(expected, name), name
    for name in ("no_exit", "no_entry"):
        np.testing.assert_equal(getattr(found, name), getattr(expected, name))
    assert found.text() == expected.text()
    for m in (found, expected):
        m.set_wall(m.walls, False)
    np.testing.assert_array_equal(
        found.field((0, 0)).cost, expected.field((0, 0)).cost, strict=True
    )


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
@pytest.mark.parametrize("make", [every_feature, every_later_feature])
def test_everything_survives(protocol, make):
    m = make()
    assert_same(pickle.loads(pickle.dumps(m, protocol)), m)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Map([[1.0, np.inf, 2.0]]),
        lambda: Map([[True, False, True]], step=3),
        lambda: Map(np.ones((3, 5)), moves=[(1, 2), (0, -1)]),
        lambda: Map(np.ones((3, 5)), moves=8, cell_size=(2, 3), corners="one"),
        lambda: runepath.load("examples/runes.in"),
        lambda: runepath.load("examples/garden.tmx"),
    ],
)
def test_other_kinds_of_map_survive(make):
    assert_same(copy.deepcopy(make()), make())


def test_a_large_integer_survives_beside_a_fraction():
    m = Map([[1, 2**60 + 1]])
    m.set_cost((0, 0), 0.5)
    m = copy.copy(m)
    m.set_cost((0, 0), 1)
    assert m.cost((0, 0), (0, 1)) == 2**60 + 1


@pytest.mark.parametrize(("version", "make"), [(1, every_feature), (2, every_later_feature)])
def test_a_stored_pickle_still_loads(version, make):
    stored = Path(__file__).with_name(f"version-{version}.pickle").read_bytes()
    assert_same(pickle.loads(stored), make())


def test_version_1_could_price_staying_on_one_colour():
    class Reader(pickle.Unpickler):
        def find_class(self, *_):
            return lambda _, state: state

    with Path(__file__).with_name("version-1.pickle").open("rb") as stored:
        state = Reader(stored).load()
    state["rules"]["changes"]["red", "red"] = 2
    assert_same(restore(1, state), every_feature())


def test_a_later_version_is_refused():
    _, (version, state) = every_feature().__reduce__()
    with pytest.raises(ValueError, match=f"format {version + 1}"):
        restore(version + 1, state)


def test_the_dask_example_on_a_local_cluster():
    example = runpy.run_path("examples/dask_batch.py")
    m, starts, goals = example["random_job"](side=40, queries=250)
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        costs = example["spread_costs"](client, m, starts, goals, chunk=60)
    np.testing.assert_array_equal(costs, m.costs(starts, goals))
