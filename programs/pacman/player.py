"""Pac-Man himself: where he is, where he wants to go, his score and his lives."""

import maze
from directions import ACROSS, DOWN, DOWNWARD, LEFT, RIGHT, UP

START_COLUMN = 13
START_ROW = 23
EXTRA_LIFE_SCORE = 10000

column = START_COLUMN
row = START_ROW
facing = LEFT
wanted = LEFT  # The last turn asked for, which waits until it can be made.
score = 0
lives = 3


def start_game() -> None:
    global score, lives
    score = 0
    lives = 3


def start() -> None:
    global column, row, facing, wanted
    column = START_COLUMN
    row = START_ROW
    facing = LEFT
    wanted = LEFT


def steer(key: float) -> None:
    """The keys are taken as they lie on the calculator."""
    global wanted
    if key == 8:
        wanted = UP
    elif key == 2:
        wanted = DOWN
    elif key == 4:
        wanted = LEFT
    elif key == 6:
        wanted = RIGHT


def step(direction: int) -> bool:
    """Goes one square that way, if he can."""
    global column, row, facing
    next_column = maze.wrap(column + ACROSS[direction])
    next_row = row + DOWNWARD[direction]
    if not maze.is_open(next_column, next_row):
        return False
    column = next_column
    row = next_row
    facing = direction
    return True


def move() -> None:
    if not step(wanted) and wanted != facing:
        step(facing)


def earn(points: int) -> None:
    global score, lives
    if score < EXTRA_LIFE_SCORE <= score + points:
        lives += 1
    score += points


def lose_life() -> None:
    global lives
    lives -= 1
