"""What the compiler gives the library, and how it reads the library.

Here every value is one calculator number: a small `int`, a handle, or a bare float.

- Arithmetic, comparisons and tests are the calculator's own. `==` compares words, `True` is 1, and `//` and `%` round
  towards zero. For Python's meanings there are `add`, `equal`, `truth` and the rest of `operators.py`.
- Strings, displays, subscripts, `in`, `for`, `yield`, `raise` and calls of methods work on objects, as in a program.
- A class's name is its kind, and calling it makes an object from its fields. A program's call goes to its `_new`.
- When a program calls a routine, annotations check and convert: `int`, `float` and `bool` are bare numbers here, and
  `Text` is a string. Programs cannot name a method that starts with `_`.
- A `range` goes below zero only from a constant, since the calculator's quick ways of counting cannot.
- A `**` parameter is 0 if it takes nothing, so that dicts are linked only where they are needed.
"""

from collections.abc import Callable, Iterable
from typing import Any, Never, TypeVar

Word = Any
Text = Any
Decorated = TypeVar("Decorated")

# Small ints are below this in size, and a handle is an address times this.
BIG: Word
# The calculator takes 99,999,995 and above for BIG when it compares them, so a value is told from a handle by this.
LEAST_HANDLE: Word
# No value: in a variable that is not set, for an argument that is left out, and after an iterator's last item.
MISSING: Word
TRUE: Word
FALSE: Word
# Static objects lie above the heap's words. Among them is a string for each of the first characters.
HEAP_WORDS: int
FIRST_CHARACTER: int
SHARED_CHARACTERS: int
# Between two collections, so many words may be allocated, and so many more for each word that is alive.
LEAST_ALLOWANCE: int
ALLOWANCE_SHARE: int
# How many words of state `random` has.
GENERATOR_WORDS: int

# The cartridge's blocks. Word 0 of the heap is the string that a stop shows, and word 1 marks a failure.
heap: Word
variables: Word
# The registers of every call in progress.
kept: Word
# One more than the length of the line that has been entered, and then its characters. -1 is the end of the input.
line: Word
# By kind, the object that `type` gives.
types: Word
lags: Word

# The exception that is on its way to a handler, or 0.
raised: Word


def public(*names: str) -> Callable[[Decorated], Decorated]:
    """Programs know it by these names."""
    return lambda decorated: decorated


def named(name: str) -> Callable[[Decorated], Decorated]:
    """Messages call the class this."""
    return lambda decorated: decorated


def inline(routine: Decorated) -> Decorated:
    """It is copied into each caller, and must not set its parameters."""
    return routine


def constant(routine: Decorated) -> Decorated:
    """Naming it calls it."""
    return routine


def intrinsic(routine: Decorated) -> Decorated:
    """The compiler has steps for it."""
    return routine


@intrinsic
def usually(test: object) -> bool:
    """The same test. The steps for when it fails are laid out of the way."""


@intrinsic
def rarely(test: object) -> bool:
    """The same test. The steps for when it holds are laid out of the way."""


@intrinsic
def is_literal(value: Word) -> bool:
    """Whether an inline routine has been given a constant int below half of BIG in size. It takes no steps."""


@intrinsic
def address_of(value: Word) -> int:
    """Its quotient by BIG, which is worked out once for as long as nothing is called."""


@intrinsic
def addresses(first: int, count: int) -> Iterable[int]:
    """For a `for`: so many, from the first up."""


@intrinsic
def following(number: int) -> int:
    """One more than a number that is not negative. It can be one step."""


@intrinsic
def preceding(number: int) -> int:
    """One less than a positive number. It can be one step."""


@intrinsic
def sqrt(x: float) -> float: ...


@intrinsic
def exp(x: float) -> float: ...


@intrinsic
def ln(x: float) -> float: ...


@intrinsic
def lg(x: float) -> float: ...


@intrinsic
def sin(x: float) -> float: ...


@intrinsic
def cos(x: float) -> float: ...


@intrinsic
def tan(x: float) -> float: ...


@intrinsic
def asin(x: float) -> float: ...


@intrinsic
def acos(x: float) -> float: ...


@intrinsic
def atan(x: float) -> float: ...


@intrinsic
def show(x: float) -> None:
    """Stops to print, with a number on the tube."""


@intrinsic
def ask(x: float) -> float:
    """Stops for a line, and gives what is in X afterwards."""


@intrinsic
def finish() -> Never:
    """Stops for good."""


@intrinsic
def fail() -> Never:
    """Stops with ЕГГОГ."""


@intrinsic
def resume(generator: Word) -> Word:
    """Runs it on to its next item."""
