"""The players' racks. Empty places hold 0, and between moves they come last."""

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


def close_up(rack: list[int]) -> None:
    filled = 0
    for place in range(SIZE):
        if rack[place]:
            rack[place], rack[filled] = rack[filled], rack[place]
            filled += 1


def refill(rack: list[int]) -> None:
    close_up(rack)
    for place in range(SIZE):
        if rack[place] == 0 and bag.count > 0:
            rack[place] = bag.draw()


def shuffle(rack: list[int]) -> None:
    random.shuffle(rack)
    close_up(rack)
