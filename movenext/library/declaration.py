"""Declaring a library type, and each member once: its C# signature above the Python function that is its behaviour.

    stack = declare("System.Collections.Generic", "class Stack<T> : IReadOnlyCollection<T>")

    @stack.member("Stack()", "Stack(int capacity)")
    def create(type: Type, capacity: int = 0) -> Stack: ...

    @stack.member("bool TryPop(out T result)")
    def try_pop(stack: Stack, result: Reference) -> bool: ...

A function takes the receiver unless the member is static, then every argument in the order of its parameters, with
omitted ones filled in and `params` as an `Array`. The receiver is never null, except for a `Nullable<T>`.

- A constructor takes the type being made, which may be a user's class derived from this one, and returns the object.
- With `types=True`, a function first takes a tuple of the type arguments: the declaring type's, then the method's.
- A property is `int Count { get; }`, and an indexer `T this[int index] { get; }`. A setter is declared apart, with
  `{ set; }`, and takes the value last. An event is `event EventHandler Tick { add; }` and `{ remove; }`.
- An operator is spelled by its .NET name: `static TimeSpan op_Addition(TimeSpan a, TimeSpan b)`.
- A call through an interface or a `virtual` member goes to the receiver's own member of that name and arity.
- A struct's `default` is what its static `default()` returns, and an unknown acts as what a static `unknown()` does.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from movenext.library import catalog
from movenext.library.signatures import SignatureReader, read_header
from movenext.semantics.expressions import Literal
from movenext.semantics.symbols import Declared, Field, Member, TypeDefinition
from movenext.semantics.types import NamedType, Type
from movenext.source.text import NOWHERE

Behaviour = TypeVar("Behaviour", bound=Callable[..., Any])

_MEMBER_NAME = re.compile(r"\b(?:(this)\[|(\w++)(?:<[\w, ]++>)?(?:\(| \{))")
_CONSTANT = frozenset({"public", "const"})


class LibraryType:
    """A type being declared. It holds signatures as text, and parses those of a name when that is first looked up."""

    def __init__(self, definition: TypeDefinition, supertypes: str = "") -> None:
        self.definition = definition
        self.type = definition.type
        self.of = definition.of
        self.written: dict[str, list[tuple[str, Callable[..., Any] | None, bool]]] = {}
        self._written_supertypes = supertypes
        self._supertypes: Sequence[Type] | None = None
        self._members: dict[str, list[Declared]] = {}
        definition.signatures = self
        if definition.container is None:
            catalog.register(definition)

    def member(self, *signatures: str, types: bool = False) -> Callable[[Behaviour], Behaviour]:
        def attach(behaviour: Behaviour) -> Behaviour:
            for signature in signatures:
                self._write(signature, behaviour, types)
            return behaviour

        return attach

    def abstract(self, *signatures: str) -> None:
        """Members with no behaviour of their own, as in an interface."""
        for signature in signatures:
            self._write(signature, None, False)

    def constants(self, type: Type, **values: object) -> None:
        for name, value in values.items():
            constant = Literal(NOWHERE, type, value)
            self._members[name] = [
                Field(name=name, container=self.definition, modifiers=_CONSTANT, type=type, constant=constant)
            ]

    def nested(self, header: str) -> "LibraryType":
        nested = LibraryType(*read_header(header, container=self.definition))
        self._members[nested.definition.name] = [nested.definition]
        return nested

    def _write(self, signature: str, behaviour: Callable[..., Any] | None, takes_types: bool) -> None:
        match = _MEMBER_NAME.search(signature)
        assert match, f"no member name in {signature!r}"
        name = "this[]" if match[1] else ".ctor" if signature[: match.start()] in ("", "protected ") else match[2]
        self.written.setdefault(name, []).append((signature, behaviour, takes_types))
        self._members.pop(name, None)

    def supertypes(self) -> Sequence[Type]:
        if self._supertypes is None:
            self._supertypes = SignatureReader(self._written_supertypes, self.definition).types()
        return self._supertypes

    def members(self, name: str) -> Sequence[Declared]:
        if name not in self._members and name in self.written:
            read: list[Member] = []
            for signature, behaviour, takes_types in self.written[name]:
                SignatureReader(signature, self.definition).member(behaviour, takes_types, read)
            self._members[name] = [*read]
        return self._members.get(name, ())

    def member_names(self) -> Iterable[str]:
        return {**self._members, **self.written}.keys()


def declare(namespace: str, header: str) -> LibraryType:
    """A class, struct or interface, such as `sealed class Lazy<T>` or `interface IEnumerable<out T> : IEnumerable`."""
    return LibraryType(*read_header(header, namespace))


def extend(core: NamedType | TypeDefinition, supertypes: str = "") -> LibraryType:
    """A type that a lower layer defines, such as `string`. Call it once for each."""
    return LibraryType(core.definition if isinstance(core, NamedType) else core, supertypes)


def declare_enum(namespace: str, name: str, *, flags: bool = False, **values: int) -> NamedType:
    enum = declare(namespace, f"flags enum {name}" if flags else f"enum {name}")
    enum.constants(enum.type, **values)
    return enum.type


def declare_delegate(namespace: str, name: str, returns: str, parameters: str = "") -> TypeDefinition:
    """As in `declare_delegate("System", "Predicate<in T>", "bool", "T obj")`."""
    delegate = declare(namespace, f"delegate {name}")
    delegate.abstract(f"{returns} Invoke({parameters})")
    return delegate.definition
