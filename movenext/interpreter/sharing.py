"""Under a schedule search, a library call that uses a collection, an array or the like is one shared access."""

from movenext.interpreter.compiler import Function
from movenext.library.collections.enumerables import Collection, Cursor, Deferred, Enumerator
from movenext.library.collections.priority_queue import PriorityQueue
from movenext.library.system.random import Random
from movenext.library.system.stopwatch import Stopwatch
from movenext.library.system.string_builder import StringBuilder
from movenext.runtime.waitable import current_thread
from movenext.semantics.symbols import Method
from movenext.values.objects import Array, Reference, Value

_MUTABLE = (Collection, PriorityQueue, Random, Stopwatch, StringBuilder)
_READERS = ("get_", "Contains", "TryGetValue", "TryPeek", "Peek", "GetEnumerator", "IndexOf", "ToArray", "ToString")
"""How the names of the members start that leave their object as it is."""
_USE_NO_ELEMENTS = ("Monitor", "Task")
"""One locks a collection without looking into it. The other is given arrays of tasks that only the caller has."""
_ARRAY_SHAPE = ("GetLength", "GetLowerBound", "GetUpperBound", "get_LongLength", "get_Rank")
_ARRAY_WRITERS = ("Clear", "Copy", "Fill", "NextBytes", "Read", "Reverse", "SetValue", "Shuffle", "Sort", "TryPopRange")
_ITEMS_PER_EFFORT = 8
"""A call on a long array or query is that much more work for a search, whose budget must hear of it."""


def _with_sources(arguments: tuple[Value, ...], is_advancing: bool) -> list[Value]:
    """A query reads its collections when it is used, however long ago it was made."""
    values, seen = list(arguments), set()
    for value in values:
        if isinstance(value, Enumerator) and is_advancing:
            values.append(value.sequence)
        elif isinstance(value, Deferred) and value not in seen:
            seen.add(value)
            values += value.sources
    return values


def as_shared_access(function: Function, method: Method, this: Value) -> Function:
    """`this` is a receiver of the kind that `function` will get, if it takes one."""
    if method.implementation is None or method.container.name in _USE_NO_ELEMENTS or method.name in _ARRAY_SHAPE:
        return function
    changes_this = isinstance(this, _MUTABLE) and not method.name.startswith(_READERS)
    changes_arrays = method.name.startswith(_ARRAY_WRITERS)
    is_advancing = method.name == "MoveNext"

    def access(*arguments: Value) -> Value:
        thread = current_thread()
        used: list[tuple[object, bool]] = []
        values = _with_sources(arguments, is_advancing)
        for argument in values:
            if isinstance(argument, _MUTABLE):
                state = argument.state if isinstance(argument, Collection) else argument
                used.append((state, changes_this and argument is arguments[0]))
            elif isinstance(argument, Cursor) and argument.collection and is_advancing:
                used.append((argument.collection.state, False))
            elif isinstance(argument, Array) and method.name != "get_Length":
                used += [(Reference(argument.items, index), changes_arrays) for index in range(len(argument.items))]
        if (chooser := thread.world.chooser) and not thread.world.has_ended:
            chooser.spend((len(values) + len(used)) // _ITEMS_PER_EFFORT)
        if used:
            thread.touch(*used[0])
            for location, is_write in used:
                thread.world.note(location, is_write)
        return function(*arguments)

    return access
