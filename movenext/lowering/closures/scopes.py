"""A member's scopes and nested functions, and what each function captures."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from movenext.lowering.relocation import Locals
from movenext.semantics.expressions import (
    Call,
    Conversion,
    DelegateCreation,
    Initialized,
    Lambda,
    Sequence,
    StandIn,
    SwitchExpression,
    This,
)
from movenext.semantics.jumps import switch_locals
from movenext.semantics.statements import Block, Catch, ForEach, Jump, Labeled, LocalFunction, Loop, Switch, Using
from movenext.semantics.symbols import Label, Method, Variable
from movenext.semantics.tree import Node, Statement, VariableAccess, children
from movenext.semantics.types import TypeParameter

if TYPE_CHECKING:
    from movenext.lowering.closures.environments import Environment


class Scope:
    def __init__(self, parent: Scope | None, function: Function | None, type_parameters: tuple[TypeParameter, ...]):
        self.parent = parent
        self.function = function
        """None in the member's own code."""
        self.type_parameters = type_parameters
        """Those of the member and the local functions around."""
        self.captured: dict[Variable, None] = {}
        self.functions: list[Function] = []
        self.children: list[Scope] = []
        self.is_repeated = False
        """It may be entered again while its parent lasts, and needs fresh variables each time."""
        self.environment: Environment | None = None

    def is_in_loop(self) -> bool:
        """Whether one call of its function may enter it more than once."""
        return any(s.is_repeated and s.parent and s.parent.function is self.function for s in self._within_function())

    def _within_function(self) -> Iterator[Scope]:
        return takewhile(lambda scope: scope.function is self.function, self.outwards())

    def outwards(self) -> Iterator[Scope]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent


class Function:
    def __init__(self, node: Lambda | LocalFunction, scope: Scope) -> None:
        self.node = node
        self.method = node.method
        self.scope = scope
        """The scope that it is declared in."""
        self.is_delegate = isinstance(node, Lambda)
        self.is_quoted = False
        """It is passed to something that may need it as an expression tree."""
        self.callers: list[Function] = []
        self.environments: list[Environment] = []
        self.home: Environment | None = None
        """The environment that it becomes a method of."""


class ScopeTree:
    def __init__(self, member: Method, body: Block, wrapped: set[Method]) -> None:
        """A function's parameters share a scope with its outermost locals, unless it is one of `wrapped`."""
        self.this = Variable("this", member.container.type, "parameter")
        self.root = Scope(None, None, member.type_parameters)
        self.scopes = [self.root]
        """Each before those inside it, which is the order in which Roslyn numbers things."""
        self.functions: dict[Method, Function] = {}
        self.scope_of: dict[Variable, Scope] = {}
        self.body_scopes = {member: self.root}
        self.capturers: dict[Variable, dict[Function, None]] = {}
        self._wrapped = wrapped
        self._scope = self.root
        self._in_expression_tree = False
        self._labels: dict[Label, tuple[Scope, int]] = {}
        self._uses: list[tuple[Scope, Call | DelegateCreation]] = []

        self._declare((self.this,))
        self._body(member, body)
        for scope, use in self._uses:
            used = self.functions[use.method]
            used.is_delegate |= isinstance(use, DelegateCreation)
            used.callers += _functions_between(scope, used.scope)

    def _visit(self, node: Node) -> None:
        _VISITORS.get(type(node), ScopeTree._children)(self, node)

    def _children(self, node: Node) -> None:
        self._visit_all(children(node))

    def _method_use(self, node: Call | DelegateCreation) -> None:
        if node.method.kind == "local":
            self._uses.append((self._scope, node))
        self._children(node)

    def _label(self, node: Labeled) -> None:
        self._labels[node.label] = self._scope, len(self._scope.children)

    def _jump(self, node: Jump) -> None:
        if node.label in self._labels:
            self._repeat(*self._labels[node.label])

    def _foreach(self, node: ForEach) -> None:
        self._visit(node.collection)
        self._turns(node.locals, [node.take, node.body])

    def _switch(self, node: Switch) -> None:
        self._visit(node.subject)
        self._scoped(switch_locals(node), [*node.sections])

    def _visit_all(self, nodes: list[Node] | list[Statement]) -> None:
        for node in nodes:
            self._visit(node)

    def _open(self, function: Function | None, type_parameters: tuple[TypeParameter, ...] = ()) -> None:
        outer = self._scope
        self._scope = Scope(outer, function, outer.type_parameters + type_parameters)
        outer.children.append(self._scope)
        self.scopes.append(self._scope)

    def _declare(self, variables: Locals) -> None:
        self.scope_of |= dict.fromkeys(variables, self._scope)

    def _enter(self, locals: Locals) -> None:
        if locals and not self._in_expression_tree:
            self._open(self._scope.function)
            self._declare(locals)

    def _scoped(self, locals: Locals, nodes: list[Node]) -> None:
        outer = self._scope
        self._enter(locals)
        self._visit_all(nodes)
        self._scope = outer

    def _loop(self, node: Loop) -> None:
        outer = self._scope
        self._enter(node.locals)
        self._visit_all(node.initializers)
        self._turns(node.turn_locals, [node.body, *node.steps, *([node.condition] if node.condition else [])])
        self._scope = outer

    def _turns(self, locals: Locals, nodes: list[Node]) -> None:
        before = len(self._scope.children)
        self._scoped(locals, nodes)
        self._repeat(self._scope, before)

    def _repeat(self, scope: Scope, first_child: int) -> None:
        for child in scope.children[first_child:]:
            child.is_repeated = True

    def _function(self, node: Lambda | LocalFunction) -> None:
        outer, was_in_tree = self._scope, self._in_expression_tree
        function = self.functions[node.method] = Function(node, outer)
        outer.functions.append(function)
        self._in_expression_tree |= isinstance(node, Lambda) and node.is_expression_tree
        function.is_quoted = self._in_expression_tree
        self._open(function, node.method.type_parameters)
        self._scope.is_repeated = True
        self.body_scopes[node.method] = self._scope
        self._body(node.method, node.body)
        self._scope, self._in_expression_tree = outer, was_in_tree

    def _body(self, function: Method, body: Block) -> None:
        if function in self._wrapped:
            self._declare(function.parameters)
            self._enter(body.locals)
        elif not self._in_expression_tree:
            self._declare(function.parameters + body.locals)
        self._visit_all(body.statements)

    def _stand_in(self, node: StandIn) -> None:
        """What is not declared may take its lambdas as expression trees."""
        self._children(node)
        for argument in node.arguments:
            value = argument.value
            while isinstance(value, Conversion):
                value = value.operand
            if isinstance(value, Lambda):
                self.functions[value.method].is_quoted = True

    def _capture(self, variable: Variable) -> None:
        scope = self.scope_of.get(variable)
        if scope and scope.function is not self._scope.function and not is_constant(variable):
            scope.captured[variable] = None
            self.capturers.setdefault(variable, {}).update(dict.fromkeys(_functions_between(self._scope, scope)))


_VISITORS: dict[type[Node], Callable[[ScopeTree, Any], None]] = {
    **dict.fromkeys((Block, Sequence, Catch, Using), lambda tree, node: tree._scoped(node.locals, children(node))),
    VariableAccess: lambda tree, node: tree._capture(node.variable),
    This: lambda tree, node: tree._capture(tree.this),
    # Roslyn's temporary makes it a scope.
    Initialized: lambda tree, node: tree._scoped((node.placeholder,), children(node)),
    SwitchExpression: lambda tree, node: tree._scoped(switch_locals(node), children(node)),
    Call: ScopeTree._method_use,
    DelegateCreation: ScopeTree._method_use,
    Lambda: ScopeTree._function,
    LocalFunction: ScopeTree._function,
    Labeled: ScopeTree._label,
    Jump: ScopeTree._jump,
    Loop: ScopeTree._loop,
    ForEach: ScopeTree._foreach,
    Switch: ScopeTree._switch,
    StandIn: ScopeTree._stand_in,
}


def is_constant(variable: Variable) -> bool:
    """A `const` is never captured: its value is written in."""
    return variable.constant is not None and variable.kind != "parameter"


def _functions_between(inner: Scope, outer: Scope) -> Iterator[Function]:
    """The functions that `inner` is inside of and `outer` is not."""
    function = inner.function
    while function and function is not outer.function:
        yield function
        function = function.scope.function
