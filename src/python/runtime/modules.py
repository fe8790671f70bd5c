"""`string`, `copy`, `time.sleep` and `collections.deque`."""


@public("string.ascii_lowercase")
@constant
def ascii_lowercase() -> Text:
    return "abcdefghijklmnopqrstuvwxyz"


@public("string.ascii_uppercase")
@constant
def ascii_uppercase() -> Text:
    return "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


@public("string.ascii_letters")
@constant
def ascii_letters() -> Text:
    return f"{ascii_lowercase()}{ascii_uppercase()}"


@public("string.digits")
@constant
def decimal_digits() -> Text:
    return "0123456789"


@public("string.hexdigits")
@constant
def hexdigits() -> Text:
    return "0123456789abcdefABCDEF"


@public("string.punctuation")
@constant
def punctuation() -> Text:
    return "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"


@public("string.whitespace")
@constant
def whitespace() -> Text:
    return " \t\n\r\x0b\x0c"


@public("string.printable")
@constant
def printable() -> Text:
    return f"{decimal_digits()}{ascii_letters()}{punctuation()}{whitespace()}"


@public("time.sleep")
def wait(seconds: float) -> None:
    """The calculator has no clock, so it goes straight on."""
    if seconds < 0:
        wrong_value("sleep length must be non-negative")


@public("copy.copy")
def shallow_copy(value: Word) -> Word:
    return value.copy() if is_a(value, List) or is_a(value, Set) or is_a(value, Deque) or is_dict(value) else value


@public("copy.deepcopy")
def deep_copy(value: Word) -> Word:
    return copy_within(value, new_dict())


def copy_within(value: Word, copies: Word) -> Word:
    """What is held twice is copied once. `copies` has each copy by its original's address."""
    if is_a(value, Tuple):
        return tuple_of([copy_within(item, copies) for item in value])
    if value < LEAST_HANDLE:
        return value
    known = look_up(copies, value / BIG)
    if known is not MISSING:
        return known
    result = shallow_copy(value)
    if result is not value:
        put(copies, value / BIG, result)
        if is_dict(value):
            for key in value:
                result[key] = copy_within(value[key], copies)
        elif not is_a(value, Set):
            for position in range(value.length):
                result[position] = copy_within(value[position], copies)
    return result


@public("collections.deque")
class Deque(Object):
    """A ring in its slots."""

    length: int
    slots: Word
    head: int

    def _new(cls: Word, items: Word = ()) -> Word:
        result = Deque(0, (), 0)
        Deque.extend(result, items)
        return result

    def _repr(self: Word) -> Text:
        return listed("deque([", self, "])")

    def _length(self: Word) -> Word:
        return self.length

    def _truth(self: Word) -> bool:
        return self.length != 0

    def _hash(self: Word) -> int:
        unhashable(self)

    def _equal(self: Word, other: Word) -> bool:
        return is_a(other, Deque) and equal(tuple_of(self), tuple_of(other))

    def _iterator(self: Word) -> Word:
        count = self.length
        for position in range(count):
            yield heap[ring_address(self, position)]
            if self.length != count:
                raise RuntimeError("deque mutated during iteration")

    def _reversed(self: Word) -> Word:
        return tuple_of(self)._reversed()

    def _get(self: Word, key: Word) -> Word:
        return heap[ring_address(self, as_index(key))]

    def _set(self: Word, key: Word, value: Word) -> None:
        heap[ring_address(self, as_index(key))] = value

    def append(self: Word, item: Word) -> None:
        lengthen_ring(self)
        heap[ring_address(self, -1)] = item

    def appendleft(self: Word, item: Word) -> None:
        lengthen_ring(self)
        self.head = (self.head + size(self.slots) - 1) % size(self.slots)
        heap[ring_address(self, 0)] = item

    def extend(self: Word, items: Word) -> None:
        for item in tuple_of(items):
            Deque.append(self, item)

    def pop(self: Word) -> Word:
        return take_from_ring(self, -1)

    def popleft(self: Word) -> Word:
        item = take_from_ring(self, 0)
        self.head = (self.head + 1) % size(self.slots)
        return item

    def rotate(self: Word, n: int = 1) -> None:
        for _ in range(modulo(n, self.length) if self.length else 0):
            Deque.appendleft(self, Deque.pop(self))

    def clear(self: Word) -> None:
        self.length, self.slots, self.head = 0, (), 0

    def copy(self: Word) -> Word:
        return Deque._new(Deque, self)


def ring_address(ring: Word, position: int) -> int:
    if position < -ring.length or position >= ring.length:
        raise IndexError("deque index out of range")
    return first_word(ring.slots) + (ring.head + (position + ring.length) % ring.length) % size(ring.slots)


def lengthen_ring(ring: Word) -> None:
    if ring.length == size(ring.slots):
        slots = allocate(Tuple, 2 * ring.length + 4)
        for position in range(ring.length):
            set_word(slots, position, heap[ring_address(ring, position)])
        ring.slots, ring.head = slots, 0
    ring.length += 1


def take_from_ring(ring: Word, position: int) -> Word:
    if not ring.length:
        raise IndexError("pop from an empty deque")
    address = ring_address(ring, position)
    item = heap[address]
    heap[address] = 0
    ring.length -= 1
    return item
