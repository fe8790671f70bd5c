"""The move in hand: tiles that are shown on the board, but can still be taken back."""

import board
import dictionary
import racks
import tiles

LONGEST_TEXT = 63

laid = [0] * board.SQUARES  # The new tile on each square.

# The main word, with the tiles that were there already.
start = 0
step = board.ACROSS
length = 0
score = 0

text = [0] * (LONGEST_TEXT + 1)  # What `spell` last wrote, with a 0 after it.
text_length = 0


def clear() -> None:
    global length
    for place in range(length):
        laid[start + place * step] = 0
    length = 0


def hold(word: list[int], new_length: int, new_start: int, new_step: int, new_score: int) -> None:
    global start, step, length, score
    clear()
    start, step, length, score = new_start, new_step, new_length, new_score
    for place in range(length):
        square = start + place * step
        if not board.tile[square]:
            laid[square] = word[place]


def tile_on(square: int) -> int:
    return board.tile[square] + laid[square]


def is_known(square: int, way: int) -> bool:
    """Whether the dictionary has the word that starts on the square."""
    node = dictionary.ROOT
    while tile_on(square):
        node = dictionary.follow(node, tiles.letter_of(tile_on(square)))
        square += way
    return dictionary.ends_word(node)


def write(character: int) -> None:
    global text_length
    if text_length < LONGEST_TEXT:
        text[text_length] = character
        text_length += 1
        text[text_length] = 0
    else:
        text[LONGEST_TEXT - 1] = ord("…")


def spell_word(square: int, way: int, only_unknown: bool) -> None:
    while tile_on(square - way):
        square -= way
    if only_unknown and is_known(square, way):
        return
    if text_length > 0:
        write(ord(","))
        write(ord(" "))
    while tile_on(square):
        write(tile_on(square))
        square += way


def spell(only_unknown: bool) -> None:
    """Writes the words that the move makes into `text`: all of them, or those that the dictionary lacks."""
    global text_length
    text_length = 0
    text[0] = 0
    spell_word(start, step, only_unknown)
    side = board.crosswise(step)
    for place in range(length):
        square = start + place * step
        if laid[square] and board.has_neighbour(square, side):
            spell_word(square, side, only_unknown)


def put_down(rack: list[int]) -> None:
    """Moves the tiles from the rack to the board, for good."""
    board.count_word()
    for place in range(length):
        square = start + place * step
        tile = laid[square]
        if tile:
            racks.take(rack, tiles.as_drawn(tile))
            board.tile[square] = tile
            board.letter[square] = tiles.letter_of(tile)
            board.word_number[square] = board.words_played
    clear()
