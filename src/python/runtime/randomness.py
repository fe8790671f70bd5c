"""`random`. It draws as the numeric tier's prelude does, so that a program that starts again here deals the same."""


def random_below(stop: Word) -> Word:
    if stop < LEAST_HANDLE:
        return int(random() * stop)
    drawn: Word = 0
    for _ in range(stop.used + 2):
        drawn = add(multiply(drawn, LIMB), int(random() * LIMB))
    return modulo(drawn, stop)


@public("random.random")
def random_fraction() -> float:
    return random()


@public("random.seed")
def random_seed(a: Word = None) -> None:
    if a is not None:
        seed(modulo(absolute(a._to_int()), 100_000_000) if is_number(a) else hash_of(a))


@public("random.randrange")
def random_in_range(start: Word, stop: Word = None, step: Word = 1) -> Word:
    if stop is None:
        start, stop = 0, start
    numbers = new_range(as_whole(start), as_whole(stop), as_whole(step))
    if not numbers.total:
        wrong_value("empty range for randrange()")
    return nth(numbers, random_below(numbers.total))


@public("random.randint")
def random_int(a: Word, b: Word) -> Word:
    return random_in_range(a, add(as_whole(b), 1))


@public("random.uniform")
def random_float(a: float, b: float) -> float:
    return a + (b - a) * random()


@public("random.choice")
def random_item(items: Word) -> Word:
    if not length_of(items):
        raise IndexError("Cannot choose from an empty sequence")
    return items[random_below(length_of(items))]


@public("random.choices")
def random_items(items: Word, weights: Word = None, *, k: int = 1) -> Word:
    if weights is None:
        return [random_item(items) for _ in range(k)]
    totals = tuple_of(accumulated(weights))
    if size(totals) != length_of(items):
        wrong_value("The number of weights does not match the population")
    result = new_list()
    for _ in range(k):
        drawn, position = random() * as_float(totals[-1]), 0
        while position < size(totals) - 1 and as_float(word(totals, position)) <= drawn:
            position += 1
        append(result, items[position])
    return result


@public("random.shuffle")
def shuffle(items: Word) -> None:
    for last in range(length_of(items) - 1, 0, -1):
        other = random_below(last + 1)
        items[last], items[other] = items[other], items[last]


@public("random.sample")
def random_sample(items: Word, k: int) -> Word:
    total = length_of(items)
    if k < 0 or greater(k, total):
        wrong_value("Sample larger than population or is negative")
    # It shuffles the positions, of which only those that have moved are stored.
    moved, result = new_dict(), new_list()
    for taken in range(k):
        other = add(taken, random_below(subtract(total, taken)))
        append(result, items[Dict.get(moved, other, other)])
        put(moved, other, Dict.get(moved, taken, taken))
    return result
