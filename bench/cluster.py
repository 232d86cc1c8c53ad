"""Times `runepath.dask` on a cluster of two worker processes with 2 GiB each, on this machine.

    python bench/cluster.py [SIDE] [--chunk SIDE] [--kill]

The raster is float32 noise with 8 moves and mean pricing, made chunk by chunk. It may be too large
for `Map`, so the field is checked by itself: each cell must cost what its best neighbour offers.
"""

import argparse
import itertools
import logging
import math
import os
import re
import time
from typing import Any

import dask
import dask.array as da
import numpy as np
import runepath.dask
from distributed import Client, LocalCluster
from numpy.typing import NDArray
from timing import check, duration, print_table

RULES: dict[str, Any] = {"moves": 8, "corners": "always", "pricing": "mean"}


class Visits(logging.Handler):
    """Counts the visits to chunks, and kills a worker once `fatal` of them have been in full."""

    def __init__(self, client: Client, fatal: int | None) -> None:
        super().__init__()
        self.client, self.fatal, self.count, self.full = client, fatal, 0, 0

    def emit(self, record: logging.LogRecord) -> None:
        self.count, self.full, _ = map(int, re.findall(r"\d+", record.getMessage()))
        if self.fatal is not None and self.full >= self.fatal:
            self.fatal = None
            os.kill(min(self.client.run(os.getpid).values()), 9)


def unexplained(field: NDArray[Any], cost: NDArray[Any]) -> int:
    """How many cells of a block, its rim aside, do not cost what their best neighbour offers."""
    inner, count = (slice(1, -1),) * 2, 0
    for top in range(0, len(field) - 2, 64):
        labels, costs = field[top : top + 66], cost[top : top + 66].astype(float)
        best = np.full(labels[inner].shape, np.inf)
        for step in set(itertools.product((-1, 0, 1), repeat=2)) - {(0, 0)}:
            ahead = tuple(slice(1 + d, n - 1 + d) for d, n in zip(step, labels.shape, strict=True))
            offer = labels[ahead] + (costs[ahead] + costs[inner]) * (math.hypot(*step) / 2)
            np.minimum(best, offer, out=best)
        count += int((abs(labels[inner] - best) > 1e-9 * best).sum())
    return count


def audit(field: NDArray[Any], cost: NDArray[Any]) -> tuple[int, list[Any]]:
    """A block's unexplained cells, and its outer two rows and columns for the seams."""
    ends = [0, 1, -2, -1]
    return unexplained(field, cost), [field[ends], cost[ends], field[:, ends].T, cost[:, ends].T]


def check_field(client: Client, field: da.Array, cost: da.Array) -> None:
    blocks = zip(field.to_delayed().ravel(), cost.to_delayed().ravel(), strict=True)
    found = client.gather(client.compute([dask.delayed(audit)(*pair) for pair in blocks]))
    side, count = field.numblocks[0], sum(count for count, _ in found)
    grid = [[edges for _, edges in found[row * side :][:side]] for row in range(side)]
    for layout, part in ((grid, 0), (list(zip(*grid, strict=True)), 2)):
        labels, costs = (
            np.block([[e[at] for e in row] for row in layout]) for at in (part, part + 1)
        )
        for seam in range(4, len(labels), 4):
            count += unexplained(labels[seam - 2 : seam + 2], costs[seam - 2 : seam + 2])
    check(count == 1, "only the source is cheaper than its neighbours make it")


def main() -> None:
    parser = argparse.ArgumentParser(description="Times runepath.dask on a local cluster.")
    parser.add_argument("side", nargs="?", type=int, default=6000, help="the raster's side")
    parser.add_argument("--chunk", type=int, default=2000, help="a chunk's side")
    parser.add_argument("--kill", action="store_true", help="kill a worker; find only the field")
    given = parser.parse_args()
    shape, goal = (given.side,) * 2, (given.side - 2,) * 2
    source = (given.side // 4 // given.chunk * given.chunk + min(given.chunk, given.side) // 2,) * 2
    cost = da.random.default_rng(1).random(shape, np.float32, chunks=given.chunk) * 8 + 1
    workers = {"n_workers": 2, "threads_per_worker": 1, "memory_limit": "2GiB"}
    with (
        LocalCluster(**workers, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        visits = Visits(client, cost.npartitions // 2 if given.kill else None)
        logging.getLogger("runepath.dask").addHandler(visits)
        logging.getLogger("runepath.dask").setLevel(logging.INFO)
        size = f"{given.side}x{given.side} in {cost.npartitions} chunks"

        def row(job: str, began: float) -> list[str]:
            shares = (f"{count / cost.npartitions:.1f}" for count in (visits.count, visits.full))
            return [f"{job}, {size}", duration(time.perf_counter() - began), *shares]

        began = time.perf_counter()
        field = runepath.dask.field(cost, source, **RULES)
        check(np.isfinite(field.max().compute()), size)
        rows = [row("field", began)]
        check_field(client, field, cost)

        if not given.kill:
            began = time.perf_counter()
            route = runepath.dask.route(cost, source, goal, **RULES)
            rows.append(row("route", began))
            check(route and np.isclose(route.cost, field[goal].compute(), rtol=1e-9), size)
    print_table(["Job", "Time", "Visits to each chunk", "In full"], rows)


if __name__ == "__main__":
    main()
