"""Which stop of a machine can follow which.

Lowering steers control through variables of its own (`state`, `pendingCatch`, `pendingBranch`), so their values are
followed along each path. The user's conditions may go either way.
"""

from collections import deque
from typing import TypeAlias

from msgspec import Struct

from movenext.semantics.statements import Catch
from movenext.semantics.tree import Expression
from movenext.views.diagrams.flow import RUNNING, Flow, Place, Point, Stop, Test

Choice: TypeAlias = tuple[Expression, bool] | Catch
_Known: TypeAlias = frozenset[tuple[Place, object]]
_CHOICES_KEPT = 12
_VARIANTS_KEPT = 16


class Transition(Struct, frozen=True):
    source: Stop
    target: Stop
    throws: bool
    choices: tuple[Choice, ...]
    """Those that every such path makes, since its latest exception."""


def transitions(flow: Flow) -> list[Transition]:
    start = Stop("start")
    known_at: dict[Stop, _Known] = {start: frozenset({(flow.state, RUNNING)})}
    found: dict[Stop, dict[tuple[Stop, bool], tuple[Choice, ...]]] = {}
    pending = deque([start])
    while pending:
        source = pending.popleft()
        found[source] = {}
        for (point, known, throws), choices in _paths(*_resumed(flow, source, known_at[source])).items():
            if not (target := point.stop):
                continue
            found[source][target, throws] = _shared(found[source].get((target, throws), choices), choices)
            merged = known_at.get(target, known) & known
            if target.kind in ("await", "yield") and merged != known_at.get(target):
                known_at[target] = merged
                pending.append(target)
    return [
        Transition(source, target, throws, choices)
        for source, targets in found.items()
        for (target, throws), choices in targets.items()
    ]


def _resumed(flow: Flow, stop: Stop, known: _Known) -> tuple[Point, _Known]:
    if stop.kind == "await":
        return flow.after_awaits[stop.state], known
    return flow.entry, _without(known, [flow.state]) | {(flow.state, stop.state)}


def _paths(start: Point, known: _Known) -> dict[tuple[Point, _Known, bool], tuple[Choice, ...]]:
    """All that can be reached without passing a stop: where, knowing what, and whether by an exception."""
    reached: dict[tuple[Point, _Known, bool], tuple[Choice, ...]] = {(start, known, False): ()}
    known_at: dict[tuple[Point, bool], list[_Known]] = {}
    pending = deque(reached)
    while pending:
        point, known, throws = key = pending.popleft()
        known = _without(known, [*point.forgets, *(point.store[:1] if point.store else ())])
        known |= {point.store} if point.store else set()
        for way in point.ways:
            if way.test and not _allows(known, way.test):
                continue
            choices = () if way.throws else (*reached[key], *filter(None, [way.choice]))[-_CHOICES_KEPT:]
            is_thrown = throws or way.throws
            following = way.target, _bounded(known_at.setdefault((way.target, is_thrown), []), known), is_thrown
            if (merged := _shared(reached.get(following, choices), choices)) != reached.get(following):
                reached[following] = merged
                pending.append(following)
    return reached


def _bounded(seen: list[_Known], known: _Known) -> _Known:
    """Paths can multiply, so past a few variants a point keeps only what all of them agree on."""
    if known not in seen:
        if len(seen) >= _VARIANTS_KEPT:
            known = known.intersection(*seen)
        if known not in seen:
            seen.append(known)
    return known


def _without(known: _Known, places: list[Place]) -> _Known:
    return frozenset(pair for pair in known if pair[0] not in places) if places else known


def _allows(known: _Known, test: Test) -> bool:
    return all((value in test.values) == test.is_equal for place, value in known if place is test.place)


def _shared(first: tuple[Choice, ...], second: tuple[Choice, ...]) -> tuple[Choice, ...]:
    return tuple(choice for choice in first if choice in second)
