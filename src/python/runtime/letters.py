"""Characters. Their cases are known for Latin-1, Greek and Cyrillic; asking about another letter stops the program."""

TAB = 9
NEWLINE = 10
CARRIAGE_RETURN = 13
SPACE = 32
EXCLAMATION = 33
DOUBLE_QUOTE = 34
QUOTE = 39
STAR = 42
PLUS = 43
MINUS = 45
POINT = 46
ZERO = 48
QUESTION_MARK = 63
CAPITAL_A = 65
OPENING_BRACKET = 91
BACKSLASH = 92
UNDERSCORE = 95
SMALL_A = 97
SMALL_E = 101

# The ways of changing case.
TO_LOWER = 0
TO_UPPER = 1
SWAPPED = 2
AS_TITLE = 3
CAPITALISED = 4


@inline
def character(code: int) -> Text:
    return (FIRST_CHARACTER + 3 * code) * BIG if code < SHARED_CHARACTERS else Str(code)


def code_at(text: Text, position: int) -> int:
    """Past the end, it is the code of no character."""
    return word(text, position) if position < size(text) else -1


@public("chr")
def from_code(code: int) -> Text:
    if code < 0 or code > 0x10FFFF:
        wrong_value("chr() arg not in range(0x110000)")
    return character(code)


@public("ord")
def code_of(letter: Text) -> int:
    if size(letter) != 1:
        wrong_type(f"ord() expected a character, but string of length {size(letter)} found")
    return word(letter, 0)


@inline
def is_digit(code: int) -> bool:
    return ZERO <= code < ZERO + 10


def is_space(code: int) -> bool:
    if code <= SPACE:
        return code >= 28 or TAB <= code <= CARRIAGE_RETURN
    if code < 0x2000:
        return code >= 0x85 and (code == 0x85 or code == 0xA0 or code == 0x1680)
    return code <= 0x200A or code == 0x2028 or code == 0x2029 or code == 0x202F or code == 0x205F or code == 0x3000


def case_distance(code: int) -> int:
    """From a capital up to its small letter, or back down. It is zero for what is no letter."""
    if code < 0xAA:
        return 32 if CAPITAL_A <= code < CAPITAL_A + 26 else -32 if SMALL_A <= code < SMALL_A + 26 else 0
    if 0x400 <= code < 0x460:
        return 80 if code < 0x410 else 32 if code < 0x430 else -32 if code < 0x450 else -80
    if code == 0x490 or code == 0x491:
        return 1 if code == 0x490 else -1
    if is_symbol(code):
        return 0
    # ß, ÿ and the sigmas have rules of their own.
    if 0xC0 <= code < 0xDF or (0x391 <= code <= 0x3A9 and code != 0x3A2 and code != 0x3A3):
        return 32
    if 0xE0 <= code < 0xFF or (0x3B1 <= code <= 0x3C9 and code != 0x3C2):
        return -32
    unsupported(f"it does not know what kind of character {character(code)} is")


def is_symbol(code: int) -> bool:
    if code < 0x100:
        return code == 0xAB or 0xAC <= code <= 0xB1 or code == 0xB7 or code == 0xBB or code == 0xD7 or code == 0xF7
    is_sign = 0x2000 <= code < 0x2070 or 0x20A0 <= code < 0x20C1 or code == 0x2116
    return is_sign or 0x2190 <= code < 0x2460 or 0x2500 <= code < 0x2776 or 0x1F300 <= code < 0x1FB00


def recased(text: Text, way: int) -> Text:
    result, is_after_letter = allocate(Str, size(text)), False
    for position in range(size(text)):
        distance = case_distance(word(text, position))
        is_initial = (way == AS_TITLE and not is_after_letter) or (way == CAPITALISED and position == 0)
        is_changed = way == SWAPPED or (distance < 0) == (way == TO_UPPER or is_initial)
        set_word(result, position, word(text, position) + distance * is_changed)
        is_after_letter = distance != 0
    return result


def is_made_of(text: Text, allows_letters: bool, allows_digits: bool) -> bool:
    for position in range(size(text)):
        code = word(text, position)
        if not (allows_digits if is_digit(code) else case_distance(code) != 0 and allows_letters):
            return False
    return size(text) != 0


def is_in_case(text: Text, way: int) -> bool:
    """Whether it has letters, and changing their case that way would change nothing."""
    return equal(text, recased(text, way)) and not equal(text, recased(text, SWAPPED))


def quoted(text: Text) -> Text:
    """As `repr` spells a string."""
    has_quote = find_item(text, QUOTE, 0, size(text)) >= 0
    quote = DOUBLE_QUOTE if has_quote and find_item(text, DOUBLE_QUOTE, 0, size(text)) < 0 else QUOTE
    codes = new_list()
    append(codes, quote)
    for position in range(size(text)):
        code = word(text, position)
        if code == quote or code == BACKSLASH:
            append(codes, BACKSLASH)
            append(codes, code)
        elif code < SPACE or (code >= 0x7F and is_invisible(code)):
            add_escape(codes, code)
        else:
            append(codes, code)
    append(codes, quote)
    return text_from(codes)


def is_invisible(code: int) -> bool:
    is_format = code == 0xAD or 0x200B <= code <= 0x200F or 0x202A <= code <= 0x202E or code == 0xFEFF
    return code <= 0xA0 or is_format or is_space(code) or 0xD800 <= code <= 0xF8FF


def add_escape(codes: Word, code: int) -> None:
    append(codes, BACKSLASH)
    if code == TAB or code == NEWLINE or code == CARRIAGE_RETURN:
        append(codes, word("tn..r", code - TAB))
        return
    append(codes, word("xu", code > 0xFF))
    unit = 0x1000 if code > 0xFF else 0x10
    while unit:
        append(codes, word("0123456789abcdef", code // unit % 16))
        unit //= 16
