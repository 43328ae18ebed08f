"""The object that stands in for an undeclared one, and what one run knows of them all."""

from __future__ import annotations

import zlib
from collections.abc import Iterator

from movenext.library.standins.assumptions import UNDECLARED
from movenext.library.standins.roles import DATABASE, PLAIN, Role, role_of
from movenext.library.system.arguments import MadeUpTexts
from movenext.runtime.flow import AsyncLocal
from movenext.runtime.rendering import Rendered
from movenext.runtime.timers import Timer
from movenext.runtime.waitable import current_thread, current_world
from movenext.semantics import core
from movenext.semantics.hierarchy import lineage
from movenext.semantics.types import StandInType, Type
from movenext.source.text import NOWHERE, Span
from movenext.trace import events
from movenext.values.equality import Scalar
from movenext.values.objects import Delegate, Object, Value
from movenext.values.strand import Site

ITEMS = 3
"""How many a stand-in has when it is enumerated, and how often it holds as a loop condition."""

HAS_ITEMS = f"has {ITEMS} items"

_LONGEST_NAME = 60


class Request:
    """One call of the entry point. An injected DbContext belongs to it."""

    has_ended = False
    is_outside_the_pipeline = False

    def __init__(self) -> None:
        self.databases: dict[str, Value] = {}
        self.signals: list[Timer] = []


_CURRENT_REQUEST = AsyncLocal(core.OBJECT)


class StandInValue(Scalar, Rendered):
    disposed_at: Span | None = None
    busy_since: Span | None = None
    """For a DbContext, the site of the operation that is under way."""
    request: Request | None = None
    is_shadow = False
    """It is the undeclared part of a real object."""
    reads = 0
    _id = 0

    def __init__(self, type: Type, name: str, role: Role = PLAIN, number: int = ITEMS) -> None:
        self.type = type
        self.name = name if len(name) <= _LONGEST_NAME else f"…{name[-_LONGEST_NAME:]}"
        self.role = role
        self.number = number
        """What it is as a number. Items of a collection differ in this, so that they make distinct keys."""
        self.owner = self
        """The object whose role it inherited, as a query does its DbContext's."""
        self.members: dict[str, Value] = {}

    @property
    def id(self) -> int:
        self._id = self._id or current_world().new_id("stand-in")
        return self._id

    @property
    def last_name(self) -> str:
        return self.name.removesuffix("()").rpartition(".")[2]

    @property
    def rank(self) -> int:
        """Items sort in their order, and two stand-ins of one name are equal."""
        return self.number << 32 | zlib.crc32(self.name.encode("utf-8", "surrogatepass"))

    def __str__(self) -> str:
        text = self.render()
        current_world().state(MadeUpTexts).add(text.lower())
        return text

    def render(self) -> str:
        return f"‹{self.name.replace('‹', '').replace('›', '')}›"

    def __iter__(self) -> Iterator[StandInValue]:
        return (StandInValue(core.UNKNOWN, f"{self.name}[{index}]", number=index + 1) for index in range(ITEMS))


class Surroundings:
    """What one run has made up so far."""

    def __init__(self) -> None:
        self.globals = StandInValue(core.UNKNOWN, "")
        """Its members are the bare names."""
        self.latest_request = Request()
        self.shadows: dict[Object, StandInValue] = {}
        self.links: dict[str, Delegate] = {}
        """The pasted methods that undeclared calls are taken to mean, by the path of the call."""
        self.disclosed: set[tuple[str, str]] = set()


def surroundings() -> Surroundings:
    return current_world().state(Surroundings)


def begin_request() -> None:
    thread = current_thread()
    request = surroundings().latest_request = Request()
    thread.switch_flow(thread.flow.with_value(_CURRENT_REQUEST, request))


def current_request() -> Request:
    request: Request = current_thread().flow.values.get(_CURRENT_REQUEST) or surroundings().latest_request
    return request


def injected(value: Value) -> Value:
    """Marks a DbContext as one that lives only as long as the request."""
    if isinstance(value, StandInValue) and value.role is DATABASE:
        value.request = current_request()
    return value


def as_stand_in(value: Value, name: str) -> StandInValue:
    """For a real object, the part of it that nobody declared: its unknown base class, or members not modeled."""
    if isinstance(value, StandInValue):
        return value
    if not isinstance(value, Object):
        return StandInValue(core.UNKNOWN, name)
    shadows = surroundings().shadows
    if value not in shadows:
        base = next((type for type in lineage(value.type) if isinstance(type, StandInType)), core.UNKNOWN)
        shadows[value] = StandInValue(base, name, role_of(base.name))
        shadows[value].is_shadow = True
    return shadows[value]


def current_line() -> int:
    site = current_thread().site
    return site.line if site else 0


def disclose(path: str, behaviour: str = UNDECLARED, value: StandInValue | None = None) -> None:
    """Records an assumption the first time that it is used."""
    thread = current_thread()
    path = path.rpartition(".")[2] if path.startswith("…") else path
    if thread.is_tracing and (path, behaviour) not in (disclosed := surroundings().disclosed):
        disclosed.add((path, behaviour))
        thread.emit(events.StandInUsed, path, behaviour, *((value.role.name, value.owner.id) if value else ()))


def record_misuse(rule: str, what: str, earlier: Span = NOWHERE, site: Site | None = None) -> None:
    thread = current_thread()
    if thread.is_tracing:
        thread.emit_at(site or thread.site, events.Misused, rule, what, earlier)
