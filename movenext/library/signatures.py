"""Reading the library's signatures into symbols.

They are a small, regular corner of C#, so reading them here keeps the library free of the parser and the binder.
"""

import re
from collections.abc import Callable
from typing import Any, cast

from movenext.library import catalog
from movenext.semantics import core
from movenext.semantics.expressions import Default, Literal
from movenext.semantics.hierarchy import is_value_type, library_name
from movenext.semantics.symbols import Event, Member, Method, Property, RefKind, TypeDefinition, TypeKind, Variable
from movenext.semantics.tree import Expression
from movenext.semantics.types import ArrayType, ElementNames, TupleType, Type, TypeParameter
from movenext.source.text import NOWHERE
from movenext.values.cultures import with_provider

_TOKEN = re.compile(r'-?\w+|"[^"]*"|\S')
_HEADER = re.compile(r"(.*?) ?(class|struct|interface|enum|delegate) (\w+)(?:<(.*?)>)?(?: : (.*))?")
_OWN_TYPE_PARAMETERS = re.compile(r"\w<([\w, ]+)>\(")
_MODIFIERS = frozenset({"static", "virtual", "override", "abstract", "protected", "event"})
_WORD_VALUES = {"null": None, "true": True, "false": False}


def read_header(
    header: str, namespace: str = "", container: TypeDefinition | None = None
) -> tuple[TypeDefinition, str]:
    """The definition that `header` declares, and the text of its supertypes."""
    match = _HEADER.fullmatch(header)
    assert match, f"not a type header: {header!r}"
    modifiers, kind, name, parameters, supertypes = match.groups("")
    definition = TypeDefinition(
        name,
        cast(TypeKind, kind),
        "library",
        namespace=namespace,
        container=container,
        type_parameters=_type_parameters(parameters),
        modifiers=frozenset(modifiers.split()),
    )
    return definition, supertypes


def _type_parameters(listed: str) -> tuple[TypeParameter, ...]:
    written = [parameter.split() for parameter in listed.split(",") if parameter]
    return tuple(TypeParameter(words[-1], cast(Any, words[0]) if words[1:] else None) for words in written)


class SignatureReader:
    def __init__(self, text: str, container: TypeDefinition) -> None:
        self._text = text
        self._tokens = ["", *reversed(_TOKEN.findall(text))]
        self._container = container
        own = _OWN_TYPE_PARAMETERS.search(text)
        self._own = _type_parameters(own[1]) if own else ()
        self._scope = {parameter.name: parameter for parameter in container.all_type_parameters + self._own}
        self._is_extension = False

    def _accept(self, token: str) -> bool:
        return self._tokens[-1] == token and bool(self._tokens.pop())

    def _expect(self, token: str) -> None:
        if not self._accept(token):
            raise ValueError(f"expected {token!r} before {self._tokens[-1]!r} in {self._text!r}")

    def types(self) -> list[Type]:
        found = [self._type()] if self._tokens[-1] else []
        while self._accept(","):
            found.append(self._type())
        return found

    def _type(self) -> Type:
        type = self._tuple() if self._accept("(") else self._named()
        while True:
            if self._accept("?"):
                type = core.NULLABLE.of(type) if is_value_type(type) else type
            elif self._tokens[-1] == "[":
                del self._tokens[-2:]
                type = ArrayType(type)
            else:
                return type

    def _tuple(self) -> Type:
        elements, names = [], []
        while not self._accept(")"):
            elements.append(self._type())
            names.append(None if self._tokens[-1] in ",)" else self._tokens.pop())
            self._accept(",")
        return TupleType(tuple(elements), ElementNames(*names))

    def _named(self) -> Type:
        name = self._tokens.pop()
        if found := core.KEYWORD_TYPES.get(name) or self._scope.get(name):
            return found
        arguments = self._type_arguments()
        definition = catalog.definition(name, len(arguments))
        while self._accept("."):
            definition = cast(TypeDefinition, definition.members(self._tokens.pop())[0])
            arguments += self._type_arguments()
        return definition.of(*arguments)

    def _type_arguments(self) -> list[Type]:
        if not self._accept("<"):
            return []
        arguments = self.types()
        self._expect(">")
        return arguments

    def _parameters(self, closer: str) -> tuple[Variable, ...]:
        parameters = []
        while not self._accept(closer):
            attributes = []
            if self._accept("["):
                attributes.append(self._tokens.pop())
                self._expect("]")
            self._is_extension |= self._accept("this")
            is_params = self._accept("params")
            ref_kind = cast(RefKind, self._tokens.pop() if self._tokens[-1] in ("ref", "out", "in") else None)
            type, name = self._type(), self._tokens.pop()
            default = self._default(type) if self._accept("=") else None
            parameters.append(Variable(name, type, "parameter", NOWHERE, ref_kind, default, is_params, (*attributes,)))
            self._accept(",")
        return tuple(parameters)

    def _default(self, type: Type) -> Expression:
        token = self._tokens.pop()
        if token == "default":
            return Default(NOWHERE, type)
        if token in _WORD_VALUES:
            return Literal(NOWHERE, type, _WORD_VALUES[token])
        return Literal(NOWHERE, type, token[1:-1] if token[0] == '"' else int(token))

    def member(self, behaviour: Callable[..., Any] | None, takes_types: bool, siblings: list[Member]) -> None:
        """Adds the member to `siblings`, or its accessor to the property or event that is there already."""
        words = {"public"}
        while self._tokens[-1] in _MODIFIERS:
            words.add(self._tokens.pop())
        shared: dict[str, Any] = {"container": self._container, "modifiers": frozenset(words)}

        def method(name: str, returns: Type, parameters: tuple[Variable, ...], **rest: Any) -> Method:
            return Method(
                name=name,
                return_type=returns,
                parameters=parameters,
                implementation=behaviour,
                takes_types=takes_types,
                **shared,
                **rest,
            )

        if self._tokens[-2] == "(" and self._tokens[-1] == self._container.name:
            del self._tokens[-2:]
            siblings.append(method(".ctor", core.VOID, self._parameters(")"), kind="constructor"))
            return
        returns_ref = self._accept("ref")
        type, name = self._type(), self._tokens.pop()
        self._type_arguments()
        if self._accept("("):
            parameters = self._parameters(")")
            self._constraints()
            for index, parameter in enumerate(parameters, -len(parameters)):
                if behaviour and library_name(parameter.type) == "IFormatProvider":
                    behaviour = with_provider(behaviour, index)
            kind = "operator" if name.startswith("op_") else "method"
            siblings.append(
                method(name, type, parameters, kind=kind, type_parameters=self._own, is_extension=self._is_extension)
            )
            return

        parameters = self._parameters("]") if self._accept("[") else ()
        name, stem = ("this[]", "Item") if parameters else (name, name)
        with_value = (*parameters, Variable("value", type, "parameter"))
        accessors = {
            word: method(
                f"{word}_{stem}", *((type, parameters) if word == "get" else (core.VOID, with_value)), kind="accessor"
            )
            for word in self._tokens
            if word in ("get", "set", "add", "remove")
        }
        if returns_ref:
            accessors["get"].returns_ref = True
        if "event" in words:
            self._add_event(name, type, accessors, siblings, shared)
        else:
            self._add_property(Property(name=name, type=type, parameters=parameters, **shared), accessors, siblings)

    def _constraints(self) -> None:
        """Only `class` and `struct`, which can tell overloads apart."""
        while self._accept("where"):
            parameter = self._scope[self._tokens.pop()]
            self._expect(":")
            parameter.constraint_words = (self._tokens.pop(),)

    @staticmethod
    def _add_property(new: Property, accessors: dict[str, Method], siblings: list[Member]) -> None:
        index_types = [parameter.type for parameter in new.parameters]
        same = (s for s in siblings if isinstance(s, Property) and [p.type for p in s.parameters] == index_types)
        property = next(same, new)
        property.getter = accessors.get("get", property.getter)
        property.setter = accessors.get("set", property.setter)
        if property is new:
            siblings.append(new)

    @staticmethod
    def _add_event(
        name: str, type: Type, accessors: dict[str, Method], siblings: list[Member], shared: dict[str, Any]
    ) -> None:
        if "add" in accessors:
            remover = accessors.get("remove", accessors["add"])
            siblings.append(Event(name=name, type=type, adder=accessors["add"], remover=remover, **shared))
        else:
            cast(Event, siblings[-1]).remover = accessors["remove"]
