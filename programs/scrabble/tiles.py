"""The tiles. A tile is its letter's character code.

A blank is `?` in the bag and on a rack. Once played it is the small letter that it stands for.
"""

A = ord("A")
Z = ord("Z")
BLANK = ord("?")
SMALL = ord("a") - A  # Added to a capital, it gives the small letter.
CODES = 128  # The length of a list that has a place for every tile.

BLANKS = 2
# From A to Z.
COUNTS = (9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1)
VALUES = (1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10)

value = [0] * CODES
for place in range(len(VALUES)):
    value[A + place] = VALUES[place]


def letter_of(tile: int) -> int:
    return tile - SMALL if tile > Z else tile


def as_drawn(tile: int) -> int:
    """What a played tile was on the rack."""
    return BLANK if tile > Z else tile
