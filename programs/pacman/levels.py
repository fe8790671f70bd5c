"""How the game gets harder."""

# The level counter has eight bits, and this level is the one on which it overflows.
BROKEN_LEVEL = 256

# By level, from the first. Later levels are like the last.
TICKS_A_SECOND = (8, 9, 9, 9, 10, 10, 10, 10, 10, 10, 10, 10, 10)
FRIGHT_SECONDS = (6, 5, 4, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1)

first_level = 1  # New game sets this.
level = 1
stage = 0  # The level's place in the tables.
pace = 8  # Ticks a second.


def enter(new_level: int) -> None:
    global level, stage, pace
    level = new_level
    stage = min(level, len(TICKS_A_SECOND)) - 1
    pace = TICKS_A_SECOND[stage]


def start() -> None:
    enter(first_level)


def advance() -> None:
    enter(level + 1)
