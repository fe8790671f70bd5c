"""Where the computer's words can first touch what is on the board.

Read from its start, a word crosses some free squares and then makes its first contact. That is a tile, or a hook: an
empty square beside a tile, which takes only the letters that make a word crosswise. Contacts are listed by letter.
"""

import board
import dictionary
from dictionary import GRAPH, NOWHERE
from tiles import BLANK, CODES, FIRST, LAST, MOST, MOST_LETTERS

MOST_HOOKS = 150  # A tile makes two at most, and leaves one square fewer.
MOST_CONTACTS = (MOST_HOOKS + 1) * MOST_LETTERS + MOST

# Each letter's contacts are a chain, with the roomiest first. Contact 0 ends every chain.
first_tile = [0] * CODES
first_hook = [0] * CODES
following = [0] * MOST_CONTACTS
square_of = [0] * MOST_CONTACTS
room = [0] * MOST_CONTACTS  # One more than the letters that can come before it.
count = 0

# A letter may go on an empty square if `fits[fits_at[square] + letter]`. The rim's part of `fits` is all False.
RIM = 0
FREE = RIM + MOST_LETTERS
fits = [False] * (CODES + FREE + MOST_HOOKS * MOST_LETTERS)
fits_at = [RIM] * board.SQUARES
last_part = FREE


def add(first: list[int], letter: int, square: int, its_room: int) -> None:
    global count
    if its_room == 0:
        return
    count += 1
    square_of[count] = square
    room[count] = its_room
    before = 0
    after = first[letter]
    while room[after] > its_room:
        before = after
        after = following[after]
    following[count] = after
    if before:
        following[before] = count
    else:
        first[letter] = count


def follow_tiles(node: int, square: int, step: int) -> int:
    while node != NOWHERE and board.letter[square]:
        node = dictionary.follow(node, board.letter[square])
        square += step
    return node


def add_hook(held: list[int], square: int, side: int, its_room: int) -> None:
    """Tries crosswise each letter that the rack can supply."""
    global last_part
    last_part += MOST_LETTERS
    part = last_part
    fits_at[square] = part
    for place in range(part + FIRST, part + LAST + 1):
        fits[place] = False
    top = square
    while board.letter[top - side]:
        top -= side
    node = follow_tiles(dictionary.ROOT, top, side)
    while GRAPH[node] > 0:
        letter = GRAPH[node]
        if (held[letter] or held[BLANK]) and dictionary.ends_word(follow_tiles(GRAPH[node + 1], square + side, side)):
            fits[part + letter] = True
            add(first_hook, letter, square, its_room)
        node += 2


def survey_line(held: list[int], square: int, step: int) -> None:
    side = board.crosswise(step)
    its_room = 1
    for _ in range(board.SIZE):
        if board.letter[square]:
            add(first_tile, board.letter[square], square, its_room)
            its_room = 0  # No word starts right after a tile.
        elif board.has_neighbour(square, side):
            add_hook(held, square, side, its_room)
            its_room = 1
        else:
            fits_at[square] = FREE
            its_room += 1
        square += step


def survey(held: list[int], step: int) -> None:
    """Finds the contacts for words that run one way. `held` counts each tile of the rack."""
    global count, last_part
    count = 0
    last_part = FREE
    for letter in range(FIRST, LAST + 1):
        first_tile[letter] = 0
        first_hook[letter] = 0
        fits[FREE + letter] = True
        if board.words_played == 0:
            add(first_hook, letter, board.CENTRE, 8)
    for line in range(board.SIZE):
        survey_line(held, board.DOWN + board.ACROSS + line * board.crosswise(step), step)
