"""The generator behind `random`, for both tiers. It has as much state as the program has room for.

One word is a multiplicative generator, and two are a sum of such. A cartridge has 55, for a lagged Fibonacci generator
whose 390 bits are more than a shuffled pack has. Every product has eight digits or fewer.
"""

from .calculator import GENERATOR_WORDS, lags, sqrt

# Primes, and primitive roots of them.
MODULUS = 262139
MULTIPLIER = 378
SECOND_MODULUS = 249989
SECOND_MULTIPLIER = 392
LAG_MODULUS = 10_000_000
LONG_LAG = 55
SHORT_LAG = 24

# The compiler presets these, and `lags`, from the seed.
state: int
second_state: int
lag_position: int


def multiplied() -> float:
    global state, second_state
    state = state * MULTIPLIER % MODULUS
    if GENERATOR_WORDS == 1:
        return state / MODULUS
    second_state = second_state * SECOND_MULTIPLIER % SECOND_MODULUS
    return (state / MODULUS + second_state / SECOND_MODULUS) % 1


def random() -> float:
    global lag_position
    if GENERATOR_WORDS < LONG_LAG:
        return multiplied()
    lag_position = (lag_position + 1) % LONG_LAG
    drawn = (lags[lag_position] + lags[(lag_position + (LONG_LAG - SHORT_LAG)) % LONG_LAG]) % LAG_MODULUS
    lags[lag_position] = drawn
    return drawn / LAG_MODULUS


def seed(value: float) -> None:
    """The digits of a root make neighbouring seeds unrelated."""
    global state, second_state, lag_position
    whole = abs(int(value))
    state = 1 + int(sqrt(whole % MODULUS + 2) * 100_000) % (MODULUS - 1)
    if GENERATOR_WORDS > 1:
        second_state = 1 + whole % (SECOND_MODULUS - 1)
    if GENERATOR_WORDS == LONG_LAG:
        lag_position = 0
        for position in range(LONG_LAG):
            lags[position] = int(multiplied() * LAG_MODULUS) % LAG_MODULUS
