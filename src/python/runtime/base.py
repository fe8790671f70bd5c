"""What every object does unless its class says otherwise, which is mostly to raise a `TypeError`.

A class may add `_in_place` to an operator's name, for its augmented assignment.
"""


@named("object")
class Object:
    def __init__(self, *fields: Word) -> None: ...

    def _str(self: Word) -> Text:
        return self._repr()

    def _repr(self: Word) -> Text:
        unsupported(f"CPython would print where this {type_name(self)} is in memory")

    def _format(self: Word, specification: Word) -> Text:
        wrong_type(f"unsupported format string passed to {type_name(self)}.__format__")

    def _truth(self: Word) -> bool:
        return True

    def _hash(self: Word) -> int:
        return int(self / BIG)

    def _equal(self: Word, other: Word) -> bool:
        return False

    def _order(self: Word, other: Word, relation: int) -> bool:
        unordered(self, other, relation)

    def _length(self: Word) -> Word:
        wrong_type(f"object of type '{type_name(self)}' has no len()")

    def _iterator(self: Word) -> Word:
        is_not(self, "is not iterable")

    def _reversed(self: Word) -> Word:
        is_not(self, "is not reversible")

    def _next(self: Word) -> Word:
        is_not(self, "is not an iterator")

    def _contains(self: Word, wanted: Word) -> bool:
        for item in self:
            if equal(item, wanted):
                return True
        return False

    def _get(self: Word, key: Word) -> Word:
        is_not(self, "is not subscriptable")

    def _set(self: Word, key: Word, value: Word) -> None:
        is_not(self, "does not support item assignment")

    def _delete(self: Word, key: Word) -> None:
        is_not(self, "doesn't support item deletion")

    def _get_slice(self: Word, first: Word, stop: Word, step: Word) -> Word:
        is_not(self, "is not subscriptable")

    def _set_slice(self: Word, first: Word, stop: Word, step: Word, values: Word) -> None:
        is_not(self, "does not support item assignment")

    def _delete_slice(self: Word, first: Word, stop: Word, step: Word) -> None:
        is_not(self, "doesn't support item deletion")

    def _call(self: Word, *arguments: Word) -> Word:
        is_not(self, "is not callable")

    def _real(self: Word) -> float:
        wrong_type(f"must be real number, not {type_name(self)}")

    def _to_int(self: Word) -> Word:
        wrong_type(f"int() argument must be a string, a bytes-like object or a real number, not '{type_name(self)}'")

    def _to_float(self: Word) -> Word:
        wrong_type(f"float() argument must be a string or a real number, not '{type_name(self)}'")

    def _round(self: Word, places: Word) -> Word:
        wrong_type(f"type {type_name(self)} doesn't define __round__ method")

    def _signed(self: Word, direction: int, operation: Text) -> Word:
        """Times 1 or -1, or for 0 without its sign."""
        wrong_type(f"bad operand type for {operation}: '{type_name(self)}'")

    def _promote(self: Word, whole: Word, symbol: Text) -> Word:
        """An int that is on the left of an operator, as a number of this one's type."""
        wrong_operands(whole, self, symbol)

    def _times(self: Word, whole: Word) -> Word:
        """For an int on the left of `*`."""
        wrong_operands(whole, self, "*")

    def _add(self: Word, other: Word) -> Word:
        wrong_operands(self, other, "+")

    def _subtract(self: Word, other: Word) -> Word:
        wrong_operands(self, other, "-")

    def _multiply(self: Word, other: Word) -> Word:
        wrong_operands(self, other, "*")

    def _divide(self: Word, other: Word) -> Word:
        wrong_operands(self, other, "/")

    def _floor_divide(self: Word, other: Word) -> Word:
        wrong_operands(self, other, "//")

    def _modulo(self: Word, other: Word) -> Word:
        wrong_operands(self, other, "%")

    def _power(self: Word, other: Word) -> Word:
        wrong_operands(self, other, "** or pow()")

    def _shift_left(self: Word, other: Word) -> Word:
        wrong_operands(self, other, "<<")

    def _shift_right(self: Word, other: Word) -> Word:
        wrong_operands(self, other, ">>")

    def _bit_and(self: Word, other: Word) -> Word:
        wrong_operands(self, other, "&")

    def _bit_or(self: Word, other: Word) -> Word:
        wrong_operands(self, other, "|")

    def _bit_xor(self: Word, other: Word) -> Word:
        wrong_operands(self, other, "^")


@named("missing")
class Missing(Object):
    pass


@named("NoneType")
class NoneType(Object):
    def _repr(self: Word) -> Text:
        return "None"

    def _truth(self: Word) -> bool:
        return False


@named("cell")
class Cell(Object):
    """A variable that an inner function shares."""

    contents: Word


@named("iterator")
class Iterator(Object):
    def _iterator(self: Word) -> Word:
        return self


def type_name(value: Word) -> Text:
    return types[kind(value)].name
