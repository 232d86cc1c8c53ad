// Depth-first search that turns back wherever it has been for no more.
#include <cstdio>
#include <cstring>

const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1}, BLANK = 0, FAR = 0x3f3f3f3f;
int m, n, rune[101][101], best[101][101];  // a rune is its colour plus 1

void visit(int row, int col, int colour, int cost) {
    if (cost >= best[row][col] || cost >= best[m][m]) return;
    best[row][col] = cost;
    for (int d = 0; d < 4; d++) {
        int r = row + DR[d], c = col + DC[d];
        if (r < 1 || c < 1 || r > m || c > m) continue;
        if (rune[r][c] != BLANK) visit(r, c, rune[r][c], cost + (rune[r][c] != colour));
        else if (rune[row][col] != BLANK) visit(r, c, colour, cost + 2);
    }
}

int main() {
    std::scanf("%d %d", &m, &n);
    for (int i = 0, r, c, colour; i < n; i++) {
        std::scanf("%d %d %d", &r, &c, &colour);
        rune[r][c] = colour + 1;
    }
    std::memset(best, 0x3f, sizeof best);
    visit(1, 1, rune[1][1], 0);
    std::printf("%d\n", best[m][m] == FAR ? -1 : best[m][m]);
}
