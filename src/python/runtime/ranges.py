"""`range`. A `for` over a call of it makes no object, and counts with the routines at the end."""


@public("range")
class Range(Object):
    first: Word
    end: Word
    stride: Word
    total: Word

    def _new(cls: Word, first: Word, stop: Word = MISSING, step: Word = 1) -> Word:
        if stop is MISSING:
            first, stop = 0, first
        return new_range(as_whole(first), as_whole(stop), as_whole(step))

    def _repr(self: Word) -> Text:
        return f"range({self.first}, {self.end}{'' if self.stride == 1 else f', {self.stride}'})"

    def _length(self: Word) -> Word:
        return self.total

    def _truth(self: Word) -> bool:
        return self.total != 0

    def _hash(self: Word) -> int:
        return hash_of(self.total)

    def _equal(self: Word, other: Word) -> bool:
        if not is_a(other, Range) or not equal(self.total, other.total):
            return False
        return self.total == 0 or (
            equal(self.first, other.first) and (self.total == 1 or equal(self.stride, other.stride))
        )

    def _iterator(self: Word) -> Word:
        return Count(self.first, self.stride, self.total)

    def _reversed(self: Word) -> Word:
        return Count(nth(self, subtract(self.total, 1)), negate(self.stride), self.total)

    def _contains(self: Word, wanted: Word) -> bool:
        if not is_number(wanted) or not equal(wanted, wanted._to_int()):
            return False
        position, rest = divide_wholes(subtract(wanted._to_int(), self.first), self.stride)
        return rest == 0 and not is_negative(position) and less(position, self.total)

    def _get(self: Word, key: Word) -> Word:
        position = as_whole(key)
        if is_negative(position):
            position = add(position, self.total)
        if is_negative(position) or at_least(position, self.total):
            raise IndexError("range object index out of range")
        return nth(self, position)

    def _get_slice(self: Word, first: Word, stop: Word, step: Word) -> Word:
        if self.total >= LEAST_HANDLE:
            unsupported("this range is too long to slice")
        slice_count(self.total, first, stop, step)
        end = bound(stop, self.total, self.total, 0) if slice_step > 0 else bound(stop, self.total, -1, -1)
        return new_range(nth(self, slice_first), nth(self, end), multiply(self.stride, slice_step))

    def index(self: Word, wanted: Word) -> Word:
        if wanted not in self:
            wrong_value(f"{repr_of(wanted)} is not in range")
        return floor_divide(subtract(wanted._to_int(), self.first), self.stride)

    def count(self: Word, wanted: Word) -> int:
        return wanted in self


class Count(Iterator):
    upcoming: Word
    increment: Word
    remaining: Word

    def _next(self: Word) -> Word:
        number = self.upcoming
        if self.remaining == 0:
            return MISSING
        self.remaining = subtract(self.remaining, 1)
        self.upcoming = add(number, self.increment)
        return number


def check_step(step: Word) -> None:
    if step == 0:
        wrong_value("range() arg 3 must not be zero")


def new_range(first: Word, stop: Word, step: Word) -> Word:
    check_step(step)
    total = subtract(stop, first) if step == 1 else negate(floor_divide(subtract(first, stop), step))
    return Range(first, stop, step, 0 if is_negative(total) else total)


def nth(numbers: Word, position: Word) -> Word:
    return add(numbers.first, multiply(numbers.stride, position))


@inline
def is_small_range(first: Word, stop: Word, step: Word) -> bool:
    return usually(abs(first) + abs(step) + abs(stop) < BIG and step)


@inline
def rounds_in(first: int, stop: int, step: int) -> int:
    """It may be below zero."""
    if is_literal(step) and abs(step) == 1:
        return stop - first if step == 1 else first - stop
    return (stop - first + (step - 1 if step > 0 else step + 1)) // step


@inline
def rounds_in_span(first: int, count: int, step: int) -> int:
    """For `addresses`."""
    return count


def long_range(first: Word, stop: Word, step: Word) -> Word:
    numbers = (as_whole(first), as_whole(stop), as_whole(step))
    check_step(word(numbers, 2))
    return numbers


def next_in_long_range(numbers: Word) -> Word:
    number, stop, step = word(numbers, 0), word(numbers, 1), word(numbers, 2)
    if (compare_wholes(stop, number) if is_negative(step) else compare_wholes(number, stop)) >= 0:
        return MISSING
    set_word(numbers, 0, add_wholes(number, step, 1))
    return number
