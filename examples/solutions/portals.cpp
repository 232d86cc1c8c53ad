// Two breadth-first searches, since one jump is enough.
#include <algorithm>
#include <cstdio>
#include <vector>

const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1};
const long long FAR = 1e18;
int n, m, w;
std::vector<int> cell;

// The input can pass 40 MB, on which scanf would spend much of the time limit.
int read() {
    int c = std::getchar(), sign = 1, value = 0;
    while (c != EOF && c <= ' ') c = std::getchar();
    if (c == '-') sign = -1, c = std::getchar();
    for (; c >= '0'; c = std::getchar()) value = value * 10 + (c - '0');
    return sign * value;
}

struct Costs { long long to_goal = FAR, into_portal = FAR; };

Costs walk_from(int start) {
    Costs costs;
    std::vector<int> steps(n * m, -1), queue = {start};
    steps[start] = 0;
    for (size_t i = 0; i < queue.size(); i++) {
        int at = queue[i];
        long long walk = 1LL * steps[at] * w;
        if (at == n * m - 1) costs.to_goal = walk;
        if (cell[at] > 0) costs.into_portal = std::min(costs.into_portal, walk + cell[at]);
        for (int d = 0; d < 4; d++) {
            int r = at / m + DR[d], c = at % m + DC[d], next = r * m + c;
            if (r < 0 || c < 0 || r >= n || c >= m || cell[next] < 0 || steps[next] >= 0) continue;
            steps[next] = steps[at] + 1;
            queue.push_back(next);
        }
    }
    return costs;
}

int main() {
    n = read(), m = read(), w = read();
    cell.resize(n * m);
    for (int &value : cell) value = read();
    Costs start = walk_from(0), goal = walk_from(n * m - 1);
    long long answer = std::min(start.to_goal, start.into_portal + goal.into_portal);
    std::printf("%lld\n", answer >= FAR ? -1 : answer);
}
