"""Format specifications, `str.format` and `%`."""

DEFAULT_PRECISION = 6


@named("specification")
class Specification(Object):
    """Each of its characters is a string, which is empty if it was not given."""

    fill: Text
    alignment: Text
    sign_style: Text
    is_alternative: bool
    width: int
    grouping: Text
    # -1 if it was not given.
    precision: int
    presentation: Text


@named("scanner")
class Scanner(Object):
    owner: Text
    place: int


def take(scanner: Word, choices: Text) -> Text:
    """The next character, if it is one of these."""
    if find_item(choices, code_at(scanner.owner, scanner.place), 0, size(choices)) < 0:
        return ""
    scanner.place += 1
    return scanner.owner[scanner.place - 1]


def take_number(scanner: Word, default: int) -> int:
    first, number = scanner.place, 0
    while is_digit(code_at(scanner.owner, scanner.place)):
        number = smaller(number * 10 + word(scanner.owner, scanner.place) - ZERO, HEAP_WORDS)
        scanner.place += 1
    return number if scanner.place > first else default


def take_until(scanner: Word, ends: Text) -> Text:
    first = scanner.place
    while (
        scanner.place < size(scanner.owner) and find_item(ends, word(scanner.owner, scanner.place), 0, size(ends)) < 0
    ):
        scanner.place += 1
    return part(scanner.owner, first, scanner.place)


def is_among(letter: Text, choices: Text) -> bool:
    return size(letter) != 0 and letter in choices


@public("format")
def format_value(value: Word, written: Text = "") -> Text:
    if not size(written):
        return text_of(value)
    fill = written[0] if size(written) > 1 and written[1] in "<>^=" else ""
    scanner = Scanner(written, size(fill))
    wanted: Word = Specification(fill, take(scanner, "<>^="), take(scanner, "+- "), size(take(scanner, "#")))
    if size(take(scanner, "0")) and not size(fill):
        wanted.fill = "0"
        if not size(wanted.alignment) and is_number(value):
            wanted.alignment = "="
    wanted.width = take_number(scanner, 0)
    wanted.grouping = take(scanner, ",_")
    wanted.precision = take_number(scanner, -2) if size(take(scanner, ".")) else -1
    wanted.presentation = part(written, scanner.place, size(written))
    if wanted.precision == -2 or size(wanted.presentation) > 1:
        wrong_value(f"Invalid format specifier '{written}' for object of type '{type_name(value)}'")
    return value._format(wanted)


def unknown_code(wanted: Word, name: Text) -> Never:
    wrong_value(f"Unknown format code '{wanted.presentation}' for object of type '{name}'")


def aligned(prefix: Text, body: Text, wanted: Word, usual: Text) -> Text:
    alignment = wanted.alignment if size(wanted.alignment) else usual
    fill, margin = wanted.fill if size(wanted.fill) else " ", wanted.width - size(prefix) - size(body)
    if alignment == "=":
        return f"{prefix}{repeated(fill, margin)}{body}"
    return padded(
        f"{prefix}{body}", wanted.width, 0 if alignment == "<" else margin if alignment == ">" else margin // 2, fill
    )


def format_text(text: Text, wanted: Word) -> Text:
    if wanted.presentation not in "s":
        unknown_code(wanted, "str")
    if size(wanted.sign_style) or size(wanted.grouping) or wanted.is_alternative or wanted.alignment == "=":
        wrong_value("this is not allowed in a string's format specifier")
    return aligned("", text if wanted.precision < 0 else text[: wanted.precision], wanted, "<")


def laid_out(is_minus: bool, prefix: Text, digits: Text, rest: Text, wanted: Word) -> Text:
    """A number, from the digits that may be grouped and what follows them."""
    head = f"{'-' if is_minus else '' if wanted.sign_style == '-' else wanted.sign_style}{prefix}"
    if size(wanted.grouping) and size(digits):
        group = 4 if is_among(wanted.presentation, "boxX") else 3
        least = wanted.width - size(head) - size(rest) if wanted.fill == "0" and wanted.alignment == "=" else 0
        codes, remaining = new_list(), size(digits)
        while remaining > 0 or codes.length < least:
            if codes.length % (group + 1) == group:
                append(codes, word(wanted.grouping, 0))
            remaining -= 1
            append(codes, ZERO if remaining < 0 else word(digits, remaining))
        List.reverse(codes)
        digits = text_from(codes)
    return aligned(head, f"{digits}{rest}", wanted, ">")


def format_whole(whole: Word, wanted: Word) -> Text:
    letter = wanted.presentation
    if is_among(letter, "eEfFgG%"):
        return format_real(as_float(whole), wanted) if letter not in "fF" else whole_with_point(whole, wanted)
    if letter not in "bcdnoxX":
        unknown_code(wanted, "int")
    if wanted.precision >= 0:
        wrong_value("Precision not allowed in integer format specifier")
    if is_among(letter, "c"):
        return aligned("", from_code(as_index(whole)), wanted, ">")
    return whole_in_base(whole, 0, wanted)


def whole_in_base(whole: Word, least_digits: int, wanted: Word) -> Text:
    letter = wanted.presentation
    base = 2 if is_among(letter, "b") else 8 if is_among(letter, "o") else 16 if is_among(letter, "xX") else 10
    digits = Str.zfill(digits_in_base(absolute(whole), base), least_digits)
    prefix = f"0{letter}" if wanted.is_alternative and base != 10 else ""
    return laid_out(
        is_negative(whole), prefix, recased(digits, TO_UPPER) if is_among(letter, "X") else digits, "", wanted
    )


def whole_with_point(whole: Word, wanted: Word) -> Text:
    """An int has more digits than a float would keep."""
    decimals = DEFAULT_PRECISION if wanted.precision < 0 else wanted.precision
    rest = f".{repeated('0', decimals)}" if decimals or wanted.is_alternative else ""
    return laid_out(is_negative(whole), "", repr_of(absolute(whole)), rest, wanted)


def format_real(x: float, wanted: Word) -> Text:
    letter, magnitude = wanted.presentation, abs(x)
    if letter not in "eEfFgGn%":
        unknown_code(wanted, "float")
    precision = DEFAULT_PRECISION if wanted.precision < 0 else wanted.precision
    if magnitude >= LARGEST or (not size(letter) and wanted.precision < 0):
        text = real_text(magnitude)
    elif is_among(letter, "fF%"):
        text = with_point(repr_of(scaled(magnitude, precision + 2 * is_among(letter, "%"))), precision)
    elif is_among(letter, "eE"):
        text = f"{with_point(significant(magnitude, precision + 1), precision)}{exponent_text(ten_power)}"
    else:
        text = general(magnitude, larger(precision, 1), wanted)
    if is_among(letter, "EFG"):
        text = recased(text, TO_UPPER)
    scanner = Scanner(text, 0)
    digits = take_until(scanner, ".eEiI")
    point = "." if wanted.is_alternative and "." not in text else ""
    return laid_out(x < 0, "", digits, f"{point}{text[size(digits) :]}{'%' if is_among(letter, '%') else ''}", wanted)


def significant(magnitude: float, count: int) -> Text:
    """So many of its digits, rounded. `ten_power` is left at that of the first."""
    global ten_power
    mantissa(magnitude)
    exponent = ten_power
    digits = Str.zfill(repr_of(scaled(magnitude, count - 1 - exponent)), count)
    ten_power = exponent + size(digits) - count
    return part(digits, 0, count)


def general(magnitude: float, count: int, wanted: Word) -> Text:
    digits = significant(magnitude, count)
    exponent, keeps_point = ten_power, not size(wanted.presentation)
    is_fixed = -4 <= exponent < count - keeps_point
    text = with_point(digits, count - 1 - exponent if is_fixed else count - 1)
    if "." in text and not wanted.is_alternative:
        text = stripped(stripped(text, "0", False, True), ".", False, True)
    if not is_fixed:
        return f"{text}{exponent_text(exponent)}"
    return f"{text}.0" if keeps_point and "." not in text else text


def filled_in(template: Text, values: Word, names: Word, upcoming: Word) -> Text:
    """`upcoming` is a cell with the position that `{}` stands for."""
    scanner, pieces = Scanner(template, 0), new_list()
    while True:
        append(pieces, take_until(scanner, "{}"))
        brace = take(scanner, "{}")
        if not size(brace):
            return joined("", pieces.slots, pieces.length)
        if size(take(scanner, brace)):
            append(pieces, brace)
        elif brace == "}":
            wrong_value("Single '}' encountered in format string")
        else:
            append(pieces, replacement(scanner, values, names, upcoming))


def numbered_value(values: Word, position: int, upcoming: Word) -> Word:
    if upcoming.contents < 0 if position < 0 else upcoming.contents > 0:
        wrong_value("cannot switch between automatic field numbering and manual field specification")
    if position < 0:
        position = upcoming.contents
        upcoming.contents += 1
    else:
        upcoming.contents = -1
    if position >= size(values):
        raise IndexError(f"Replacement index {position} out of range for positional args tuple")
    return word(values, position)


def replacement(scanner: Word, values: Word, names: Word, upcoming: Word) -> Text:
    position = take_number(scanner, -1)
    name = take_until(scanner, "[!:}")
    if not size(name):
        value = numbered_value(values, position, upcoming)
    elif position >= 0 or "." in name:
        unsupported("`format` takes a value by its position or its name, and no attribute of it")
    elif names:
        value = names[name]
    else:
        raise KeyError(name)
    while size(take(scanner, "[")):
        key = take_until(scanner, "]")
        take(scanner, "]")
        value = value[read_whole(key, 10) if Str.isdigit(key) else key]
    if size(take(scanner, "!")):
        value = repr_of(value) if take(scanner, "rs") == "r" else text_of(value)
    take(scanner, ":")
    written = take_until(scanner, "{}")
    while size(take(scanner, "{")):
        written = f"{written}{replacement(scanner, values, names, upcoming)}{take_until(scanner, '{}')}"
    if not size(take(scanner, "}")):
        wrong_value("expected '}' before end of string")
    return format_value(value, written)


def interpolated(template: Text, given: Word) -> Text:
    values = Walk(given if is_a(given, Tuple) else (given,), 0)
    scanner, pieces = Scanner(template, 0), new_list()
    while True:
        append(pieces, take_until(scanner, "%"))
        if not size(take(scanner, "%")):
            break
        if size(take(scanner, "%")):
            append(pieces, "%")
            continue
        if size(take(scanner, "(")):
            values = Walk((given[take_until(scanner, ")")],), 0)
            take(scanner, ")")
        append(pieces, conversion(scanner, values))
    if Walk._next(values) is not MISSING and not is_dict(given) and not is_a(given, List):
        wrong_type("not all arguments converted during string formatting")
    return joined("", pieces.slots, pieces.length)


def next_value(values: Word) -> Word:
    value = Walk._next(values)
    if value is MISSING:
        wrong_type("not enough arguments for format string")
    return value


def conversion(scanner: Word, values: Word) -> Text:
    first = scanner.place
    while size(take(scanner, "-+ #0")):
        pass
    flags = part(scanner.owner, first, scanner.place)
    width = as_index(next_value(values)) if size(take(scanner, "*")) else take_number(scanner, 0)
    precision = -1
    if size(take(scanner, ".")):
        precision = as_index(next_value(values)) if size(take(scanner, "*")) else take_number(scanner, 0)
    letter = take(scanner, "cdeEfFgGiorsuxX")
    if not size(letter):
        wrong_value("unsupported format character")
    value, alignment = next_value(values), "<" if "-" in flags or width < 0 else ">"
    wanted: Word = Specification("", alignment, "", False, abs(width), "", precision, "")
    if letter in "crs":
        if letter == "c" and not is_a(value, Str):
            value = from_code(as_index(value))
        return format_text(repr_of(value) if letter == "r" else text_of(value), wanted)
    if not is_number(value):
        wrong_type(f"%{letter} format: a real number is required, not {type_name(value)}")
    wanted.sign_style = "+" if "+" in flags else " " if " " in flags else ""
    wanted.is_alternative, wanted.presentation = "#" in flags, letter
    if "0" in flags and alignment == ">":
        wanted.fill, wanted.alignment = "0", "="
    if letter in "eEfFgG":
        return value._format(wanted)
    return whole_in_base(as_whole(value) if letter in "oxX" else value._to_int(), precision, wanted)
