"""`math`."""

PI = 3.1415927
LN_10 = 2.3025851
# Below this the calculator's series go wrong, and a sine or a tangent equals its angle to eight digits.
SMALL_ANGLE = 0.0001
LARGEST_ANGLE = 1e10


@public("math.pi")
@constant
def half_turn() -> float:
    return PI


@public("math.tau")
@constant
def whole_turn() -> float:
    return 6.2831853


@public("math.e")
@constant
def natural_base() -> float:
    return 2.7182818


@public("math.inf")
@constant
def infinity() -> float:
    return INFINITE


def check_domain(is_inside: bool) -> None:
    if not is_inside:
        wrong_value("math domain error")


@public("math.sqrt")
def square_root(x: float) -> float:
    check_domain(x >= 0)
    return x if x >= LARGEST else sqrt(x)


@public("math.cbrt")
def cube_root(x: float) -> float:
    return real_power(abs(x), 1 / 3) * (-1 if x < 0 else 1)


@public("math.pow")
def float_power(x: float, y: float) -> float:
    check_domain((x > 0 or (x == 0 and y >= 0)) or (x < 0 and abs(y) % 1 == 0))
    return real_power(x, y)


@public("math.fabs")
def float_size(x: float) -> float:
    return abs(x)


@public("math.copysign")
def with_sign(x: float, y: float) -> float:
    return -abs(x) if y < 0 else abs(x)


@public("math.fmod")
def truncated_rest(x: float, y: float) -> float:
    check_domain(y != 0)
    return with_sign(abs(x) - floored_quotient(abs(x), abs(y), "") * abs(y), x)


@public("math.modf")
def fraction_and_whole(x: float) -> Word:
    return (box(x - int(x)), box(with_sign(int(abs(x)), x)))


@public("math.floor")
def floor_of(x: Word) -> Word:
    return plain(x) if is_whole(x) else whole_part(real_floor(as_float(x)))


@public("math.ceil")
def ceiling_of(x: Word) -> Word:
    return plain(x) if is_whole(x) else whole_part(-real_floor(-as_float(x)))


@public("math.trunc")
def truncated(x: Word) -> Word:
    return plain(x) if is_whole(x) else whole_part(as_float(x))


@public("math.isinf")
def is_infinite(x: float) -> bool:
    return abs(x) >= LARGEST


@public("math.isclose")
def is_close(a: float, b: float, *, rel_tol: float = 1e-9, abs_tol: float = 0) -> bool:
    """The last of the calculator's digits is never sure, so no tolerance is finer than that."""
    return abs(a - b) <= larger(real_product(larger(rel_tol, 3e-7), larger(abs(a), abs(b))), abs_tol)


def natural_logarithm(x: Word) -> float:
    dropped = larger(x.used - 3, 0) if is_a(x, Long) else 0
    real = long_real(x, dropped) if dropped else as_float(x)
    check_domain(real > 0)
    return real if real >= LARGEST else ln(real) + 4 * dropped * LN_10


@public("math.log")
def logarithm(x: Word, base: Word = MISSING) -> float:
    """An exact power has an exact logarithm, and a number beside one has a logarithm on its own side of that."""
    if base is MISSING:
        result = natural_logarithm(x)
        return 1 if as_float(x if result < 2 else 1) == 2.7182818 else result
    result = real_quotient(natural_logarithm(x), natural_logarithm(base), "float division by zero")
    nearest = real_floor(result + 0.5)
    if abs(result - nearest) > 0.00001 * abs(nearest) or abs(nearest) >= BIG:
        return result
    exact = power(base, whole_part(nearest))
    if equal(exact, x):
        return nearest
    margin = abs(nearest) * 0.0000002
    return larger(result, nearest + margin) if less(exact, x) == less(1, base) else smaller(result, nearest - margin)


@public("math.log2")
def binary_logarithm(x: Word) -> float:
    return logarithm(x, 2)


@public("math.log10")
def decimal_logarithm(x: Word) -> float:
    return logarithm(x, 10)


def as_angle(x: float) -> float:
    if abs(x) >= LARGEST_ANGLE:
        unsupported("this angle is too large")
    return x


@public("math.sin")
def sine(x: float) -> float:
    return x if abs(x) < SMALL_ANGLE else sin(as_angle(x))


@public("math.cos")
def cosine(x: float) -> float:
    return 1 if abs(x) < SMALL_ANGLE else cos(as_angle(x))


@public("math.tan")
def tangent(x: float) -> float:
    return x if abs(x) < SMALL_ANGLE else tan(as_angle(x))


@public("math.asin")
def arcsine(x: float) -> float:
    check_domain(abs(x) <= 1)
    return x if abs(x) < SMALL_ANGLE else asin(x)


@public("math.acos")
def arccosine(x: float) -> float:
    check_domain(abs(x) <= 1)
    return PI / 2 - x if abs(x) < SMALL_ANGLE else acos(x)


@public("math.atan")
def arctangent(x: float) -> float:
    if abs(x) >= LARGEST_ANGLE:
        return with_sign(PI / 2, x)
    return x if abs(x) < SMALL_ANGLE else atan(x)


@public("math.atan2")
def direction_of(y: float, x: float) -> float:
    if x == 0:
        return with_sign(PI / 2, y) if y else 0
    return arctangent(real_quotient(y, x, "")) + (with_sign(PI, y) if x < 0 else 0)


@public("math.degrees")
def in_degrees(x: float) -> float:
    return real_product(x / PI, 180)


@public("math.radians")
def in_radians(x: float) -> float:
    return real_product(x / 180, PI)


@public("math.hypot")
def hypotenuse(*sides: Word) -> float:
    total = 0.0
    for side in sides:
        total = real_sum(total, real_product(as_float(side), as_float(side)))
    return square_root(total)


@public("math.dist")
def distance_between(p: Word, q: Word) -> float:
    if length_of(p) != length_of(q):
        wrong_value("both points must have the same number of dimensions")
    return hypotenuse(*[subtract(a, b) for a, b in zipped(p, q)])


@public("math.fsum")
def float_sum(items: Word) -> float:
    return as_float(sum_of(items))


@public("math.prod")
def product_of(items: Word, *, start: Word = 1) -> Word:
    for item in items:
        start = multiply(start, item)
    return start


@public("math.factorial")
def factorial(n: int) -> Word:
    if n < 0:
        wrong_value("factorial() not defined for negative values")
    return arrangement_count(n, n)


@public("math.perm")
def arrangement_count(n: Word, k: Word = None) -> Word:
    total, count = as_whole(n), as_index(n if k is None else k)
    if is_negative(total) or count < 0:
        wrong_value("n and k must be non-negative integers")
    result: Word = 1
    for taken in range(count):
        result = multiply(result, subtract(total, taken))
    return result


@public("math.comb")
def selection_count(n: Word, k: Word) -> Word:
    total, count = as_whole(n), as_whole(k)
    if is_negative(total) or is_negative(count):
        wrong_value("n and k must be non-negative integers")
    result: Word = at_most(count, total)
    for taken in range(smaller(as_index(count), as_index(subtract(total, count)))):
        result = floor_divide(multiply(result, subtract(total, taken)), taken + 1)
    return result


@public("math.gcd")
def greatest_divisor(*numbers: Word) -> Word:
    result: Word = 0
    for position in range(size(numbers)):
        other = absolute(as_whole(word(numbers, position)))
        while other:
            result, other = other, modulo(result, other)
    return result


@public("math.lcm")
def least_multiple(*numbers: Word) -> Word:
    result: Word = 1
    for number in numbers:
        whole = absolute(as_whole(number))
        result = multiply(floor_divide(result, greatest_divisor(result, whole)), whole) if result and whole else 0
    return result


@public("math.isqrt")
def whole_root(n: Word) -> Word:
    whole = as_whole(n)
    if is_negative(whole):
        wrong_value("isqrt() argument must be nonnegative")
    if whole < LEAST_HANDLE:
        return int(sqrt(whole))
    # Newton's method comes down to the root from any start above it.
    root = multiply(int(sqrt(heap[limbs(whole) + whole.used - 1])) + 1, whole_power(100, whole.used - 1))
    while True:
        better = floor_divide(add(root, floor_divide(whole, root)), 2)
        if at_least(better, root):
            return root
        root = better
