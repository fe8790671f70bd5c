"""The built-in functions that take any iterable, and `itertools`."""


@public("iter")
def iterator_of(items: Word) -> Word:
    return items._iterator()


@public("next")
def next_item(iterator: Word, default: Word = MISSING) -> Word:
    item = iterator._next()
    if item is MISSING and default is MISSING:
        raise StopIteration(MISSING)
    return default if item is MISSING else item


@public("reversed")
def backwards(items: Word) -> Word:
    return items._reversed()


@public("sum")
def sum_of(items: Word, start: Word = 0) -> Word:
    if is_a(start, Str):
        wrong_type("sum() can't sum strings [use ''.join(seq) instead]")
    for item in items:
        start = add(start, item)
    return start


@public("any")
def has_true(items: Word) -> bool:
    for item in items:
        if truth(item):
            return True
    return False


@public("all")
def has_only_true(items: Word) -> bool:
    for item in items:
        if not truth(item):
            return False
    return True


def extreme(items: Word, key: Word, default: Word, relation: int) -> Word:
    best = best_key = MISSING
    for item in items:
        item_key = item if key is None else key(item)
        if best is MISSING or (less(item_key, best_key) if relation == LESS else greater(item_key, best_key)):
            best, best_key = item, item_key
    if best is MISSING and default is MISSING:
        wrong_value(f"{'min' if relation == LESS else 'max'}() arg is an empty sequence")
    return default if best is MISSING else best


@public("min")
def least(first: Word, second: Word = MISSING, *others: Word, key: Word = None, default: Word = MISSING) -> Word:
    if first + second < BIG and key is None and not size(others):
        return smaller(first, second)
    return extreme(first if second is MISSING else Sequence._add((first, second), others), key, default, LESS)


@public("max")
def greatest(first: Word, second: Word = MISSING, *others: Word, key: Word = None, default: Word = MISSING) -> Word:
    if first + second < BIG and key is None and not size(others):
        return larger(first, second)
    return extreme(first if second is MISSING else Sequence._add((first, second), others), key, default, GREATER)


def iterators_of(iterables: Word) -> Word:
    iterators = allocate(Tuple, size(iterables))
    for position in range(size(iterables)):
        set_word(iterators, position, word(iterables, position)._iterator())
    return iterators


@public("enumerate")
def numbered(items: Word, start: Word = 0) -> Word:
    return counting(walked(items), as_whole(start))


def counting(iterator: Word, number: Word) -> Word:
    for item in iterator:
        yield (number, item)
        number = add(number, 1)


@public("zip")
def zipped(*iterables: Word) -> Word:
    return in_step(iterators_of(iterables))


def in_step(iterators: Word) -> Word:
    while size(iterators):
        items = allocate(Tuple, size(iterators))
        for position in range(size(iterators)):
            item = word(iterators, position)._next()
            if item is MISSING:
                return
            set_word(items, position, item)
        yield items


@public("map")
def mapped(function: Word, items: Word, *others: Word) -> Word:
    if size(others):
        return applied_to_all(function, in_step(iterators_of(Sequence._add((items,), others))))
    return (function(item) for item in items)


@public("itertools.starmap")
def applied_to_all(function: Word, rows: Word) -> Word:
    return (function(*row) for row in rows)


@public("filter")
def filtered(function: Word, items: Word) -> Word:
    return (item for item in items if truth(item if function is None else function(item)))


@public("functools.reduce")
def reduced(function: Word, items: Word, result: Word = MISSING) -> Word:
    for item in items:
        result = item if result is MISSING else function(result, item)
    if result is MISSING:
        wrong_type("reduce() of empty iterable with no initial value")
    return result


@public("itertools.product")
def cartesian_product(*iterables: Word, repeat: int = 1) -> Word:
    if repeat < 0:
        wrong_value("repeat argument cannot be negative")
    return odometer(repeated(tuple_of([tuple_of(items) for items in iterables]), repeat))


def odometer(pools: Word) -> Word:
    count = size(pools)
    positions, items = filled(count, 0), allocate(Tuple, count)
    for wheel in range(count):
        if not size(word(pools, wheel)):
            return
        set_word(items, wheel, word(word(pools, wheel), 0))
    while True:
        yield part(items, 0, count)
        for wheel in range(count - 1, -1, -1):
            pool, position = word(pools, wheel), word(positions, wheel) + 1
            position = position if position < size(pool) else 0
            set_word(positions, wheel, position)
            set_word(items, wheel, word(pool, position))
            if position:
                break
        else:
            return


def picked(pool: Word, positions: Word, count: int) -> Word:
    items = allocate(Tuple, count)
    for place in range(count):
        set_word(items, place, word(pool, word(positions, place)))
    return items


def as_count(count: int) -> int:
    if count < 0:
        wrong_value("r must be non-negative")
    return count


@public("itertools.permutations")
def permutations(items: Word, r: Word = None) -> Word:
    pool = tuple_of(items)
    return arrangements(pool, size(pool) if r is None else as_count(as_index(r)))


def arrangements(pool: Word, count: int) -> Word:
    """Steps through the orders of the positions, with those past the count kept from making any difference."""
    total = size(pool)
    order: Word = [position for position in range(total)]
    positions = order.slots
    while count <= total:
        yield picked(pool, positions, count)
        reverse_words(positions, count, total - 1)
        pivot = total - 2
        while pivot >= 0 and word(positions, pivot) > word(positions, pivot + 1):
            pivot -= 1
        if pivot < 0:
            return
        other, low = total - 1, word(positions, pivot)
        while word(positions, other) < low:
            other -= 1
        set_word(positions, pivot, word(positions, other))
        set_word(positions, other, low)
        reverse_words(positions, pivot + 1, total - 1)


@public("itertools.combinations")
def combinations(items: Word, r: int) -> Word:
    return selections(tuple_of(items), as_count(r), 1)


@public("itertools.combinations_with_replacement")
def combinations_with_replacement(items: Word, r: int) -> Word:
    return selections(tuple_of(items), as_count(r), 0)


def selections(pool: Word, count: int, gap: int) -> Word:
    """Each position is at least `gap` past the one before."""
    positions, place, position = allocate(Tuple, count), 0, 0
    if count and (count - 1) * gap >= size(pool):
        return
    while True:
        for later in range(place, count):
            set_word(positions, later, position + (later - place) * gap)
        yield picked(pool, positions, count)
        place = count - 1
        while place >= 0 and word(positions, place) == size(pool) - 1 - (count - 1 - place) * gap:
            place -= 1
        if place < 0:
            return
        position = word(positions, place) + 1


@public("itertools.accumulate")
def accumulated(items: Word, func: Word = None, *, initial: Word = None) -> Word:
    total = MISSING if initial is None else initial
    if initial is not None:
        yield initial
    for item in items:
        total = item if total is MISSING else add(total, item) if func is None else func(total, item)
        yield total


@public("itertools.chain")
def chained(*iterables: Word) -> Word:
    return (item for items in iterables for item in items)


@public("itertools.count")
def endless_count(start: Word = 0, step: Word = 1) -> Word:
    while True:
        yield start
        start = add(start, step)


@public("itertools.cycle")
def cycled(items: Word) -> Word:
    seen = new_list()
    for item in items:
        append(seen, item)
        yield item
    while seen.length:
        yield from seen


@public("itertools.repeat")
def over_and_over(item: Word, times: Word = None) -> Word:
    while times is None or greater(times, 0):
        yield item
        times = None if times is None else subtract(times, 1)


@public("itertools.islice")
def sliced(items: Word, first: Word, stop: Word = MISSING, step: Word = None) -> Word:
    if stop is MISSING:
        first, stop = None, first
    wanted, stride = 0 if first is None else as_index(first), 1 if step is None else as_index(step)
    end, iterator = 99_999_999 if stop is None else as_index(stop), items._iterator()
    if wanted < 0 or end < 0 or stride < 1:
        wrong_value("Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
    for position in range(larger(end, wanted)):
        item = iterator._next()
        if item is MISSING:
            return
        if position == wanted:
            yield item
            wanted += stride


@public("itertools.pairwise")
def in_pairs(items: Word) -> Word:
    previous = MISSING
    for item in items:
        if previous is not MISSING:
            yield (previous, item)
        previous = item


@public("itertools.zip_longest")
def zipped_longest(*iterables: Word, fillvalue: Word = None) -> Word:
    iterators = iterators_of(iterables)
    while True:
        items, found = allocate(Tuple, size(iterators)), 0
        for position in range(size(iterators)):
            item = word(iterators, position)._next()
            set_word(items, position, fillvalue if item is MISSING else item)
            found += item is not MISSING
        if not found:
            return
        yield items


@public("itertools.groupby")
def grouped(items: Word, key: Word = None) -> Word:
    """A group is read whole before it is given, and is empty once the next has been."""
    group, group_key = new_list(), MISSING
    for item in items:
        item_key = item if key is None else key(item)
        if group.length and not equal(group_key, item_key):
            yield (group_key, Walk(group, 0))
            group.length = 0
            group = new_list()
        if not group.length:
            group_key = item_key
        append(group, item)
    if group.length:
        yield (group_key, Walk(group, 0))
        group.length = 0
