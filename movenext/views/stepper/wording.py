"""A snapshot's panels as lines of text, for both of the terminal's steppers."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, TypeVar

from msgspec import Struct

from movenext.views.stepper.snapshot import MachineRow, Panel, QueueRow, Snapshot, TaskRow, ThreadRow, TimerRow
from movenext.views.stepper.stepper import Stepper
from movenext.views.terminal.text import safe

Row = TypeVar("Row")
Tone = Literal["active", "waiting", "bad", "quiet"]

_TONES: dict[str, Tone] = {
    "running": "active",
    "computing": "active",
    "Running": "active",
    "blocked": "bad",
    "Faulted": "bad",
    "Canceled": "bad",
    "held": "quiet",
    "idle": "quiet",
    "finished": "quiet",
    "RanToCompletion": "quiet",
}
_LATEST_OUTPUT = 2_000
_CHANGED = " (changed)"
_INTERNAL_FIELDS = ("builder", "self")


class Item(Struct, frozen=True):
    """A name, a status and the rest read as one line, with the details under it. Any of them may be empty."""

    name: str
    status: str = ""
    rest: str = ""
    details: tuple[str, ...] = ()
    is_current: bool = False
    summary: str = ""
    """A short form of the details, for where there is little room."""
    count: int = 1
    """How many things it stands for."""

    @property
    def tone(self) -> Tone:
        return _TONES.get(self.status, "waiting")


def one_line(text: str) -> str:
    return safe(text).replace("\n", " ").expandtabs(4)


def place(snapshot: Snapshot, stepper: Stepper) -> str:
    return f"Step {snapshot.step + 1:,} of {stepper.navigation.end + 1:,}, at {snapshot.time:,} ms"


def findings_at(snapshot: Snapshot, stepper: Stepper) -> list[str]:
    return [one_line(f"Finding {each.id}: {each.title}") for each in stepper.moments if each.step == snapshot.step]


def _items(panel: Panel[Row], describe: Callable[[Row], Item]) -> Iterator[Item]:
    yield from map(describe, panel.rows)
    if panel.more:
        yield Item("", rest=f"and {panel.more:,} more", count=panel.more)


def _threads(snapshot: Snapshot, _: Stepper) -> Iterable[Item]:
    def describe(row: ThreadRow) -> Item:
        return Item(
            row.name,
            row.status,
            row.doing,
            row.stack,
            row.id == snapshot.thread,
            f"line {row.line}" if row.line else "",
        )

    return _items(snapshot.threads, describe)


def _queue(row: QueueRow) -> Item:
    return Item(row.name, "holds", ", ".join(row.items)) if row.items else Item(row.name, rest="is empty")


def _timer(row: TimerRow) -> Item:
    return Item(row.name, "due", f"at {row.due:,} ms" + (" (I/O)" if row.kind == "I/O" else ""))


def _machine(row: MachineRow) -> Item:
    fields = {name: f"{name} = {value}{_CHANGED if name in row.changed else ''}" for name, value in row.fields}
    details = (*fields.values(), f"({row.type}, on the {row.storage})")
    summary = ", ".join(field for name, field in fields.items() if name not in _INTERNAL_FIELDS)
    return Item(row.name, row.status, row.doing, details, row.is_current, summary)


def _task(row: TaskRow) -> Item:
    waiters = (f"waited on by {', '.join(row.waiters)}",) if row.waiters else ()
    return Item(
        f"#{row.id} {row.name}".removesuffix(f" #{row.id}"), row.status, row.result, waiters, summary="".join(waiters)
    )


def _output(snapshot: Snapshot, stepper: Stepper) -> Iterator[Item]:
    output = stepper.output(snapshot)
    if len(output) > _LATEST_OUTPUT:
        yield Item("", rest=f"({len(output) - _LATEST_OUTPUT:,} earlier characters are left out)")
    if output:
        yield from (Item("", rest=line) for line in safe(output[-_LATEST_OUTPUT:]).removesuffix("\n").split("\n"))


PANELS: dict[str, Callable[[Snapshot, Stepper], Iterable[Item]]] = {
    "threads": _threads,
    "queues": lambda snapshot, _: _items(snapshot.queues, _queue),
    "timers": lambda snapshot, _: _items(snapshot.timers, _timer),
    "machines": lambda snapshot, _: _items(snapshot.machines, _machine),
    "tasks": lambda snapshot, _: _items(snapshot.tasks, _task),
    "output": _output,
}
