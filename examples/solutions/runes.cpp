// Dijkstra's algorithm over a cell and the colour underfoot.
#include <cstdio>
#include <queue>

const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1}, BLANK = 0;
int m, n, rune[101][101];  // BLANK, or the colour plus 1
bool settled[101][101][3];

struct Walker {
    int cost, row, col, colour;
    bool operator<(const Walker &other) const { return cost > other.cost; }  // cheapest first
};

int main() {
    std::scanf("%d %d", &m, &n);
    for (int i = 0, r, c, colour; i < n; i++) {
        std::scanf("%d %d %d", &r, &c, &colour);
        rune[r][c] = colour + 1;
    }
    std::priority_queue<Walker> queue;
    queue.push({0, 1, 1, rune[1][1]});
    while (!queue.empty()) {
        Walker at = queue.top();
        queue.pop();
        if (settled[at.row][at.col][at.colour]) continue;
        settled[at.row][at.col][at.colour] = true;  // only now is its cost final
        if (at.row == m && at.col == m) {
            std::printf("%d\n", at.cost);
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int r = at.row + DR[d], c = at.col + DC[d];
            if (r < 1 || c < 1 || r > m || c > m) continue;
            if (rune[r][c] != BLANK) queue.push({at.cost + (rune[r][c] != at.colour), r, c, rune[r][c]});
            else if (rune[at.row][at.col] != BLANK) queue.push({at.cost + 2, r, c, at.colour});
        }
    }
    std::puts("-1");
}
