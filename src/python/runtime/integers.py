"""`int` and `bool`. An int is small whenever it can be, so equal small ones are equal words."""

# The bitwise operators.
BOTH = 0
EITHER = 1
JUST_ONE = 2
BITS_AT_ONCE = 8192
# A long int's hash is its low bits, which are the first to decide its place in a set.
HASH_BITS = 67108864


@public("int")
class Int(Object):
    def _new(cls: Word, x: Word = 0, base: Word = MISSING) -> Word:
        if base is MISSING:
            return x if x < LEAST_HANDLE else x._to_int()
        if not is_a(x, Str):
            wrong_type("int() can't convert non-string with explicit base")
        return read_whole(x, as_index(base))

    def _repr(self: Word) -> Text:
        return long_text(self) if self >= LEAST_HANDLE else small_text(self)

    def _format(self: Word, specification: Word) -> Text:
        return format_whole(plain(self), specification)

    def _truth(self: Word) -> bool:
        return self is not FALSE and self != 0

    def _hash(self: Word) -> int:
        whole = plain(self)
        if whole >= LEAST_HANDLE:
            return whole.sign * modulo(absolute(whole), HASH_BITS)
        return -2 if whole == -1 else whole

    def _equal(self: Word, other: Word) -> bool:
        if is_whole(other):
            return compare_wholes(plain(self), plain(other)) == 0
        return is_a(other, Float) and other._equal(self)

    def _order(self: Word, other: Word, relation: int) -> bool:
        if is_whole(other):
            return holds(compare_wholes(plain(self), plain(other)), relation)
        if not is_a(other, Float):
            unordered(self, other, relation)
        return other._order(self, (relation + GREATER) % 4)

    def _real(self: Word) -> float:
        whole = plain(self)
        return whole if whole < LEAST_HANDLE else long_real(whole, 0)

    def _to_int(self: Word) -> Word:
        return plain(self)

    def _to_float(self: Word) -> Word:
        return box(self._real())

    def _round(self: Word, places: Word) -> Word:
        if places is None or as_index(places) >= 0:
            return plain(self)
        unit = whole_power(10, -as_index(places))
        quotient, rest = divide_wholes(plain(self), unit)
        excess = compare_wholes(add(rest, rest), unit)
        return multiply(add(quotient, modulo(quotient, 2) if excess == 0 else excess > 0), unit)

    def _signed(self: Word, direction: int, operation: Text) -> Word:
        whole = plain(self)
        if direction < 0 or (direction == 0 and is_negative(whole)):
            return add_wholes(0, whole, -1)
        return whole

    def _add(self: Word, other: Word) -> Word:
        if is_whole(other):
            return add_wholes(plain(self), plain(other), 1)
        return other._promote(self, "+")._add(other)

    def _subtract(self: Word, other: Word) -> Word:
        if is_whole(other):
            return add_wholes(plain(self), plain(other), -1)
        return other._promote(self, "-")._subtract(other)

    def _multiply(self: Word, other: Word) -> Word:
        return multiply_wholes(plain(self), plain(other)) if is_whole(other) else other._times(self)

    def _divide(self: Word, other: Word) -> Word:
        if not is_whole(other):
            return other._promote(self, "/")._divide(other)
        dividend, divisor = plain(self), plain(other)
        if divisor == 0:
            raise ZeroDivisionError("division by zero")
        if dividend < LEAST_HANDLE and divisor < LEAST_HANDLE:
            return box(dividend / divisor)
        # Both may be too large for floats, although their quotient is not.
        dividend, divisor = widen(dividend), widen(divisor)
        dropped = larger(smaller(dividend.used, divisor.used) - 3, 0)
        return box(long_real(dividend, dropped) / long_real(divisor, dropped))

    def _floor_divide(self: Word, other: Word) -> Word:
        if is_short_division(self, other):
            quotient = new_long(1, self.used)
            divide_limbs(limbs(self), limbs(quotient), self.used, other)
            return narrow(quotient)
        if not is_whole(other):
            return other._promote(self, "//")._floor_divide(other)
        if plain(other) == 0:
            raise ZeroDivisionError("integer division or modulo by zero")
        return word(divide_wholes(plain(self), plain(other)), 0)

    def _modulo(self: Word, other: Word) -> Word:
        if is_short_division(self, other):
            return short_rest(self, other)
        if not is_whole(other):
            return other._promote(self, "%")._modulo(other)
        if plain(other) == 0:
            raise ZeroDivisionError("integer modulo by zero")
        return word(divide_wholes(plain(self), plain(other)), 1)

    def _power(self: Word, other: Word) -> Word:
        if not is_whole(other):
            return other._promote(self, "** or pow()")._power(other)
        if is_negative(plain(other)):
            return box(real_power(self._real(), other._real()))
        return whole_power(plain(self), plain(other))

    def _shift_left(self: Word, other: Word) -> Word:
        return multiply(plain(self), shift_factor(self, other, "<<"))

    def _shift_right(self: Word, other: Word) -> Word:
        return floor_divide(plain(self), shift_factor(self, other, ">>"))

    def _bit_and(self: Word, other: Word) -> Word:
        return bitwise(self, other, BOTH, "&")

    def _bit_or(self: Word, other: Word) -> Word:
        return bitwise(self, other, EITHER, "|")

    def _bit_xor(self: Word, other: Word) -> Word:
        return bitwise(self, other, JUST_ONE, "^")

    def bit_length(self: Word) -> int:
        return size(digits_in_base(absolute(self), 2)) if truth(self) else 0

    def bit_count(self: Word) -> int:
        return Str.count(digits_in_base(absolute(self), 2), "1")


@public("bool")
class Bool(Int):
    flag: int

    def _new(cls: Word, x: bool = False) -> bool:
        return x

    def _repr(self: Word) -> Text:
        return "True" if self.flag else "False"


def is_whole(value: Word) -> bool:
    found = header(value)
    return found >= 0 or found == header_for(Long) or found == header_for(Bool)


@inline
def plain(whole: Word) -> Word:
    """A bool as an int."""
    return whole.flag if is_a(whole, Bool) else whole


def is_negative(whole: Word) -> bool:
    return whole < 0 or (whole >= LEAST_HANDLE and whole.sign < 0)


def as_whole(value: Word) -> Word:
    if value < LEAST_HANDLE:
        return value
    if not is_whole(value):
        is_not(value, "cannot be interpreted as an integer")
    return plain(value)


def as_index(value: Word) -> int:
    """A long int becomes one that is small, but past the end of anything."""
    if value < LEAST_HANDLE:
        return value
    whole = as_whole(value)
    return whole if whole < LEAST_HANDLE else whole.sign * 99_999_999


def small_text(whole: int) -> Text:
    rest, count = abs(whole) // 10, 2 if whole < 0 else 1
    while rest:
        rest //= 10
        count = following(count)
    text = allocate_here(Str, count)
    write_digits(first_word(text), count, abs(whole))
    if whole < 0:
        set_word(text, 0, MINUS)
    return text


def write_digits(address: int, count: int, number: int) -> None:
    for place in range(address + count - 1, address - 1, -1):
        higher = number // 10
        heap[place] = number - higher * 10 + ZERO
        number = higher


def digits_in_base(whole: Word, base: int) -> Text:
    """For an int that is not negative."""
    if base == 10:
        return repr_of(whole)
    if whole < LEAST_HANDLE:
        return small_digits_in_base(whole, base)
    codes = new_list()
    while whole or not codes.length:
        whole, low = divide_wholes(whole, base * base * base)
        for _ in range(3):
            if whole or low or not codes.length:
                append(codes, word("0123456789abcdef", low % base))
                low //= base
    List.reverse(codes)
    return text_from(codes)


def small_digits_in_base(whole: int, base: int) -> Text:
    rest, count = whole // base, 1
    while rest:
        rest //= base
        count = following(count)
    text = allocate(Str, count)
    for address in range(first_word(text) + count - 1, first_word(text) - 1, -1):
        rest = whole // base
        digit = whole - rest * base
        heap[address] = digit + (ZERO if digit < 10 else SMALL_A - 10)
        whole = rest
    return text


def prefixed(number: Word, prefix: Text, base: int) -> Text:
    whole = as_whole(number)
    text = Str._add(prefix, digits_in_base(absolute(whole), base))
    return Str._add("-", text) if is_negative(whole) else text


@public("bin")
def in_binary(number: Word) -> Text:
    return prefixed(number, "0b", 2)


@public("oct")
def in_octal(number: Word) -> Text:
    return prefixed(number, "0o", 8)


@public("hex")
def in_hexadecimal(number: Word) -> Text:
    return prefixed(number, "0x", 16)


def digit_value(code: int) -> int:
    """In any base. What is no digit has a value that no base has."""
    if ZERO <= code < ZERO + 10:
        return code - ZERO
    if CAPITAL_A <= code < CAPITAL_A + 26:
        return code - CAPITAL_A + 10
    return code - SMALL_A + 10 if SMALL_A <= code < SMALL_A + 26 else 99


def read_whole(written: Text, base: int) -> Word:
    """Most are a few digits and nothing else."""
    if base < 2 or base > 10 or not size(written):
        return read_any_whole(written, base)
    whole = 0
    for address in addresses(first_word(written), size(written)):
        digit = heap[address] - ZERO
        if digit < 0 or digit >= base or whole >= BIG / 20:
            return read_any_whole(written, base)
        whole = whole * base + digit
    return whole


def read_any_whole(written: Text, wanted_base: int) -> Word:
    if wanted_base < 0 or wanted_base == 1 or wanted_base > 36:
        wrong_value("int() base must be >= 2 and <= 36, or 0")
    text, base = stripped(written, None, True, True), wanted_base
    first = int(code_at(text, 0) == MINUS or code_at(text, 0) == PLUS)
    letter = digit_value(code_at(text, first + 1)) if code_at(text, first) == ZERO else 0
    marked_base = 2 if letter == 11 else 8 if letter == 24 else 16 if letter == 33 else 0
    if marked_base and (base == 0 or base == marked_base):
        base = marked_base
        first += 2 + (code_at(text, first + 2) == UNDERSCORE)
    base = base if base else 10
    whole: Word = 0
    # Digits gather in a small int, so that a long one is multiplied less often.
    low, scale, is_after_digit = 0, 1, False
    for position in range(first, size(text)):
        digit = digit_value(word(text, position))
        if digit >= base and not (is_after_digit and word(text, position) == UNDERSCORE):
            is_after_digit = False
            break
        is_after_digit = digit < base
        if is_after_digit:
            if scale * base >= BIG:
                whole, low, scale = add(multiply(whole, scale), low), 0, 1
            low, scale = low * base + digit, scale * base
    if not is_after_digit:
        wrong_value(f"invalid literal for int() with base {wanted_base}: {quoted(written)}")
    whole = add(multiply(whole, scale), low)
    return negate(whole) if word(text, 0) == MINUS else whole


def whole_power(base: Word, exponent: Word) -> Word:
    result: Word = 1
    while exponent:
        if modulo(exponent, 2):
            result = multiply(result, base)
        exponent = floor_divide(exponent, 2)
        if exponent:
            base = multiply(base, base)
    return result


@public("pow")
def modular_power(base: Word, exp: Word, mod: Word = None) -> Word:
    if mod is None:
        return power(base, exp)
    base, exponent, modulus = as_whole(base), as_whole(exp), as_whole(mod)
    if modulus == 0:
        wrong_value("pow() 3rd argument cannot be 0")
    if is_negative(exponent):
        base, exponent = modular_inverse(base, absolute(modulus)), negate(exponent)
    result = modulo(1, modulus)
    while exponent:
        if modulo(exponent, 2):
            result = modulo(multiply(result, base), modulus)
        base, exponent = modulo(multiply(base, base), modulus), floor_divide(exponent, 2)
    return result


def modular_inverse(number: Word, modulus: Word) -> Word:
    factor: Word = 1
    next_factor: Word = 0
    while modulus:
        quotient, rest = divide_wholes(number, modulus)
        number, modulus = modulus, rest
        factor, next_factor = next_factor, subtract(factor, multiply(quotient, next_factor))
    if number != 1:
        wrong_value("base is not invertible for the given modulus")
    return factor


@public("divmod")
def quotient_and_rest(a: Word, b: Word) -> Word:
    return (floor_divide(a, b), modulo(a, b))


@public("round")
def rounded(number: Word, ndigits: Word = None) -> Word:
    return number._round(ndigits)


def shift_factor(whole: Word, count: Word, symbol: Text) -> Word:
    if not is_whole(count):
        wrong_operands(whole, count, symbol)
    if is_negative(plain(count)):
        wrong_value("negative shift count")
    return whole_power(2, plain(count))


def bitwise(left: Word, right: Word, operator: int, symbol: Text) -> Word:
    if not is_whole(right):
        wrong_operands(left, right, symbol)
    a, b = plain(left), plain(right)
    if a >= 0 and b >= 0 and a + b < BIG:
        bits = small_bitwise(a, b, operator)
        return boolean(bits != 0) if is_a(left, Bool) and is_a(right, Bool) else bits
    result: Word = 0
    weight: Word = 1
    # A negative number's bits are all ones from some point on, where it has become -1.
    while a < -1 or a > 0 or b < -1 or b > 0:
        a, low_a = divide_wholes(a, BITS_AT_ONCE)
        b, low_b = divide_wholes(b, BITS_AT_ONCE)
        result = add(result, multiply(small_bitwise(low_a, low_b, operator), weight))
        weight = multiply(weight, BITS_AT_ONCE)
    return subtract(result, weight) if small_bitwise(-a, -b, operator) else result


def small_bitwise(a: int, b: int, operator: int) -> int:
    """Finds the bits that they share, from which the other operators follow."""
    total, shared, weight = a + b, 0, 1
    while a and b:
        shared += a % 2 * (b % 2) * weight
        a, b, weight = a // 2, b // 2, weight * 2
    return shared if operator == BOTH else total - shared if operator == EITHER else total - 2 * shared
