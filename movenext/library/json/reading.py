"""JSON to values, and `JsonCodec`, through which the C# side of the model reads and writes."""

import base64
import re
from collections.abc import Callable
from typing import cast

from movenext.library import catalog
from movenext.library.declaration import declare
from movenext.library.json.contracts import TEXT_FORMATS, Contracts, Slot, element_type, entry_types
from movenext.library.json.document import Element, number_in
from movenext.library.json.parsing import JSON_ERROR, Node, parse
from movenext.library.json.writing import Writer
from movenext.library.system.arguments import Checked
from movenext.library.system.encoding import byte_array
from movenext.semantics import core
from movenext.semantics.display import display
from movenext.semantics.expressions import Literal
from movenext.semantics.hierarchy import is_nullable, is_value_type, kind_of, library_name, without_nullable
from movenext.semantics.symbols import Method, Variable
from movenext.semantics.types import ArrayType, NamedType, Type
from movenext.values.cultures import INVARIANT, using_culture
from movenext.values.defaults import construct, default_of
from movenext.values.dispatch import call
from movenext.values.enums import enum_members
from movenext.values.exceptions import Catching, thrown
from movenext.values.numbers import Char, EnumValue
from movenext.values.objects import Value
from movenext.values.sequences import array_of
from movenext.values.strand import NotModeled, current_strand
from movenext.values.text import to_text
from movenext.values.type_names import full_name

_MISMATCH = object()
_ROUNDTRIP_KIND = 128
_BASE64 = re.compile(r"([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?")

codec = declare("System.Text.Json", "internal static class JsonCodec")
codec.member("static string Write<T>(T value, object options)", types=True)(
    lambda types, value, options: Writer(options).write(value, *types)
)
Checked(codec)("static JsonElement Parse(string json, Lifetime lifetime)")(
    lambda text, lifetime: Element(parse(text, tells_path=False), lifetime)
)
codec.member("static T Read<T>(string json, object options)", types=True)(
    lambda types, text, options: _Reader(options).read(parse(text, tells_path=True), *types)
)


class _Reader:
    def __init__(self, options: Value) -> None:
        self._contracts = Contracts(options)
        self._slot: Slot | None = None
        """The member that is being read."""

    def read(self, node: Node, type: Type, blamed: Type | None = None) -> Value:
        if node.kind == "Null" and (is_nullable(type) or not is_value_type(type)):
            return None
        value = self._convert(node, without_nullable(type))
        if value is _MISMATCH:
            raise node.error(f"The JSON value could not be converted to {full_name(blamed or type)}.")
        return value

    def _convert(self, node: Node, type: Type) -> Value:
        if type == core.OBJECT or library_name(type) == "JsonElement":
            return Element(node)
        if type == core.BOOL:
            return {"True": True, "False": False}.get(node.kind, _MISMATCH)
        if parse_text := _parser_of(type):
            return parse_text(node.value) if node.kind == "String" else _MISMATCH
        if kind_of(type) == "enum":
            return self._enum(node, cast(NamedType, type))
        if type in core.NUMERIC_TYPES:
            is_quoted = node.kind == "String" and self._contracts.option("ReadsQuotedNumbers")
            number = number_in(node.value if is_quoted else node.raw, type)
            return _MISMATCH if number is None else number
        if entry := entry_types(type):
            return self._dictionary(node, type, *entry) if node.kind == "Object" else _MISMATCH
        if element := element_type(type):
            return self._collection(node, type, element) if node.kind == "Array" else _MISMATCH
        slots = self._contracts.slots(type)
        return self._object(node, cast(NamedType, type), slots) if node.kind == "Object" else _MISMATCH

    def _enum(self, node: Node, type: NamedType) -> Value:
        if node.kind == "String" and self._contracts.names_enum(type, self._slot):
            named = {name.lower(): member for name, member in enum_members(type).items()}
            return named.get(node.value.lower(), _MISMATCH)
        number = number_in(node.raw, core.LONG)
        return _MISMATCH if number is None else EnumValue(type, number)

    def _dictionary(self, node: Node, type: Type, key_type: Type, value_type: Type) -> Value:
        made = _new_collection(type, "Dictionary", key_type, value_type)
        for name, item in node.value:
            key = name if key_type == core.STRING else number_in(name, core.INT) if key_type == core.INT else None
            if key is None:
                raise NotModeled(f"reading a JSON key as {display(key_type)}")
            call(made, "set_Item", key, self.read(item, value_type))
        return made

    def _collection(self, node: Node, type: Type, element: Type) -> Value:
        items = [self.read(item, element) for item in node.value]
        if isinstance(type, ArrayType):
            return array_of(element, items)
        made = _new_collection(type, "HashSet" if library_name(type) == "ISet" else "List", element)
        for item in items:
            call(made, "Add", item)
        return made

    def _object(self, node: Node, type: NamedType, slots: list[Slot]) -> Value:
        fold = str.lower if self._contracts.option("PropertyNameCaseInsensitive") else str
        by_name = {fold(slot.name): slot for slot in slots}
        parameters = {parameter.name.lower(): parameter for parameter in _constructor_parameters(type)}
        if not parameters.keys() <= {slot.member.name.lower() for slot in slots}:
            raise NotModeled(f"the error for a constructor of {display(type)} whose parameters are not its properties")
        given = [(by_name[fold(name)], item) for name, item in node.value if fold(name) in by_name]
        _check_required(type, [slot for slot in slots if all(slot is not each for each, _ in given)])
        arguments = {name: _default_argument(parameter) for name, parameter in parameters.items()}
        assigned = []
        for slot, item in given:
            self._slot = slot
            if (name := slot.member.name.lower()) in parameters:
                arguments[name] = self.read(item, slot.type, blamed=type)
            elif slot.is_settable:
                assigned.append((slot, self.read(item, slot.type)))
        code = current_strand().code
        constructor = code.method(type, ".ctor", len(arguments)) if arguments else None
        made = constructor(code.default(type), *arguments.values()) if constructor else construct(type)
        for slot, value in assigned:
            slot.set(made, value)
        return made


def _parser_of(type: Type) -> Callable[[str], Value] | None:
    """For a type that is written as a string."""
    if type == core.STRING:
        return str
    if type == core.CHAR:
        return lambda text: Char(ord(text)) if len(text) == 1 else _MISMATCH
    if type == ArrayType(core.BYTE):
        return lambda text: byte_array(base64.b64decode(text)) if _BASE64.fullmatch(text) else _MISMATCH
    if isinstance(type, NamedType) and library_name(type) in TEXT_FORMATS:
        return lambda text: _parse_scalar(type, text)
    return None


def _parse_scalar(type: NamedType, text: str) -> Value:
    """`Parse` takes more than JSON does, so only text that it would write back the same is trusted."""
    method = cast(Method, type.definition.members("Parse")[0])
    assert method.implementation
    implementation, name = method.implementation, type.definition.name
    options = [None, _ROUNDTRIP_KIND][: len(method.parameters) - 1]
    value = None
    with Catching():
        value = using_culture(INVARIANT, lambda: implementation(text, *options))
    written = "" if value is None else using_culture(INVARIANT, lambda: to_text(value, TEXT_FORMATS[name]))
    if not written.lower().startswith(text.lower().removesuffix("z")) or not text:
        raise NotModeled(f"reading this JSON text as {name}")
    return value


def _new_collection(type: Type, usual: str, *arguments: Type) -> Value:
    if kind_of(type) == "interface":
        return construct(catalog.definition(usual, len(arguments)).of(*arguments))
    if (made := construct(type)) is None:
        raise NotModeled(f"reading JSON as {display(type)}")
    return made


def _constructor_parameters(type: NamedType) -> tuple[Variable, ...]:
    public = [each for each in type.definition.members(".ctor") if "public" in each.modifiers]
    lists = [each.parameters for each in public if isinstance(each, Method)]
    if type.definition.kind == "interface" or "abstract" in type.definition.modifiers:
        raise NotModeled(f"the error for reading JSON as {display(type)}, which is abstract")
    if type.definition.kind == "struct" or () in lists or not type.definition.members(".ctor"):
        return ()
    if len(lists) != 1:
        raise NotModeled(f"the error for reading JSON as {display(type)}, which has no one public constructor")
    return lists[0]


def _default_argument(parameter: Variable) -> Value:
    return parameter.constant.value if isinstance(parameter.constant, Literal) else default_of(parameter.type)


def _check_required(type: Type, absent: list[Slot]) -> None:
    if missing := ", ".join(f"'{slot.name}'" for slot in absent if "required" in slot.member.modifiers):
        message = f"JSON deserialization for type '{full_name(type)}' was missing required properties including: "
        raise thrown(JSON_ERROR, f"{message}{missing}.")
