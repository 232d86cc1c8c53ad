"""A label-correcting search over chunks, cheapest first, run from the caller's process.

Every cost found is that of a real route, so none is too low. Once no chunk's halo is offered a
lower cost than that chunk last found there, no step anywhere can lower a cost, so none is too high.

A later visit starts only from the offers that are news. Most are routes that stray over an edge and
come straight back, so it first stops at a ring a little way in. If it lowers no cost on that ring,
it could lower none by going through it.
"""

import functools
import heapq
import itertools
import logging
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import dask
import dask.array as da
import numpy as np
from dask.system import CPU_COUNT
from numpy.typing import ArrayLike

from runepath._native import Map
from runepath.dask._chunks import Cells
from runepath.dask._raster import Raster
from runepath.dask._visit import Array, Chunk, Edges, Survey, Visit

_LOG = logging.getLogger("runepath.dask")
_NO_CELLS = np.empty(0, np.int64)
# Float sums that differ only in their order differ by about this. That is no cause for a visit.
_ROUNDING = 2.0**-46


class Search:
    """Keeps a label for each cell on a chunk's border. A *slot* is a position among those cells."""

    def __init__(
        self,
        raster: Raster,
        seeds: Cells,
        *,
        initial: ArrayLike = 0,
        goals: Cells | None = None,
        is_towards: bool = False,
        budget: float | None = None,
    ) -> None:
        self._raster, self._windows = raster, raster.chunks.windows
        self._is_towards, self._budget = is_towards, budget
        self._blocks = [layer.to_delayed().ravel() for layer in raster.layers.values()]

        rims = [window.to_map(window.rim()) for window in self._windows]
        self._cells = np.unique(
            np.concatenate([*rims, seeds, _NO_CELLS if goals is None else goals])
        )
        self._borders = raster.chunks.group(self._cells)
        self._halos = [self._slots(window.to_map(window.halo())) for window in self._windows]
        self._goals = None if goals is None else self._slots(goals)
        self._seeds = self._slots(seeds)
        self._own_seeds = raster.chunks.group(seeds)

        initial = _checked(initial, len(seeds), budget)
        is_whole = self._survey() and bool((initial == np.floor(initial)).all())
        self._rules = {**raster.rules, "floats": not is_whole}
        self._unreached = np.int64(np.iinfo(np.int64).max) if is_whole else np.float64(np.inf)
        self._initial = initial.astype(self._unreached.dtype)
        self._labels = np.full(len(self._cells), self._unreached)
        # The least that each chunk has found on its own halo, and on its ring once it has a visit.
        self._found = [np.full(len(halo), self._unreached) for halo in self._halos]
        self._rings: dict[int, Array] = {}
        # For a route: where each label came from, as a position among its chunk's halo and seeds.
        self._parents = np.zeros(0 if goals is None else len(self._cells), np.int64)

    def settle(self) -> None:
        """Visits chunks until every label is exact, or every label up to the cheapest goal's."""
        # Each chunk that is due a visit, and the lowest cost that is news to it.
        due = {c: self._initial[own].min() for c, own in enumerate(self._own_seeds) if len(own)}
        visits, full, ceiling = 0, 0, self._unreached
        while due := {chunk: cost for chunk, cost in due.items() if cost < ceiling}:
            batch = heapq.nsmallest(_parallel_tasks(), due, key=due.__getitem__)
            tasks = {chunk: self._edges_task(chunk) for chunk in batch}
            found = self._run((chunk, task) for chunk, (task, _) in tasks.items())
            for (chunk, (_, seeds)), edges in zip(tasks.items(), found, strict=True):
                self._record(chunk, edges, seeds)
                del due[chunk]
            for chunk in self._neighbours(batch):
                if (news := self._news(chunk)) < due.get(chunk, self._unreached):
                    due[chunk] = news
            if self._goals is not None:
                ceiling = self._labels[self._goals].min(initial=self._unreached)
            visits, full = visits + len(batch), full + sum(edges.is_full for edges in found)
            _LOG.info("%d visits, %d of them in full; %d chunks are due", visits, full, len(due))

    def field(self) -> da.Array:
        """Every cell's cost, once the labels are settled."""
        visits = np.empty([len(sizes) for sizes in self._raster.sizes], object)
        visits.flat[:] = [self._visit(chunk)[0] for chunk in range(visits.size)]
        return da.map_blocks(
            _costs,
            da.from_array(visits, chunks=1, name=False),
            *self._raster.layers.values(),
            chunks=self._raster.sizes,
            meta=np.empty((0, 0), self._unreached.dtype),
        )

    def route(self) -> tuple[int | float, Cells] | None:
        """The cost and the cells of the route to the cheapest goal, once that is settled."""
        goals = _NO_CELLS if self._goals is None else self._goals
        if (cost := self._labels[goals].min(initial=self._unreached)) == self._unreached:
            return None
        start, ends = self._leg_ends(goals[self._labels[goals].argmin()])
        groups = self._raster.chunks.group(self._cells[ends])
        by_chunk = {chunk: legs for chunk, legs in enumerate(groups) if len(legs)}
        found = self._run((c, self._legs_task(c, ends[legs])) for c, legs in by_chunk.items())
        legs = dict(zip(itertools.chain(*by_chunk.values()), itertools.chain(*found), strict=True))
        cells = np.concatenate([self._cells[[start]], *(legs[leg] for leg in range(len(ends)))])
        return cost.item(), np.column_stack(np.divmod(cells, self._raster.shape[1]))

    def _survey(self) -> bool:
        """Checks each chunk, keeps the layers' values on the borders, and says if all is whole."""

        def task(chunk: int) -> Callable[..., Survey]:
            starts = _NO_CELLS if self._is_towards else self._seeds[self._own_seeds[chunk]]
            places = self._places(chunk, self._borders[chunk]), self._places(chunk, starts)
            return functools.partial(self._chunk(chunk, self._raster.rules).survey, *places)

        surveys = self._run((chunk, task(chunk)) for chunk in range(len(self._windows)))
        order = np.argsort(np.concatenate(self._borders))
        layers = zip(*(survey.layers for survey in surveys), strict=True)
        self._layers = [_joined(parts)[order] for parts in layers]
        return all(survey.is_whole for survey in surveys)

    def _visit(self, chunk: int, *, only_news: bool = False) -> tuple[Visit, Cells]:
        """A search from the labels as they are, and its seeds' positions among the entrances."""
        halo = self._halos[chunk]
        initial = np.concatenate([self._labels[halo], self._initial[self._own_seeds[chunk]]])
        is_news = initial[: len(halo)] < self._found[chunk]
        seeds = np.flatnonzero(is_news if only_news else initial < self._unreached)
        visit = Visit(
            self._chunk(chunk, self._rules),
            [layer[halo] for layer in self._layers],
            self._entrances(chunk)[seeds],
            initial[seeds],
            self._is_towards,
            self._budget,
        )
        return visit, seeds

    def _edges_task(self, chunk: int) -> tuple[Callable[..., Edges], Cells]:
        ring, border = self._rings.get(chunk), self._places(chunk, self._borders[chunk])
        visit, seeds = self._visit(chunk, only_news=ring is not None)
        return functools.partial(visit.edges, border, ring, self._goals is not None), seeds

    def _legs_task(self, chunk: int, ends: Cells) -> Callable[..., list[Cells]]:
        starts = self._entrances(chunk)[self._parents[ends]]
        return functools.partial(self._visit(chunk)[0].legs, starts, self._places(chunk, ends))

    def _record(self, chunk: int, edges: Edges, seeds: Cells) -> None:
        # Only a strictly lower label takes a new parent, so even free cells make no circle of them.
        is_lower = edges.border < self._labels[self._borders[chunk]]
        lowered = self._borders[chunk][is_lower]
        self._labels[lowered] = edges.border[is_lower]
        self._found[chunk] = np.minimum(self._found[chunk], edges.halo)
        self._rings[chunk] = np.minimum(self._rings.get(chunk, edges.ring), edges.ring)
        if edges.nearest is not None:
            self._parents[lowered] = seeds[edges.nearest[is_lower]]

    def _news(self, chunk: int) -> Any:
        """The lowest label on a chunk's halo that beats what the chunk itself found there."""
        labels, found = self._labels[self._halos[chunk]], self._found[chunk]
        is_lower = labels < (found * (1 - _ROUNDING) if found.dtype.kind == "f" else found)
        return labels[is_lower].min(initial=self._unreached)

    def _leg_ends(self, goal: int) -> tuple[int, Cells]:
        """The slot where the route to a goal starts, and those where it leaves each chunk."""
        ends = [goal]
        while True:
            (chunk,) = self._raster.chunks.owners(self._cells[ends[-1:]])
            halo, parent = self._halos[chunk], self._parents[ends[-1]]
            if parent >= len(halo):
                return self._seeds[self._own_seeds[chunk][parent - len(halo)]], np.array(ends[::-1])
            ends.append(halo[parent])

    def _entrances(self, chunk: int) -> Cells:
        """Where a search of a chunk can begin: on its halo, then on the query's own seeds."""
        own = self._places(chunk, self._seeds[self._own_seeds[chunk]])
        return np.concatenate([self._windows[chunk].halo(), own])

    def _neighbours(self, chunks: Iterable[int]) -> list[int]:
        halos = np.concatenate([self._halos[chunk] for chunk in chunks])
        return list(np.unique(self._raster.chunks.owners(self._cells[halos])).tolist())

    def _chunk(self, chunk: int, rules: dict[str, Any]) -> Chunk:
        return Chunk(self._windows[chunk], list(self._raster.layers), rules)

    def _slots(self, cells: Cells) -> Cells:
        return np.searchsorted(self._cells, cells)

    def _places(self, chunk: int, slots: Cells) -> Cells:
        return self._windows[chunk].from_map(self._cells[slots])

    def _run(self, tasks: Iterable[tuple[int, Callable[..., Any]]]) -> tuple[Any, ...]:
        """Calls each task with its chunk of every layer, side by side."""
        calls = [dask.delayed(task)(*(b[chunk] for b in self._blocks)) for chunk, task in tasks]
        return tuple(dask.compute(*calls))


def _checked(initial: ArrayLike, count: int, budget: float | None) -> Array:
    """A value for each of `count` seeds, once the engine has accepted the values and the budget."""
    Map([[True]]).field(np.zeros((count, 2), np.int64), initial=initial, budget=budget)
    return np.broadcast_to(initial, count)


def _joined(parts: Sequence[Array]) -> Array:
    concatenate = np.ma.concatenate if any(map(np.ma.is_masked, parts)) else np.concatenate
    return np.asanyarray(concatenate(parts))


def _costs(visits: Array, *blocks: Array) -> Array:
    visit: Visit = visits.item()
    return visit.costs(*blocks)


def _parallel_tasks() -> int:
    """More visits at once would only run on older labels, and so be repeated more often."""
    client: Any = getattr(dask.base.get_scheduler(), "__self__", None)
    if hasattr(client, "nthreads"):
        return max(1, sum(client.nthreads().values()))
    return int(dask.config.get("num_workers", None) or CPU_COUNT)
