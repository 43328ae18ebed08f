"""Closure conversion: captured variables move to display classes, and the functions that use them become methods.

    int count = 0;                          var closure = new RunClosure();
    Action bump = () => count++;     =>     closure.count = 0;
                                            Action bump = closure.RunLambda;

                                            class RunClosure { public int count; public void RunLambda() => count++; }

A lambda that stays in place reaches captured variables through `closure` too, and that local never changes.
"""

from msgspec.structs import replace

from movenext.lowering.closures.display_classes import Declarations, DisplayClass, MovedFunction
from movenext.lowering.closures.environments import assign_environments
from movenext.lowering.closures.primary_parameters import with_parameters_as_locals, with_parameters_in_base_arguments
from movenext.lowering.closures.scopes import Scope, ScopeTree, is_constant
from movenext.lowering.factory import Factory
from movenext.lowering.functions import header_of
from movenext.lowering.output import Output
from movenext.lowering.relocation import Locals, Relocator, with_constants_inlined
from movenext.semantics.expressions import Argument, Call, DelegateCreation, Lambda, This
from movenext.semantics.statements import Block, Declaration, LocalFunction, Prologue
from movenext.semantics.symbols import Method, Variable
from movenext.semantics.tree import Expression, Node, Statement, VariableAccess, map_children, walk
from movenext.semantics.types import Type
from movenext.source.text import Span


def convert_closures(output: Output, member: Method, body: Block) -> Block:
    if member.kind == "initializer":
        body = with_parameters_as_locals(output, member, body)
    elif "primary" in member.modifiers:
        body = with_parameters_in_base_arguments(output, member, body)
    tree = ScopeTree(member, body, output.with_awaiting_handlers)
    assign_environments(tree, output.debug)
    return _Conversion(output, member, tree).body(member, body)


def _needs_closure(node: Node) -> bool:
    return type(node) is Lambda or (type(node) is VariableAccess and node.variable.kind == "local")


def _uses_this(root: Node) -> bool:
    return any(type(node) is This for node in walk(root))


class _Conversion(Relocator):
    def __init__(self, output: Output, member: Method, tree: ScopeTree) -> None:
        super().__init__(output)
        self._member = member
        self._tree = tree
        self._declared = Declarations(output, member, tree)
        self._moved: MovedFunction | None = None
        """The method that is being written, unless that is the member itself."""
        self._in_scope: dict[DisplayClass, Variable] = {}
        self._children: dict[DisplayClass, DisplayClass] = {}
        """Inside a scope whose class points to its parent, Roslyn reaches the parent that way, and may not hoist it."""
        self._function = member

    def is_moved(self, variable: Variable) -> bool:
        return variable in self._declared.fields

    def home(self, variable: Variable, span: Span) -> Expression:
        display, field = self._declared.fields[variable]
        return Factory(span).field(self._instance(display, span), field)

    def enter(self, locals: Locals, span: Span) -> list[Statement]:
        scope = self._tree.scope_of.get(locals[0]) if locals else None
        return self._create(scope, span) if scope else []

    def leave(self, locals: Locals, span: Span) -> list[Statement]:
        scope = self._tree.scope_of.get(locals[0]) if locals else None
        if scope and scope.environment and (parent := self._declared.classes[scope.environment].parent):
            self._children.pop(parent[1], None)
        return []

    def body(self, function: Method, body: Block) -> Block:
        outer = self._function, self._children
        self._function, self._children = function, dict(self._children)
        f = Factory(header_of(function, body))
        scope = self._tree.body_scopes[function]
        opening = self._create(scope, f.span)
        for variable in filter(self.is_moved, scope.captured):
            if variable.kind == "parameter":
                value = This(f.span, variable.type) if variable is self._tree.this else variable
                opening.append(f.assign(self.home(variable, f.span), value))
        if function in self.output.with_awaiting_handlers:
            opening += self.enter(body.locals, f.span)
        statements = self._with_opening(opening, body.statements)
        self._function, self._children = outer
        return Block(body.span, self.remaining(body.locals, opening), statements, body.has_braces or bool(opening))

    def _with_opening(self, opening: list[Statement], statements: list[Statement]) -> list[Statement]:
        """In a constructor, as little as possible goes ahead of the call of `base`, and nothing that uses `this`."""
        match statements:
            case [Prologue() as prologue, *rest] if any(map(_needs_closure, walk(prologue))):
                # The base may call a lambda that shares a primary constructor's parameter, which it reaches by `this`.
                is_shared = any(type(node) is Lambda and _uses_this(node) for node in walk(prologue))
                late = [] if is_shared else list(filter(_uses_this, opening))
                early = [statement for statement in opening if statement not in late]
                return [*early, self.visit(prologue), *late, *self.visit_statements(rest)]
            case [Prologue() as prologue, *rest]:
                return [prologue, *opening, *self.visit_statements(rest)]
        return opening + self.visit_statements(statements)

    def _create(self, scope: Scope, span: Span) -> list[Statement]:
        if scope.environment is None or scope.environment.is_this:
            return []
        f = Factory(span)
        display = self._declared.classes[scope.environment]
        self._in_scope[display] = display.local
        if scope.is_in_loop():
            self.output.per_turn.add(display.local)
        statements: list[Statement] = [Declaration(span, display.local, f.new(display.local.type), is_var=True)]
        if display.parent:
            field, parent = display.parent
            statements.append(f.assign(f.field(display.local, field), self._instance(parent, span, is_implicit=False)))
            if parent in self._in_scope:
                self._children[parent] = display
        return statements

    def _instance(self, wanted: DisplayClass, span: Span, is_implicit: bool = True) -> Expression:
        f = Factory(span)
        if wanted in self._in_scope:
            child = self._children.get(wanted)
            if child and child.parent:
                return f.field(self._instance(child, span), child.parent[0])
            return f.read(self._in_scope[wanted])
        display = self._moved.home if self._moved else wanted
        assert display, "a function that needs a class is a method of that class, or of one inside it"
        instance: Expression = This(span, display.definition.type, is_implicit=is_implicit)
        while display is not wanted:
            assert display.parent
            field, display = display.parent
            instance = f.field(instance, field)
        return instance

    def _variable(self, node: VariableAccess) -> Expression:
        variable = node.variable
        if variable.constant and is_constant(variable):
            scope = self._tree.scope_of.get(variable)
            if scope and scope.function is not self._tree.functions.get(self._function):
                return with_constants_inlined(node)
        return self.visit_variable(node)

    def _this(self, node: This) -> Expression:
        if self._moved is None:
            return node
        if self.is_moved(self._tree.this):
            return self.home(self._tree.this, node.span)
        assert self._tree.root.environment
        return self._instance(self._declared.classes[self._tree.root.environment], node.span, node.is_implicit)

    def _move(self, node: Lambda | LocalFunction) -> None:
        moved = self._declared.functions[node.method]
        outer = self._moved, self._in_scope
        self._moved, self._in_scope = moved, dict(moved.structs)
        self.output.add_method(self._member, moved.method, self.body(node.method, node.body), node.method)
        self.output.members[moved.method] = self._member
        self._moved, self._in_scope = outer

    def _lambda(self, node: Lambda) -> Expression:
        if node.method not in self._declared.functions:
            return replace(node, body=self.body(node.method, node.body))
        self._move(node)
        return DelegateCreation(node.span, node.type, *self._target(node.method, (), node.span))

    def _local_function(self, node: LocalFunction) -> Statement:
        self._move(node)
        return Factory(node.span).block(has_braces=False)

    def _delegate(self, node: DelegateCreation) -> Expression:
        if node.method not in self._declared.functions:
            return map_children(node, self.visit)
        return DelegateCreation(node.span, node.type, *self._target(node.method, node.type_arguments, node.span))

    def _call(self, node: Call) -> Expression:
        node = map_children(node, self.visit)
        moved = self._declared.functions.get(node.method)
        if moved is None:
            return node
        receiver, method, owner, type_arguments = self._target(node.method, node.type_arguments, node.span)
        structs = [Argument(node.span, self._instance(d, node.span), i, "ref") for i, d in enumerate(moved.structs)]
        arguments = [replace(argument, position=argument.position + len(structs)) for argument in node.arguments]
        infers = node.infers_type_arguments and type_arguments == node.type_arguments
        return Call(node.span, node.type, receiver, method, owner, structs + arguments, type_arguments, infers)

    def _target(
        self, function: Method, own_arguments: tuple[Type, ...], span: Span
    ) -> tuple[Expression | None, Method, Type, tuple[Type, ...]]:
        """The receiver, method, owner and type arguments by which `function` is now reached."""
        moved = self._declared.functions[function]
        method = moved.method
        receiver = self._instance(moved.home, span) if moved.home else None
        if moved.singleton:
            receiver = Factory(span).field(None, moved.singleton)
        outer = method.type_parameters[: len(method.type_parameters) - len(function.type_parameters)]
        return receiver, method, method.container.type, (*outer, *own_arguments)

    visitors = Relocator.visitors | {
        VariableAccess: _variable,
        This: _this,
        Lambda: _lambda,
        LocalFunction: _local_function,
        Call: _call,
        DelegateCreation: _delegate,
    }
