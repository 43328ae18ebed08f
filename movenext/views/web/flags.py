"""Removing command-line flags from sentences, since the page has controls in their place."""

import re

_ASIDE_ON_A_FLAG = re.compile(r" \((?:[\w ]+ )?--[a-z]{3,}\b(?:'[^']*'|[^()])*\)")
_SCHEDULE = re.compile(r"--schedule (?=\S)")


def without_flags(sentence: str) -> str:
    return _SCHEDULE.sub("// schedule: ", _ASIDE_ON_A_FLAG.sub("", sentence))
