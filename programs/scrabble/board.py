"""The board. The square in a column and a row, each from 1 to 15, is number 16 × row + column.

The numbers left over are an empty rim, so a walk along a word always comes to an end.
"""

SIZE = 15
SQUARES = 17 * 16 + 1

# What one step along a word adds to a square's number.
ACROSS = 1
DOWN = 16

CENTRE = 8 * DOWN + 8

DOUBLE_LETTER = ord("l")
TRIPLE_LETTER = ord("L")
DOUBLE_WORD = ord("w")
TRIPLE_WORD = ord("W")
PREMIUMS = (
    "W..l...W...l..W",
    ".w...L...L...w.",
    "..w...l.l...w..",
    "l..w...l...w..l",
    "....w.....w....",
    ".L...L...L...L.",
    "..l...l.l...l..",
    "W..l...w...l..W",
    "..l...l.l...l..",
    ".L...L...L...L.",
    "....w.....w....",
    "l..w...l...w..l",
    "..w...l.l...w..",
    ".w...L...L...w.",
    "W..l...W...l..W",
)

tile = [0] * SQUARES
letter = [0] * SQUARES  # The same, with a blank as its capital.
word_number = [0] * SQUARES  # Which move laid the tile, counting only those that lay tiles.
words_played = 0

letter_premium = [1] * SQUARES
word_premium = [1] * SQUARES


def mark_premiums() -> None:
    for row in range(SIZE):
        square = (row + 1) * DOWN
        for sign in PREMIUMS[row]:
            square += ACROSS
            code = ord(sign)
            letter_premium[square] = 2 if code == DOUBLE_LETTER else 3 if code == TRIPLE_LETTER else 1
            word_premium[square] = 2 if code == DOUBLE_WORD else 3 if code == TRIPLE_WORD else 1


def is_rim(square: int) -> bool:
    return square % DOWN == 0 or not 1 <= square // DOWN <= SIZE


def crosswise(step: int) -> int:
    return ACROSS + DOWN - step


def has_neighbour(square: int, step: int) -> bool:
    """Whether a tile lies just before or just after the square."""
    return tile[square - step] != 0 or tile[square + step] != 0


def count_word() -> None:
    global words_played
    words_played += 1
