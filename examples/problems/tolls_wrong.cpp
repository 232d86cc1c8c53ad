// Works down the rows, going both ways along each. A cheapest route may also have to go up.
#include <algorithm>
#include <cstdio>

int n, m;
long long toll[200], best[200];

int main() {
    std::scanf("%d %d", &n, &m);
    std::fill(best + 1, best + m, 1e18);
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < m; c++) std::scanf("%lld", &toll[c]), best[c] += toll[c];
        for (int c = 1; c < m; c++) best[c] = std::min(best[c], best[c - 1] + toll[c]);
        for (int c = m - 2; c >= 0; c--) best[c] = std::min(best[c], best[c + 1] + toll[c]);
    }
    std::printf("%lld\n", best[m - 1]);
}
