"""Compiling one function, for one choice of its type arguments, to closures over a frame.

A frame is a list: the current `Site`, then `this` if there is one, the parameters, and the locals.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from msgspec import Struct

from movenext.lowering.sugar import expand
from movenext.runtime.waitable import current_world
from movenext.semantics.expressions import Call, Default, ObjectCreation, PropertyAccess, StandIn, Sugar, TupleCreation
from movenext.semantics.hierarchy import is_value_type, without_nullable
from movenext.semantics.symbols import Label, Method, Variable
from movenext.semantics.tree import Expression, Node, Statement
from movenext.semantics.types import NamedType, Substitution, TupleType, Type, substitute
from movenext.source.text import Span
from movenext.values.defaults import default_of, is_primitive
from movenext.values.exceptions import Thrown, thrown
from movenext.values.objects import Reference, Value, unboxed
from movenext.values.objects import Struct as MutableStruct
from movenext.values.strand import Frame, NotModeled, Site

if TYPE_CHECKING:
    from movenext.interpreter.executable import Executable

Code: TypeAlias = Callable[[Frame], Value]
Locator: TypeAlias = Callable[[Frame], Reference]
Function: TypeAlias = Callable[..., Value]
"""Takes the receiver, unless it is static, and then the arguments. The user's and the library's are called alike."""

THIS = 1
RETURN = Label("return")


class Step(Struct):
    """A compiled statement. If it has `exits`, `run` gives the label that it jumps to, or None to go on."""

    run: Code
    exits: frozenset[Label] = frozenset()
    parts: Sequence[Step] = ()
    """The steps that it does nothing but run in order, for an enclosing block to take over."""


Rule = TypeVar("Rule", bound=Callable[..., Any])
_RULES: dict[type[Node], Callable[[Compiler, Any], Any]] = {}
_RULES_AMONG_UNKNOWNS: dict[type[Node], Callable[[Compiler, Any], Any]] = {}
_LOCATORS: dict[type[Node], Callable[[Compiler, Any], Locator | None]] = {}


def compiles(*kinds: type[Node]) -> Callable[[Rule], Rule]:
    """Registers a rule. A node that has none is sugar, and compiles as its expansion."""

    def register(rule: Rule) -> Rule:
        _RULES.update(dict.fromkeys(kinds, rule))
        return rule

    return register


def among_unknowns(*kinds: type[Node]) -> Callable[[Rule], Rule]:
    """Registers a rule that takes the place of the usual one where a value may be unknown."""

    def register(rule: Rule) -> Rule:
        _RULES_AMONG_UNKNOWNS.update(dict.fromkeys(kinds, rule))
        return rule

    return register


def locates(*kinds: type[Node]) -> Callable[[Rule], Rule]:
    """Registers how to find where a node's value is kept. The rule gives None for a node that is a mere value."""

    def register(rule: Rule) -> Rule:
        _LOCATORS.update(dict.fromkeys(kinds, rule))
        return rule

    return register


def needs_copy(type: Type) -> bool:
    type = without_nullable(type)
    return is_value_type(type) and not is_primitive(type)


def has_own_fields(type: Type) -> bool:
    """A tuple, or a struct other than a state machine that is not the library's."""
    if isinstance(type, NamedType):
        return (
            type.definition.kind == "struct" and not type.definition.is_native and type.definition.origin != "machine"
        )
    return isinstance(type, TupleType)


def _is_fresh(node: Expression) -> bool:
    if isinstance(node, Call):
        return not node.method.returns_ref
    if isinstance(node, PropertyAccess):
        getter = node.property.getter
        return getter is not None and not getter.returns_ref
    return isinstance(node, ObjectCreation | TupleCreation | Default)


class Compiler:
    def __init__(self, executable: Executable, method: Method, substitution: Substitution) -> None:
        self.executable = executable
        self.method = method
        """The member, or the lambda inside it that is being compiled."""
        self._substitution = substitution
        self.blank: Frame = [None] * (THIS if method.is_static else THIS + 1)
        """A new frame."""
        self._slots = {parameter: self.new_slot() for parameter in method.parameters}
        self.first_local = len(self.blank)
        self.result = self.new_slot()
        self.unassigned: list[tuple[int, Type]] = []
        """Struct locals that start as their default. One can be filled field by field, even past its declaration."""
        self.caught: list[int] = []
        """For each enclosing `catch`, the slot of its exception."""
        self.open_statements: list[Statement] = []
        self._rules = _RULES if executable.hints is None else _RULES | _RULES_AMONG_UNKNOWNS
        self.expression_depth = 0
        """How many `Sequence`s enclose the node at hand. Their statements are not steps that a person sees."""

    def close(self, type: Type) -> Type:
        return substitute(type, self._substitution)

    def site(self, node: Node) -> Site:
        return self.executable.sites.at(self.method, node.span)

    def new_slot(self) -> int:
        self.blank.append(None)
        return len(self.blank) - 1

    def slot(self, variable: Variable, *, assigns: bool = False) -> int:
        if variable not in self._slots:
            self._slots[variable] = self.new_slot()
            type = self.close(variable.type)
            if is_primitive(type):
                self.blank[-1] = default_of(type)
            elif variable.kind != "parameter" and not variable.ref_kind and (has_own_fields(type) or not assigns):
                self.unassigned.append((self._slots[variable], type))
        return self._slots[variable]

    def expression(self, node: Expression) -> Code:
        """A struct that is stored somewhere comes as itself, so that a call on it changes it."""
        rule = self._rules.get(type(node))
        code: Code = rule(self, node) if rule else self.expression(expand(node))
        return _noting(node.span, code) if node.span in self.executable.watched and type(node) in _USES else code

    def usual(self, node: Expression) -> Code:
        """By the rule for real values."""
        code: Code = _RULES[type(node)](self, node)
        return code

    def value(self, node: Expression) -> Code:
        """For storing or passing: a struct comes as a copy."""
        code = self.expression(node)
        if _is_fresh(node) or not needs_copy(self.close(node.type)):
            return code
        return lambda frame: unboxed(value) if isinstance(value := code(frame), MutableStruct) else value

    def locate(self, node: Expression) -> Locator:
        """For passing by reference. A mere value is given a temporary place."""
        if isinstance(node, Sugar):
            return self.locate(expand(node))
        rule = _LOCATORS.get(type(node))
        if rule and (locator := rule(self, node)):
            return locator
        value = self.value(node)
        return lambda frame: Reference([value(frame)], 0)

    def statement(self, node: Statement) -> Step:
        self.open_statements.append(node)
        rule = self._rules.get(type(node))
        step: Step = rule(self, node) if rule else self.statement(expand(node))
        self.open_statements.pop()
        return step


_USES = frozenset({Call, StandIn})


def _noting(span: Span, code: Code) -> Code:
    def run(frame: Frame) -> Value:
        current_world().reached.add(span)
        return code(frame)

    return run


def constant(value: Value) -> Code:
    return lambda frame: value


def not_modeled(what: str) -> Function:
    def stop(*arguments: Value) -> Value:
        raise NotModeled(what)

    return stop


def fault(frame: Frame, site: Site, type: Type, message: str | None = None) -> Thrown:
    """An exception that .NET's runtime itself throws at `site`."""
    frame[0] = site
    return thrown(type, message)
