"""What `--assume` sets by hand, and the sentences that disclose what a run assumed."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Literal

from msgspec import Struct

from movenext.trace.events import Event, StandInUsed

Cost = Literal["io", "cpu", "blocks", "sync", "never"]

DEFAULT_DURATION = 100
UNDECLARED = "is not declared"
"""The behaviour of a stand-in that costs nothing and decides nothing."""
MADE_UP = "is made up"
"""That of an argument or a field to which nothing in the snippet gives a value."""
CALLED_FROM_OUTSIDE = "is called from outside"

_LISTED = {UNDECLARED: "Not declared, and taken to cost nothing", MADE_UP: "Given made-up values"}

_DURATION = r"(\d{1,9}(?:\.\d{1,3})?) ?(ms|s)"
_FORMS = "250ms, cpu:200ms, blocks:200ms, sync, throws, throws:TimeoutException, captures, no-capture or never"


class AssumptionError(ValueError):
    """An `--assume` that cannot be read."""


class Behaviour(Struct):
    """What is left None is decided as if nothing had been said."""

    cost: Cost | None = None
    duration: int = DEFAULT_DURATION
    captures: bool | None = None
    throws: str | None = None
    """The name of an exception type, or empty for the usual one."""


class Assumptions:
    """Each is `PATH=EFFECT,EFFECT…`, `connections=20` or `cancel=50ms`. Give them to a run with `World.provide`.

    A path may leave out its beginning, hold `*`, and end in `@LINE`.
    """

    def __init__(self, written: Iterable[str] = ()) -> None:
        self.connections = 100
        self.cancel_after: int | None = None
        """When the tokens that the snippet is given are canceled."""
        self.behaviours: dict[str, Behaviour] = {}
        for each in written:
            self._read(each)

    def behaviour_of(self, path: str, line: int) -> Behaviour | None:
        return next((b for target, b in reversed(self.behaviours.items()) if matches(target, path, line)), None)

    def _read(self, written: str) -> None:
        target, _, effects = (part.strip() for part in written.partition("="))
        if target == "connections" and re.fullmatch(r"[1-9]\d{0,8}", effects):
            self.connections = int(effects)
        elif target == "cancel" and (delay := _duration(effects)) is not None:
            self.cancel_after = delay
        elif not target or not effects:
            raise AssumptionError(f"cannot read the assumption {written!r}; one looks like repository.GetAsync=250ms")
        else:
            behaviour = self.behaviours.setdefault(target, Behaviour())
            for effect in effects.split(","):
                if not _apply(effect.strip(), behaviour):
                    raise AssumptionError(f"cannot assume {effect.strip()!r} of {target}; use {_FORMS}")


def matches(target: str, path: str, line: int) -> bool:
    pattern, _, at = target.partition("@")
    pattern, path = (f".{each.replace('()', '')}".replace("._", ".") for each in (pattern, path))
    return at in ("", str(line)) and fnmatchcase(path, f"*{pattern}".replace("[", "[[]"))


def _apply(effect: str, behaviour: Behaviour) -> bool:
    word, _, detail = effect.partition(":")
    if (duration := _duration(effect)) is not None:
        behaviour.cost, behaviour.duration = "io", duration
    elif word in ("cpu", "blocks") and (duration := _duration(detail)) is not None:
        behaviour.cost, behaviour.duration = "cpu" if word == "cpu" else "blocks", duration
    elif effect in ("sync", "never"):
        behaviour.cost = "sync" if effect == "sync" else "never"
    elif effect in ("captures", "no-capture"):
        behaviour.captures = effect == "captures"
    elif word == "throws" and re.fullmatch(r"[\w.]*", detail):
        behaviour.throws = detail.rpartition(".")[2]
    else:
        return False
    return True


def _duration(text: str) -> int | None:
    match = re.fullmatch(_DURATION, text.strip())
    return round(float(match[1]) * (1000 if match[2] == "s" else 1)) if match else None


def unmatched(written: Iterable[str], trace: Iterable[Event]) -> list[str]:
    """A sentence for each assumption that the run had no use for, since its path may be misspelled."""
    uses = dict.fromkeys((event.path, event.line) for event in trace if isinstance(event, StandInUsed))
    return [
        f"The assumption about {target} changed nothing: the run made no undeclared call of that name."
        for target in Assumptions(written).behaviours
        if not any(matches(target, path, line) for path, line in uses)
    ]


def sentences(trace: Iterable[Event]) -> list[str]:
    """One for each kind of assumption that the run used, in the order of first use."""
    used = dict.fromkeys((event.path, event.behaviour) for event in trace if isinstance(event, StandInUsed))
    alike: dict[tuple[str, str], list[str]] = {}
    for path, behaviour in used:
        if behaviour not in _LISTED:
            alike.setdefault((behaviour, path if path.startswith("The ") else ""), []).append(path)
    told = [
        f"Each of {', '.join(first)} and {last} {behaviour}." if first else f"{last} {behaviour}."
        for (behaviour, _), (*first, last) in alike.items()
    ]
    covered = {name for path, behaviour in used if behaviour not in _LISTED for name in (path, path.partition(".")[0])}
    for listed, heading in _LISTED.items():
        if paths := [path for path, behaviour in used if behaviour == listed and path not in covered]:
            told.append(f"{heading}: {', '.join(paths)}.")
    return told
