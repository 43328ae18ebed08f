"""The hooks through which the rest of movenext asks a framework."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import IntEnum
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from msgspec import Struct

from movenext import syntax
from movenext.trace.subjects import HostName

if TYPE_CHECKING:
    from movenext.frameworks.running import Runner

NOTHING = "(?!)"


class Weight(IntEnum):
    """How much a clue says, the most first."""

    MARK = 0
    PROSE = 1
    """The question around the code names the framework."""
    SHARED = 2
    """Another host has this name too."""
    HINT = 3
    """It tells apart the frameworks of one host, but does not show that host."""


class Marks(Struct, frozen=True, kw_only=True):
    """What shows that code is written for a framework. A name that the code declares itself shows nothing."""

    bases: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()
    """Types and bare members, with or without `this`."""
    members: frozenset[str] = frozenset()
    """After any dot, or as `Owner.Member`."""
    hints: frozenset[str] = frozenset()
    """Names or members that have the weight of a `HINT`."""
    namespaces: tuple[str, ...] = ()
    prose: str = NOTHING
    """A pattern for its name in the text around the code."""
    project: str = NOTHING
    """A pattern for the text of a `.csproj`."""


class Code(Struct, frozen=True):
    """The whole of a paste, for a clue that rests on more than one node."""

    declared: set[str]
    used: set[str]
    """The types and bare names that it uses and does not declare."""
    types: set[str]
    """Only the types."""
    starts_itself: bool


class Framework:
    """A framework or a library. Each hook does nothing unless it is overridden."""

    models: Mapping[str, str] = {}
    """Its types that are written in C#: each file beside it, and the names that the file declares."""


class Application(Framework):
    """A framework that starts the code, and so decides its thread and context."""

    name: str
    """For `--framework`."""
    title: str
    host: HostName
    marks = Marks()
    runner: str
    """Its `Runner`, as `module:name` in this package. Only a run imports that, since `lower` needs no threads."""

    def new_runner(self) -> Runner:
        made: Runner = resolve_name(f"{__package__}.{self.runner}")()
        return made

    def clues(self, node: syntax.Node, code: Code) -> Iterable[tuple[Weight, str]]:
        """What `node` shows beyond `marks`, each with a reason to follow "because"."""
        return ()


class Console(Application):
    name = "console"
    title = "a console application"
    host = "console"
    runner = "running:Runner"
