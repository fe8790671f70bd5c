"""The fruit that appears below the ghosts' house, twice a level."""

import levels
import maze
import player

COLUMN = 13
ROW = 17
APPEARS_AFTER = (70, 170)  # Dots and energisers eaten.
SECONDS = 10
POINTS = (100, 300, 500, 500, 700, 700, 1000, 1000, 2000, 2000, 3000, 3000, 5000)  # By level.

ticks = 0  # Left until it goes. 0 is no fruit.


def remove() -> None:
    global ticks
    ticks = 0


def tick(has_just_eaten: bool) -> None:
    global ticks
    if ticks > 0:
        ticks -= 1
        if player.column == COLUMN and player.row == ROW:
            player.earn(POINTS[levels.stage])
            ticks = 0
    if has_just_eaten and maze.eaten in APPEARS_AFTER:
        ticks = SECONDS * levels.pace
