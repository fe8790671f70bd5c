"""Who sits in the four seats, their scores, and whose turn it is."""

import random

SEATS = 4

# Who is in a seat. Between these two come the computer's levels, 1 to 4.
NOBODY = 0
PERSON = 5

# New game sets these.
player1 = PERSON
player2 = 2
player3 = NOBODY
player4 = NOBODY

kind = [player1, player2, player3, player4]
score = [0] * SEATS
seats = [0] * SEATS  # Those that are taken, from the first.
count = 0
people = 0
last_person = 0  # The seat.
current = 0


def sit_down() -> None:
    global count, people, last_person
    for seat in range(SEATS):
        if kind[seat] != NOBODY:
            seats[count] = seat
            count += 1
        if kind[seat] == PERSON:
            people += 1
            last_person = seat


def next_turn() -> None:
    global current
    current = (current + 1) % SEATS
    while kind[current] == NOBODY:
        current = (current + 1) % SEATS


def draw_lots() -> None:
    for _ in range(random.randint(1, count)):
        next_turn()
