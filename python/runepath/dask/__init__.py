"""Exact fields and routes on Dask arrays, which may be larger than any one machine's memory.

Each chunk is searched as a map of its own, with a thin halo of its neighbours' cells, from the best
costs known on that halo. A chunk is searched again only when a neighbour lowers one of those. The
costs on the chunks' edges stay with the caller, so a worker that dies loses only its current task.

    >>> import dask.array as da
    >>> cost = da.from_array(np.array([[1, 9, 1], [1, 1, 1]]), chunks=2)
    >>> runepath.dask.field(cost, (0, 0)).compute()
    array([[0, 9, 4],
           [1, 2, 3]])
"""

from typing import Any, NamedTuple

import dask.array as da
import numpy as np
from numpy.typing import ArrayLike, NDArray

from runepath.dask._raster import Raster
from runepath.dask._search import Search

__all__ = ["Route", "field", "route"]


class Route(NamedTuple):
    """What a route pays, and its cells in order, with both ends, as an `(N, 2)` array."""

    cost: int | float
    cells: NDArray[np.int64]


def field(
    cost: ArrayLike,
    sources: ArrayLike | None = None,
    *,
    to: ArrayLike | None = None,
    initial: ArrayLike = 0,
    budget: float | None = None,
    **rules: Any,
) -> da.Array:
    """What `Map(cost, **rules).field(sources).cost` is, as a Dask array.

    The costs on the chunks' edges are settled now, on Dask's current scheduler. Computing a chunk
    of the result then takes one more search of that chunk alone.

    Layers may be Dask arrays too. Rules that need jumps or a walker's memory are refused.
    """
    if (sources is None) == (to is None):
        raise ValueError("a field takes either sources or to=")
    raster = Raster(cost, rules)
    ends = raster.cells("sources", sources) if to is None else raster.cells("to", to)
    search = Search(raster, ends, initial=initial, is_towards=to is not None, budget=budget)
    search.settle()
    return search.field()


def route(
    cost: ArrayLike, start: ArrayLike, goal: ArrayLike, *, budget: float | None = None, **rules: Any
) -> Route | None:
    """The cheapest route from any start to any goal, or `None` if there is none.

    It takes the rules that `field` takes, and searches no chunk that is dearer than the goal.

        >>> runepath.dask.route(np.array([[1, 9, 1], [1, 1, 1]]), (0, 0), (0, 2)).cost
        4
    """
    raster = Raster(cost, rules)
    goals = raster.cells("goal", goal)
    search = Search(raster, raster.cells("start", start), goals=goals, budget=budget)
    search.settle()
    found = search.route()
    return found and Route(*found)
