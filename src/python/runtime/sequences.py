"""What strings, tuples and lists share. A string's or a tuple's items are its own words, and a list's are a tuple's."""

# Of the slice that `slice_count` last measured.
slice_first: int
slice_step: int
# A container whose `repr` is this deep holds itself, or is as good as endless.
DEEPEST_REPR = 500
repr_depth: int


@named("sequence")
class Sequence(Object):
    def _length(self: Word) -> Word:
        return item_count(self)

    def _truth(self: Word) -> bool:
        return item_count(self) != 0

    def _iterator(self: Word) -> Word:
        return Walk(self, 0)

    def _reversed(self: Word) -> Word:
        position = item_count(self) - 1
        while 0 <= position < item_count(self):
            yield self[position]
            position -= 1

    def _get(self: Word, key: Word) -> Word:
        return word(cells(self), position_in(self, key, " index out of range"))

    def _get_slice(self: Word, first: Word, stop: Word, step: Word) -> Word:
        count = slice_count(item_count(self), first, stop, step)
        result = blank_like(self, count)
        source, stride = first_word(cells(self)) + slice_first, slice_step
        for target in addresses(first_word(cells(result)), count):
            heap[target] = heap[source]
            source += stride
        return result

    def _contains(self: Word, wanted: Word) -> bool:
        return find_item(self, wanted, 0, item_count(self)) >= 0

    def _equal(self: Word, other: Word) -> bool:
        if header(other) != header(self):
            return False
        count = item_count(self)
        return item_count(other) == count and first_difference(self, other) == count

    def _order(self: Word, other: Word, relation: int) -> bool:
        if header(other) != header(self):
            unordered(self, other, relation)
        position = first_difference(self, other)
        if position == item_count(self) or position == item_count(other):
            return holds(item_count(self) - item_count(other), relation)
        left, right = word(cells(self), position), word(cells(other), position)
        return holds(left - right, relation) if left + right < BIG else left._order(right, relation)

    def _add(self: Word, other: Word) -> Word:
        if header(other) != header(self):
            wrong_type(f'can only concatenate {type_name(self)} (not "{type_name(other)}") to {type_name(self)}')
        before, after = item_count(self), item_count(other)
        result = blank_like(self, before + after)
        copy_words(first_word(cells(self)), first_word(cells(result)), before)
        copy_words(first_word(cells(other)), first_word(cells(result)) + before, after)
        return result

    def _multiply(self: Word, other: Word) -> Word:
        if not is_whole(other):
            wrong_type(f"can't multiply sequence by non-int of type '{type_name(other)}'")
        return repeated(self, as_index(other))

    def _times(self: Word, whole: Word) -> Word:
        return repeated(self, as_index(whole))

    def index(self: Word, wanted: Word, first: int = 0, stop: int = 99_999_999) -> int:
        count = item_count(self)
        position = find_item(self, wanted, bound(first, count, 0, 0), bound(stop, count, 0, 0))
        if position < 0:
            wrong_value(f"{repr_of(wanted)} is not in list" if is_a(self, List) else "tuple.index(x): x not in tuple")
        return position

    def count(self: Word, wanted: Word) -> int:
        total = 0
        for position in range(item_count(self)):
            if equal(word(cells(self), position), wanted):
                total += 1
        return total


@public("tuple")
class Tuple(Sequence):
    def _new(cls: Word, items: Word = ()) -> Word:
        return tuple_of(items)

    def _repr(self: Word) -> Text:
        return listed("(", self, ",)" if size(self) == 1 else ")")

    def _get(self: Word, key: Word) -> Word:
        return word(self, key) if key >= 0 and key < size(self) else Sequence._get(self, key)

    def _hash(self: Word) -> int:
        total = 1
        for position in range(size(self)):
            share = abs(hash_of(word(self, position)))
            total = total * 997 + (share if share < 99_991 else share % 99_991)
            if total >= 99_991:
                total %= 99_991
        return total


class Walk(Iterator):
    """Over a sequence. It is quicker than a generator."""

    owner: Word
    place: int

    def _next(self: Word) -> Word:
        self.place += 1
        item = nth_walked(self.owner, self.place)
        if item is MISSING:
            self.owner = ()
        return item


def walked(items: Word) -> Word:
    """What a `for` goes through. A sequence needs no iterator."""
    found = header(items)
    if found == header_for(List) or found == header_for(Tuple) or found == header_for(Str):
        return items
    return items._iterator()


def nth_walked(items: Word, number: int) -> Word:
    """The item for a round of a `for`, counted from 1, or MISSING."""
    found = heap[address_of(items)]
    if found == header_for(List):
        return heap[address_of(items.slots) + 1 + number] if number <= items.length else MISSING
    if found == header_for(Str):
        return character(heap[address_of(items) + 1 + number]) if number <= size(items) else MISSING
    if found == header_for(Tuple):
        return heap[address_of(items) + 1 + number] if number <= size(items) else MISSING
    return resume(items) if found == header_for(Generator) else items._next()


@inline
def cells(sequence: Word) -> Word:
    return sequence.slots if heap[address_of(sequence)] == header_for(List) else sequence


@inline
def item_count(sequence: Word) -> Word:
    return sequence.length if heap[address_of(sequence)] == header_for(List) else size(sequence)


def blank_like(sequence: Word, count: int) -> Word:
    return List(count, allocate(Tuple, count)) if is_a(sequence, List) else new_object(header(sequence), count)


def part(words: Word, first: int, stop: int) -> Word:
    """Of a string or a tuple."""
    count = stop - first
    result = claim(header(words), count)
    copy_here(first_word(words) + first, first_word(result), count)
    return result


def repeated(sequence: Word, times: int) -> Word:
    count = item_count(sequence)
    total = larger(count * times, 0)
    result = blank_like(sequence, total)
    if total:
        target = first_word(cells(result))
        copy_words(first_word(cells(sequence)), target, count)
        copy_words(target, target + count, total - count)
    return result


def position_in(sequence: Word, key: Word, when_outside: Text) -> int:
    if rarely(key >= LEAST_HANDLE):
        if not is_whole(key):
            if is_a(sequence, Str):
                wrong_type(f"string indices must be integers, not '{type_name(key)}'")
            wrong_type(f"{type_name(sequence)} indices must be integers or slices, not {type_name(key)}")
        key = as_index(key)
    count = item_count(sequence)
    if key < 0:
        key += count
    if key < 0 or key >= count:
        raise IndexError(f"{'string' if is_a(sequence, Str) else type_name(sequence)}{when_outside}")
    return key


def bound(given: Word, count: int, default: int, lowest: int) -> int:
    """An end of a slice. Going backwards, the ends run from -1."""
    if given is None:
        return default
    if rarely(given >= LEAST_HANDLE):
        if not is_whole(given):
            wrong_type("slice indices must be integers or None or have an __index__ method")
        given = as_index(given)
    return larger(given + count, lowest) if given < 0 else smaller(given, count + lowest)


def slice_count(count: int, first: Word, stop: Word, step: Word) -> int:
    global slice_first, slice_step
    slice_step = 1 if step is None else as_index(step)
    if slice_step == 0:
        wrong_value("slice step cannot be zero")
    if slice_step > 0:
        slice_first = bound(first, count, 0, 0)
        distance = bound(stop, count, count, 0) - slice_first
    else:
        slice_first = bound(first, count, count - 1, -1)
        distance = slice_first - bound(stop, count, -1, -1)
    return (distance - 1) // abs(slice_step) + 1 if distance > 0 else 0


def find_item(sequence: Word, wanted: Word, first: int, stop: int) -> int:
    words = cells(sequence)
    for address in addresses(first_word(words) + first, stop - first):
        if equal(heap[address], wanted):
            return address - first_word(words)
    return -1


def first_difference(a: Word, b: Word) -> int:
    shorter, left, right = smaller(item_count(a), item_count(b)), cells(a), cells(b)
    for position in range(shorter):
        if not equal(word(left, position), word(right, position)):
            return position
    return shorter


def tuple_of(items: Word) -> Word:
    if is_a(items, Tuple):
        return items
    if not is_a(items, List):
        items = list_of(items)
    return part(items.slots, 0, items.length)


def listed(opening: Text, items: Word, closing: Text) -> Text:
    pieces = new_list()
    go_deeper(1)
    for item in items:
        append(pieces, repr_of(item))
    go_deeper(-1)
    return f"{opening}{joined(', ', pieces.slots, pieces.length)}{closing}"


def go_deeper(levels: int) -> None:
    global repr_depth
    repr_depth += levels
    if repr_depth > DEEPEST_REPR:
        repr_depth = 0
        unsupported("this holds itself, or is nested too deeply to print")


def unpack(items: Word, count: int) -> Word:
    """Something whose first words are exactly that many items."""
    if is_a(items, Tuple) and size(items) == count:
        return items
    result, found = allocate(Tuple, count), 0
    for item in unpacked(items):
        if found == count:
            wrong_value(f"too many values to unpack (expected {count})")
        set_word(result, found, item)
        found += 1
    if found < count:
        wrong_value(f"not enough values to unpack (expected {count}, got {found})")
    return result


def unpacked(items: Word) -> Word:
    if items is None or is_number(items):
        wrong_type(f"cannot unpack non-iterable {type_name(items)} object")
    return items


def unpack_around(items: Word, count: int, star: int) -> Word:
    """As `unpack`, with a list of whatever is left over in the place of the starred name."""
    every = tuple_of(unpacked(items))
    extra = size(every) - count
    if extra < -1:
        wrong_value(f"not enough values to unpack (expected at least {count - 1}, got {size(every)})")
    result = allocate(Tuple, count)
    for position in range(count):
        if position == star:
            set_word(result, star, list_of(part(every, star, star + extra + 1)))
        else:
            set_word(result, position, word(every, position if position < star else position + extra))
    return result
