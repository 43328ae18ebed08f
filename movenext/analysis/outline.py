"""The user's code, indexed so that a site leads to its syntax, and syntax to what the binder made of it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from operator import attrgetter
from typing import Protocol, TypeAlias, TypeVar

from msgspec import Struct

from movenext import syntax
from movenext.analysis.wording import shortened
from movenext.binding.entries.links import link_calls
from movenext.binding.entries.uses import Uses
from movenext.frameworks.aspnetcore import ENDPOINT_MAPPERS
from movenext.semantics import expressions, statements, tree
from movenext.semantics.hierarchy import library_name
from movenext.semantics.program import Program
from movenext.semantics.standins import is_task
from movenext.semantics.symbols import Member, Method, Variable
from movenext.semantics.types import Type
from movenext.source.text import Span
from movenext.syntax.naming import called_name, last_name, receiver_of

AnyNode = TypeVar("AnyNode", bound=syntax.Node)
Symbol: TypeAlias = Variable | Member

_START = attrgetter("span.start")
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


class Placed(Protocol):
    """A node, an event, a stack frame, an exception or the like."""

    @property
    def span(self) -> Span: ...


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
            return f"the {'static ' * ('static' in node.modifiers)}{node.name} constructor"
        if isinstance(node, syntax.FieldDeclaration):
            return node.declarators[0].name
        if isinstance(node, syntax.Accessor) and self.parent and not self.parent.is_top_level:
            return f"the {self.parent.name} {'getter' if node.keyword == 'get' else 'setter'}"
        if isinstance(node, syntax.Lambda):
            return "the endpoint" if self.is_endpoint else "the lambda"
        return "the top-level code" if self.is_top_level else "this member"

    @property
    def full_name(self) -> str:
        """For where it is not plain which lambda is meant."""
        is_plain = self.member is self or self.is_endpoint or self.member.is_top_level
        return self.name if is_plain else f"the lambda in {self.member.name}"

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
        self.top_level = Function(program.unit, None)
        self.functions: dict[syntax.Node, Function] = {program.unit: self.top_level}
        self._parents: dict[syntax.Node, syntax.Node] = {}
        self._owners: dict[syntax.Node, Function] = {}
        self._by_span: dict[Span, syntax.Node] = {}
        self._by_type: defaultdict[type, list[syntax.Node]] = defaultdict(list)
        self._siblings: dict[syntax.Node, list[syntax.Statement]] = {}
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
            self._by_span[node.span] = node
            self._by_type[type(node)].append(node)

    # From a site to its syntax

    def at(self, span: Span) -> syntax.Node | None:
        """The innermost node that holds it, so `lock (gate)` gives its statement. None outside the user's code."""
        node = self._by_span.get(span)
        if not node and (before := bisect_right(self._in_order, span.start, key=_START)):
            node = self._in_order[before - 1]
        while node and not contains(node.span, span):
            node = self._parents.get(node)
        return None if node is self.program.unit else node

    @cached_property
    def _in_order(self) -> list[syntax.Node]:
        return sorted(self._owners, key=_START)

    def call_at(self, span: Span) -> syntax.Invocation | None:
        node = self._by_span.get(span)
        return node if isinstance(node, syntax.Invocation) else None

    def function_at(self, span: Span) -> Function:
        """The one that is declared there, or else the one that holds the site."""
        node = self.at(span)
        return (self.functions.get(node) or self._owners[node]) if node else self.top_level

    # Syntax

    def text(self, node: syntax.Node) -> str:
        return self.source[node.span]

    def brief(self, node: syntax.Node) -> str:
        """A call reads as its target alone, and a long chain of calls as their names."""
        target = node.target if isinstance(node, syntax.Invocation) else node
        end = target.name_span.end if isinstance(target, syntax.MemberAccess) else target.span.end
        text = target.name if isinstance(target, syntax.Name) else self.source[Span(target.span.start, end)]
        if shortened(text).endswith("...") and isinstance(node, syntax.Invocation):
            text = _dotted(node)
        return shortened(text).replace(" .", ".").lstrip("?.")

    def line(self, place: Placed) -> int:
        return self.source.line_of(place.span.start)

    def all(self, kind: type[AnyNode]) -> list[AnyNode]:
        return [node for node in self._by_type[kind] if isinstance(node, kind)]

    @cached_property
    def identifiers(self) -> set[str]:
        """Every name that is declared or mentioned."""
        return {name for node in self._owners if isinstance(name := getattr(node, "name", None), str)}

    @cached_property
    def type_names(self) -> set[str]:
        return {each.name for each in self.all(syntax.TypeDeclaration)}

    @property
    def is_a_whole_file(self) -> bool:
        """Then it compiles where it came from, which says something about the calls that it does not declare."""
        return bool(self._by_type[syntax.NamespaceDeclaration])

    def parent(self, node: syntax.Node) -> syntax.Node:
        return self._parents.get(node, node)

    def around(self, node: syntax.Node) -> Iterator[syntax.Node]:
        """Innermost first, and no further than the node's own function."""
        while not isinstance(node := self.parent(node), _FUNCTIONS):
            yield node

    def enclosing(self, node: syntax.Node, kind: type[AnyNode]) -> AnyNode | None:
        return next((each for each in self.around(node) if isinstance(each, kind)), None)

    def loop_around(self, node: syntax.Node) -> syntax.Node | None:
        return next((each for each in self.around(node) if isinstance(each, LOOPS)), None)

    def tries_around(self, place: Placed) -> list[syntax.Try]:
        """Those with a `catch`, whose body holds the place. Innermost first."""
        node = self.at(place.span)
        around = (each for each in self.around(node) if isinstance(each, syntax.Try)) if node else ()
        return [each for each in around if each.catches and contains(each.body.span, place.span)]

    def statement_of(self, node: syntax.Node) -> syntax.Statement | None:
        return node if isinstance(node, syntax.Statement) else self.enclosing(node, syntax.Statement)

    def siblings(self, statement: syntax.Node) -> list[syntax.Statement]:
        """The statements of its block, itself among them. Empty for the lone body of an `if` or a loop."""
        parent = self.parent(statement)
        if parent not in self._siblings:
            is_block = isinstance(parent, syntax.Block | syntax.SwitchSection | syntax.CompilationUnit)
            below = syntax.children(parent) if is_block else ()
            self._siblings[parent] = [node for node in below if isinstance(node, syntax.Statement)]
        return self._siblings[parent]

    def function_of(self, node: syntax.Node) -> Function:
        return self._owners[node]

    def receiving_call(self, node: syntax.Node) -> syntax.Invocation | syntax.ObjectCreation | None:
        """The call that `node` is an argument of."""
        argument = self.parent(node)
        call = self.parent(argument) if isinstance(argument, syntax.Argument) else None
        return call if isinstance(call, syntax.Invocation | syntax.ObjectCreation) else None

    def chained_call(self, node: syntax.Node, *names: str) -> syntax.Invocation | None:
        """`node.Name(...)`"""
        call = self.parent(self.parent(node))
        is_match = isinstance(call, syntax.Invocation) and receiver_of(call) is node and self.is_call(call, *names)
        return call if is_match and isinstance(call, syntax.Invocation) else None

    def keeper_of(self, value: syntax.Node | None) -> str | None:
        """The name of the variable or property that a value is put in."""
        parent = self.parent(value) if value else None
        if isinstance(parent, syntax.Assignment):
            return self.text(parent.target)
        return parent.name if isinstance(parent, syntax.Declarator | syntax.PropertyDeclaration) else None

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

    # Symbols

    def symbol_of(self, node: syntax.Node) -> Symbol | None:
        """What a name refers to, unless it is called there or undeclared."""
        for bound in self.bound(node) if isinstance(node, syntax.Name | syntax.MemberAccess) else ():
            match bound:
                case tree.VariableAccess():
                    return bound.variable
                case expressions.FieldAccess():
                    return bound.field
                case expressions.PropertyAccess():
                    return bound.property
                case expressions.DelegateCreation():
                    return bound.method
        return None

    def identity(self, node: syntax.Node) -> Symbol | str:
        """Equal for two mentions of one thing, such as `gate` and `this.gate`."""
        return self.symbol_of(node) or self.text(node)

    @cached_property
    def _mentions(self) -> dict[tuple[int, str], list[syntax.Expression]]:
        """By where the symbol's declaration starts, and its name."""
        found = defaultdict(list)
        for node in (*self.all(syntax.Name), *self.all(syntax.MemberAccess)):
            if symbol := self.symbol_of(node):
                found[symbol.span.start, symbol.name].append(node)
        return found

    def mentions(self, declaration: syntax.Node) -> list[syntax.Expression]:
        """Of a variable, a parameter or a property, or of a method where it is not called."""
        return next((self._mentions[key] for key in self._keys_of(declaration) if key in self._mentions), [])

    def _keys_of(self, declaration: syntax.Node) -> list[tuple[int, str]]:
        """A variable's symbol has the span of its name. A field's has that of a declaration, which it may share."""
        spans = [declaration.span, getattr(declaration, "name_span", declaration.span)]
        spans += [self.parent(declaration).span] * isinstance(declaration, syntax.Declarator)
        return [(span.start, getattr(declaration, "name", "")) for span in spans]

    @cached_property
    def _declarators(self) -> dict[tuple[int, str], syntax.Declarator]:
        return {key: each for each in self.all(syntax.Declarator) for key in self._keys_of(each)}

    def declarator_of(self, node: syntax.Node) -> syntax.Declarator | None:
        """Of the local or field that a name refers to."""
        symbol = self.symbol_of(node)
        return self._declarators.get((symbol.span.start, symbol.name)) if symbol else None

    def resolved(self, node: syntax.Expression) -> syntax.Expression:
        """A variable's initial value in place of its name."""
        declarator = self.declarator_of(node) if isinstance(node, syntax.Name) else None
        return declarator.value if declarator and declarator.value else node

    def sources_of(self, value: syntax.Node) -> set[syntax.Declarator]:
        """The variables that it is made from, at any remove."""
        pending, found = [value], set()
        for node in pending:
            for declarator in map(self.declarator_of, syntax.walk(node)):
                if declarator and declarator not in found:
                    found.add(declarator)
                    pending.append(declarator)
        return found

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

    # Calls

    def callee(self, call: syntax.Node) -> Method | None:
        return next((each.method for each in self.bound(call) if isinstance(each, expressions.Call)), None)

    def api_name(self, call: syntax.Node | None) -> str:
        """The method of a call, or the type of a `new`. Empty where the code declares it, and so could rename it."""
        if isinstance(call, syntax.ObjectCreation):
            return self.library_type(call) or (called_name(call) if self.is_stand_in(call) else "")
        if not isinstance(call, syntax.Invocation) or self.symbol_of(call.target) or self.function_called(call):
            return ""
        return called_name(call)

    def is_call(self, call: syntax.Node | None, *names: str) -> bool:
        """Whether it calls a member that the code does not declare. A name is `Select`, or with its type `Task.Run`."""
        name = self.api_name(call)
        if not call or not name:
            return False
        if method := self.callee(call):
            owner = method.container.name
        else:
            receiver = receiver_of(call)
            owner = (self.library_type(receiver) or last_name(receiver)) if receiver else ""
        return name in names or f"{owner}.{name}" in names

    def calls(self, *names: str, within: Function | None = None) -> list[syntax.Invocation]:
        """Of a member that the code does not declare."""
        found = within.own(syntax.Invocation) if within else self.all(syntax.Invocation)
        return [call for call in found if self.is_call(call, *names)]

    def function_called(self, call: syntax.Node) -> Function | None:
        method = self.callee(call) or self._linked(call)
        return self._functions_by_span.get(method.span) if method else None

    @cached_property
    def _calls(self) -> dict[Function | None, list[syntax.Invocation]]:
        found = defaultdict(list)
        for call in self.all(syntax.Invocation):
            found[self.function_called(call)].append(call)
        return found

    def calls_of(self, function: Function) -> list[syntax.Invocation]:
        return self._calls.get(function, [])

    def function_given(self, argument: syntax.Node) -> Function | None:
        """A lambda, or the method that a method group names."""
        symbol = self.symbol_of(argument)
        return self._functions_by_span.get(symbol.span if isinstance(symbol, Method) else argument.span)

    def takers_of(self, function: Function) -> list[syntax.Invocation | syntax.ObjectCreation]:
        """The calls that it is an argument of."""
        return list(filter(None, map(self.receiving_call, (function.node, *self.mentions(function.node)))))

    def with_callees(self, functions: Iterable[Function]) -> list[Function]:
        found = list(dict.fromkeys(functions))
        known = set(found)
        for function in found:
            for called in map(self.function_called, function.own(syntax.Invocation)):
                if called and called not in known:
                    known.add(called)
                    found.append(called)
        return found

    def with_relays(self, call: syntax.Invocation) -> list[syntax.Invocation]:
        """The call, and those of each method that only hands its task on. A run does not name these."""
        found, known = [call], set()
        for each in found:
            function = self.function_of(each)
            is_returned = isinstance(self.parent(each), (syntax.Return, *NAMED_FUNCTIONS))
            if is_returned and not function.is_async and function not in known:
                known.add(function)
                found += self.calls_of(function)
        return found

    def _linked(self, call: syntax.Node) -> Method | None:
        paths = (each.site.path for each in self.bound(call) if isinstance(each, expressions.StandIn))
        return next((self._links[path] for path in paths if path in self._links), None)

    @cached_property
    def _links(self) -> dict[str, Method]:
        return link_calls(Uses(self.program))

    @cached_property
    def _methods(self) -> dict[Span, Method]:
        return {method.span: method for method in reversed(self.program.bodies)}

    def method_of(self, function: Function) -> Method | None:
        for bound in self.bound(function.node):
            if isinstance(bound, expressions.Lambda | statements.LocalFunction):
                return bound.method
        return self._methods.get(function.node.span)

    def returns_task(self, function: Function) -> bool:
        method = self.method_of(function)
        return method is not None and is_task(method.return_type)


def _dotted(node: syntax.Node) -> str:
    if isinstance(node, syntax.MemberAccess):
        return f"{_dotted(node.receiver)}.{node.name}".lstrip(".")
    return _dotted(node.target) if isinstance(node, syntax.Invocation) else last_name(node)


def contains(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end
