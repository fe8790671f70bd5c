"""Scrabble, or «Эрудит» in Russian, for one to four players, each a person or the computer.

Read `turns` and `placing` for the rules, and `search` for how the computer finds its words.
"""

import bag
import board
import computer
import person
import players
import racks
import reference
import screen
import turns


def set_up() -> None:
    board.mark_premiums()
    reference.fill()
    bag.fill()
    players.draw_lots()
    for place in range(players.count):
        racks.refill(racks.of[players.seats[place]])


def play() -> None:
    set_up()
    while not turns.is_over():
        players.next_turn()
        if players.kind[players.current] == players.PERSON:
            person.take_turn()
        else:
            computer.take_turn()
    turns.settle()
    turns.find_winner()


if __name__ == "__main__":
    players.sit_down()
    if players.count == 0:
        screen.enter(screen.NO_PLAYERS)
    else:
        play()
        screen.enter(screen.OVER)
    # A stray С/П must not wipe the final board.
    while True:
        input(players.score[turns.winner])
