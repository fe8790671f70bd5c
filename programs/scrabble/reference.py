"""The table of the tiles' values: a line of text for each value, such as `D 4, G 3`."""

import tiles

TOP_VALUE = 10
LONGEST_LINE = 64

value = [0] * (TOP_VALUE + 1)
text = [[0] * LONGEST_LINE for _ in range(TOP_VALUE + 1)]
count = 0
length = 0  # Of the line that is being written.


def write(character: int) -> None:
    global length
    text[count][length] = character
    length += 1


def add(tile: int) -> None:
    if length > 0:
        write(ord(","))
        write(ord(" "))
    write(tile)
    write(0xA0)  # A space that no line ends at.
    if tiles.in_set[tile] >= 10:
        write(ord("0") + tiles.in_set[tile] // 10)
    write(ord("0") + tiles.in_set[tile] % 10)


def fill() -> None:
    global count, length
    for points in range(TOP_VALUE + 1):
        length = 0
        if points == 0:
            add(tiles.BLANK)
        for letter in range(tiles.FIRST, tiles.LAST + 1):
            if tiles.value[letter] == points:
                add(letter)
        if length > 0:
            value[count] = points
            count += 1
