"""What a worker does with one chunk. Each method is a task, and takes the chunk of each layer."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from runepath._native import Field, Map
from runepath.dask._chunks import Cells, Window

Array = NDArray[Any]
Layer = tuple[str, str | None]
"""A keyword of `Map`, and a side where that keyword takes a mask for each."""

_SHIFTED = {"odd-r": "even-r", "even-r": "odd-r", "odd-q": "even-q", "even-q": "odd-q"}


class Survey(NamedTuple):
    """Whether a chunk's answers are whole, and each layer's values on its border."""

    is_whole: bool
    layers: list[Array]


class Edges(NamedTuple):
    """The costs that a search found on a chunk's border, halo and ring."""

    border: Array
    halo: Array
    ring: Array
    is_full: bool
    """Whether it went on past the ring."""
    nearest: Array | None
    """For each cell of the border, the seed that gives its cost."""


class Chunk:
    """What makes a map of one chunk. Its `border` holds its rim, and any ends of the query."""

    def __init__(self, window: Window, layers: Sequence[Layer], rules: Mapping[str, Any]) -> None:
        self.window, self.layers, self.rules = window, layers, rules

    def survey(self, border: Cells, starts: Cells, *blocks: Array) -> Survey:
        """Checks the chunk's own cells, and the `starts` among them."""
        corner = np.array([self.window.rows.start, self.window.cols.start])
        inset = [own.start for own in self.window.own]
        try:
            costs = self.build(blocks).field(starts - inset, budget=0).costs
        except ValueError as error:
            raise ValueError(_moved(str(error), corner)) from None
        return Survey(costs.dtype.kind == "i", [b[tuple((border - inset).T)] for b in blocks])

    def build(self, arrays: Sequence[Array]) -> Map:
        keywords = dict(self.rules)
        for (name, side), array in zip(self.layers, arrays, strict=True):
            keywords[name] = array if side is None else {**keywords.get(name, {}), side: array}
        if (layout := keywords.get("hex", "")) in _SHIFTED:
            alternating = self.window.rows if layout.endswith("r") else self.window.cols
            keywords["hex"] = _SHIFTED[layout] if alternating.first % 2 else layout
        return Map(**keywords)


class Visit:
    """A search of one chunk and its halo, from `seeds` that start at their `initial` costs."""

    def __init__(
        self,
        chunk: Chunk,
        halo_layers: Sequence[Array],
        seeds: Cells,
        initial: Array,
        is_towards: bool,
        budget: float | None,
    ) -> None:
        self.chunk, self.halo_layers = chunk, halo_layers
        self.seeds, self.initial, self.is_towards, self.budget = seeds, initial, is_towards, budget

    def edges(
        self, border: Cells, known: Array | None, with_nearest: bool, *blocks: Array
    ) -> Edges:
        """Stops at the ring, unless that lowers one of the costs that are `known` there."""
        m, halo, ring = self._map(blocks), self.chunk.window.halo(), self.chunk.window.ring()
        is_full = known is None
        field = self._field(m, stop_at=None if is_full else ring)
        if known is not None and (field.cost[tuple(ring.T)] < known).any():
            del field  # Two at once would double the task's memory.
            field, is_full = self._field(m), True
        on_border, on_halo, on_ring = (field.cost[tuple(at.T)] for at in (border, halo, ring))
        nearest = field.nearest[tuple(border.T)] if with_nearest else None
        return Edges(on_border, on_halo, on_ring, is_full, nearest)

    def costs(self, *blocks: Array) -> Array:
        return self._field(self._map(blocks)).cost[self.chunk.window.own]

    def legs(self, starts: Cells, ends: Cells, *blocks: Array) -> list[Cells]:
        """The cells of the whole map that lead from each start to its end, the start left out."""
        routes = self._map(blocks).routes(starts, ends, threads=1)
        if None in routes:
            raise ValueError("the map's arrays changed during the search")
        return [self.chunk.window.to_map(route.cells[1:]) for route in routes if route]

    def _field(self, m: Map, stop_at: Cells | None = None) -> Field:
        sources, targets = (None, self.seeds) if self.is_towards else (self.seeds, None)
        return m.field(
            sources, to=targets, initial=self.initial, budget=self.budget, stop_at=stop_at
        )

    def _map(self, blocks: Sequence[Array]) -> Map:
        window, arrays = self.chunk.window, []
        halo = tuple(window.halo().T)
        for block, around in zip(blocks, self.halo_layers, strict=True):
            empty = np.ma.empty if np.ma.is_masked(block) or np.ma.is_masked(around) else np.empty
            array: Array = empty(window.shape, block.dtype)
            array[window.own], array[halo] = block, around
            arrays.append(array)
        return self.chunk.build(arrays)


def _moved(message: str, corner: Cells) -> str:
    """A message about a chunk, with its cells counted from the corner of the whole map."""

    def move(cell: re.Match[str]) -> str:
        return f"({int(cell[1]) + corner[0]}, {int(cell[2]) + corner[1]})"

    return re.sub(r"\((\d+), (\d+)\)", move, message)
