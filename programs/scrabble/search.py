"""The computer's search for a move.

It is Appel and Jacobson's method turned inside out. They build the beginnings of words anew for each place on the
board. Here `begin` builds each beginning once, and looks up the contacts that its next letter could make. From a
contact, `extend` follows the board and the dictionary together.
"""

import board
import contacts
import move
import scoring
import screen
import strategy
from dictionary import GRAPH, NOWHERE, ROOT, WORD_ENDS, follow
from tiles import BLANK, CODES, LAST, LETTERS, SMALL

# Each blank makes the search about six times as long. After so much work one way, the rest is done without them.
PATIENCE = 50000
WORK_OF_WEIGHING = 4
HOPELESS = -10000

held = [0] * CODES  # How many of each tile are still on the rack.
word = [0] * (board.SIZE + 1)
rearranged = [0] * board.SIZE  # The word with its blanks where they cost least.
blanks_held = 0
is_twin = [False] * CODES  # For a played blank, whether the rack has its letter too.
step = board.ACROSS
longest = board.SIZE
work = 0
progress = 0  # The first letters that are done, across and then down.

weighed = 0
total_score = 0
top_score = 0
best_worth = HOPELESS


def weigh(end: int, length: int) -> None:
    """Takes a legal word, which stops just short of `end`."""
    start = end - length * step
    square = start
    while board.tile[square]:
        square += step
    if square == end or length == 1:
        return
    if held[BLANK] == blanks_held or not has_twin(length):
        consider(word, length, start)
        return
    for place in range(length):
        rearranged[place] = word[place]
    scoring.place_blanks(rearranged, length, start, step)
    consider(rearranged, length, start)


def has_twin(length: int) -> bool:
    """Whether a blank in the word stands for a letter of the rack. Only then could it change places."""
    for place in range(length):
        if is_twin[word[place]]:
            return True
    return False


def consider(tiles: list[int], length: int, start: int) -> None:
    """The word becomes the move in hand if it is the best so far."""
    global work, weighed, total_score, top_score, best_worth
    score = scoring.score(tiles, length, start, step)
    work += WORK_OF_WEIGHING
    weighed += 1
    total_score += score
    top_score = max(top_score, score)
    worth = strategy.worth(score, held, best_worth)
    if worth > best_worth:
        best_worth = worth
        move.hold(tiles, length, start, step, score)
        if screen.shows_thinking:
            move.spell(False)
            screen.pause(screen.TRYING, score)
            screen.enter(screen.THINKING)


def extend(node: int, square: int, length: int, blanks: int) -> None:
    """Goes on from a square, with `length` letters behind it that have led to the node, and `blanks` to spend."""
    global work
    work += 1
    while board.letter[square]:
        node = follow(node, board.letter[square])
        if node == NOWHERE:
            return
        square += step
        length += 1
    if length > longest:
        return
    part = contacts.fits_at[square]
    letter = GRAPH[node]
    while letter > 0:
        if held[letter]:
            if contacts.fits[part + letter]:
                word[length] = letter
                held[letter] -= 1
                extend(GRAPH[node + 1], square + step, length + 1, blanks)
                held[letter] += 1
        elif blanks and contacts.fits[part + letter]:
            word[length] = letter + SMALL
            held[BLANK] -= 1
            extend(GRAPH[node + 1], square + step, length + 1, blanks - 1)
            held[BLANK] += 1
        node += 2
        letter = GRAPH[node]
    if letter == WORD_ENDS:
        weigh(square, length)


def meet(contact: int, node: int, length: int, blanks: int) -> None:
    """Puts the last of `length` letters on each contact of a chain that has room for them."""
    while contacts.room[contact] >= length:
        extend(node, contacts.square_of[contact] + step, length, blanks)
        contact = contacts.following[contact]


def begin(node: int, length: int, blanks: int) -> None:
    """Tries each next letter after a beginning that is made of the rack's tiles alone."""
    global work, progress
    while GRAPH[node] > 0:
        letter = GRAPH[node]
        after = GRAPH[node + 1]
        node += 2
        work += 1
        if blanks and work > PATIENCE:
            blanks = 0
        if length == 0:
            progress = LAST - letter + (0 if step == board.ACROSS else LETTERS)
        # Most chains have no room, and to ask here is quicker than a call.
        if contacts.room[contacts.first_tile[letter]] > length:
            meet(contacts.first_tile[letter], after, length + 1, blanks)
        if held[letter]:
            word[length] = letter
            held[letter] -= 1
            carry_on(letter, after, length + 1, blanks)
            held[letter] += 1
        elif blanks:
            word[length] = letter + SMALL
            held[BLANK] -= 1
            carry_on(letter, after, length + 1, blanks - 1)
            held[BLANK] += 1


def carry_on(letter: int, node: int, length: int, blanks: int) -> None:
    """A letter from the rack goes on a hook, or on a free square before the contact."""
    if contacts.room[contacts.first_hook[letter]] >= length:
        meet(contacts.first_hook[letter], node, length, blanks)
    if length < longest:
        begin(node, length, blanks)


def find_move(rack: list[int], level: int) -> None:
    """Leaves the best move in hand, or none if there is none."""
    global blanks_held, step, longest, work, progress, weighed, total_score, top_score, best_worth
    for tile in rack:
        held[tile] += 1
        is_twin[tile + SMALL] = True
    blanks_held = held[BLANK]
    strategy.study(held, level)
    longest = strategy.LONGEST_WORD[level - 1]
    progress = weighed = total_score = top_score = 0
    best_worth = HOPELESS
    for way in (board.ACROSS, board.DOWN):
        step = way
        work = 0
        contacts.survey(held, step)
        begin(ROOT, 0, held[BLANK])
    for tile in rack:
        held[tile] = 0
        is_twin[tile + SMALL] = False
