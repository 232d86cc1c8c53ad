"""Each row of the manual's table for users of other libraries, run on both sides."""

import re
from pathlib import Path

import numpy as np
import pytest
from runepath import Map
from scipy.sparse import csgraph, lil_array
from skimage.graph import MCP, MCP_Geometric, route_through_array
from tcod.path import Pathfinder, SimpleGraph, dijkstra2d, maxarray

MANUAL = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
CALLS = (Map, MCP, MCP_Geometric, route_through_array, SimpleGraph, dijkstra2d)
ROWS = re.findall(r"^\| (\S+): `(.+?)`.*? \| `(.+?)` \|", MANUAL, re.MULTILINE)


def names(library):
    """What the rows speak of. Costs fill their dtype, and walls are marked as the library does."""
    rng = np.random.default_rng(0)
    a, b, starts = (1, 2), (10, 14), [(1, 2), (8, 3)]
    c, walls = rng.integers(1, 256, (12, 17), np.uint8), rng.random((12, 17)) < 0.15
    walls[tuple(zip(b, *starts, strict=True))] = False
    c[walls] = 0
    d = maxarray(c.shape, np.int32)
    d[starts[0]], d[starts[1]] = 0, 300
    e = np.array([[0, 1, 1], [0, 0, 1], [1, 1, 0]])
    return {
        **{call.__name__: call for call in CALLS},
        **{"np": np, "csgraph": csgraph},
        **{"a": a, "b": b, "starts": starts, "d": d, "known": d < 1000, "e": e, "most": 700},
        **{"m": Map(c, walls=c == 0), "graph": graph_of(c), "size": (2.0, 3.0)},
        "i": np.ravel_multi_index(tuple(zip(*starts, strict=True)), c.shape),
        "c": np.where(walls, -1.0, c) if library == "scikit-image" else c,
    }


def graph_of(c):
    graph = lil_array((c.size,) * 2)
    cells = np.argwhere(c)
    for a in cells:
        for b in cells[abs(cells - a).sum(axis=1) == 1]:
            graph[tuple(np.ravel_multi_index(np.transpose([a, b]), c.shape))] = c[tuple(b)]
    return graph.tocsr()


def costs(field):
    return np.where(field < np.iinfo(np.int32).max, field, np.inf).ravel()


@pytest.mark.filterwarnings("ignore:.*`out` parameter")
@pytest.mark.parametrize(("library", "there", "here"), ROWS, ids=[row[1] for row in ROWS])
def test_a_row_gives_the_same_numbers(library, there, here):
    given = names(library)
    a, b, c = given["a"], given["b"], given["c"]
    ours = eval(here, given)
    if there.startswith(("SimpleGraph", "Pathfinder")):
        finder = Pathfinder(eval(there if isinstance(ours, Map) else ROWS[0][1], given))
        finder.add_root(a)
        finder.resolve()
        if isinstance(ours, Map):
            theirs, ours = finder.distance, ours.field(a).cost
        else:
            theirs, ours = (c[tuple(cells.T)].sum() for cells in (finder.path_to(b), ours))
    elif there.startswith("dijkstra2d"):
        eval(there, given)
        theirs = given["d"]
    elif there.startswith("route_through_array"):
        theirs, ours = eval(there, given)[1], ours.cost
    else:
        theirs = eval(there, given)
        theirs = theirs[0] if library == "scikit-image" else theirs
    np.testing.assert_allclose(costs(ours), costs(theirs), rtol=1e-9)


def test_every_row_is_run():
    assert len(ROWS) == MANUAL.split("| There |")[1].count("\n| ") - 1
