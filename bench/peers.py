"""Times runepath from Python beside SciPy, tcod, dijkstra3d and pyastar2d, as a Markdown table.

    pip install ".[bench]" && python bench/peers.py

Each peer gets its input in the form that suits it best, converted outside the timing. runepath
gets a fresh map for every sample, so only memory is reused between queries, as it is for the
peers. Contenders take turns, the median counts, and every answer is checked against SciPy's.
"""

import argparse
import math
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import dijkstra3d
import numpy as np
import pyastar2d
import runepath
import tcod.path
from numpy.typing import NDArray
from scipy import ndimage, sparse
from timing import duration

Array = NDArray[Any]
START = (0, 0)
QUERY, BUILD_AND_QUERY = "runepath", "with build"
PEERS = ("SciPy", "tcod", "dijkstra3d", "pyastar2d")
# Some peers add up in float32.
PEER_TOLERANCE = 1e-4


@dataclass(frozen=True)
class Job:
    query: Literal["field", "field to", "route", "oblique route"]
    costs: str
    side: int
    layout: str = "25% walls"
    moves: int = 4

    @property
    def is_field(self) -> bool:
        return self.query.startswith("field")

    def __str__(self) -> str:
        size = f"{self.side}x{self.side}"
        return f"{self.query}, {self.costs}, {size}, {self.layout}, {self.moves} moves"


JOBS = [
    Job("field", "uniform", 1500),
    Job("field", "1 to 9", 1500),
    Job("field", "1 to 1,000,000", 1500),
    Job("field", "fractions", 1500),
    Job("route", "uniform", 1500),
    Job("route", "1 to 9", 1500),
    Job("field", "1 to 9", 60),
    Job("route", "1 to 9", 60),
    Job("route", "fractions", 1500),
    Job("field", "uniform", 1500, moves=8),
    Job("field", "1 to 9", 1500, moves=8),
    Job("route", "uniform", 1500, moves=8),
    Job("route", "1 to 9", 1500, moves=8),
    Job("field", "uniform", 1501, "maze"),
    Job("route", "uniform", 1501, "maze"),
    Job("field", "uniform", 1500, "open"),
    Job("field", "1 to 9", 1500, "open"),
    Job("route", "uniform", 1500, "open"),
    Job("route", "1 to 9", 1500, "open"),
    Job("field to", "1 to 9", 1500),
    Job("oblique route", "swamps", 1500, "open"),
    Job("oblique route", "swamps", 1500, "open", moves=8),
    Job("oblique route", "uniform", 1500, "open", moves=8),
    Job("oblique route", "uniform", 1500, moves=8),
    Job("oblique route", "uniform", 100, "open", moves=8),
    Job("oblique route", "swamps", 100),
    Job("oblique route", "uniform", 31, "open", moves=8),
    Job("oblique route", "uniform", 31),
    Job("oblique route", "swamps", 31, moves=8),
]


@dataclass(frozen=True)
class Contender:
    name: str
    run: Callable[[Any], Any]
    """The timed call. It returns a field's costs or a route's cells."""
    prepare: Callable[[], Any] = lambda: None
    """Makes the argument of `run`, untimed."""


class Board:
    """A job's map, on which the start and the goal are connected."""

    def __init__(self, job: Job) -> None:
        rng, shape = np.random.default_rng(1), (job.side, job.side)
        # Off the diagonal, many routes tie with 8 moves too.
        goal_row = job.side // 3 if job.query == "oblique route" else job.side - 1
        self.job, self.goal = job, (goal_row, job.side - 1)
        self.walls = maze(rng, job.side) if job.layout == "maze" else self.scatter_walls(rng)
        self.cost: Array = {
            "uniform": np.ones(shape, np.int32),
            "1 to 9": rng.integers(1, 10, shape, np.int32),
            "1 to 1,000,000": rng.integers(1, 10**6 + 1, shape, np.int32),
            "fractions": rng.random(shape, np.float32) * 8 + 1,
            "swamps": swamps(rng, job.side),
        }[job.costs]
        self.graph = self.sparse_graph()
        self.expected: Array = sparse.csgraph.dijkstra(self.graph, indices=0).reshape(shape)

    def scatter_walls(self, rng: np.random.Generator) -> Array:
        while True:
            walls = rng.random((self.job.side,) * 2) < (0 if self.job.layout == "open" else 0.25)
            regions, _ = ndimage.label(~walls)
            if regions[START] == regions[self.goal] != 0:
                return walls

    def sparse_graph(self) -> Any:
        side, is_open = self.job.side, np.pad(~self.walls, 1)
        steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]
        tails, heads = [], []
        for down, across in steps[: self.job.moves]:
            ahead = np.roll(is_open, (-down, -across), (0, 1))[1:-1, 1:-1]
            tails.append(np.flatnonzero(~self.walls & ahead).astype(np.int32))
            heads.append(tails[-1] + down * side + across)
        tail, head = np.concatenate(tails), np.concatenate(heads)
        weights = self.cost.ravel()[head].astype(float)
        return sparse.csr_array((weights, (tail, head)), shape=(side * side,) * 2)

    def is_right(self, answer: Array, tolerance: float) -> bool:
        if self.job.is_field:
            reached = np.isfinite(self.expected)
            rest_is_far = (answer[~reached] > self.expected[reached].max()).all()
            agrees = np.allclose(answer[reached], self.expected[reached], rtol=tolerance, atol=0)
            return bool(agrees and rest_is_far)
        cells = np.asarray(answer, np.int64)
        reach = np.linalg.norm(np.diff(cells, axis=0), 1 if self.job.moves == 4 else np.inf, axis=1)
        entered = tuple(cells[1:].T)
        return bool(
            (tuple(cells[0]), tuple(cells[-1])) == (START, self.goal)
            and (reach == 1).all()
            and not self.walls[entered].any()
            and math.isclose(
                self.cost[entered].sum(dtype=float), self.expected[self.goal], rel_tol=tolerance
            )
        )


def swamps(rng: np.random.Generator, side: int) -> Array:
    """Costs of 1, but of 5 on a fifth of the squares of 10 by 10 cells."""
    squares = rng.random((side // 10 + 1,) * 2) < 0.2
    return np.where(squares.repeat(10, 0).repeat(10, 1)[:side, :side], 5, 1).astype(np.int32)


def maze(rng: np.random.Generator, side: int) -> Array:
    """The walls of a perfect maze: rooms on even cells, joined by a random spanning tree."""
    cells = np.arange(side * side).reshape(side, side)[::2, ::2]
    tail = np.concatenate([cells[:, :-1].ravel(), cells[:-1].ravel()])
    head = np.concatenate([cells[:, 1:].ravel(), cells[1:].ravel()])
    doors = sparse.csr_array((rng.random(len(tail)) + 1, (tail, head)), shape=(side * side,) * 2)
    tail, head = sparse.csgraph.minimum_spanning_tree(doors).nonzero()
    walls = np.ones((side, side), bool)
    walls.flat[np.concatenate([tail, head, (tail + head) // 2])] = False
    return walls


def ours(board: Board) -> Iterator[Contender]:
    cost, walls, goal = board.cost, board.walls, board.goal

    def build() -> runepath.Map:
        if board.job.moves == 4:
            return runepath.Map(cost, walls=walls)
        # The only 8-move rules that every peer has.
        return runepath.Map(cost, walls=walls, moves=8, diagonal=1, corners="always")

    def field(m: Any) -> Any:
        return (m.field(to=START) if board.job.query == "field to" else m.field(START)).cost

    def route(m: Any) -> Any:
        return m.route(START, goal).cells

    query = field if board.job.is_field else route
    yield Contender(QUERY, query, build)
    yield Contender(BUILD_AND_QUERY, lambda _: query(build()))


def peers(board: Board) -> Iterator[Contender]:
    goal, moves, shape = board.goal, board.job.moves, board.cost.shape
    floats = np.where(board.walls, np.inf, board.cost).astype(np.float32)
    # dijkstra3d works in Fortran order. The transpose is that without a copy.
    columns, flipped_goal = floats.T, goal[::-1]
    is_whole, diagonal = board.cost.dtype.kind == "i", int(moves == 8)
    integers = np.where(board.walls, 0, board.cost)

    def tcod_distances() -> Array:
        distances = tcod.path.maxarray(shape, np.int32)
        distances[START] = 0
        return np.asarray(distances)

    def tcod_finder() -> Any:
        graph = tcod.path.SimpleGraph(cost=integers, cardinal=1, diagonal=diagonal)
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(START)
        return finder

    def tcod_field(distances: Array) -> Any:
        return tcod.path.dijkstra2d(distances, integers, 1, diagonal, out=distances)

    def scipy_field(min_only: bool) -> Any:
        return sparse.csgraph.dijkstra(board.graph, indices=0, min_only=min_only).reshape(shape)

    def scipy_route(_: None) -> Array:
        before = sparse.csgraph.dijkstra(board.graph, indices=0, return_predecessors=True)[1]
        path = [int(np.ravel_multi_index(goal, shape))]
        while path[-1] != 0:
            path.append(before[path[-1]])
        return np.column_stack(np.unravel_index(path[::-1], shape))

    def dijkstra3d_field(_: None) -> Any:
        return dijkstra3d.distance_field(columns, START, connectivity=moves).T

    def dijkstra3d_route(options: dict[str, Any]) -> Any:
        path = dijkstra3d.dijkstra(columns, START, flipped_goal, connectivity=moves, **options)
        return path[:, ::-1]

    def pyastar2d_route(_: None) -> Any:
        return pyastar2d.astar_path(floats, START, goal, allow_diagonal=moves == 8)

    if board.job.is_field:
        yield Contender("SciPy", scipy_field, lambda: False)
        yield Contender("SciPy", scipy_field, lambda: True)
        yield Contender("dijkstra3d", dijkstra3d_field)
        if is_whole:
            yield Contender("tcod", tcod_field, tcod_distances)
    else:
        yield Contender("SciPy", scipy_route)
        yield Contender("dijkstra3d", dijkstra3d_route, dict)
        yield Contender("dijkstra3d", dijkstra3d_route, lambda: {"bidirectional": True})
        yield Contender(
            "dijkstra3d", dijkstra3d_route, lambda: {"compass": True, "compass_norm": 1}
        )
        yield Contender("pyastar2d", pyastar2d_route)
        if is_whole:
            yield Contender("tcod", lambda finder: finder.path_to(goal), tcod_finder)


def take_turn(board: Board, contender: Contender) -> Iterator[float]:
    """The seconds of each sample, or `inf` for one whose answer is wrong."""
    samples = []
    # A tiny job runs in bursts, or it would mostly time the cache misses that the checks cause.
    for _ in range(1 if board.job.side > 100 else 50):
        argument = contender.prepare()
        began = time.perf_counter()
        answer = contender.run(argument)
        samples.append((time.perf_counter() - began, answer.copy()))
        del answer, argument
    is_peer = contender.name in PEERS
    for seconds, answer in samples:
        if board.job.query == "field to" and not is_peer:
            # The peers give the way back, which pays for the other end.
            answer = answer.astype(float) + board.cost - board.cost[START]
        is_right = board.is_right(answer, PEER_TOLERANCE if is_peer else 1e-9)
        if not (is_right or is_peer):
            raise SystemExit(f"runepath gave a wrong answer: {board.job}")
        yield seconds if is_right else math.inf


def race(board: Board, rounds: int) -> dict[str, float]:
    """Each library's median seconds, by the quickest of its ways that gives the right answer."""
    samples: dict[Contender, list[float]] = {c: [] for c in (*ours(board), *peers(board))}
    for _ in range(rounds):
        for contender, seconds in samples.items():
            seconds.extend(take_turn(board, contender))
    best: dict[str, float] = {}
    for contender, seconds in samples.items():
        best[contender.name] = min(best.get(contender.name, math.inf), statistics.median(seconds))
    return best


def lead(peer: float, seconds: float) -> str:
    return f"{duration(seconds)} | {peer / seconds:.1f}x"


def row(job: Job, times: dict[str, float]) -> str:
    best = min(times[name] for name in PEERS if name in times)
    cells = [duration(times[name]) if name in times else "-" for name in PEERS]
    cells += [lead(best, times[QUERY]), lead(best, times[BUILD_AND_QUERY])]
    return f"| {job} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description="Times runepath beside its Python peers.")
    parser.add_argument("only", nargs="?", default="", help="run the jobs whose name holds this")
    parser.add_argument("--rounds", type=int, default=5, help="turns for each contender")
    options = parser.parse_args()

    columns = [*PEERS, "runepath", "Lead", "With build", "Lead"]
    print(f"| Job | {' | '.join(columns)} |\n| --- |{' ---: |' * len(columns)}")
    for job in JOBS:
        if options.only in str(job):
            print(row(job, race(Board(job), options.rounds)), flush=True)


if __name__ == "__main__":
    main()
