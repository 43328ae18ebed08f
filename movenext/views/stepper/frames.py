"""A thread's stack, rebuilt from its events. It is a linked list, so that a step shares all but its top."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from movenext.trace.events import Statement

_DEEPEST_SEARCH = 64


class Frame(Struct, frozen=True):
    at: Statement
    caller: Frame | None


def outwards(top: Frame | None) -> Iterator[Frame]:
    while top:
        yield top
        top = top.caller


def entering(top: Frame | None, statement: Statement) -> Frame:
    while top and top.at.depth >= statement.depth:
        top = top.caller
    return Frame(statement, top)


def returned_to(top: Frame | None, call: int, line: int | None = None) -> Frame | None:
    """The stack after any returns.

    A return has no event, so it is inferred when the thread next acts in an outer call or at an outer line.
    """
    in_call = None
    for frame in islice(outwards(top), _DEEPEST_SEARCH):
        if frame.at.call == call:
            if line in (None, frame.at.line):
                return frame
            in_call = in_call or frame
    return in_call
