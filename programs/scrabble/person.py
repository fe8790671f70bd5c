"""A person's turn. The tube shows a score, so commands are negative, and a stray С/П gives none."""

import bag
import board
import history
import move
import placing
import players
import racks
import screen
import turns
from placing import FINE

PLAY_ACROSS = -1
PLAY_DOWN = -2
EXCHANGE = -3
PASS = -4
SHUFFLE = -5
ARRANGE = -6
SHOW_RACKS = -7
UNCOVER = -8
ASK_TO_SHOW_RACKS = -9

# The answers to a score and to a challenge.
YES = 1
NO = -1

refusal = FINE

typed = [0] * 32  # More than a row of blanks needs.
typed_count = 0


def read_letters() -> None:
    """Takes character codes until a 0."""
    global typed_count
    typed_count = 0
    while True:
        code = screen.ask(screen.LETTER, 0)
        if code == 0:
            return
        if typed_count < len(typed):
            typed[typed_count] = ord("Е") if code == ord("Ё") else code
            typed_count += 1


def agrees(phase: int) -> bool:
    answer = 0
    while answer != YES and answer != NO:
        answer = screen.ask(phase, 0)
    return answer == YES


def survives_challenge() -> bool:
    move.spell(True)
    return move.text_length == 0 or agrees(screen.CHALLENGE)


def play(rack: list[int], step: int) -> bool:
    """Says whether the turn is over."""
    global refusal
    column = screen.ask(screen.COLUMN, 0)
    row = screen.ask(screen.ROW, 0)
    read_letters()
    if 1 <= column <= board.SIZE and 1 <= row <= board.SIZE:
        refusal = placing.check(rack, typed, typed_count, row * board.DOWN + column, step)
    else:
        refusal = placing.OFF_THE_BOARD
    if refusal == FINE:
        move.spell(False)
    if refusal != FINE or screen.ask(screen.SCORED, move.score) < 0:
        move.clear()
        return False
    if survives_challenge():
        turns.play()
    else:
        turns.give_up(history.CHALLENGED)
    return True


def read_own_tiles(rack: list[int]) -> bool:
    """Takes letters and says whether the rack has them all. The rest of it is left in `placing.unused`."""
    global refusal
    read_letters()
    racks.copy(rack, placing.unused)
    for place in range(typed_count):
        if not placing.take(typed[place]):
            refusal = placing.NOT_ON_RACK
            return False
    return typed_count > 0


def exchange(rack: list[int]) -> bool:
    """Says whether the turn is over."""
    global refusal
    if not read_own_tiles(rack):
        return False
    if typed_count > bag.count:
        refusal = placing.BAG_TOO_LOW
        return False
    turns.exchange(typed, typed_count)
    return True


def arrange(rack: list[int]) -> None:
    """The typed tiles come first, and the others keep their order."""
    if not read_own_tiles(rack):
        return
    for place in range(racks.SIZE):
        rack[place] = typed[place] if place < typed_count else 0
    place = typed_count
    for tile in placing.unused:
        if tile:
            rack[place] = tile
            place += 1


def take_turn() -> None:
    global refusal
    rack = racks.of[players.current]
    score = players.score[players.current]
    # No key that ends a turn may uncover the next rack.
    while screen.racks_are_secret() and screen.ask(screen.COVERED, score) != UNCOVER:
        pass
    is_over = False
    while not is_over:
        command = screen.ask(screen.TURN, score)
        refusal = FINE
        if command in (PLAY_ACROSS, PLAY_DOWN):
            is_over = play(rack, board.ACROSS if command == PLAY_ACROSS else board.DOWN)
        elif command == EXCHANGE:
            is_over = exchange(rack)
        elif command == PASS:
            turns.give_up(history.PASSED)
            is_over = True
        elif command == SHUFFLE:
            racks.shuffle(rack)
        elif command == ARRANGE:
            arrange(rack)
        elif command == SHOW_RACKS or (command == ASK_TO_SHOW_RACKS and agrees(screen.OPENING_RACKS)):
            screen.toggle_racks()
    screen.enter(screen.WORKING)
