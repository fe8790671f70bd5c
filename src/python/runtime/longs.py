"""Ints of any size. Their limbs have four digits, so that a product of two, with its carries, fits the calculator."""

# The busiest loops keep it in a variable, since it takes three steps to type.
LIMB = 10_000
# A float has room for this many.
MOST_REAL_LIMBS = 25


class Long(Int):
    """Its limbs follow its fields, the lowest first."""

    sign: int
    used: int


@inline
def limbs(number: Word) -> Word:
    return address_of(number) + 4


def new_long(sign: int, used: int) -> Word:
    number = allocate_here(Long, used + 2)
    number.sign = sign
    number.used = used
    return number


def widen(whole: Word) -> Word:
    """Any int with limbs. Only `narrow` may hand such a number on."""
    if whole >= LEAST_HANDLE:
        return whole
    rest = abs(whole)
    number = new_long(-1 if whole < 0 else 1, 2)
    heap[limbs(number)] = rest % LIMB
    heap[limbs(number) + 1] = rest // LIMB
    if rest < LIMB:
        number.used = 1
    return number


def narrow(number: Word) -> Word:
    first, used = limbs(number), number.used
    while used > 2 and heap[first + used - 1] == 0:
        used -= 1
    if used > 2:
        number.used = used
        return number
    return number.sign * (heap[first] + (heap[first + 1] * LIMB if used == 2 else 0))


def compare_sizes(a: Word, b: Word) -> int:
    if a.used != b.used:
        return a.used - b.used
    for place in range(a.used - 1, -1, -1):
        difference = heap[limbs(a) + place] - heap[limbs(b) + place]
        if difference:
            return difference
    return 0


def compare_wholes(a: Word, b: Word) -> int:
    """Something with the sign of their difference."""
    if b < LEAST_HANDLE:
        return a - b if a < LEAST_HANDLE else a.sign
    if a < LEAST_HANDLE or a.sign != b.sign:
        return -b.sign
    return a.sign * compare_sizes(a, b)


def add_wholes(first: Word, second: Word, direction: int) -> Word:
    if first < LEAST_HANDLE and second < LEAST_HANDLE and abs(first + second * direction) < BIG:
        return first + second * direction
    a, b = widen(first), widen(second)
    sign, direction = a.sign, a.sign * b.sign * direction
    if compare_sizes(a, b) < 0:
        a, b, sign = b, a, sign * direction
    total = new_long(sign, a.used + 1)
    into, from_a, from_b, shorter, carry = limbs(total), limbs(a), limbs(b), b.used, 0
    for place in range(a.used):
        limb = heap[from_a + place] + carry
        if place < shorter:
            limb += heap[from_b + place] * direction
        carry = -1 if limb < 0 else limb // LIMB
        heap[into + place] = limb - carry * LIMB
    heap[into + a.used] = carry
    return narrow(total)


def scale_limbs(source: int, target: int, count: int, factor: int) -> None:
    """Writes one limb more than it reads."""
    carry, base = 0, LIMB
    for address in addresses(source, count):
        limb = heap[address] * factor + carry
        carry = limb // base
        heap[target] = limb - carry * base
        target = following(target)
    heap[target] = carry


def multiply_wholes(first: Word, second: Word) -> Word:
    if first < LEAST_HANDLE and second < LEAST_HANDLE and abs(first * second) < BIG:
        return first * second
    a, b = widen(first), widen(second)
    if a.used < b.used:
        a, b = b, a
    product = new_long(a.sign * b.sign, a.used + b.used)
    scale_limbs(limbs(a), limbs(product), a.used, heap[limbs(b)])
    for row in range(1, b.used):
        add_row(limbs(a), limbs(product) + row, a.used, heap[limbs(b) + row])
    return narrow(product)


def add_row(source: int, target: int, count: int, factor: int) -> None:
    carry, base = 0, LIMB
    for address in addresses(source, count):
        limb = heap[address] * factor + heap[target] + carry
        carry = limb // base
        heap[target] = limb - carry * base
        target = following(target)
    heap[target] = carry


def divide_limbs(source: int, target: int, count: int, divisor: int) -> int:
    """By one limb. Gives the rest."""
    rest, base, target = 0, LIMB, target + count - 1
    for address in range(source + count - 1, source - 1, -1):
        rest = rest * base + heap[address]
        limb = rest // divisor
        heap[target] = limb
        rest -= limb * divisor
        target = preceding(target)
    return rest


@inline
def is_short_division(dividend: Word, divisor: Word) -> bool:
    """Of a long int by one limb, with no signs to mind."""
    return 0 < divisor < LIMB and is_a(dividend, Long) and dividend.sign > 0


def short_rest(number: Word, divisor: int) -> int:
    """Higher limbs leave nothing if the divisor goes into LIMB, as 2 and 10 do."""
    rest, base = 0, LIMB
    for address in range(limbs(number) + (number.used - 1 if base % divisor else 0), limbs(number) - 1, -1):
        rest = (rest * base + heap[address]) % divisor
    return rest


def divide_wholes(first: Word, second: Word) -> Word:
    """A tuple of Python's quotient and remainder."""
    if first < LEAST_HANDLE and second < LEAST_HANDLE:
        quotient = first // second
        rest = first - quotient * second
    else:
        a, b = widen(first), widen(second)
        if a.used < b.used:
            quotient, rest = 0, first
        else:
            quotient = new_long(a.sign * b.sign, a.used - b.used + 1)
            if b.used == 1:
                rest = a.sign * divide_limbs(limbs(a), limbs(quotient), a.used, heap[limbs(b)])
            else:
                rest = long_division(a, b, quotient)
            quotient = narrow(quotient)
    if rest and is_negative(rest) != is_negative(second):
        return (add_wholes(quotient, 1, -1), add_wholes(rest, second, 1))
    return (quotient, rest)


def long_division(a: Word, b: Word, quotient: Word) -> Word:
    """Knuth's algorithm D. Fills the quotient in, and gives the rest."""
    count = b.used
    factor = LIMB // (heap[limbs(b) + count - 1] + 1)
    rest, divisor = new_long(a.sign, a.used + 1), new_long(1, count + 1)
    scale_limbs(limbs(a), limbs(rest), a.used, factor)
    scale_limbs(limbs(b), limbs(divisor), count, factor)
    leading = heap[limbs(divisor) + count - 1]
    for place in range(quotient.used - 1, -1, -1):
        low = limbs(rest) + place
        # The guess is at most two too large.
        guess = smaller((heap[low + count] * LIMB + heap[low + count - 1]) // leading, LIMB - 1)
        highest = heap[low + count] - subtract_row(limbs(divisor), low, count, guess)
        while highest < 0:
            add_row(limbs(divisor), low, count, 1)
            highest += heap[low + count]
            guess -= 1
        heap[limbs(quotient) + place] = guess
    divide_limbs(limbs(rest), limbs(rest), count, factor)
    rest.used = count
    return narrow(rest)


def subtract_row(source: int, target: int, count: int, factor: int) -> int:
    """Gives what has to be borrowed."""
    borrow = 0
    for place in addresses(target, count):
        taken = heap[source] * factor + borrow + (LIMB - 1 - heap[place])
        borrow = taken // LIMB
        heap[place] = LIMB - 1 - (taken - borrow * LIMB)
        source = following(source)
    return borrow


def long_text(number: Word) -> Text:
    lower = number.used - 1
    head = small_text(number.sign * heap[limbs(number) + lower])
    text = allocate(Str, size(head) + 4 * lower)
    copy_words(first_word(head), first_word(text), size(head))
    for place in range(lower):
        write_digits(first_word(text) + size(text) - 4 * (place + 1), 4, heap[limbs(number) + place])
    return text


def long_real(number: Word, dropped: int) -> float:
    """Its value without some of its lowest limbs."""
    if number.used - dropped > MOST_REAL_LIMBS:
        too_large()
    real = 0.0
    for place in range(number.used - 1, dropped - 1, -1):
        if real >= LARGEST / LIMB:
            too_large()
        real = real * LIMB + heap[limbs(number) + place]
    return number.sign * real
