"""Python's operators. Two small ints are dealt with in the caller, and anything else goes to a method.

A handle is at least twice BIG, so a sum that is below BIG has no handle in it.
"""

LESS = 0
AT_MOST = 1
GREATER = 2
AT_LEAST = 3


@inline
def are_small(a: Word, b: Word) -> bool:
    """It may also fail for two small ints whose sum is not."""
    return usually(a < LEAST_HANDLE if is_literal(b) else a + b < BIG)


@inline
def is_small_sum(total: Word, b: Word) -> bool:
    return usually(total < BIG if is_literal(b) and b >= 0 else abs(total) < BIG)


@inline
def is_small_difference(difference: Word, a: Word, b: Word) -> bool:
    return usually(abs(difference) < BIG if is_literal(b) else abs(a) + abs(b) < BIG)


@inline
def is_small_product(product: Word, a: Word, b: Word) -> bool:
    return usually(abs(product) < BIG and ((is_literal(b) and b) or product or a + b < BIG))


@inline
def add(a: Word, b: Word) -> Word:
    total = a + b
    return total if is_small_sum(total, b) else a._add(b)


@inline
def subtract(a: Word, b: Word) -> Word:
    difference = a - b
    return difference if is_small_difference(difference, a, b) else a._subtract(b)


@inline
def multiply(a: Word, b: Word) -> Word:
    product = a * b
    return product if is_small_product(product, a, b) else a._multiply(b)


@inline
def add_in_place(a: Word, b: Word) -> Word:
    total = a + b
    return total if is_small_sum(total, b) else a._add_in_place(b)


@inline
def subtract_in_place(a: Word, b: Word) -> Word:
    difference = a - b
    return difference if is_small_difference(difference, a, b) else a._subtract_in_place(b)


@inline
def multiply_in_place(a: Word, b: Word) -> Word:
    product = a * b
    return product if is_small_product(product, a, b) else a._multiply_in_place(b)


@inline
def floor_divide(a: Word, b: Word) -> Word:
    return a // b if usually(a >= 0 and b > 0) and are_small(a, b) else a._floor_divide(b)


@inline
def modulo(a: Word, b: Word) -> Word:
    return a % b if usually(a >= 0 and b > 0) and are_small(a, b) else a._modulo(b)


@inline
def divide(a: Word, b: Word) -> Word:
    return a._divide(b)


@inline
def power(a: Word, b: Word) -> Word:
    return multiply(a, a) if is_literal(b) and b == 2 and a < LEAST_HANDLE else a._power(b)


@inline
def shift_left(a: Word, b: Word) -> Word:
    return a._shift_left(b)


@inline
def shift_right(a: Word, b: Word) -> Word:
    return a._shift_right(b)


@inline
def bit_and(a: Word, b: Word) -> Word:
    return a._bit_and(b)


@inline
def bit_and_in_place(a: Word, b: Word) -> Word:
    return a._bit_and_in_place(b)


@inline
def bit_or(a: Word, b: Word) -> Word:
    return a._bit_or(b)


@inline
def bit_or_in_place(a: Word, b: Word) -> Word:
    return a._bit_or_in_place(b)


@inline
def bit_xor(a: Word, b: Word) -> Word:
    return a._bit_xor(b)


@inline
def bit_xor_in_place(a: Word, b: Word) -> Word:
    return a._bit_xor_in_place(b)


def multiply_matrices(a: Word, b: Word) -> Word:
    wrong_operands(a, b, "@")


@inline
def negate(a: Word) -> Word:
    return -a if usually(a < LEAST_HANDLE) else a._signed(-1, "unary -")


def unary_plus(a: Word) -> Word:
    return a._signed(1, "unary +")


@public("abs")
def absolute(x: Word) -> Word:
    return abs(x) if x < LEAST_HANDLE else x._signed(0, "abs()")


def invert(a: Word) -> Word:
    if not is_whole(a):
        wrong_type(f"bad operand type for unary ~: '{type_name(a)}'")
    return subtract(-1, a)


@inline
def truth(a: Word) -> bool:
    if a < LEAST_HANDLE:
        return a != 0
    return a is TRUE or (a is not FALSE and a._truth())


@inline
def boolean(flag: bool) -> Word:
    return TRUE if flag else FALSE


@inline
def equal(a: Word, b: Word) -> bool:
    return a == b or (not are_small(a, b) and a._equal(b))


@inline
def less(a: Word, b: Word) -> bool:
    if are_small(a, b):
        return a < b
    return a._order(b, LESS)


@inline
def at_most(a: Word, b: Word) -> bool:
    if are_small(a, b):
        return a <= b
    return a._order(b, AT_MOST)


@inline
def greater(a: Word, b: Word) -> bool:
    if are_small(a, b):
        return a > b
    return a._order(b, GREATER)


@inline
def at_least(a: Word, b: Word) -> bool:
    if are_small(a, b):
        return a >= b
    return a._order(b, AT_LEAST)


def holds(difference: float, relation: int) -> bool:
    """Whether two values that differ by this, or by something of its sign, are so related."""
    if difference == 0:
        return relation == AT_MOST or relation == AT_LEAST
    return relation < GREATER if difference < 0 else relation >= GREATER


@inline
def is_in(wanted: Word, collection: Word) -> bool:
    return collection._contains(wanted)


def get_item(owner: Word, key: Word) -> Word:
    if is_a(owner, List) and key >= 0 and key < owner.length:
        return word(owner.slots, key)
    return owner._get(key)


def set_item(owner: Word, key: Word, value: Word) -> None:
    if is_a(owner, List) and key >= 0 and key < owner.length:
        set_word(owner.slots, key, value)
    else:
        owner._set(key, value)


@public("len")
def length_of(collection: Word) -> Word:
    return collection.length if is_a(collection, List) else collection._length()


def text_of(value: Word) -> Text:
    return value if is_a(value, Str) else value._str()


@public("repr")
def repr_of(value: Word) -> Text:
    return value._repr()


@inline
def smaller(a: Word, b: Word) -> Word:
    """Of bare numbers."""
    return a if a < b else b


@inline
def larger(a: Word, b: Word) -> Word:
    return b if a < b else a
