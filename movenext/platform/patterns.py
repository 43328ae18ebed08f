"""Regular expressions, on the `regex` package, whose syntax is nearer to .NET's than that of `re`."""

import re
from collections.abc import Iterator

import regex

Pattern = regex.Pattern[str]
_PATIENCE_SECONDS = 5


def compile_pattern(text: str, flags: re.RegexFlag) -> Pattern | None:
    """None if the pattern is not understood."""
    try:
        return regex.compile(text, flags.value)
    except regex.error:
        return None


def matches(pattern: Pattern, text: str) -> Iterator[regex.Match[str]]:
    """Raises `TimeoutError` if the pattern backtracks for too long."""
    return pattern.finditer(text, timeout=_PATIENCE_SECONDS)
