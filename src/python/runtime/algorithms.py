"""`heapq`, `bisect`, `fnmatch`, `statistics` and `operator`."""


def as_heap(value: Word) -> Word:
    if not is_a(value, List):
        wrong_type(f"heap argument must be list, not {type_name(value)}")
    return value


def sift_towards_root(items: Word, root: int, position: int) -> None:
    item = items[position]
    while position > root and less(item, items[(position - 1) // 2]):
        items[position] = items[(position - 1) // 2]
        position = (position - 1) // 2
    items[position] = item


def sift_from_root(items: Word, root: int) -> None:
    """Down to a leaf and back up, as CPython does, so that the list is left in the same order."""
    position, item = root, items[root]
    while 2 * position + 1 < items.length:
        child = 2 * position + 1
        if child + 1 < items.length and not less(items[child], items[child + 1]):
            child += 1
        items[position] = items[child]
        position = child
    items[position] = item
    sift_towards_root(items, root, position)


@public("heapq.heappush")
def heap_push(items: Word, item: Word) -> None:
    append(as_heap(items), item)
    sift_towards_root(items, 0, items.length - 1)


@public("heapq.heapreplace")
def heap_replace(items: Word, item: Word) -> Word:
    lowest = as_heap(items)[0]
    items[0] = item
    sift_from_root(items, 0)
    return lowest


@public("heapq.heappop")
def heap_pop(items: Word) -> Word:
    if not as_heap(items).length:
        raise IndexError("index out of range")
    last = List.pop(items)
    return heap_replace(items, last) if items.length else last


@public("heapq.heappushpop")
def heap_push_and_pop(items: Word, item: Word) -> Word:
    return heap_replace(items, item) if as_heap(items).length and less(items[0], item) else item


@public("heapq.heapify")
def heapify(items: Word) -> None:
    for root in range(as_heap(items).length // 2 - 1, -1, -1):
        sift_from_root(items, root)


@public("heapq.nsmallest")
def smallest_items(n: int, items: Word, key: Word = None) -> Word:
    return sorted_list(items, key=key)[: larger(n, 0)]


@public("heapq.nlargest")
def largest_items(n: int, items: Word, key: Word = None) -> Word:
    return sorted_list(items, key=key, reverse=True)[: larger(n, 0)]


def bisected(items: Word, wanted: Word, low: int, stop: Word, is_after: bool) -> int:
    if low < 0:
        wrong_value("lo must be non-negative")
    high = length_of(items) if stop is None else as_index(stop)
    while low < high:
        middle = low + (high - low) // 2
        if not less(wanted, items[middle]) if is_after else less(items[middle], wanted):
            low = middle + 1
        else:
            high = middle
    return low


@public("bisect.bisect_left")
def place_before(a: Word, x: Word, lo: int = 0, hi: Word = None) -> int:
    return bisected(a, x, lo, hi, False)


@public("bisect.bisect_right", "bisect.bisect")
def place_after(a: Word, x: Word, lo: int = 0, hi: Word = None) -> int:
    return bisected(a, x, lo, hi, True)


@public("bisect.insort", "bisect.insort_right")
def insert_in_order(a: Word, x: Word) -> None:
    a.insert(place_after(a, x), x)


@public("fnmatch.fnmatch", "fnmatch.fnmatchcase")
def fits_mask(name: Text, pat: Text) -> bool:
    """Case counts, as on Linux. After a mismatch, the last star takes one character more."""
    position = place = 0
    after_star = star_position = -1
    while position < size(name):
        if code_at(pat, place) == STAR:
            place += 1
            after_star, star_position = place, position
            continue
        place = after_match(pat, place, word(name, position))
        position += 1
        if place < 0:
            if after_star < 0:
                return False
            star_position += 1
            place, position = after_star, star_position
    while code_at(pat, place) == STAR:
        place += 1
    return place == size(pat)


def after_match(mask: Text, place: int, code: int) -> int:
    """Where the mask goes on if what is at this place matches the character, or else -1."""
    wanted = code_at(mask, place)
    if wanted == OPENING_BRACKET:
        is_negated = code_at(mask, place + 1) == EXCLAMATION
        member = place + 1 + is_negated
        closing = search(mask, "]", member + 1, size(mask))
        if closing >= 0:
            is_member = False
            while member < closing:
                last = member + 2 if member + 2 < closing and word(mask, member + 1) == MINUS else member
                if word(mask, member) <= code <= word(mask, last):
                    is_member = True
                member = last + 1
            return closing + 1 if is_member != is_negated else -1
    return place + 1 if wanted == code or wanted == QUESTION_MARK else -1


def sample_of(data: Word) -> Word:
    values = list_of(data)
    if not values.length:
        raise StatisticsError("at least one data point is required")
    return values


@public("statistics.mean")
def mean(data: Word) -> Word:
    values = sample_of(data)
    total = sum_of(values)
    is_exact = is_whole(total) and modulo(total, values.length) == 0
    return floor_divide(total, values.length) if is_exact else divide(total, values.length)


@public("statistics.median")
def median(data: Word) -> Word:
    values = sorted_list(sample_of(data))
    middle = values.length // 2
    return values[middle] if values.length % 2 else divide(add(values[middle - 1], values[middle]), 2)


@public("statistics.mode")
def commonest(data: Word) -> Word:
    return Counter.most_common(Counter._new(Counter, sample_of(data)), 1)[0][0]


@public("operator.add")
def sum_of_two(a: Word, b: Word) -> Word:
    return add(a, b)


@public("operator.sub")
def difference_of_two(a: Word, b: Word) -> Word:
    return subtract(a, b)


@public("operator.mul")
def product_of_two(a: Word, b: Word) -> Word:
    return multiply(a, b)


@public("operator.truediv")
def quotient_of_two(a: Word, b: Word) -> Word:
    return divide(a, b)


@public("operator.floordiv")
def whole_quotient_of_two(a: Word, b: Word) -> Word:
    return floor_divide(a, b)


@public("operator.mod")
def remainder_of_two(a: Word, b: Word) -> Word:
    return modulo(a, b)


@public("operator.itemgetter")
def item_getter(first: Word, *others: Word) -> Word:
    if size(others):
        return lambda owner: tuple_of([owner[key] for key in (first, *others)])
    return lambda owner: owner[first]
