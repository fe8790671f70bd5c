"""Functions, types and generators as values, and arguments that are counted only as the program runs."""


@named("function")
class Function(Object):
    """The cells and the defaults that it holds follow its fields."""

    # Its number among the things that the program can call.
    code: int
    name: Text

    @property
    def __name__(self: Word) -> Text:
        return self.name


@public("type")
class Type(Function):
    # Its own kind, and that of its last subclass.
    lowest_kind: int
    highest_kind: int

    def _new(cls: Word, value: Word) -> Word:
        return types[kind(value)]

    def _repr(self: Word) -> Text:
        return f"<class '{self.name}'>"


@named("generator")
class Generator(Iterator):
    """The variables that it needs to go on follow its fields."""

    code: int
    # Which `yield` it is at.
    state: int

    def _next(self: Word) -> Word:
        return resume(self)


@named("function")
class Cached(Object):
    """What `functools.cache` makes."""

    function: Word
    results: Word
    # None if there is no limit.
    capacity: Word

    def _call(self: Word, *arguments: Word) -> Word:
        key = word(arguments, 0) if size(arguments) == 1 and word(arguments, 0) < LEAST_HANDLE else arguments
        result = look_up(self.results, key)
        if result is MISSING:
            function = self.function
            result = function(*arguments)
        elif self.capacity is None:
            return result
        else:
            Dict.pop(self.results, key)
        put(self.results, key, result)
        if self.capacity is not None and self.results.length > self.capacity:
            Dict.pop(self.results, entries(self.results, KEYS)._next())
        return result

    def cache_clear(self: Word) -> None:
        empty_dict(self.results)


@public("functools.cache")
def cache(function: Word) -> Word:
    return Cached(function, new_dict(), None)


@public("functools.lru_cache")
def lru_cache(maxsize: Word = 128) -> Word:
    if is_callable(maxsize):
        return Cached(maxsize, new_dict(), 128)
    capacity = None if maxsize is None else larger(as_index(maxsize), 0)
    return lambda function: Cached(function, new_dict(), capacity)


@inline
def is_function(value: Word) -> bool:
    return is_a(value, Function) or is_a(value, Type)


@public("callable")
def is_callable(value: Word) -> bool:
    return is_function(value) or is_a(value, Cached)


def is_of_type(value: Word, wanted: Word) -> bool:
    return wanted.lowest_kind <= kind(value) <= wanted.highest_kind


@public("isinstance")
def is_instance(value: Word, wanted: Word) -> bool:
    if is_a(wanted, Type):
        return is_of_type(value, wanted)
    if not is_a(wanted, Tuple):
        unsupported("only a class such as `int`, or a tuple of them, can be tested for")
    for position in range(size(wanted)):
        if is_instance(value, word(wanted, position)):
            return True
    return False


def required_argument(arguments: Word, position: int) -> Word:
    if position >= size(arguments):
        wrong_type("missing a required positional argument")
    return word(arguments, position)


def optional_argument(arguments: Word, position: int, default: Word) -> Word:
    return word(arguments, position) if position < size(arguments) else default


def remaining_arguments(arguments: Word, first: int) -> Word:
    return part(arguments, smaller(first, size(arguments)), size(arguments)) if first else arguments


def limit_arguments(arguments: Word, most: int) -> None:
    if size(arguments) > most:
        wrong_type("too many positional arguments")


def add_name(names: Word, name: Text, value: Word) -> None:
    refuse_name(names, name)
    put(names, name, value)


def add_names(names: Word, mapping: Word) -> None:
    """For a `**` in a call. `names` is the call's own dict."""
    if not is_dict(mapping):
        wrong_type(f"argument after ** must be a mapping, not {type_name(mapping)}")
    for name, value in entries(mapping, ITEMS):
        if not is_a(name, Str):
            wrong_type("keywords must be strings")
        add_name(names, name, value)


def refuse_name(names: Word, name: Text) -> None:
    if look_up(names, name) is not MISSING:
        wrong_type(f"got multiple values for argument '{name}'")


def named_argument(names: Word, name: Text, by_position: Word, default: Word, is_required: bool) -> Word:
    if by_position is not MISSING:
        refuse_name(names, name)
        return by_position
    if look_up(names, name) is not MISSING:
        return Dict.pop(names, name)
    if is_required:
        wrong_type(f"missing 1 required argument: '{name}'")
    return default


def limit_names(names: Word) -> None:
    for name in entries(names, KEYS):
        wrong_type(f"got an unexpected keyword argument '{name}'")
