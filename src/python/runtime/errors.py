"""Exceptions, and the stop for one that nothing catches. Their messages are CPython's."""


@public("BaseException")
class Failure(Object, BaseException):
    argument: Word
    # Where it was raised, if it has had to leave that statement.
    origin: int

    def _new(cls: Word, argument: Word = MISSING) -> Word:
        exception = allocate(cls, 2)
        exception.argument = argument
        exception.origin = 0
        return exception

    def _str(self: Word) -> Text:
        if self.argument is MISSING:
            return ""
        return repr_of(self.argument) if is_a(self, KeyError) else text_of(self.argument)

    def _repr(self: Word) -> Text:
        return f"{type_name(self)}({'' if self.argument is MISSING else repr_of(self.argument)})"

    @property
    def args(self: Word) -> Word:
        return () if self.argument is MISSING else (self.argument,)


@public("SystemExit")
class SystemExit(Failure): ...


@public("KeyboardInterrupt")
class KeyboardInterrupt(Failure): ...


@public("Exception")
class Exception(Failure): ...


@public("ArithmeticError")
class ArithmeticError(Exception): ...


@public("OverflowError")
class OverflowError(ArithmeticError): ...


@public("ZeroDivisionError")
class ZeroDivisionError(ArithmeticError): ...


@public("AssertionError")
class AssertionError(Exception): ...


@public("AttributeError")
class AttributeError(Exception): ...


@public("EOFError")
class EOFError(Exception): ...


@public("LookupError")
class LookupError(Exception): ...


@public("IndexError")
class IndexError(LookupError): ...


@public("KeyError")
class KeyError(LookupError): ...


@public("NameError")
class NameError(Exception): ...


@public("UnboundLocalError")
class UnboundLocalError(NameError): ...


@public("RuntimeError")
class RuntimeError(Exception): ...


@public("NotImplementedError")
class NotImplementedError(RuntimeError): ...


@public("RecursionError")
class RecursionError(RuntimeError): ...


@public("MemoryError")
class MemoryError(Exception): ...


@public("StopIteration")
class StopIteration(Exception): ...


@public("TypeError")
class TypeError(Exception): ...


@public("ValueError")
class ValueError(Exception): ...


@public("statistics.StatisticsError")
class StatisticsError(ValueError):
    """The last of their kinds."""


def stop_with(message: Text, origin: int) -> Never:
    """With no origin, the line is that of the innermost call in progress."""
    heap[0] = message
    heap[1] = origin + 1
    fail()


def report(exception: Word) -> Never:
    if is_a(exception, SystemExit) and (
        exception.argument is None or exception.argument is MISSING or not exception.argument
    ):
        finish()
    why = text_of(exception)
    stop_with(f"{type_name(exception)}: {why}" if size(why) else type_name(exception), exception.origin)


def unsupported(what: Text) -> Never:
    """For what CPython can do and this library cannot. No handler may hide that."""
    stop_with(f"the calculator cannot go on: {what}", 0)


def out_of_memory() -> Never:
    stop_with("MemoryError: the heap is full", 0)


@inline
def note_origin(origin: int) -> None:
    if not raised.origin:
        raised.origin = origin


def as_exception(value: Word) -> Word:
    if is_a(value, Type):
        return as_exception(value())
    if not Failure <= kind(value) <= StatisticsError:
        wrong_type("exceptions must derive from BaseException")
    return value


def nothing_to_raise() -> Word:
    unsupported("a bare `raise` must be inside an `except` clause")


def wrong_type(why: Text) -> Never:
    raise TypeError(why)


def wrong_value(why: Text) -> Never:
    raise ValueError(why)


def is_not(value: Word, what: Text) -> Never:
    wrong_type(f"'{type_name(value)}' object {what}")


def wrong_operands(left: Word, right: Word, symbol: Text) -> Never:
    wrong_type(f"unsupported operand type(s) for {symbol}: '{type_name(left)}' and '{type_name(right)}'")


def unordered(left: Word, right: Word, relation: int) -> Never:
    symbol = word(("<", "<=", ">", ">="), relation)
    wrong_type(f"'{symbol}' not supported between instances of '{type_name(left)}' and '{type_name(right)}'")


def no_attribute(value: Word, name: Text) -> Never:
    raise AttributeError(f"'{type_name(value)}' object has no attribute '{name}'")


def unset_global(name: Text) -> Never:
    raise NameError(f"name '{name}' is not defined")


def unset_local(name: Text) -> Never:
    raise UnboundLocalError(f"cannot access local variable '{name}' where it is not associated with a value")


@public("exit", "quit", "sys.exit")
def leave(code: Word = None) -> Never:
    raise SystemExit(code)
