"""What a word would score. The same code serves a person's move and each one that the computer weighs."""

import board
import racks
from tiles import value

ALL_TILES_BONUS = 50


def run_value(square: int, step: int) -> int:
    """The value of the unbroken run of tiles that follows a square."""
    total = 0
    square += step
    while board.tile[square]:
        total += value[board.tile[square]]
        square += step
    return total


def score(word: list[int], length: int, square: int, step: int) -> int:
    """The word starts on the square. Of `word`, only the tiles that go on empty squares are read."""
    side = board.crosswise(step)
    along = 0
    times = 1
    crossing = 0
    laid = 0
    for place in range(length):
        if board.tile[square]:
            along += value[board.tile[square]]
        else:
            points = value[word[place]] * board.letter_premium[square]
            along += points
            times *= board.word_premium[square]
            laid += 1
            if board.has_neighbour(square, side):
                points += run_value(square, side) + run_value(square, -side)
                crossing += points * board.word_premium[square]
        square += step
    return along * times + crossing + (ALL_TILES_BONUS if laid == racks.SIZE else 0)
