"""The user's code, indexed so that a line leads to its syntax, and syntax to what the binder made of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TypeVar

from msgspec import Struct

from movenext import syntax
from movenext.analysis.wording import shortened
from movenext.binding.entries.links import link_calls
from movenext.binding.entries.uses import Uses
from movenext.semantics import expressions, statements, tree
from movenext.semantics.hierarchy import library_name
from movenext.semantics.program import Program
from movenext.semantics.standins import ENDPOINT_MAPPERS, is_task
from movenext.semantics.symbols import Method
from movenext.semantics.types import Type
from movenext.source.text import Span
from movenext.syntax.naming import called_name, last_name

AnyNode = TypeVar("AnyNode", bound=syntax.Node)

NAMED_FUNCTIONS = (syntax.MethodDeclaration, syntax.LocalFunction)
LOOPS = (syntax.For, syntax.ForEach, syntax.While, syntax.DoWhile)
_FUNCTIONS = (
    *NAMED_FUNCTIONS,
    syntax.Lambda,
    syntax.Accessor,
    syntax.ConstructorDeclaration,
    syntax.OperatorDeclaration,
    syntax.DestructorDeclaration,
    syntax.FieldDeclaration,
    syntax.PropertyDeclaration,
    syntax.CompilationUnit,
)


class Function(Struct, eq=False):
    """Whatever holds code: a method, a lambda, an accessor, a field's initializer, or the file's loose statements."""

    node: syntax.Node
    parent: "Function | None"
    nodes: list[syntax.Node] = []
    """In source order, without those of the functions inside it."""
    is_endpoint: bool = False

    @property
    def is_top_level(self) -> bool:
        return self.parent is None

    @property
    def is_async(self) -> bool:
        return isinstance(self.node, (*NAMED_FUNCTIONS, syntax.Lambda)) and "async" in self.node.modifiers

    @property
    def is_main(self) -> bool:
        return self.is_top_level or self.name == "Main"

    @property
    def name(self) -> str:
        node = self.node
        if isinstance(node, (*NAMED_FUNCTIONS, syntax.PropertyDeclaration)):
            return node.name
        if isinstance(node, syntax.ConstructorDeclaration):
            return f"the {node.name} constructor"
        if isinstance(node, syntax.Accessor) and self.parent and not self.parent.is_top_level:
            return f"the {self.parent.name} {'getter' if node.keyword == 'get' else 'setter'}"
        if isinstance(node, syntax.Lambda):
            return "the endpoint" if self.is_endpoint else "the lambda"
        return "the top-level code" if self.is_top_level else "this member"

    @property
    def parameters(self) -> tuple[syntax.Parameter, ...]:
        node = self.node
        if isinstance(node, (*NAMED_FUNCTIONS, syntax.Lambda, syntax.ConstructorDeclaration)):
            return node.parameters or ()
        return ()

    @property
    def member(self) -> "Function":
        """The nearest that has a name."""
        return self.parent.member if self.parent and isinstance(self.node, syntax.Lambda) else self

    def own(self, kind: type[AnyNode]) -> list[AnyNode]:
        return [node for node in self.nodes if isinstance(node, kind)]


class Outline:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.source = program.unit.source
        self.functions: dict[syntax.Node, Function] = {program.unit: Function(program.unit, None)}
        self._parents: dict[syntax.Node, syntax.Node] = {}
        self._owners: dict[syntax.Node, Function] = {}
        self._by_line: defaultdict[int, list[syntax.Node]] = defaultdict(list)
        self._by_type: defaultdict[type, list[syntax.Node]] = defaultdict(list)
        pending: list[syntax.Node] = [program.unit]
        while pending:
            node = pending.pop()
            self._add(node)
            below = syntax.children(node)
            self._parents.update(dict.fromkeys(below, node))
            pending += reversed(below)
        self._functions_by_span = {node.span: each for node, each in self.functions.items() if each.parent}

    def _add(self, node: syntax.Node) -> None:
        if parent := self._parents.get(node):
            owner = self._owners[node] = self.functions.get(parent) or self._owners[parent]
            owner.nodes.append(node)
            if isinstance(node, _FUNCTIONS):
                is_endpoint = called_name(self.receiving_call(node)) in ENDPOINT_MAPPERS
                self.functions[node] = Function(node, owner, [], is_endpoint)
            self._by_line[self.line(node)].append(node)
            self._by_type[type(node)].append(node)

    # Syntax

    def text(self, node: syntax.Node) -> str:
        return self.source[node.span]

    def brief(self, node: syntax.Node) -> str:
        """A call reads as its target alone, and a long chain of calls as their names."""
        text = self.text(node.target if isinstance(node, syntax.Invocation) else node)
        if shortened(text).endswith("...") and isinstance(node, syntax.Invocation):
            text = _dotted(node)
        return shortened(text.rpartition("<")[0] if text.endswith(">") and text.count("<") == 1 else text).replace(
            " .", "."
        )

    def line(self, node: syntax.Node) -> int:
        return self.source.line_of(node.span.start)

    def all(self, kind: type[AnyNode]) -> list[AnyNode]:
        return [node for node in self._by_type[kind] if isinstance(node, kind)]

    def on_line(self, line: int, kind: type[AnyNode]) -> list[AnyNode]:
        """Those that start there, outermost first."""
        return [node for node in self._by_line[line] if isinstance(node, kind)]

    def calls_on(self, line: int, *names: str) -> list[syntax.Invocation]:
        return [call for call in self.on_line(line, syntax.Invocation) if called_name(call) in names]

    def code_on(self, line: int) -> syntax.Node | None:
        """The node that best stands for what a line does: its last statement, or else its first expression."""
        found = [
            node for node in self.on_line(line, syntax.Statement) if not isinstance(node, (*_FUNCTIONS, syntax.Block))
        ]
        return found[-1] if found else next(iter(self.on_line(line, syntax.Expression)), None)

    def parent(self, node: syntax.Node) -> syntax.Node:
        return self._parents.get(node, node)

    def around(self, node: syntax.Node) -> Iterator[syntax.Node]:
        """Innermost first, and no further than the node's own function."""
        while not isinstance(node := self.parent(node), _FUNCTIONS):
            yield node

    def enclosing(self, node: syntax.Node, kind: type[AnyNode]) -> AnyNode | None:
        return next((each for each in self.around(node) if isinstance(each, kind)), None)

    def statement_of(self, node: syntax.Node) -> syntax.Statement | None:
        return node if isinstance(node, syntax.Statement) else self.enclosing(node, syntax.Statement)

    def siblings(self, statement: syntax.Node) -> list[syntax.Statement]:
        """The statements of its block, itself among them. Empty for the lone body of an `if` or a loop."""
        parent = self.parent(statement)
        if not isinstance(parent, syntax.Block | syntax.SwitchSection | syntax.CompilationUnit):
            return []
        return [node for node in syntax.children(parent) if isinstance(node, syntax.Statement)]

    def function_of(self, node: syntax.Node) -> Function:
        return self._owners[node]

    def function_at(self, span: Span) -> Function:
        return self._functions_by_span.get(span) or self.functions[self.program.unit]

    def function_on(self, line: int) -> Function:
        if node := self.code_on(line):
            return self.function_of(node)
        declared = (each for each in self._by_line[line] if isinstance(each, NAMED_FUNCTIONS))
        return self.functions[next(declared, self.program.unit)]

    def receiving_call(self, node: syntax.Node) -> syntax.Invocation | syntax.ObjectCreation | None:
        """The call that `node` is an argument of."""
        argument = self.parent(node)
        call = self.parent(argument) if isinstance(argument, syntax.Argument) else None
        return call if isinstance(call, syntax.Invocation | syntax.ObjectCreation) else None

    def chained_call(self, node: syntax.Node, *names: str) -> syntax.Invocation | None:
        """`node.Name(...)`"""
        member = self.parent(node)
        call = self.parent(member)
        is_match = isinstance(member, syntax.MemberAccess) and member.name in names
        return call if is_match and isinstance(call, syntax.Invocation) and call.target is member else None

    def mentions(self, declarator: syntax.Declarator) -> list[syntax.Name]:
        scope = self.parent(self.parent(declarator))
        return [node for node in syntax.walk(scope) if isinstance(node, syntax.Name) and node.name == declarator.name]

    def declarator_of(self, node: syntax.Node) -> syntax.Declarator | None:
        """Of the local or field that a name refers to."""
        for bound in self.bound(node):
            if isinstance(bound, tree.VariableAccess | expressions.FieldAccess):
                symbol = bound.variable if isinstance(bound, tree.VariableAccess) else bound.field
                named = (each for each in self.all(syntax.Declarator) if each.name == symbol.name)
                return next((each for each in named if contains(self.parent(each).span, symbol.span)), None)
        return None

    def variable_made_on(self, line: int) -> str | None:
        """The name that the line gives to a new object, if it gives just one."""
        made = [each.name for each in self.on_line(line, syntax.Declarator) if each.value]
        made += [self.text(each.target) for each in self.on_line(line, syntax.Assignment)]
        return made[0] if len(made) == 1 else None

    def resolved(self, node: syntax.Expression) -> syntax.Expression:
        """A variable's initial value in place of its name."""
        declarator = self.declarator_of(node) if isinstance(node, syntax.Name) else None
        return declarator.value if declarator and declarator.value else node

    # What the binder made of it

    @cached_property
    def _bound(self) -> dict[Span, list[tree.Node]]:
        found = defaultdict(list)
        for body in self.program.bodies.values():
            for node in tree.walk(body):
                found[node.span].append(node)
        return found

    @cached_property
    def undeclared(self) -> set[str]:
        """The bare names that are read or called and that nothing declares."""
        sites = (node.site for nodes in self._bound.values() for node in nodes if type(node) is expressions.StandIn)
        return {site.name for site in sites if site.form in ("read", "call") and site.path == site.name}

    def bound(self, node: syntax.Node) -> list[tree.Node]:
        """Outermost first."""
        return self._bound.get(node.span, [])

    def type_of(self, node: syntax.Node) -> Type | None:
        """Before any implicit conversion."""
        if isinstance(node, syntax.Parenthesized):
            return self.type_of(node.expression)
        typed = (each for each in self.bound(node) if isinstance(each, tree.Expression))
        # A query's clause is bound as a lambda, which has the span of its body.
        wrappers = (expressions.Conversion, *[expressions.Lambda] * (not isinstance(node, syntax.Lambda)))
        return next((each.type for each in typed if not isinstance(each, wrappers)), None)

    def library_type(self, node: syntax.Node) -> str | None:
        type = self.type_of(node)
        return library_name(type) if type else None

    def is_task(self, node: syntax.Node) -> bool:
        return self.library_type(node) in ("Task", "ValueTask")

    def is_stand_in(self, node: syntax.Node) -> bool:
        return any(isinstance(each, expressions.StandIn) for each in self.bound(node))

    def callee(self, call: syntax.Node) -> Method | None:
        return next((each.method for each in self.bound(call) if isinstance(each, expressions.Call)), None)

    def function_called(self, call: syntax.Node) -> Function | None:
        method = self.callee(call) or self._linked(call)
        return self._functions_by_span.get(method.span) if method else None

    def with_callees(self, functions: Iterable[Function]) -> list[Function]:
        found = list(dict.fromkeys(functions))
        for function in found:
            called = filter(None, map(self.function_called, function.own(syntax.Invocation)))
            found += [each for each in dict.fromkeys(called) if each not in found]
        return found

    def _linked(self, call: syntax.Node) -> Method | None:
        paths = (each.site.path for each in self.bound(call) if isinstance(each, expressions.StandIn))
        return next((self._links[path] for path in paths if path in self._links), None)

    @cached_property
    def _links(self) -> dict[str, Method]:
        return link_calls(Uses(self.program))

    def method_of(self, function: Function) -> Method | None:
        for bound in self.bound(function.node):
            if isinstance(bound, expressions.Lambda | statements.LocalFunction):
                return bound.method
        return next((method for method in self.program.bodies if method.span == function.node.span), None)

    def returns_task(self, function: Function) -> bool:
        method = self.method_of(function)
        return method is not None and is_task(method.return_type)

    def calls_of(self, function: Function) -> list[syntax.Invocation]:
        named = (call for call in self.all(syntax.Invocation) if called_name(call) == function.name)
        return [call for call in named if self.function_called(call) is function]

    def task_calls_on(self, line: int) -> list[syntax.Invocation]:
        return [call for call in self.on_line(line, syntax.Invocation) if self.is_task(call)]

    def is_event_handler(self, function: Function) -> bool:
        parent = self.parent(function.node)
        if isinstance(function.node, syntax.Lambda):
            return isinstance(parent, syntax.Assignment) and parent.operator == "+="
        last = function.parameters[-1].type if len(function.parameters) == 2 else None
        if last and "EventArgs" in self.text(last):
            return True
        subscribed = (each.value for each in self.all(syntax.Assignment) if each.operator == "+=")
        return any(last_name(value) == function.name for value in subscribed)

    def token_in_scope(self, node: syntax.Node) -> str | None:
        """The nearest parameter that is a CancellationToken."""
        function: Function | None = self.function_of(node)
        while function:
            method = self.method_of(function) if function.parameters else None
            for parameter in method.parameters if method else ():
                if library_name(parameter.type) == "CancellationToken" and parameter.name != "_":
                    return parameter.name
            function = function.parent
        return None


def _dotted(node: syntax.Node) -> str:
    if isinstance(node, syntax.MemberAccess):
        return f"{_dotted(node.receiver)}.{node.name}".lstrip(".")
    return _dotted(node.target) if isinstance(node, syntax.Invocation) else last_name(node)


def contains(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end
