"""A name for everything that lowering made, which collides with nothing."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Literal

from movenext.library import catalog
from movenext.printing.outline import Outline, is_generated_type
from movenext.semantics import core
from movenext.semantics.program import Program
from movenext.semantics.symbols import Declared, Field, Label, TypeDefinition, Variable

NameStyle = Literal["legal", "roslyn"]

_KEYWORD_LIST = """
    abstract as await base bool break byte case catch char checked class const continue decimal default delegate do
    double else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface
    internal is lock long namespace new null object operator out override params private protected public readonly
    ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint
    ulong unchecked unsafe ushort using virtual void volatile while
"""
_KEYWORDS = frozenset(_KEYWORD_LIST.split())


def escaped(name: str) -> str:
    return f"@{name}" if name in _KEYWORDS else name


class NamePool:
    """Hands out `item`, `item2`, `item3`..."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = set(taken)
        self._last: dict[str, int] = {}

    def take(self, hint: str, avoided: Container[str] = ()) -> str:
        name, number = hint, self._last.get(hint, 1)
        while name in self.taken or name in avoided:
            number += 1
            name = f"{hint}_{number}" if hint[-1].isdigit() else f"{hint}{number}"
        self._last[hint] = number
        self.taken.add(name)
        return name

    def release(self, name: str, hint: str) -> None:
        self.taken.discard(name)
        self._last.pop(hint, None)


class MemberNames:
    """Names for types and members. In the `legal` style, the user's names have priority over generated ones."""

    def __init__(self, program: Program, outline: Outline, style: NameStyle) -> None:
        self.style = style
        self._program = program
        self._outline = outline
        self._chosen: dict[Declared, str] = {}
        """For the members of generated types, which are all named at once."""
        self._pools: dict[TypeDefinition | None, NamePool] = {}
        self._spelled: dict[Declared, str] = {}

    def of(self, symbol: Declared) -> str:
        if symbol not in self._spelled:
            self._spelled[symbol] = self._choose(symbol)
        return self._spelled[symbol]

    def _choose(self, symbol: Declared) -> str:
        if self.style == "roslyn" and symbol.legal_name:
            return symbol.name
        if symbol in self._chosen:
            return escaped(self._chosen[symbol])
        if symbol.container and is_generated_type(symbol.container):
            self._name_contents(symbol.container)
        elif symbol.legal_name:
            # It joins the user's own names, and must not hide any that an outer type or the library has.
            pool = self._pools.setdefault(symbol.container, NamePool())
            name = pool.take(symbol.legal_name, self._users_names)
            while catalog.named(name) or (isinstance(symbol, TypeDefinition) and symbol.members(name)):
                name = pool.take(symbol.legal_name, self._users_names)
            return escaped(name)
        return escaped(self._chosen.get(symbol, symbol.name))

    def declares(self, definition: TypeDefinition, name: str) -> bool:
        """Whether this very type has a member that is printed as `name`."""
        if is_generated_type(definition):
            return name in self._name_contents(definition).taken
        return bool(definition.members(name)) or (definition in self._pools and name in self._pools[definition].taken)

    def _name_contents(self, definition: TypeDefinition) -> NamePool:
        if definition not in self._pools:
            around = [self.of(definition), *(parameter.name for parameter in definition.all_type_parameters)]
            pool = self._pools[definition] = NamePool(around)
            for member in sorted(self._outline.contents(definition), key=_precedence):
                if member.legal_name is None and not isinstance(member, Field):
                    pool.taken.add(member.name)
                else:
                    avoided = self._inherited_names if member.name.startswith("<>") else set()
                    if isinstance(member, TypeDefinition):
                        avoided = avoided.union(member.member_names())
                    self._chosen[member] = pool.take(member.legal_name or member.name, avoided)
        return self._pools[definition]

    @cached_property
    def _inherited_names(self) -> set[str]:
        return set(core.OBJECT.definition.member_names())

    @cached_property
    def _users_names(self) -> set[str]:
        types = [type for type in self._program.types if type.origin in ("source", "wrapper")]
        members = [member for type in types for member in type.declared if not self._outline.is_generated(member)]
        parameters = [parameter for type in types for parameter in type.type_parameters]
        return {symbol.name for symbol in (*types, *members)} | {parameter.name for parameter in parameters}


def _precedence(member: Declared) -> int:
    if member.legal_name is None and not isinstance(member, Field):
        return 0
    return 2 if member.name.startswith("<>") else 1


class LocalNames:
    """Names for one member's variables and labels. No variable may share a name with one of an enclosing scope."""

    def __init__(self, written_names: Container[str]) -> None:
        self._written_names = written_names
        self._variables = NamePool()
        self._labels = NamePool()
        self._spelled: dict[Variable | Label, str] = {}

    def of(self, symbol: Variable | Label) -> str:
        return self._spelled.get(symbol) or self._choose(symbol)

    def hides(self, name: str) -> bool:
        return name.removeprefix("@") in self._variables.taken

    def enter(self, variables: Sequence[Variable]) -> None:
        """The user's own get their names first."""
        for variable in variables:
            if variable.kind != "temporary":
                self._choose(variable)
        for variable in variables:
            if variable.kind == "temporary":
                self._choose(variable)

    def leave(self, variables: Sequence[Variable]) -> None:
        for variable in variables:
            self._variables.release(self._spelled[variable].removeprefix("@"), _hint(variable))

    @contextmanager
    def scope(self, variables: Sequence[Variable]) -> Iterator[None]:
        self.enter(variables)
        yield
        self.leave(variables)

    def _choose(self, symbol: Variable | Label) -> str:
        if type(symbol) is Variable:
            name = self._variables.take(_hint(symbol), self._written_names if symbol.kind == "temporary" else ())
        else:
            name = self._labels.take(_hint(symbol))
        self._spelled[symbol] = escaped(name)
        return self._spelled[symbol]


def _hint(symbol: Variable | Label) -> str:
    return symbol.name if symbol.name.isidentifier() else "unnamed"
