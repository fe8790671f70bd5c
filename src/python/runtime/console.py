"""`print`, `input` and `sys`. The host only copies characters, out of a string or into the block `line`."""


def write(text: Text, last: Word) -> float:
    """Makes a text ready for a stop. Gives what the tube is to show, which is the last value if that is a number."""
    heap[0] = text
    if is_a(last, Long) and last.used < MOST_REAL_LIMBS:
        return long_real(last, 0)
    return last if last < LEAST_HANDLE else unbox(last) if is_a(last, Float) else last is TRUE


@public("print")
@inline
def print_values(*values: Word, sep: Word = None, end: Word = None, flush: Word = None) -> None:
    """A stop is in the caller, so that a package can name it by its function."""
    show(write_values(values, sep, end))


def write_values(values: Word, sep: Word, end: Word) -> float:
    count = size(values)
    pieces = allocate(Tuple, count)
    for position in range(count):
        set_word(pieces, position, text_of(word(values, position)))
    text = word(pieces, 0) if count == 1 else joined(" " if sep is None else as_text(sep), pieces, count)
    return write(concatenate((text, "\n" if end is None else as_text(end))), word(values, count - 1) if count else 0)


def write_question(prompt: Word) -> float:
    line[0] = 0
    return write(text_of(prompt), 0)


def take_line(keyed: float) -> Word:
    """Without its line break, or MISSING at the end of the input. A number from the keys makes a line too."""
    if line[0] == 0:
        return repr_of(whole_part(keyed)) if abs(keyed) % 1 == 0 else real_text(keyed)
    if line[0] < 0:
        return MISSING
    text = allocate(Str, line[0] - 1)
    for position in range(size(text)):
        set_word(text, position, line[position + 1])
    return text


def take_answer(keyed: float) -> Text:
    text = take_line(keyed)
    if text is MISSING:
        raise EOFError("EOF when reading a line")
    return text


@public("input")
@inline
def input_line(prompt: Word = "") -> Text:
    return take_answer(ask(write_question(prompt)))


@named("TextIOWrapper")
class StandardInput(Iterator):
    def _next(self: Word) -> Word:
        text = take_line(ask(write_question("")))
        return MISSING if text is MISSING else f"{text}\n"

    def readline(self: Word) -> Text:
        text = StandardInput._next(self)
        return "" if text is MISSING else text

    def readlines(self: Word) -> Word:
        return list_of(self)

    def read(self: Word) -> Text:
        return concatenate(tuple_of(self))


@named("TextIOWrapper")
class StandardOutput(Object):
    def write(self: Word, text: Text) -> int:
        show(write(text, 0))
        return size(text)

    def flush(self: Word) -> None:
        pass


@public("sys.stdin")
@constant
def standard_input() -> Word:
    return StandardInput()


@public("sys.stdout")
@constant
def standard_output() -> Word:
    return StandardOutput()


@public("sys.maxsize")
@constant
def largest_size() -> Word:
    return 9_223_372_036_854_775_807


@public("sys.setrecursionlimit", "sys.set_int_max_str_digits")
def lift_limit(wanted: int) -> None:
    """Only the cartridge and the heap limit calls and digits."""
