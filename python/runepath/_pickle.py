"""A map as plain data. Pickles name `restore`, so it must stay here and read every old version.

docs/python.md describes the format.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from runepath._arrays import pairs
from runepath._native import Map

VERSION = 2

_State = dict[str, Any]
_Layer = tuple[str, bytes]

_KEYWORDS = ("color_names", "network_names", "key_names", "floats")
_SIDES = ("no_exit", "no_entry")


def reduce(m: Map, unlisted: _State) -> tuple[Callable[[int, _State], Map], tuple[int, _State]]:
    """What `Map.__reduce__` returns. `unlisted` holds what `m` has no attribute for."""
    names = ["walls", "blanks", *unlisted.pop("rare_layers")]
    names += ["colors"] if m.color_names else []
    names += ["portals", "tolls", "networks"] if m.network_names else []
    names += ["keys", "doors"] if m.key_names else []
    rules, (cells, costs) = m.rules, unlisted.pop("large_costs")
    state = {
        "shape": m.shape,
        "layers": {"cost": _pack(m.entry_costs), **{n: _pack(getattr(m, n)) for n in names}},
        "sides": {n: {s: _pack(mask) for s, mask in getattr(m, n).items()} for n in _SIDES},
        "large_costs": list(zip(pairs(cells), costs.tolist(), strict=True)),
        "rules": {**rules, "bridge": rules["bridge"] and tuple(rules["bridge"])},
        "links": [tuple(link) for link in m.links],
        **{name: getattr(m, name) for name in (*_KEYWORDS, "starts", "goals", "notes", "prepared")},
        **unlisted,
    }
    return restore, (VERSION, state)


def restore(version: int, state: _State) -> Map:
    """The map that `reduce` described."""
    if version == 1:
        state = _from_version_1(state)
    elif version != VERSION:
        raise ValueError(
            f"this map was pickled in format {version}, but this runepath reads 1 to {VERSION}"
        )

    def unpacked(layers: dict[str, _Layer]) -> dict[str, NDArray[Any]]:
        return {name: _unpack(layer, state["shape"]) for name, layer in layers.items()}

    keywords: _State = {
        **state["rules"],
        **unpacked(state["layers"]),
        **{name: unpacked(masks) for name, masks in state["sides"].items()},
        **{name: state[name] for name in (*_KEYWORDS, "links")},
        "_rounding": state["rounding"],
    }

    # A link can only be added between open cells, so the walls that suspend links go up last.
    walls = keywords["walls"]
    shut = [cell for link in state["links"] for cell in link[:2] if walls[cell]]
    for cell in shut:
        walls[cell] = False
    m = Map(**keywords)
    m.set_wall(shut, True)

    for cell, cost in state["large_costs"]:
        m.set_cost(cell, cost)
    m._set_origin(state)
    if state["prepared"]:
        m.prepare()
    return m


def _from_version_1(state: _State) -> _State:
    # It could hold a price for staying on one colour, which was never paid.
    changes = {(a, b): cost for (a, b), cost in state["rules"]["changes"].items() if a != b}
    lacking = {"sides": {}, "key_names": [], "rounding": 0, "prepared": False}
    lacking |= {"budget": None, "georeference": None}
    return {**state, **lacking, "rules": {**state["rules"], "changes": changes}}


def _pack(layer: NDArray[Any]) -> _Layer:
    if layer.dtype == bool:
        return "bits", np.packbits(layer).tobytes()
    dtype = "<f8"
    if layer.dtype.kind == "i":
        most = layer.max()
        dtype = next(d for d in ("<i1", "<i2", "<i4", "<i8") if most <= np.iinfo(d).max)
    return dtype, layer.astype(dtype, copy=False).tobytes()


def _unpack(layer: _Layer, shape: tuple[int, int]) -> NDArray[Any]:
    dtype, data = layer
    if dtype == "bits":
        bits = np.unpackbits(np.frombuffer(data, np.uint8))
        return bits[: shape[0] * shape[1]].reshape(shape).view(bool)
    return np.frombuffer(data, dtype).reshape(shape)
