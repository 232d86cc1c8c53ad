"""Times fields under the rules of real maps from Python, with the making of the map counted.

    python bench/map_rules.py [mean] [lattices] [layers]

Contenders take turns, the median counts, and each answer is checked against a peer's.
"""

import multiprocessing
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import runepath
import tcod.path
from numpy.typing import NDArray
from scipy import sparse
from skimage.graph import MCP_Geometric
from timing import check, duration, print_table, race

Array = NDArray[Any]
SHAPE, START = (1500, 1500), (750, 750)
CELL_SIZE = (20.0, 30.0)
SIDES = {"n": (-1, 0), "e": (0, 1), "s": (1, 0), "w": (0, -1)}
OPPOSITE = {"n": "s", "e": "w", "s": "n", "w": "e"}
AXIAL = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)]
KNIGHT = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]


def field(cost: Array, **rules: Any) -> Array:
    return runepath.Map(cost, **rules).field(START).cost


def hills() -> Array:
    """Smooth heights from -1 to 1."""
    rows, cols = np.ogrid[: SHAPE[0], : SHAPE[1]]
    return np.asarray((np.sin(rows / 37) * np.cos(cols / 53) + np.sin((rows + cols) / 91)) / 2)


def raster(kind: str) -> Array:
    return np.random.default_rng(1).uniform(1, 9, SHAPE) if kind == "noisy" else 5 + 4 * hills()


def board(costs: str) -> tuple[Array, Array]:
    """Whole costs, and walls on a quarter of the cells, but not near the start."""
    rng = np.random.default_rng(1)
    walls = rng.random(SHAPE) < 0.25
    walls[START[0] - 5 : START[0] + 5, START[1] - 5 : START[1] + 5] = False
    return rng.integers(1, 10 if costs == "1 to 9" else 2, SHAPE, np.int32), walls


def mean_field(cost: Array) -> Array:
    return field(cost, pricing="mean", moves=8, corners="always", cell_size=CELL_SIZE)


def mcp_field(cost: Array) -> Array:
    return np.asarray(MCP_Geometric(cost, sampling=CELL_SIZE).find_costs([START])[0])


def added_memory(solve: Callable[[Array], Array], cost: Array) -> float:
    """How many MiB a first call adds to the peak of its process. It needs Linux."""

    def mebibytes(name: str) -> float:
        return int(re.findall(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024

    Path("/proc/self/clear_refs").write_text("5")
    before = mebibytes("VmRSS")
    solve(cost)
    return mebibytes("VmHWM") - before


def mean_pricing() -> Iterator[list[str]]:
    for kind in ("noisy", "smooth"):
        cost, job = raster(kind), f"mean-priced field, {kind}, 8 moves, cells of 20 by 30"
        check(np.allclose(mean_field(cost), mcp_field(cost), rtol=1e-9, atol=0), job)
        peer, ours = race(partial(mcp_field, cost), partial(mean_field, cost), rounds=3)
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            memory = [pool.apply(added_memory, (solve, cost)) for solve in (mcp_field, mean_field)]
        times = [duration(peer), duration(ours), f"{peer / ours:.1f}x"]
        yield [job, *times, *(f"{mebibytes:.0f}" for mebibytes in memory)]


def tcod_field(cost: Array, edge_map: Array) -> Array:
    distances = tcod.path.maxarray(SHAPE, np.int32)
    distances[START] = 0
    return np.asarray(tcod.path.dijkstra2d(distances, cost, edge_map=edge_map, out=distances))


def lattices() -> Iterator[list[str]]:
    kinds: list[tuple[str, list[tuple[int, int]], dict[str, Any]]]
    kinds = [("hexes", AXIAL, {"hex": "axial"}), ("a knight", KNIGHT, {"moves": KNIGHT})]
    for name, steps, rules in kinds:
        reach = np.max(steps)
        edge_map = np.zeros((2 * reach + 1,) * 2, np.int32)
        edge_map[tuple(np.transpose(steps) + reach)] = 1
        for costs in ("uniform", "1 to 9"):
            (cost, walls), job = board(costs), f"field, {name}, {costs}, 25% walls"
            theirs = partial(tcod_field, np.where(walls, 0, cost), edge_map)
            mine = partial(field, cost, walls=walls, **rules)
            check((mine().clip(max=np.iinfo(np.int32).max) == theirs()).all(), job)
            peer, ours = race(theirs, mine, rounds=3)
            yield [job, duration(peer), duration(ours), f"{peer / ours:.1f}x"]


def scipy_field(cost: Array, walls: Array, rules: dict[str, Any]) -> Array:
    """The field with 4 moves, from a graph that is written out side by side."""
    cells, edges = np.arange(cost.size).reshape(SHAPE), []
    for side, (down, across) in SIDES.items():
        ahead = np.roll(cells, (-down, -across), (0, 1))
        is_open, price = ~walls & ~walls.flat[ahead], cost.flat[ahead].astype(float)
        if "wrap" not in rules:
            is_open &= ahead - cells == down * SHAPE[1] + across
        if fences := rules.get("fences"):
            is_open &= ~fences[side] & ~fences[OPPOSITE[side]].flat[ahead]
        if slope := rules.get("slope"):
            rise = rules["heights"].flat[ahead] - rules["heights"]
            is_open &= rise <= slope["max_up"]
            price += np.where(rise > 0, rise * slope["up"], -rise * slope["down"])
        edges.append((price[is_open], cells[is_open], ahead[is_open]))
    prices, tails, heads = map(np.concatenate, zip(*edges, strict=True))
    graph = sparse.csr_array((prices, (tails, heads)), shape=(cost.size,) * 2)
    return np.asarray(sparse.csgraph.dijkstra(graph, indices=cells[START]).reshape(SHAPE))


def layers() -> Iterator[list[str]]:
    rng = np.random.default_rng(2)
    slope = {"up": 2, "down": 1, "max_up": 3}
    additions: dict[str, dict[str, Any]] = {
        "closed sides": {"fences": {side: rng.random(SHAPE) < 0.03 for side in SIDES}},
        "wrap": {"wrap": "both"},
        "slopes": {"heights": (hills() * 200).astype(np.int32), "slope": slope},
    }
    for costs in ("uniform", "1 to 9"):
        cost, walls = board(costs)
        for name, rules in additions.items():
            job, ruled = (
                f"field, {name}, {costs}, 25% walls",
                partial(field, cost, walls=walls, **rules),
            )
            found = np.where(ruled() < np.iinfo(np.int64).max, ruled(), np.inf)
            check((found == scipy_field(cost, walls, rules)).all(), job)
            plain, ours = race(partial(field, cost, walls=walls), ruled)
            yield [job, duration(plain), duration(ours), f"{ours / plain:.2f}x"]


TABLES = {
    "mean": (mean_pricing, ["MCP_Geometric", "runepath", "Lead", "Its MiB", "Our MiB"]),
    "lattices": (lattices, ["tcod", "runepath", "Lead"]),
    "layers": (layers, ["Without", "With", "Ratio"]),
}

if __name__ == "__main__":
    for table in sys.argv[1:] or TABLES:
        rows, columns = TABLES[table]
        print_table(["Job", *columns], rows())
