"""The stops. The package reads `phase` to know what to say and offer at each, and `holder` to show a rack."""

import players

WORKING = 0
COVERED = 1  # The next person's rack is hidden.
TURN = 2
COLUMN = 3
ROW = 4
LETTER = 5
SCORED = 6
CHALLENGE = 7
WAITING = 8  # The computer is to move.
THINKING = 9
TRYING = 10
OVER = 11
NO_PLAYERS = 12
OPENING_RACKS = 13

NOBODY = -1

# New game sets these.
racks_are_open = False
shows_thinking = False

phase = WORKING
holder = NOBODY  # The seat whose rack is in view.
shows_move = False  # Whether the move in hand lies on the board.


def racks_are_secret() -> bool:
    return players.people > 1 and not racks_are_open


def enter(new_phase: int) -> None:
    global phase, holder, shows_move
    phase = new_phase
    is_watched = shows_thinking and phase in (THINKING, TRYING)
    shows_move = is_watched or phase in (SCORED, CHALLENGE)
    # Everyone reads a challenge.
    if is_watched or TURN <= phase <= SCORED or (phase == CHALLENGE and not racks_are_secret()):
        holder = players.current
    elif players.people == 1 and phase != OVER:
        holder = players.last_person
    else:
        holder = NOBODY


def toggle_racks() -> None:
    global racks_are_open
    racks_are_open = not racks_are_open


def ask(new_phase: int, shown: int) -> int:
    """Stops with a number on the tube. A bare С/П gives that number back."""
    enter(new_phase)
    # No answer is so large, and a whole number of nine digits would end the game with an error.
    return int(max(-9999.0, min(float(input(shown)), 9999.0)))


def pause(new_phase: int, shown: int) -> None:
    enter(new_phase)
    input(shown)
