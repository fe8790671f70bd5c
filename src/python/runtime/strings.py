"""`str`. Its words are the codes of its characters."""


@public("str")
class Str(Sequence):
    def _new(cls: Word, value: Word = "") -> Text:
        return text_of(value)

    def _str(self: Word) -> Text:
        return self

    def _repr(self: Word) -> Text:
        return quoted(self)

    def _format(self: Word, specification: Word) -> Text:
        return format_text(self, specification)

    def _hash(self: Word) -> int:
        total = 0
        for address in addresses(first_word(self), size(self)):
            total = total * 31 + heap[address]
            if total >= 3_000_017:
                total %= 3_000_017
        return total

    def _equal(self: Word, other: Word) -> bool:
        count = size(self)
        if is_a(other, Str) and size(other) == count and are_same_words(first_word(self), first_word(other), count):
            return True
        return False

    def _length(self: Word) -> Word:
        return size(self)

    def _add(self: Word, other: Word) -> Word:
        if rarely(not is_a(other, Str)):
            return Sequence._add(self, other)
        text = allocate_here(Str, size(self) + size(other))
        copy_here(first_word(other), copy_here(first_word(self), first_word(text), size(self)), size(other))
        return text

    def _get(self: Word, key: Word) -> Word:
        if key < 0 or key >= size(self):
            key = position_in(self, key, " index out of range")
        return character(word(self, key))

    def _contains(self: Word, wanted: Word) -> bool:
        if not is_a(wanted, Str):
            wrong_type(f"'in <string>' requires string as left operand, not {type_name(wanted)}")
        return search(self, wanted, 0, size(self)) >= 0

    def _to_int(self: Word) -> Word:
        return read_whole(self, 10)

    def _to_float(self: Word) -> Word:
        return box(read_real(self))

    def _modulo(self: Word, other: Word) -> Word:
        return interpolated(self, other)

    def format(self: Word, /, *values: Word, **names: Word) -> Text:
        return filled_in(self, values, names, Cell(0))

    def join(self: Word, items: Word) -> Text:
        pieces = items if is_a(items, Tuple) or is_a(items, List) else list_of(items)
        words, count = cells(pieces), item_count(pieces)
        for address in addresses(first_word(words), count):
            if not is_a(heap[address], Str):
                position, piece = address - first_word(words), heap[address]
                wrong_type(f"sequence item {position}: expected str instance, {type_name(piece)} found")
        return joined(self, words, count)

    def split(self: Word, sep: Word = None, maxsplit: int = -1) -> Word:
        if sep is None:
            return split_at_spaces(self, maxsplit)
        if not size(as_text(sep)):
            wrong_value("empty separator")
        pieces, first = new_list(), 0
        while pieces.length != maxsplit:
            found = search(self, sep, first, size(self))
            if found < 0:
                break
            append(pieces, part(self, first, found))
            first = found + size(sep)
        append(pieces, part(self, first, size(self)))
        return pieces

    def rsplit(self: Word, sep: Word = None, maxsplit: int = -1) -> Word:
        pieces = Str.split(self[::-1], None if sep is None else as_text(sep)[::-1], maxsplit)
        return [piece[::-1] for piece in pieces[::-1]]

    def splitlines(self: Word) -> Word:
        pieces, first = new_list(), 0
        for position in range(size(self)):
            code = word(self, position)
            is_break = (
                NEWLINE <= code <= CARRIAGE_RETURN or 28 <= code <= 30 or code == 0x85 or 0x2028 <= code <= 0x2029
            )
            if is_break and position >= first:
                append(pieces, part(self, first, position))
                first = position + 1 + (code == CARRIAGE_RETURN and code_at(self, position + 1) == NEWLINE)
        if first < size(self):
            append(pieces, part(self, first, size(self)))
        return pieces

    def partition(self: Word, sep: Text) -> Word:
        pieces = Str.split(self, sep, 1)
        return (pieces[0], sep, pieces[1]) if pieces.length == 2 else (self, "", "")

    def rpartition(self: Word, sep: Text) -> Word:
        pieces = Str.rsplit(self, sep, 1)
        return (pieces[0], sep, pieces[1]) if pieces.length == 2 else ("", "", self)

    def replace(self: Word, old: Text, new: Text, count: int = -1) -> Text:
        if count == 1:
            return replaced_once(self, old, new)
        if size(old):
            pieces = Str.split(self, old, count)
        else:
            gaps = size(self) + 1 if count < 0 else smaller(count, size(self) + 1)
            pieces = ["", *self[: gaps - 1], self[gaps - 1 :]] if gaps else [self]
        return joined(new, pieces.slots, pieces.length)

    def find(self: Word, sub: Text, first: Word = None, stop: Word = None) -> int:
        return search(self, sub, search_start(self, first), search_stop(self, stop))

    def rfind(self: Word, sub: Text, first: Word = None, stop: Word = None) -> int:
        for position in range(search_stop(self, stop) - size(sub), search_start(self, first) - 1, -1):
            if is_at(self, sub, position):
                return position
        return -1

    def index(self: Word, sub: Text, first: Word = None, stop: Word = None) -> int:
        return found_or_error(Str.find(self, sub, first, stop))

    def rindex(self: Word, sub: Text, first: Word = None, stop: Word = None) -> int:
        return found_or_error(Str.rfind(self, sub, first, stop))

    def count(self: Word, sub: Text, first: Word = None, stop: Word = None) -> int:
        total, position, end = 0, search_start(self, first), search_stop(self, stop)
        if size(sub) == 1:
            letter = word(sub, 0)
            for address in addresses(first_word(self) + position, end - position):
                if heap[address] == letter:
                    total = following(total)
            return total
        position = search(self, sub, position, end)
        while position >= 0:
            total += 1
            position = search(self, sub, position + larger(size(sub), 1), end)
        return total

    def startswith(self: Word, prefix: Word, first: Word = None, stop: Word = None) -> bool:
        return has_end(self, prefix, search_start(self, first), search_stop(self, stop), False)

    def endswith(self: Word, suffix: Word, first: Word = None, stop: Word = None) -> bool:
        return has_end(self, suffix, search_start(self, first), search_stop(self, stop), True)

    def removeprefix(self: Word, prefix: Text) -> Text:
        return part(self, size(prefix), size(self)) if Str.startswith(self, prefix) else self

    def removesuffix(self: Word, suffix: Text) -> Text:
        return part(self, 0, size(self) - size(suffix)) if Str.endswith(self, suffix) else self

    def strip(self: Word, characters: Word = None) -> Text:
        return stripped(self, characters, True, True)

    def lstrip(self: Word, characters: Word = None) -> Text:
        return stripped(self, characters, True, False)

    def rstrip(self: Word, characters: Word = None) -> Text:
        return stripped(self, characters, False, True)

    def ljust(self: Word, width: int, fill: Text = " ") -> Text:
        return padded(self, width, 0, fill)

    def rjust(self: Word, width: int, fill: Text = " ") -> Text:
        return padded(self, width, width - size(self), fill)

    def center(self: Word, width: int, fill: Text = " ") -> Text:
        margin = larger(width - size(self), 0)
        return padded(self, width, margin // 2 + margin % 2 * (abs(width) % 2), fill)

    def zfill(self: Word, width: int) -> Text:
        signs = code_at(self, 0) == MINUS or code_at(self, 0) == PLUS
        return f"{part(self, 0, signs)}{repeated('0', width - size(self))}{part(self, signs, size(self))}"

    def lower(self: Word) -> Text:
        return recased(self, TO_LOWER)

    def casefold(self: Word) -> Text:
        return recased(self, TO_LOWER)

    def upper(self: Word) -> Text:
        return recased(self, TO_UPPER)

    def swapcase(self: Word) -> Text:
        return recased(self, SWAPPED)

    def title(self: Word) -> Text:
        return recased(self, AS_TITLE)

    def capitalize(self: Word) -> Text:
        return recased(self, CAPITALISED)

    def islower(self: Word) -> bool:
        return is_in_case(self, TO_LOWER)

    def isupper(self: Word) -> bool:
        return is_in_case(self, TO_UPPER)

    def istitle(self: Word) -> bool:
        return is_in_case(self, AS_TITLE)

    def isalpha(self: Word) -> bool:
        return is_made_of(self, True, False)

    def isalnum(self: Word) -> bool:
        return is_made_of(self, True, True)

    def isdigit(self: Word) -> bool:
        return is_made_of(self, False, True)

    def isdecimal(self: Word) -> bool:
        return is_made_of(self, False, True)

    def isnumeric(self: Word) -> bool:
        return is_made_of(self, False, True)

    def isspace(self: Word) -> bool:
        return size(self) != 0 and size(stripped(self, None, True, False)) == 0

    def translate(self: Word, table: Word) -> Text:
        pieces = new_list()
        for letter in self:
            new = table.get(word(letter, 0), letter)
            if new is not None:
                append(pieces, from_code(new) if new < LEAST_HANDLE else as_text(new))
        return joined("", pieces.slots, pieces.length)


@public("str.maketrans")
def translation(old: Text, new: Text, removed: Text = "") -> Word:
    if size(old) != size(new):
        wrong_value("the first two maketrans arguments must have equal length")
    table = {word(old, position): word(new, position) for position in range(size(old))}
    for position in range(size(removed)):
        table[word(removed, position)] = None
    return table


@inline
def as_text(value: Word) -> Text:
    if not is_a(value, Str):
        not_text(value)
    return value


def not_text(value: Word) -> Never:
    wrong_type(f"must be str, not {type_name(value)}")


def text_from(codes: Word) -> Text:
    text = allocate(Str, codes.length)
    copy_words(first_word(codes.slots), first_word(text), codes.length)
    return text


def concatenate(pieces: Word) -> Text:
    return joined("", pieces, size(pieces))


def joined(separator: Text, pieces: Word, count: int) -> Text:
    """The first so many strings of a tuple."""
    gap = size(separator)
    total = gap * larger(count - 1, 0)
    for address in addresses(first_word(pieces), count):
        total += size(heap[address])
    text = allocate(Str, total)
    target = first_word(text)
    for address in addresses(first_word(pieces), count):
        if gap and address != first_word(pieces):
            target = copy_here(first_word(separator), target, gap)
        piece = heap[address]
        target = copy_here(first_word(piece), target, size(piece))
    return text


def replaced_once(text: Text, old: Text, new: Text) -> Text:
    before = search(text, old, 0, size(text))
    if before < 0:
        return text
    after = size(text) - size(old) - before
    result = allocate(Str, before + size(new) + after)
    target = copy_here(first_word(text), first_word(result), before)
    target = copy_here(first_word(new), target, size(new))
    copy_here(first_word(text) + size(text) - after, target, after)
    return result


def is_at(text: Text, wanted: Text, position: int) -> bool:
    """There must be room for it."""
    return are_same_words(first_word(wanted), first_word(text) + position, size(wanted))


@inline
def search_start(text: Text, first: Word) -> int:
    return 0 if first is None else given_start(text, first)


def given_start(text: Text, first: Word) -> int:
    """Nothing is found past the end, not even an empty string."""
    return size(text) + 1 if is_whole(first) and as_index(first) > size(text) else bound(first, size(text), 0, 0)


@inline
def search_stop(text: Text, stop: Word) -> int:
    return size(text) if stop is None else bound(stop, size(text), size(text), 0)


def search(text: Text, wanted: Text, first: int, stop: int) -> int:
    others = size(wanted) - 1
    if rarely(others < 0):
        return first if first <= stop else -1
    initial, second, origin = word(wanted, 0), first_word(wanted) + 1, first_word(text)
    for address in addresses(origin + first, stop - first - others):
        if heap[address] == initial and are_same_words(second, address + 1, others):
            return address - origin
    return -1


def found_or_error(position: int) -> int:
    if position < 0:
        wrong_value("substring not found")
    return position


def has_end(text: Text, ends: Word, first: int, stop: int, is_last: bool) -> bool:
    for end in ends if is_a(ends, Tuple) else (ends,):
        if size(as_text(end)) <= stop - first and is_at(text, end, stop - size(end) if is_last else first):
            return True
    return False


def is_stripped(code: int, characters: Word) -> bool:
    return is_space(code) if characters is None else find_item(as_text(characters), code, 0, size(characters)) >= 0


def stripped(text: Text, characters: Word, from_left: bool, from_right: bool) -> Text:
    first, stop = 0, size(text)
    while from_left and first < stop and is_stripped(word(text, first), characters):
        first += 1
    while from_right and first < stop and is_stripped(word(text, stop - 1), characters):
        stop -= 1
    return text if stop - first == size(text) else part(text, first, stop)


def split_at_spaces(text: Text, most: int) -> Word:
    pieces, position = new_list(), 0
    while position < size(text):
        if not is_space(word(text, position)):
            first = position
            while position < size(text) and (pieces.length == most or not is_space(word(text, position))):
                position += 1
            append(pieces, part(text, first, position))
        position += 1
    return pieces


def padded(text: Text, width: int, before: int, fill: Text) -> Text:
    if size(fill) != 1:
        wrong_type("The fill character must be exactly one character long")
    if width <= size(text):
        return text
    return f"{repeated(fill, before)}{text}{repeated(fill, width - size(text) - before)}"
