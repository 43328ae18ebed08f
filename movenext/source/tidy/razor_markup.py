"""The C# that rendering Razor markup runs.

    @if (rows != null)                    if (rows != null)
    {                                     {
        <p>@rows.Count</p>        →           _ = rows.Count;
    }                                     }

What stands between a component's tags is left out, since that component decides whether it is rendered.
"""

import re
from typing import NamedTuple

from movenext.source.masking import masked
from movenext.source.text import Span

_IN_MARKUP = re.compile(
    r"(?s)@\*.*?\*@|<!--.*?-->|@@|</(?P<closing>[\w.:-]+)\s*>|<(?P<opening>[A-Za-z][\w.:-]*)|(?P<at>(?<!\w)@)"
)
_IN_A_TAG = re.compile(r"""\s*(?:(?P<end>/?>)|(?P<name>[^\s=>/]+)(?:\s*=\s*(?P<value>["']|(?=@)|[^\s>]+))?)""")
_DIRECTIVE = re.compile(
    r"(?:page|inherits|implements|attribute|layout|rendermode|typeparam|namespace|model|preservewhitespace)[ \t].*"
)
_STATEMENT = re.compile(r"(?:if|foreach|for|while|switch|using|lock)\s*(?=\()|(?:try|do)?\s*(?=\{)")
_NEXT_CLAUSE = re.compile(r"\s*(else\s+if|else|catch|finally)\b\s*")
_NAME = re.compile(r"[A-Za-z_]\w*")
_SUFFIX = re.compile(r"!?\??(?:\.[A-Za-z_]\w*|(?=[(\[]))")
_TOKEN = re.compile(r"""(?s)//[^\n]*|/\*.*?\*/|@\*.*?\*@|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'|\S""")
_NEEDS_A_TARGET_TYPE = re.compile(r"=>|\bawait\b|^[(\s]*(?:new\s*\(|\[|null\b|default\b|delegate\b)")
_VOID_ELEMENTS = frozenset({"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source"})
_DEEPEST = 60


class Piece(NamedTuple):
    """Text that is kept, and what is put around it."""

    span: Span
    before: str = ""
    after: str = ""


class _UnreadableError(Exception):
    pass


def code_in(text: str, start: int, end: int) -> list[Piece]:
    """The C# in the markup, or nothing if any of the markup cannot be read."""
    reader = _Reader(text[:end], start)
    try:
        reader.content()
    except _UnreadableError:
        return []
    return reader.pieces


class _Reader:
    def __init__(self, text: str, position: int) -> None:
        self.pieces: list[Piece] = []
        self._text = text
        self._position = position
        self._depth = 0

    def content(self, of: str | None = None) -> None:
        """Up to the tag that closes the element `of`."""
        while found := _IN_MARKUP.search(self._text, self._position):
            self._position = found.end()
            if found["at"]:
                self._transition()
            elif found["opening"]:
                self._element(found["opening"], must_close=found["opening"] == of)
            elif of and found["closing"] == of:
                return
        if of:
            raise _UnreadableError

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._position):
            self._position = found.end()
        return found

    def _descend(self, levels: int) -> None:
        self._depth += levels
        if self._depth > _DEEPEST:
            raise _UnreadableError

    def _element(self, name: str, must_close: bool) -> None:
        is_component = name[0].isupper()
        while (part := self._take(_IN_A_TAG)) and not part["end"]:
            if part["value"] in ('"', "'", ""):
                self._attribute(part["name"], part["value"])
        if part and part["end"] == ">" and name not in _VOID_ELEMENTS and (must_close or is_component):
            kept = len(self.pieces)
            self._descend(1)
            self.content(name)
            self._descend(-1)
            if is_component:
                del self.pieces[kept:]

    def _attribute(self, name: str, quote: str) -> None:
        start, values = self._position, []
        while not (quote and self._text.startswith(quote, self._position)):
            if self._position >= len(self._text):
                raise _UnreadableError
            self._position += 1
            if self._text[self._position - 1] == "@":
                values.append(self._expression())
            elif self._text[self._position - 1] == "(" and (name[0] == "@" or name[0].isupper()):
                self._position -= 1
                self._skip_brackets()
            if not quote:
                break
        if re.fullmatch(r"@bind(-\w+)?", name):
            values = values or [Span(start, self._position)]
        elif name.startswith(("@", "on")):
            values = []
        for value in values:
            # A component's parameter may be given a method, which is no value.
            if not name[0].isupper():
                self._evaluate(value)
            elif "." in self._text[value.start : value.end]:
                self._evaluate(value, "(object)")
        self._position += len(quote)

    def _transition(self) -> None:
        """What follows an `@`."""
        start = self._position
        if self._take(_STATEMENT):
            self._statement(start)
        elif not self._take(_DIRECTIVE):
            self._evaluate(self._expression())

    def _expression(self) -> Span:
        start = self._position
        if self._text.startswith("(", start):
            self._skip_brackets()
        elif self._take(_NAME):
            while suffix := self._take(_SUFFIX):
                if "." not in suffix[0]:
                    self._skip_brackets()
        return Span(start, self._position)

    def _evaluate(self, span: Span, cast: str = "") -> None:
        code = self._text[span.start : span.end]
        if code.strip() and not _NEEDS_A_TARGET_TYPE.search(masked(code)):
            self.pieces.append(Piece(span, f"_ = {cast}", ";"))

    def _statement(self, start: int) -> None:
        while True:
            if self._text.startswith("(", self._position):
                self._skip_brackets()
            self._block(start)
            if not (clause := self._take(_NEXT_CLAUSE)):
                return
            start = clause.start(1)

    def _block(self, start: int) -> None:
        """Code is kept as it is. Where a statement could begin, a tag or an `@` begins markup."""
        if self._token()[0] != "{":
            raise _UnreadableError
        self._descend(1)
        depth, previous = 1, "{"
        while depth:
            token = self._token()
            if token[0].startswith(("@", "<")) and previous in "{};:":
                self.pieces.append(Piece(Span(start, token.start())))
                self._markup_in_code(token)
                start = self._position
            elif not token[0].startswith(("//", "/*")):
                previous = token[0]
                depth += (previous == "{") - (previous == "}")
        self._descend(-1)
        self.pieces.append(Piece(Span(start, self._position)))

    def _markup_in_code(self, token: re.Match[str]) -> None:
        if self._text.startswith("@:", token.start()):
            self._take(re.compile(".*"))
            return
        self._position = token.start()
        found = self._take(_IN_MARKUP)
        if found is None or found["closing"]:
            raise _UnreadableError
        if found["at"]:
            self._transition()
        elif found["opening"]:
            self._element(found["opening"], must_close=True)

    def _skip_brackets(self) -> None:
        depth = 0
        while True:
            token = self._token()[0]
            depth += (token in ("(", "[")) - (token in (")", "]"))
            if depth <= 0:
                return

    def _token(self) -> re.Match[str]:
        if not (token := _TOKEN.search(self._text, self._position)):
            raise _UnreadableError
        self._position = token.end()
        return token
