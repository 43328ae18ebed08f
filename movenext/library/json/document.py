"""`JsonElement`."""

import re
from collections.abc import Callable
from typing import get_args

from movenext.library.collections.enumerables import Deferred
from movenext.library.declaration import declare, declare_enum
from movenext.library.io.plumbing import Lifetime
from movenext.library.json.parsing import Kind, Node
from movenext.library.system.exceptions import KEY_NOT_FOUND
from movenext.library.system.number_parsing import STYLES, parse_number
from movenext.semantics import core
from movenext.semantics.types import NamedType
from movenext.values.cultures import INVARIANT, using_culture
from movenext.values.exceptions import FORMAT, INDEX_OUT_OF_RANGE, INVALID_OPERATION, Catching, thrown
from movenext.values.numbers import EnumValue
from movenext.values.objects import Instance, Object, Reference, Value

_JSON = "System.Text.Json"
_KINDS = {name: number for number, name in enumerate(("Undefined", *get_args(Kind)))}
_KIND = declare_enum(_JSON, "JsonValueKind", flags=False, **_KINDS)

element = declare(_JSON, "struct JsonElement")
pair = declare(_JSON, "struct JsonProperty")


class Element(Object):
    type = element.type

    def __init__(self, node: Node | None = None, lifetime: Lifetime | None = None) -> None:
        self._node = node
        self._lifetime = lifetime
        """The lifetime of the `JsonDocument` that it belongs to."""

    def child(self, node: Node) -> "Element":
        return Element(node, self._lifetime)

    @property
    def node(self) -> Node:
        if self._node is None:
            raise thrown(INVALID_OPERATION)
        if self._lifetime:
            self._lifetime.check(self)
        return self._node

    @property
    def kind(self) -> EnumValue:
        return EnumValue(_KIND, _KINDS[self.node.kind] if self._node else 0)

    def expect(self, *kinds: Kind, called: str = "") -> Node:
        if self.node.kind not in kinds:
            message = f"The requested operation requires an element of type '{called or kinds[0]}', but the target "
            raise thrown(INVALID_OPERATION, f"{message}element has type '{self.node.kind}'.")
        return self.node

    def find(self, name: str) -> "Element | None":
        return next((self.child(node) for key, node in reversed(self.expect("Object").value) if key == name), None)

    def text(self) -> str:
        if self._node is None or self.node.kind == "Null":
            return ""
        texts: dict[str, str] = {"String": self._node.value, "True": "True", "False": "False"}
        return texts.get(self._node.kind, self._node.raw)


def number_in(text: str, type: NamedType) -> Value:
    """None unless the text is a number that the type can hold."""
    is_whole = type in core.INTEGER_RANGES
    if re.fullmatch(r"-?[0-9]+" if is_whole else r"-?[0-9][0-9.eE+-]*", text):
        with Catching():
            return using_culture(INVARIANT, lambda: parse_number(type, text, None if is_whole else STYLES["Float"]))
    return None


def _number_getter(type: NamedType) -> Callable[[Element], Value]:
    def get(self: Element) -> Value:
        if (number := number_in(self.expect("Number").raw, type)) is None:
            raise thrown(FORMAT)
        return number

    return get


@element.member("JsonElement GetProperty(string propertyName)")
def get_property(self: Element, name: str) -> Element:
    if (found := self.find(name)) is None:
        raise thrown(KEY_NOT_FOUND, "The given key was not present in the dictionary.")
    return found


@element.member("bool TryGetProperty(string propertyName, out JsonElement value)")
def try_get_property(self: Element, name: str, value: Reference) -> bool:
    value.set((found := self.find(name)) or Element())
    return found is not None


@element.member("JsonElement this[int index] { get; }")
def item_at(self: Element, index: int) -> Element:
    items = self.expect("Array").value
    if index not in range(len(items)):
        raise thrown(INDEX_OUT_OF_RANGE)
    return self.child(items[index])


@element.member("IEnumerable<JsonElement> EnumerateArray()")
def enumerate_array(self: Element) -> Deferred:
    items = self.expect("Array").value
    return Deferred(element.type, lambda: map(self.child, items))


@element.member("IEnumerable<JsonProperty> EnumerateObject()")
def enumerate_object(self: Element) -> Deferred:
    pairs = self.expect("Object").value
    return Deferred(pair.type, lambda: (Instance(pair.type, [name, self.child(node)]) for name, node in pairs))


for _keyword, _name in (("int", "Int32"), ("long", "Int64"), ("double", "Double"), ("decimal", "Decimal")):
    element.member(f"{_keyword} Get{_name}()")(_number_getter(core.KEYWORD_TYPES[_keyword]))
element.member("static JsonElement default()")(Element)
element.member("JsonValueKind ValueKind { get; }")(lambda self: self.kind)
element.member("string GetString()")(lambda self: self.expect("String", "Null").value)
element.member("bool GetBoolean()")(lambda self: self.expect("True", "False", called="Boolean").kind == "True")
element.member("int GetArrayLength()")(lambda self: len(self.expect("Array").value))
element.member("string GetRawText()")(lambda self: self.node.raw)
element.member("override string ToString()")(Element.text)
element.member("JsonElement Clone()")(lambda self: Element(self.node))
pair.member("string Name { get; }")(lambda self: self.fields[0])
pair.member("JsonElement Value { get; }")(lambda self: self.fields[1])
pair.member("override string ToString()")(lambda self: f'"{self.fields[0]}":{self.fields[1].node.raw}')
