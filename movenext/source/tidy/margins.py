"""What stands to the left of each line: quoting, line numbers and the marks of a diff."""

import re
from itertools import pairwise

from movenext.source.masking import masked
from movenext.source.paste import Paste
from movenext.source.text import Span
from movenext.source.tidy.editing import lines_of, with_note

_QUOTING = r"(?m)^[ \t]*+(?:(?:>|&gt;)[ \xa0]?)+"
_NUMBER = r"(?m)^[ \t\xa0>*]*+(?:[Ll]ine +)?(\d{1,6})(?:[ \t]*+[:|│]|[.)](?!\d)|(?=[\s{}]|$)|(?=[A-Za-z]{3}))"
_DIFF_HEADER = r"(?:diff --git|index \w+\.\.|--- \S|\+\+\+ \S|@@ |\\ No newline|new file mode).*"


def remove_quoting(paste: Paste) -> Paste:
    marks = list(re.finditer(_QUOTING, paste.text))
    if not _is_on_most_code(marks, paste.text):
        return paste
    margin = marks[0][0].rstrip() + " "
    edits = [(Span(*mark.span()), "") for mark in marks]
    return with_note(paste, edits, "Removed the '>' quoting", lambda code: code.replace("\n", "\n" + margin))


def remove_numbers(paste: Paste) -> Paste:
    marks = list(re.finditer(_NUMBER, paste.text))
    counts_up = sum(int(after[1]) == int(before[1]) + 1 for before, after in pairwise(marks))
    # A gutter that was copied apart from its code leaves each number on a line of its own.
    stand_alone = counts_up >= 2 and all(paste.text[mark.end() : mark.end() + 1] in "\n" for mark in marks)
    if not stand_alone and not (_is_on_most_code(marks, paste.text) and 2 * counts_up >= len(marks) - 1):
        return paste
    margin = "" if stand_alone else " " * len(marks[0][0])
    edits = [(Span(*mark.span()), "") for mark in marks]
    return with_note(paste, edits, "Removed the line numbers", lambda code: code.replace("\n", "\n" + margin))


def remove_diff_marks(paste: Paste) -> Paste:
    # Unlike an operator that continues the line above, a mark comes where a statement may start.
    if not re.search(r"(?:\A|[;{}]|^@@.*)\s*?^(?:\+(?!\+)|-(?![->]))(?:.*[;{}] *$)", masked(paste.text), re.MULTILINE):
        return paste
    edits = []
    for start, line in lines_of(paste.text):
        if re.match(_DIFF_HEADER, line) or (line.startswith("-") and not line.startswith("--")):
            edits.append((Span(start, start + len(line)), ""))
        elif line.startswith("+") and not line.startswith("++"):
            edits.append((Span(start, start + 1), " "))
    message = "Read this as a diff, with the '+' lines and without the '-' lines"
    return with_note(paste, edits, message)


def _is_on_most_code(marks: list[re.Match[str]], text: str) -> bool:
    marked = {mark.start() for mark in marks}
    code = [start in marked for start, line in lines_of(text) if ";" in line or "{" in line or "}" in line]
    return 2 * sum(code) > len(code) if code else bool(marks) and len(marks) > text.strip().count("\n")
