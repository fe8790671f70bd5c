"""The bag of tiles that nobody has drawn yet."""

import random

from tiles import BLANK, BLANKS, COUNTS, A

contents = [0] * 100
count = 0


def put(tile: int) -> None:
    global count
    contents[count] = tile
    count += 1


def fill() -> None:
    for _ in range(BLANKS):
        put(BLANK)
    for place in range(len(COUNTS)):
        for _ in range(COUNTS[place]):
            put(A + place)


def draw() -> int:
    global count
    place = random.randrange(count)
    tile = contents[place]
    count -= 1
    contents[place] = contents[count]
    return tile
