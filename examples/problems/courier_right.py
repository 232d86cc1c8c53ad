"""Dijkstra's algorithm over cells and headings."""

import heapq
import sys

HEADINGS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def minutes(town: list[str], turn: int) -> int | None:
    row = next(r for r, line in enumerate(town) if "S" in line)
    queue = [(0, row, town[row].index("S"), heading) for heading in HEADINGS]
    heapq.heapify(queue)
    settled = set()
    while queue:
        cost, row, col, heading = heapq.heappop(queue)
        if town[row][col] == "T":
            return cost
        if (row, col, heading) in settled:
            continue
        settled.add((row, col, heading))
        for way in HEADINGS:
            r, c = row + way[0], col + way[1]
            if 0 <= r < len(town) and 0 <= c < len(town[0]) and town[r][c] != "#":
                heapq.heappush(queue, (cost + 1 + turn * (way != heading), r, c, way))
    return None


def main() -> None:
    for case, line in enumerate(sys.stdin, 1):
        n, _, turn = map(int, line.split())
        if n == 0:
            break
        cost = minutes([next(sys.stdin).strip() for _ in range(n)], turn)
        print(f"Town {case}:", "no way" if cost is None else cost)


main()
