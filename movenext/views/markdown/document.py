"""A Markdown file as its exact lines, and the directives in it.

<!-- movenext diagram --kind sequence -->       the directive
```mermaid                                      the block that it owns
```
<!-- /movenext -->                              the end of that block
"""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Mapping
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec import Struct

from movenext.source.diagnostics import Diagnostic, SourceError

END = "<!-- /movenext -->"
_CSHARP = re.compile(r"(csharp|cs|c#)(?![\w-])", re.IGNORECASE)
_BOM = "\ufeff"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_OPENING = re.compile(r"^ *<!--\s*(/?)movenext(?=\s|-->)", re.MULTILINE)
_MARGIN = "> \t\r\n"
_IMAGE = re.compile(r"!\[.*\]\([^\s()]*\.(svg|png)\)", re.IGNORECASE)
_VERBATIM_HTML = re.compile(r"\s*<(!--|pre|script|style|textarea)", re.IGNORECASE)


class Fence(Struct, frozen=True):
    """C# that a directive can run."""

    text: str
    line: int
    """Of its first line of code. Lines count from 1."""


class Directive(Struct, eq=False):
    command_line: str
    line: int
    column: int
    fence: Fence | None
    """The nearest C# fence above it that is not generated."""
    unlabelled: int | None
    """The line of a fence with no stated language, if one stands between `fence` and the directive."""
    owned: range
    """Indexes of the lines between it and its end marker."""
    has_end: bool = False


class Document:
    def __init__(self, data: bytes) -> None:
        if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            raise SourceError(Diagnostic("this file is UTF-16; save it as UTF-8"))
        # Bytes that are not UTF-8 survive the round trip.
        text = data.decode("utf-8", "surrogateescape")
        self._bom = _BOM if text.startswith(_BOM) else ""
        text = text.removeprefix(_BOM)
        self.lines: list[str] = _LINE.findall(text)
        self.directives: list[Directive] = []
        self._fence: Fence | None = None
        self._unlabelled: int | None = None
        self._below: list[Token] = []
        """The blocks since the latest marker."""
        for token in MarkdownIt("commonmark").disable("inline").parse(text):
            if token.type == "html_block" and _OPENING.match(token.content):
                self._marker(token)
            elif token.map and token.type != "paragraph_open":
                self._check_hides_nothing(token)
                self._below.append(token)

    def error_at(self, line: int, message: str) -> SourceError:
        text = self.lines[line - 1].rstrip("\r\n")
        return SourceError(Diagnostic(message, line, max(0, text.find("<!--")) + 1, source_line=text))

    def _check_hides_nothing(self, token: Token) -> None:
        """Refuses a directive inside an HTML block, which runs to the next blank line.

        There it would go stale unnoticed.
        """
        if token.type == "html_block" and token.map and not _VERBATIM_HTML.match(token.content):
            if hidden := _OPENING.search(token.content):
                line = token.map[0] + token.content.count("\n", 0, hidden.start()) + 1
                raise self.error_at(line, "this comment is part of the HTML above it; put a blank line between them")

    def _marker(self, token: Token) -> None:
        opening = _OPENING.match(token.content)
        assert token.map and opening
        first, after = token.map
        inside, closing, rest = token.content[opening.end() :].partition("-->")
        if not closing or rest.strip():
            raise self.error_at(first + 1, "this comment must end with -->, and nothing may follow it on that line")
        below, self._below = self._below, []
        if opening[1]:
            self._close(first, below)
            return
        for block in below:
            if block.type == "fence" and block.map and _CSHARP.match(block.info.strip()):
                self._fence, self._unlabelled = Fence(block.content, block.map[0] + 2), None
            elif block.type in ("fence", "code_block") and block.map and not block.info.strip():
                self._unlabelled = block.map[0] + 1
        column = self.lines[first].find("<!--") + 1
        self.directives.append(
            Directive(inside.strip(), first + 1, column, self._fence, self._unlabelled, range(after, after))
        )

    def _close(self, index: int, between: list[Token]) -> None:
        if not self.directives or self.directives[-1].has_end:
            raise self.error_at(index + 1, "this ends a generated block, but no directive above it starts one")
        directive = self.directives[-1]
        owned = range(directive.owned.start, index)
        if (stray := self._first_not_generated(owned, between)) is not None:
            raise self.error_at(
                stray + 1,
                f"this is not generated, but stands between the directive on line {directive.line} and its end marker "
                f"on line {index + 1}, where it would be replaced; move it out",
            )
        directive.owned, directive.has_end = owned, True

    def _first_not_generated(self, owned: range, blocks: list[Token]) -> int | None:
        """The first block that cannot have been generated.

        A generated one is a single fence, or an image on its own line.
        """
        written = [index for index in owned if self.lines[index].strip(_MARGIN)]
        fence = next((block.map for block in blocks if block.type == "fence"), None)
        images = [index for index in written if _IMAGE.fullmatch(self.lines[index].strip(_MARGIN))]
        generated = range(*fence) if fence else images[:1]
        return next((index for index in written if index not in generated), None)

    def with_blocks(self, blocks: Mapping[Directive, list[str]]) -> bytes:
        """The file with these lines in each directive's block. They take its margin and its line ending."""
        lines, copied = [self._bom], 0
        for directive in self.directives:
            lines += self.lines[copied : directive.owned.start]
            copied = directive.owned.stop
            margin = re.sub(r"[^>\t]", " ", self.lines[directive.line - 1][: directive.column - 1])
            own_ending = _ending_of(lines[-1])
            ending = own_ending or _ending_of(self.lines[0]) or "\n"
            lines += [] if own_ending else [ending]
            lines += ((margin + line).rstrip() + ending for line in blocks[directive])
            lines += [] if directive.has_end else [margin + END + own_ending]
        return "".join([*lines, *self.lines[copied:]]).encode("utf-8", "surrogateescape")


def _ending_of(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]


def fenced(language: str, text: str) -> list[str]:
    """`text` in a code fence that nothing in it can close."""
    fence = "`" * max(3, max(map(len, re.findall("`+", text)), default=0) + 1)
    lines = _LINE.findall(text.encode("utf-8", "backslashreplace").decode().strip("\r\n"))
    return [fence + language, *(line.rstrip("\r\n") for line in lines), fence]


def image(description: str, address: str) -> list[str]:
    escaped = re.sub(r"[][\\<>&`*]", r"\\\g<0>", description)
    return [f"![{escaped}]({quote(address)})"]
