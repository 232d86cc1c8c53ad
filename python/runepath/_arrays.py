"""The NumPy work that the native module hands back. None of it is on the common path."""

import numbers
import reprlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from runepath._records import Link

_MAX_CELLS = 2**28


def plain(name: str, given: ArrayLike) -> tuple[NDArray[Any], NDArray[np.bool_] | None]:
    """The argument `name` as a C-ordered array of native numbers, and its mask if it has one."""
    try:
        array = np.asanyarray(given)
    except ValueError as error:
        raise ValueError(f"{name} must have rows of equal length: {reprlib.repr(given)}") from error
    # A broadcast view can stand for far more elements than memory holds. In a list of cells,
    # each has two.
    if array.size > _MAX_CELLS * (2 if array.shape[1:] == (2,) else 1):
        raise ValueError(f"{name} has shape {array.shape}, past the limit of 2^28 cells")
    mask = np.ma.getmaskarray(array) if _is_masked(array) else None
    array = np.asarray(array)
    if isinstance(given, list | tuple) and array.dtype.kind == "f" and _is_huge(array):
        # NumPy rounds a list to floats rather than refuse an integer that is too large.
        array = np.array(given, dtype=object)
    if array.dtype == object:
        array = _unboxed(name, array if mask is None else np.where(mask, 1, array))
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}: {reprlib.repr(given)}")
    dtype = array.dtype.newbyteorder("=")
    if dtype.kind == "f" and dtype.itemsize not in (4, 8):
        dtype = np.dtype(np.float64)
    return np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED"]), mask


def _is_masked(array: NDArray[Any]) -> bool:
    # Naming `np.ma` imports it, which takes longer than most queries.
    return type(array) is not np.ndarray and np.ma.isMaskedArray(array)


def _is_huge(array: NDArray[Any]) -> bool:
    return bool((array[np.isfinite(array)] >= np.float64(2**63)).any())


def _unboxed(name: str, array: NDArray[np.object_]) -> NDArray[Any]:
    for index, value in np.ndenumerate(array):
        place = f"{name} at {index}" if index else name
        if not isinstance(value, numbers.Real | np.bool_):
            raise TypeError(f"{place} must be a number, not {reprlib.repr(value)}")
        if isinstance(value, int) and not -(2**63) <= value < 2**63:
            raise ValueError(f"{place} must be from 0 to 2^63 - 1, not {reprlib.repr(value)}")
    unboxed = np.array(array.tolist())
    return unboxed.astype(np.float64) if unboxed.dtype == object else unboxed


def pairs(cells: NDArray[np.int64]) -> list[tuple[int, int]]:
    """An `(N, 2)` array as a list of tuples."""
    return [(row, col) for row, col in cells.tolist()]


def links(
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
    wholes: NDArray[np.int64],
    floats: NDArray[np.float64],
    *flags: NDArray[np.bool_],
) -> list[Link]:
    """Joins columns into `Link`s. A cost is in `wholes`, unless that holds -1 for it."""
    costs = np.where(wholes < 0, floats.astype(object), wholes.astype(object))
    return list(map(Link, pairs(starts), pairs(ends), costs, *(flag.tolist() for flag in flags)))


def move_table(
    columns: dict[str, NDArray[Any]],
    kinds: Sequence[str],
    colors: Sequence[str | int],
    keys: Sequence[str | int],
) -> np.recarray[Any, Any]:
    """Joins columns into `Route.moves`. Whatever has a name comes as its position, or -1."""
    for column, names in (("kind", kinds), ("color", colors), ("key", keys)):
        is_numbered = bool(names) and all(isinstance(name, int) for name in names)
        columns[column] = np.array([*names, -1 if is_numbered else ""])[columns[column]]
    fields = [(name, column.dtype) for name, column in columns.items()]
    return np.rec.fromarrays(list(columns.values()), dtype=fields)
