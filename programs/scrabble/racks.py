"""The players' racks. An empty place holds 0."""

import random

import bag
import tiles
from players import SEATS

SIZE = 7

of = [[0] * SIZE for _ in range(SEATS)]


def copy(rack: list[int], to: list[int]) -> None:
    for place in range(SIZE):
        to[place] = rack[place]


def count(rack: list[int]) -> int:
    total = 0
    for tile in rack:
        if tile:
            total += 1
    return total


def value(rack: list[int]) -> int:
    total = 0
    for tile in rack:
        total += tiles.value[tile]
    return total


def take(rack: list[int], tile: int) -> bool:
    """Takes a tile off the rack, and says whether it was there."""
    for place in range(SIZE):
        if rack[place] == tile:
            rack[place] = 0
            return True
    return False


def refill(rack: list[int]) -> None:
    for place in range(SIZE):
        if rack[place] == 0 and bag.count > 0:
            rack[place] = bag.draw()


def shuffle(rack: list[int]) -> None:
    random.shuffle(rack)
