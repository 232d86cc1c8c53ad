"""Times what a game asks every turn from Python, each beside the plain query that it builds on.

    python bench/game_queries.py [options] [turns]

Contenders take turns, the median counts, and each answer is checked by another way to get it.
"""

import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import runepath
from timing import check, duration, print_table, race

Cell = tuple[int, int]


def board(side: int, dearest: int, walls: float = 0.2, **rules: Any) -> runepath.Map:
    """Scattered walls, but none on the diagonal or beside it."""
    rng = np.random.default_rng(1)
    is_wall = rng.random((side, side), np.float32) < walls
    is_wall &= ~np.eye(side, dtype=bool) & ~np.eye(side, k=1, dtype=bool)
    return runepath.Map(
        rng.integers(1, dearest + 1, (side, side), np.uint8), walls=is_wall, **rules
    )


def scatter(count: int, low: int, high: int, seed: int) -> list[Cell]:
    """Cells of a square, off the diagonal."""
    cells = np.random.default_rng(seed).integers(low, high, (4 * count, 2)).tolist()
    return list(dict.fromkeys((row, col) for row, col in cells if abs(row - col) > 1))[:count]


def ratio(job: str, plain: float, other: float) -> list[str]:
    return [job, duration(plain), duration(other), f"{other / plain:.2f}x"]


def avoiding(side: int, dearest: int) -> Iterator[list[str]]:
    m, middle, size = board(side, dearest), side // 2, f"{side}x{side}, costs to {dearest}"
    start, goal, budget = (middle, middle), (middle + 40, middle + 40), 10 * (dearest + 1)
    enemies = scatter(50, middle - 15, middle + 45, 2)
    walled = m.copy()
    walled.set_wall(enemies, True)

    def route(m: Any, **options: Any) -> Any:
        return m.route(start, goal, **options).cells

    def reach(m: Any, **options: Any) -> Any:
        return m.field(start, budget=budget, **options).cells

    check(walled.replay(route(m, avoid=enemies)).cost == walled.cost(start, goal), size)
    check(np.array_equal(reach(m, avoid=enemies), reach(walled)), size)
    for name, query in (("route", route), ("small field", reach)):
        times = race(partial(query, m), partial(query, m, avoid=enemies), rounds=9, burst=200)
        yield ratio(f"{name} that avoids 50 cells, {size}", *times)


def territories_and_flow(dearest: int) -> Iterator[list[str]]:
    m, size = board(1500, dearest), f"1500x1500, costs to {dearest}"
    walls = m.walls
    sites = [cell for cell in scatter(400, 0, 1500, 3) if not walls[cell]][:200]
    field, towards = m.field(sites), m.field(to=(750, 750))
    for cell in scatter(20, 0, 1500, 4):
        owner = field.nearest[cell]
        check(field.get(cell) == (None if owner < 0 else m.cost(sites[owner], cell)), size)
    cells = towards.cells[towards.costs > 0]
    here, ahead = tuple(cells.T), tuple(towards.flow[tuple(cells.T)].T)
    check((towards.cost[here] == towards.cost[ahead] + m.entry_costs[ahead]).all(), size)

    def read(names: list[str], **ends: Any) -> Any:
        field = m.field(**ends)
        return [getattr(field, name) for name in names]

    for name, ends in (("nearest", {"sources": sites}), ("flow", {"to": (750, 750)})):
        times = race(partial(read, ["cost"], **ends), partial(read, ["cost", name], **ends))
        yield ratio(f"field with `{name}`, {size}", *times)


def many_routes() -> Iterator[list[str]]:
    m = board(256, 9)
    starts, goals = np.random.default_rng(5).choice(m.field((0, 0)).cells, (2, 1000))
    pairs = [(tuple(a), tuple(b)) for a, b in zip(starts.tolist(), goals.tolist(), strict=True)]

    def one_by_one() -> Any:
        return [m.route(start, goal) for start, goal in pairs]

    for alone, batched in zip(one_by_one(), m.routes(starts, goals), strict=True):
        check(batched and np.array_equal(alone.cells, batched.cells), "routes")
    batches = [partial(m.routes, starts, goals, threads=threads) for threads in (1, 2)]
    loop, one, two = race(one_by_one, *batches, rounds=3)
    yield ratio("`routes` against a loop, 1,000 pairs, 256x256", loop, one)
    yield ratio("`routes` on two threads against one", one, two)


def options() -> Iterator[list[str]]:
    for side in (128, 4096):
        for dearest in (1, 9):
            yield from avoiding(side, dearest)
    for dearest in (1, 9):
        yield from territories_and_flow(dearest)
    yield from many_routes()


def turns() -> Iterator[list[str]]:
    m, unit, points = board(64, 3, walls=0.1, hex="odd-r"), (32, 32), 8
    army = scatter(16, 24, 41, 6)
    enemies, allies = army[:8], army[8:]
    zones = [(row, col) for enemy in enemies for row, col in m.around(enemy, 1).tolist()]
    others: dict[str, Any] = {"avoid": enemies, "stop_at": zones, "no_end": allies}
    reach = m.field(unit, budget=points, **others)
    target = tuple(reach.cells[reach.costs.argmax()].tolist())

    def off_the_field() -> Any:
        reach: Any = m.field(unit, budget=points, avoid=enemies, stop_at=zones, no_end=allies)
        return reach.cells, reach.route(target).cells

    def searched() -> Any:
        reach = m.field(unit, budget=points, avoid=enemies, stop_at=zones, no_end=allies)
        route: Any = m.route(unit, target, avoid=enemies, stop_at=zones, no_end=allies)
        return reach.cells, route.cells

    job = f"a unit's turn, 64x64 hexes, {len(army)} others, {len(reach.cells)} cells in range"
    for name, turn in (("read off the field", off_the_field), ("searched for", searched)):
        check(m.replay(turn()[1], **others).cost == reach.costs.max(), job)
        yield [f"{job}, its route {name}", duration(*race(turn, rounds=9, burst=2000))]

    # All that Python adds to a route is within the first of these, or grows as the second does.
    line: Any = runepath.Map(np.ones((1, 501), bool))
    check(len(line.route((0, 0), (0, 500)).cells) == 501, "a straight route")
    empty, bare, with_cells = race(
        lambda: line.route((0, 0), (0, 0)).cells,
        lambda: line.route((0, 0), (0, 500)),
        lambda: line.route((0, 0), (0, 500)).cells,
        rounds=9,
        burst=2000,
    )
    yield ["a route of no moves with its `cells`, the engine's part included", duration(empty)]
    yield ["the `cells` of a route of 500 moves", duration(with_cells - bare)]


TABLES = {"options": (options, ["Plain", "This", "Ratio"]), "turns": (turns, ["Time"])}

if __name__ == "__main__":
    for table in sys.argv[1:] or TABLES:
        rows, columns = TABLES[table]
        print_table(["Job", *columns], rows())
