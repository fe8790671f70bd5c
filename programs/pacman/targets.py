"""The four personalities. The ghosts all move alike, and differ only in the square that each heads for."""

import ghosts
import modes
import player
from directions import ACROSS, DOWNWARD
from ghosts import BLINKY, CLYDE, INKY, PINKY

# Each ghost's own point, beyond its corner, where it can never arrive.
CORNER_COLUMN = (25, 2, 0, 27)
CORNER_ROW = (-2, -2, 32, 32)

CLYDE_SHYNESS = 9  # In squares.


def send(ghost: int, column: int, row: int) -> None:
    ghosts.target_column[ghost] = column
    ghosts.target_row[ghost] = row


def send_to_corner(ghost: int) -> None:
    send(ghost, CORNER_COLUMN[ghost], CORNER_ROW[ghost])


def chase(column: int, row: int, across: int, downward: int) -> None:
    """Pac-Man is on this square, and each of his steps takes him so far across and downward."""
    # Blinky goes straight for him, and Pinky for the place where he will soon be.
    send(BLINKY, column, row)
    send(PINKY, column + 4 * across, row + 4 * downward)

    # Inky takes the segment from Blinky to two squares ahead of Pac-Man, and doubles it.
    middle_column = column + 2 * across
    middle_row = row + 2 * downward
    send(INKY, 2 * middle_column - ghosts.column[BLINKY], 2 * middle_row - ghosts.row[BLINKY])

    # Clyde loses his nerve when he gets close.
    if (ghosts.column[CLYDE] - column) ** 2 + (ghosts.row[CLYDE] - row) ** 2 > CLYDE_SHYNESS**2:
        send(CLYDE, column, row)
    else:
        send_to_corner(CLYDE)


def aim() -> None:
    """Works out the targets for the next tick, from where everyone stands now."""
    if modes.usual_mode == modes.CHASE:
        chase(player.column, player.row, ACROSS[player.facing], DOWNWARD[player.facing])
    else:
        for ghost in range(4):
            send_to_corner(ghost)
