"""The score sheet: a line for every turn. A game that outlasts it writes over the oldest lines."""

import move

LINES = 128

# What a line records.
PLAYED = 0
EXCHANGED = 1
PASSED = 2
CHALLENGED = 3
LEFT_OVER = 4
WENT_OUT = 5

seat = [0] * LINES
deed = [0] * LINES
points = [0] * LINES
words = [[0] * (move.LONGEST_TEXT + 1) for _ in range(LINES)]
count = 0


def add(new_seat: int, new_deed: int, new_points: int) -> None:
    """A move that is played or challenged has its words in `move.text`."""
    global count
    line = count % LINES
    seat[line] = new_seat
    deed[line] = new_deed
    points[line] = new_points
    text = words[line]
    text[0] = 0
    if new_deed in (PLAYED, CHALLENGED):
        for place in range(move.text_length + 1):
            text[place] = move.text[place]
    count += 1
