"""Finding the frames in pasted text, and taking apart the names that Roslyn generates."""

import html
import re
from collections.abc import Iterator

from msgspec import Struct

from movenext.stacks.frames import Frame, FrameKind

_NAME = r"(?:[\w.`+/:<>$|@\[\]*?-]|,[ ]?+(?=[\w\[]))++"
_AT = r"(?:(?<!\S)at|(?:^|(?<=\s\s)|(?<=\t))\S{1,6})"
"""In other languages it is one short word too, after the indent."""
_CALL = re.compile(
    rf"""(?: {_AT}[ ]++ | \.(?:dll|exe)! | ^[ \t>]*+(?:[0-9a-fA-F]{{8,16}}[ ]++)*+(?![\w.]+\.(?:dll|exe)!) )
    (?: async[ ] )? (?: {_NAME}[ ](?![(]) (?<!(?<!\S)at[ ]) )??
    (?P<name>{_NAME}) [ ]?\( (?P<parameters>[^()]*+) \)
    (?: \+(?P<local>\w*+)\([^()]*+\)(?:[ ]=>[ ]\{{[ ]\}})? )?
    (?P<rest> .*? ) (?= [ ]at[ ] | $ )""",
    re.VERBOSE,
)
_DUMPED = re.compile(
    rf"(?:[0-9a-fA-F]{{8,16}}|\[\d+\]) ++[0-9a-fA-F]{{8,16}} ++\( *(?P<state>-?\d*)\) (?P<name>{_NAME})"
)
_REPORTED_LINE = re.compile(r"(?:\.(?:cs|razor|cshtml)(?:: ?(?:[^\W\d]+ )?| @ )|\bLine )(\d{1,9})")
_PROSE = re.compile(r"[.;]|(?! Line )[ ,.]++[^\W\d][^/\\:<\[]*+")
"""After a call, it shows a message that mentions a method, and not a frame."""
_SEPARATOR = re.compile(r"---[^>-]*---|<---|\[(?:External Code|Async Call Stack|Resuming Async Method)\]")
_ESCAPE = re.compile(r"(?:\\r)?\\n(?=\s|\\t|-|at )|#012|<br ?/?>|\\u00([0-9a-fA-F]{2})")
_MACHINE = re.compile(r"<(.+)>d(?:__(\d+))?")
_NESTED = re.compile(r"<(.*)>(?:b__|g__(\w+)\|)[\w]+")
_ENTRY = "<Main>$"


class RawFrame(Struct):
    """A frame as the text gives it."""

    types: list[tuple[str, int | None]]
    """The parts of the type's full name, each with its arity where the text shows one."""
    member: str
    """The member's name in metadata: `Load`, `get_Total` or `.ctor`."""
    ordinal: int | None = None
    """Its number among the members of its type, which the name of its state machine carries."""
    nested: tuple[str, str] | None = None
    """For a lambda or a local function, the names of its display class, if it has one, and of its method."""
    local: str | None = None
    """The name of a local function."""
    machine_member: str | None = None
    """For a frame of a state machine, the machine's own method."""
    parameters: list[str] | None = None
    state: int | None = None
    line: int | None = None

    @property
    def type(self) -> str:
        return ".".join(name for name, _ in self.types)

    @property
    def simple_name(self) -> str:
        """Without the interface that it implements."""
        return self.member if self.member.startswith(".") else re.split(r"[.-]", self.member)[-1]

    def as_frame(self) -> Frame:
        name = self.simple_name
        kind: FrameKind = "method"
        if name in (".ctor", ".cctor"):
            name, kind = self.types[-1][0], "constructor"
        elif re.match("(get|set|add|remove)_", name):
            name, kind = name.partition("_")[2], "accessor"
        if self.nested:
            name, kind = (self.local, "local function") if self.local else (name, "lambda")
        return Frame("Main" if name == _ENTRY else name, self.type, kind, self.state, reported_line=self.line)


def read(text: str) -> Iterator[RawFrame | str]:
    """Each frame, and each line that is something else, such as an exception's message."""
    for line in _unescaped(text).splitlines():
        if dumped := _DUMPED.search(line):
            state = int(dumped["state"][:9]) if dumped["state"].strip("-") else None
            frame = _frame(f"{dumped['name']}.MoveNext", None, None)
            if frame and frame.machine_member:
                frame.state = state
                yield frame
            else:
                yield _described(dumped["name"])
            continue
        calls = [(call, frame) for call in _CALL.finditer(line) if (frame := _frame_of(call))]
        # What stands before the first is a log's prefix, unless the whole exception is on one line.
        other = line if not calls else line[: calls[0][0].start()] if len(calls) > 1 else ""
        if other.strip() and not _SEPARATOR.search(other):
            yield re.sub(r"\b[0-9a-fA-F]{16} ", "", other.strip())
        yield from (frame for _, frame in calls)


def _unescaped(text: str) -> str:
    """Logs keep traces in JSON strings, in HTML and on one syslog line."""
    text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)) if match[1] else "\n", text)
    return html.unescape(text) if "&lt;" in text else text


def _described(waiter: str) -> str:
    return (
        "  a thread that blocks on it, in Wait() or .Result" if waiter.endswith("+SetOnInvokeMres") else f"  {waiter}"
    )


def _frame_of(call: re.Match[str]) -> RawFrame | None:
    if _PROSE.fullmatch(call["rest"]):
        return None
    written = call["parameters"]
    reported = _REPORTED_LINE.search(f"{written} {call['rest']}")
    # Application Insights puts the assembly where the parameters would be.
    parameters = None if "Version=" in written else [each.strip() for each in _split(written, ",") if each.strip()]
    frame = _frame(call["name"], parameters, int(reported[1]) if reported else None)
    if frame and call["local"] is not None:
        frame.nested, frame.local = ("", ""), call["local"] or None
    return frame


def _frame(name: str, parameters: list[str] | None, line: int | None) -> RawFrame | None:
    parts = _split(re.sub(r"[.:]\.(c?ctor)$", r".#\1", name), ".+/:")
    if len(parts) < 2 or not all(parts):
        return None
    generated = next((at for at, part in enumerate(parts) if part.startswith("<")), len(parts) - 1)
    types, own = [_with_arity(part) for part in parts[:generated]], [_with_arity(part)[0] for part in parts[generated:]]
    display_class = own.pop(0) if own[0].startswith("<>c") and len(own) > 1 else ""
    if not types:
        return None
    frame = RawFrame(types, own[0].replace("#", "."), parameters=parameters, line=line)
    if machine := _MACHINE.fullmatch(frame.member):
        frame.member, frame.machine_member, frame.parameters = machine[1], own[-1], None
        frame.ordinal = int(machine[2][:9]) if machine[2] else None
    if nested := _NESTED.fullmatch(frame.member):
        frame.nested = display_class if "DisplayClass" in display_class else "", frame.member
        frame.member, frame.local, frame.parameters = nested[1], nested[2], None
    frame.member = re.sub(r"^-(?=c?ctor$)", ".", frame.member)
    return frame


def _with_arity(part: str) -> tuple[str, int | None]:
    """``Bus`1``, `Bus<System.Int32>` and `Run[T]` all have one type parameter."""
    if generic := re.fullmatch(r"(.+?)`(\d{1,3})(?:[\[<].*)?", part):
        return generic[1], int(generic[2])
    if part.endswith(("]", ">")):
        depth = 0
        for at in reversed(range(len(part))):
            depth += (part[at] in "]>") - (part[at] in "[<")
            if depth == 0 and at:
                return part[:at], len(_split(part[at + 1 : -1], ","))
    return part, None


def _split(text: str, separators: str) -> list[str]:
    """Only outside brackets."""
    parts, depth, start = [], 0, 0
    for at, character in enumerate(text):
        depth += (character in "<[") - (character in ">]")
        if depth == 0 and character in separators:
            parts.append(text[start:at])
            start = at + 1
    return [*parts, text[start:]]
