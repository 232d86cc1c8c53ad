// Dijkstra's algorithm over the cells.
#include <cstdio>
#include <queue>
#include <utility>

const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1};
int n, m, toll[200][200];
bool settled[200][200];

int main() {
    std::scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++) std::scanf("%d", &toll[r][c]);

    // Costs are negated, since this queue gives its greatest first.
    std::priority_queue<std::pair<long long, int>> queue;
    queue.push({-toll[0][0], 0});
    while (queue.top().second != n * m - 1) {
        auto [cost, cell] = queue.top();
        queue.pop();
        if (std::exchange(settled[cell / m][cell % m], true)) continue;
        for (int d = 0; d < 4; d++) {
            int r = cell / m + DR[d], c = cell % m + DC[d];
            if (r >= 0 && c >= 0 && r < n && c < m) queue.push({cost - toll[r][c], r * m + c});
        }
    }
    std::printf("%lld\n", -queue.top().first);
}
