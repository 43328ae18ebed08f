"""A stack trace or a `dumpasync` listing from production, in the terms of the source."""

from collections.abc import Sequence
from pathlib import Path

from movenext.platform.stack import on_deep_stack
from movenext.source.diagnostics import Diagnostic, SourceError
from movenext.source.limits import DEFAULT_LIMITS, Limits
from movenext.stacks.frames import Folded, Frame, Stack
from movenext.stacks.plumbing import is_plumbing
from movenext.stacks.reading import RawFrame, read


@on_deep_stack
def stack(text: str, paths: Sequence[Path] = (), limits: Limits = DEFAULT_LIMITS, encoding: str | None = None) -> Stack:
    if len(text) > limits.source_size:
        raise SourceError(Diagnostic(f"the text is longer than {limits.describe('source_size')}", cause="limit"))
    items = list(read(text))
    if not any(isinstance(item, RawFrame) for item in items):
        raise SourceError(Diagnostic("no .NET stack frame was found in this text"))
    locator = None
    if paths:
        from movenext.grammar.workspace import Workspace
        from movenext.stacks.locating import Locator

        locator = Locator(Workspace(paths, limits, encoding=encoding))
    rows: list[Frame | Folded | str] = []
    for at, item in enumerate(items):
        if isinstance(item, str):
            rows.append(item)
        elif not is_plumbing(item, items[max(0, at - 5) : at]):
            rows.append(locator.locate(item) if locator else item.as_frame())
        elif rows and isinstance(rows[-1], Folded):
            rows[-1] = Folded(rows[-1].count + 1)
        else:
            rows.append(Folded(1))
    return Stack(rows, locator.problems if locator else [])
