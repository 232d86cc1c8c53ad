"""Spreads a large batch of costs over a Dask cluster.

Run `python examples/dask_batch.py` for a cluster on this machine, or add a scheduler's address.
Every worker needs runepath installed.
"""

import sys
from typing import Any

import numpy as np
import runepath
from distributed import Client
from numpy.typing import NDArray

Cells = NDArray[np.intp]


def spread_costs(
    client: Client, m: runepath.Map, starts: Cells, goals: Cells, chunk: int = 2000
) -> NDArray[Any]:
    """What `m.costs(starts, goals)` returns, worked out `chunk` queries to a task."""
    # The map is pickled once, and all the threads of a worker share its one copy.
    shared = client.scatter(m, broadcast=True, hash=False)
    cuts = range(chunk, len(starts), chunk)
    tasks = [
        client.submit(runepath.Map.costs, shared, some_starts, some_goals, threads=1)
        for some_starts, some_goals in zip(
            np.split(starts, cuts), np.split(goals, cuts), strict=True
        )
    ]
    return np.concatenate(client.gather(tasks))


def random_job(side: int, queries: int) -> tuple[runepath.Map, Cells, Cells]:
    """A square map with costs of 1 to 9 and some walls, and queries between its open cells."""
    rng = np.random.default_rng(0)
    cost = rng.integers(0, 10, (side, side))
    starts, goals = rng.choice(np.argwhere(cost > 0), (2, queries))
    return runepath.Map(cost, walls=cost == 0), starts, goals


def main() -> None:
    with Client(sys.argv[1] if len(sys.argv) > 1 else None) as client:
        costs = spread_costs(client, *random_job(side=256, queries=20_000))
    print(f"{(costs >= 0).sum()} of {len(costs)} have a route; the dearest costs {costs.max()}")


if __name__ == "__main__":
    main()
