"""What `--assume` sets by hand, and the sentences that disclose what a run assumed."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from typing import Literal

from msgspec import Struct

from movenext.semantics.guesses import Setting, Topic, topic_of
from movenext.source.following import followed
from movenext.source.text import SourceText
from movenext.trace.events import Event, Guessed, StandInUsed
from movenext.values.strand import Site

Cost = Literal["io", "cpu", "blocks", "sync", "never"]

DEFAULT_DURATION = 100
UNDECLARED = "is not declared"
"""The behaviour of a stand-in that costs nothing and decides nothing."""
MADE_UP = "is made up"
"""The behaviour of an argument or a field to which nothing in the snippet gives a value."""
CALLED_FROM_OUTSIDE = "is called from outside"

_LISTED = {UNDECLARED: "Not declared, and taken to cost nothing", MADE_UP: "Given made-up values"}

_DURATION = r"(\d{1,9}(?:\.\d{1,3})?) ?(ms|s)"
_POSITION = r"(?:(.+):)?(\d{1,9}):(\d{1,9})(?:#(\d{1,9}))?"
_FORMS = (
    "250ms, cpu:200ms, blocks:200ms, sync, never, throws, throws:TimeoutException, captures, no-capture, true, false, "
    "null, not-null, 5-items, or another that `explain --verbose` prints"
)


class AssumptionError(ValueError):
    """An `--assume` that cannot be read."""


class Behaviour(Struct):
    """What the user has assumed of a stand-in. A field that is None is decided as if nothing had been said."""

    cost: Cost | None = None
    duration: int = DEFAULT_DURATION


class Assumptions:
    """Each is `PATH=EFFECT,EFFECT…`, `LINE:COLUMN=OPTION`, `connections=20` or `cancel=50ms`.

    A path may leave out its beginning, hold `*`, and end in `@LINE`. Without a `source`, positions are only checked
    for their form. Give them to a run with `World.provide`.
    """

    def __init__(
        self, written: Iterable[str] = (), source: SourceText | None = None, settings: Iterable[Setting] = ()
    ) -> None:
        self.connections = 100
        self.cancel_after: int | None = None
        """When the tokens that the snippet is given are canceled."""
        self.behaviours: dict[str, Behaviour] = {}
        self.by_name: dict[tuple[str, Topic], str] = {}
        self.by_site: dict[tuple[int, Topic, int], str] = {}
        for each in written:
            self._read(each, source)
        self._turned = {(*each.key, each.occurrence): each.option for each in settings}
        self.overrides_data = any(key[1] == "data" for key in (*self._turned, *self.by_site))

    def behaviour_of(self, path: str, line: int) -> Behaviour | None:
        return next((b for target, b in reversed(self.behaviours.items()) if matches(target, path, line)), None)

    def given(self, topic: Topic, subject: str, site: Site, occurrence: int) -> str | None:
        """The option that the user has set for this guess, if any."""
        key = site.span.start, topic
        return self.by_site.get((*key, occurrence)) or self.by_site.get((*key, 0)) or self.named(topic, subject, site)

    def turned(self, topic: Topic, site: Site, occurrence: int) -> str | None:
        """The option that a search or a schedule has set for this guess, if any."""
        return self._turned.get((site.span.start, topic, occurrence)) or self._turned.get((site.span.start, topic, 0))

    def named(self, topic: Topic, subject: str, site: Site) -> str | None:
        for (target, its_topic), option in reversed(self.by_name.items()):
            if its_topic == topic and matches(target, subject, site.line):
                return option
        return None

    def _read(self, written: str, source: SourceText | None) -> None:
        target, _, effects = (part.strip() for part in written.partition("="))
        if target == "connections" and re.fullmatch(r"[1-9]\d{0,8}", effects):
            self.connections = int(effects)
        elif target == "cancel" and (delay := _duration(effects)) is not None:
            self.cancel_after = delay
        elif not target or not effects:
            raise AssumptionError(f"cannot read the assumption {written!r}; one looks like repository.GetAsync=250ms")
        else:
            position = re.fullmatch(_POSITION, target)
            for effect in map(str.strip, effects.split(",")):
                topic = topic_of(effect)
                if topic and position:
                    self.by_site[_offset(position, source) if source else 0, topic, int(position[4] or 0)] = effect
                elif topic:
                    self.by_name[target, topic] = effect
                elif position or not _apply(effect, self.behaviours.setdefault(target, Behaviour())):
                    raise AssumptionError(f"cannot assume {effect!r} of {target}; use {_FORMS}")


def _offset(position: re.Match[str], source: SourceText) -> int:
    path, line, column = position[1], int(position[2]), int(position[3])
    file = next((each for each in source.files if not path or f"/{each.path}".endswith(f"/{path}")), None)
    if not (file and 1 <= line <= len(file.lines) and 1 <= column <= len(file.lines[line - 1])):
        raise AssumptionError(f"cannot assume anything of {position[0]}, since there is no code there")
    return file.line_starts[line - 1] + column - 1


def carried_over(written: Iterable[str], before: SourceText, after: SourceText) -> Iterator[str]:
    """The same assumptions, about the same code, once that has been edited."""
    for each in written:
        target, _, effects = (part.strip() for part in each.partition("="))
        if not (position := re.fullmatch(_POSITION, target)):
            yield each
        elif (offset := followed(_offset(position, before), before, after)) is not None:
            yield spelled(Setting(offset, effects, int(position[4] or 0)), after)


def spelled(setting: Setting, source: SourceText) -> str:
    """The setting as `--assume` takes it."""
    offset, path = setting.offset, source.file_of(setting.offset).path
    file, occurrence = (
        f"{path}:" * (len(source.files) > 1 and bool(path)),
        f"#{setting.occurrence}" * bool(setting.occurrence),
    )
    return f"{file}{source.line_of(offset)}:{source.column_of(offset)}{occurrence}={setting.option}"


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
    else:
        return False
    return True


def _duration(text: str) -> int | None:
    match = re.fullmatch(_DURATION, text.strip())
    return round(float(match[1]) * (1000 if match[2] == "s" else 1)) if match else None


def unmatched(written: Iterable[str], source: SourceText, trace: Iterable[Event]) -> list[str]:
    """A sentence for each assumption that the run had no use for, since it may be misspelled or misplaced."""
    assumed, events = Assumptions(written, source), list(trace)
    guesses = [event for event in events if isinstance(event, Guessed)]
    uses = {(event.path, event.line) for event in events if isinstance(event, StandInUsed)}
    uses |= {(event.subject, event.line) for event in guesses}
    names = dict.fromkeys([*assumed.behaviours, *(target for target, _ in assumed.by_name)])
    keys = {event.key for event in guesses}
    return [
        *(
            f"The assumption about {target} changed nothing: the run met nothing undeclared of that name."
            for target in names
            if not any(matches(target, path, line) for path, line in uses)
        ),
        *(
            f"The assumption {spelled(Setting(offset, option, occurrence), source)} changed nothing: "
            "no such guess was made there."
            for (offset, topic, occurrence), option in assumed.by_site.items()
            if (offset, topic) not in keys
        ),
    ]


def sentences(trace: Iterable[Event]) -> list[str]:
    """A sentence for each kind of assumption that the run used, in the order of first use."""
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
