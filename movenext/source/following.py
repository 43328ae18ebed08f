"""Where a place in a text has got to after the text has been edited."""

import re

from movenext.source.text import SourceText

_TOKEN = re.compile(r"\w+|\S")


def followed(offset: int, before: SourceText, after: SourceText) -> int | None:
    """The offset in the edited text, or None if the token that started there is gone."""
    from difflib import SequenceMatcher

    old = before.file_of(offset)
    new = next((file for file in after.files if file.path == old.path), None)
    if new is None:
        return None
    # Comparing is quadratic, so only what lies between the first change and the last is compared.
    head = _common_length(old.text, new.text)
    tail = _common_length(old.text[head:][::-1], new.text[head:][::-1])
    was, now = (
        [each for each in _TOKEN.finditer(file.text) if head <= each.end() and each.start() <= len(file.text) - tail]
        for file in (old, new)
    )
    place = offset - old.start
    index = next((index for index, each in enumerate(was) if each.start() == place), None)
    if index is None:
        return new.start + place + (0 if place < head else len(new.text) - len(old.text))
    matcher = SequenceMatcher(None, [each[0] for each in was], [each[0] for each in now], autojunk=False)
    kept = (b + index - a for a, b, size in matcher.get_matching_blocks() if a <= index < a + size)
    return next((new.start + now[each].start() for each in kept), None)


def _common_length(one: str, other: str) -> int:
    differences = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
