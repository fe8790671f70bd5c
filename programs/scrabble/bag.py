"""The bag of tiles that nobody has drawn yet."""

import random

import tiles

contents = [0] * tiles.MOST
count = 0


def put(tile: int) -> None:
    global count
    contents[count] = tile
    count += 1


def fill() -> None:
    for _ in range(tiles.BLANKS):
        put(tiles.BLANK)
    for letter in range(tiles.FIRST, tiles.LAST + 1):
        for _ in range(tiles.in_set[letter]):
            put(letter)


def draw() -> int:
    global count
    place = random.randrange(count)
    tile = contents[place]
    count -= 1
    contents[place] = contents[count]
    return tile
