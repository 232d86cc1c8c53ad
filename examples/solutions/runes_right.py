"""A right solution of `runes`: runes_wrong.py with its mistake mended."""

import heapq


def main() -> None:
    m, n = map(int, input().split())
    colours = {}
    for _ in range(n):
        row, col, colour = map(int, input().split())
        colours[row, col] = colour

    queue = [(0, (1, 1), colours[1, 1])]
    done = set()
    while queue:
        cost, here, colour = heapq.heappop(queue)
        if here == (m, m):
            print(cost)
            return
        if (here, colour) in done:
            continue
        done.add((here, colour))
        row, col = here
        for there in (row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1):
            if there in colours:
                heapq.heappush(queue, (cost + (colours[there] != colour), there, colours[there]))
            elif here in colours:
                heapq.heappush(queue, (cost + 2, there, colour))
    print(-1)


main()
