"""The tiles. A tile is its letter's character code.

A blank is `?` in the bag and on a rack. Once played it is the small letter that it stands for.
"""

is_russian = False  # New game sets this.

FIRST = ord("А") if is_russian else ord("A")
LAST = ord("Я") if is_russian else ord("Z")
LETTERS = LAST - FIRST + 1
BLANK = ord("?")
SMALL = ord("a") - ord("A")  # Added to a capital of either alphabet, it gives the small letter.
CODES = ord("я") + 1  # The length of a list that has a place for every tile.

BLANKS = 2
MOST = 104  # In either set.
MOST_LETTERS = 32

# In the order of the alphabet. The Russian one counts Ё as Е.
ENGLISH_COUNTS = (9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1)
ENGLISH_VALUES = (1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10)
RUSSIAN_COUNTS = (8, 2, 4, 2, 4, 9, 1, 2, 5, 1, 4, 4, 3, 5, 10, 4, 5, 5, 5, 4, 1, 1, 1, 1, 1, 1, 1, 2, 2, 1, 1, 2)
RUSSIAN_VALUES = (1, 3, 1, 3, 2, 1, 5, 5, 1, 4, 2, 2, 2, 1, 1, 2, 1, 1, 1, 2, 10, 5, 5, 5, 8, 10, 10, 4, 3, 8, 8, 3)

value = [0] * CODES
in_set = [0] * CODES  # How many there are of each tile.
in_set[BLANK] = BLANKS
for place in range(LETTERS):
    value[FIRST + place] = RUSSIAN_VALUES[place] if is_russian else ENGLISH_VALUES[place]
    in_set[FIRST + place] = RUSSIAN_COUNTS[place] if is_russian else ENGLISH_COUNTS[place]


def is_blank(tile: int) -> bool:
    """Whether a played tile is a blank."""
    return tile > LAST


def letter_of(tile: int) -> int:
    return tile - SMALL if is_blank(tile) else tile


def as_drawn(tile: int) -> int:
    """What a played tile was on the rack."""
    return BLANK if is_blank(tile) else tile
