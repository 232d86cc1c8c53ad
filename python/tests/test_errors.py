"""Bad arguments raise the right exception, with the cell as (row, col) and the value."""

import contextlib
import re

import numpy as np
import pytest
import runepath
from runepath import Bridge, Map

GRID = [[1, 1, 1], [1, 1, 1]]
CORNER = np.array([[0, 0, 0], [0, 0, 1]])


def refusal(error, text):
    return pytest.raises(error, match=re.escape(text))


@pytest.mark.parametrize(
    ("arguments", "error", "text"),
    [
        ({"cost": 1 - 4 * CORNER}, ValueError, "(1, 2) is -3"),
        ({"cost": np.where(CORNER, np.nan, 1)}, ValueError, "(1, 2) is nan"),
        ({"cost": np.where(CORNER, np.nan, 1)}, ValueError, "pass walls=np.isnan(cost)"),
        ({"cost": np.where(CORNER, -9999, 1)}, ValueError, "pass walls=(cost < 0)"),
        ({"cost": np.where(CORNER, -np.inf, 1)}, ValueError, "(1, 2) is -inf"),
        ({"cost": 1 - CORNER}, ValueError, "(1, 2) is 0"),
        ({"cost": [[1, None]]}, TypeError, "(0, 1) must be a number, not None"),
        ({"cost": [[1, 2**70]]}, ValueError, f"(0, 1) must be from 0 to 2^63 - 1, not {2**70}"),
        ({"cost": [[1, 2**63 + 1]]}, ValueError, f"2^63 - 1, not {2**63 + 1}"),
        ({"cost": [[1j]]}, TypeError, "complex128"),
        ({"cost": [1, 2]}, ValueError, "2-D, but its shape is (2,)"),
        ({"cost": [[1], [1, 2]]}, ValueError, "equal length"),
        ({"cost": [[]]}, ValueError, "at least one cell"),
        ({"cost": np.broadcast_to(1, (10**6, 10**6))}, ValueError, "2^28"),
        ({"cost": np.broadcast_to(1, (2**14, 2**14 + 1))}, ValueError, "16385), past the limit"),
        ({"walls": CORNER.T}, ValueError, "shape (2, 3), but its shape is (3, 2)"),
        ({"colors": CORNER / 2}, ValueError, "(1, 2) is 0.5"),
        ({"colors": CORNER, "color_names": ["red"]}, ValueError, "(1, 2) is 1"),
        ({"colors": CORNER, "blanks": CORNER}, ValueError, "blank at (1, 2)"),
        ({"tolls": -CORNER}, ValueError, "toll at (1, 2) is -1"),
        ({"tolls": 3}, ValueError, "portals="),
        ({"moves": 6}, ValueError, "`hex`"),
        ({"moves": 5}, ValueError, "`moves`: found `5`"),
        ({"moves": [(0, 1), (0, 1)]}, ValueError, "`[0, 1]`, expected each offset only once"),
        ({"moves": np.ones((999, 2), int)}, ValueError, "a short list"),
        ({"hex": "axial", "corners": "never"}, ValueError, "`hex` cannot go with `corners`"),
        ({"hex": 6}, TypeError, "hex must be a string"),
        ({"wrap": "y"}, ValueError, "`wrap` needs at least 3"),
        ({"run": 3}, TypeError, "(min, max)"),
        ({"slope": {"upp": 1}}, ValueError, "upp"),
        ({"heights": np.where(CORNER, np.nan, 1)}, ValueError, "(1, 2) has a height"),
        ({"fences": CORNER}, TypeError, "a dict such as"),
        ({"fences": {"up": CORNER}}, ValueError, "not 'up'"),
        ({"no_exit": {"ne": CORNER}}, ValueError, "(1, 2) closes the side `ne`"),
        ({"doors": CORNER - 1, "links": [((0, 0), (1, 2))]}, ValueError, "the door at (1, 2)"),
        ({"key_names": range(17)}, ValueError, "at most 16"),
        ({"wall": CORNER}, TypeError, "unexpected keyword argument 'wall'"),
        ({"corners": "two"}, ValueError, "two"),
        ({"turn": -1}, ValueError, "`turn`: found `-1`"),
        ({"turn": "1"}, TypeError, "turn must be a number, not '1'"),
        ({"bridge": Bridge(span=-1)}, ValueError, "span"),
        ({"changes": {"red": 1}}, TypeError, "changes"),
        ({"changes": {(0, 0): 2}}, ValueError, "(0, 0), but a step between cells of one colour"),
        ({"changes": {(0, "red"): 2}, "color_names": ["red"]}, ValueError, "of one colour"),
        ({"links": runepath.Link((0, 0), (1, 2))}, TypeError, "a list of Links"),
        ({"links": np.zeros((1, 2, 2), int)}, TypeError, "each of links must be a Link"),
        ({"links": [((0, 0), (1, 2))], "walls": CORNER}, ValueError, "(1, 2) is a wall"),
    ],
)
def test_bad_maps(arguments, error, text):
    with refusal(error, text):
        Map(**{"cost": GRID, **arguments})


@pytest.mark.parametrize(
    ("cell", "error", "text"),
    [
        ((2, 1), IndexError, "(2, 1) is outside the map, whose shape is (2, 3)"),
        ((0, -1), IndexError, "(0, -1)"),
        (np.array([0, 2**32]), IndexError, f"(0, {2**32})"),
        ((0, 2**70), IndexError, f"(0, {2**70})"),
        ((1, 2), ValueError, "start (1, 2) is a wall"),
        ((0.5, 1), TypeError, "(0.5, 1)"),
        ({(0, 1): 5}, TypeError, "a dict's keys() or values()"),
        ((0, 1, 2), ValueError, "shape is (3,)"),
        (np.nonzero([[1, 1]]), ValueError, "np.argwhere"),
    ],
)
def test_bad_starts(cell, error, text):
    m = Map(GRID, walls=CORNER)
    for query in (m.route, m.cost, m.costs, lambda start, _: m.field(start)):
        with refusal(error, text):
            query(cell, (0, 0))


@pytest.mark.parametrize(
    ("call", "text"),
    [
        (lambda m: m.route(), "start must be at least one"),
        (lambda m: m.field((0, 0), to=(0, 0)), "not both"),
        (lambda m: m.field((0, 0), budget=-1), "budget is -1"),
        (lambda m: m.field((0, 0), initial=-1), "initial cost at (0, 0) is -1"),
        (lambda m: m.field((0, 0), initial=[1, 2]), "each of 1 cells"),
        (lambda m: m.field((0, 0), extra={(1, 2): -1}), "at (1, 2) is -1"),
        (lambda m: m.field((0, 0), extra=-CORNER), "at (1, 2) is -1"),
        (lambda m: m.field((0, 0), facing="up"), "not 'up'"),
        (lambda m: m.field((0, 0)).flow, "towards targets"),
        (lambda m: m.field(to=(0, 0), stop_at=(0, 1)).next((1, 1)), "route(cell)"),
        (lambda m: m.replay([]), "at least one"),
        (lambda m: m.for_size(0), "at least 1"),
        (lambda m: m.cell_at(0, 0), "not georeferenced"),
        (lambda m: m.costs([(0, 0)] * 2, [(0, 0)] * 3), "2 and 3"),
        (lambda m: m.costs((0, 0), (0, 0), threads=0), "at least 1, not 0"),
        (lambda m: m.set_cost((1, 2), np.inf), "set_wall"),
        (lambda m: m.set_cost((1, 2), np.nan), "set_wall"),
        (lambda m: m.set_cost([(0, 0)] * 2, [1, 2, 3]), "each of 2 cells"),
    ],
)
def test_bad_calls(call, text):
    with refusal(ValueError, text):
        call(Map(GRID))


def test_a_missing_file_reads_as_it_does_from_open(tmp_path):
    messages = set()
    for read in (open, runepath.load):
        with pytest.raises(FileNotFoundError) as caught:
            read(str(tmp_path / "missing.toml"))
        messages.add(str(caught.value))
    assert len(messages) == 1


ODDITIES = [
    *(None, True, 0, -1, 2**63, 2**200, 1e308, np.nan, np.inf, 1j, "", "\ud800", b"x", object()),
    *((), [], {}, [[]], [None], (0, 0), (0, None), [(0, 0), (9, 9)], [((0, 0), (0, 1), np.nan)]),
    *({(0, 1): -1}, {"span": 2**40}, CORNER, CORNER > 0, CORNER * 2**62, CORNER * 1e308),
    *(np.ma.masked, np.ma.masked_all((2, 3)), np.empty((0, 2)), np.zeros(2, "i4,i4")),
]


@pytest.mark.filterwarnings("ignore:.*masked element", "ignore:changes names")
def test_no_argument_causes_any_other_exception():
    keywords = re.findall(r"(\w+)=", Map.__text_signature__)
    assert "walls" in keywords
    calls = [lambda x, key=key: Map(GRID, **{key: x}).field((0, 0)).cost for key in keywords]
    calls += [Map, runepath.solve, runepath.parse, lambda x: Map(GRID).field((0, 0), budget=x)]
    for key in ("avoid", "stop_at", "no_end", "extra", "facing", "initial"):
        calls.append(lambda x, key=key: Map(GRID).field((0, 0), **{key: x}).nearest)
    calls.append(lambda x: Map(GRID).route((0, 0), (1, 1)).within(x))
    for name in ("field", "replay", "add_links", "for_size", "inflated"):
        calls.append(lambda x, name=name: getattr(Map(GRID), name)(x))
    for name in (
        "route",
        "cost",
        "costs",
        "routes",
        "around",
        "set_cost",
        "set_wall",
        "add_link",
        "remove_link",
    ):
        calls.append(lambda x, name=name: getattr(Map(GRID), name)(x, (0, 1)))
        calls.append(lambda x, name=name: getattr(Map(GRID), name)((0, 1), x))
    for call in calls:
        for oddity in ODDITIES:
            with contextlib.suppress(ValueError, IndexError, TypeError):
                call(oddity)
