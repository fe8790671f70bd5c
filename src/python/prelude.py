"""The built-in functions that are best written in Python. A program gets those that it uses."""

from math import exp, log

from .runtime.chance import random


def below(stop: int) -> int:
    assert stop > 0, "the range is empty"
    return int(random() * stop)


def randrange(start: int, stop: int) -> int:
    return start + below(stop - start)


def randint(first: int, last: int) -> int:
    return first + below(last - first + 1)


def uniform(first: float, last: float) -> float:
    return first + (last - first) * random()


def shuffle(items: list[float]) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = below(last + 1)
        items[last], items[other] = items[other], items[last]


def power(base: float, exponent: float) -> float:
    """`F xʸ` is inexact and refuses a negative base, so whole powers multiply."""
    if exponent % 1 != 0:
        return 0.0 if base == 0 and exponent > 0 else exp(exponent * log(base))
    result: float = 1
    left = abs(int(exponent))
    while left > 0:
        if left % 2 == 1:
            result *= base
        left //= 2
        if left > 0:
            base *= base
    return result if exponent >= 0 else result**-1


def contains(items: list[float], wanted: float) -> bool:
    for item in items:
        if item == wanted:
            return True
    return False


def least(items: list[float]) -> float:
    best = items[0]
    for item in items:
        best = min(best, item)
    return best


def greatest(items: list[float]) -> float:
    best = items[0]
    for item in items:
        best = max(best, item)
    return best


def total(items: list[float]) -> float:
    result: float = 0
    for item in items:
        result += item
    return result
