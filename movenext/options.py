"""How to run a snippet: said by the caller, or by comments such as `// host: ui` in the snippet."""

import re
from collections.abc import Iterator
from typing import get_args

from msgspec import Struct
from msgspec.structs import asdict, replace

from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.source.limits import DEFAULT_LIMITS, Limits
from movenext.syntax import CompilationUnit
from movenext.trace.subjects import HostName

HOST_NAMES: tuple[HostName, ...] = get_args(HostName)
DEFAULT_CORES = 8
MAX_CORES = 1024

_DIRECTIVE = re.compile(r"\s*//\s*(host|framework|entry|cores|assume|schedule):\s*(.*?)\s*", re.IGNORECASE)
_SCHEDULE = re.compile(r"(?:[0-9a-f]+:)?[drsw][0-9.-]*(?:\+\S+)?")


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """None leaves a choice to the snippet's comments, and then to inference."""

    host: str | None = None
    framework: str | None = None
    """It chooses its host, and is left aside on any other."""
    entry: str | None = None
    cores: int | None = None
    assume: tuple[str, ...] = ()
    schedule: str | None = None
    debug: bool = False
    library: bool = False
    strict: bool = False
    limits: Limits = DEFAULT_LIMITS

    def over(self, weaker: "Options") -> "Options":
        """These options, with `weaker` filling in what they leave open."""
        left_open = {name: value for name, value in asdict(weaker).items() if asdict(self)[name] is None}
        if self.framework:
            left_open.pop("host", None)
        return replace(self, **left_open, assume=weaker.assume + self.assume)


def host_named(name: str) -> HostName:
    if name not in HOST_NAMES:
        raise ValueError(f"there is no host named {name!r}; the hosts are {', '.join(HOST_NAMES)}")
    return name


def core_count(count: int | str) -> int:
    if not (str(count).isdecimal() and len(str(count)) < 10 and 1 <= int(count) <= MAX_CORES):
        raise ValueError(f"cores must be a whole number from 1 to {MAX_CORES}, not {count!r}")
    return int(count)


def options_in(unit: CompilationUnit) -> Options:
    """What the comments ask for.

    `// Host: our build server` is only a remark. So a value that the option does not take is a mistake only where the
    comment is surely meant for us: in small letters, above the first statement or declaration.
    """
    options = Options()
    code_line = unit.source.line_of(unit.members[0].span.start) if unit.members else 0
    for number, directive in _directives(unit):
        name, value = directive[1].lower(), directive[2]
        is_surely_meant = directive[1] == name and number < code_line
        try:
            if is_surely_meant or _could_be(name, value, unit.source.text):
                options = _with_directive(options, name, value.lower() if name in ("host", "framework") else value)
        except ValueError as error:
            if is_surely_meant:
                mistake = Diagnostic(str(error), number, directive.start(2) + 1, source_line=directive.string)
                raise SourceError(mistake) from None
    return options


def _directives(unit: CompilationUnit) -> Iterator[tuple[int, re.Match[str]]]:
    """Each comment of the first file that fills its line, even one that was tidied away with the prose around it."""
    file = unit.source.files[0]
    commented = {unit.source.line_of(span.start) for span in unit.comments if span.start < file.span.end}
    pasted = re.split(r"\r+\n|[\r\n]", unit.paste.original)
    for number, (line, original) in enumerate(zip(file.lines, pasted, strict=False), 1):
        if directive := _DIRECTIVE.fullmatch(line if number in commented else "" if line.strip() else original):
            yield number, directive


def _could_be(name: str, value: str, code: str) -> bool:
    """For the two options whose values are checked only later."""
    if name == "entry":
        return (
            re.search(rf'\b{re.escape(value.rpartition(".")[2])}\(|"{re.escape(value.rpartition(" ")[2])}"', code)
            is not None
        )
    return name != "schedule" or _SCHEDULE.fullmatch(value) is not None


def _with_directive(options: Options, name: str, value: str) -> Options:
    if name == "assume":
        from movenext.library.standins.assumptions import Assumptions

        Assumptions([value])
        return replace(options, assume=(*options.assume, value))
    if name == "framework":
        from movenext import frameworks

        frameworks.named(value)
    checked = host_named(value) if name == "host" else core_count(value) if name == "cores" else value
    return replace(options, **{name: checked})
