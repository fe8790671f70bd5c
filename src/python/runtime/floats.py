"""`float`: the calculator's own numbers, in boxes. Each operation sees to it that the calculator does not overflow."""

LARGEST = 1e99
# Two of these can still be added or compared.
INFINITE = 4e99
# Any two numbers between these can be multiplied or divided.
SAFELY_SMALL = 1e-49
SAFELY_LARGE = 1e49
# As in x ** (1 / 3).
HIGHEST_ROOT = 12

# The power of ten of the first digit that `mantissa` last gave.
ten_power: int


@public("float")
class Float(Object):
    """The sign is apart so that no word of it can pass for a header."""

    sign: int
    magnitude: float

    def _new(cls: Word, x: Word = 0) -> Word:
        return x._to_float()

    def _repr(self: Word) -> Text:
        return real_text(unbox(self))

    def _format(self: Word, specification: Word) -> Text:
        return format_real(unbox(self), specification)

    def _truth(self: Word) -> bool:
        return self.magnitude != 0

    def _hash(self: Word) -> int:
        if self.magnitude % 1 == 0 and self.magnitude < LARGEST:
            return self._to_int()._hash()
        return mantissa(self.magnitude)

    def _equal(self: Word, other: Word) -> bool:
        return is_number(other) and compare_real(unbox(self), other) == 0

    def _order(self: Word, other: Word, relation: int) -> bool:
        if is_a(other, Float):
            return holds(unbox(self) - unbox(other), relation)
        if not is_whole(other):
            unordered(self, other, relation)
        return holds(compare_real(unbox(self), other), relation)

    def _real(self: Word) -> float:
        return unbox(self)

    def _to_int(self: Word) -> Word:
        return whole_part(unbox(self))

    def _to_float(self: Word) -> Word:
        return self

    def _round(self: Word, places: Word) -> Word:
        if places is None:
            return multiply(self.sign, scaled(finite(self.magnitude), 0))
        count = as_index(places)
        if self.magnitude >= LARGEST or not mantissa(self.magnitude) or ten_power + count >= 7:
            return self
        return box(self.sign * shifted(scaled(self.magnitude, count), -count))

    def _signed(self: Word, direction: int, operation: Text) -> Word:
        return box(unbox(self) * direction if direction else self.magnitude)

    def _promote(self: Word, whole: Word, symbol: Text) -> Word:
        return box(as_float(whole))

    def _times(self: Word, whole: Word) -> Word:
        return box(real_product(as_float(whole), unbox(self)))

    def _add(self: Word, other: Word) -> Word:
        return box(real_sum(unbox(self), operand(self, other, "+")))

    def _subtract(self: Word, other: Word) -> Word:
        return box(real_sum(unbox(self), -operand(self, other, "-")))

    def _multiply(self: Word, other: Word) -> Word:
        return box(real_product(unbox(self), operand(self, other, "*")))

    def _divide(self: Word, other: Word) -> Word:
        return box(real_quotient(unbox(self), operand(self, other, "/"), "float division by zero"))

    def _floor_divide(self: Word, other: Word) -> Word:
        return box(floored_quotient(unbox(self), operand(self, other, "//"), "float floor division by zero"))

    def _modulo(self: Word, other: Word) -> Word:
        divisor = operand(self, other, "%")
        return box(unbox(self) - floored_quotient(unbox(self), divisor, "float modulo") * divisor)

    def _power(self: Word, other: Word) -> Word:
        return box(real_power(unbox(self), operand(self, other, "** or pow()")))

    def is_integer(self: Word) -> bool:
        return self.magnitude % 1 == 0 and self.magnitude < LARGEST


def box(x: float) -> Word:
    number = allocate_here(Float, 2)
    number.sign = -1 if x < 0 else 1
    number.magnitude = abs(x)
    return number


@inline
def unbox(number: Word) -> float:
    return number.sign * number.magnitude


def is_number(value: Word) -> bool:
    return is_a(value, Float) or is_whole(value)


def as_float(value: Word) -> float:
    return value if value < LEAST_HANDLE else value._real()


@inline
def operand(left: Word, right: Word, symbol: Text) -> float:
    return unbox(right) if is_a(right, Float) else whole_operand(left, right, symbol)


def whole_operand(left: Word, right: Word, symbol: Text) -> float:
    if right < LEAST_HANDLE:
        return right
    if not is_whole(right):
        wrong_operands(left, right, symbol)
    return right._real()


def too_large() -> Never:
    unsupported("OverflowError: its floats are below 1e99")


def not_a_number() -> Never:
    unsupported("it has no `nan`")


def finite(x: float) -> float:
    if abs(x) >= LARGEST:
        raise OverflowError("cannot convert float infinity to integer")
    return x


def compare_real(x: float, other: Word) -> float:
    """Something with the sign of their difference."""
    if not is_a(other, Long):
        return x - as_float(other)
    return x if abs(x) >= LARGEST else compare_wholes(whole_part(x), other)


@inline
def real_sum(x: float, y: float) -> float:
    return x + y if usually(abs(x) + abs(y) < LARGEST) else vast_sum(x, y)


def vast_sum(x: float, y: float) -> float:
    if abs(x) < LARGEST and abs(y) < LARGEST:
        too_large()
    if x + y == 0:
        not_a_number()
    return INFINITE if x + y > 0 else -INFINITE


@inline
def is_moderate(x: float) -> bool:
    return SAFELY_SMALL < abs(x) < SAFELY_LARGE


def real_product(x: float, y: float) -> float:
    if is_moderate(x) and is_moderate(y):
        return x * y
    if abs(x) >= LARGEST or abs(y) >= LARGEST:
        if x == 0 or y == 0:
            not_a_number()
        return INFINITE if (x < 0) == (y < 0) else -INFINITE
    return x * y if x and y and is_in_range(lg(abs(x)) + lg(abs(y))) else 0


def real_quotient(x: float, y: float, on_zero: Text) -> float:
    if is_moderate(x) and is_moderate(y):
        return x / y
    if y == 0:
        raise ZeroDivisionError(on_zero)
    if abs(y) >= LARGEST:
        return real_product(x, 0)
    if abs(x) >= LARGEST:
        return real_product(x, y)
    return x / y if x and is_in_range(lg(abs(x)) - lg(abs(y))) else 0


def is_in_range(logarithm: float) -> bool:
    """A result that is too small becomes zero."""
    if logarithm > 98.999:
        too_large()
    return logarithm > -98.999


def real_floor(x: float) -> float:
    return int(x) - (x < int(x))


def floored_quotient(x: float, y: float, on_zero: Text) -> float:
    if abs(x) >= LARGEST or abs(y) >= LARGEST:
        not_a_number()
    quotient = int(real_quotient(x, y, on_zero))
    rest = x - quotient * y
    return quotient - (rest != 0 and (rest < 0) != (y < 0))


def repeated_product(base: float, count: float) -> float:
    result = 1.0
    while count:
        if count % 2:
            result = real_product(result, base)
        count //= 2
        if count:
            base = real_product(base, base)
    return result


def real_power(base: float, exponent: float) -> float:
    if exponent == 2:
        return real_product(base, base)
    if base == 0 and exponent < 0:
        raise ZeroDivisionError("0.0 cannot be raised to a negative power")
    if abs(exponent) >= LARGEST:
        not_a_number()
    if exponent < 0 and base != 0 and lg(abs(base)) * -exponent > 98:
        return 0
    if abs(exponent) % 1 == 0:
        result = repeated_product(base, abs(exponent))
        return real_quotient(1, result, "math range error") if exponent < 0 else result
    if base < 0:
        unsupported("it has no complex numbers")
    if base == 0 or base >= LARGEST:
        return base
    if exponent == 0.5:
        return sqrt(base)
    # An exact power has an exact root.
    for degree in range(2, HIGHEST_ROOT + 1):
        times = int(abs(exponent) * degree + 0.5)
        if times and abs(abs(exponent) * degree - times) < 0.000001 * times:
            root = int(exp(ln(base) / degree) + 0.5)
            for near in range(-1, 2):
                if root + near > 0 and repeated_product(root + near, degree) == base:
                    return real_power(root + near, times if exponent > 0 else -times)
            break
    return exponential(exponent * ln(base))


@public("math.exp")
def exponential(x: float) -> float:
    if x >= LARGEST:
        return x
    if abs(x) < SAFELY_SMALL:
        return 1
    return exp(x) if is_in_range(x * 0.43429448) else 0


@inline
def is_below(x: float, power_of_ten: float) -> bool:
    """A plain comparison would round 0.99999999 up to 1."""
    return x - power_of_ten / 2 < power_of_ten / 2


def mantissa(magnitude: float) -> int:
    """Its eight digits, as an int."""
    global ten_power
    ten_power = 7 if magnitude else 0
    while not is_below(magnitude, BIG):
        magnitude /= 10
        ten_power += 1
    while magnitude and is_below(magnitude, BIG / 10):
        magnitude *= 10
        ten_power -= 1
    return int(magnitude)


def shifted(x: float, places: int) -> float:
    """Times a power of ten."""
    if not x or not is_in_range(lg(x) + places):
        return 0
    for _ in range(abs(places)):
        x = x * 10 if places > 0 else x / 10
    return x


def whole_part(x: float) -> Word:
    if abs(x) < BIG:
        return 0 if is_below(abs(x), 1) else int(x)
    digits = mantissa(abs(finite(x)))
    return multiply(-digits if x < 0 else digits, whole_power(10, ten_power - 7))


def scaled(magnitude: float, places: int) -> Word:
    """The int nearest to this times a power of ten."""
    digits = mantissa(magnitude)
    decimals = 7 - ten_power
    if places >= decimals:
        return multiply(digits, whole_power(10, places - decimals))
    if decimals - places > 8:
        return 0
    unit = repeated_product(10, decimals - places)
    lower = digits // unit
    excess = digits - lower * unit - unit / 2
    if excess == 0:
        excess = binary_excess(magnitude, digits, decimals)
    return lower + (lower % 2 if excess == 0 else excess > 0)


def binary_excess(magnitude: float, digits: int, decimals: int) -> int:
    """Whether CPython's nearest double is above or below this. That decides a tie: 2.675 rounds to 2.67."""
    if decimals <= 0 or magnitude * 2 % 1 == 0:
        return 0
    bits = 52
    while magnitude < 1:
        magnitude, bits = magnitude * 2, bits + 1
    while magnitude >= 2:
        magnitude, bits = magnitude / 2, bits - 1
    unit = whole_power(10, decimals)
    rest = modulo(multiply(digits, whole_power(2, bits)), unit)
    return compare_wholes(add(rest, rest), unit) if rest else 0


def real_text(x: float) -> Text:
    """As `repr` spells a float."""
    sign = "-" if x < 0 else ""
    if abs(x) >= LARGEST:
        return f"{sign}inf"
    digits, decimals = mantissa(abs(x)), 7
    exponent = ten_power
    while decimals and digits % 10 == 0:
        digits, decimals = digits // 10, decimals - 1
    text = small_text(digits)
    if exponent < -4 or exponent >= 16:
        return f"{sign}{with_point(text, decimals)}{exponent_text(exponent)}"
    if decimals <= exponent:
        return f"{sign}{text}{repeated('0', exponent - decimals)}.0"
    return f"{sign}{with_point(text, decimals - exponent)}"


def with_point(digits: Text, decimals: int) -> Text:
    if not decimals:
        return digits
    text = f"{repeated('0', decimals + 1 - size(digits))}{digits}"
    return f"{part(text, 0, size(text) - decimals)}.{part(text, size(text) - decimals, size(text))}"


def exponent_text(exponent: int) -> Text:
    return f"e{'-' if exponent < 0 else '+'}{'0' if abs(exponent) < 10 else ''}{small_text(abs(exponent))}"


def read_real(written: Text) -> float:
    text = stripped(written, None, True, True)
    sign = -1 if code_at(text, 0) == MINUS else 1
    position = int(sign < 0 or code_at(text, 0) == PLUS)
    if is_spelled(text, position, "inf") or is_spelled(text, position, "infinity"):
        return sign * INFINITE
    if is_spelled(text, position, "nan"):
        not_a_number()
    digits, places, count, has_point, has_rounded = 0, 0, 0, False, False
    while True:
        code = code_at(text, position)
        if is_digit(code):
            count, places = count + 1, places - has_point
            if digits < BIG / 10:
                digits = digits * 10 + (code - ZERO)
            else:
                digits += not has_rounded and code - ZERO >= 5
                places, has_rounded = places + 1, True
        elif code == POINT and not has_point:
            has_point = True
        elif not is_joining_digits(text, position):
            break
        position += 1
    if count and digit_value(code) == digit_value(SMALL_E):
        position += 1
        direction = -1 if code_at(text, position) == MINUS else 1
        position += direction < 0 or code_at(text, position) == PLUS
        exponent = count = 0
        while is_digit(code_at(text, position)):
            exponent, count = smaller(exponent * 10 + word(text, position) - ZERO, 1_000_000), 1
            position += 1
        places += direction * exponent
    if not count or position < size(text):
        wrong_value(f"could not convert string to float: {quoted(written)}")
    return sign * shifted(digits, places)


def is_joining_digits(text: Text, position: int) -> bool:
    is_inside = position > 0 and is_digit(word(text, position - 1)) and is_digit(code_at(text, position + 1))
    return is_inside and code_at(text, position) == UNDERSCORE


def is_spelled(text: Text, first: int, wanted: Text) -> bool:
    """Whether it ends with this from there on, in either case."""
    for position in range(size(wanted)):
        if digit_value(code_at(text, first + position)) != digit_value(word(wanted, position)):
            return False
    return first + size(wanted) == size(text)
