"""The scopes that a body will have as C#, and where each of its variables is declared.

Lowering lists locals on blocks that have no braces, and moves declarations into branches. So each variable goes to the
innermost printed scope that holds every mention of it. It is declared at the first, if that can be a declaration and
stands directly in that scope, and otherwise at the scope's top.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from movenext.lowering.handlers import DISPOSE_MODE
from movenext.semantics.expressions import Assignment, Lambda, Literal, Opaque, SwitchArm, This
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

_PART_OF_THE_LAYOUT = frozenset(
    {Declaration, Jump, Block, If, Lock, Using, Loop, ForEach, Switch, Catch, SwitchArm, Lambda, LocalFunction, Opaque}
)
_WITHOUT_VARIABLES = frozenset({This, Literal, Marker})


class Scope:
    __slots__ = ("ahead", "has_braces", "is_open", "parent", "variables")

    def __init__(self, parent: Scope | None, has_braces: bool) -> None:
        self.parent = parent
        self.has_braces = has_braces
        """False for the head of a `for`, a `catch` and the like, which has no room for more declarations."""
        self.is_open = True
        self.variables: list[Variable] = []
        self.ahead: list[Variable] = []
        """Those that are declared at its top."""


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
        if variable.kind in ("local", "temporary") or variable is DISPOSE_MODE:
            self._first.setdefault(variable, (site, self._scope))
            home = self._homes.get(variable, self._scope)
            while not home.is_open and home.parent:
                home = home.parent
            self._homes[variable] = home

    @contextmanager
    def _head(self, node: Node) -> Iterator[None]:
        outer = self._scope
        self._scope = self.heads[node] = Scope(outer, has_braces=False)
        yield
        self._scope.is_open, self._scope = False, outer

    def _body(self, body: Statement) -> None:
        statements = self._flatten(body.statements if type(body) is Block else [body])
        outer = self._scope
        self._scope = Scope(outer, has_braces=True)
        self.bodies[body] = statements, self._scope
        self._visit_all(statements)
        self._scope.is_open, self._scope = False, outer

    def _flatten(self, nested: list[Statement]) -> list[Statement]:
        statements = list(spliced(nested))
        # C# lets no goto pass a using declaration, even on its way out of the block.
        while statements and type(last := statements[-1]) is Using and last.is_declaration:
            rest = list(spliced([last.body]))
            jumps = (node for statement in statements[:-1] for node in statements_in(statement) if type(node) is Jump)
            if any(type(statement) is Labeled for statement in statements + rest) or any(jumps):
                break
            self.using_declarations.add(last)
            statements += rest
            if not rest:
                break
        return statements

    def _visit_all(self, nodes: Iterable[Node | None]) -> None:
        for node in nodes:
            if node is not None:
                self._visit(node)

    def _visit(self, node: Node) -> None:
        if type(node) is VariableAccess:
            self._mention(node.variable, node if node.declares else None)
        elif type(node) is ExpressionStatement:
            self._expression_statement(node)
        elif type(node) in _PART_OF_THE_LAYOUT:
            self._arrange(node)
        elif type(node) not in _WITHOUT_VARIABLES:
            for child in children(node):
                self._visit(child)

    def _expression_statement(self, node: ExpressionStatement) -> None:
        expression = node.expression
        if type(expression) is Assignment and type(expression.target) is VariableAccess:
            self._visit(expression.value)
            self._mention(expression.target.variable, node)
        else:
            self._visit(expression)

    def _arrange(self, node: Node) -> None:
        match node:
            case Declaration():
                self._mention(node.variable, node)
                self._visit_all([node.value])
            case Jump():
                self.jumped_to.add(node.label)
            case Block():
                self._body(node)
            case If():
                self._visit(node.condition)
                self._body(node.then)
                if node.otherwise:
                    self._body(node.otherwise)
            case Lock():
                self._visit(node.gate)
                self._body(node.body)
            case Using() if node in self.using_declarations:
                self._visit(node.resource)
            case Using() | Loop() | ForEach():
                with self._head(node):
                    self._visit_all(child for child in children(node) if child is not node.body)
                    self._body(node.body)
            case Switch():
                self._switch(node)
            case Catch() | SwitchArm() | Lambda() | LocalFunction() | Opaque():
                with self._head(node):
                    if type(node) is Catch and node.variable:
                        self._mention(node.variable, node)
                    self._visit_all(children(node))

    def _switch(self, node: Switch) -> None:
        """Its sections count as one scope, as they do in C# for all but the variables of their patterns."""
        self._visit(node.subject)
        with self._head(node):
            for section in node.sections:
                self._visit_all([*section.cases, *spliced(section.statements)])


def spliced(statements: list[Statement]) -> Iterator[Statement]:
    pending = statements[::-1]
    while pending:
        statement = pending.pop()
        if type(statement) is Block and not statement.has_braces:
            pending += statement.statements[::-1]
        else:
            yield statement
