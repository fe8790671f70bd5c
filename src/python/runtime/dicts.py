"""`dict`. Its entries are in the order of their making, and a table of a prime size finds them by double hashing."""

# An entry is a key, a value and a hash. One that has been deleted has no key.
ENTRY = 3
KEYS = 0
VALUES = 1
ITEMS = 2


@public("dict")
class Dict(Object):
    length: int
    slots: Word
    # How many of the slots have been used.
    filled: int
    # Each of its words is 0, or one more than an entry's place in the slots.
    table: Word

    def _new(cls: Word, items: Word = (), /, **names: Word) -> Word:
        result = new_dict()
        merge(result, items)
        merge(result, names if names else ())
        return result

    def _repr(self: Word) -> Text:
        return pairs_text(View(self, ITEMS))

    def _length(self: Word) -> Word:
        return self.length

    def _truth(self: Word) -> bool:
        return self.length != 0

    def _hash(self: Word) -> int:
        unhashable(self)

    def _equal(self: Word, other: Word) -> bool:
        if not is_dict(other) or other.length != self.length:
            return False
        for key, value in entries(self, ITEMS):
            theirs = look_up(other, key)
            if theirs is MISSING or not equal(value, theirs):
                return False
        return True

    def _iterator(self: Word) -> Word:
        return entries(self, KEYS)

    def _reversed(self: Word) -> Word:
        return list_of(self)._reversed()

    def _contains(self: Word, wanted: Word) -> bool:
        return look_up(self, wanted) is not MISSING

    def _get(self: Word, key: Word) -> Word:
        value = look_up(self, key)
        return self._absent(key) if value is MISSING else value

    def _absent(self: Word, key: Word) -> Word:
        raise KeyError(key)

    def _set(self: Word, key: Word, value: Word) -> None:
        put(self, key, value)

    def _delete(self: Word, key: Word) -> None:
        Dict.pop(self, key)

    def _bit_or(self: Word, other: Word) -> Word:
        if not is_dict(other):
            wrong_operands(self, other, "|")
        return Dict._bit_or_in_place(Dict.copy(self), other)

    def _bit_or_in_place(self: Word, other: Word) -> Word:
        merge(self, other)
        return self

    def get(self: Word, key: Word, default: Word = None) -> Word:
        value = look_up(self, key)
        return default if value is MISSING else value

    def setdefault(self: Word, key: Word, default: Word = None) -> Word:
        if look_up(self, key) is MISSING:
            put(self, key, default)
        return look_up(self, key)

    def pop(self: Word, key: Word, default: Word = MISSING) -> Word:
        place = heap[probe(self, key, abs(hash_of(key)))] - 1
        if place < 0:
            if default is MISSING:
                raise KeyError(key)
            return default
        value = word(self.slots, place + VALUES)
        set_word(self.slots, place, MISSING)
        set_word(self.slots, place + VALUES, 0)
        self.length -= 1
        return value

    def popitem(self: Word) -> Word:
        for place in range(self.filled - 3, -1, -3):
            key = word(self.slots, place)
            if key is not MISSING:
                return (key, Dict.pop(self, key))
        raise KeyError("popitem(): dictionary is empty")

    def update(self: Word, items: Word = (), /, **names: Word) -> None:
        merge(self, items)
        merge(self, names if names else ())

    def clear(self: Word) -> None:
        empty_dict(self)

    def copy(self: Word) -> Word:
        result = part(self, 0, size(self))
        result.slots = part(self.slots, 0, size(self.slots))
        result.table = part(self.table, 0, size(self.table))
        return result

    def keys(self: Word) -> Word:
        return View(self, KEYS)

    def values(self: Word) -> Word:
        return View(self, VALUES)

    def items(self: Word) -> Word:
        return View(self, ITEMS)


@named("dict_view")
class View(Object):
    owner: Word
    aspect: int

    def _repr(self: Word) -> Text:
        return listed(word(("dict_keys([", "dict_values([", "dict_items(["), self.aspect), self, "])")

    def _length(self: Word) -> Word:
        return self.owner.length

    def _truth(self: Word) -> bool:
        return self.owner.length != 0

    def _iterator(self: Word) -> Word:
        return entries(self.owner, self.aspect)

    def _reversed(self: Word) -> Word:
        return list_of(self)._reversed()

    def _contains(self: Word, wanted: Word) -> bool:
        return wanted in self.owner if self.aspect == KEYS else Object._contains(self, wanted)

    def _equal(self: Word, other: Word) -> bool:
        if not is_like_set(self) or not is_like_set(other):
            return False
        return self.owner.length == length_of(other) and is_within(self, other)

    def _bit_and(self: Word, other: Word) -> Word:
        return Set.intersection(set_of(self), other)

    def _bit_or(self: Word, other: Word) -> Word:
        return Set.union(set_of(self), other)

    def _bit_xor(self: Word, other: Word) -> Word:
        return Set.symmetric_difference(set_of(self), other)

    def _subtract(self: Word, other: Word) -> Word:
        return Set.difference(set_of(self), other)


@public("collections.defaultdict")
class DefaultDict(Dict):
    factory: Word

    def _new(cls: Word, factory: Word = None, items: Word = ()) -> Word:
        result = DefaultDict(0, (), 0, (0,), factory)
        merge(result, items)
        return result

    def _repr(self: Word) -> Text:
        return f"defaultdict({repr_of(self.factory)}, {Dict._repr(self)})"

    def _absent(self: Word, key: Word) -> Word:
        factory = self.factory
        if factory is None:
            raise KeyError(key)
        return Dict.setdefault(self, key, factory())


@public("collections.Counter")
class Counter(Dict):
    def _new(cls: Word, items: Word = ()) -> Word:
        result = Counter(0, (), 0, (0,))
        Counter.update(result, items)
        return result

    def _repr(self: Word) -> Text:
        return f"Counter({pairs_text(Counter.most_common(self))})" if self.length else "Counter()"

    def _absent(self: Word, key: Word) -> Word:
        return 0

    def _delete(self: Word, key: Word) -> None:
        Dict.pop(self, key, None)

    def _equal(self: Word, other: Word) -> bool:
        if not is_a(other, Counter):
            return Dict._equal(self, other)
        for key in (*self, *other):
            if not equal(self[key], other[key]):
                return False
        return True

    def _add(self: Word, other: Word) -> Word:
        return combined_counts(self, other, "+")

    def _subtract(self: Word, other: Word) -> Word:
        return combined_counts(self, other, "-")

    def _bit_and(self: Word, other: Word) -> Word:
        return combined_counts(self, other, "&")

    def _bit_or(self: Word, other: Word) -> Word:
        return combined_counts(self, other, "|") if is_a(other, Counter) else Dict._bit_or(Dict._new(Dict, self), other)

    def _add_in_place(self: Word, other: Word) -> Word:
        return take_counts(self, combined_counts(self, other, "+"))

    def _subtract_in_place(self: Word, other: Word) -> Word:
        return take_counts(self, combined_counts(self, other, "-"))

    def _bit_and_in_place(self: Word, other: Word) -> Word:
        return take_counts(self, combined_counts(self, other, "&"))

    def _bit_or_in_place(self: Word, other: Word) -> Word:
        return take_counts(self, combined_counts(self, other, "|"))

    def update(self: Word, items: Word = ()) -> None:
        for key in items:
            put(self, key, add(Dict.get(self, key, 0), items[key] if is_dict(items) else 1))

    def total(self: Word) -> Word:
        return sum_of(View(self, VALUES))

    def elements(self: Word) -> Word:
        return (key for key, count in entries(self, ITEMS) for _ in range(as_index(count)))

    def most_common(self: Word, n: Word = None) -> Word:
        pairs, order = tuple_of(View(self, ITEMS)), sorted_positions(tuple_of(View(self, VALUES)), True)
        return [word(pairs, position) for position in order[: None if n is None else larger(as_index(n), 0)]]


def combined_counts(left: Word, right: Word, symbol: Text) -> Word:
    if not is_a(right, Counter):
        wrong_operands(left, right, symbol)
    result = Counter(0, (), 0, (0,))
    for key in (*left, *right):
        a, b = left[key], right[key]
        if symbol == "+" or symbol == "-":
            count = add(a, b) if symbol == "+" else subtract(a, b)
        else:
            count = a if less(a, b) == (symbol == "&") else b
        if greater(count, 0):
            put(result, key, count)
    return result


def take_counts(owner: Word, counts: Word) -> Word:
    empty_dict(owner)
    merge(owner, counts)
    return owner


@public("dict.fromkeys")
def from_keys(keys: Word, value: Word = None) -> Word:
    return {key: value for key in keys}


def is_dict(value: Word) -> bool:
    return is_a(value, Dict) or is_a(value, DefaultDict) or is_a(value, Counter)


@inline
def hash_of(key: Word) -> int:
    return key if 0 <= key < LEAST_HANDLE else key._hash()


def unhashable(value: Word) -> Never:
    wrong_type(f"unhashable type: '{type_name(value)}'")


def new_dict() -> Word:
    return Dict(0, (), 0, (0,))


def empty_dict(owner: Word) -> None:
    owner.length, owner.slots, owner.filled, owner.table = 0, (), 0, (0,)


def probe(owner: Word, key: Word, key_hash: int) -> int:
    """The address of the table's word that has this key, or that would."""
    table = owner.table
    count = size(table)
    address = first_word(table) + key_hash % count
    while heap[address]:
        entry = address_of(owner.slots) + 1 + heap[address]
        if heap[entry + 2] == key_hash:
            found = heap[entry]
            if found is key or (found is not MISSING and found + key >= BIG and found._equal(key)):
                break
        address += 1 + key_hash % (count - 1)
        if address - count >= first_word(table):
            address -= count
    return address


def look_up(owner: Word, key: Word) -> Word:
    found = heap[probe(owner, key, abs(hash_of(key)))]
    return word(owner.slots, found) if found else MISSING


def put(owner: Word, key: Word, value: Word) -> None:
    key_hash = abs(hash_of(key))
    address = probe(owner, key, key_hash)
    if not heap[address]:
        if owner.filled == size(owner.slots):
            grow_dict(owner)
            address = probe(owner, key, key_hash)
        add_entry(owner, key, key_hash, address)
        owner.length += 1
    set_word(owner.slots, heap[address], value)


def add_entry(owner: Word, key: Word, key_hash: int, address: int) -> None:
    place = owner.filled
    set_word(owner.slots, place, key)
    set_word(owner.slots, place + 2, key_hash)
    heap[address] = place + 1
    owner.filled = place + ENTRY


def grow_dict(owner: Word) -> None:
    old, used, room = owner.slots, owner.filled, owner.length * 2 + 4
    owner.slots, owner.table, owner.filled = allocate(Tuple, room * ENTRY), filled(prime_above(room * 3 // 2), 0), 0
    for place in range(0, used, 3):
        if word(old, place) is not MISSING:
            set_word(owner.slots, owner.filled + VALUES, word(old, place + VALUES))
            add_entry(owner, word(old, place), word(old, place + 2), probe(owner, MISSING, word(old, place + 2)))


def prime_above(number: int) -> int:
    number, divisor = number + 1, 2
    while divisor * divisor <= number:
        if number % divisor:
            divisor += 1
        else:
            number, divisor = number + 1, 2
    return number


def merge(owner: Word, items: Word) -> None:
    for key, value in entries(items, ITEMS) if is_dict(items) else items:
        put(owner, key, value)


def entries(owner: Word, aspect: int) -> Word:
    count, slots, place = owner.length, owner.slots, 0
    remaining = count
    while place < owner.filled:
        key, value = word(slots, place), word(slots, place + VALUES)
        place += ENTRY
        if key is not MISSING:
            if not remaining:
                raise RuntimeError("dictionary keys changed during iteration")
            remaining -= 1
            yield key if aspect == KEYS else value if aspect == VALUES else (key, value)
            if owner.length != count:
                raise RuntimeError("dictionary changed size during iteration")
            if owner.slots is not slots:
                raise RuntimeError("dictionary keys changed during iteration")


def pairs_text(pairs: Word) -> Text:
    go_deeper(1)
    pieces: Word = [f"{repr_of(key)}: {repr_of(value)}" for key, value in pairs]
    go_deeper(-1)
    return f"{{{joined(', ', pieces.slots, pieces.length)}}}"
