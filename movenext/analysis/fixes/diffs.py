"""An edit as a unified diff."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

_CONTEXT_OF_A_PASTE = 1
_CONTEXT_OF_A_FILE = 2


def diff_of(before: Mapping[str | None, str], after: Mapping[str | None, str]) -> str:
    """For a paste, only the hunks. For files, a patch that `git apply` takes in the current folder."""
    from difflib import unified_diff

    if None in before:
        lines = unified_diff(before[None].splitlines(), after[None].splitlines(), n=_CONTEXT_OF_A_PASTE, lineterm="")
        return "\n".join(list(lines)[2:])
    return "".join(
        line for path, text in after.items() if path in before for line in _patch(path or "", before[path], text)
    )


def relative(path: str) -> str:
    return Path(os.path.relpath(path)).as_posix()


def _patch(path: str, before: str, after: str) -> Iterator[str]:
    from difflib import unified_diff

    name = relative(path)
    # Git ends a name at a tab, and a line only at a line feed.
    old_name, new_name = (f"{side}/{name}" + "\t" * (" " in name) for side in "ab")
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    for line in unified_diff(old, new, old_name, new_name, n=_CONTEXT_OF_A_FILE):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
