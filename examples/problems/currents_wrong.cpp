// Never sails into a current that flows against it. That is a waste anywhere but on the edge.
#include <cstdio>
#include <cstring>

const int DR[] = {-1, 0, 1, 0}, DC[] = {0, 1, 0, -1};
const char CURRENTS[] = "^>v<";
int n, m, steps[300][300], queue[300 * 300];
char chart[300][301];

int main() {
    std::scanf("%d %d", &n, &m);
    std::memset(steps, -1, sizeof steps);
    for (int r = 0; r < n; r++) {
        std::scanf("%s", chart[r]);
        for (int c = 0; c < m; c++)
            if (chart[r][c] == 'B') steps[r][c] = 0, queue[0] = r * m + c;
    }
    for (int head = 0, tail = 1; head < tail; head++) {
        int row = queue[head] / m, col = queue[head] % m;
        if (row == 0 || col == 0 || row == n - 1 || col == m - 1) return std::printf("%d\n", steps[row][col]), 0;
        for (int d = 0; d < 4; d++) {
            if (std::strchr(CURRENTS, chart[row][col]) && chart[row][col] != CURRENTS[d]) continue;
            int r = row + DR[d], c = col + DC[d];
            if (chart[r][c] == '#' || chart[r][c] == CURRENTS[(d + 2) % 4] || steps[r][c] >= 0) continue;
            steps[r][c] = steps[row][col] + 1, queue[tail++] = r * m + c;
        }
    }
    std::puts("-1");
}
