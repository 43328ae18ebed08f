"""How to run a snippet: said by the caller, or by comments such as `// host: ui` at the top of the snippet."""

import re
from typing import get_args

from msgspec import Struct
from msgspec.structs import asdict, replace

from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.source.limits import DEFAULT_LIMITS, Limits
from movenext.source.text import SourceText
from movenext.trace.subjects import HostName

HOST_NAMES: tuple[HostName, ...] = get_args(HostName)
DEFAULT_CORES = 8
MAX_CORES = 1024

_DIRECTIVE = re.compile(r"\s*//\s*(host|framework|entry|cores|assume|schedule):\s*(.*?)\s*")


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


def options_in(source: SourceText) -> Options:
    """What the comments above the first line of code ask for."""
    options = Options()
    for number, line in enumerate(source.lines, 1):
        if line.strip() and not line.lstrip().startswith("//"):
            break
        if directive := _DIRECTIVE.fullmatch(line):
            try:
                options = _with_directive(options, *directive.groups())
            except ValueError as error:
                raise SourceError(Diagnostic(str(error), number, directive.start(2) + 1, source_line=line)) from None
    return options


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
