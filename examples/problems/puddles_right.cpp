// A breadth-first search that stops at the time limit.
#include <cstdio>

const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1};
int n, m, k, t, school_row, school_col, steps[300][300], queue[300 * 300];
bool closed[300][300];

int main() {
    std::scanf("%d %d %d %d %d %d", &n, &m, &k, &t, &school_row, &school_col);
    for (int i = 0, r, c; i < k; i++) std::scanf("%d %d", &r, &c), closed[r][c] = true;

    closed[0][0] = true;
    for (int head = 0, tail = 1; head < tail; head++) {
        int row = queue[head] / m, col = queue[head] % m;
        if (steps[row][col] > t) break;
        if (row == school_row && col == school_col) return std::printf("%d\n", steps[row][col]), 0;
        for (int d = 0; d < 4; d++) {
            int r = row + DR[d], c = col + DC[d];
            if (r < 0 || c < 0 || r >= n || c >= m || closed[r][c]) continue;
            closed[r][c] = true, steps[r][c] = steps[row][col] + 1, queue[tail++] = r * m + c;
        }
    }
    std::puts("late");
}
