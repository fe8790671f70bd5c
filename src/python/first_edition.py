"""The first edition's generator, which stands in the prelude in place of `runtime/chance.py`. It must not change."""

MODULUS = 262139
MULTIPLIER = 378

state: int


def next_state() -> int:
    global state
    state = state * MULTIPLIER % MODULUS
    return state


def random() -> float:
    return next_state() / MODULUS


def seed(value: int) -> None:
    global state
    state = 1 + abs(int(value)) % (MODULUS - 1)
