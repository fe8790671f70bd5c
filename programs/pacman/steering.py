"""How a ghost chooses its way. It looks only one square ahead, and never back."""

import random

import maze
from directions import ACROSS, DOWNWARD, OPPOSITE


def has_side_way(column: int, row: int, facing: int) -> bool:
    """Whether this is a fork or a corner. Anywhere else there is nothing to choose."""
    if ACROSS[facing] == 0:
        return maze.is_open(column - 1, row) or maze.is_open(column + 1, row)
    return maze.is_open(column, row - 1) or maze.is_open(column, row + 1)


def towards(column: int, row: int, facing: int, target_column: int, target_row: int) -> int:
    """The way whose next square is nearest the target in a straight line. The first of equals wins."""
    best_way = facing
    best_distance = 100000
    for way in range(4):
        if way == OPPOSITE[facing]:
            continue
        next_column = column + ACROSS[way]
        next_row = row + DOWNWARD[way]
        if maze.is_open(next_column, next_row):
            distance = (next_column - target_column) ** 2 + (next_row - target_row) ** 2
            if distance < best_distance:
                best_way = way
                best_distance = distance
    return best_way


def at_random(column: int, row: int, facing: int) -> int:
    while True:
        way = random.randrange(4)
        if way != OPPOSITE[facing] and maze.is_open(column + ACROSS[way], row + DOWNWARD[way]):
            return way
