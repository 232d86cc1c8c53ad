"""Exact, very fast cheapest routes on tile grids with rules.

Every cell, in arguments and results, is `(row, col)`, as NumPy indexes them.

    >>> m = runepath.Map([[1, 9, 1], [1, 1, 1]])
    >>> m.route((0, 0), (0, 2)).cells.tolist()
    [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    >>> m.field((0, 0)).cost
    array([[0, 9, 4],
           [1, 2, 3]])
"""

from typing import NamedTuple

from runepath._native import VERSION as _VERSION
from runepath._native import Field, Map, Picture, Route, load, parse, solve

__version__ = _VERSION
__all__ = [
    "Bridge",
    "CostOverflowError",
    "Field",
    "Link",
    "Map",
    "Picture",
    "Route",
    "StaleError",
    "load",
    "parse",
    "solve",
]


class Link(NamedTuple):
    """A jump from one ground cell to another, for `cost` and nothing else.

    `two_way` adds the reverse. A `forced` link is taken at once on stepping onto `start`; any
    other may be taken whenever the walker stands there.

        >>> ladder = runepath.Link((0, 0), (0, 2), cost=3)
        >>> runepath.Map([[True, False, True]], links=[ladder]).cost((0, 0), (0, 2))
        3
    """

    start: tuple[int, int]
    end: tuple[int, int]
    cost: float = 0
    two_way: bool = False
    forced: bool = False


class Bridge(NamedTuple):
    """How blanks are entered.

    Each pays `cost` on top of the step. At most `span` are entered in a row, and `charges` in the
    whole route; `None` or `inf` is no limit.

        >>> plank = runepath.Bridge(cost=2, span=1)
        >>> runepath.Map([[1, 1, 1]], blanks=[[0, 1, 0]], bridge=plank).cost((0, 0), (0, 2))
        4
    """

    cost: float = 0
    span: float | None = 1
    charges: float | None = None


class StaleError(RuntimeError, ValueError):
    """A field or a route needs its map as it was, and the map has since been edited."""


class CostOverflowError(OverflowError, ValueError):
    """A cost to be reported is past 2^63 - 1, or past the largest float."""
