"""Each rule and query reaches the engine as it was meant."""

import math
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
import runepath
from runepath import Bridge, Link, Map

CASES = sorted((Path(__file__).parents[2] / "tests/cases").glob("*.toml"))
ROW = np.ones((1, 6), int)
PARTS = [
    *(
        "walls",
        "blanks",
        "colors",
        "portals",
        "tolls",
        "networks",
        "heights",
        "ice",
        "keys",
        "doors",
    ),
    *("no_exit", "no_entry", "color_names", "network_names", "key_names", "links"),
]


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_known_cases_from_their_files_and_from_their_arrays(path):
    stated = re.match(r"# cost ([\d.]+)", path.read_text())
    expected = stated and pytest.approx(float(stated[1]), rel=1e-9)
    loaded = runepath.load(path)
    arguments = {name: getattr(loaded, name) for name in PARTS}
    rebuilt = Map(loaded.entry_costs, **arguments, **loaded.rules)
    assert loaded.cost() == pickle.loads(pickle.dumps(loaded)).cost() == expected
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


def test_a_colour_that_only_changes_names_is_pointed_out():
    with pytest.warns(UserWarning, match="'bleu'.*did you mean 'blue'"):
        Map([[1, 1]], colors=[[0, 1]], color_names=["red", "blue"], changes={("red", "bleu"): 5})


def at(*cols):
    return np.isin(np.arange(6), cols)[None]


def labels(by_col):
    return [[by_col.get(col, -1) for col in range(6)]]


@pytest.mark.parametrize(
    ("rules", "east", "west"),
    [
        ({"wrap": "x"}, 3, 3),
        ({"moves": [(0, 1), (0, 3)]}, 1, None),
        ({"moves": np.array([[0, -1]])}, None, 3),
        ({"cell_size": (7, 2)}, 6.0, 6.0),
        ({"cell_size": 0.5}, 1.5, 1.5),
        ({"no_exit": {"e": at(2)}}, None, 3),
        ({"no_entry": {"e": at(2)}}, 3, None),
        ({"fences": {"E": at(2)}}, None, None),
        ({"fences": {"e": at(2)}, "wrap": "x", "step": 9}, 3, 3),
        ({"heights": [[0, 0, -2, 1, 1, 9]], "slope": {"up": 10, "down": 1}}, 35, 26),
        ({"heights": at(2, 3, 4) * 0.5, "slope": {"max_up": 0.4, "max_down": None}}, None, 3.0),
        ({"heights": np.ma.masked_array(ROW, at(2))}, None, None),
        ({"facing": "e", "turn": (10, 20)}, 3, 23),
        ({"run": (1, 2)}, 5, 5),
        ({"run": (4, None)}, 13, 13),
        ({"run": {"min": 3, "max": math.inf}}, 3, 3),
        ({"ice": at(4)}, None, 3),
        ({"keys": labels({0: 7}), "doors": labels({3: 7})}, 5, None),
        ({"keys": labels({0: 1, 5: 0}), "key_names": ["a", "b"], "collect": True}, 7, 7),
    ],
)
def test_each_rule_along_a_row(rules, east, west):
    m = Map(ROW, **rules)
    rebuilt = Map(ROW, **{name: getattr(m, name) for name in PARTS}, **m.rules)
    for same in (m, rebuilt, pickle.loads(pickle.dumps(m))):
        costs = same.cost((0, 1), (0, 4)), same.cost((0, 4), (0, 1))
        assert (costs, same.rules) == ((east, west), m.rules)


def test_rows_and_columns_are_not_mixed_up():
    square = np.ones((4, 4), int)
    assert Map(square, wrap="y").field((0, 0)).cost[[3, 0], [0, 3]].tolist() == [1, 3]
    assert Map(square, hex="odd-r").field((0, 1)).cost[1].tolist() == [1, 1, 2, 3]
    assert Map(square, hex="odd-q").field((1, 0)).cost[:, 1].tolist() == [1, 1, 2, 3]
    assert Map([[2, 4]], pricing="mean").cost((0, 0), (0, 1)) == 3
    rules = {"moves": [(1, 2), (0, -1)], "run": (2, 5)}
    assert rules.items() <= Map(square, **rules).rules.items()
    assert Map(square, cell_size=(2, 3)).rules["cell_size"] == (2, 3)


def test_the_new_charges_are_itemised():
    m = Map(ROW, heights=at(1), slope={"up": 5}, ice=at(2), keys=labels({3: 0}), key_names=["red"])
    moves = m.route((0, 0), (0, 3), extra={(0, 2): 7}).moves
    assert moves[["cost", "slope", "extra", "slid", "key"]].tolist() == [
        (6, 5, 0, False, ""),
        (8, 0, 7, False, ""),
        (1, 0, 0, True, "red"),
    ]
