// A breadth-first search over the cells that a walker can stand on.
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

#include "flaw.h"

typedef std::pair<int, int> Cell;
int n, m, steps[300][300];
char grid[300][302];

bool is_slide(char c) { return c >= 'A' && (FLAW("forgets-slide-z") ? c < 'Z' : c <= 'Z'); }

Cell other_end(int row, int col) {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) {
            bool elsewhere = FLAW("ends-never-in-line") ? r != row && c != col : r != row || c != col;
            if (elsewhere && grid[r][c] == grid[row][col]) return {r, c};
        }
    return {row, col};
}

int main(int argc, char **argv) {
    choose_flaw(argc, argv);
    std::scanf("%d %d", &n, &m);
    std::vector<Cell> queue;
    for (int r = 0; r < n; r++) {
        std::scanf("%s", grid[r]);
        for (int c = 0; c < m; c++) {
            steps[r][c] = grid[r][c] == '@' ? 0 : -1;
            if (grid[r][c] == '@') queue.push_back({r, c});
        }
    }
    for (size_t i = 0; i < queue.size(); i++) {
        Cell at = queue[i];
        int so_far = steps[at.first][at.second];
        if (grid[at.first][at.second] == '=') return std::printf("%d\n", so_far), 0;
        auto reach = [&](Cell to, int cost) {
            int &known = steps[to.first][to.second];
            bool forgotten = FLAW("landings-never-marked") && is_slide(grid[to.first][to.second]);
            if (known >= 0 && !forgotten) return;
            if (known < 0) known = cost;
            queue.push_back(to);
            if (queue.size() > 1000000) std::abort();
            // Stands for a fixed queue that is too short.
            if (FLAW("queue-too-short")) queue.at(queue.size() > 10000 ? queue.size() : 0);
        };
        for (int d = 0; d < 4; d++) {
            int r = at.first + DR[d], c = at.second + DC[d];
            int least = FLAW("top-and-left-edges-cut") ? 1 : 0;
            if (r < least || c < least || r >= n || c >= m || grid[r][c] == '#') continue;
            if (!is_slide(grid[r][c]) || FLAW("slides-are-optional")) reach({r, c}, so_far + 1);
            if (!is_slide(grid[r][c])) continue;
            reach(other_end(r, c), so_far + (FLAW("sliding-takes-a-step") ? 2 : 1));
            if (FLAW("marks-both-ends") && steps[r][c] < 0) steps[r][c] = so_far + 1;
        }
    }
    std::puts("-1");
}
