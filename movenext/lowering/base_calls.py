"""Uses of `base` in code that will move to another type go through a forwarder, since only the type itself can say it.

async Task Speak() {                     async Task Speak() {
    await base.Speak(1);        =>           await BaseSpeak(1);
}                                        }
                                         private Task BaseSpeak(int n) => base.Speak(n);
"""

from typing import Any

from msgspec.structs import replace

from movenext.lowering.factory import Factory
from movenext.lowering.functions import is_resumable
from movenext.lowering.output import PRIVATE, Output
from movenext.lowering.sugar import expand
from movenext.semantics import core
from movenext.semantics.expressions import (
    Argument,
    Assignment,
    Call,
    CoalesceAssignment,
    CompoundAssignment,
    Deconstruction,
    DelegateCreation,
    Increment,
    Lambda,
    PropertyAccess,
    StandIn,
    This,
)
from movenext.semantics.statements import Block, LocalFunction
from movenext.semantics.symbols import Method, Variable
from movenext.semantics.tree import Expression, Node, map_children, walk
from movenext.semantics.types import TypeParameter, mentioned

_Use = Call | PropertyAccess | StandIn | DelegateCreation


def forward_base_calls(output: Output, member: Method, body: Block) -> Block:
    if not output.holds(member, [This]) or not any(type(node) is This and node.is_base for node in walk(body)):
        return body
    forwarders = _Forwarders(output, member)
    return map_children(body, forwarders.visit if is_resumable(member) else forwarders.find_functions)


def _is_on_base(node: Node) -> bool:
    return isinstance(node, _Use) and isinstance(node.receiver, This) and node.receiver.is_base


class _Forwarders:
    def __init__(self, output: Output, member: Method) -> None:
        self._output = output
        self._member = member

    def find_functions(self, node: Node) -> Node:
        return map_children(node, self.visit if isinstance(node, Lambda | LocalFunction) else self.find_functions)

    def visit(self, node: Any) -> Node:
        match node:
            case CompoundAssignment() | CoalesceAssignment() | Increment() if _is_on_base(node.target):
                return self.visit(expand(node))
            case Deconstruction() if any(map(_is_on_base, walk(node.targets))):
                return self.visit(expand(node))
            case Assignment(target=PropertyAccess() | StandIn() as target) if _is_on_base(target):
                return self._forward(target, node.value)
            case This(is_base=True):
                return This(node.span, self._member.container.type)
        return self._forward(node) if _is_on_base(node) else map_children(node, self.visit)

    def _forward(self, use: _Use, assigned: Expression | None = None) -> Expression:
        f = Factory(use.span)
        parameters: list[Variable] = []
        passed: list[Argument] = []

        def pass_on(argument: Argument) -> Argument:
            if argument.form == "omitted":
                return argument
            name = _parameter_name(use, argument.position)
            parameters.append(Variable(name, argument.value.type, "parameter", use.span, argument.ref_kind))
            value = self.visit(argument.value)
            assert isinstance(value, Expression)
            passed.append(Argument(argument.span, value, len(passed), argument.ref_kind))
            return replace(argument, value=f.read(parameters[-1]), form="written")

        inner: Expression = use
        if not isinstance(use, DelegateCreation):
            inner = replace(use, arguments=[pass_on(argument) for argument in use.arguments])
        if assigned:
            inner = f.assignment(inner, pass_on(Argument(assigned.span, assigned, -1)).value)

        forwarder = self._declare(use, inner, parameters)
        body = f.block(f.do(inner) if inner.type == core.VOID else f.return_(inner), has_braces=False)
        self._output.add_method(self._member, forwarder, body, self._member)
        owner = self._member.container.type
        return Call(use.span, inner.type, f.this(owner), forwarder, owner, passed, forwarder.type_parameters)

    def _declare(self, use: _Use, inner: Expression, parameters: list[Variable]) -> Method:
        container = self._member.container
        types = [inner.type, *(parameter.type for parameter in parameters)]
        types += use.type_arguments if isinstance(use, Call | DelegateCreation) else ()
        generic = {part: None for type in types for part in mentioned(type) if isinstance(part, TypeParameter)}
        number = sum(added.container is container and added.name.startswith("<>n__") for added in self._output.origins)
        return Method(
            name=f"<>n__{number}",
            legal_name=f"Base{_used_name(use)}",
            container=container,
            modifiers=PRIVATE,
            span=use.span,
            parameters=tuple(parameters),
            return_type=inner.type,
            type_parameters=tuple(part for part in generic if part not in container.all_type_parameters),
        )


def _used_name(use: _Use) -> str:
    if isinstance(use, PropertyAccess):
        return "Item" if use.arguments else use.property.name
    return use.site.name if isinstance(use, StandIn) else use.method.name


def _parameter_name(use: _Use, position: int) -> str:
    if position < 0:
        return "value"
    if isinstance(use, StandIn):
        return "argument"
    return (use.property if isinstance(use, PropertyAccess) else use.method).parameters[position].name
