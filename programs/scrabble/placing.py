"""Checks the word that a person has typed against the rules, and makes it the move in hand."""

import board
import move
import racks
import scoring
from tiles import BLANK, FIRST, LAST, SMALL

# Why something is refused.
FINE = 0
OFF_THE_BOARD = 1
NOT_A_LETTER = 2
SQUARE_TAKEN = 3
NOT_ON_RACK = 4
NO_NEW_TILE = 5
MISSES_CENTRE = 6
TOO_SHORT = 7
NOT_JOINED = 8
BAG_TOO_LOW = 9

culprit = 0  # The letter that a refusal speaks of.

unused = [0] * racks.SIZE
word = [0] * board.SIZE


def take(tile: int) -> bool:
    global culprit
    culprit = tile
    return racks.take(unused, tile)


def pick_tile(letter: int, wants_blank: bool) -> int:
    """A blank stands in unasked for a letter that the rack lacks. 0 is no tile."""
    global culprit
    if not wants_blank and take(letter):
        return letter
    if take(BLANK):
        return letter + SMALL
    if not wants_blank:
        culprit = letter
    return 0


def hold(length: int, start: int, step: int) -> None:
    while board.tile[start + length * step]:
        length += 1
    scoring.place_blanks(word, length, start, step)
    move.hold(word, length, start, step, scoring.score(word, length, start, step))


def tiles_before(square: int, step: int) -> int:
    count = 0
    while board.tile[square - (count + 1) * step]:
        count += 1
    return count


def lay(typed: list[int], count: int, square: int, step: int) -> int:
    """Makes the move in hand of the typed letters and the tiles that touch either end of them."""
    global culprit
    length = tiles_before(square, step)
    start = square - length * step
    wants_blank = False
    for place in range(count):
        letter = typed[place]
        if letter == BLANK and not wants_blank and place < count - 1:
            wants_blank = True
            continue
        if not FIRST <= letter <= LAST:
            return NOT_A_LETTER
        if board.is_rim(square):
            return OFF_THE_BOARD
        if not board.tile[square]:
            word[length] = pick_tile(letter, wants_blank)
            scoring.is_pinned[length] = wants_blank
            if not word[length]:
                return NOT_ON_RACK
        elif board.letter[square] != letter:
            culprit = board.letter[square]
            return SQUARE_TAKEN
        wants_blank = False
        length += 1
        square += step
    hold(length, start, step)
    return FINE


def turn_single_tile() -> None:
    """A tile with nothing before or after it may still make a word the other way."""
    side = board.crosswise(move.step)
    before = tiles_before(move.start, side)
    word[before] = word[0]
    hold(before + 1, move.start - before * side, side)


def is_joined() -> bool:
    for place in range(move.length):
        square = move.start + place * move.step
        if board.has_neighbour(square, board.ACROSS) or board.has_neighbour(square, board.DOWN):
            return True
    return False


def check(rack: list[int], typed: list[int], count: int, square: int, step: int) -> int:
    """Gives FINE or the reason for a refusal. In `typed`, a `?` asks for a blank as the next letter."""
    racks.copy(rack, unused)
    fault = lay(typed, count, square, step)
    for place in range(board.SIZE):
        scoring.is_pinned[place] = False
    if fault != FINE:
        return fault
    if racks.count(unused) == racks.count(rack):
        return NO_NEW_TILE
    if move.length == 1:
        turn_single_tile()
    if board.words_played > 0:
        return FINE if is_joined() else NOT_JOINED
    if not move.laid[board.CENTRE]:
        return MISSES_CENTRE
    return FINE if move.length > 1 else TOO_SHORT
