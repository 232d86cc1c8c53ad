"""Where chunks lie, and which cells they share. A cell is its position in reading order."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.int64]

# A ring lies this share of its chunk's side from the edge.
_RING_DEPTH = 1 / 32


@dataclass(frozen=True)
class Span:
    """A chunk's extent along one axis, and its halo's, which goes past ends that join."""

    first: int
    start: int
    stop: int
    last: int
    length: int
    """That of the whole axis."""

    @property
    def own(self) -> slice:
        """The chunk's part of the window."""
        return slice(self.start - self.first, self.stop - self.first)

    @property
    def positions(self) -> Cells:
        """Where each position of the window lies on the whole axis."""
        return np.arange(self.first, self.last, dtype=np.int64) % self.length


@dataclass(frozen=True)
class Window:
    """A chunk with its halo: the cells that one step can reach from it."""

    rows: Span
    cols: Span
    reach: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows.last - self.rows.first, self.cols.last - self.cols.first

    @property
    def own(self) -> tuple[slice, slice]:
        return self.rows.own, self.cols.own

    def halo(self) -> Cells:
        """The `(row, col)` in the window of each cell round the chunk."""
        height, width = self.shape
        return _frame((slice(0, height), slice(0, width)), self.own)

    def rim(self) -> Cells:
        """The `(row, col)` in the window of each cell that may be in another's halo."""
        return _frame(self.own, self._inset(self.reach))

    def ring(self) -> Cells:
        """The `(row, col)` in the window of a ring a little way in, which no step can leap."""
        depth = math.ceil(min(self.shape) * _RING_DEPTH)
        return _frame(self._inset(depth), self._inset(depth + self.reach))

    def to_map(self, places: Cells) -> Cells:
        """The cells of the whole map that lie at these `(row, col)` of the window."""
        rows, cols = self.rows.positions[places[:, 0]], self.cols.positions[places[:, 1]]
        return rows * self.cols.length + cols

    def from_map(self, cells: Cells) -> Cells:
        """The `(row, col)` in the window of some of the chunk's own cells."""
        rows, cols = np.divmod(cells, self.cols.length)
        return np.column_stack([rows - self.rows.first, cols - self.cols.first])

    def _inset(self, depth: int) -> tuple[slice, slice]:
        rows, cols = (slice(own.start + depth, own.stop - depth) for own in self.own)
        return rows, cols


class Chunks:
    """The chunks of a map, numbered in reading order."""

    def __init__(self, sizes: Sequence[Sequence[int]], reach: int, wraps: Sequence[bool]) -> None:
        self._rows, self._cols = (
            _spans(axis, reach, joins) for axis, joins in zip(sizes, wraps, strict=True)
        )
        self.windows = [Window(rows, cols, reach) for rows in self._rows for cols in self._cols]

    def owners(self, cells: Cells) -> Cells:
        """The chunk that each cell is in."""
        rows, cols = np.divmod(cells, self._cols[0].length)
        down = np.searchsorted([span.stop for span in self._rows], rows, side="right")
        across = np.searchsorted([span.stop for span in self._cols], cols, side="right")
        return np.asarray(down * len(self._cols) + across, np.int64)

    def group(self, cells: Cells) -> list[Cells]:
        """For each chunk, the positions in `cells` of those that it holds."""
        owners = self.owners(cells)
        counts = np.bincount(owners, minlength=len(self.windows))
        return np.split(np.argsort(owners, kind="stable"), np.cumsum(counts)[:-1])


def _spans(sizes: Sequence[int], reach: int, wraps: bool) -> list[Span]:
    length = sum(sizes)
    least, most = (-reach, length + reach) if wraps else (0, length)
    return [
        Span(max(start - reach, least), start, stop, min(stop + reach, most), length)
        for start, stop in itertools.pairwise(itertools.accumulate(sizes, initial=0))
    ]


def _frame(outer: tuple[slice, slice], inner: tuple[slice, slice]) -> Cells:
    """The `(row, col)` of the cells of one rectangle that are not in another."""
    rows, cols = (np.arange(side.start, side.stop, dtype=np.int64) for side in outer)
    is_beside = (rows >= inner[0].start) & (rows < inner[0].stop)
    is_side = (cols < inner[1].start) | (cols >= inner[1].stop)
    bands = (rows[~is_beside], cols), (rows[is_beside], cols[is_side])
    return np.concatenate(
        [
            np.column_stack([down.repeat(len(across)), np.tile(across, len(down))])
            for down, across in bands
        ]
    )
