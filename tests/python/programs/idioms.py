# input: 5
# input: 0
# ruff: noqa: F403, F405
from math import *

n = int(input("n"))
for across, down in ((1, 0), (0, -1)):
    print(across * n, down, "even" if n % 2 == 0 else "odd")
e = 3
grid = [[0] * 3 for _ in range(3)]
grid[n % 3][n % 3] = floor(sqrt(n + e) * pi)
print(grid[2][2], len(grid[0]), 8 in grid[2], n > 1, (n > 1) + 1, not n)
squares = [n * i for i in range(400)]
print(sum(squares), min(squares), squares[-1])
ZEROS = (0, 0)
nothing: list[int] = []
print(ZEROS[n % 2], sum(()), sum(nothing), n in nothing)
for letter in "":
    print(letter)
