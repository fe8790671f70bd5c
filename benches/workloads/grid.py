from functools import lru_cache

n = 150
grid = [[(i * 7 + j * 13) % 10 for j in range(n)] for i in range(n)]
best = [[0] * (n + 1) for _ in range(n + 1)]
for i, row in enumerate(grid):
    for j, cell in enumerate(row):
        best[i + 1][j + 1] = cell + max(best[i][j + 1], best[i + 1][j])


@lru_cache(None)
def paths(x, y):
    if x == 0 or y == 0:
        return 1
    return (paths(x - 1, y) + paths(x, y - 1)) % 1000003


print(best[n][n], paths(120, 120))
