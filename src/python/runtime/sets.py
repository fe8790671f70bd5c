"""`set` and `frozenset`. A table is probed and grown as CPython's is, so that ints come out of it in the same order."""

SMALLEST_TABLE = 8
LINEAR_PROBES = 9
PERTURBATION = 32
# CPython's perturbation is 64 bits with no sign, so a negative hash dies away too. Nine shifts leave 19 of them.
SHIFTS_OF_A_SIGN = 9
LEFT_OF_A_SIGN = 524_288

# The last slot that `seek` passed whose key has been removed, or -1.
vacancy: int


@named("any set")
class AnySet(Object):
    length: int
    # Each is a key, or MISSING if it has never had one. Where a key has been removed, the table holds itself.
    slots: Word
    # How many slots have had a key.
    filled: int
    # Where `pop` goes on from.
    finger: int

    def _new(cls: Word, items: Word = ()) -> Word:
        return with_items(blank_set(cls), items)

    def _length(self: Word) -> Word:
        return self.length

    def _truth(self: Word) -> bool:
        return self.length != 0

    def _iterator(self: Word) -> Word:
        count, position = self.length, 0
        while position < size(self.slots):
            if has_key(self.slots, position):
                yield word(self.slots, position)
                if self.length != count:
                    raise RuntimeError("Set changed size during iteration")
            position += 1

    def _contains(self: Word, wanted: Word) -> bool:
        return word(self.slots, seek(self.slots, wanted)) is not MISSING

    def _equal(self: Word, other: Word) -> bool:
        return is_like_set(other) and self.length == length_of(other) and is_within(self, other)

    def _order(self: Word, other: Word, relation: int) -> bool:
        if not is_like_set(other):
            unordered(self, other, relation)
        is_inside = is_within(self, other) if relation < GREATER else is_within(other, self)
        return is_inside and holds(self.length - length_of(other), relation)

    def _bit_or(self: Word, other: Word) -> Word:
        return AnySet.union(self, set_operand(self, other, "|"))

    def _bit_and(self: Word, other: Word) -> Word:
        return common(self, set_operand(self, other, "&"))

    def _subtract(self: Word, other: Word) -> Word:
        return without(self, set_operand(self, other, "-"))

    def _bit_xor(self: Word, other: Word) -> Word:
        return AnySet.symmetric_difference(self, set_operand(self, other, "^"))

    def copy(self: Word) -> Word:
        return with_items(blank_set(kind(self)), self)

    def union(self: Word, *others: Word) -> Word:
        result = AnySet.copy(self)
        for other in others:
            with_items(result, other)
        return result

    def intersection(self: Word, *others: Word) -> Word:
        result = self if size(others) else AnySet.copy(self)
        for other in others:
            result = common(result, other)
        return result

    def difference(self: Word, *others: Word) -> Word:
        result = without(self, word(others, 0)) if size(others) else AnySet.copy(self)
        for position in range(1, size(others)):
            remove_all(result, word(others, position))
        return result

    def symmetric_difference(self: Word, other: Word) -> Word:
        result = with_items(blank_set(kind(self)), other)
        Set.symmetric_difference_update(result, self)
        return result

    def issubset(self: Word, other: Word) -> bool:
        return is_within(self, other if is_set(other) else set_of(other))

    def issuperset(self: Word, other: Word) -> bool:
        return is_within(other, self)

    def isdisjoint(self: Word, other: Word) -> bool:
        return common(self, other).length == 0


@public("set")
class Set(AnySet):
    def _repr(self: Word) -> Text:
        return listed("{", self, "}") if self.length else "set()"

    def _hash(self: Word) -> int:
        unhashable(self)

    def _bit_or_in_place(self: Word, other: Word) -> Word:
        return with_items(self, set_operand(self, other, "|="))

    def _bit_and_in_place(self: Word, other: Word) -> Word:
        Set.intersection_update(self, set_operand(self, other, "&="))
        return self

    def _subtract_in_place(self: Word, other: Word) -> Word:
        return remove_all(self, set_operand(self, other, "-="))

    def _bit_xor_in_place(self: Word, other: Word) -> Word:
        Set.symmetric_difference_update(self, set_operand(self, other, "^="))
        return self

    def add(self: Word, key: Word) -> None:
        add_to_set(self, key)

    def discard(self: Word, key: Word) -> None:
        take_out(self, key)

    def remove(self: Word, key: Word) -> None:
        if not take_out(self, key):
            raise KeyError(key)

    def pop(self: Word) -> Word:
        if not self.length:
            raise KeyError("pop from an empty set")
        position = self.finger % size(self.slots)
        while not has_key(self.slots, position):
            position = (position + 1) % size(self.slots)
        key = word(self.slots, position)
        set_word(self.slots, position, self.slots)
        self.length, self.finger = self.length - 1, position + 1
        return key

    def clear(self: Word) -> None:
        self.length, self.slots, self.filled = 0, filled(SMALLEST_TABLE, MISSING), 0

    def update(self: Word, *others: Word) -> None:
        for other in others:
            with_items(self, other)

    def intersection_update(self: Word, other: Word) -> None:
        result = common(self, other)
        self.length, self.slots, self.filled = result.length, result.slots, result.filled

    def difference_update(self: Word, other: Word) -> None:
        remove_all(self, other)

    def symmetric_difference_update(self: Word, other: Word) -> None:
        for key in tuple_of(other if is_set(other) or is_a(other, Dict) else set_of(other)):
            if not take_out(self, key):
                add_to_set(self, key)


@public("frozenset")
class FrozenSet(AnySet):
    def _repr(self: Word) -> Text:
        return listed("frozenset({", self, "})") if self.length else "frozenset()"

    def _hash(self: Word) -> int:
        total = 0
        for key in self:
            total = (total + abs(hash_of(key)) % 9973 * (abs(hash_of(key)) % 997 + 1)) % 3_000_017
        return total


def is_set(value: Word) -> bool:
    return is_a(value, Set) or is_a(value, FrozenSet)


def is_like_set(value: Word) -> bool:
    return is_set(value) or (is_a(value, View) and value.aspect != VALUES)


def set_operand(left: Word, right: Word, symbol: Text) -> Word:
    if not is_like_set(right):
        wrong_operands(left, right, symbol)
    return right


def is_within(items: Word, collection: Word) -> bool:
    for item in items:
        if item not in collection:
            return False
    return True


def blank_set(set_kind: Word) -> Word:
    result = allocate(set_kind, 4)
    result.finger = 0
    Set.clear(result)
    return result


def new_set() -> Word:
    return Set(0, filled(SMALLEST_TABLE, MISSING), 0, 0)


def set_of(items: Word) -> Word:
    return with_items(new_set(), items)


def set_of_constants(items: Word) -> Word:
    return set_of(set_of(set_of(items)._iterator()))


@inline
def has_key(slots: Word, position: int) -> bool:
    return word(slots, position) is not MISSING and word(slots, position) is not slots


def floor_quotient(a: int, b: int) -> int:
    return a // b if a >= 0 else -1 - (-1 - a) // b


def seek(slots: Word, key: Word) -> int:
    """The slot that has the key, or else the first on its way that has never had one."""
    global vacancy
    count, perturbation, removed = size(slots), hash_of(key), -1
    first, shifts = perturbation, 0
    while True:
        first = first % count if first >= 0 else count - 1 - (-1 - first) % count
        for position in range(first, first + (LINEAR_PROBES + 1 if first + LINEAR_PROBES < count else 1)):
            found = word(slots, position)
            if found is slots:
                removed = position
            elif found is MISSING or equal(found, key):
                vacancy = removed
                return position
        perturbation, shifts = floor_quotient(perturbation, PERTURBATION), shifts + 1
        if perturbation < 0 and shifts == SHIFTS_OF_A_SIGN:
            perturbation += LEFT_OF_A_SIGN
        first = first * 5 + 1 + perturbation


def add_to_set(owner: Word, key: Word) -> None:
    position = seek(owner.slots, key)
    if word(owner.slots, position) is not MISSING:
        return
    owner.length += 1
    if vacancy >= 0:
        set_word(owner.slots, vacancy, key)
        return
    set_word(owner.slots, position, key)
    owner.filled += 1
    if owner.filled * 5 >= (size(owner.slots) - 1) * 3:
        resize_set(owner, owner.length * (2 if owner.length > 50_000 else 4))


def resize_set(owner: Word, least: int) -> None:
    old, count = owner.slots, SMALLEST_TABLE
    while count <= least:
        count *= 2
    slots = filled(count, MISSING)
    for position in range(size(old)):
        if has_key(old, position):
            set_word(slots, seek(slots, word(old, position)), word(old, position))
    owner.slots, owner.filled = slots, owner.length


def with_items(owner: Word, items: Word) -> Word:
    if items is owner:
        return owner
    if is_set(items) or is_a(items, Dict):
        if (owner.filled + items.length) * 5 >= (size(owner.slots) - 1) * 3:
            resize_set(owner, (owner.length + items.length) * 2)
        if (
            is_set(items)
            and not owner.filled
            and size(owner.slots) == size(items.slots)
            and items.filled == items.length
        ):
            copy_words(first_word(items.slots), first_word(owner.slots), size(items.slots))
            owner.length = owner.filled = items.length
            return owner
    for key in items:
        add_to_set(owner, key)
    return owner


def take_out(owner: Word, key: Word) -> bool:
    position = seek(owner.slots, key)
    if word(owner.slots, position) is MISSING:
        return False
    set_word(owner.slots, position, owner.slots)
    owner.length -= 1
    return True


def remove_all(owner: Word, items: Word) -> Word:
    for key in tuple_of(items):
        take_out(owner, key)
    if owner.filled - owner.length > (size(owner.slots) - 1) // 4:
        resize_set(owner, owner.length * (2 if owner.length > 50_000 else 4))
    return owner


def common(owner: Word, items: Word) -> Word:
    if items is owner:
        return AnySet.copy(owner)
    result = blank_set(kind(owner))
    if is_set(items) and items.length > owner.length:
        owner, items = items, owner
    for key in items:
        if key in owner:
            add_to_set(result, key)
    return result


def without(owner: Word, items: Word) -> Word:
    if not (is_set(items) or is_a(items, Dict)) or owner.length // 4 > items.length:
        return remove_all(AnySet.copy(owner), items)
    result = blank_set(kind(owner))
    for key in owner:
        if key not in items:
            add_to_set(result, key)
    return result
