"""The ways in which a turn can end, for a person and the computer alike, and the end of the game."""

import bag
import history
import move
import players
import racks

passes = 0  # In a row. A turn lost to a challenge is one too.
wordless = 0  # Turns since tiles were last played.
has_gone_out = False

winner = 0
is_tied = False


def play() -> None:
    global passes, wordless, has_gone_out
    rack = racks.of[players.current]
    move.spell(False)
    history.add(players.current, history.PLAYED, move.score)
    players.score[players.current] += move.score
    move.put_down(rack)
    racks.refill(rack)
    has_gone_out = racks.count(rack) == 0
    passes = 0
    wordless = 0


def exchange(given: list[int], count: int) -> None:
    """The new tiles are drawn before the old ones go back."""
    global passes, wordless
    rack = racks.of[players.current]
    for place in range(count):
        racks.take(rack, given[place])
    racks.refill(rack)
    for place in range(count):
        bag.put(given[place])
    history.add(players.current, history.EXCHANGED, 0)
    passes = 0
    wordless += 1


def give_up(deed: int) -> None:
    global passes, wordless
    history.add(players.current, deed, 0)
    move.clear()
    passes += 1
    wordless += 1


def is_over() -> bool:
    return has_gone_out or passes == 2 * players.count


def settle() -> None:
    """Each player loses the value of their rack, and one who went out gains all of it."""
    total = 0
    for seat in range(players.SEATS):
        if racks.count(racks.of[seat]) > 0:
            left = racks.value(racks.of[seat])
            players.score[seat] -= left
            history.add(seat, history.LEFT_OVER, -left)
            total += left
    if has_gone_out and players.count > 1:
        players.score[players.current] += total
        history.add(players.current, history.WENT_OUT, total)


def find_winner() -> None:
    global winner, is_tied
    winner = players.current
    for _ in range(players.count - 1):
        players.next_turn()
        lead = players.score[players.current] - players.score[winner]
        if lead >= 0:
            winner = players.current
            is_tied = lead == 0
