"""Exact, very fast cheapest routes on tile grids with rules.

Every cell, in arguments and results, is `(row, col)`, as NumPy indexes them.

    >>> m = runepath.Map([[1, 9, 1], [1, 1, 1]])
    >>> m.route((0, 0), (0, 2)).cells.tolist()
    [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    >>> m.field((0, 0)).cost
    array([[0, 9, 4],
           [1, 2, 3]])
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from runepath._native import VERSION as _VERSION
from runepath._native import Field, Map, Picture, Route, load, parse, solve
from runepath._records import Bridge, Link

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


class StaleError(RuntimeError, ValueError):
    """A field or a route needs its map as it was, and the map has since been edited."""


class CostOverflowError(OverflowError, ValueError):
    """A cost to be reported is past 2^63 - 1, or past the largest float."""


# Type checkers would take any misspelt name for a module.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> ModuleType:
        # Dask is optional, and slow to import.
        if name == "dask":
            return importlib.import_module("runepath.dask")
        raise AttributeError(f"module 'runepath' has no attribute {name!r}")
