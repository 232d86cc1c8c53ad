// Two breadth-first searches, one from each end.
#include <cstdio>
#include <vector>

#include "flaw.h"

typedef long long Cost;
const Cost FAR = 1e18;
int n, m, w;
std::vector<int> cell;

int read_number() {
    int c = getchar_unlocked(), sign = 1, value = 0;
    if (c == '-') sign = -1, c = getchar_unlocked();
    for (; c >= '0'; c = getchar_unlocked()) value = value * 10 + (c - '0');
    return sign * value;
}

struct Search { Cost other_end = FAR, portal = FAR; };

Search search(int from, int first_direction) {
    Search found;
    std::vector<int> steps(n * m, -1), queue{from};
    steps[from] = 0;
    for (size_t i = 0; i < queue.size(); i++) {
        int at = queue[i];
        Cost walk = FLAW("32-bit-product") ? int(unsigned(steps[at]) * w) : Cost(steps[at]) * w;
        if (at == n * m - 1 - from) found.other_end = walk;
        bool counts = cell[at] > 0 && !(at == from && FLAW("portal-underfoot-missed"));
        bool settled = FLAW("nearest-portal") && found.portal < FAR;
        if (counts && !settled && walk + cell[at] < found.portal) found.portal = walk + cell[at];
        if (cell[at] > 0 && at != from && FLAW("portals-block-walking")) continue;

        for (int turn = 0; turn < (FLAW("never-turns-back") ? 2 : 4); turn++) {
            int d = (first_direction + turn) % 4, r = at / m + DR[d], c = at % m + DC[d];
            if (r < 0 || c < 0 || r >= n || c >= m) continue;
            if (cell[r * m + c] < 0 || steps[r * m + c] >= 0) continue;
            steps[r * m + c] = steps[at] + 1;
            queue.push_back(r * m + c);
        }
    }
    return found;
}

int main(int argc, char **argv) {
    choose_flaw(argc, argv);
    n = read_number(), m = read_number(), w = read_number();
    if (FLAW("rows-and-columns-swapped")) std::swap(n, m);
    cell.resize(n * m);
    for (int &value : cell) value = read_number();

    Search from_start = search(0, 0), from_goal = search(n * m - 1, 2);
    Cost walk = from_start.other_end, jump = from_start.portal + from_goal.portal;
    Cost answer = jump < walk || (FLAW("always-jumps") && jump < FAR) ? jump : walk;
    if (FLAW("gives-up-without-a-walk") && walk == FAR) answer = FAR;
    if (FLAW("far-side-unchecked") && walk == FAR && from_start.portal < FAR) {
        std::printf("%lld\n", jump);
        return 0;
    }
    std::printf("%lld\n", answer >= (FLAW("infinity-too-small") ? 0x3f3f3f3f : FAR) ? -1 : answer);
}
