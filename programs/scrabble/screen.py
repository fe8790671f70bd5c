"""The stops. The package reads `phase` to know what to say and offer at each."""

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

phase = WORKING


def enter(new_phase: int) -> None:
    global phase
    phase = new_phase


def ask(new_phase: int, shown: int) -> int:
    """Stops with a number on the tube. A bare С/П gives that number back."""
    enter(new_phase)
    return int(float(input(shown)))


def pause(new_phase: int, shown: int) -> None:
    enter(new_phase)
    input(shown)
