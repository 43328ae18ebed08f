"""Uses of members: fields, properties, elements and calls."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from movenext.binding.operator_names import BINARY_METHOD_NAMES
from movenext.library import catalog
from movenext.lowering.closures.primary_parameters import is_changed_while_constructing
from movenext.printing.context import Context
from movenext.printing.names import escaped
from movenext.printing.outline import is_generated_type
from movenext.printing.precedence import ASSIGNMENT, PRIMARY, UNARY, Spelled, at_least
from movenext.semantics import core
from movenext.semantics.expressions import (
    Argument,
    ArrayAccess,
    ArrayCreation,
    Call,
    Conversion,
    DelegateCreation,
    FieldAccess,
    ImplicitIndexer,
    PropertyAccess,
    StandIn,
    Subscription,
    This,
    TupleElement,
)
from movenext.semantics.hierarchy import kind_of, lineage
from movenext.semantics.symbols import Declared, Field, Member, Method
from movenext.semantics.tree import Expression, VariableAccess, walk
from movenext.semantics.types import NamedType, StandInType, TupleType, Type, TypeParameter

if TYPE_CHECKING:
    from movenext.printing.expressions import ExpressionPrinter


def field(printer: ExpressionPrinter, node: FieldAccess) -> Spelled:
    symbol, function, receiver = node.field, printer.method, node.receiver
    if symbol.container is printer.machine and type(receiver) is This and receiver.is_implicit:
        # The commonest expression in a machine, and one that needs no cast or qualifier.
        name = printer.context.names.of(symbol)
        return f"this.{name}" if name[0] == "<" or printer.locals.hides(name) else name, PRIMARY
    if symbol.origin == "backing" and function.name in (f"get_{symbol.name}", f"set_{symbol.name}"):
        return "field", PRIMARY
    if symbol.origin == "primary-parameter":
        if type(receiver) is This and not (printer.has_this and printer.locals.hides(symbol.name)):
            return escaped(symbol.name), PRIMARY
        symbol = _member_for(printer.context, symbol)
    return _member(printer, receiver, symbol, node.owner), PRIMARY


def _member_for(context: Context, parameter: Field) -> Field:
    """A field of the same name, unless that copy would miss a change. Then it is a property that forwards to it."""
    if parameter not in context.primary_parameters:
        is_changed = is_changed_while_constructing(context.program, parameter)
        context.primary_parameters[parameter] = _forwarding_property(parameter) if is_changed else parameter
    return context.primary_parameters[parameter]


def _forwarding_property(parameter: Field) -> Field:
    return replace(parameter, name=f"<{parameter.name}>P", legal_name=f"{parameter.name}Parameter")


def this(printer: ExpressionPrinter, node: This) -> Spelled:
    """Where C# cannot spell it, it is the `Target` of a lambda that reads a parameter which the object keeps."""
    context, container = printer.context, printer.method.container
    parameter = None if printer.has_this else next(filter(_is_primary_parameter, container.declared), None)
    if not isinstance(parameter, Field):
        return "base" if node.is_base else "this", PRIMARY
    if parameter not in context.ways_to_this:
        context.ways_to_this[parameter] = None
        context.primary_parameters[parameter] = _forwarding_property(parameter)
    reader = printer.types(catalog.definition("Func", 1).of(core.OBJECT))
    return f"({printer.types(container.type)})new {reader}(() => {escaped(parameter.name)}).Target /* this */", UNARY


def _is_primary_parameter(member: Declared) -> bool:
    return isinstance(member, Field) and member.origin == "primary-parameter"


def tuple_element(printer: ExpressionPrinter, node: TupleElement) -> Spelled:
    # A field that several locals share has the element names of the first.
    receiver = node.receiver
    is_shared = type(receiver) is FieldAccess and is_generated_type(receiver.field.container)
    declared = receiver.field.type if isinstance(receiver, FieldAccess) and is_shared else receiver.type
    name = declared.names[node.index] if isinstance(declared, TupleType) else None
    return f"{printer.text(receiver, PRIMARY)}.{escaped(name or f'Item{node.index + 1}')}", PRIMARY


def property_access(printer: ExpressionPrinter, node: PropertyAccess) -> Spelled:
    if node.receiver and node.property.parameters:
        receiver = _receiver(printer, node.receiver, node.property, node.owner)
        return f"{receiver}[{arguments(printer, node.arguments)}]", PRIMARY
    return _member(printer, node.receiver, node.property, node.owner), PRIMARY


def array_access(printer: ExpressionPrinter, node: ArrayAccess) -> Spelled:
    return f"{printer.text(node.array, PRIMARY)}[{printer.listed(node.indices)}]", PRIMARY


def implicit_indexer(printer: ExpressionPrinter, node: ImplicitIndexer) -> Spelled:
    return f"{printer.text(node.receiver, PRIMARY)}[{printer.text(node.argument)}]", PRIMARY


def subscription(printer: ExpressionPrinter, node: Subscription) -> Spelled:
    event = _member(printer, node.receiver, node.event, node.owner)
    return f"{event} {node.operator}= {printer.text(node.handler)}", ASSIGNMENT


def call(printer: ExpressionPrinter, node: Call) -> Spelled:
    method, passed = node.method, node.arguments
    if node.receiver and method.kind == "operator":
        return _instance_operator(printer, node.receiver, node)
    type_arguments = ""
    if node.type_arguments and (not node.infers_type_arguments or printer.context.outline.is_generated(method)):
        type_arguments = _type_arguments(printer, node.type_arguments)
    if passed and passed[0].form == "receiver" and method.is_extension:
        callee, passed = f"{printer.text(passed[0].value, PRIMARY)}.{escaped(method.name)}", passed[1:]
    elif node.receiver and method.name == "Invoke" and kind_of(node.owner) == "delegate":
        callee = printer.text(node.receiver, PRIMARY)
        callee += ".Invoke" if callee.endswith(("?", ")")) else ""
    else:
        callee = _method(printer, node.receiver, method, node.owner)
    return f"{callee}{type_arguments}({arguments(printer, passed) if passed else ''})", PRIMARY


def _instance_operator(printer: ExpressionPrinter, receiver: Expression, node: Call) -> Spelled:
    name = node.method.name.replace("Checked", "").removesuffix("Assignment")
    if node.arguments:
        operator = next(symbol for symbol, each in BINARY_METHOD_NAMES.items() if each == name)
        return printer.operation(f"{operator}=", receiver, node.arguments[0].value)
    return printer.operation("++" if name == "op_Increment" else "--", receiver)


def delegate_creation(printer: ExpressionPrinter, node: DelegateCreation) -> Spelled:
    """A lambda picks among overloads better than the method that it became, so that is given its type."""
    context = printer.context
    is_generated = context.outline.is_generated(node.method)
    is_inferred = not is_generated and not all(map(printer.types.has_spelling, node.type_arguments))
    group = _method(printer, node.receiver, node.method, node.owner)
    group += "" if is_inferred else _type_arguments(printer, node.type_arguments)
    if isinstance(node.type, StandInType) or not (is_generated or context.starts_with(node.span, "new", "(")):
        return group, PRIMARY
    return f"new {printer.types(node.type)}({group})", PRIMARY


def stand_in(printer: ExpressionPrinter, node: StandIn) -> Spelled:
    site, values = node.site, [argument.value for argument in node.arguments]
    match site.form:
        case "supplied":
            return "default", PRIMARY
        case "condition":
            return printer.spell(values[0])
        case "operator":
            return printer.operation(site.name, *values)
        case "new":
            created = f" {printer.types(node.type)}" if printer.types.has_spelling(node.type) else ""
            return f"new{created}({arguments(printer, node.arguments)})", PRIMARY
    name = escaped(site.name) + _type_arguments(printer, site.type_arguments)
    is_implicit = type(node.receiver) is This and node.receiver.is_implicit and not printer.locals.hides(site.name)
    if node.receiver and not (is_implicit and name):
        name = printer.text(node.receiver, PRIMARY) + (f".{name}" if name else "")
        if not site.has_receiver:
            printer.context.presumed_members[site.name] = None
    elif site.owner:
        name = f"{printer.types(site.owner)}.{name}"
    if site.form == "read":
        return name, PRIMARY
    listed = arguments(printer, node.arguments)
    return f"{name}[{listed}]" if site.form == "index" else f"{name}({listed})", PRIMARY


def arguments(printer: ExpressionPrinter, passed: list[Argument]) -> str:
    """Caller information is written out, since the call has moved."""
    spelled = []
    for argument in passed:
        if argument.form == "params" and (array := _params_array(argument.value)):
            spelled += [printer.text(element) for element in array.elements or ()]
        elif argument.form != "omitted":
            name = f"{escaped(argument.name)}: " if argument.name else ""
            passing = f"{argument.ref_kind} " if argument.ref_kind else ""
            spelled.append(name + passing + printer.text(argument.value))
    return ", ".join(spelled)


def _params_array(value: Expression) -> ArrayCreation | None:
    return None if type(value) is VariableAccess else next((n for n in walk(value) if type(n) is ArrayCreation), None)


def _type_arguments(printer: ExpressionPrinter, types: tuple[Type, ...]) -> str:
    return f"<{', '.join(map(printer.types, types))}>" if types else ""


def _method(printer: ExpressionPrinter, receiver: Expression | None, method: Method, owner: Type) -> str:
    if method.kind == "local" and not printer.context.outline.is_generated(method):
        return escaped(method.name)
    return _member(printer, receiver, method, owner)


def _member(printer: ExpressionPrinter, receiver: Expression | None, member: Member, owner: Type) -> str:
    name = printer.context.names.of(member)
    if receiver is None:
        is_bare = not printer.locals.hides(name) and printer.types.finds(name.removeprefix("@"), owner)
        return name if is_bare else f"{printer.types.before_dot(owner, printer.locals.hides)}.{name}"
    if type(receiver) is This and receiver.is_implicit and not receiver.is_base and name[0] != "<":
        is_found = printer.has_this and not printer.locals.hides(name)
        if is_found and (receiver.type is owner or not _needs_cast(receiver.type, member, owner)):
            return name
    return f"{_receiver(printer, receiver, member, owner)}.{name}"


def _receiver(printer: ExpressionPrinter, receiver: Expression, member: Member, owner: Type) -> str:
    while type(receiver) is Conversion and not receiver.is_explicit and receiver.kind in ("reference", "box"):
        receiver = receiver.operand
    if member.container.kind != "interface" or not _needs_cast(receiver.type, member, owner):
        return printer.text(receiver, PRIMARY)
    spelled = printer.spell(receiver)
    if spelled[0].endswith("?"):
        return at_least(spelled, PRIMARY)
    return f"(({printer.types(owner)}){at_least(spelled, UNARY)})"


def _needs_cast(type: Type, wanted: Member, owner: Type) -> bool:
    """Whether `wanted` is an interface's member that `type` does not show."""
    if kind_of(owner) != "interface" or isinstance(type, TypeParameter | StandInType) or kind_of(type) == "interface":
        return False
    name = wanted.name
    definitions = [ancestor.definition for ancestor in lineage(type) if isinstance(ancestor, NamedType)]
    members = [member for definition in definitions for member in definition.declared if isinstance(member, Member)]
    is_explicit = any(member.explicit_interface and member.name.rpartition(".")[2] == name for member in members)
    return is_explicit or not any(definition.members(name) for definition in definitions)
