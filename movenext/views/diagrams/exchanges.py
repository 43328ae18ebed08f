"""A trace as the rows of a sequence diagram: what each thread, queue and clock does, and what passes between them."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from movenext.analysis.wording import duration, quoted, type_name
from movenext.trace import events as e
from movenext.trace.subjects import Subject
from movenext.views.diagrams.caption import Look
from movenext.views.narration import Narrator

CLOCK = Subject("timer", 0, "I/O and timers")
_THREADS_SHOWN = 4


class Row(Struct, frozen=True):
    """One row: an arrow, a note if it has no target, or a banner across the diagram if it has no source either."""

    time: int
    text: str
    source: int | None = None
    target: int | None = None
    look: Look = "plain"
    line: int = 0


class Exchanges:
    def __init__(self, trace: Sequence[e.Event], entry: str) -> None:
        self.rows: list[Row] = []
        self.parties: dict[Subject, int] = {}
        """The participants, in order of appearance. A row names one by its number."""
        self._narrator = Narrator(trace)
        self._entry = entry
        threads = [event.started for event in trace if type(event) is e.ThreadStarted]
        self.merged_threads = len(threads) - _THREADS_SHOWN if len(threads) > _THREADS_SHOWN + 1 else 0
        others = Subject("thread", 0, f"{self.merged_threads:,} other threads")
        self._threads = {0: CLOCK} | {
            thread.id: others if self.merged_threads and index >= _THREADS_SHOWN else thread
            for index, thread in enumerate(threads)
        }
        self._sources = {event.task for event in trace if type(event) is e.TaskCreated and event.kind == "source"}
        for event in trace:
            if tell := _HANDLERS.get(type(event)):
                tell(self, event)

    def _party(self, subject: Subject) -> int:
        return self.parties.setdefault(subject, len(self.parties))

    def note(self, event: e.Event, text: str, look: Look = "running", line: int | None = None) -> None:
        party = self._party(self._threads[event.thread])
        self.rows.append(Row(event.time, text, party, None, look, event.line if line is None else line))

    def _send(self, event: e.Event, source: Subject, target: Subject, text: str, look: Look, line: int = 0) -> None:
        first, second = self._party(source), self._party(target)
        is_arrow = first != second
        self.rows.append(
            Row(event.time, text, first, second if is_arrow else None, look if is_arrow else "running", line)
        )

    def _narrated(self, event: e.Event, look: Look = "running") -> None:
        """The narrator's sentence, without the name of the thread, which the column already gives."""
        text, thread = self._narrator.sentence(event), self._narrator.thread(event.thread)
        if text.lower().startswith(thread.lower() + " "):
            text = text[len(thread) + 1 :]
        self.note(event, text.removesuffix("."), look)

    def _request_started(self, event: e.RequestStarted) -> None:
        self.note(event, f"runs {self._entry}")

    def _call_started(self, event: e.CallStarted) -> None:
        is_entry = not event.called_at and self.rows and self.rows[-1].text == f"runs {self._entry}"
        if not is_entry:
            self.note(event, f"calls {event.name}", line=event.called_at or event.line)

    def _call(self, event: e.Event, what: str, look: Look = "running", line: int | None = None) -> None:
        self.note(event, f"{self._narrator.call(event.call)} {what}", look, line)

    def _suspended(self, event: e.CallSuspended) -> None:
        capturing = f", capturing {event.captured.name}" if event.captured else ""
        self._call(event, f"suspends{capturing}", "suspended")

    def _ended(self, event: e.CallEnded) -> None:
        self._call(event, f"ends with {type_name(event.exception)}" if event.exception else "ends", line=0)

    def _completed(self, event: e.TaskCompleted) -> None:
        if event.task in self._sources:
            self._narrated(event)

    def _blocked(self, event: e.ThreadBlocked) -> None:
        if event.line:
            self._narrated(event, "blocked")
        else:
            self.note(event, "is held by the host" + (f" until {event.on.name} ends" if event.on else ""), "plain")

    def _unblocked(self, event: e.ThreadUnblocked) -> None:
        text = {
            "signaled": "wakes",
            "timeout": "time is up",
            "canceled": "cancels the wait",
            "interrupted": "interrupts",
        }[event.why]
        self._send(event, self._threads[event.thread], self._threads[event.woken], text, "solid")

    def _thread_started(self, event: e.ThreadStarted) -> None:
        if event.role == "dedicated" and event.thread:
            self._send(
                event, self._threads[event.thread], self._threads[event.started.id], "starts", "solid", event.line
            )

    def _timer_started(self, event: e.TimerStarted) -> None:
        length = duration(event.due - event.time)
        text = f"starts {event.timer.name}" + (f" ({length})" if event.timer.kind == "io" else "")
        self._send(event, self._threads[event.thread], CLOCK, text, "solid", event.line)

    def _timer_ended(self, event: e.TimerEnded) -> None:
        if event.was_canceled:
            self._send(event, self._threads[event.thread], CLOCK, f"cancels {event.timer.name}", "solid")

    def _queued(self, event: e.Queued) -> None:
        if event.work.kind == "request":
            return
        if event.thread:
            text = f"{'posts' if event.queue.kind == 'context' else 'queues'} {_work_name(event.work)}"
        else:
            text = f"{event.work.name} {'is done' if event.work.kind == 'io' else 'is due'}"
        self._send(event, self._threads[event.thread], event.queue, text, "solid")

    def _taken(self, event: e.Taken) -> None:
        if event.work.kind != "request":
            self._send(event, event.queue, self._threads[event.thread], _work_name(event.work), "dashed")


def _work_name(work: Subject) -> str:
    return {"call": "the rest of ", "io": "the result of "}.get(work.kind, "") + work.name


_HANDLERS: dict[type[e.Event], Callable[[Exchanges, Any], None]] = {
    e.RequestStarted: Exchanges._request_started,
    e.CallStarted: Exchanges._call_started,
    e.CallContinued: lambda rows, event: rows._call(event, "does not suspend (fast path)"),
    e.CallSuspended: Exchanges._suspended,
    e.CallYielded: lambda rows, event: rows._call(event, "yields an item", "suspended"),
    e.CallResumed: lambda rows, event: rows._call(event, "resumes"),
    e.CallEnded: Exchanges._ended,
    e.TaskCompleted: Exchanges._completed,
    e.ThreadStarted: Exchanges._thread_started,
    e.ThreadBlocked: Exchanges._blocked,
    e.ThreadUnblocked: Exchanges._unblocked,
    e.TimerStarted: Exchanges._timer_started,
    e.TimerEnded: Exchanges._timer_ended,
    e.Queued: Exchanges._queued,
    e.Taken: Exchanges._taken,
    e.ComputeStarted: lambda rows, event: rows.note(event, f"computes {event.what} ({duration(event.duration)})"),
    e.Output: lambda rows, event: rows.note(event, f"prints {quoted(event.text)}"),
    e.ExceptionThrown: lambda rows, event: rows.note(event, f"throws {type_name(event.exception)}"),
    e.ExceptionCaught: lambda rows, event: rows.note(event, f"catches {type_name(event.exception)}"),
    e.Acquired: lambda rows, event: rows.note(event, f"acquires {event.resource.name}"),
    e.Released: lambda rows, event: rows.note(event, f"releases {event.resource.name}"),
    e.Signaled: Exchanges._narrated,
    e.Misused: Exchanges._narrated,
    e.Disposed: Exchanges._narrated,
}
