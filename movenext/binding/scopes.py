"""Where a piece of code stands: what names mean there, and what it may do."""

from __future__ import annotations

from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from movenext import syntax
from movenext.binding.compilation import Compilation
from movenext.semantics.expressions import Overflow
from movenext.semantics.statements import Return
from movenext.semantics.symbols import Field, Label, Method, TypeDefinition, Variable
from movenext.semantics.tree import Expression
from movenext.semantics.types import Type, TypeParameter
from movenext.source.diagnostics import SpanError
from movenext.source.text import Span


class Imports(Struct, eq=False):
    """One level of namespace, with the `using` directives written at that level."""

    parent: Imports | None
    namespace: str
    aliases: dict[str, syntax.TypeSyntax] = {}
    namespaces: list[str] = []
    static_types: list[syntax.TypeSyntax] = []


class Function(Struct, eq=False):
    """The method, lambda or local function whose body is being bound."""

    method: Method
    result_type: Type | None
    """What `return` or `yield return` takes. None in a lambda, whose `returns` are converted once it has a target."""
    has_this: bool
    is_initializer: bool = False
    backing: Field | None = None
    """What `field` means."""
    returns: list[Return] = []

    @property
    def member(self) -> Method:
        """The one whose body holds this function."""
        method = self.method
        while method.parent:
            method = method.parent
        return method


class RangeVariable(Struct):
    """A query's variable, which travels in the anonymous objects that one clause hands to the next."""

    carrier: Variable


class Prohibition(Struct):
    code: str
    reason: str

    def at(self, span: Span) -> SpanError:
        return SpanError(span, self.reason, self.code)


class SwitchTargets(Struct, eq=False):
    """Where `goto case` and `goto default` lead."""

    subject_type: Type
    cases: dict[object, Label] = {}
    default: Label | None = None


Local: TypeAlias = Variable | Method | RangeVariable


class Scope(Struct, eq=False):
    compilation: Compilation
    imports: Imports
    container: TypeDefinition | None = None
    type_parameters: dict[str, TypeParameter] = {}
    """Those of the enclosing functions."""
    enclosing_function: Function | None = None
    parent: Scope | None = None
    names: dict[str, Local] = {}
    locals: list[Variable] = []
    overflow: Overflow = None
    labels: dict[str, Label] = {}
    break_label: Label | None = None
    continue_label: Label | None = None
    switch: SwitchTargets | None = None
    no_await: Prohibition | None = None
    no_yield: Prohibition | None = None
    is_in_catch: bool = False
    conditional_receiver: Expression | None = None
    query_lambdas: dict[syntax.Lambda, tuple[str, ...]] = {}
    """The lambdas that a query's clauses became, each with the range variables that its first parameter carries."""

    @property
    def function(self) -> Function:
        assert self.enclosing_function, "expressions are bound only inside a function"
        return self.enclosing_function

    def but(self, **changes: Any) -> Scope:
        """The same declaration space, under other rules."""
        return replace(self, **changes)

    def nested(self, **changes: Any) -> Scope:
        return replace(self, parent=self, names={}, locals=[], **changes)

    def with_type_parameters(self, parameters: tuple[TypeParameter, ...]) -> Scope:
        if not parameters:
            return self
        return self.but(type_parameters=self.type_parameters | {parameter.name: parameter for parameter in parameters})

    def inside(self, function: Function) -> Scope:
        """The scope of a function's parameters, which no jump leaves."""
        method = function.method
        inner = self.with_type_parameters(method.type_parameters).nested(
            enclosing_function=function,
            labels={},
            break_label=None,
            continue_label=None,
            switch=None,
            no_await=None,
            no_yield=None,
            is_in_catch=False,
        )
        inner.names.update({parameter.name: parameter for parameter in method.parameters})
        return inner

    def declare(self, variable: Variable) -> Variable:
        """A paste may declare a name twice, as in a "before" and an "after": the later one takes over."""
        self.names[variable.name] = variable
        self.locals.append(variable)
        return variable

    def find(self, name: str) -> Local | None:
        scope: Scope | None = self
        while scope is not None:
            if name in scope.names:
                return scope.names[name]
            scope = scope.parent
        return None
