"""Calls that Roslyn makes once an await has taken an expression apart, and that C# allows only inside that expression.

    made = new Order { Id = await NextAsync() };

becomes

    made = Order.Construct();
    Order.InitId(made, awaited);

and `Order` declares both as `extern`, with the `[UnsafeAccessor]` that has the runtime supply their bodies.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from movenext.printing.accesses import arguments
from movenext.printing.precedence import PRIMARY, Spelled
from movenext.semantics.expressions import Argument, Assignment, Default, ObjectCreation, PropertyAccess, This, Unary
from movenext.semantics.symbols import ACCESS_MODIFIERS, Method, RefKind, Variable
from movenext.semantics.tree import VariableAccess
from movenext.semantics.types import Type

if TYPE_CHECKING:
    from movenext.printing.expressions import ExpressionPrinter


def construction(printer: ExpressionPrinter, node: ObjectCreation) -> Spelled:
    if node.constructor is None:
        return printer.spell(Default(node.span, node.type))
    accessor = replace(node.constructor, legal_name="Construct", return_type=node.constructor.container.type)
    return _call(printer, node.constructor, accessor, node.type, node.arguments)


def initialization(printer: ExpressionPrinter, node: Assignment) -> Spelled | None:
    """None unless `node` calls an `init` setter from where C# cannot."""
    target = node.target
    if type(target) is not PropertyAccess or not (setter := target.property.setter) or "init" not in setter.modifiers:
        return None
    receiver = target.receiver
    is_in_initializer = type(receiver) is VariableAccess and receiver.variable.kind == "placeholder"
    if receiver is None or type(receiver) is This or is_in_initializer or setter.container.origin != "source":
        return None
    ref_kind: RefKind = "ref" if setter.container.kind == "struct" else None
    *indexes, value = (replace(each, constant=None, is_params=False) for each in setter.parameters)
    accessor = replace(
        setter,
        legal_name=f"Init{setter.name.removeprefix('set_')}",
        modifiers=target.property.modifiers,
        parameters=(Variable("target", setter.container.type, "parameter", ref_kind=ref_kind), *indexes, value),
    )
    passed = [
        Argument(node.span, receiver, 0, ref_kind),
        *(replace(index, form="written") for index in target.arguments),
        Argument(node.span, node.value, len(indexes) + 1, name="value" if indexes else None),
    ]
    return _call(printer, setter, accessor, target.owner, passed)


def operator_false(printer: ExpressionPrinter, node: Unary) -> Spelled:
    """The `operator false` of a user-defined `&&`."""
    assert node.method and node.owner
    owner = Variable("declaringType", node.method.container.type, "parameter")
    accessor = replace(node.method, legal_name="IsFalse", parameters=(owner, *node.method.parameters))
    passed = [Argument(node.span, Default(node.span, node.owner), 0), Argument(node.span, node.operand, 1)]
    return _call(printer, node.method, accessor, node.owner, passed)


def purpose(reached: Method) -> str:
    if reached.kind == "constructor":
        return "The constructor, for an initializer that awaits and so sets the `required` members later."
    if reached.is_static:
        return "`operator false`, for an `&&` that an await has split."
    return f"The `init` setter of {reached.name.removeprefix('set_')}, for an initializer that an await has split."


def attribute(printer: ExpressionPrinter, reached: Method) -> str:
    printer.types.namespaces.add("System.Runtime.CompilerServices")
    if reached.kind == "constructor":
        return "[UnsafeAccessor(UnsafeAccessorKind.Constructor)]"
    kind = "StaticMethod" if reached.is_static else "Method"
    return f'[UnsafeAccessor(UnsafeAccessorKind.{kind}, Name = "{reached.name}")]'


def _call(
    printer: ExpressionPrinter, reached: Method, accessor: Method, owner: Type, passed: list[Argument]
) -> Spelled:
    access = accessor.modifiers & ACCESS_MODIFIERS or {"public" if reached.container.kind == "interface" else "private"}
    accessor = replace(accessor, kind="method", modifiers=frozenset({*access, "static", "extern"}))
    name = printer.context.names.of(printer.context.unsafe_accessors.setdefault(reached, accessor))
    return f"{printer.types.before_dot(owner, printer.locals.hides)}.{name}({arguments(printer, passed)})", PRIMARY
