"""Regular expressions on `re`, since `regex` has no wheel for a browser. A pattern that it refuses is not modeled."""

import re
import warnings
from collections.abc import Iterator

Pattern = re.Pattern[str]
_ESCAPE_CLASS_OR_NAMED_GROUP = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|(\(\?<)(?![=!])")


def compile_pattern(text: str, flags: re.RegexFlag) -> Pattern | None:
    respelled = _ESCAPE_CLASS_OR_NAMED_GROUP.sub(lambda match: "(?P<" if match[1] else match[0], text)
    try:
        with warnings.catch_warnings(action="ignore"):
            return re.compile(respelled, flags)
    except re.error:
        return None


def matches(pattern: Pattern, text: str) -> Iterator[re.Match[str]]:
    return pattern.finditer(text)
