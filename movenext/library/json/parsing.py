"""JSON text to a tree that remembers its positions, since .NET's messages quote them."""

import json
import re
from typing import Any, Literal, NoReturn

from msgspec import Struct

from movenext.library.system.exceptions import declare_exception
from movenext.semantics import core
from movenext.values.exceptions import Thrown, define_exception, thrown
from movenext.values.strand import NotModeled

MOST_DEPTH = 64
JSON_ERROR = define_exception("System.Text.Json.JsonException", core.EXCEPTION)
READER_ERROR = define_exception("System.Text.Json.JsonReaderException", JSON_ERROR)
declare_exception(JSON_ERROR)
declare_exception(READER_ERROR)

Kind = Literal["Object", "Array", "String", "Number", "True", "False", "Null"]

_SPACE = re.compile(r"[ \t\r\n]*")
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?(?=[ \t\r\n,\]}]|\Z)")
_STRING = re.compile(r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"')
_LITERALS: dict[str, Kind] = {"t": "True", "f": "False", "n": "Null"}
_UNCLOSED = (
    "Expected depth to be zero at the end of the JSON payload. There is an open JSON object or array that should be "
    "closed."
)
_EMPTY = (
    "The input does not contain any JSON tokens. Expected the input to start with a valid JSON token, when "
    "isFinalBlock is true."
)


class Node(Struct):
    kind: Kind
    source: str
    start: int
    end: int
    path: str
    value: Any = None
    """A string's text, an array's nodes, or an object's pairs of name and node."""

    @property
    def raw(self) -> str:
        return self.source[self.start : self.end]

    def error(self, message: str) -> Thrown:
        """An error whose position is just past the value's first token."""
        at = self.start + 1 if self.kind in ("Object", "Array") else self.end
        return thrown(JSON_ERROR, f"{message} Path: {self.path} | {_position(self.source, at)}", Path=self.path)


def _position(source: str, at: int) -> str:
    *before, line = source[:at].split("\n")
    paired = line.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return f"LineNumber: {len(before)} | BytePositionInLine: {len(paired.encode())}."


def parse(source: str, tells_path: bool) -> Node:
    parser = _Parser(source, tells_path)
    if not parser.next():
        parser.fail(_EMPTY, "$")
    root = parser.value("$", 0)
    if extra := parser.next():
        parser.fail(f"'{extra}' is invalid after a single JSON value. Expected end of data.", "$")
    return root


class _Parser:
    def __init__(self, source: str, tells_path: bool) -> None:
        self._source = source
        self._tells_path = tells_path
        self._at = 0

    def fail(self, message: str, path: str) -> NoReturn:
        position = _position(self._source, self._at)
        if self._tells_path:
            raise thrown(JSON_ERROR, f"{message} Path: {path} | {position}", Path=path)
        raise thrown(READER_ERROR, f"{message} {position}")

    def next(self) -> str:
        self._token(_SPACE)
        return self._source[self._at : self._at + 1]

    def _inside(self, path: str) -> str:
        return self.next() or self.fail(_UNCLOSED, path)

    def _token(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self._source, self._at)
        if match is None:
            raise NotModeled("the error for this kind of malformed JSON")
        self._at = match.end()
        return match[0]

    def value(self, path: str, depth: int) -> Node:
        first, start = self._inside(path), self._at
        kind: Kind
        value: Any = None
        if depth > MOST_DEPTH:
            raise NotModeled("JSON that nests this deep")
        if first in "[{":
            kind, value = "Array" if first == "[" else "Object", self._items(first == "[", path, depth + 1)
        elif first == '"':
            kind, value = "String", self._string()
        elif first in _LITERALS:
            kind = self._literal(_LITERALS[first], path)
        elif first in "-0123456789":
            kind, _ = "Number", self._token(_NUMBER)
            if depth and self._at == len(self._source):
                raise NotModeled("the error for JSON that is cut off in a number")
        else:
            self.fail(f"'{first}' is an invalid start of a value.", path)
        return Node(kind, self._source, start, self._at, path, value)

    def _string(self) -> str:
        # One escape at a time, so that a surrogate pair stays two code units.
        return re.sub(r"\\u.{4}|\\.", lambda escape: json.loads(f'"{escape[0]}"'), self._token(_STRING)[1:-1])

    def _literal(self, kind: Kind, path: str) -> Kind:
        word, start = kind.lower(), self._at
        self._at += max(size for size in range(len(word) + 1) if self._source.startswith(word[:size], start))
        if self._at < start + len(word):
            self.fail(f"'{self._source[start:]}' is an invalid JSON literal. Expected the literal '{word}'.", path)
        return kind

    def _items(self, is_array: bool, path: str, depth: int) -> list[Any]:
        items: list[Any] = []
        self._at += 1
        while True:
            here = f"{path}[{len(items)}]" if is_array else path
            if self._inside(here) == "}]"[is_array]:
                self._at += 1
                return items
            if items:
                self._comma(is_array, here)
            items.append(self.value(here, depth) if is_array else self._pair(path, depth))

    def _comma(self, is_array: bool, path: str) -> None:
        if (found := self.next()) != ",":
            self.fail(f"'{found}' is invalid after a value. Expected either ',', '}}', or ']'.", path)
        self._at += 1
        if not self.next():
            raise NotModeled("the error for JSON that is cut off at a comma")
        if self.next() == "}]"[is_array]:
            self.fail(
                f"The JSON {'array' if is_array else 'object'} contains a trailing comma at the end which is not "
                "supported in this mode. Change the reader options.",
                path,
            )

    def _pair(self, path: str, depth: int) -> tuple[str, Node]:
        if (found := self.next()) != '"':
            self.fail(f"'{found}' is an invalid start of a property name. Expected a '\"'.", path)
        name = self._string()
        self._token(re.compile(r"\s*:"))
        return name, self.value(f"{path}.{name}", depth)
