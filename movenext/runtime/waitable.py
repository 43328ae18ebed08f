"""Whatever can be waited for. The trace names these, and the wait-for graph is made of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, cast

from movenext.source.text import NOWHERE, Span
from movenext.trace import events
from movenext.trace.subjects import Kind, Subject
from movenext.trace.waits import Stall
from movenext.values.strand import Site, current_strand

if TYPE_CHECKING:
    from movenext.runtime.flow import ExecutionContext
    from movenext.runtime.threads import Thread
    from movenext.runtime.world import World

INFINITE = -1

current_thread = cast("Callable[[], Thread]", current_strand)


def current_world() -> World:
    return current_thread().world


def on_line(site: Site | None) -> str:
    """The words ` on line 3`, to follow a name in a sentence."""
    return f" on line {site.line}" if site and site.line else ""


def span_of(site: Site | None) -> Span:
    return site.span if site else NOWHERE


class Waitable:
    kind: Kind
    name: str
    place: Site | None = None
    """Where it was made, or where it now waits."""
    _subject: Subject | None = None
    _made_at = NOWHERE

    @property
    def subject(self) -> Subject:
        if self._subject is None:
            self._subject = Subject(self.kind, current_world().new_id(self.kind), self.name, self._made_at)
        return self._subject

    def waits_for(self) -> Sequence[Waitable]:
        """Its edges in the wait-for graph."""
        return ()

    def is_moving(self) -> bool:
        """Whether it will make progress as time passes."""
        return False

    def can_be_signaled_from_outside(self) -> bool:
        """Whether code other than `waits_for` could signal it."""
        return not self.waits_for()

    def stall(self) -> Stall:
        return "pending"

    def describe(self) -> str:
        """Its state at a hang, to follow its name."""
        return "is never signaled"


class Work(Waitable):
    """A work item, as held by the queue of the pool, a context or a scheduler."""

    queue: Waitable | None = None
    """Where it waits for a thread."""

    def run(self) -> None:
        raise NotImplementedError

    def stall(self) -> Stall:
        return "queued" if self.queue else "pending"

    def enter_queue(self, queue: Waitable, reason: str) -> None:
        self.queue = queue
        thread = current_thread()
        if thread.is_tracing:
            thread.emit_at(self.place, events.Queued, self.subject, queue.subject, "", reason)

    def run_from_queue(self) -> None:
        thread = current_thread()
        queue, self.queue = self.queue, None
        if not thread.is_tracing or queue is None:
            self.run()
            return
        thread.emit_at(self.place, events.Taken, self.subject, queue.subject)
        self.run()
        thread.emit_at(self.place, events.WorkEnded, self.subject)


class Callback(Work):
    """A work item that calls `action`, under `flow` if there is one.

    That is usually `current_thread().capture_flow()`.
    """

    kind = "callback"

    def __init__(self, name: str, action: Callable[[], object], flow: ExecutionContext | None = None) -> None:
        self.name = name
        self.action = action
        self.flow = flow
        self.place = current_thread().site

    def run(self) -> None:
        current_thread().run_in(self.flow, self.action)


def note_resources(inputs: Sequence[Waitable]) -> None:
    """Reports a write to each resource that a wait was queued on, since even a timeout changes its wait queue."""
    world = current_world()
    for each in inputs:
        if isinstance(each, Resource):
            world.note(each)


class Resource(Waitable):
    """A lock, semaphore, event, channel or the like: what the trace and the wait-for graph know of one."""

    is_traced = True

    def __init__(self, kind: Kind, name: str) -> None:
        self.kind = kind
        self.name = name
        self.place = current_thread().site
        self._made_at = span_of(self.place)
        self.holders: list[Waitable] = []

    def record_acquired(self, holder: Waitable, place: Site | None = None) -> None:
        """`place` is the waiter's, where a release hands the resource over."""
        self.holders.append(holder)
        thread = current_thread()
        thread.world.note(self)
        if thread.is_tracing and self.is_traced:
            thread.emit_at(place or thread.site, events.Acquired, self.subject, holder.subject)

    def record_released(self, holder: Waitable) -> None:
        """Anyone may release a semaphore. One who holds no permit is taken to give back the oldest."""
        released = (
            self.holders.pop(self.holders.index(holder) if holder in self.holders else 0) if self.holders else None
        )
        thread = current_thread()
        thread.world.note(self)
        if thread.is_tracing and self.is_traced:
            thread.emit(events.Released, self.subject, released and released.subject)

    def record_signaled(self, how: str) -> None:
        thread = current_thread()
        thread.world.note(self)
        if thread.is_tracing:
            thread.emit(events.Signaled, self.subject, how)

    def waits_for(self) -> Sequence[Waitable]:
        return self.holders

    def can_be_signaled_from_outside(self) -> bool:
        return self.kind not in ("lock", "type")

    def describe(self) -> str:
        if not self.holders:
            return "is never released" if self.kind == "semaphore" else "is never signaled"
        return "is held by " + ", ".join(dict.fromkeys(holder.name for holder in self.holders))
