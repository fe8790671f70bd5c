"""Pig, a dice game against the calculator. It fits a real MK-61."""

import random

GOAL = 50
CAUTION = 15  # The calculator stops rolling once it has this much at stake.


def turn(is_yours: bool) -> int:
    """Rolls until a one comes, which loses the stake, or the player holds."""
    stake = 0
    while True:
        die = random.randint(1, 6)
        if die == 1:
            return 0
        stake += die
        if is_yours:
            if int(input(f"You roll {die}, and have {stake} at stake. 0 holds, anything else rolls again")) == 0:
                return stake
        elif stake >= CAUTION:
            return stake


yours = mine = 0
while True:
    won = turn(True)
    yours += won
    print("You bank", won, "and have", yours)
    if yours >= GOAL:
        print("You win:", yours)
        break
    won = turn(False)
    mine += won
    print("I bank", won, "and have", mine)
    if mine >= GOAL:
        print("I win:", -mine)
        break
