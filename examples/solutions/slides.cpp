// A breadth-first search in which a step and its ride are one edge.
#include <cstdio>
#include <vector>

const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1};
int n, m, sum_of_ends[26];  // so that either end of a slide gives the other
char maze[300][301];

bool is_slide(char tile) { return tile >= 'A' && tile <= 'Z'; }

int main() {
    std::scanf("%d %d", &n, &m);
    std::vector<int> steps(n * m, -1), queue;
    for (int r = 0; r < n; r++) {
        std::scanf("%s", maze[r]);
        for (int c = 0; c < m; c++) {
            if (is_slide(maze[r][c])) sum_of_ends[maze[r][c] - 'A'] += r * m + c;
            if (maze[r][c] == '@') steps[r * m + c] = 0, queue.push_back(r * m + c);
        }
    }
    for (size_t i = 0; i < queue.size(); i++) {
        int at = queue[i];
        if (maze[at / m][at % m] == '=') {
            std::printf("%d\n", steps[at]);
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int r = at / m + DR[d], c = at % m + DC[d], landing = r * m + c;
            if (maze[r][c] == '#') continue;  // the border keeps r and c in range
            if (is_slide(maze[r][c])) landing = sum_of_ends[maze[r][c] - 'A'] - landing;
            if (steps[landing] >= 0) continue;  // mark where you land, not what you step on
            steps[landing] = steps[at] + 1;
            queue.push_back(landing);
        }
    }
}
