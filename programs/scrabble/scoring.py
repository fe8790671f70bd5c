"""What a word would score. The same code serves a person's move and each one that the computer weighs."""

import board
import racks
from tiles import SMALL, is_blank, value

ALL_TILES_BONUS = 50

is_pinned = [False] * board.SIZE  # By place in the word: the player asked for a blank just there.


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


def weight(square: int, step: int, times: int) -> int:
    """How many times a new tile's value counts, in a word that is multiplied by `times`."""
    if board.has_neighbour(square, board.crosswise(step)):
        times += board.word_premium[square]
    return times * board.letter_premium[square]


def place_blanks(word: list[int], length: int, start: int, step: int) -> None:
    """Swaps each blank with a new tile of the same letter, where that scores more."""
    for blank in range(length):
        if not is_blank(word[blank]) or is_pinned[blank] or board.tile[start + blank * step]:
            continue
        cheapest = blank
        for place in range(length):
            square = start + place * step
            if word[place] == word[blank] - SMALL and not board.tile[square]:
                times = multiplier(length, start, step)
                if weight(square, step, times) < weight(start + cheapest * step, step, times):
                    cheapest = place
        word[blank], word[cheapest] = word[cheapest], word[blank]


def multiplier(length: int, square: int, step: int) -> int:
    times = 1
    for _ in range(length):
        if not board.tile[square]:
            times *= board.word_premium[square]
        square += step
    return times
