"""How everyone looks at a stop. The package has a picture for each look, in this order."""

import ghosts
import levels
import maze
import modes
import player
from directions import ACROSS, DOWNWARD

EATING = 0
STANDING = 1
DYING = 2

HUNTING = 0
FRIGHTENED = 1
RECOVERING = 2
EYES = 3

WARNING_SECONDS = 2

of_player = STANDING
of_ghost = [HUNTING] * 4


def is_blocked() -> bool:
    column = maze.wrap(player.column + ACROSS[player.facing])
    return not maze.is_open(column, player.row + DOWNWARD[player.facing])


def work_out(is_playing: bool, is_caught: bool) -> None:
    global of_player
    of_player = DYING if is_caught else EATING if is_playing and not is_blocked() else STANDING
    for ghost in range(4):
        if ghosts.doing[ghost] >= ghosts.EYES:
            of_ghost[ghost] = EYES
        elif ghosts.frightened[ghost]:
            of_ghost[ghost] = RECOVERING if modes.fright_ticks <= WARNING_SECONDS * levels.pace else FRIGHTENED
        else:
            of_ghost[ghost] = HUNTING
