"""Values to JSON text."""

import base64
import math
import re
from decimal import Decimal

from movenext.library.json.contracts import TEXT_FORMATS, Contracts, Slot, element_type, entry_types
from movenext.library.json.document import Element
from movenext.library.json.parsing import MOST_DEPTH, Node
from movenext.semantics import core
from movenext.semantics.hierarchy import library_name, without_nullable
from movenext.semantics.types import ArrayType, TupleType, Type
from movenext.values.cultures import INVARIANT, using_culture
from movenext.values.defaults import default_of
from movenext.values.dispatch import call
from movenext.values.equality import equals
from movenext.values.numbers import Char, EnumValue, type_of
from movenext.values.objects import Value
from movenext.values.sequences import collect
from movenext.values.strand import NotModeled, reserve
from movenext.values.text import to_text
from movenext.values.unknown import Unknown, UnknownUsed

_UNSAFE = re.compile(r"""[^ -~]|["&'+<>`\\]""")
_ESCAPES = {"\n": "\\n", "\r": "\\r", "\t": "\\t", "\b": "\\b", "\f": "\\f", "\\": "\\\\"}


def _quoted(text: str) -> str:
    """.NET's default encoder also escapes what is unsafe in HTML."""
    return '"' + _UNSAFE.sub(lambda unit: _ESCAPES.get(unit[0]) or f"\\u{ord(unit[0]):04X}", text) + '"'


def _invariant(value: Value, format: str | None = None) -> str:
    return using_culture(INVARIANT, lambda: to_text(value, format))


class Writer:
    def __init__(self, options: Value) -> None:
        self._contracts = Contracts(options)
        self._is_indented = self._contracts.option("WriteIndented")

    def write(self, value: Value, type: Type, depth: int = 0, slot: Slot | None = None) -> str:
        """The declared type decides which members are written, unless it is `object`."""
        if (scalar := self._scalar(value, slot)) is not None:
            return scalar
        if depth >= MOST_DEPTH:
            raise NotModeled("the error for a cycle of objects in JSON")
        if isinstance(value, Element):
            return self._node(value.node, depth)
        type = type_of(value) if type == core.OBJECT else without_nullable(type)
        if type == ArrayType(core.BYTE):
            return f'"{base64.b64encode(bytes(value.items)).decode()}"'
        if entry := entry_types(type):
            pairs = [(_invariant(pair.fields[0]), pair.fields[1]) for pair in collect(value)]
            return self._object([(key, self.write(item, entry[1], depth + 1)) for key, item in pairs], depth)
        if element := element_type(type):
            return self._list("[]", [self.write(item, element, depth + 1) for item in collect(value)], depth)
        if isinstance(type, TupleType) and not self._contracts.option("IncludeFields"):
            return "{}"
        held = [(slot, slot.get(value)) for slot in self._contracts.slots(type)]
        kept = [(slot, item) for slot, item in held if not self._is_omitted(item, slot)]
        return self._object([(slot.name, self.write(item, slot.type, depth + 1, slot)) for slot, item in kept], depth)

    def _is_omitted(self, value: Value, slot: Slot) -> bool:
        condition = self._contracts.ignores(slot)
        if condition == "WhenWritingDefault":
            return equals(value, default_of(slot.type))
        return condition == "WhenWritingNull" and value is None

    def _scalar(self, value: Value, slot: Slot | None) -> str | None:
        if isinstance(value, Unknown):
            raise UnknownUsed(f"JSON for {value.name}")
        if value is None or isinstance(value, bool):
            return "null" if value is None else str(value).lower()
        if isinstance(value, str | Char):
            return _quoted(to_text(value))
        if isinstance(value, EnumValue):
            name = to_text(value)
            is_named = self._contracts.names_enum(value.type, slot) and name[0].isalpha()
            return _quoted(name) if is_named else str(int(value))
        if isinstance(value, float) and not math.isfinite(value):
            raise NotModeled("the error for a number that JSON cannot hold")
        if isinstance(value, int | float | Decimal):
            return _invariant(value)
        if (kind := library_name(value.type)) in TEXT_FORMATS:
            return f'"{_invariant(value, TEXT_FORMATS[kind])}"'
        return _quoted(call(value, "get_OriginalString")) if kind == "Uri" else None

    def _node(self, node: Node, depth: int) -> str:
        if node.kind == "Object":
            return self._object([(name, self._node(item, depth + 1)) for name, item in node.value], depth)
        if node.kind == "Array":
            return self._list("[]", [self._node(item, depth + 1) for item in node.value], depth)
        return _quoted(node.value) if node.kind == "String" else node.raw

    def _object(self, pairs: list[tuple[str, str]], depth: int) -> str:
        colon = ": " if self._is_indented else ":"
        return self._list("{}", [_quoted(name) + colon + text for name, text in pairs], depth)

    def _list(self, brackets: str, items: list[str], depth: int) -> str:
        reserve(sum(map(len, items)))
        outer, inner = ("\n" + "  " * level if self._is_indented and items else "" for level in (depth, depth + 1))
        return brackets[0] + inner + f",{inner}".join(items) + outer + brackets[1]
