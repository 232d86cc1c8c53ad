"""A map as plain data. Pickles name `restore`, so it must stay here and read every old version.

docs/python.md describes the format.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from runepath._arrays import pairs
from runepath._native import Map

VERSION = 1

_State = dict[str, Any]
_Layer = tuple[str, bytes]


def reduce(m: Map, unlisted: _State) -> tuple[Callable[[int, _State], Map], tuple[int, _State]]:
    """What `Map.__reduce__` returns. `unlisted` holds what `m` has no attribute for."""
    layers = {"cost": m.entry_costs, "walls": m.walls, "blanks": m.blanks}
    if m.color_names:
        layers["colors"] = m.colors
    if m.network_names:
        layers |= {"portals": m.portals, "tolls": m.tolls, "networks": m.networks}
    rules, (cells, costs) = m.rules, unlisted["large_costs"]
    state = {
        "shape": m.shape,
        "layers": {name: _pack(layer) for name, layer in layers.items()},
        "rules": {**rules, "bridge": rules["bridge"] and tuple(rules["bridge"])},
        "links": [tuple(link) for link in m.links],
        "color_names": m.color_names,
        "network_names": m.network_names,
        "floats": m.floats,
        "starts": m.starts,
        "goals": m.goals,
        "notes": m.notes,
        **unlisted,
        "large_costs": list(zip(pairs(cells), costs.tolist(), strict=True)),
    }
    return restore, (VERSION, state)


def restore(version: int, state: _State) -> Map:
    """The map that `reduce` described."""
    if version != VERSION:
        raise ValueError(
            f"this map was pickled in format {version}, but this runepath reads format {VERSION}"
        )
    layers = {name: _unpack(layer, state["shape"]) for name, layer in state["layers"].items()}

    # A link can only be added between open cells, so the walls that suspend links go up last.
    walls = layers["walls"]
    doors = [cell for link in state["links"] for cell in link[:2] if walls[cell]]
    for door in doors:
        walls[door] = False
    keywords = {key: state[key] for key in ("links", "color_names", "network_names", "floats")}
    # A price for staying on one colour was never paid.
    changes = {(a, b): cost for (a, b), cost in state["rules"]["changes"].items() if a != b}
    m = Map(**{**layers, **keywords, **state["rules"], "changes": changes})
    m.set_wall(doors, True)

    for cell, cost in state["large_costs"]:
        m.set_cost(cell, cost)
    m._set_origin(state)
    return m


def _pack(layer: NDArray[Any]) -> _Layer:
    if layer.dtype == bool:
        return "bits", np.packbits(layer).tobytes()
    dtype = "<f8"
    if layer.dtype.kind == "i":
        most = layer.max()
        dtype = next(d for d in ("<i1", "<i2", "<i4", "<i8") if most <= np.iinfo(d).max)
    return dtype, layer.astype(dtype).tobytes()


def _unpack(layer: _Layer, shape: tuple[int, int]) -> NDArray[Any]:
    dtype, data = layer
    if dtype == "bits":
        bits = np.unpackbits(np.frombuffer(data, np.uint8))
        return bits[: shape[0] * shape[1]].reshape(shape).view(bool)
    return np.frombuffer(data, dtype).reshape(shape)
