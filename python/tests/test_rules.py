"""Each rule and query reaches the engine as it was meant."""

import math
import re
from pathlib import Path

import numpy as np
import pytest
import runepath
from runepath import Bridge, Link, Map

CASES = sorted((Path(__file__).parents[2] / "tests/cases").glob("*.toml"))
ROW = np.ones((1, 6), int)
LAYERS = ("walls", "blanks", "colors", "portals", "tolls", "networks")


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_known_cases_from_their_files_and_from_their_arrays(path):
    stated = re.match(r"# cost (\d+)", path.read_text())
    expected = stated and int(stated[1])
    loaded = runepath.load(path)
    arguments = {
        name: getattr(loaded, name) for name in (*LAYERS, "color_names", "network_names", "links")
    }
    rebuilt = Map(loaded.entry_costs, **arguments, **loaded.rules)
    assert loaded.cost() == expected
    assert rebuilt.cost(loaded.starts, loaded.goals) == expected


@pytest.mark.parametrize(
    ("bridge", "cost"),
    [
        (None, None),
        (2, None),
        (Bridge(2, span=2), 11),
        ({"span": math.inf, "charges": 3}, 5),
        (Bridge(span=None, charges=2), None),
    ],
)
def test_bridges(bridge, cost):
    assert Map(ROW, blanks=[[0, 1, 1, 0, 1, 0]], bridge=bridge).cost((0, 0), (0, 5)) == cost


@pytest.mark.parametrize(("names", "none", "red"), [(None, -1, 1), (["blue", "red"], "", "red")])
def test_moves_are_itemised(names, none, red):
    m = Map(
        ROW,
        blanks=[[0, 1, 0, 0, 0, 0]],
        colors=[[1, -1, 0, -1, -1, -1]],
        color_names=names,
        change=9,
        changes={(red, names[0] if names else 0): 4},
        bridge=2,
        walls=[[0, 0, 0, 1, 0, 0]],
        tolls=[[0, 0, 3, 0, 5, 0]],
        links=[Link((0, 4), (0, 5))],
    )
    moves = m.route((0, 0), (0, 5)).moves
    assert moves.kind.tolist() == ["bridge", "step", "portal", "link"]
    assert moves.col.tolist() == [1, 2, 4, 5]
    assert moves.color[0] != none
    assert moves.color[1:].tolist() == [none] * 3
    parts = [moves[part].sum() for part in ("entry", "change", "turn", "bridge", "jump", "cost")]
    assert parts == [2, 4, 0, 2, 8, 16]


def test_step_diagonal_and_one_toll_for_all():
    assert Map(np.ones((3, 3), bool), step=2, moves=8, diagonal=1.5).cost((0, 0), (2, 2)) == 6
    assert Map(ROW * 9, portals=[[1, 0, 0, 0, 0, 1]], tolls=2).cost((0, 0), (0, 5)) == 4


def test_closest_and_budget():
    m = Map(ROW, walls=[[0, 0, 0, 1, 0, 0]])
    route = m.route((0, 0), (0, 5), closest=True)
    assert (route.start, route.end, route.cost, route.reached) == ((0, 0), (0, 2), 2, False)
    assert m.route((0, 0), (0, 2), budget=1) is None
    assert m.field((0, 0)).route((0, 5)) is None
    assert m.field(to=(0, 3)).cells.shape == (0, 2)


def test_start_on_goal():
    route = Map(ROW).route((0, 1), (0, 1))
    assert (route.cost, route.cells.tolist(), len(route.moves)) == (0, [[0, 1]], 0)


@pytest.mark.parametrize(
    ("names", "pair"),
    [
        (None, (0, 1)),
        (["red", "blue"], ("red", "blue")),
        (["red", "blue"], (0, 1)),
        ([1, 0], (1, 0)),
    ],
)
def test_changes_take_a_colours_name_or_else_its_label(names, pair):
    m = Map([[1, 1]], colors=[[0, 1]], color_names=names, changes={pair: 5})
    assert (m.cost((0, 0), (0, 1)), m.cost((0, 1), (0, 0))) == (6, 1)
    assert len(m.color_names) == 2


@pytest.mark.parametrize("count", [3, 40, 300])
def test_a_colour_layer_comes_back_as_it_went_in(count):
    rng = np.random.default_rng(count)
    labels = rng.integers(-1, count, (37, 41))
    masked = np.ma.masked_array(labels, rng.random(labels.shape) < 0.2)
    m = runepath.Map(np.ones(labels.shape), colors=masked, color_names=range(count))
    assert (m.colors == masked.filled(-1)).all()
