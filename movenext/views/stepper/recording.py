"""A whole run as one compact value, for a page that has no Python behind it."""

from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from movenext.trace.run import Outcome
from movenext.views.links import Hang
from movenext.views.stepper.navigation import Moment, Navigation
from movenext.views.stepper.snapshot import Panel, StepKind
from movenext.views.stepper.stepper import Stepper

MOST_STEPS = 5_000
_STEPS_AT_A_LINE = 10

Item = TypeVar("Item", bound=Hashable)


class RecordedStep(Struct, frozen=True, array_like=True):
    """A `Snapshot`, with indexes into `Recording.sentences` and `Recording.panels` in place of the things."""

    number: int
    """Its index in the whole run."""
    kind: StepKind
    time: int
    thread: int
    line: int
    lowered_line: int
    sentence: int
    threads: int
    queues: int
    timers: int
    machines: int
    tasks: int
    writes: int


class Recording(Struct, frozen=True):
    outcome: Outcome
    steps: list[RecordedStep]
    sentences: list[str]
    panels: list[Panel[int]]
    """Their rows are indexes into `rows`."""
    rows: list[Any]
    writes: list[str]
    hang: Hang | None
    """Belongs to the last step."""
    navigation: Navigation
    moments: list[Moment]
    left_out: str
    """A sentence, if the run has more steps than were kept."""


class _Shared(Generic[Item]):
    def __init__(self) -> None:
        self.indexes: dict[Item, int] = {}

    def index(self, item: Item) -> int:
        return self.indexes.setdefault(item, len(self.indexes))


def record(stepper: Stepper, most_steps: int = MOST_STEPS) -> Recording:
    """Keeps the first `most_steps` steps, a few from the first arrival at each line, each finding's, and the end."""
    navigation, end = stepper.navigation, stepper.navigation.end
    arrivals = (steps[0] for steps in (*navigation.lines.values(), *navigation.lowered_lines.values()))
    late = (
        step
        for first in arrivals
        if first >= most_steps
        for step in range(first, first + _STEPS_AT_A_LINE)[: end - first]
    )
    kept = sorted({*range(min(most_steps, end)), *late, *(moment.step for moment in stepper.moments), end})
    sentences, panels, rows = _Shared[str](), _Shared[Panel[int]](), _Shared[Hashable]()
    steps = []
    for step in kept:
        seen = stepper.at(step)
        shown: list[Panel[Any]] = [seen.threads, seen.queues, seen.timers, seen.machines, seen.tasks]
        threads, queues, timers, machines, tasks = [
            panels.index(Panel(tuple(map(rows.index, panel.rows)), panel.more)) for panel in shown
        ]
        place = (step, seen.kind, seen.time, seen.thread, seen.line, seen.lowered_line)
        sentence = sentences.index(seen.sentence)
        steps.append(RecordedStep(*place, sentence, threads, queues, timers, machines, tasks, seen.writes))
    missing = end + 1 - len(kept)
    return Recording(
        outcome=stepper.run.outcome,
        steps=steps,
        sentences=list(sentences.indexes),
        panels=list(panels.indexes),
        rows=list(rows.indexes),
        writes=stepper.writes,
        hang=stepper.at(end).hang,
        navigation=stepper.navigation_among(kept[:-1]),
        moments=[replace(moment, step=kept.index(moment.step)) for moment in stepper.moments],
        left_out=_left_out(missing, most_steps) if missing else "",
    )


def _left_out(missing: int, most_steps: int) -> str:
    return (
        f"This run is long, so {missing:,} of the steps after the first {most_steps:,} are left out. "
        "Every line that runs can still be run to."
    )
