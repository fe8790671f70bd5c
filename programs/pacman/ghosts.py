"""The ghosts: leaving the house, roaming, meeting Pac-Man, and running home when eaten."""

import levels
import maze
import modes
import player
import steering
from directions import ACROSS, DOWN, DOWNWARD, LEFT, OPPOSITE, RIGHT, UP

BLINKY = 0
PINKY = 1
INKY = 2
CLYDE = 3

# What a ghost is doing. From EYES on, only its eyes are left, and it is harmless.
ROAMING = 0
WAITING = 1
LEAVING = 2
EYES = 3
ENTERING = 4

# The door is in this column, between the square outside it and the middle of the house.
DOOR_COLUMN = 13
OUTSIDE_ROW = 11
HOUSE_ROW = 14

START_COLUMN = (DOOR_COLUMN, DOOR_COLUMN, 11, 16)
WAITING_SECONDS = (0, 1, 4, 7)
FIRST_BOUNTY = 200

column = [0] * 4
row = [0] * 4
facing = [LEFT] * 4
doing = [WAITING] * 4
frightened = [False] * 4
delay = [0] * 4  # Ticks until its next step.
target_column = [0] * 4
target_row = [0] * 4
bounty = FIRST_BOUNTY  # For the next ghost eaten.


def start() -> None:
    for ghost in range(4):
        column[ghost] = START_COLUMN[ghost]
        row[ghost] = OUTSIDE_ROW if ghost == BLINKY else HOUSE_ROW
        facing[ghost] = LEFT if ghost == BLINKY else UP
        doing[ghost] = ROAMING if ghost == BLINKY else WAITING
        frightened[ghost] = False
        delay[ghost] = WAITING_SECONDS[ghost] * levels.pace


def frighten() -> None:
    global bounty
    bounty = FIRST_BOUNTY
    for ghost in range(4):
        frightened[ghost] = doing[ghost] < EYES


def step(ghost: int, way: int) -> None:
    facing[ghost] = way
    column[ghost] = maze.wrap(column[ghost] + ACROSS[way])
    row[ghost] += DOWNWARD[way]


def roam(ghost: int, turns_back: bool) -> None:
    x = column[ghost]
    y = row[ghost]
    way = facing[ghost]
    if turns_back:
        way = OPPOSITE[way]
    elif steering.has_side_way(x, y, way):
        if frightened[ghost]:
            way = steering.at_random(x, y, way)
        else:
            way = steering.towards(x, y, way, target_column[ghost], target_row[ghost])
    step(ghost, way)
    # Half speed is a tick's rest after every step.
    delay[ghost] = 1 if frightened[ghost] or maze.is_tunnel(column[ghost], row[ghost]) else 0


def is_at_door(ghost: int) -> bool:
    return column[ghost] == DOOR_COLUMN and row[ghost] == OUTSIDE_ROW


def leave_house(ghost: int) -> None:
    if column[ghost] < DOOR_COLUMN:
        step(ghost, RIGHT)
    elif column[ghost] > DOOR_COLUMN:
        step(ghost, LEFT)
    else:
        step(ghost, UP)
    doing[ghost] = ROAMING if is_at_door(ghost) else LEAVING


def run_home(ghost: int) -> None:
    way = facing[ghost]
    if doing[ghost] == ENTERING or is_at_door(ghost):
        way = DOWN
        doing[ghost] = LEAVING if row[ghost] == HOUSE_ROW - 1 else ENTERING
    elif steering.has_side_way(column[ghost], row[ghost], way):
        way = steering.towards(column[ghost], row[ghost], way, DOOR_COLUMN, OUTSIDE_ROW)
    step(ghost, way)


def move(ghost: int, mode_has_changed: bool) -> None:
    activity = doing[ghost]
    # A ghost that has just come out has the door behind it.
    if mode_has_changed and activity == ROAMING and not (is_at_door(ghost) and facing[ghost] == UP):
        roam(ghost, True)
    elif delay[ghost] > 0:
        delay[ghost] -= 1
    elif activity == ROAMING:
        roam(ghost, False)
    elif activity >= EYES:
        run_home(ghost)
    else:
        leave_house(ghost)


def meets_player(ghost: int) -> bool:
    return column[ghost] == player.column and row[ghost] == player.row and doing[ghost] == ROAMING


def be_eaten(ghost: int) -> None:
    global bounty
    player.earn(bounty)
    bounty *= 2
    doing[ghost] = EYES
    frightened[ghost] = False
    delay[ghost] = 0


def tick(mode_has_changed: bool) -> bool:
    """Moves every ghost, after Pac-Man has moved. Says whether one has caught him."""
    caught = False
    for ghost in range(4):
        if mode_has_changed and modes.mode != modes.FRIGHTENED:
            frightened[ghost] = False
        # A ghost that he has walked into stays put, so they cannot pass through each other.
        if not meets_player(ghost):
            move(ghost, mode_has_changed)
            if not meets_player(ghost):
                continue
        if frightened[ghost]:
            be_eaten(ghost)
        else:
            caught = True
    return caught
