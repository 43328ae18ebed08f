"""The scopes that a body will have as C#, and where each of its variables is declared.

Lowering lists locals on blocks that have no braces, and moves declarations into branches. So each variable goes to the
innermost printed scope that holds every mention of it. It is declared at the first, if that can be a declaration and
stands directly in that scope, and otherwise at the scope's top.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from movenext.lowering.handlers import DISPOSE_MODE
from movenext.semantics.expressions import (
    Assignment,
    Binary,
    Call,
    Default,
    FieldAccess,
    Lambda,
    Literal,
    Opaque,
    PropertyAccess,
    SwitchArm,
    This,
)
from movenext.semantics.jumps import statements_in
from movenext.semantics.statements import (
    Block,
    Catch,
    Declaration,
    ExpressionStatement,
    ForEach,
    If,
    Jump,
    Labeled,
    LocalFunction,
    Lock,
    Loop,
    Marker,
    Switch,
    Using,
)
from movenext.semantics.symbols import Label, Variable
from movenext.semantics.tree import Node, Statement, VariableAccess, children

_WITHOUT_VARIABLES: frozenset[type[Node]] = frozenset({This, Literal, Default, Marker, Labeled})


class Scope(Struct, eq=False):
    parent: Scope | None
    has_braces: bool
    """False for the head of a `for`, a `catch` and the like, which has no room for more declarations."""
    is_open: bool = True
    variables: list[Variable] = []
    ahead: list[Variable] = []
    """The variables that are declared at its top."""


class Layout:
    def __init__(self, body: Block) -> None:
        self.bodies: dict[Statement, tuple[list[Statement], Scope]] = {}
        """For whatever is printed between braces, the statements there."""
        self.heads: dict[Node, Scope] = {}
        self.declarations: set[Node] = set()
        """The first mentions that declare their variable."""
        self.using_declarations: set[Using] = set()
        self.jumped_to: set[Label] = set()
        self._scope = Scope(None, has_braces=True)
        self._first: dict[Variable, tuple[Node | None, Scope]] = {}
        self._homes: dict[Variable, Scope] = {}
        self._body(body)
        self.declared_ahead = {variable for variable in self._homes if not self._declare(variable)}

    def _declare(self, variable: Variable) -> bool:
        (site, scope), home = self._first[variable], self._homes[variable]
        is_in_place = site is not None and scope is home
        if site is not None and is_in_place:
            self.declarations.add(site)
        else:
            while not home.has_braces and home.parent:
                home = home.parent
            home.ahead.append(variable)
        home.variables.append(variable)
        return is_in_place

    def _mention(self, variable: Variable, site: Node | None) -> None:
        if home := self._homes.get(variable):
            while not home.is_open and home.parent:
                home = self._homes[variable] = home.parent
        elif variable.kind in ("local", "temporary") or variable is DISPOSE_MODE:
            self._first[variable], self._homes[variable] = (site, self._scope), self._scope

    def _open_head(self, node: Node) -> None:
        self._scope = self.heads[node] = Scope(self._scope, has_braces=False)

    def _close(self) -> None:
        assert self._scope.parent
        self._scope.is_open, self._scope = False, self._scope.parent

    def _body(self, body: Statement) -> None:
        statements = spliced(body.statements if type(body) is Block else [body])
        if statements and type(statements[-1]) is Using:
            self._splice_using_declarations(statements)
        self._scope = Scope(self._scope, has_braces=True)
        self.bodies[body] = statements, self._scope
        self._visit_all(statements)
        self._close()

    def _splice_using_declarations(self, statements: list[Statement]) -> None:
        # C# lets no goto pass a using declaration, even on its way out of the block.
        while statements and type(last := statements[-1]) is Using and last.is_declaration:
            rest = spliced([last.body])
            jumps = (node for statement in statements[:-1] for node in statements_in(statement) if type(node) is Jump)
            if any(type(statement) is Labeled for statement in statements + rest) or any(jumps):
                break
            self.using_declarations.add(last)
            statements += rest
            if not rest:
                break

    def _visit_all(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            if type(node) not in _WITHOUT_VARIABLES:
                _VISITORS.get(type(node), Layout._children)(self, node)

    def _visit(self, node: Any) -> None:
        while type(node) is FieldAccess and node.receiver:
            node = node.receiver
        if type(node) is VariableAccess:
            self._mention(node.variable, node if node.declares else None)
        elif type(node) not in _WITHOUT_VARIABLES:
            _VISITORS.get(type(node), Layout._children)(self, node)

    def _children(self, node: Node) -> None:
        for child in children(node):
            self._visit(child)

    def _call(self, node: Call | PropertyAccess) -> None:
        if node.receiver:
            self._visit(node.receiver)
        for argument in node.arguments:
            self._visit(argument.value)

    def _binary(self, node: Binary) -> None:
        self._visit(node.left)
        self._visit(node.right)

    def _expression_statement(self, node: ExpressionStatement) -> None:
        expression = node.expression
        if node.is_bookkeeping:
            return
        if type(expression) is Assignment and type(expression.target) is VariableAccess:
            self._visit(expression.value)
            self._mention(expression.target.variable, node)
        elif type(expression) is Assignment:
            self._visit(expression.target)
            self._visit(expression.value)
        else:
            self._visit(expression)

    def _declaration(self, node: Declaration) -> None:
        self._mention(node.variable, node)
        if node.value:
            self._visit(node.value)

    def _jump(self, node: Jump) -> None:
        self.jumped_to.add(node.label)

    def _if(self, node: If) -> None:
        self._visit(node.condition)
        self._body(node.then)
        if node.otherwise:
            self._body(node.otherwise)

    def _lock(self, node: Lock) -> None:
        self._visit(node.gate)
        self._body(node.body)

    def _using(self, node: Using) -> None:
        if node in self.using_declarations:
            self._visit(node.resource)
        else:
            self._head_and_body(node)

    def _head_and_body(self, node: Using | Loop | ForEach) -> None:
        self._open_head(node)
        self._visit_all(child for child in children(node) if child is not node.body)
        self._body(node.body)
        self._close()

    def _scoped(self, node: Catch | SwitchArm | Lambda | LocalFunction | Opaque) -> None:
        self._open_head(node)
        if type(node) is Catch and node.variable:
            self._mention(node.variable, node)
        self._children(node)
        self._close()

    def _switch(self, node: Switch) -> None:
        """Its sections count as one scope, as they do in C# for all but the variables of their patterns."""
        self._visit(node.subject)
        self._open_head(node)
        for section in node.sections:
            self._visit_all([*section.cases, *spliced(section.statements)])
        self._close()


_VISITORS: dict[type[Node], Callable[[Layout, Any], None]] = {
    **dict.fromkeys((Catch, SwitchArm, Lambda, LocalFunction, Opaque), Layout._scoped),
    VariableAccess: Layout._visit,
    Call: Layout._call,
    PropertyAccess: Layout._call,
    Binary: Layout._binary,
    ExpressionStatement: Layout._expression_statement,
    Declaration: Layout._declaration,
    Jump: Layout._jump,
    Block: Layout._body,
    If: Layout._if,
    Lock: Layout._lock,
    Using: Layout._using,
    Loop: Layout._head_and_body,
    ForEach: Layout._head_and_body,
    Switch: Layout._switch,
}


def spliced(nested: list[Statement]) -> list[Statement]:
    """With the statements of each block that has no braces in its place."""
    if Block not in map(type, nested):
        return nested[:]
    statements, pending = [], nested[::-1]
    while pending:
        statement = pending.pop()
        if type(statement) is Block and not statement.has_braces:
            pending += statement.statements[::-1]
        else:
            statements.append(statement)
    return statements
