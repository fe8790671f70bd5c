"""The computer's turn."""

import bag
import history
import move
import players
import racks
import screen
import search
import strategy
import turns

waits = True  # For С/П before each of its moves. New game sets this.

given = [0] * racks.SIZE


def choose_tiles_to_give(rack: list[int]) -> int:
    """All but the promising ones, as far as the bag can replace them."""
    count = 0
    for tile in rack:
        if count < bag.count and not strategy.is_worth_keeping(tile):
            given[count] = tile
            count += 1
    return count


def take_turn() -> None:
    rack = racks.of[players.current]
    if waits:
        screen.pause(screen.WAITING, players.score[players.current])
    screen.enter(screen.THINKING)
    search.find_move(rack, players.kind[players.current])
    screen.enter(screen.WORKING)
    if move.length > 0:
        turns.play()
        return
    count = choose_tiles_to_give(rack)
    # On a board where nothing can be played, exchanging would never end.
    if count > 0 and turns.wordless < 3 * players.count:
        turns.exchange(given, count)
    else:
        turns.give_up(history.PASSED)
