// A label-correcting search over cells and colours.
#include <cstdio>
#include <deque>

#include "flaw.h"

const int BLANK = -1, FAR = 1e9;
int m, n, colour[102][102], best[102][102][2];

struct Walker { int row, col, colour, cost; bool bridged; };

int main(int argc, char **argv) {
    choose_flaw(argc, argv);
    std::scanf("%d %d", &m, &n);
    for (int r = 1; r <= m; r++)
        for (int c = 1; c <= m; c++) colour[r][c] = BLANK, best[r][c][0] = best[r][c][1] = FAR;
    int first_listed = 0;
    for (int i = 0, r, c, k; i < n; i++) {
        std::scanf("%d %d %d", &r, &c, &k);
        colour[r][c] = k;
        if (i == 0) first_listed = k;
    }

    int start = FLAW("start-listed-first") ? first_listed : colour[1][1];
    std::deque<Walker> queue{{1, 1, start, 0, false}};
    if (!FLAW("goal-seen-only-on-entry") || m > 1) best[1][1][start] = 0;
    while (!queue.empty()) {
        Walker at = queue.front();
        queue.pop_front();
        for (int d = 0; d < (FLAW("right-and-down-only") ? 2 : 4); d++) {
            int r = at.row + DR[d], c = at.col + DC[d];
            if (r < 1 || c < 1 || r > m || c > m) continue;
            bool blank = colour[r][c] == BLANK, goal = r == m && c == m;
            bool may_chain = FLAW("bridges-in-a-row") || (FLAW("bridges-twice-at-goal") && goal);
            if (blank && at.bridged && !may_chain) continue;
            if (blank && goal && FLAW("blank-goal-unreachable")) continue;
            if (blank && goal && d == 0 && FLAW("blank-goal-from-left-only")) continue;

            int k = blank ? at.colour : colour[r][c];
            bool changes = k != at.colour && !(at.bridged && FLAW("bridge-fits-both-colours"));
            int cost = at.cost + (blank ? 2 : changes);
            int &known = best[r][c][k];
            if (FLAW("first-visit-is-final") && known < FAR) continue;
            if (FLAW("ties-not-pruned") ? cost > known : cost >= known) continue;
            known = cost;
            if (!goal) queue.push_back({r, c, k, cost, blank});
        }
    }
    int *goal = best[m][m], answer = goal[0] < goal[1] ? goal[0] : goal[1];
    if (answer >= (FLAW("infinity-too-small") ? 2000 : FAR) && !FLAW("prints-infinity")) answer = -1;
    std::printf("%d\n", answer);
}
