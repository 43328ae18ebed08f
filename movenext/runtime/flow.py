"""ExecutionContext: the values of the AsyncLocals, which follow the code from thread to thread."""

from __future__ import annotations

from collections.abc import Callable

from movenext.runtime.types import EXECUTION_CONTEXT
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.values.objects import Object, Value


class AsyncLocal(Object):
    def __init__(self, type: Type, on_change: Callable[[Value, Value, bool], object] | None = None) -> None:
        self.type = type
        self.on_change = on_change
        """Takes the previous value, the current one, and whether a change of context is the cause."""


class ExecutionContext(Object):
    """Immutable, so that capturing one is free."""

    type = EXECUTION_CONTEXT

    def __init__(self, values: dict[AsyncLocal, Value], is_suppressed: bool = False) -> None:
        self.values = values
        self.is_suppressed = is_suppressed
        self.watched = [local for local in values if local.on_change]

    def with_value(self, local: AsyncLocal, value: Value) -> ExecutionContext:
        return ExecutionContext({**self.values, local: value}, self.is_suppressed)

    def announce_change_from(self, previous: ExecutionContext) -> None:
        for local in dict.fromkeys(previous.watched + self.watched):
            before, after = previous.values.get(local), self.values.get(local)
            if local.on_change and before is not after:
                local.on_change(before, after, True)


DEFAULT_FLOW = ExecutionContext({})
CULTURE = AsyncLocal(core.OBJECT)
"""Holds `CultureInfo.CurrentCulture`."""
