"""What the computer makes of a move. It knows its own rack, the board, and whether the bag is empty."""

import random

import bag
import racks
import tiles
from tiles import BLANK, FIRST

BEST_LEVEL = 4

# By level, from 1. A lower level looks only for short words, and for the score that is nearest to its aim.
LONGEST_WORD = (4, 5, 7, 15)
AIM = (8, 14, 24, 0)
AIM_SPREAD = 3

# The points that keeping a tile is likely to add to later moves, in the order of the alphabet.
ENGLISH_PROMISE = (1, -2, 0, 0, 2, -2, -2, 0, -1, -3, -2, 0, 0, 0, -1, -1, -11, 1, 7, 0, -4, -5, -3, 2, -1, 2)
RUSSIAN_PROMISE = (
    4, 0, 0, 0, 0, 1, 0, 0, 1, -4, 3, 1, 0, 1, 1, 0, 2, 1, 2, 0, 0, -2, -2, 0, 0, -3, -9, -4, -2, -3, -4, -2,
)  # fmt: skip
BLANK_PROMISE = 20
REPEAT_COST = 3
IMBALANCE_COST = 2

promise_of = [0] * tiles.CODES
for place in range(tiles.LETTERS):
    promise_of[FIRST + place] = RUSSIAN_PROMISE[place] if tiles.is_russian else ENGLISH_PROMISE[place]
is_vowel = [False] * tiles.CODES
for vowel in "AEIOUАЕИОУЫЭЮЯ":
    is_vowel[ord(vowel)] = True

level = BEST_LEVEL
aim = 0
kinds = [0] * racks.SIZE  # The rack's letters, each once.
kind_count = 0
most_promise = 0  # No tiles kept from this rack are worth more.


def study(held: list[int], new_level: int) -> None:
    global level, aim, kind_count, most_promise
    level = new_level
    aim = AIM[level - 1] + random.randint(-AIM_SPREAD, AIM_SPREAD)
    kind_count = 0
    most_promise = held[BLANK] * BLANK_PROMISE
    for letter in range(FIRST, tiles.LAST + 1):
        if held[letter]:
            kinds[kind_count] = letter
            kind_count += 1
            most_promise += max(promise_of[letter], 0)


def is_worth_keeping(tile: int) -> bool:
    return tile == BLANK or promise_of[tile] > 0


def promise(held: list[int]) -> int:
    """Good letters, no repeats, and about as many vowels as consonants."""
    total = held[BLANK] * BLANK_PROMISE
    consonant_lead = 0
    for place in range(kind_count):
        letter = kinds[place]
        count = held[letter]
        if count:
            total += promise_of[letter] - (count - 1) * REPEAT_COST
            consonant_lead += -count if is_vowel[letter] else count
    return total - IMBALANCE_COST * max(consonant_lead - 2, -consonant_lead - 1, 0)


def burden(held: list[int]) -> int:
    """With the bag empty, what is left on the rack may be lost, and given to the one who goes out."""
    total = 0
    for place in range(kind_count):
        total += 2 * held[kinds[place]] * tiles.value[kinds[place]]
    return total + 10 if total or held[BLANK] else 0


def worth(score: int, held: list[int], to_beat: int) -> int:
    """`held` is what the move leaves on the rack. One that cannot beat `to_beat` gets no closer look."""
    if level < BEST_LEVEL:
        return -abs(score - aim)
    if score + most_promise <= to_beat:
        return score
    if bag.count == 0:
        return score - burden(held)
    return score + promise(held)
