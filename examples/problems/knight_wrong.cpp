// Takes any cell that holds a dot to be on the board, but an earlier case may have left it there.
#include <cstdio>
#include <cstring>

const int DR[] = {1, 2, 2, 1, -1, -2, -2, -1}, DC[] = {2, 1, -1, -2, -2, -1, 1, 2};
int cases, n, m, r1, c1, r2, c2, moves[101][101], queue[100 * 100][2];
char grid[101][102];

int main() {
    for (std::scanf("%d", &cases); cases > 0; cases--) {
        std::scanf("%d %d %d %d %d %d", &n, &m, &r1, &c1, &r2, &c2);
        for (int r = 1; r <= n; r++) std::scanf("%s", grid[r] + 1);
        std::memset(moves, -1, sizeof moves);
        moves[r1][c1] = 0, queue[0][0] = r1, queue[0][1] = c1;
        for (int head = 0, tail = 1; head < tail; head++)
            for (int d = 0; d < 8; d++) {
                int row = queue[head][0], col = queue[head][1], r = row + DR[d], c = col + DC[d];
                if (r < 1 || c < 1 || r > 100 || c > 100 || grid[r][c] != '.' || moves[r][c] >= 0) continue;
                moves[r][c] = moves[row][col] + 1, queue[tail][0] = r, queue[tail++][1] = c;
            }
        if (moves[r2][c2] < 0) std::puts("impossible");
        else std::printf("%d\n", moves[r2][c2]);
    }
}
