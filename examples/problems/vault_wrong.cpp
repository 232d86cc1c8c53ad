// Remembers how many keys a walker had on each cell, but not which.
#include <cstdio>
#include <vector>

const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1};
struct Walker { int row, col, keys, steps; };
int n, m, w;
char grid[100][101];
bool seen[100][100][4];

int main() {
    std::scanf("%d %d %d", &n, &m, &w);
    std::vector<Walker> queue;
    for (int r = 0; r < n; r++) {
        std::scanf("%s", grid[r]);
        for (int c = 0; c < m; c++)
            if (grid[r][c] == '@') queue.push_back({r, c, 0, 0});
    }
    for (size_t i = 0; i < queue.size(); i++) {
        Walker at = queue[i];
        if (grid[at.row][at.col] == '$') return std::printf("%d\n", at.steps * w), 0;
        for (int d = 0; d < 4; d++) {
            int r = at.row + DR[d], c = at.col + DC[d];
            if (r < 0 || c < 0 || r >= n || c >= m) continue;
            char tile = grid[r][c];
            int keys = at.keys | (tile == 'a') | (tile == 'b') << 1;
            if (tile == '#' || (tile == 'A' && !(keys & 1)) || (tile == 'B' && !(keys & 2))) continue;
            bool &known = seen[r][c][__builtin_popcount(keys)];
            if (!known) known = true, queue.push_back({r, c, keys, at.steps + 1});
        }
    }
    std::puts("-1");
}
