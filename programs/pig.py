"""Pig, a dice game against the calculator. It fits a real MK-61."""

import random

GOAL = 50
CAUTION = 15  # The calculator holds once it has this much at stake.


def turn(is_yours: bool) -> int:
    """Rolls until the player holds, or a one comes and loses the stake."""
    stake = 0
    while True:
        die = random.randint(1, 6)
        if die == 1:
            if is_yours:
                print(f"You roll {die}, and bank {0}")
            return 0
        stake += die
        if is_yours:
            if int(input(f"You roll {die}, and have {stake} at stake. 0 holds, and anything else rolls again")) == 0:
                return stake
        elif stake >= CAUTION:
            return stake


yours = mine = 0
while True:
    yours += turn(True)
    if yours >= GOAL:
        break
    mine += turn(False)
    if mine >= GOAL:
        break
    print("You have", yours, "and I have", mine)
print("The game is over. You have", yours, "and I have", mine)
