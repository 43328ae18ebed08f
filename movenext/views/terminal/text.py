"""Escaping the user's text for a terminal, and wrapping ours to the screen."""

import os
import textwrap
from contextlib import suppress

_VISIBLE = {
    code: f"\\u{code:04x}"
    for code in (*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A))
    if chr(code) not in "\n\t"
}
_WIDEST_PROSE = 110
_STANDARD_OUTPUT = 1


def safe(text: str) -> str:
    """`text` with its control characters escaped, so that a terminal does not act on them."""
    return text.replace("\r\n", "\n").translate(_VISIBLE)


def screen_width() -> int:
    """As `shutil` finds it, whose import would load three compression libraries."""
    columns = int(chosen) if (chosen := os.environ.get("COLUMNS", "")).isdecimal() else 0
    with suppress(OSError):
        columns = columns or os.get_terminal_size(_STANDARD_OUTPUT).columns
    return max(40, columns or _WIDEST_PROSE)


def wrapped(text: str, first: str = "", rest: str | None = None, width: int | None = None) -> str:
    """Safe prose that fits the screen. Lines after the first align under its text unless `rest` says otherwise."""
    return textwrap.fill(
        safe(text),
        width or min(screen_width(), _WIDEST_PROSE),
        initial_indent=first,
        subsequent_indent=" " * len(first) if rest is None else rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def wrapped_code(line: str, width: int) -> list[str]:
    """A line of code in pieces of at most `width`, of which the later ones are further indented."""
    if len(line) <= width:
        return [line]
    code = line.lstrip()
    indent = " " * min(len(line) - len(code), width // 2)
    return textwrap.wrap(code, width, initial_indent=indent, subsequent_indent=indent + "    ", break_on_hyphens=False)
