// Dijkstra's algorithm on the runes alone, with twelve hops from each.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>

#include "flaw.h"

typedef std::pair<int, int> Cell;
const int FAR = 1e9;
std::map<Cell, int> colour, best;

bool is_forgotten(int down, int right) {
    return (FLAW("no-hop-up") && down == -2) || (FLAW("no-hop-left") && right == -2) ||
           (FLAW("no-hop-up-and-left") && down == -1 && right == -1) ||
           (FLAW("no-hop-down-and-left") && down == 1 && right == -1);
}

int cost_of(Cell cell) { return best.count(cell) ? best[cell] : FAR; }

int main(int argc, char **argv) {
    choose_flaw(argc, argv);
    int m, n;
    std::scanf("%d %d", &m, &n);
    for (int r, c, k; n-- && std::scanf("%d %d %d", &r, &c, &k) == 3;) colour[{r, c}] = k;

    std::set<std::pair<int, Cell>> queue{{0, {1, 1}}};
    while (!queue.empty()) {
        int cost = queue.begin()->first;
        Cell at = queue.begin()->second;
        queue.erase(queue.begin());
        if (!best.insert({at, cost}).second) continue;
        for (int down = -2; down <= 2; down++)
            for (int right = -2; right <= 2; right++) {
                int length = std::abs(down) + std::abs(right);
                Cell to{at.first + down, at.second + right};
                if (length > 2 || !colour.count(to) || is_forgotten(down, right)) continue;
                queue.insert({cost + (length == 2 ? 2 : 0) + (colour[to] != colour[at]), to});
            }
    }
    int bridged = std::min(cost_of({m - 1, m}), cost_of({m, m - 1})) + 2;
    int answer = colour.count({m, m}) ? cost_of({m, m}) : bridged;
    std::printf("%d\n", answer < FAR ? answer : -1);
}
