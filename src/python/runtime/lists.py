"""`list`, and sorting."""


@public("list")
class List(Sequence):
    length: int
    # A tuple with room for the items.
    slots: Word

    def _new(cls: Word, items: Word = ()) -> Word:
        return list_of(items)

    def _repr(self: Word) -> Text:
        return listed("[", self, "]")

    def _hash(self: Word) -> int:
        unhashable(self)

    def _set(self: Word, key: Word, value: Word) -> None:
        set_word(self.slots, position_in(self, key, " assignment index out of range"), value)

    def _delete(self: Word, key: Word) -> None:
        splice(self, position_in(self, key, " assignment index out of range"), 1, ())

    def _set_slice(self: Word, first: Word, stop: Word, step: Word, values: Word) -> None:
        items = tuple_of(values)
        count = slice_count(self.length, first, stop, step)
        if slice_step == 1:
            splice(self, slice_first, count, items)
            return
        if size(items) != count:
            wrong_value(f"attempt to assign sequence of size {size(items)} to extended slice of size {count}")
        for position in range(count):
            set_word(self.slots, slice_first + position * slice_step, word(items, position))

    def _delete_slice(self: Word, first: Word, stop: Word, step: Word) -> None:
        for position in range(slice_count(self.length, first, stop, step)):
            set_word(self.slots, slice_first + position * slice_step, MISSING)
        remaining = 0
        for position in range(self.length):
            if word(self.slots, position) is not MISSING:
                set_word(self.slots, remaining, word(self.slots, position))
                remaining += 1
        self.length = remaining

    def _add_in_place(self: Word, other: Word) -> Word:
        extend(self, other)
        return self

    def _multiply_in_place(self: Word, other: Word) -> Word:
        result = self._multiply(other)
        self.length, self.slots = result.length, result.slots
        return self

    def append(self: Word, item: Word) -> None:
        append(self, item)

    def extend(self: Word, items: Word) -> None:
        extend(self, items)

    def insert(self: Word, position: int, item: Word) -> None:
        splice(self, bound(position, self.length, 0, 0), 0, (item,))

    def pop(self: Word, position: int = -1) -> Word:
        if position < 0:
            position += self.length
        if position < 0 or position >= self.length:
            raise IndexError("pop index out of range" if self.length else "pop from empty list")
        item = word(self.slots, position)
        self.length -= 1
        address = first_word(self.slots) + position
        copy_words(address + 1, address, self.length - position)
        set_word(self.slots, self.length, 0)
        return item

    def remove(self: Word, wanted: Word) -> None:
        position = find_item(self, wanted, 0, self.length)
        if position < 0:
            wrong_value("list.remove(x): x not in list")
        List.pop(self, position)

    def clear(self: Word) -> None:
        self.length, self.slots = 0, ()

    def copy(self: Word) -> Word:
        return list_of(self)

    def reverse(self: Word) -> None:
        reverse_words(self.slots, 0, self.length - 1)

    def sort(self: Word, *, key: Word = None, reverse: bool = False) -> None:
        items = tuple_of(self)
        count, keys = size(items), items
        if key is not None:
            keys = allocate(Tuple, count)
            for position in range(count):
                set_word(keys, position, key(word(items, position)))
        order = sorted_positions(keys, reverse)
        for position in range(count):
            set_word(order, position, word(items, word(order, position)))
        self.length, self.slots = count, order


def new_list() -> Word:
    return List(0, ())


def list_of(items: Word) -> Word:
    if is_a(items, List) or is_a(items, Tuple):
        return List(item_count(items), part(cells(items), 0, item_count(items)))
    result = new_list()
    for item in items:
        append(result, item)
    return result


def reserve(items: Word, count: int) -> None:
    slots = allocate(Tuple, count + count // 2 + 3)
    copy_words(first_word(items.slots), first_word(slots), items.length)
    items.slots = slots


def append(items: Word, item: Word) -> None:
    count = items.length
    slots = items.slots
    if rarely(count == size(slots)):
        reserve(items, count + 1)
        append(items, item)
        return
    set_word(slots, count, item)
    items.length = count + 1


def extend(items: Word, others: Word) -> None:
    for item in tuple_of(others) if others is items else others:
        append(items, item)


def reverse_words(words: Word, first: int, last: int) -> None:
    low, high = first_word(words) + first, first_word(words) + last
    while low < high:
        heap[low], heap[high] = heap[high], heap[low]
        low, high = low + 1, high - 1


def splice(items: Word, position: int, count: int, others: Word) -> None:
    """Puts a tuple's items in place of so many of a list's."""
    growth, moved = size(others) - count, items.length - position - count
    if items.length + growth > size(items.slots):
        reserve(items, items.length + growth)
    tail = first_word(items.slots) + position + count
    if growth < 0:
        copy_words(tail, tail + growth, moved)
    elif growth > 0:
        for address in range(tail + moved - 1, tail - 1, -1):
            heap[address + growth] = heap[address]
    copy_words(first_word(others), tail - count, size(others))
    items.length += growth


def sorted_positions(keys: Word, is_reversed: bool) -> Word:
    """A merge sort, which keeps equal keys in their order."""
    count = size(keys)
    order, spare = allocate(Tuple, count), allocate(Tuple, count)
    for position in range(count):
        set_word(order, position, count - 1 - position if is_reversed else position)
    width = 1
    while width < count:
        first = 0
        while first < count:
            middle, stop = smaller(first + width, count), smaller(first + 2 * width, count)
            source = first_word(order)
            merge_runs(keys, source + first, source + middle, source + stop, first_word(spare) + first)
            first = stop
        order, spare, width = spare, order, width * 2
    if is_reversed:
        reverse_words(order, 0, count - 1)
    return order


def merge_runs(keys: Word, left: int, middle: int, stop: int, target: int) -> None:
    right = middle
    while left < middle and right < stop:
        if less(word(keys, heap[right]), word(keys, heap[left])):
            heap[target] = heap[right]
            right = following(right)
        else:
            heap[target] = heap[left]
            left = following(left)
        target = following(target)
    if left < middle:
        copy_words(left, target, middle - left)
    else:
        copy_words(right, target, stop - right)


@public("sorted")
def sorted_list(items: Word, *, key: Word = None, reverse: bool = False) -> Word:
    result = list_of(items)
    List.sort(result, key=key, reverse=reverse)
    return result
