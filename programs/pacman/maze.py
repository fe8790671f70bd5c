"""The maze, and the food that is left in it."""

import random

import levels

WIDTH = 28
HEIGHT = 31

WALL = ord("#")
DOOR = ord("-")

# A dot is . and an energiser o.
LAYOUT = (
    "############################",
    "#........##......##........#",
    "#.###.##.##.####.##.##.###.#",
    "#o###.##.##.####.##.##.###o#",
    "#.....##....####....##.....#",
    "###.#######.####.#######.###",
    "###.#######.####.#######.###",
    "#..........................#",
    "#.####.#### #### ####.####.#",
    "#.####.#### #### ####.####.#",
    "#.####.#### #### ####.####.#",
    "#......##          ##......#",
    "###### ## ###--### ## ######",
    "###### ## #      # ## ######",
    "          #      #          ",
    "###### ## #      # ## ######",
    "###### ## ######## ## ######",
    "#......##          ##......#",
    "#.####.## ######## ##.####.#",
    "#.####.## ######## ##.####.#",
    "#...##......####......##...#",
    "###.##.####.####.####.##.###",
    "###.##.####.####.####.##.###",
    "#o.......##.    .##.......o#",
    "#.###.##.##.####.##.##.###.#",
    "#.###.##.##.####.##.##.###.#",
    "#.###.##....####....##.###.#",
    "#.###.#####.####.#####.###.#",
    "#.###.#####.####.#####.###.#",
    "#..........................#",
    "############################",
)
FOOD_TO_CLEAR = 248

# The tunnel is this row's first and last squares.
TUNNEL_ROW = 14
TUNNEL_LENGTH = 6

NOTHING = 0
DOT = 1
ENERGISER = 2

# On the broken level the right half is drawn with this many kinds of symbol, and keeps only these dots.
SYMBOL_KINDS = 48
STRAY_DOTS = ((15, 1), (22, 3), (26, 9), (24, 11), (26, 18), (19, 23), (24, 29), (15, 29), (18, 7))

food = [[NOTHING] * WIDTH for _ in range(HEIGHT)]
symbols = [[0] * WIDTH for _ in range(HEIGHT)]  # 0 is none. No level follows the one that has them.
eaten = 0


def is_open(column: int, row: int) -> bool:
    """Whether a square can be walked on. Only a ghost on its way in or out passes the door."""
    square = ord(LAYOUT[row][column])
    return square != WALL and square != DOOR


def is_tunnel(column: int, row: int) -> bool:
    return row == TUNNEL_ROW and (column < TUNNEL_LENGTH or column >= WIDTH - TUNNEL_LENGTH)


def wrap(column: int) -> int:
    """Leaving by one end of the tunnel is coming in by the other."""
    if column < 0:
        return WIDTH - 1
    return 0 if column == WIDTH else column


def take_food(column: int, row: int) -> int:
    global eaten
    found = food[row][column]
    if found != NOTHING:
        food[row][column] = NOTHING
        eaten += 1
    return found


def fill() -> None:
    """Lays out a new level."""
    global eaten
    eaten = 0
    for row in range(HEIGHT):
        for column in range(WIDTH):
            square = LAYOUT[row][column]
            food[row][column] = DOT if square == "." else ENERGISER if square == "o" else NOTHING
    if levels.level == levels.BROKEN_LEVEL:
        scramble()


def scramble() -> None:
    """Overwrites the right half. Too little food is left to reach FOOD_TO_CLEAR, so the level never ends."""
    for row in range(HEIGHT):
        for column in range(WIDTH // 2, WIDTH):
            food[row][column] = NOTHING
            if ord(LAYOUT[row][column]) == WALL or random.randrange(8) == 0:
                symbols[row][column] = 1 + random.randrange(SYMBOL_KINDS)
    for stray in range(len(STRAY_DOTS)):
        column = STRAY_DOTS[stray][0]
        row = STRAY_DOTS[stray][1]
        food[row][column] = DOT
        symbols[row][column] = 0
