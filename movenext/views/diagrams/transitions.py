"""Which stop of a machine can follow which.

Lowering steers control through variables of its own (`state`, `pendingCatch`, `pendingBranch`), so their values are
followed along each path. The user's conditions may go either way.

After `if (a) await A(); if (b) await B(); ...` any stop can follow any earlier one, which takes a square of arrows. In
such a machine the places where paths join are stops too.
"""

from collections import defaultdict, deque
from collections.abc import Callable
from itertools import product
from typing import TypeAlias, cast

from msgspec import Struct

from movenext.semantics.statements import Catch
from movenext.semantics.tree import Expression
from movenext.views.diagrams.flow import RUNNING, Flow, Place, Point, Stop, Test, Way

Choice: TypeAlias = tuple[Expression, bool] | Catch
_Known: TypeAlias = frozenset[tuple[Place, object]]
_Arrows: TypeAlias = dict[tuple[Stop, bool], tuple[Choice, ...]]
"""The transitions that leave one stop, by their target and whether they throw."""
_CHOICES_KEPT = 12
_VARIANTS_KEPT = 16
_MOST_WAYS_WITHOUT_JOINS = 4


class Transition(Struct, frozen=True):
    source: Stop
    target: Stop
    throws: bool
    choices: tuple[Choice, ...]
    """The choices that every path of this transition makes after its latest exception."""


def transitions(flow: Flow) -> list[Transition]:
    found = _explored(flow, with_joins=False) or _without_idle_joins(_explored(flow, with_joins=True))
    return [
        Transition(source, target, throws, choices)
        for source, targets in found.items()
        for (target, throws), choices in targets.items()
    ]


def _explored(flow: Flow, with_joins: bool) -> dict[Stop, _Arrows]:
    """The transitions of a machine. The result is empty if joins turn out to be needed."""
    start = Stop("start")
    known_at: dict[Stop, _Known] = {start: frozenset({(flow.state, RUNNING)})}
    found: dict[Stop, _Arrows] = {}
    pending = deque([start])

    def stop_at(point: Point, known: _Known) -> Stop | None:
        if not (with_joins and point.join):
            return point.stop
        is_dispatching = any(place is flow.state and flow.yields_in(cast(int, value)) for place, value in known)
        return None if is_dispatching else point.join

    while pending:
        source = pending.popleft()
        found[source] = {}
        for (point, known, throws), choices in _paths(*_resumed(flow, source, known_at[source]), stop_at).items():
            if not (target := stop_at(point, known)):
                continue
            _add(found[source], target, throws, choices)
            merged = known_at.get(target, known) & known
            if target.kind in ("await", "yield", "join") and merged != known_at.get(target):
                known_at[target] = merged
                pending.append(target)
        if not with_joins and len(_onward(found[source])) > _MOST_WAYS_WITHOUT_JOINS:
            return {}
    return found


def _add(arrows: _Arrows, target: Stop, throws: bool, choices: tuple[Choice, ...]) -> None:
    arrows[target, throws] = _shared(arrows.get((target, throws), choices), choices)


def _onward(arrows: _Arrows) -> set[Stop]:
    return {target for target, _ in arrows if target.kind != "exception"}


def _without_idle_joins(found: dict[Stop, _Arrows]) -> dict[Stop, _Arrows]:
    """A join saves arrows only if several lead to it and several lead on. Any other is bypassed."""
    sources: defaultdict[Stop, dict[Stop, None]] = defaultdict(dict)
    for source, arrows in found.items():
        for target, _ in arrows:
            sources[target][source] = None
    pending = deque(stop for stop in found if stop.kind == "join")
    while pending:
        join = pending.popleft()
        if join.kind != "join" or join not in found:
            continue
        leaving = found[join] = {key: choices for key, choices in found[join].items() if key[0] != join}
        arriving = [source for source in sources[join] if source != join and source in found]
        if len(arriving) > 1 and len(_onward(leaving)) > 1:
            continue
        del found[join]
        for source, has_thrown in product(arriving, (False, True)):
            if (before := found[source].pop((join, has_thrown), None)) is not None:
                for (target, throws), after in leaving.items():
                    _add(found[source], target, has_thrown or throws, after if throws else before + after)
                    sources[target][source] = None
        pending += (*arriving, *_onward(leaving))
    return found


def _resumed(flow: Flow, stop: Stop, known: _Known) -> tuple[Point, _Known]:
    if stop.kind == "await":
        return flow.after_awaits[stop.state], known
    if stop.kind == "join":
        return Point([Way(flow.after_joins[stop.state])]), known
    return flow.entry, _without(known, [flow.state]) | {(flow.state, stop.state)}


def _paths(
    start: Point, known: _Known, stop_at: Callable[[Point, _Known], Stop | None]
) -> dict[tuple[Point, _Known, bool], tuple[Choice, ...]]:
    """Every path that passes no stop: where it ends, the values known there, and whether an exception led there."""
    reached: dict[tuple[Point, _Known, bool], tuple[Choice, ...]] = {(start, known, False): ()}
    known_at: dict[tuple[Point, bool], list[_Known]] = {}
    pending = deque(reached)
    while pending:
        point, known, throws = key = pending.popleft()
        if stop_at(point, known):
            continue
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
    """Limits the growth of paths: past a few variants, a point keeps only the values that all of them agree on."""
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
