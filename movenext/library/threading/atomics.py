"""`Interlocked` and `Volatile`. No other thread runs inside a library call, so each is atomic as it stands."""

from collections.abc import Iterator

from movenext.library.declaration import declare
from movenext.runtime.types import THREADING
from movenext.runtime.waitable import current_thread
from movenext.values.arithmetic import of_type
from movenext.values.numbers import BoxedInt, type_of
from movenext.values.objects import Reference, Value

_INTEGERS = ("int", "long", "uint", "ulong")
_ATOMIC = (*_INTEGERS, "double", "float", "object")

interlocked = declare(THREADING, "static class Interlocked")
volatile = declare(THREADING, "static class Volatile")


def _for_each(types: tuple[str, ...], signature: str) -> Iterator[str]:
    return (signature.replace("#", type) for type in types)


def _claim(location: Reference) -> Value:
    current_thread().touch(location)
    return location.get()


@interlocked.member(*_for_each(_INTEGERS, "static # Add(ref # location1, # value)"))
def add(location: Reference, amount: int) -> Value:
    number = _claim(location)
    location.set(of_type(number + amount, type_of(number)))
    return location.get()


@interlocked.member(*_for_each(_INTEGERS, "static # Increment(ref # location)"))
def increment(location: Reference) -> Value:
    return add(location, 1)


@interlocked.member(*_for_each(_INTEGERS, "static # Decrement(ref # location)"))
def decrement(location: Reference) -> Value:
    return add(location, -1)


@interlocked.member(*_for_each(_INTEGERS, "static # And(ref # location1, # value)"))
def bitwise_and(location: Reference, mask: int) -> Value:
    original = _claim(location)
    location.set(of_type(original & mask, type_of(original)))
    return original


@interlocked.member(*_for_each(_INTEGERS, "static # Or(ref # location1, # value)"))
def bitwise_or(location: Reference, mask: int) -> Value:
    original = _claim(location)
    location.set(of_type(original | mask, type_of(original)))
    return original


@interlocked.member(
    *_for_each(_ATOMIC, "static # Exchange(ref # location1, # value)"), "static T Exchange<T>(ref T location1, T value)"
)
@volatile.member(
    *_for_each((*_ATOMIC[:-1], "bool"), "static void Write(ref # location, # value)"),
    "static void Write<T>(ref T location, T value)",
)
def exchange(location: Reference, value: Value) -> Value:
    original = _claim(location)
    location.set(value)
    return original


@interlocked.member(
    *_for_each(_ATOMIC, "static # CompareExchange(ref # location1, # value, # comparand)"),
    "static T CompareExchange<T>(ref T location1, T value, T comparand)",
)
def compare_exchange(location: Reference, value: Value, comparand: Value) -> Value:
    original = _claim(location)
    is_number = isinstance(original, int | float) and not isinstance(original, BoxedInt)
    if original is comparand or (is_number and original == comparand):
        location.set(value)
    return original


@interlocked.member(*_for_each(("long", "ulong"), "static # Read(ref # location)"))
@volatile.member(
    *_for_each((*_ATOMIC[:-1], "bool"), "static # Read(ref # location)"), "static T Read<T>(ref T location)"
)
def read(location: Reference) -> Value:
    current_thread().touch(location, is_write=False)
    return location.get()


@interlocked.member("static void MemoryBarrier()", "static void MemoryBarrierProcessWide()")
def barrier() -> None:
    """Memory is sequentially consistent here."""
