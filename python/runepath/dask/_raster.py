"""The arguments of a map, with its layers as Dask arrays that are chunked alike."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import dask.array as da
import numpy as np
from numpy.typing import ArrayLike

from runepath._native import Map
from runepath.dask._chunks import Cells, Chunks
from runepath.dask._visit import Layer

_LAYERS = ("walls", "blanks", "colors", "heights")
_LAYERS_BY_SIDE = ("no_exit", "no_entry", "fences")
_NEED_JUMPS = ("links", "portals", "tolls", "networks", "network_names")
_LAYERS_TO_REMEMBER = ("ice", "keys", "doors", "key_names")
_RULES_TO_REMEMBER = ("turn", "facing", "run", "collect", "bridge")

# A search takes some 30 bytes a cell, so larger chunks are split to keep a task near 500 MB.
_LONGEST_SIDE = 4096


class Raster:
    """`layers` and `rules` together are the arguments of `Map`, but for `wrap`."""

    def __init__(self, given: ArrayLike, keywords: Mapping[str, Any]) -> None:
        cost = _as_dask(given, "auto")
        if cost.ndim != 2 or not cost.size > 0:
            raise ValueError(f"cost must be 2-D and have cells, but its shape is {cost.shape}")
        self.shape: tuple[int, int] = cost.shape
        self.sizes = _chunk_sizes(cost.chunks)
        self.rules = {name: value for name, value in keywords.items() if value is not None}
        _refuse(self.rules.keys() & _NEED_JUMPS, "a jump")
        _refuse(self.rules.keys() & _LAYERS_TO_REMEMBER, "a walker's memory")
        self.layers: dict[Layer, da.Array] = {("cost", None): cost.rechunk(self.sizes)}
        for layer, values in list(self._take_layers()):
            self.layers[layer] = self._like_cost(layer[0], values)

        wrap = self.rules.pop("wrap", None)
        found, default = self._probe((1, 1), None), Map([[True]]).rules
        _refuse({n for n in _RULES_TO_REMEMBER if found[n] != default[n]}, "a walker's memory")
        reach = int(np.abs(found["moves"]).max()) if isinstance(found["moves"], list) else 1
        self.chunks = Chunks(self.sizes, reach, self._wraps(wrap))
        if found["hex"]:
            self.rules["hex"] = found["hex"]

    def cells(self, name: str, given: Any) -> Cells:
        """Reads one `(row, col)`, many of them, or a bool mask of the map's shape."""
        if isinstance(given, set | frozenset | Iterator):
            given = list(given)
        array = given if isinstance(given, da.Array) else np.asarray(given)
        if array.dtype == bool:
            array = da.argwhere(self._like_cost(name, array))
        pairs = np.asarray(array)
        if pairs.shape not in [(0,), (2,)] and pairs.shape[1:] != (2,):
            raise ValueError(f"{name} must be one (row, col) or an (N, 2) array of them")
        if pairs.size and pairs.dtype.kind not in "iu":
            raise TypeError(f"{name} must be made of integers, not {pairs.dtype}")
        pairs = pairs.reshape(-1, 2)
        for row, col in pairs[((pairs < 0) | (pairs >= self.shape)).any(axis=1)][:1]:
            raise IndexError(f"cell ({row}, {col}) is outside the map, whose shape is {self.shape}")
        return pairs.astype(np.int64) @ np.array([self.shape[1], 1], np.int64)

    def _take_layers(self) -> Iterator[tuple[Layer, ArrayLike]]:
        for name in _LAYERS:
            if self.rules.get(name, False) is not False:
                yield (name, None), self.rules.pop(name)
        for name in _LAYERS_BY_SIDE:
            if isinstance(self.rules.get(name), Mapping):
                yield from (((name, side), mask) for side, mask in self.rules.pop(name).items())

    def _like_cost(self, name: str, given: ArrayLike) -> da.Array:
        if (shape := np.shape(given)) != self.shape:
            raise ValueError(
                f"{name} must have the map's shape {self.shape}, but its shape is {shape}"
            )
        return _as_dask(given, self.sizes).rechunk(self.sizes)

    def _wraps(self, wrap: Any) -> tuple[bool, bool]:
        """Whether rows and columns wrap. The engine judges each on a strip of the map's length."""
        height, width = self.shape
        down, across = (str(wrap).lower() in (axis, "both") for axis in "yx")
        if down:
            self._probe((height, 1), "y")
        if across:
            self._probe((1, width), "x")
        if not (down or across):
            self._probe((1, 1), wrap)
        return down, across

    def _probe(self, shape: tuple[int, int], wrap: Any) -> dict[str, Any]:
        """Checks the rules on an empty map, and gives them as the engine spells them."""
        return Map(np.ones(shape, bool), wrap=wrap, **self.rules).rules


def _refuse(names: set[str], need: str) -> None:
    if names:
        raise ValueError(
            f"runepath.dask cannot take {min(names)}=, which needs {need}; runepath.Map can"
        )


def _as_dask(given: Any, chunks: Any) -> da.Array:
    if isinstance(given, da.Array):
        return given
    # Stores such as Zarr's and HDF5's are read a chunk at a time.
    return da.from_array(given if hasattr(given, "dtype") else np.asarray(given), chunks)


def _chunk_sizes(chunks: Sequence[Sequence[int]]) -> tuple[tuple[int, ...], ...]:
    is_large = max(chunks[0]) * max(chunks[1]) > _LONGEST_SIDE**2

    def split(size: int) -> Iterator[int]:
        parts = -(-size // _LONGEST_SIDE) if is_large else min(size, 1)
        return ((size + part) // parts for part in range(parts))

    return tuple(tuple(part for size in axis for part in split(size)) for axis in chunks)
